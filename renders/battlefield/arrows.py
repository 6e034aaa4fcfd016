"""Arrows. Each kind has its own shape as well as its own colour."""

import math
from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from renders.battlefield.layout import Point, between
from renders.battlefield.sketch import Sketch, curve, kept, stamp
from renders.palette import INK, WHITE, Colour

FLAME: Colour = (255, 138, 20)
RAMPAGE: Colour = (150, 0, 96)


class _Look(NamedTuple):
    """Its sizes are in hex widths."""

    fill: Colour
    rim: Colour
    width: float
    head: float
    dash: int = 1
    gap: int = 0
    """Dashes and gaps are counted in steps along the shaft."""


class Arrow(Enum):
    MOVE = _Look(WHITE, INK, 0.085, 0.23)
    ATTACK = _Look(FLAME, INK, 0.15, 0.29)
    FIRE = _Look(FLAME, INK, 0.085, 0.24, 1, 3)
    RETREAT = _Look(INK, WHITE, 0.08, 0.24, 2, 3)
    RAMPAGE = _Look(RAMPAGE, WHITE, 0.06, 0.2)


_STEP, _RIM = 0.04, 0.022


class Course(NamedTuple):
    """An arrow on a picture, from its tail round any corners to its tip."""

    kind: Arrow
    points: tuple[Point, ...]
    zoom: int

    @property
    def head(self) -> tuple[Point, Point, Point]:
        """The tip and the two barbs."""
        (x, y), (tip_x, tip_y) = self._neck, self.points[-1]
        across, down = (y - tip_y) * 0.6, (tip_x - x) * 0.6
        return (tip_x, tip_y), (x + across, y + down), (x - across, y - down)

    @property
    def shaft(self) -> list[Point]:
        """Evenly spaced points from the tail to the head, with the corners rounded."""
        return _trail([*self.points[:-1], self._neck], _STEP * self.zoom)

    @property
    def _neck(self) -> Point:
        *_, last, tip = self.points
        return between(tip, last, self.kind.value.head * self.zoom / math.dist(tip, last))

    def draw(self, image: Image.Image) -> None:
        xs, ys = zip(*self.points, strict=True)
        x, y = round((min(xs) + max(xs)) / 2), round((min(ys) + max(ys)) / 2)
        centred = tuple((round(px - x), round(py - y)) for px, py in self.points)
        stamp(image, _sprite(self._replace(points=centred)), (x, y))


@kept(2_000_000)
def _sprite(course: Course) -> Image.Image:
    look, zoom = course.kind.value, course.zoom
    width, height = (
        2 * int(max(abs(point[axis]) for point in course.points) + zoom / 4) for axis in (0, 1)
    )
    sketch, head, shaft = Sketch(width, height, scale=2), course.head, course.shaft
    dashes = [shaft[n : n + look.dash] for n in range(0, len(shaft), look.dash + look.gap)]
    for fill, extra in (look.rim, 2 * max(2, _RIM * zoom)), (look.fill, 0):
        for dash in dashes if look.gap else [[*shaft[::3], shaft[-1]]]:
            sketch.line(dash, fill, look.width * zoom + extra)
        sketch.polygon(head, fill)
        if extra:
            sketch.line([*head, head[0]], fill, extra)
    return sketch.finish()


def _trail(shape: Sequence[Point], step: float) -> list[Point]:
    line = [shape[0]]
    for before, corner, after in zip(shape, shape[1:], shape[2:], strict=False):
        entry = between(corner, before, 0.5)
        line += [entry, *curve([entry, corner, between(corner, after, 0.5)], 5)]
    trail, spare = [], 0.0
    for start, end in pairwise([*line, shape[-1]]):
        length = math.dist(start, end)
        while spare < length:
            trail.append(between(start, end, spare / length))
            spare += step
        spare -= length
    return [*trail, shape[-1]]
