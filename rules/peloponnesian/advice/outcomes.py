"""Every way in which the Combat Phase could end, with its exact chance.

A winner loses nothing and a loser leaves the map, so a position between battles is little more
than the set of sides still standing. Forces that cannot reach each other are counted apart.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product, zip_longest
from math import prod
from typing import NamedTuple

from rules.peloponnesian.advice.odds import CERTAIN, NEVER, Fate, tally
from rules.peloponnesian.combat.combat import Clash, gives_way, zone_clashes
from rules.peloponnesian.combat.siege import assault_check, lay_sieges, repulse_of, siege_leader
from rules.peloponnesian.combat.strength import Side, Sides, battle_kind, less_ships, side_in
from rules.peloponnesian.model.actions import DIVIDE_TOGETHER, Question
from rules.peloponnesian.model.house_rules import failed_siege_cost
from rules.peloponnesian.model.state import Homecoming, Task, War
from rules.peloponnesian.model.terms import Segment
from rules.peloponnesian.position import going_home
from rules.peloponnesian.position.control import settle_everywhere
from rules.peloponnesian.position.zones import reaches

MOST_CLASHES = 10
"""Beyond this, the orders in which linked battles could be fought are too many to count."""
MOST_SPACES = 12

Holders = frozenset[tuple[str, str | None]]


class Outcome(NamedTuple):
    seized: Holders = frozenset()
    """The spaces that have changed hands once those who share a space have fought."""
    held: Holders = frozenset()
    """The same, once the other battles are over too."""
    assaults: frozenset[tuple[str, bool]] = frozenset()
    """Each siege that is pressed, and whether the fortress falls."""
    sci: tuple[int, ...] = ()
    """What each power gains, in turn order."""

    def beside(self, other: "Outcome") -> "Outcome":
        """Together with the outcome on another front."""
        sci = tuple(map(sum, zip_longest(self.sci, other.sci, fillvalue=0)))
        assaults = self.assaults | other.assaults
        return Outcome(self.seized | other.seized, self.held | other.held, assaults, sci)


class Front(NamedTuple):
    """Some spaces whose fights hang together, and how those could end."""

    spaces: tuple[str, ...]
    outcomes: dict[Outcome, Fraction]
    exact: bool
    """If not, a besieger is taken to fight every neighbour, and no other neighbours to fight."""

    def chance(self, that: Callable[[Outcome], bool]) -> Fraction:
        return sum((chance for outcome, chance in self.outcomes.items() if that(outcome)), NEVER)


def eve_of_battle(war: War) -> War:
    """A copy in which the troops on their way home have arrived, and the sieges are laid."""
    war = war.copy()
    if war.segment in (Segment.INVESTMENT, Segment.BATTLES):
        return war
    waiting = [Homecoming(power, war.box[power]) for power in war.order if power in war.box]
    for homecoming in filter(None, (war.homecoming, *waiting)):
        war.homecoming = homecoming
        going_home.place(war, Task(Question.HOME, homecoming.power), DIVIDE_TOGETHER)
    if war.log:
        war.box = {}
        settle_everywhere(war)
    war.segment = Segment.INVESTMENT
    lay_sieges(war)
    return war


def fronts(war: War, spaces: Iterable[str]) -> Iterator[Front]:
    """The fronts that take in these spaces, on the eve of battle. Quiet spaces have none."""
    seen: set[str] = set()
    for space in spaces:
        if space in seen or space not in war.forces:
            continue
        if linked := _linked(war, space):
            reach, clashes = linked
            seen.update(reach)
            if clashes or any(s in war.sieges or len(war.forces[s]) > 1 for s in reach):
                yield Front(reach, _Field(war, reach, clashes).outcomes(), exact=True)
        elif space in war.sieges or len(war.forces[space]) > 1:
            yield Front((space,), _Field(war, (space,), []).outcomes(_stands(war, space)), False)


def _linked(war: War, start: str) -> tuple[tuple[str, ...], list[Clash]] | None:
    """All the spaces and battles that bear on a space, or None if there are too many."""
    walls, spaces = war.scenario.long_walls, [start]
    clashes: dict[frozenset[Side], Clash] = {}
    for space in spaces:
        found = zone_clashes(war, space)
        clashes |= {frozenset(clash.sides): clash for clash in found}
        near = [side[0].space for clash in found for side in clash.sides]
        if walls and walls.city in war.sieges and space in (walls.city, walls.port):
            near += (s for s in (walls.city, walls.port) if s in war.forces)
        spaces += (s for s in dict.fromkeys(near) if s not in spaces)
        if len(clashes) > MOST_CLASHES or len(spaces) > MOST_SPACES:
            return None
    return tuple(spaces), list(clashes.values())


def _stands(war: War, space: str) -> Fraction:
    """The chance that a besieger beats every Force within reach of him."""
    chance = CERTAIN
    for site, sides, _ in zone_clashes(war, space) if space in war.sieges else ():
        if kind := battle_kind(sides):
            chance *= tally(war, site, kind, sides).wins(int(sides[1][0].space == space))
    return chance


class _Moment(NamedTuple):
    """A moment between battles. A side that has left the map is empty."""

    sides: tuple[Side, ...]
    sci: tuple[int, ...]
    seized: Holders = frozenset()


_Moments = dict[_Moment, Fraction]
_Pair = tuple[str, int, int]
"""A battle's site, and the places of its two sides in a moment."""


class _Field:
    def __init__(self, war: War, spaces: tuple[str, ...], clashes: list[Clash]) -> None:
        self.war, self.spaces = war, spaces
        self.sides = tuple(
            dict.fromkeys(side_in(war, s, power) for s in spaces for power in war.forces[s])
        )
        self.at = {
            s: [i for i, side in enumerate(self.sides) if side[0].space == s] for s in spaces
        }
        self.zones = [
            (site, self.sides.index(first), self.sides.index(second))
            for site, (first, second), _ in clashes
        ]
        self._fight = cache(self._results)

    def outcomes(self, besiegers_stand: Fraction = CERTAIN) -> dict[Outcome, Fraction]:
        start = _Moment(self.sides, (0,) * len(self.war.order))
        moments = self._fight_out({start: CERTAIN}, self._shared)
        moments = {s._replace(seized=self._changes(s)): chance for s, chance in moments.items()}
        found: dict[Outcome, Fraction] = defaultdict(Fraction)
        for moment, chance in self._fight_out(moments, self._in_reach).items():
            for outcome, share in self._sieges(moment, besiegers_stand):
                found[outcome] += chance * share
        return found

    def _fight_out(self, moments: _Moments, due: Callable[[_Moment], list[_Pair]]) -> _Moments:
        """Fight battles drawn by lot from those due, until none is."""
        over: _Moments = defaultdict(Fraction)
        while moments:
            following: _Moments = defaultdict(Fraction)
            for moment, chance in moments.items():
                if not (pairs := due(moment)):
                    over[moment] += chance
                for site, i, j in pairs:
                    lot, sides = chance / len(pairs), list(moment.sides)
                    for left, gains, share in self._fight(site, (sides[i], sides[j])):
                        sides[i], sides[j] = left
                        sci = tuple(map(sum, zip(moment.sci, gains, strict=True)))
                        following[_Moment(tuple(sides), sci, moment.seized)] += lot * share
            moments = following
        return over

    def _shared(self, moment: _Moment) -> list[_Pair]:
        """Battles in different spaces do not touch each other, so their order is no matter."""
        for space, places in self.at.items():
            here = [i for i in places if moment.sides[i]]
            if here[1:] and space not in self.war.sieges:
                return [(space, here[1], here[0])]
        return []

    def _in_reach(self, moment: _Moment) -> list[_Pair]:
        def able(i: int, j: int) -> bool:
            first, second = moment.sides[i], moment.sides[j]
            if not (first and second):
                return False
            if (first, second) == (self.sides[i], self.sides[j]):
                return True
            return bool(battle_kind((first, second))) and any(
                reaches(self.war, power, troops, base, foe[0].space, in_combat=True)
                for side, foe in ((first, second), (second, first))
                for power, base, troops, *_ in side
            )

        return [(site, i, j) for site, i, j in self.zones if able(i, j)]

    def _results(self, site: str, sides: Sides) -> list[tuple[Sides, tuple[int, ...], Fraction]]:
        """Who could be left standing, with each power's SCI and the chance."""
        if kind := battle_kind(sides):
            ways = tally(self.war, site, kind, sides).ways
            total = ways.total()
            return [(*self._after(sides, fate), Fraction(n, total)) for fate, n in ways.items()]
        leaves = gives_way(self.war, site, sides)
        first, second = (() if side == leaves else side for side in sides)
        return [((first, second), (0,) * len(self.war.order), CERTAIN)]

    def _after(self, sides: Sides, fate: Fate) -> tuple[Sides, tuple[int, ...]]:
        sci = dict.fromkeys(self.war.order, 0)
        if fate.winner is None:
            return ((), ()), tuple(sci.values())
        victors = sides[fate.winner]
        sci |= {stack.power: 1 for stack in victors}
        sci |= {stack.power: -fate.shamed for stack in sides[1 - fate.winner]}
        if fate.sunk:
            victors = less_ships(victors, fate.sunk)
        if fate.drawn:
            first, *partners = victors
            victors = (first._replace(leaders=(*first.leaders, fate.drawn)), *partners)
        return ((), victors) if fate.winner else (victors, ()), tuple(sci.values())

    def _holder(self, moment: _Moment, space: str) -> str | None:
        """PW-CTL-4, 6 and 8."""
        war = self.war
        if space not in self.at:
            return war.controller(space)
        here = [stack.power for i in self.at[space] for stack in moment.sides[i] if stack.troops]
        captor = war.captors.get(space)
        holder = captor if captor in here else war.natural_side(space)
        if here and not war.fortified(space):
            friends = war.friends(here[0])
            if holder not in friends and all(power in friends for power in here):
                return here[0]
        return holder

    def _changes(self, moment: _Moment) -> Holders:
        holders = ((space, self._holder(moment, space)) for space in self.spaces)
        return frozenset((s, power) for s, power in holders if power != self.war.controller(s))

    def _sieges(self, moment: _Moment, stand: Fraction) -> Iterator[tuple[Outcome, Fraction]]:
        war, held = self.war, self._changes(moment)
        if stand < 1:
            yield Outcome(moment.seized, held, sci=moment.sci), 1 - stand
        rolls = []
        for power, space, troops, leaders, _ in (stack for side in moment.sides for stack in side):
            if war.sieges.get(space) == power and leaders and troops:
                hopeless = repulse_of(war, space, power, troops, lambda s: self._holder(moment, s))
                check = assault_check(war, siege_leader(war, space, power))
                falls = NEVER if hopeless else check.chance
                rolls.append([((space, True), falls), ((space, False), 1 - falls)])
        for throws in product(*rolls):
            if chance := prod((share for _, share in throws), start=stand):
                assaults = frozenset(assault for assault, _ in throws)
                yield Outcome(moment.seized, held, assaults, self._scored(moment, assaults)), chance

    def _scored(self, moment: _Moment, assaults: Iterable[tuple[str, bool]]) -> tuple[int, ...]:
        """PW-SGE-8 and 9."""
        war = self.war
        sci = dict(zip(war.order, moment.sci, strict=True))
        for space, falls in assaults:
            sci[war.sieges[space]] += 1 if falls else -failed_siege_cost(war)
            loyal = space in war.owners and space not in war.rebels
            if falls and loyal and (defender := war.controller(space)):
                sci[defender] -= 1
        return tuple(sci.values())
