"""The armies that a leader could gather, and the roads that they would take."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.core import Action
from rules.peloponnesian.advice.reach import Stops
from rules.peloponnesian.general.field import Camp, Field
from rules.peloponnesian.general.hosts import Duel, Host, duel, host_of
from rules.peloponnesian.general.sites import Weights
from rules.peloponnesian.model.actions import TAKE_ALL
from rules.peloponnesian.model.roads import Route, Ways
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.troops import FLEET, HORSE, LAND, NO_TROOPS, Arm, Troops
from rules.peloponnesian.operations.costs import EVERYONE, cost, hire
from rules.peloponnesian.operations.interception import LARGE_FORCES
from rules.peloponnesian.operations.routes import ways

ONE_HOPLITE = Troops(hoplites=1)
_SIZES, _FEW_SIZES = (1, 2, 3, 4, 6, 8, 11, 15), (1, 4, 7, 12)
_MOST_STOPS = 8
_CAUGHT_ALONE = 0.2
"""So dear that a leader goes alone through an enemy's zone only when the war hangs on it."""


class Army(NamedTuple):
    start: str
    stops: Stops
    troops: Troops
    talents: int

    @property
    def space(self) -> str:
        """Where it stands when it is gathered."""
        return self.stops[-1][0] if self.stops else self.start

    def actions(self, war: War, power: str) -> Iterator[Action]:
        at = self.start
        for space, troops in self.stops:
            if space != at:
                yield Action("gather", (at := space,))
            if troops == war.forces[space][power].available:
                yield TAKE_ALL
            else:
                yield from (Action("take", (str(n), unit.value)) for unit, n in troops.units())


class Levy:
    """Gathers armies from a power's `depots`. It calls on the `needed` ones only one at a time."""

    def __init__(
        self, war: War, power: str, depots: Mapping[str, Troops], needed: frozenset[str]
    ) -> None:
        self.war, self.power, self.depots, self.needed = war, power, depots, needed
        self._on_foot = ways(war, Operation(power, ""), ONE_HOPLITE)

    def armies(self, base: Army, *, thorough: bool) -> list[Army]:
        """Different ways to add to an army, from a single SP to everyone in reach."""
        homes = self.war.scenario.powers[self.power].homes
        free = [s for s, troops in self.depots.items() if troops.land and s not in self.needed]
        escorted = base if base.troops else self._call(base, base.start, LAND, 1)
        found = [base, self._call(base, base.start, HORSE, 1)]
        for first, spaces in ((base, free), (escorted, [s for s in free if s not in homes])):
            found += self._growing(first, spaces, _SIZES if thorough else _FEW_SIZES)
        everyone = found[-1], max(found, key=lambda army: army.troops.total)
        for space, troops in self.depots.items():
            for first in dict.fromkeys((base, escorted)):
                if troops.land and (thorough or space in self.needed or first is base):
                    found.append(self._call(first, space, LAND, EVERYONE))
                if troops.land and thorough:
                    found.append(self._call(first, space, LAND, 1))
                    found.append(self._call(self._call(first, space, LAND, 3), space, HORSE, 1))
                if troops.fleet:
                    found.append(self._call(first, space, FLEET, EVERYONE))
                if troops.fleet > 1 and thorough:
                    # One ship can lay a siege, and one left in port can defeat one (PW-SGE-6).
                    found += (self._call(first, space, FLEET, n) for n in (1, troops.fleet - 1))
            if troops.fleet:
                found += (self._call(army, space, FLEET, EVERYONE) for army in everyone)
        return list(dict.fromkeys(found))

    def _growing(self, army: Army, spaces: list[str], sizes: tuple[int, ...]) -> Iterator[Army]:
        """An army at each of some sizes, as it calls at the nearest space each time."""
        left = list(spaces)
        while left and len(army.stops) < _MOST_STOPS:
            distance = self._on_foot.distances(army.space)
            left.remove(space := min(left, key=lambda s: distance.get(s, EVERYONE)))
            if space in distance:
                before, army = army, self._call(army, space, LAND, EVERYONE)
                for size in sizes:
                    if before.troops.total < size <= army.troops.total:
                        yield self._call(before, space, LAND, size - before.troops.total)
        yield army

    def _call(self, army: Army, space: str, arms: Arm, most: int) -> Army:
        """The army with up to so many more SPs from a space."""
        war, power, stops = self.war, self.power, army.stops
        taken = NO_TROOPS
        if stops and stops[-1][0] == space:
            stops, taken = stops[:-1], stops[-1][1]
        if space not in self.depots or any(space == earlier for earlier, _ in stops):
            return army
        talents = war.tracks[power].treasury - army.talents
        if not (more := hire(war, power, self.depots[space].minus(taken), talents, arms, most)):
            return army
        stops += ((space, taken.plus(more)),)
        return Army(
            army.start, stops, army.troops.plus(more), army.talents + cost(war, power, more)
        )


class Passage(NamedTuple):
    arrives: float
    toll: float
    """What the fighting on the way is likely to cost."""
    route: Route
    """Of the last leg."""


Interceptions = dict[tuple[bool, Host, Troops, int], tuple[float, float]]
"""What has been worked out, which holds for as long as the weights do."""


class Scouts:
    """How a power's marches would fare, against an enemy who intercepts wherever it pays."""

    def __init__(self, field: Field, weights: Weights, known: Interceptions) -> None:
        self.war, self.weights, self._known = field.war, weights, known
        enemies = [
            camp
            for camps in field.camps.values()
            for camp in camps
            if camp.power not in weights.friends
        ]
        self._watchers: dict[str, Camp] = {}
        for camp in sorted(enemies, key=lambda camp: camp.host.total):
            self._watchers.update(dict.fromkeys(camp.watch, camp))
        self._across = {end: camp for camp in enemies for end in camp.across}
        self._ways: dict[tuple[str, Troops], Ways] = {}
        self._legs: dict[tuple[str, str, str, Troops, int], Passage | None] = {}

    def passage(self, army: Army, tactics: int, objective: str) -> Passage | None:
        """None if there is no way."""
        at, troops = army.start, army.troops
        for _, more in army.stops:
            troops = troops.minus(more)
        arrives, toll, leg = 1.0, 0.0, None
        open_pass = objective if objective in self.war.scenario.chokepoints else ""
        for goal, more in (*army.stops, (objective, NO_TROOPS)):
            if (key := (at, goal, open_pass, troops, tactics)) not in self._legs:
                self._legs[key] = self._leg(*key)
            if (leg := self._legs[key]) is None:
                return None
            arrives, toll = arrives * leg.arrives, toll + arrives * leg.toll
            at, troops = goal, troops.plus(more)
        return leg and Passage(arrives, toll, leg.route)

    def _leg(
        self, start: str, goal: str, open_pass: str, troops: Troops, tactics: int
    ) -> Passage | None:
        if start == goal:
            return Passage(1.0, 0.0, (start,))
        if (open_pass, troops) not in self._ways:
            march = Operation(self.weights.power, open_pass)
            self._ways[open_pass, troops] = ways(self.war, march, troops)
        if not (routes := self._ways[open_pass, troops].routes(start, goal)):
            return None
        arrives, toll = 0.0, 0.0
        tried = routes if not troops or len(routes) < 3 else (routes[0], routes[-1])
        for route in tried:
            onward = 1.0
            for space in route[1:]:
                if watcher := self._watchers.get(space):
                    # Any Force will do to catch a lone leader, and not just the largest.
                    certain = (
                        self._across.get(space) is watcher if troops else space in self._across
                    )
                    if (key := (certain, watcher.host, troops, tactics)) not in self._known:
                        self._known[key] = self._interception(*key)
                    stopped, cost_there = self._known[key]
                    onward, toll = onward * (1 - stopped), toll + onward * cost_there
            arrives += onward
        return Passage(arrives / len(tried), toll / len(tried), routes[0])

    def _interception(
        self, certain: bool, enemy: Host, troops: Troops, tactics: int
    ) -> tuple[float, float]:
        """The chance of being stopped in a space, and the cost of the attempt (PW-INT-3 to 8)."""
        scenario, weights, caught = self.war.scenario, self.weights, 1.0 if certain else 0.5
        if not troops:
            return caught, caught * _CAUGHT_ALONE
        host = host_of(scenario, ((weights.power, troops),), tactics)
        odds = duel(host, enemy) or Duel(1.0, 0.0, 0.0, 0.0, 0.0, 0.0)
        large = enemy.land >= host.land and enemy.land + host.land >= LARGE_FORCES
        battle = caught * (1 if large else 1 / 12)
        stopped = battle * (1 - odds.wins) + (caught - battle) * (host.total == 1) / 6
        return stopped, -battle * min(weights.battle(odds, enemy.powers[0]), 0) + weights.sp / 24
