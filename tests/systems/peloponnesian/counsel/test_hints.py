import pytest

from bot.app import LIBRARY
from rules.core import Action, ScriptedDice

SYSTEM = LIBRARY.load(LIBRARY.find("corinthian-war"))


def after(*line):
    """The Alliance opens, and every die shows 1."""
    game, dice, left = SYSTEM.game, ScriptedDice([1] * 99), list(map(Action.of, line))
    state = game.start()
    while (asked := game.decision(state)) is None or asked.forced or left:
        answer = asked and (asked.actions[0] if asked.forced else left.pop(0))
        game.advance(state, answer, dice)
    return game.view(state, None)


def advice(view, line):
    return SYSTEM.advise(view, [Action.of(text) for text in line.split("; ")])


@pytest.mark.parametrize(
    ("objective", "reason", "chances"),
    [
        ("cleonae", "Cleonae counts towards your victory", "67% to take it by siege"),
        ("sparta", "To take Sparta would win the war", "to beat the force at Sparta"),
        ("siphae", "A fortress taken brings 300 talents", "nobody can stop the march"),
        ("athens", "It guards Athens, a home city", "nobody can stop the march"),
        ("argos", "From there it brings the enemy at Mantinea to battle", "to get through"),
    ],
)
def test_a_march_is_given_its_weightiest_purpose_and_its_odds(objective, reason, chances):
    told = advice(after(), f"objective {objective}; leader ismenias; take all; march")
    assert told.move == (
        f"Send Ismenias to **{objective.title()}** with 2 hoplites and 2 cavalry, for 800 talents."
    )
    assert told.reason.startswith(reason)
    assert chances in told.chances


def test_the_threat_is_the_siege_that_stands_and_whether_more_can_come():
    raid = "objective cleonae", "take all", "march"
    told = SYSTEM.threats(after(*raid), "sparta")
    assert "The Alliance is at **Cleonae** with 2 hoplites and 2 cavalry: 67% that it falls" in told
    assert SYSTEM.threats(after("pass"), "sparta") == "No enemy can march again this turn."
    assert "could summon Agesilaus and march on" in SYSTEM.threats(after(), "alliance")
