"""Standing orders, and safe answers for an absent player."""

from itertools import islice
from random import Random

import pytest

from rules.ancients.standing_orders import DEFAULTS
from rules.core import ASK, Action, RandomDice, SegmentEnded
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, pass_at
from tests.rules.ancients.games import BEASTS, GAME, decisions, melee, stops


def answer(field, **orders):
    action = field.game.follow_orders(field.state, {**DEFAULTS, **orders})
    return action and str(action)


def test_with_the_default_orders_no_turn_waits_for_the_other_player():
    reactions = set()
    for seed in range(20):
        for state in islice(stops(melee(seed) if seed < 15 else melee(seed, BEASTS), seed), 150):
            if (asked := GAME.decision(state)) and asked.seat != state.active:
                assert GAME.follow_orders(state, DEFAULTS) in asked.actions
                reactions.add(asked.order)
    assert reactions == {order.key for order in GAME.standing_orders}


def test_every_choice_of_every_order_gives_a_legal_answer_or_asks():
    by_key = {order.key: order for order in GAME.standing_orders}
    for state, asked in decisions():
        if asked.order is None:
            assert GAME.follow_orders(state, DEFAULTS) is None
            continue
        for choice in by_key[asked.order].choices:
            action = GAME.follow_orders(state, {asked.order: choice})
            assert action is None if choice == ASK else action in asked.actions


def test_a_reaction_is_put_only_when_it_has_two_answers_that_anyone_can_see():
    for _, asked in decisions():
        if asked.order and not asked.silent:
            assert len([action for action in asked.actions if action.verb != "strike"]) > 1


def test_the_orders_that_match_an_answer_give_that_answer():
    matched = set()
    for state, asked in decisions():
        for action in asked.actions:
            if orders := GAME.orders_like(state, action):
                assert GAME.follow_orders(state, orders) == action
                matched |= set(orders)
    assert matched == set(DEFAULTS)


@pytest.mark.parametrize(
    ("attacker", "order", "expected"),
    [
        ("HI", "always", "evade"), ("HI", "never", "stand"), ("HI", ASK, None),
        ("HI", "outmatched", "evade"), ("LI", "outmatched", "stand"),
    ],
)  # fmt: skip
def test_evading(attacker, order, expected):
    assert answer(Field(f"D6 {attacker}", "E7 LI").attack("D6", "E7"), evade=order) == expected


def test_an_order_for_one_hex_overrides_the_general_one():
    field = Field("D6 HI", "E7 LI").attack("D6", "E7")
    assert answer(field, **{"evade:E7": "never"}) == "stand"
    assert answer(field, **{"evade:E8": "never"}) == "evade"


@pytest.mark.parametrize(
    ("defender", "order", "expected"),
    [
        ("MI", "keep", "stand"), ("MI", "always", "strike"), ("LI", "always", "strike"),
        ("MI", "danger", "stand"), ("MI 1", "danger", "strike"),
        ("MI", "strong", "strike"), ("AX", "strong", "stand"), ("LI", "strong", "evade"),
    ],
)  # fmt: skip
def test_first_strike_is_played_when_its_holder_said(defender, order, expected):
    field = Field("D6 HI", f"E7 {defender}").deal(PERSIANS, "first-strike").attack("D6", "E7")
    assert answer(field, first_strike=order) == expected


@pytest.mark.parametrize(
    ("attacker", "defender", "expected"),
    [
        ("HI", "MI", "strike"), ("AX", "MI 1", "strike"), ("LI", "AX", "stand"),
        ("HI", "LI 1", "evade"),
    ],
)  # fmt: skip
def test_first_strike_is_usually_played_when_it_is_worth_a_block(attacker, defender, expected):
    field = (
        Field(f"D6 {attacker}", f"E7 {defender}").deal(PERSIANS, "first-strike").attack("D6", "E7")
    )
    assert answer(field) == expected


def test_ignoring_flags():
    field = Field("C7 LB", "E7 MI Mardonius, E6 MI, E8 MI").fire("C7", "E7", "flag flag")
    assert (answer(field), answer(field, flags="none")) == ("ignore 2", "ignore 0")


def test_a_retreat_ends_beside_most_friends_then_fewest_enemies_then_at_the_lowest_number():
    def retreat(south="", north="", **orders):
        field = Field(f"C7 LB,{south}", f"E7 MI,{north}").fire("C7", "E7", "flag sword")
        return answer(field, **orders)

    assert retreat() == "retreat F6"
    assert retreat(south="F5 MI") == "retreat F7"
    assert retreat("F8 MI", "G8 MI") == "retreat F7"
    assert retreat("F8 MI", "G8 MI", retreat="safety") == "retreat F6"


def test_a_leader_takes_the_fewest_dice_to_the_nearest_unit():
    def escape(south, north):
        return answer(
            Field(f"C7 LB,{south}", f"E7 Mardonius,{north}").fire("C7", "E7", "flag flag")
        )

    assert escape("", "H5 MI, G8 MI") == "escape G8"
    assert escape("F7 MI", "H5 MI, G8 MI") == "escape H5"


def test_a_leader_leaves_the_board_last_of_all():
    field = pass_at("H8 AX", "H7 Xerxes", GREEKS).attack("H8", "H7", "flag " * 3)
    assert answer(field) == "escape I7"


def test_the_discard_is_random_or_the_card_that_orders_fewest():
    field = pass_at("H8 AX", "I8 Xerxes, G11 AX, G7 AX", GREEKS).attack("H8", "I8", "flag " * 3)
    assert answer(field, discard="random") == "discard random"
    assert answer(field) == answer(field, discard="weakest") == "discard three-right"


def test_default_answers_soon_end_any_turn_and_start_no_fight():
    for state, _ in decisions():
        dice, events = RandomDice(Random(0)), []
        for _ in range(15):
            if not GAME.decision(state):
                break
            action = GAME.default_action(state)
            assert action in GAME.decision(state).actions
            assert action.verb not in ("attack", "fire", "move", "advance")
            events = GAME.advance(state, action, dice)
        assert state.verdict or isinstance(events[-1], SegmentEnded)


def test_an_absent_player_keeps_first_strike_and_his_useful_cards():
    field = Field("C2 MI, C7 MI").deal(GREEKS, "first-strike two-left two-right")
    assert GAME.default_action(field.state) == Action("card", ("two-right",))
