from random import Random

import pytest

from bot.app import LIBRARY
from rules.core import Action, ScriptedDice
from rules.core.whole_moves import whole_moves
from tests.rules.peloponnesian.theatre import CORINTH, THEBES_3P, Theatre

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


def test_a_march_says_what_it_leaves_open():
    told = advice(after(), "objective cleonae; leader ismenias; take all; march")
    assert "it leaves Thebes with no garrison" in told.chances
    told = advice(after(), "objective cleonae; leader ismenias; take 1 allied-hoplites; march")
    assert "no garrison" not in told.chances


@pytest.mark.parametrize(("turn", "last"), [(2, False), (3, True)])
def test_on_the_last_turn_a_pass_is_not_said_to_keep_anything_for_later(turn, last):
    t = Theatre(CORINTH, opening=True)
    t.war.turn, t.war.passed = turn, ("sparta",)
    view = t.turn_of("alliance").view
    _, reason, chances = advice(view, "pass")
    assert ("for later" in reason, "the war goes on" in chances) == (not last, not last)
    assert ("100% that time runs out, and everyone loses" in chances) == last
    assert ("This is the last turn" in SYSTEM.threats(view, "alliance")) == last


def test_a_grave_threat_is_told_without_advice_of_its_own_and_weighs_on_each_move():
    t = Theatre(CORINTH).place("thebes", "sparta", "9H", "lysander")
    view = t.place("athens", "alliance", "9H 2C", "iphicrates").turn_of("alliance").view
    threat = SYSTEM.threats(view, "alliance")
    assert "**Thebes falls**" in threat
    assert "You can send" in SYSTEM.danger(view, "alliance", ())
    assert "You can send" not in threat
    idle = advice(view, "objective athens; leader iphicrates; march")
    assert idle.chances.startswith("⚠️")
    assert "83% that Thebes falls" in idle.chances


def test_a_threat_to_a_partner_says_why_it_matters():
    system = LIBRARY.load(LIBRARY.find(THEBES_3P))
    threat = system.threats(Theatre(THEBES_3P, opening=True).turn_of("athens").view, "athens")
    assert "**Sparta**, which your partner holds," in threat
    assert "to take it and win the war" in threat


def test_an_objective_that_is_worth_no_troops_is_given_up():
    t = Theatre(THEBES_3P, opening=True).turn_of("athens").do("objective delium")
    courses = whole_moves(t.game, t.view, Random(1), 3)
    [idle] = [c for c in courses if all(action.verb in ("leader", "march") for action in c.plan)]
    told = LIBRARY.load(LIBRARY.find(THEBES_3P)).advise(t.view, idle.plan)
    assert (told.move, idle) == ("Keep Iphicrates at **Athens**.", courses[0])
    assert "calls off the march on Delium" in told.reason
