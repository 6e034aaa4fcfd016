"""Where everything lies on the whole map."""

import math

from renders.frame import BORDER
from rules.ancients.model.hexes import COORDINATES, Direction, Hex

Point = tuple[float, float]

WIDTH = 2000
FRAME = BORDER
LEFT, RIGHT = FRAME, WIDTH - FRAME

HEX_WIDTH = 148
ROW_PITCH = 128
RADIUS = ROW_PITCH * 2 / 3

HEADER_HEIGHT, BAR_HEIGHT, FIELD_HEIGHT, KEY_HEIGHT = 108, 184, 1272, 72
NORTH_BAR = FRAME + HEADER_HEIGHT
FIELD_TOP = NORTH_BAR + BAR_HEIGHT
SOUTH_BAR = FIELD_TOP + FIELD_HEIGHT
KEY_TOP = SOUTH_BAR + BAR_HEIGHT
HEIGHT = KEY_TOP + KEY_HEIGHT + FRAME

FIELD_SIZE = RIGHT - LEFT, FIELD_HEIGHT

_ANGLES = dict(zip(Direction, range(0, 360, 60), strict=True))


def spot(x: int, row: int) -> Point:
    """The centre of a hex on the field, or of one that would lie beyond its edge."""
    return FIELD_SIZE[0] / 2 + (x - 12) * HEX_WIDTH / 2, FIELD_HEIGHT / 2 - (row - 4) * ROW_PITCH


def centre(at: Hex) -> Point:
    return spot(*COORDINATES[at])


def towards(point: Point, degrees: float, length: float) -> Point:
    """A point in a direction from another, counting anticlockwise from the east."""
    angle = math.radians(degrees)
    return point[0] + length * math.cos(angle), point[1] - length * math.sin(angle)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def corners(point: Point, radius: float = RADIUS) -> list[Point]:
    return [towards(point, degrees, radius) for degrees in range(30, 390, 60)]


def side(point: Point, direction: Direction) -> tuple[Point, Point]:
    """The ends of one side of the hex around a point."""
    angle = _ANGLES[direction]
    return towards(point, angle - 30, RADIUS), towards(point, angle + 30, RADIUS)
