"""The odds, against throwing every combination of faces through the engine."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.ancients.advice.odds import odds
from rules.ancients.model.events import Blow, DiceRolled, SavesRolled, UnitDestroyed
from rules.ancients.model.state import Fate
from rules.ancients.standing_orders import DEFAULTS
from rules.core import Action, DiceNeeded, Roll, ScriptedDice
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, misses, pass_at

SWORD = 4


class OneRoll(ScriptedDice):
    """Scripted faces for one roll and its checks. Dice that belong to no such roll show swords."""

    def roll(self, throw):
        if throw.secret or throw.kind in (Blow.BATTLE_BACK, Blow.ESCAPE):
            return Roll(0, (1 if throw.secret else SWORD,) * throw.count)
        return super().roll(throw)


def every_ending(field, first, evading, faces=()):
    """The chance, state and events of each way that the dice can fall."""
    game, events, action = field.game, [], first
    state, dice = game.copy(field.state), OneRoll(faces)
    orders = {**DEFAULTS, "evade": "always" if evading else "never"}
    try:
        while action:
            events += game.advance(state, action, dice)
            action = game.follow_orders(state, orders)
    except DiceNeeded as needed:
        for more in product(range(1, 7), repeat=needed.throw.count):
            yield from every_ending(field, first, evading, faces + more)
    else:
        yield Fraction(1, 6 ** len(faces)), state, events


def result(events):
    """The hits and flags of the first roll, after any saving throws."""
    roll = next(event for event in events if isinstance(event, DiceRolled))
    saves = [event for event in events if isinstance(event, SavesRolled)]
    saved = (saves[0].hits_saved, saves[0].flags_saved) if saves else (0, 0)
    return roll.hits - saved[0], roll.flags - saved[1]


CASES = {
    "arrows at the wall": (pass_at("D8 MI 2", "F8 LB"), "fire F8 D8"),
    "arrows at Leonidas's unit": (pass_at("E8 HI 2 Leonidas", "G8 LB"), "fire G8 E8"),
    "one helmet, at the wall": (pass_at("D8 HI 3", "E8 MI, F8 Mardonius"), "attack E8 D8"),
    "a chariot's armour": (Field("D6 AX", "E7 HCH"), "attack D6 E7"),
    "an evader": (Field("D6 AX", "E7 LI 2"), "attack D6 E7 evade"),
    "a fortified camp": (Field("D6 AX", "E7 MI 2", fortified_camp="E7"), "attack D6 E7"),
    "horse against the rocks": (pass_at("B4 AX", "C4 LC", GREEKS), "attack B4 C4"),
    "a leader with no retreat": (Field("H6 LI", "I7 MI 2 Mardonius"), "attack H6 I7"),
    "a leader with no way out": (pass_at("B5 LI", "C5 LI 2 Hydarnes", GREEKS), "attack B5 C5"),
    "a lone leader": (Field("D6 AX", "E7 Mardonius"), "attack D6 E7"),
    "a lone leader, cornered": (pass_at("B5 LI", "C5 Hydarnes", GREEKS), "attack B5 C5"),
    "a retreat through the camp": (pass_at("A7 AX, B8 MI", "A9 AX 1", GREEKS), "fire A7 A9"),
    "an evade through the camp": (pass_at("B8 LI", "A9 LI 2", GREEKS), "attack B8 A9 evade"),
}


@pytest.mark.parametrize(("field", "text"), CASES.values(), ids=CASES)
def test_the_odds_are_what_the_engine_does_over_every_throw(field, text):
    verb, source, target, *evading = text.split()
    field.ready(source)
    defender, leader = field.state.units.get(target), field.leader(target)
    outcomes, seen = Counter(), Counter()
    for chance, state, events in every_ending(field, Action(verb, (source, target)), evading):
        lost = [event.unit.seat for event in events if isinstance(event, UnitDestroyed)]
        outcomes[result(events)] += chance
        seen["destroyed"] += chance * bool(defender and defender.seat in lost)
        seen["holds"] += chance * (target in state.units)
        seen["leader"] += chance * (state.fates.get(leader) is Fate.KILLED)
    told = odds(field.game.view(field.state, None), source, target, bool(evading))
    assert told.outcomes == outcomes
    assert (told.destroyed, told.holds, told.leader_killed) == tuple(seen.values())


def test_the_odds_name_every_modifier_and_give_the_battle_back():
    field = pass_at("D8 HI", "E8 MI, C9 AX").play("clash-of-shields")
    told = odds(field.state, "E8", "D8")
    assert [(name, by) for name, by in told.strike.dice][1:] == [
        ("rampart", -1),
        ("Clash of Shields", 2),
    ]
    assert (told.expected_hits, told.hit) == (Fraction(5, 6), 1 - Fraction(5, 6) ** 5)
    assert told.reply.strike.dice[1:] == (("outflanked", -3),)
    assert (told.reply.expected_hits, told.reply.flag) == (Fraction(2, 3), Fraction(11, 36))


def test_the_odds_of_a_bonus_attack_leave_out_a_bonus_for_the_first_only():
    field = Field("D6 MI Leonidas", "E7 MI 1, F7 MI").play("clash-of-shields")
    field.do("attack D6 E7; advance E7", "medium " * 6)
    assert odds(field.state, "E7", "F7").strike.count == 4


def test_no_battle_back_is_promised_after_a_shot_an_evade_or_a_first_strike():
    assert odds(Field("C7 LB", "E7 MI").state, "C7", "E7").reply is None
    assert odds(Field("D6 MI", "E7 LI").state, "D6", "E7", evading=True).reply is None
    field = Field("D6 MI Leonidas", "E7 MI").deal(PERSIANS, "first-strike").attack("D6", "E7")
    assert odds(field.do("strike", f"flag {misses(3)}").state, "D6", "E7").reply is None
