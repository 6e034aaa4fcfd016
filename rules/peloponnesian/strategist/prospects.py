"""How good a position is for a seat: its chances of winning, less its rivals'."""

from collections.abc import Mapping
from math import prod, sqrt
from typing import NamedTuple

from rules.peloponnesian.house_rules import freed_after
from rules.peloponnesian.operations import shielded
from rules.peloponnesian.scenario import Measure
from rules.peloponnesian.state import War
from rules.peloponnesian.strategist.aims import Aim, aims, shortfall
from rules.peloponnesian.strategist.estimates import (
    chance_to_beat,
    chance_to_take,
    defenders,
    hire,
    logistic,
)
from rules.peloponnesian.strength import Stack, troops_of
from rules.peloponnesian.terms import Duty, Segment
from rules.peloponnesian.troops import LAND, NO_TROOPS, Troops, combined
from rules.peloponnesian.victory import Part, measure

GOOD_OMENS = 5 / 6
FOLLOW_UP = 0.8
"""How much of what one more operation promises will survive the march and the enemy's reply."""
NEXT_TURN = 0.45
"""The same for each turn still to come."""
HAZE = 2.2
"""The width of the battle odds for a later turn, when troops will have moved."""
WEAR_A_TURN = 1.0
WEAR_AN_OPERATION = 0.35
"""The Bellicosity that a power can expect to lose."""
HOPE = 0.9
"""A win in hand is better than the best of chances."""
FEAR = 0.6
"""What a rival's chance of winning weighs against one's own."""
SP = 0.012
TALENT = SP / 600
PROGRESS = 0.06


class Reserve(NamedTuple):
    """What a power can still put in the field this turn."""

    army: Stack
    operations: int


class Prospects:
    """A turn played to its end with no more operations.

    `now` is the position in which the operations stopped, and `after` the one at the turn's end.
    What might still have been done in between is guessed from each power's reserve.
    """

    def __init__(self, now: War, after: War) -> None:
        self.now, self.after = now, after
        self.turns_left = after.scenario.turns - after.turn
        self.reserves = {p: r for p in now.order if (r := _reserve(now, p))}
        self.troops = {power: _troops(after, power) for power in after.order}

    def worth(self, seat: str) -> float:
        """From -1 for a defeat to 1 for a win."""
        verdict, every = self.after.verdict, aims(self.after)
        if verdict and seat not in verdict.winners:
            return -1.0 if verdict.winners else 0.0
        rivals = [aim for aim in every if aim.seat != seat]
        if verdict:
            return 1.0 if self.now.verdict else 1 - FEAR * self._any_of(rivals) / 2
        ours = [aim for aim in every if aim.seat == seat]
        chances = HOPE * self._any_of(ours) - FEAR * self._any_of(rivals)
        progress = sum(self._progress(need) for aim in ours for need in self._parts(aim))
        return chances + self._material(seat) + PROGRESS * progress

    def _parts(self, aim: Aim) -> list[Part]:
        return [measure(self.after, need) for need in aim.needs]

    def _any_of(self, some: list[Aim]) -> float:
        return 1 - prod(1 - prod(map(self._promise, self._parts(aim))) for aim in some)

    def _promise(self, part: Part) -> float:
        """The chance that a requirement will be met."""
        need, gap = part.requirement, shortfall(part)
        if need.measure is Measure.BELLICOSITY:
            hostile = (r for p, r in self.reserves.items() if self.after.hostile(p, need.powers[0]))
            blows = sum(_expected(reserve.operations) for reserve in hostile)
            wear = WEAR_A_TURN * self.turns_left + WEAR_AN_OPERATION * blows
            lead = (wear if need.at_most else 0) - gap + 0.5
            return logistic(lead, 0.1 + 0.85 * sqrt(wear))
        if gap <= 0:
            return 1.0
        if need.measure is Measure.TREASURY:
            income = self.after.scenario.revenue * len(self.after.controlled(need.powers[0]))
            return logistic(income * self.turns_left - gap, 500)
        if need.at_most:
            return float((self.turns_left + bool(self.reserves)) / 8) ** gap
        return self._conquest(part, gap)

    def _conquest(self, part: Part, gap: int) -> float:
        """The chance of taking the easiest `gap` of the spaces that are wanted."""
        need = part.requirement
        assert need.area is not None
        if gap > 3 * (self.turns_left + 1) * len(need.powers):
            return 0.0
        wanted = [space for space in need.area.spaces if space not in part.spaces]
        missed = dict.fromkeys(wanted, 1.0)
        for power in need.powers:
            for space in wanted if self.turns_left else ():
                missed[space] *= 1 - self._chance_later(power, space)
        untried = sorted(wanted, key=missed.__getitem__)
        for power in need.powers:
            for space, chance in self._chances_now(power, untried, gap).items():
                missed[space] *= 1 - chance
                untried.remove(space)
        easiest = sorted(missed.values())[:gap]
        return prod(1 - chance for chance in easiest) if len(easiest) == gap else 0.0

    def _chances_now(self, power: str, wanted: list[str], most: int) -> Mapping[str, float]:
        """Where a power's reserve would strike this turn, best first, and its chance in each."""
        if power not in self.reserves:
            return {}
        war, (army, operations) = self.now, self.reserves[power]
        barred = _barred(war, power) | shielded(war, power).keys()
        chances = {s: chance_to_take(war, s, army) for s in wanted if s not in barred}
        strikes: dict[str, float] = {}
        spare = army.troops.total
        for space in sorted(chances, key=chances.__getitem__, reverse=True)[
            : min(most, operations)
        ]:
            held = troops_of(defenders(war, space, power)).total
            needed = held + 4 if held else 1
            if chances[space] and (not strikes or spare >= needed):
                strikes[space] = chances[space] * FOLLOW_UP * GOOD_OMENS ** (len(strikes) + 1)
                spare -= needed
        return strikes

    def _chance_later(self, power: str, space: str) -> float:
        war, turns = self.after, self.turns_left
        if space in _barred(war, power):
            return 0.0
        if holder := shielded(war, power).get(space):
            freed = next(freed_after(war, h) for h in war.hostages if h[:2] == (holder, power))
            turns = max(war.scenario.turns - max(freed or war.scenario.turns, war.turn), 0)
        army = self._army_later(power)
        chance = chance_to_take(war, space, army, HAZE)
        if not chance and army.troops and (enemy := defenders(war, space, power)):
            chance = chance_to_beat(war, space, army, enemy, HAZE) / 4
        return 1 - (1 - NEXT_TURN * chance) ** turns

    def _army_later(self, power: str) -> Stack:
        war = self.after
        troops = self.troops[power]._replace(guard=0)
        army = hire(war, power, troops, LAND, war.tracks[power].treasury)
        return Stack(power, "", army, (_middling(war, list(war.scenario.leaders_of[power])),))

    def _progress(self, part: Part) -> float:
        """Keeps a seat working towards an aim that is still too far off to count on."""
        need = part.requirement
        if need.measure is Measure.TREASURY:
            return 0.0
        scale = 8 if need.at_most or need.area is None else max(need.target, 1)
        return -max(shortfall(part), 0) / scale

    def _material(self, seat: str) -> float:
        war, total = self.after, 0.0
        ours = next(power for power in war.order if war.seat(power) == seat)
        for power, troops in self.troops.items():
            means = SP * troops.total + TALENT * min(war.tracks[power].treasury, 5000)
            weight = 1.0 if war.seat(power) == seat else 0.3
            total += means * (-0.8 if war.hostile(ours, power) else weight)
        return total * (0.1 + self.turns_left / 2)


def _troops(war: War, power: str) -> Troops:
    fielded = (here[power].troops for here in war.forces.values() if power in here)
    return combined(fielded).plus(war.box.get(power, NO_TROOPS))


def _reserve(war: War, power: str) -> Reserve | None:
    ready, cup = war.leaders_on(Duty.READY, power), war.leaders_on(Duty.CUP, power)
    if war.segment is not Segment.OPERATIONS or power in war.passed or not (ready or cup):
        return None
    fresh = combined(here[power].available for here in war.forces.values() if power in here)
    troops = hire(war, power, fresh, LAND, war.tracks[power].treasury)
    army = Stack(power, "", troops, (_middling(war, ready or cup),))
    return Reserve(army, min(len(ready) + len(cup), troops.total)) if troops else None


def _middling(war: War, leaders: list[str]) -> str:
    return sorted(leaders, key=lambda name: war.scenario.leaders[name].tactics)[len(leaders) // 2]


def _expected(operations: int) -> float:
    """How many of these the auguries will allow."""
    return sum(GOOD_OMENS ** (made + 1) for made in range(operations))


def _barred(war: War, power: str) -> set[str]:
    forbidden = war.scenario.powers[power].forbidden
    return set(forbidden.spaces if forbidden else ())
