"""The shortest legal routes for an Expedition (PW-MOV-1, 3, 5, 7, 8)."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rules.peloponnesian.model.board import Board, Neighbours
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.troops import Troops

Route = tuple[str, ...]


class Travel(Enum):
    ALONE = auto()
    ON_FOOT = auto()
    ABOARD = auto()
    ALONG_THE_COAST = auto()
    """With ships, but too few to carry everyone."""


def travel(troops: Troops) -> Travel:
    if not troops.fleet:
        return Travel.ON_FOOT if troops else Travel.ALONE
    return Travel.ABOARD if troops.land <= troops.fleet else Travel.ALONG_THE_COAST


class Ways(NamedTuple):
    """The map as one Expedition finds it."""

    board: Board
    travel: Travel
    portage: tuple[str, ...]
    """The ends of the Isthmus, if its ships can be hauled across."""
    barred: frozenset[str]
    dead_ends: frozenset[str]
    """Spaces that it may enter only to stop there."""

    def distances(self, start: str) -> Mapping[str, int]:
        """The number of links to every space that it can reach."""
        return _survey(self, start)

    def routes(self, start: str, goal: str) -> list[Route]:
        """Every shortest route, each with both its ends."""
        distance = self.distances(start)
        if goal not in distance:
            return []
        links = _links(self.board, self.travel, self.portage)
        routes: list[Route] = [(goal,)]
        for steps in reversed(range(distance[goal])):
            routes = [
                (before, *route)
                for route in routes
                for before in links[route[0]]
                if distance.get(before) == steps and (not steps or before not in self.dead_ends)
            ]
        return routes


def ways(war: War, march: Operation, troops: Troops | None = None) -> Ways:
    """The ways open to an Expedition with its present SPs, or with `troops` instead."""
    scenario, friends = war.scenario, war.friends(march.power)
    mode = travel(march.troops if troops is None else troops)
    barred = {
        space
        for space in scenario.chokepoints
        if space != march.objective and war.controller(space) not in friends
    }
    barred.update(scenario.powers[march.power].barred)
    dead_ends = []
    if mode is Travel.ALONE:
        allies = set(friends)
        barred.update(space for space, here in war.forces.items() if not allies.issuperset(here))
        dead_ends = [
            s for s, owner in war.owners.items() if war.rebels.get(s, owner) not in friends
        ]
        barred.update(space for space in dead_ends if war.captors.get(space) not in friends)
    hauling = mode in (Travel.ABOARD, Travel.ALONG_THE_COAST) and all(
        war.controller(end) in friends for end in scenario.isthmus
    )
    portage = scenario.isthmus if hauling else ()
    return Ways(scenario.board, mode, portage, frozenset(barred), frozenset(dead_ends) - barred)


@lru_cache(maxsize=64)
def _links(board: Board, mode: Travel, portage: tuple[str, ...]) -> Neighbours:
    links = {
        Travel.ALONE: board.adjacent,
        Travel.ON_FOOT: board.by_land,
        Travel.ABOARD: board.by_sea,
        Travel.ALONG_THE_COAST: board.by_coast,
    }[mode]
    crossings = zip(portage, reversed(portage), strict=True)
    return {**links, **{a: (*links[a], b) for a, b in crossings if b not in links[a]}}


@lru_cache(maxsize=1024)
def _survey(ways: Ways, start: str) -> Mapping[str, int]:
    links = _links(ways.board, ways.travel, ways.portage)
    barred, dead_ends = ways.barred, ways.dead_ends
    distance = {start: 0}
    frontier = [start]
    for space in frontier:
        further = distance[space] + 1
        for near in links[space]:
            if near not in distance and near not in barred:
                distance[near] = further
                if near not in dead_ends:
                    frontier.append(near)
    return distance
