"""The odds for every type of unit, against throwing every set of faces through the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from rules.ancients.advice.odds import odds
from rules.ancients.model import events as ev
from rules.ancients.model.roster import TROOPS
from rules.ancients.model.state import Fate
from rules.ancients.standing_orders import DEFAULTS
from rules.core import Action, DiceNeeded, Roll, ScriptedDice
from tests.rules.ancients.field import heroic

FLAG = 5


class UpToTheReply(ScriptedDice):
    """Scripted faces, but for the dice that cannot bear on the odds of one roll."""

    def __init__(self, faces, source, target):
        super().__init__(faces)
        self._back = f"{target}-{source}"

    def roll(self, throw):
        if throw.kind == ev.Blow.RAMPAGE and throw.subject == self._back:
            return Roll(0, (FLAG,) * throw.count)
        if throw.kind == ev.Blow.BATTLE_BACK:
            return Roll(0, (1,) * throw.count)
        return super().roll(throw)


@cache
def sets_of(count):
    """Each set of faces, with the number of ways to throw it."""
    return Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=count))


def every_ending(field, first, evading, faces=(), chance=Fraction(1)):
    game, events, action = field.game, [], first
    state, dice = game.copy(field.state), UpToTheReply(faces, *first.args)
    orders = {**DEFAULTS, "evade": "always" if evading else "never"}
    try:
        while action:
            events += game.advance(state, action, dice)
            action = game.follow_orders(state, orders)
    except DiceNeeded as needed:
        for more, ways in sets_of(count := needed.throw.count).items():
            yield from every_ending(field, first, evading, faces + more, chance * ways / 6**count)
    else:
        yield chance, state, events


def agree(field, text, card="leadership"):
    verb, source, target, *evading = text.split()
    field.ready(source, card)
    seat, leader = field.state.units[target].seat, field.leader(target)
    outcomes, seen = Counter(), Counter()
    for chance, state, events in every_ending(field, Action(verb, (source, target)), evading):
        rolls = [e for e in events if isinstance(e, ev.DiceRolled) and e.source == source]
        outcomes[sum(roll.hits for roll in rolls), sum(roll.flags for roll in rolls)] += chance
        lost = [e.unit for e in events if isinstance(e, ev.UnitDestroyed) and e.unit.seat == seat]
        code = field.state.units[target].code
        seen["destroyed"] += chance * any(unit.code == code for unit in lost)
        seen["holds"] += chance * (target in state.units)
        seen["leader"] += chance * (state.fates.get(leader) is Fate.KILLED)
        seen["rampage"] += chance * any(isinstance(e, ev.RampageBegan) for e in events)
    told = odds(field.game.view(field.state, None), source, target, bool(evading))
    assert told.outcomes == outcomes
    assert (told.destroyed, told.holds, told.leader_killed, told.rampage) == tuple(seen.values())


EVERY_TYPE = [*TROOPS, "Band", "Companions"]


@pytest.mark.parametrize("code", EVERY_TYPE)
def test_each_type_attacking(code):
    agree(heroic(f"G6 {code}", "H6 AX 3"), "attack G6 H6")


@pytest.mark.parametrize("code", EVERY_TYPE)
def test_each_type_attacked_with_little_room_behind_it(code):
    agree(heroic("G6 AX", f"H6 {code}"), "attack G6 H6")


@pytest.mark.parametrize(
    ("south", "north", "text"),
    [
        ("A7 HWM", "G7 WA", "fire A7 G7"),
        ("F7 LBC", "I7 WA", "fire F7 I7"),
        ("D6 AX", "E7 HWM", "attack D6 E7 evade"),
        ("D6 EL", "E7 HC", "attack D6 E7 evade"),
        ("F6 EL", "G7 MC", "attack F6 G7"),
        ("D6 EL", "E7 HCH", "attack D6 E7"),
        ("D6 EL", "E7 Companions", "attack D6 E7"),
        ("D6 EL", "E7 LI 2 Mardonius", "attack D6 E7"),
        ("H6 MC", "I7 EL", "attack H6 I7"),
        ("G7 LB", "I7 EL Mardonius", "fire G7 I7"),
        ("C7 LB, F6 MI 1", "E7 EL 1, F7 HI 2", "fire C7 E7"),
        ("C7 LB", "E7 EL, G6 MI, G7 MI, G8 MI", "fire C7 E7"),
        ("D6 AX Alexander", "E7 MI", "attack D6 E7"),
    ],
)
def test_where_special_rules_meet(south, north, text):
    agree(heroic(south, north), text)


def test_hoplites_in_a_mounted_charge():
    agree(heroic("D6 MH", "E7 SMH"), "attack D6 E7", "mounted-charge")


def test_warriors_who_are_whole_are_promised_their_whole_battle_back():
    assert odds(heroic("D6 HI", "E7 WA").state, "D6", "E7").reply.strike.count == 4
