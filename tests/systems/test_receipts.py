"""Whatever a standing order does, its receipt names the unit, leader, card or place."""

from bot.systems.ancients import receipts as battle_receipts
from bot.systems.peloponnesian import receipts as war_receipts
from rules.ancients.model.cards import CARDS
from rules.core import ASK
from rules.peloponnesian.model.terms import Segment
from rules.peloponnesian.revolts.north import join
from tests.rules.ancients.games import GAME, decisions
from tests.rules.peloponnesian.theatre import CORINTH, THEBES_3P, Theatre


def test_every_deed_in_a_battle_names_its_hex_or_card():
    orders, seen = {order.key: order for order in GAME.standing_orders}, set()
    for state, asked in decisions():
        for choice in orders[asked.order].choices.keys() - {ASK} if asked.order else ():
            action = GAME.follow_orders(state, {asked.order: choice})
            text = battle_receipts.receipt(GAME.view(state, asked.seat), action)
            cards = ["at random", *(card.title for card in CARDS.values())]
            names = cards if asked.order == "discard" else [state.stack[-1].at]
            assert any(name in text for name in names), text
            seen.add(asked.order)
    assert seen == set(orders)


def receipt(t, **orders):
    return war_receipts.receipt(t.view, t.game.follow_orders(t.war, orders))


def test_a_disbanding_names_the_troops_and_the_place():
    t = Theatre(THEBES_3P).hold("thebes", "megara").place("thebes", "thebes", "3H")
    join(t.war)
    assert receipt(t.play(Segment.TURN_END, 6), disband="spare") == "Disbanded 1 hoplite at Thebes"


def test_a_leader_in_exile_is_named_with_his_post():
    t = Theatre(THEBES_3P).hold("sparta", "thebes").place("plataea", "thebes", "2H")
    t.war.order = ("thebes", "sparta", "athens")
    t.play(Segment.LEADERS, lots=["Pelopidas"])
    assert receipt(t, station="strongest") == "Gave Pelopidas the command at Plataea"


def test_a_summons_names_the_leader_either_way():
    t = Theatre(CORINTH).place("sparta", "sparta", "3H").turn_of("sparta")
    assert receipt(t, summon="always") == "Summoned Agesilaus"
    assert receipt(t, summon="never") == "Went on without Agesilaus"
