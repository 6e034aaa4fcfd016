"""Line of sight (CC-LOS)."""

from functools import cache

from rules.ancients.model.hexes import COORDINATES, HEX_AT, NEIGHBOURS, Hex
from rules.ancients.model.state import Position
from rules.ancients.model.terrain import GROUND, Terrain

# With centres at (x, 3 * row), every corner falls on whole numbers.
_CORNERS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))

Line = tuple[Hex | None, ...]
"""The hexes that a line crosses between its ends. None is space outside the board."""


def in_sight(position: Position, source: Hex, target: Hex) -> bool:
    """Whether the line between two hexes, moved a hair to one side or the other, is clear."""
    units, leaders, tiles = position.units, position.leaders, position.tiles
    hill = _hill_under(position, source) if source in tiles and target in tiles else set()
    shared_hill = hill if target in hill else ()
    for line in _lines(source, target):
        for at in line:
            if at is None or at in units or at in leaders:
                break
            if at in tiles and GROUND[tiles[at].terrain].blocks_sight and at not in shared_hill:
                break
        else:
            return True
    return False


def _hill_under(position: Position, start: Hex) -> set[Hex]:
    hill: set[Hex] = set()
    frontier = [start]
    while frontier:
        at = frontier.pop()
        if at not in hill and position.terrain(at) is Terrain.HILL:
            hill.add(at)
            frontier += NEIGHBOURS[at]
    return hill


@cache
def _lines(source: Hex, target: Hex) -> tuple[Line, Line]:
    (x1, row1), (x2, row2) = COORDINATES[source], COORDINATES[target]
    dx, dy = x2 - x1, 3 * (row2 - row1)
    left: list[Hex | None] = []
    right: list[Hex | None] = []
    for row in range(min(row1, row2), max(row1, row2) + 1):
        for x in range(min(x1, x2) - 1, max(x1, x2) + 2):
            ox, oy = x - x1, 3 * (row - row1)
            between = 0 < ox * dx * 3 + oy * dy < dx * dx * 3 + dy * dy
            if (x + row) % 2 or not between:
                continue
            sides = [dx * (oy + cy) - dy * (ox + cx) for cx, cy in _CORNERS]
            if min(sides) <= 0 < max(sides):
                left.append(HEX_AT.get((x, row)))
            if min(sides) < 0 <= max(sides):
                right.append(HEX_AT.get((x, row)))
    return tuple(left), tuple(right)
