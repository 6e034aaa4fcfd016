"""One power's operations in a position, ranked by rule of thumb."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial
from operator import attrgetter
from typing import NamedTuple

from rules.peloponnesian.advice.aims import decisive
from rules.peloponnesian.general.armies import Army, Interceptions, Levy, Passage, Scouts
from rules.peloponnesian.general.chances import Chances
from rules.peloponnesian.general.field import Blow, Camp, Field, walls_against, worse
from rules.peloponnesian.general.sites import Foe, Ground, Site, Weights
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.terms import Duty, North
from rules.peloponnesian.model.troops import NO_TROOPS, Troops
from rules.peloponnesian.operations.gathering import depots
from rules.peloponnesian.operations.operations import objectives
from rules.peloponnesian.position.leaders import could_be_drawn, has_leader_at_home, middling
from rules.peloponnesian.strategist.estimates import logistic

_FAVOURITES = 8
"""Deep in a line, only so many objectives are weighed, besides those where there is fighting."""
_REPLIES = 2
_APPEAL = attrgetter("appeal")
_MOST_SITES = 40
_TRIES = 3
"""The armies whose roads to one objective are looked into."""
_KEY = 0.15
"""A space with this much at stake is guarded against what the enemy could still send."""
_FATAL = 2.5
"""A space whose fall would lose the war comes before any gain."""
_OUTLASTED = 0.3
"""What it costs that the enemy has an army in hand and we have none."""
_COMMITTED = 0.004
"""What it costs that an SP cannot move again this turn."""


class Hope(NamedTuple):
    """A march, if nothing happened on the way."""

    appeal: float
    gain: float
    """The part of its appeal that depends on arriving."""
    leader: str
    army: Army
    objective: str


class March(NamedTuple):
    appeal: float
    leader: str
    army: Army
    objective: str
    passage: Passage


class Staff:
    """A power's advisers. They remember what they worked out for the positions of one search."""

    def __init__(self, field: Field, chances: Chances, power: str) -> None:
        self.power, self.weights = power, Weights(chances, power)
        self.objectives = dict.fromkeys(objectives(field.war, power))
        self.interceptions: Interceptions = {}
        self._first = field
        self._held = (*sorted(field.war.scenario.homes), *field.war.captors)
        self._favourites: list[str] | None = None
        self._sites: dict[Ground, Site] = {}
        self._armies: dict[object, list[Army]] = {}

    def survey(self, field: Field, spaces: Iterable[str], march: Operation | None) -> list[March]:
        """The better marches on each of some spaces, the most appealing first."""
        return sorted(Appraisal(self, field).survey(spaces, march), key=_APPEAL, reverse=True)

    def best(self, field: Field) -> list[March]:
        """The most appealing marches on a few objectives, if they are better than none."""
        if self._favourites is None:
            marches = Appraisal(self, self._first).marches(self.objectives, _FAVOURITES)
            self._favourites = [march.objective for march in marches]
        war = field.war
        spaces = dict.fromkeys((*self._favourites, *self._held, *war.forces))
        open_ = [space for space in spaces if space in self.objectives][:_MOST_SITES]
        return Appraisal(self, field).marches(open_, _REPLIES)

    def site(self, ground: Ground) -> Site:
        if (site := self._sites.get(ground)) is None:
            site = self._sites[ground] = Site(self.weights, ground)
        return site

    def armies(self, war: War, base: Army, *, thorough: bool) -> list[Army]:
        power = self.power
        fresh = {space: war.forces[space][power].available for space in depots(war, power)}
        needed = frozenset(s for s in fresh if s in war.captors or war.enemies_in(s, power))
        key = base, tuple(fresh.items()), needed, war.tracks[power].treasury, thorough
        if key not in self._armies:
            self._armies[key] = Levy(war, power, fresh, needed).armies(base, thorough=thorough)
        return self._armies[key]


class Appraisal:
    """A staff at work on one position."""

    def __init__(self, staff: Staff, field: Field) -> None:
        self.staff, self.field, self.war = staff, field, field.war
        self.power, self.weights = staff.power, staff.weights
        self._scouts = Scouts(field, staff.weights, staff.interceptions)
        self._decisive = cache(partial(decisive, field.war))
        self._foes: dict[str, Foe] = {}
        self._neighbours: dict[str, tuple[Foe, ...]] = {}
        self._sites: dict[str, Site] = {}
        exposed, reach = set(field.in_the_open), self.war.scenario.board.within_reach
        for space, camps in field.camps.items():
            for camp in camps:
                if camp.power not in self.weights.friends:
                    foe = self._foes[space] = self._foe(camp)
                    if not foe.walls and foe.harm >= _KEY and self._is_decisive(space):
                        foe = foe._replace(harm=0.0)  # He would win before a neighbour fought him.
                    for near in reach[space] if camp in exposed else ():
                        if near != space:
                            self._neighbours[near] = (*self._neighbours.get(near, ()), foe)

    def survey(self, spaces: Iterable[str], march: Operation | None) -> Iterator[March]:
        """Many armies for every objective."""
        tries = Counter[str]()
        for hope in sorted(self._hopes(spaces, march, thorough=True), key=_APPEAL, reverse=True):
            tries[hope.objective] += 1
            if tries[hope.objective] <= 3 * _TRIES and (found := self._with_roads(hope)):
                yield found

    def marches(self, spaces: Iterable[str], most: int) -> list[March]:
        """The best army for each of the best few objectives, if it is better than none."""
        tries, least = Counter[str](), 0.0
        best: dict[str, March] = {}
        for hope in sorted(self._hopes(spaces, None, thorough=False), key=_APPEAL, reverse=True):
            if hope.appeal <= least:
                break
            space = hope.objective
            to_beat = max(best[space].appeal, least) if space in best else least
            if hope.appeal > to_beat and tries[space] < _TRIES:
                tries[space] += 1
                if (found := self._with_roads(hope)) and found.appeal > to_beat:
                    best[space] = found
                    if len(best) >= most:
                        least = sorted(map(_APPEAL, best.values()))[-most]
        return sorted(best.values(), key=_APPEAL, reverse=True)[:most]

    def _with_roads(self, hope: Hope) -> March | None:
        appeal, gain, leader, army, objective = hope
        tactics = self.war.scenario.leaders[leader].tactics
        if (passage := self._scouts.passage(army, tactics, objective)) is None:
            return None
        # What is gained by drawing troops out of danger also depends on getting to them.
        appeal -= passage.toll + max(gain, appeal, 0) * (1 - passage.arrives)
        return March(appeal, leader, army, objective, passage)

    def _hopes(
        self, spaces: Iterable[str], march: Operation | None, *, thorough: bool
    ) -> Iterator[Hope]:
        war, power, field, weights = self.war, self.power, self.field, self.weights
        targets = []
        for space in spaces:
            site, there, led = self._site(space), war.troops(space, power), None
            if site.ground.foreign or not site.quiet:
                led = field.tactics(space, power)
                targets.append((space, site, there, led, site.worth(there, led)))
        contested = [target for target in targets if not target[1].quiet]
        garrisons = [t for t in contested if t[2] and war.controller(t[0]) in weights.friends]
        thinned = cache(self._thinned)
        for leader, base in self._leaders(march, thorough):
            tactics = war.scenario.leaders[leader].tactics
            armies = self.staff.armies(war, base, thorough=thorough)
            small = 3 if thorough else 1
            for army in armies:
                troops, left = army.troops, self._left_behind(army, leader)
                outlay = weights.talent * army.talents + thinned(troops.total)
                for space, (rest, led) in left.items():
                    site = self._site(space)
                    outlay += site.worth(war.troops(space, power), field.tactics(space, power))
                    outlay -= site.worth(rest, led)
                least = 0 if thorough else outlay
                within = targets if troops.total <= small or march else contested
                for target in within if troops else garrisons:
                    space, site, there, led, before = target
                    if space in left:
                        there, led = left[space]
                        before = site.worth(there, led)
                    joined = troops if there is NO_TROOPS else troops.plus(there)
                    gain = site.worth(joined, tactics if led is None else worse(tactics, led))
                    if (gain := gain - before) > least or outlay < 0 or march:
                        yield Hope(gain - outlay, gain, leader, army, space)

    def _leaders(self, march: Operation | None, thorough: bool) -> list[tuple[str, Army]]:
        """Each who could lead, and how he would start. One stands for whoever is still to draw."""
        war, power, leaders = self.war, self.power, self.war.scenario.leaders
        if march and march.leader:
            return [(march.leader, Army(march.space, (), march.troops, 0))]
        starts = {name: war.posts[name].space or "" for name in war.leaders_on(Duty.READY, power)}
        drawing = not thorough and not has_leader_at_home(war, power)
        if drawing and (cup := could_be_drawn(war, power)):
            drawn = middling(war, cup)
            starts[drawn] = leaders[drawn].city
        ranked = sorted(starts, key=lambda name: -leaders[name].tactics)[: 4 if thorough else 2]
        return [(name, Army(starts[name], (), NO_TROOPS, 0)) for name in ranked]

    def _left_behind(self, army: Army, leader: str) -> dict[str, tuple[Troops, int | None]]:
        """The troops, and their commander's tactics, in each space that an army is drawn from."""
        war, power = self.war, self.power
        return {
            space: (war.troops(space, power).minus(gone), self.field.tactics(space, power, leader))
            for space, gone in ((army.start, NO_TROOPS), *army.stops)
        }

    def _site(self, space: str) -> Site:
        if (site := self._sites.get(space)) is None:
            site = self._sites[space] = self.staff.site(self._ground(space))
        return site

    def _ground(self, space: str) -> Ground:
        war, power, friends = self.war, self.power, self.weights.friends
        here, foe = war.forces.get(space, ()), self._foes.get(space)
        partner = next((p for p in here if p != power and p in friends), None) if here else None
        walls = walls_against(war, space, power)
        key = self.weights.spaces[space] >= _KEY
        guarded = key and not (foe or walls)
        return Ground(
            space,
            war.natural_side(space) not in friends,
            self._holder(space),
            walls,
            guarded and not war.fortified(space) and self._is_decisive(space),
            self._holder(space) == power and space in war.captors and war.fortified(space),
            space in self.weights.calls and war.north is North.WAITING,
            ((partner, war.troops(space, partner)),) if partner else (),
            self.field.tactics(space, partner) if partner else None,
            foe,
            self._neighbours.get(space, ()),
            self.field.relief(space, power) if key else None,
            self._menace(space) if guarded else None,
        )

    def _holder(self, space: str) -> str | None:
        """PW-SGE-8."""
        war = self.war
        return war.controller(space) if space in war.owners and space not in war.rebels else None

    def _foe(self, camp: Camp) -> Foe:
        war, weights, space, power = self.war, self.weights, camp.space, camp.power
        prize, walls = weights.spaces[space], walls_against(war, space, power)
        if prize >= _KEY and space in self._decisive(war.seat(power)):
            prize *= _FATAL
        if (blockade := self.field.blockade) and camp is blockade[1]:
            prize += self._foe(blockade[0]).harm
        if walls is None:
            return Foe(camp, prize * (war.natural_side(space) not in war.friends(power)), None)
        siege = weights.siege(power, self._holder(space), -prize, walls.fall(camp.host, None))
        return Foe(camp, -siege * camp.host.led, walls)

    def _menace(self, space: str) -> Blow | None:
        foes = (power for power in self.field.reserves if power not in self.weights.friends)
        blows = filter(None, (self.field.blow(power, space) for power in foes))
        return max(blows, key=lambda blow: blow.army.land, default=None)

    def _is_decisive(self, space: str) -> bool:
        war = self.war
        ours = war.controller(space) in self.weights.friends
        takers = (p for p in war.order if war.hostile(self.power, p)) if ours else (self.power,)
        return any(space in self._decisive(war.seat(power)) for power in takers)

    def _thinned(self, by: int) -> float:
        """What it costs to fall behind the enemy in the troops that can still move."""
        reserves, friends = self.field.reserves, self.weights.friends
        ours = sum(each.troops.land for power, each in reserves.items() if power in friends)
        theirs = sum(each.troops.land for each in reserves.values()) - ours
        behind = logistic(theirs - ours + by, 3) - logistic(theirs - ours, 3)
        return _COMMITTED * by + _OUTLASTED * behind * min(theirs / 8, 1)
