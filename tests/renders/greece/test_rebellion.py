import pytest

from renders.greece import draw_revolt, draw_segment
from renders.greece.news import unrest
from rules.peloponnesian.model.events import RevoltRolled
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import put
from rules.peloponnesian.revolts.rebellion import rouse_helots
from tests.renders.greece.wars import conquest, image, opening, passage, spreading
from tests.rules.peloponnesian.theatre import vacate


def garrison(war, power, spaces):
    vacate(war, *spaces)
    for space in spaces:
        put(war, space, power, Troops(hoplites=1))
    return war


def rolls(events):
    return [event for event in events if isinstance(event, RevoltRolled)]


def revolts(_, events, after):
    return [draw_revolt(events, after, roll) for roll in rolls(events)]


def chain():
    """Garrisoned Tegea is re-rolled, Mantinea rises, and that brings out Leucas."""
    war = garrison(opening(), "sparta", ["tegea"])
    return conquest(war, ["argos", "mycenae"], 2, 3, 4, 4, 6, 1, 1, 1)


def test_each_link_of_a_chain_tells_its_cause_its_dice_and_what_comes_next():
    first, second = (picture.alt for picture in revolts(*chain()))
    assert "Sparta has lost Argos: its 1st loss in the Peloponnese. Mantinea revolts" in first
    assert "7 · Tegea (garrisoned: again). Rolled 4+6: 10 · Mantinea" in first
    assert "Mantinea is Sparta’s 3rd loss" in first
    assert "Leucas revolts and joins Thebes. 2 more losses" in second


def test_a_link_does_not_give_away_the_next():
    _, events, after = chain()
    first, second = (unrest.rewind(after, unrest.later_rolls(events, r)) for r in rolls(events))
    assert [(s.id, s.controller, s.in_rebellion) for s in first.values()] == [
        ("leucas", "sparta", False)
    ]
    assert second == {}


def test_a_conquests_map_gives_away_no_revolt_that_is_still_to_be_told():
    before, events, after = chain()
    first, second = rolls(events)
    alts = [draw_segment(before, events, after, untold=r).alt for r in (first, second, None)]
    risen = [[f"{name} (Revolts)" in alt for name in ("Mantinea", "Leucas")] for alt in alts]
    assert risen == [[False, False], [True, False], [True, True]]
    assert all(f"Thebes holds {n} spaces" in alt for n, alt in enumerate(alts, 19))


def test_the_rolled_row_is_the_one_that_is_marked():
    def marked_row(*dice):
        [picture] = revolts(*conquest(opening(), ["oropus"], *dice))
        table = image(picture).convert("L")
        return [row for row in range(11) if table.getpixel((4, 166 + 31 * row)) < 110]

    assert [marked_row(1, 1), marked_row(3, 4), marked_row(6, 6)] == [[0], [5], [10]]


def test_a_long_run_of_rerolls_stays_compact():
    war = garrison(opening(), "athens", ["chalcis"])
    [picture] = revolts(*conquest(war, ["oropus"], *[3, 4] * 20, 6, 6))
    assert "Amphipolis revolts" in picture.alt
    assert image(picture).height < 750


def test_a_table_on_which_nobody_can_rise_says_so():
    war = opening()
    garrison(war, "athens", war.scenario.revolt_tables["athens"].lists[""].values())
    [picture] = revolts(*conquest(war, ["oropus"]))
    assert "No place on the list can revolt." in picture.alt


@pytest.mark.parametrize(
    ("face", "said"),
    [
        (5, ["is contained", "Idomene (17%, from Ambracia) rolls 5 and stays loyal."]),
        (6, ["spreads to Idomene", "rolls 6 and revolts.", "In danger next turn: Sybota"]),
    ],
)
def test_spread_gives_each_candidate_its_chance_die_and_fate(face, said):
    alt = draw_segment(*spreading(opening(), ["ambracia"], face, 1)).alt
    assert [words for words in said if words not in alt] == []
    assert "Sybota (17%, from Ambracia) rolls 1 and stays loyal." in alt


def test_revolts_far_apart_each_get_a_close_look():
    one = draw_segment(*spreading(opening(), ["asine"], 1, 1))
    two = draw_segment(*spreading(opening(), ["asine", "ambracia"], 1, 1, 1, 1))
    assert image(two).height - image(one).height >= 190


def test_the_helots_rising_shows_its_cost():
    war = opening()
    garrison(war, "thebes", war.scenario.helots.spaces)
    alt = draw_segment(*passage(war, rouse_helots)).alt
    assert "The helots rise" in alt
    assert "−500 talents" in alt
