"""The 113-hex board: names, neighbours, distances and sections (CC-BOARD)."""

import re
from enum import StrEnum
from functools import cache

from rules.core import Unreadable
from rules.core.names import fold, quoted

Hex = str
"""A hex is its name, such as "D7"."""

ROWS = "ABCDEFGHI"

COORDINATES: dict[Hex, tuple[int, int]] = {
    f"{letter}{number}": (2 * (number - 1) + row % 2, row)
    for row, letter in enumerate(ROWS)
    for number in range(1, 14 - row % 2)
}
"""Each hex's (x, row): x runs 0 to 24 in half hexes from the west, row 0 to 8 from the south."""

HEXES: tuple[Hex, ...] = tuple(COORDINATES)
INDEX: dict[Hex, int] = {at: index for index, at in enumerate(HEXES)}
HEX_AT = {place: at for at, place in COORDINATES.items()}


class Direction(StrEnum):
    """One of a hex's six sides."""

    E = "E"
    NE = "NE"
    NW = "NW"
    W = "W"
    SW = "SW"
    SE = "SE"


class Edge(StrEnum):
    """An army's home edge: row A is south and row I north."""

    SOUTH = "south"
    NORTH = "north"


class Strip(StrEnum):
    """A third of the board, as the map shows it."""

    WEST = "west"
    MIDDLE = "middle"
    EAST = "east"


class Section(StrEnum):
    """A third of the board, as a player names it from his own edge."""

    LEFT = "left"
    CENTER = "center"
    RIGHT = "right"


OFFSETS = dict(zip(Direction, [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)], strict=True))


def _beside(at: Hex, *directions: Direction) -> tuple[Hex, ...]:
    x, row = COORDINATES[at]
    places = [(x + OFFSETS[way][0], row + OFFSETS[way][1]) for way in directions]
    return tuple(
        sorted((HEX_AT[place] for place in places if place in HEX_AT), key=INDEX.__getitem__)
    )


NEIGHBOURS = {at: _beside(at, *Direction) for at in HEXES}
HOMEWARD = {
    Edge.SOUTH: {at: _beside(at, Direction.SW, Direction.SE) for at in HEXES},
    Edge.NORTH: {at: _beside(at, Direction.NW, Direction.NE) for at in HEXES},
}
"""The steps open to a retreat or an evade. A hex on the home row has none."""

STRIPS = {
    at: tuple(strip for third, strip in enumerate(Strip) if 8 * third <= x <= 8 * third + 8)
    for at, (x, _) in COORDINATES.items()
}
"""A hex on a dividing line lies in two strips."""


def strip_of(section: Section, home: Edge) -> Strip:
    """The strip that a player at `home` means by a section."""
    if section is Section.CENTER:
        return Strip.MIDDLE
    return Strip.WEST if (section is Section.LEFT) == (home is Edge.SOUTH) else Strip.EAST


@cache
def distance(start: Hex, end: Hex) -> int:
    (x1, row1), (x2, row2) = COORDINATES[start], COORDINATES[end]
    rows = abs(row1 - row2)
    return rows + max(0, (abs(x1 - x2) - rows) // 2)


@cache
def sides_facing(at: Hex, other: Hex) -> tuple[Direction, ...]:
    """The side of `at` through which a line from `other` enters; both sides at a corner."""
    (x, row), (other_x, other_row) = COORDINATES[at], COORDINATES[other]
    lean = {
        way: (other_x - x) * dx + 3 * (other_row - row) * dr for way, (dx, dr) in OFFSETS.items()
    }
    most = max(lean.values())
    return tuple(way for way in Direction if lean[way] == most)


def find_hex(text: str) -> Hex:
    """The hex that someone means by "d7", "D-07" or "7d"."""
    bare = fold(text).replace(" ", "").upper()
    match = re.fullmatch(r"([A-Z])([0-9]{1,3})|([0-9]{1,3})([A-Z])", bare)
    if not match:
        raise Unreadable(f"{quoted(text)} is not a hex. Give a row and a number, such as D7.")
    letter, number = match[1] or match[4], int(match[2] or match[3])
    if letter not in ROWS:
        raise Unreadable(f"There is no hex {letter}{number}: the rows run from A to I.")
    last = 13 - ROWS.index(letter) % 2
    if not 1 <= number <= last:
        raise Unreadable(
            f"There is no hex {letter}{number}: row {letter} runs from {letter}1 to {letter}{last}."
        )
    return f"{letter}{number}"
