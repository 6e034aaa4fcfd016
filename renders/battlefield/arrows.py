"""Arrows. Each kind has its own shape as well as its own colour."""

import math
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from renders.battlefield.layout import Point, between, towards
from renders.battlefield.sketch import Sketch, curve, stamp
from renders.palette import INK, WHITE, Colour

FLAME: Colour = (255, 138, 20)
_STEP = 3


class _Look(NamedTuple):
    fill: Colour
    rim: Colour
    width: float
    head: float
    dash: int = 1
    gap: int = 0
    """Dashes and gaps are counted in steps along the shaft."""


class Arrow(Enum):
    MOVE = _Look(WHITE, INK, 12, 32)
    ATTACK = _Look(FLAME, INK, 19, 42)
    FIRE = _Look(FLAME, INK, 10, 30, 1, 5)
    RETREAT = _Look(INK, WHITE, 10, 32, 4, 6)


def draw_arrow(
    image: Image.Image, kind: Arrow, points: Sequence[Point], clear: tuple[float, float] = (0, 0)
) -> None:
    """An arrow through some points, which keeps `clear` of the first and the last."""
    xs, ys = zip(*points, strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    shape = tuple((px - x, py - y) for px, py in points)
    stamp(image, _arrow(kind, shape, clear), (x, y))


def lob(start: Point, end: Point) -> list[Point]:
    """The flight of a missile, which bends so as to miss the pieces in between."""
    heading = math.degrees(math.atan2(start[1] - end[1], end[0] - start[0]))
    peak = towards(between(start, end, 0.5), heading + 90, math.dist(start, end) * 0.22)
    return [start, *curve([start, peak, end])]


@lru_cache(maxsize=128)
def _arrow(kind: Arrow, shape: tuple[Point, ...], clear: tuple[float, float]) -> Image.Image:
    look = kind.value
    trail = _trail(shape)
    trail = trail[int(clear[0] / _STEP) : len(trail) - int(clear[1] / _STEP)]
    neck = max(0, len(trail) - 1 - int(look.head / _STEP))
    (x, y), tip = trail[neck], trail[-1]
    heading = math.degrees(math.atan2(y - tip[1], tip[0] - x))
    head = [tip, *(towards((x, y), heading + turn, look.head * 0.62) for turn in (100, -100))]
    width, height = (2 * int(max(abs(point[axis]) for point in shape)) + 72 for axis in (0, 1))
    sketch = Sketch(width, height, scale=2)
    for fill, extra in (look.rim, 6), (look.fill, 0):
        for step, point in enumerate(trail[: neck + 1]):
            if step % (look.dash + look.gap) < look.dash:
                sketch.disc(point, (look.width + extra) / 2, fill)
        sketch.polygon(head, fill)
        if extra:
            sketch.line([*head, tip], fill, extra)
    return sketch.finish()


def _trail(shape: Sequence[Point]) -> list[Point]:
    """Evenly spaced points along a line whose corners have been rounded."""
    line = [shape[0]]
    for before, corner, after in zip(shape, shape[1:], shape[2:], strict=False):
        entry = between(corner, before, 0.4)
        line += [entry, *curve([entry, corner, between(corner, after, 0.4)], 5)]
    trail, spare = [], 0.0
    for start, end in pairwise([*line, shape[-1]]):
        length = math.dist(start, end)
        while spare < length:
            trail.append(between(start, end, spare / length))
            spare += _STEP
        spare -= length
    return trail
