"""How good a position is for a seat: its chances of winning, less its rivals'."""

from collections.abc import Iterator, Mapping
from math import prod, sqrt

from rules.peloponnesian.advice.aims import aims, shortfall
from rules.peloponnesian.combat.strength import Stack, troops_of
from rules.peloponnesian.model.house_rules import freed_after
from rules.peloponnesian.model.scenario import Measure
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.troops import NO_TROOPS, Troops, combined
from rules.peloponnesian.operations.costs import hire
from rules.peloponnesian.operations.operations import shielded
from rules.peloponnesian.position.leaders import middling
from rules.peloponnesian.position.victory import Part, measure
from rules.peloponnesian.strategist.estimates import (
    chance_to_beat,
    chance_to_take,
    defenders,
    logistic,
)
from rules.peloponnesian.strategist.reserves import relief, reserve

GOOD_OMENS = 5 / 6
FOLLOW_UP = 0.8
"""How much of what one more operation promises will survive the march and the enemy's reply."""
NEXT_TURN = 0.45
"""The same for each turn still to come."""
RELIEF = 0.4
"""The chance that a decisive blow, if it is put off, will still find a relief army to meet it."""
SORTIE = 0.3
"""The chance that it will find the garrison gone."""
CONQUESTS_A_TURN = 3
"""A power that needs more than this is given no chance."""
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
"""What an SP, a talent and the whole way to an aim are worth, beside a win."""


class Prospects:
    """A turn played to its end with no more operations.

    `now` is the position in which the operations stopped, and `after` the one at the turn's end.
    What might still have been done in between is guessed from each power's reserve.
    """

    def __init__(self, now: War, after: War) -> None:
        self.now, self.after = now, after
        self.turns_left = 0 if after.verdict else after.scenario.turns - after.turn
        self.reserves = {p: r for p in now.order if (r := reserve(now, p))}
        self.troops = {power: _troops(after, power) for power in after.order}

    def worth(self, seat: str) -> float:
        """From -1 for a defeat to 1 for a win."""
        verdict = self.after.verdict
        if verdict and seat not in verdict.winners:
            return -1.0 if verdict.winners else 0.0
        if self.now.verdict:
            return 1.0
        ours: list[list[Part]] = []
        theirs: list[list[Part]] = []
        for aim in aims(self.after):
            parts = [measure(self.after, need) for need in aim.needs]
            (ours if aim.seat == seat else theirs).append(parts)
        danger = FEAR * self._any_of(theirs)
        if verdict:
            return 1 - danger / 2
        progress = sum(_progress(part) for parts in ours for part in parts)
        return HOPE * self._any_of(ours) - danger + self._material(seat) + PROGRESS * progress

    def _any_of(self, ways_to_win: list[list[Part]]) -> float:
        return 1 - prod(1 - prod(map(self._promise, parts)) for parts in ways_to_win)

    def _promise(self, part: Part) -> float:
        """The chance that a requirement will be met."""
        need, gap = part.requirement, shortfall(part)
        if need.measure is Measure.BELLICOSITY:
            hostile = (r for p, r in self.reserves.items() if self.after.hostile(p, need.powers[0]))
            blows = sum(_expected(each.operations) for each in hostile)
            wear = WEAR_A_TURN * self.turns_left + WEAR_AN_OPERATION * blows
            lead = (wear if need.at_most else 0) - gap + 0.5
            return logistic(lead, 0.1 + 0.85 * sqrt(wear))
        if gap <= 0:
            return 1.0
        if need.measure is Measure.TREASURY:
            income = self.after.scenario.revenue * len(self.after.controlled(need.powers[0]))
            return logistic((0 if need.at_most else income * self.turns_left) - gap, 500)
        if need.at_most:
            time = self.turns_left + bool(self.reserves)
            return (time / (time + 6)) ** gap
        return self._conquest(part, gap)

    def _conquest(self, part: Part, gap: int) -> float:
        """The chance of taking the easiest `gap` of the spaces that are wanted."""
        need = part.requirement
        assert need.area is not None
        if gap > CONQUESTS_A_TURN * (self.turns_left + 1) * len(need.powers):
            return 0.0
        wanted = [space for space in need.area.spaces if space not in part.spaces]
        missed = dict.fromkeys(wanted, 1.0)
        for power in need.powers if self.turns_left else ():
            for space, chance in self._chances_later(power, wanted):
                missed[space] *= 1 - chance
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
        barred = {*war.scenario.powers[power].barred, *shielded(war, power)}
        chances = {
            space: self._chance_now(space, army, decisive=most == 1)
            for space in wanted
            if space not in barred
        }
        strikes: dict[str, float] = {}
        spare = army.troops.total
        best_first = sorted(chances, key=chances.__getitem__, reverse=True)
        for space in best_first[: min(most, operations)]:
            held = troops_of(defenders(war, space, power)).total
            needed = held + 4 if held else 1
            if chances[space] and (not strikes or spare >= needed):
                strikes[space] = chances[space] * FOLLOW_UP * GOOD_OMENS ** (len(strikes) + 1)
                spare -= needed
        return strikes

    def _chance_now(self, space: str, army: Stack, *, decisive: bool) -> float:
        """Until the enemy has passed, his garrison may march out, or be relieved."""
        war = self.now
        chance, holder = chance_to_take(war, space, army), war.controller(space)
        if holder is None or holder not in self.reserves or not decisive:
            return chance
        if chance and (aid := relief(war, space, army.power)):
            chance *= 1 - RELIEF * min(aid.troops.total / army.troops.total, 1)
        if (garrison := war.forces.get(space, {}).get(holder)) and not war.fortified(space):
            staying = Stack(holder, space, garrison.troops.minus(garrison.available))
            opening = chance_to_beat(war, space, army, (staying,)) if staying.troops else 1.0
            chance += SORTIE * max(opening - chance, 0)
        return chance

    def _chances_later(self, power: str, wanted: list[str]) -> Iterator[tuple[str, float]]:
        """A power's chance of taking each space in the turns to come."""
        war, last = self.after, self.after.scenario.turns
        troops = hire(war, power, self.troops[power]._replace(guard=0), war.tracks[power].treasury)
        army = Stack(power, "", troops, (middling(war, war.scenario.leaders_of[power]),))
        freed = {h.holder: freed_after(war, h) or last for h in war.hostages if h.giver == power}
        barred_until = {space: freed[holder] for space, holder in shielded(war, power).items()}
        barred_until |= dict.fromkeys(war.scenario.powers[power].barred, last)
        for space in wanted if troops else ():
            chance = chance_to_take(war, space, army, HAZE)
            if not chance and (enemy := defenders(war, space, power)):
                # The garrison must be beaten before there can be a siege.
                chance = chance_to_beat(war, space, army, enemy, HAZE) / 4
            turns = max(last - max(barred_until.get(space, 0), war.turn), 0)
            yield space, 1 - (1 - NEXT_TURN * chance) ** turns

    def _material(self, seat: str) -> float:
        """Troops and talents, less the enemy's. They matter while there is time to use them."""
        war, total = self.after, 0.0
        ours = next(power for power in war.order if war.seat(power) == seat)
        for power, troops in self.troops.items():
            means = SP * troops.total + TALENT * min(war.tracks[power].treasury, 5000)
            weight = 1.0 if war.seat(power) == seat else 0.3
            total += means * (-0.8 if war.hostile(ours, power) else weight)
        return total * (0.1 + min(self.turns_left, 2) / 2)


def _progress(part: Part) -> float:
    """Keeps a seat working towards an aim that is still too far off to count on."""
    need = part.requirement
    if need.measure is Measure.TREASURY:
        return 0.0
    scale = 8 if need.at_most or need.area is None else max(need.target, 1)
    return -max(shortfall(part), 0) / scale


def _troops(war: War, power: str) -> Troops:
    fielded = (here[power].troops for here in war.forces.values() if power in here)
    return combined(fielded).plus(war.box.get(power, NO_TROOPS))


def _expected(operations: int) -> float:
    """How many of these the auguries will allow."""
    return sum(GOOD_OMENS ** (made + 1) for made in range(operations))
