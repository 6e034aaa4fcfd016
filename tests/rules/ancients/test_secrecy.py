"""Hands are secret: two games that differ in one hand look the same to everyone else."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules.ancients.model.cards import DECK, Card
from rules.ancients.model.events import CardDiscarded
from rules.ancients.standing_orders import DEFAULTS
from rules.core import ASK, RandomDice, Refusal
from tests.benchmarks.battle_invariants import check_cards
from tests.rules.ancients.field import GREEKS, PERSIANS, Field
from tests.rules.ancients.games import GAME, keen, melee

ASK_ME = dict.fromkeys(DEFAULTS, ASK) | {"first_strike": "keep"}


class TwinDice(RandomDice):
    """Draws by card rather than by place in the deck, and never one that only one twin could."""

    def __init__(self, state, seed, withheld):
        super().__init__(Random(seed))
        self._state, self._withheld, self.log = state, Counter(withheld), []

    def roll(self, throw):
        roll = super().roll(throw)
        self.log.append((roll.number, replace(throw, read=None), throw.read(roll.faces)))
        if throw.kind != "draw":
            return roll
        deck = self._state.deck
        shared = sorted(card for card in set(deck) if card not in self._withheld)
        return replace(roll, faces=(deck.index(shared[roll.faces[0] % len(shared)]) + 1,))


def twins(seed):
    """Two states, the side whose hands differ, and the cards that differ. One is First Strike."""
    random = Random(seed)
    holder = random.choice([GREEKS, PERSIANS])
    first = melee(seed)
    while Card.FIRST_STRIKE not in first.deck:
        GAME.redeal(first, RandomDice(random))
    second = GAME.copy(first)
    hand = first.hands[holder]
    second.deck.remove(Card.FIRST_STRIKE)
    others = [Card.FIRST_STRIKE, *(second.deck.pop(random.randrange(40)) for _ in range(seed % 3))]
    second.hands[holder] = (*others, *hand[len(others) :])
    second.deck = sorted([*second.deck, *hand[: len(others)]])
    return first, second, holder, {*others, *hand[: len(others)]}


def seen_by_others(state, holder):
    asked, opponent = GAME.decision(state), state.scenario.enemy_of(holder)
    pauses = asked and [
        not asked.forced and GAME.follow_orders(state, orders) is None
        for orders in (DEFAULTS, ASK_ME)
    ]
    return GAME.view(state, None), GAME.view(state, opponent), pauses


@pytest.mark.parametrize("seed", range(30))
def test_games_that_differ_in_one_hand_look_alike_until_a_differing_card_is_shown(seed):
    *states, holder, differing = twins(seed)
    dice = [TwinDice(state, seed, differing) for state in states]
    random, steps = Random(seed), 0
    while not states[0].verdict and steps < 200:
        assert seen_by_others(states[0], holder) == seen_by_others(states[1], holder)
        first, second = map(GAME.decision, states)
        shared = first and [action for action in first.actions if action in second.actions]
        action = first and keen(replace(first, actions=shared), random)
        events = [GAME.advance(state, action, d) for state, d in zip(states, dice, strict=True)]
        shown = [e.card for step in events for e in step if isinstance(e, CardDiscarded)]
        if len(set(shown)) > 1:
            break
        assert events[0] == events[1]
        assert dice[0].log == dice[1].log
        steps += 1
    assert steps > 1
    assert states[0].hands[holder] != states[1].hands[holder] or shown


@pytest.mark.parametrize("hand", ["first-strike", "rally"])
def test_an_attack_on_a_unit_that_cannot_evade_never_pauses_and_always_takes_a_step(hand):
    field = Field("D6 HI", "E7 MI").deal(PERSIANS, hand).ready("D6")
    GAME.advance(field.state, GAME.parse(field.state, "attack D6 E7"), None)
    assert (field.asked.silent, field.asked.forced) == (True, False)
    assert str(GAME.follow_orders(field.state, ASK_ME)) == "stand"
    assert GAME.view(field.state, GREEKS).decision.actions == ()


def test_first_strike_is_offered_to_a_holder_who_is_being_asked_anyway():
    field = Field("D6 HI", "E7 LI").deal(PERSIANS, "first-strike").attack("D6", "E7")
    assert GAME.follow_orders(field.state, ASK_ME) is None
    assert field.options == {"stand", "evade", "strike"}


def test_a_view_holds_only_its_own_hand():
    state = melee(0)
    assert GAME.view(state, None).hand == ()
    assert GAME.view(state, GREEKS).hand == state.hands[GREEKS]
    assert not hasattr(GAME.view(state, GREEKS), "deck")


@pytest.mark.parametrize("text", ["card rally", "card banana", "card", "two", "move D7 E7", "?"])
def test_a_refusal_does_not_depend_on_the_rest_of_the_hand(text):
    messages = set()
    for hand in ("two-left first-strike spartacus", "mounted line-command double-time"):
        field = Field("D7 MI").deal(GREEKS, hand)
        with pytest.raises(Refusal) as refused:
            GAME.parse(field.state, text)
        messages.add(str(refused.value))
    assert len(messages) == 1


def test_a_redeal_gives_fresh_hands_of_the_same_sizes_and_leaves_the_rest():
    field = Field("D6 HI", "E7 MI").play("two-left").end_turn().play("three-center")
    state, hands, public = field.state, dict(field.state.hands), GAME.view(field.state, None)
    GAME.redeal(state, RandomDice(Random(1)))
    assert all(state.hands[seat] != hand for seat, hand in hands.items())
    assert GAME.view(state, None) == public
    check_cards(state)


def test_a_redeal_before_the_first_card_keeps_the_greeks_opening_card():
    for seed in range(10):
        state = melee(seed)
        assert Card.LEADERSHIP in state.hands[GREEKS]
        assert len(state.deck) == len(DECK) - 10


def test_the_question_is_asked_afresh_after_a_redeal():
    field = Field("D6 HI", "E7 MI")
    before = field.options
    GAME.redeal(field.state, RandomDice(Random(1)))
    assert field.options == {f"card {card}" for card in field.state.hands[GREEKS]} != before
