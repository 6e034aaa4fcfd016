"""Standing orders."""

from random import Random

import pytest

from rules.core import ASK, Action, RandomDice, ScriptedDice
from rules.peloponnesian.model import events as e
from rules.peloponnesian.model.actions import PROCEED
from rules.peloponnesian.model.state import Posting
from rules.peloponnesian.model.terms import Duty, Segment
from rules.peloponnesian.model.troops import read_troops
from rules.peloponnesian.revolts.north import join
from rules.peloponnesian.standing_orders import INTERCEPT, SUMMON
from tests.rules.peloponnesian.invariants import bold_player
from tests.rules.peloponnesian.theatre import (
    CORINTH,
    SCENARIOS,
    THEBES_2P,
    THEBES_3P,
    Theatre,
    game_of,
)


def invasion():
    """Six hoplites march past a weak Force at Mantinea, into the zone of a strong one at Tegea."""
    t = Theatre(CORINTH).place("argos", "alliance", "6aH", "iphicrates")
    t.place("mantinea", "sparta", "1aC").place("sparta", "sparta", "3G 5H 1C").turn_of("alliance")
    return t.do("objective tegea; leader iphicrates; take all; march")


def obey(t, orders):
    """Follow the orders as far as they go. Returns where they tried, in vain, to intercept."""
    tried = []
    while action := t.game.follow_orders(t.war, orders):
        events = t.game.advance(t.war, action, ScriptedDice([1, 1]))
        tried += [event.space for event in events if isinstance(event, e.InterceptionTried)]
    return tried


@pytest.mark.parametrize(
    ("orders", "spaces"),
    [
        ({"intercept": "always"}, ["mantinea", "tegea"]),
        ({"intercept": "never"}, []),
        ({"intercept": "never", "intercept:tegea": "always"}, ["tegea"]),
        ({"intercept": "always", "intercept:tegea": "never"}, ["mantinea"]),
        ({"intercept": "odds"}, ["tegea"]),
    ],
)
def test_interception(orders, spaces):
    t = invasion()
    assert obey(t, orders) == spaces
    assert t.war.operation is None


def march_on(objective, taking="all"):
    """Sparta comes from Chaeronea, within reach of Thebes' garrison and of one horseman."""
    t = Theatre(THEBES_2P).hold("sparta", "chaeronea")
    t.place("chaeronea", "sparta", "6H", "cleombrotos")
    t.place("thebes", "thebes", "6H 2C", "pelopidas").place("tanagra", "thebes", "1C")
    t.place("sparta", "sparta", "3H", "agesilaus").turn_of("sparta")
    return t.do(f"objective {objective}; leader cleombrotos; take {taking}; march")


def watchers(t, orders):
    """The bases of the Forces that the orders would send against the march."""
    bases = set()
    while (action := t.game.follow_orders(t.war, orders)) and action.verb == "intercept":
        bases.add(action.args[1])
        t.game.advance(t.war, action, RandomDice(Random(1)))
    return bases


def test_the_usual_order_does_not_stake_a_capitals_garrison_on_fair_odds():
    assert watchers(march_on("plataea", "5 hoplites"), {"intercept": "odds"}) == {"thebes"}
    assert watchers(march_on("plataea", "5 hoplites"), {"intercept": INTERCEPT.default}) == set()


def test_a_capitals_garrison_takes_a_risk_of_1_in_63_but_not_of_1_in_23():
    assert watchers(march_on("plataea", "2 hoplites"), {"intercept": "wary"}) == {"thebes"}
    assert watchers(march_on("plataea", "3 hoplites"), {"intercept": "wary"}) == set()


def test_other_forces_harry_a_march_on_the_capital_whatever_the_odds():
    assert "tanagra" not in watchers(march_on("thebes"), {"intercept": "odds"})
    assert watchers(march_on("thebes"), {"intercept": "wary"}) == {"tanagra"}


@pytest.mark.parametrize(
    ("troops", "cup", "answer"),
    [("3H", True, PROCEED), ("none", True, None), ("3H", False, None)],
)
def test_the_summons_waits_for_the_panel_unless_there_would_be_none(troops, cup, answer):
    t = Theatre(CORINTH).place("sparta", "sparta", troops)
    for leader in [] if cup else t.war.leaders_on(Duty.CUP, "sparta"):
        t.war.posts[leader] = Posting(Duty.BOX)
    t.turn_of("sparta")
    assert t.asked.kind == "summon"
    assert t.game.follow_orders(t.war, {"summon": SUMMON.default}) == answer


def test_a_space_set_to_ask_is_all_that_the_player_is_asked_about():
    t = invasion()
    obey(t, {"intercept": "always", "intercept:tegea": ASK})
    assert {threat.space for threat in t.view.threats} == {"tegea"}


@pytest.mark.parametrize("text", ["intercept all", "decline"])
def test_always_do_this_gives_the_same_answer_again(text):
    t, action = invasion(), Action.of(text)
    assert t.game.follow_orders(t.war, t.game.orders_like(t.war, action)) == action


@pytest.mark.parametrize(
    ("order", "in_thebes", "places"), [("together", "6H", 1), ("evenly", "1H", 6)]
)
def test_going_home(order, in_thebes, places):
    t = Theatre(THEBES_3P)
    t.war.box["thebes"] = read_troops("6H")
    t.play(Segment.REGROUPING)
    assert t.game.follow_orders(t.war, {"home": ASK}) is None
    obey(t, {"home": order})
    assert (t.troops("thebes", "thebes"), len(t.war.forces)) == (in_thebes, places)


def test_disbanding_spares_garrisons():
    t = Theatre(THEBES_3P).hold("thebes", "megara").place("thebes", "thebes", "3H")
    join(t.war)
    obey(t.play(Segment.TURN_END, 6), {"disband": "spare"})
    assert (t.troops("megara", "thebes"), t.troops("thebes", "thebes")) == ("1H", "1H")


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_under_the_default_orders_a_player_is_asked_only_in_his_own_operation(scenario):
    game, settled = game_of(scenario), 0
    orders = {order.key: order.default for order in game.standing_orders}
    for seed in range(4):
        war, random = game.start(), Random(seed)
        while not war.verdict:
            asked, action = game.decision(war), game.follow_orders(war, orders)
            if action:
                settled += 1
                assert action in asked.actions
            elif asked:
                assert asked.seat == war.seat(war.active)
                [action] = bold_player(game, war, asked, random)
            game.advance(war, action, RandomDice(random))
    assert settled > 20
