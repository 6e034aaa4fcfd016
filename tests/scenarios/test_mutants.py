"""The built-in scenarios with one thing changed. The long run is `tests.benchmarks.mutations`."""

import pytest

from bot.app import LIBRARY
from rules.core.names import fold
from scenarios.mistakes import ScenarioError
from tests.scenarios.mutants import (
    SAMPLES,
    as_toml,
    at,
    fate,
    keys_of,
    mutant,
    mutations,
    tables_of,
    walk,
)

SAMPLE = 8

# Keys whose values name something that the board, the rules or the file defines.
REFERENCES = {
    *("after", "barred_from", "by", "chokepoints", "city", "coalition", "controls", "favours"),
    *("first_leader", "forbidden", "home", "homes", "isthmus", "joins", "leader", "losses_in"),
    *("nationals_to", "opening_cards", "otherwise", "out_of_play", "owner", "partners", "port"),
    *("played_with", "power", "refuge", "roused_by", "saves_for", "space", "spaces", "starts_at"),
    *("system", "to", "type", "victim", "winner"),
}

every_scenario = pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
# The two scenarios of Thebes use almost the same keys, and Coronea has some that Thermopylae lacks.
KINDS = "corinthian-war", "thebes-2p", "300-spartans", "coronea"
every_kind = pytest.mark.parametrize("text", [LIBRARY.built_in[name] for name in KINDS], ids=KINDS)


def refusal(text):
    with pytest.raises(ScenarioError) as caught:
        LIBRARY.load(text)
    return caught.value


def one_of_each(text, wanted):
    """The wanted values with their places: one for each key, however often it is used."""
    values = walk(tables_of(text))
    return {keys_of(place): (place, v) for place, v in values if wanted(place, v)}.values()


@every_scenario
def test_a_file_with_one_change_is_refused_or_plays_to_its_end(text):
    fates = []
    for seed, change in enumerate(mutations(text)):
        fates.append(fate(mutant(text, *change), seed))
        if len(fates) >= SAMPLE and len(set(fates)) > 1:
            break
    assert set(fates) == {"refused", "played"}


@every_kind
def test_an_unknown_key_is_refused_in_every_table(text):
    for place, table in [((), {"x": 1}), *one_of_each(text, lambda _, v: isinstance(v, dict))]:
        error = refusal(mutant(text, (*place, "zeugma"), next(iter(table.values()))))
        assert error.place == (*place, "zeugma")


@every_kind
def test_a_misspelt_key_is_answered_with_the_right_one(text):
    def is_a_word(place, _):
        return len(str(place[-1])) > 6 or place[-1] == "name"

    for (*table, key), _ in one_of_each(text, is_a_word):
        tables = tables_of(text)
        at(tables, table)[key + key[-1]] = at(tables, table).pop(key)
        error = refusal(as_toml(tables))
        assert error.place == (*table, key + key[-1])
        assert fold(error.cause).endswith(f"did you mean {fold(key)}")


@every_kind
def test_a_misspelt_name_is_answered_with_the_right_one(text):
    def is_a_reference(place, value):
        return isinstance(value, str) and keys_of(place)[-1] in REFERENCES

    for place, name in one_of_each(text, is_a_reference):
        error = refusal(mutant(text, place, name + name[-1]))
        assert keys_of(error.place) == keys_of(place)
        assert error.line
        _, suggestion = fold(error.cause).split("did you mean ")
        assert fold(name).endswith(suggestion.removeprefix("the "))


@pytest.mark.parametrize(
    ("name", "place", "new", "limit"),
    [
        ("thebes-3p", ("turns",), 21, "20"),
        ("thebes-3p", ("title",), "a" * 81, "80 characters"),
        ("thebes-3p", ("briefing",), "a" * 1001, "1000 characters"),
        ("thebes-3p", ("powers", 0, "name"), "a" * 33, "32 characters"),
        ("thebes-3p", ("powers", 0, "spaces"), ["all Greece"] * 5000, "200"),
        ("thebes-3p", ("powers", 0, "treasury"), 100_001, "100000"),
        ("thebes-3p", ("powers", 0, "forces", "thebes"), "30H 21H", "50"),
        ("300-spartans", ("epilogues", "greeks"), "a" * 601, "600 characters"),
        ("300-spartans", ("sides", 0, "leaders"), [{"name": "Eu", "hex": "A5"}] * 2000, "10"),
        ("300-spartans", ("sides", 0, "troops", 0, "reserves"), 999_999_999, "20"),
        ("300-spartans", ("terrain", 0, "hexes"), ["A1-A13"] * 5000, "113"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_count_beyond_its_limit_is_told_the_limit(name, place, new, limit):
    error = refusal(mutant(SAMPLES[name], place, new))
    assert error.place == place
    assert f" {limit}" in error.cause
