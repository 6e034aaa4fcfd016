"""Searching the board for shortest routes, a whole ring of spaces at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.core.records import record
from rules.peloponnesian.model.board import Bits, Board, Neighbours

Route = tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Roads:
    """The links that one way of travelling can use."""

    board: Board
    links: Neighbours


@dataclass(slots=True, eq=False)
class Ways:
    """The map as one Expedition finds it. Like ones are shared, and hashed by identity."""

    roads: Roads
    barred: Bits = 0
    dead_ends: Bits = 0
    """Spaces that it may enter only to stop there."""

    def reach(self, start: str) -> Bits:
        """Every space that it can get to."""
        return _survey(self, start).reach

    def distances(self, start: str) -> Mapping[str, int]:
        """The number of links to every space that it can reach."""
        return _distances(self, start)

    def routes(self, start: str, goal: str) -> Sequence[Route]:
        """Every shortest route, each with both its ends."""
        return _routes(self, start, goal)


@record
class _Survey:
    rings: list[Bits]
    """The spaces at each distance from the start."""
    reach: Bits


@lru_cache(maxsize=2048)
def _survey(ways: Ways, start: str) -> _Survey:
    roads, passable = ways.roads, ~ways.dead_ends
    frontier = roads.board.bit[start]
    rings, unseen = [frontier], ~(frontier | ways.barred)
    while ring := _beside(roads, frontier) & unseen:
        rings.append(ring)
        unseen, frontier = unseen ^ ring, ring & passable
    return _Survey(rings, sum(rings))


@lru_cache(maxsize=4096)
def _beside(roads: Roads, spaces: Bits) -> Bits:
    """Searches that differ far away begin alike, so most rings have been met before."""
    board = roads.board
    return board.bits([near for space in board.among(spaces) for near in roads.links[space]])


@lru_cache(maxsize=256)
def _distances(ways: Ways, start: str) -> Mapping[str, int]:
    rings, board = _survey(ways, start).rings, ways.roads.board
    return {space: links for links, ring in enumerate(rings) for space in board.among(ring)}


@lru_cache(maxsize=2048)
def _routes(ways: Ways, start: str, goal: str) -> Sequence[Route]:
    """They are traced back from the goal. A lot picks one by its place, so their order is fixed."""
    survey, bit, links = _survey(ways, start), ways.roads.board.bit, ways.roads.links
    if not bit[goal] & survey.reach:
        return ()
    inwards = reversed(survey.rings)
    while not next(inwards) & bit[goal]:
        pass
    routes: list[Route] = [(goal,)]
    passable = bit[start] | ~ways.dead_ends
    for ring in inwards:
        steps, shorter, routes = ring & passable, routes, []
        for route in shorter:
            for at in links[route[0]]:
                if bit[at] & steps:
                    routes.append((at, *route))
    return routes
