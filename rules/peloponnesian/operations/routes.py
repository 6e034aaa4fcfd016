"""The shortest legal routes for an Expedition (PW-MOV-1, 3, 5, 7, 8)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache

from rules.peloponnesian.model.board import Board, Neighbours
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.troops import Troops

Route = tuple[str, ...]


class Travel(StrEnum):
    ALONE = auto()
    ON_FOOT = auto()
    ABOARD = auto()
    ALONG_THE_COAST = auto()
    """With ships, but too few to carry everyone."""


@lru_cache(maxsize=4096)
def travel(troops: Troops) -> Travel:
    if not troops.fleet:
        return Travel.ON_FOOT if troops else Travel.ALONE
    return Travel.ABOARD if troops.land <= troops.fleet else Travel.ALONG_THE_COAST


@dataclass(frozen=True, slots=True, eq=False)
class Ways:
    """The map as one Expedition finds it. Like ones are shared, and hashed by identity."""

    board: Board
    travel: Travel
    portage: tuple[str, ...]
    """The ends of the Isthmus, if its ships can be hauled across."""
    barred: frozenset[str]
    dead_ends: frozenset[str]
    """Spaces that it may enter only to stop there."""
    foreign: frozenset[str] = frozenset()
    """Barred too, but for the dead ends. It is large, so many ways share one."""

    def distances(self, start: str) -> Mapping[str, int]:
        """The number of links to every space that it can reach."""
        return _survey(self, start)

    def routes(self, start: str, goal: str) -> Sequence[Route]:
        """Every shortest route, each with both its ends."""
        return _routes(self, start, goal)


def ways(war: War, march: Operation, troops: Troops | None = None) -> Ways:
    """The ways open to an Expedition with its present SPs, or with `troops` instead."""
    scenario, friends = war.scenario, war.friends(march.power)
    if troops is None:
        troops = march.troops
    barred = scenario.powers[march.power].barred
    for space in scenario.chokepoints:
        if space != march.objective and war.controller(space) not in friends:
            barred += (space,)
    if not troops:
        return _ways_alone(war, friends, barred)
    hauling = troops.fleet and all(war.controller(end) in friends for end in scenario.isthmus)
    return _ways(scenario.board, travel(troops), scenario.isthmus if hauling else (), barred)


@lru_cache(maxsize=256)
def _ways(board: Board, mode: Travel, portage: tuple[str, ...], barred: tuple[str, ...]) -> Ways:
    return Ways(board, mode, portage, frozenset(barred), frozenset())


def _ways_alone(war: War, friends: tuple[str, ...], barred: tuple[str, ...]) -> Ways:
    """A lone leader shuns enemy troops and land. In what his friends have taken he may stop."""
    owners, rebels = war.owners, tuple(war.rebels.items())
    foreign = _foreign(tuple(owners), tuple(owners.values()), rebels, friends)
    friendly = set(friends).issuperset
    shunned = {space for space, here in war.forces.items() if not friendly(here)}
    shunned.update(barred)
    taken = foreign.intersection([s for s, captor in war.captors.items() if captor in friends])
    return _alone(war.scenario.board, foreign, frozenset(shunned) - foreign, taken - shunned)


@lru_cache(maxsize=256)
def _foreign(
    spaces: tuple[str, ...],
    owners: tuple[str, ...],
    rebels: tuple[tuple[str, str], ...],
    friends: tuple[str, ...],
) -> frozenset[str]:
    risen, owned = dict(rebels), zip(spaces, owners, strict=True)
    return frozenset([space for space, owner in owned if risen.get(space, owner) not in friends])


@lru_cache(maxsize=256)
def _alone(
    board: Board, foreign: frozenset[str], shunned: frozenset[str], dead_ends: frozenset[str]
) -> Ways:
    return Ways(board, Travel.ALONE, (), shunned, dead_ends, foreign)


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
    dead_ends = ways.dead_ends
    barred = ways.foreign - dead_ends | ways.barred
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


@lru_cache(maxsize=2048)
def _routes(ways: Ways, start: str, goal: str) -> Sequence[Route]:
    distance, dead_ends = _survey(ways, start), ways.dead_ends
    if goal not in distance:
        return ()
    links = _links(ways.board, ways.travel, ways.portage)
    routes: list[Route] = [(goal,)]
    for steps in reversed(range(distance[goal])):
        routes = [
            (before, *route)
            for route in routes
            for before in links[route[0]]
            if distance.get(before) == steps and (not steps or before not in dead_ends)
        ]
    return tuple(routes)
