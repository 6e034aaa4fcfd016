"""Where everything lies on the picture."""

import math

from renders.frame import BORDER
from rules.ancients.model.hexes import COORDINATES, Direction, Hex

Point = tuple[float, float]
Box = tuple[int, int, int, int]

WIDTH = 2000
FRAME = BORDER
LEFT, RIGHT = FRAME, WIDTH - FRAME

HEX_WIDTH = 148
ROW_PITCH = 128
RADIUS = ROW_PITCH * 2 / 3

HEADER_HEIGHT, BAR_HEIGHT, FIELD_HEIGHT, KEY_HEIGHT = 108, 176, 1272, 64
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


def window(hexes: list[Hex]) -> Box:
    """A part of the field that shows these hexes and what is around them."""
    xs, ys = zip(*map(centre, hexes), strict=True)
    left, right = _span(min(xs), max(xs), 7 * HEX_WIDTH, FIELD_SIZE[0])
    top, bottom = _span(min(ys), max(ys), 6 * ROW_PITCH + 40, FIELD_HEIGHT)
    return left, top, right, bottom


def _span(low: float, high: float, least: int, limit: int) -> tuple[int, int]:
    length = min(limit, max(least, int(high - low) + 3 * HEX_WIDTH))
    start = int(min(max(0, (low + high - length) / 2), limit - length))
    return start, start + length


def hexes_in(box: Box) -> list[Hex]:
    left, top, right, bottom = box
    return [
        at for at in COORDINATES if left < centre(at)[0] < right and top < centre(at)[1] < bottom
    ]
