"""Links, and the arrows that show movement."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from renders.greece.geography import geography, site
from renders.palette import INK, WHITE, Colour
from renders.sprites import Point, Sketch, Sprite, between, curve
from rules.peloponnesian.model.board import Link, LinkKind

ROAD = (104, 66, 40)
WAKE = (214, 242, 244)
NAVY = (16, 54, 78)
SHORE_ROAD = (150, 226, 226)
RIM = 23
"""Arrows end this far from the middle of a space."""
ROOMY = 75


def draw_link(sketch: Sketch, points: Sequence[Point], kind: LinkKind) -> None:
    """Land is one line, sea is dashed, and a link that serves both is double."""
    match kind:
        case LinkKind.LAND:
            sketch.line(points, ROAD, 3.4)
        case LinkKind.SEA:
            for dash in _dashes(points, 9, 9):
                sketch.line(dash, NAVY, 6)
                sketch.line(dash, WAKE, 3.4)
        case LinkKind.COMBINED:
            sketch.line(points, NAVY, 7.6)
            sketch.line(points, SHORE_ROAD, 3.2)


def link(between_spaces: Link) -> Sprite:
    a, b, kind = between_spaces
    points = geography().roads[a, b]
    sketch = Sketch.around(points, 6)
    draw_link(sketch, points, kind)
    return sketch.finish()


def course(origin: str, space: str) -> Sequence[Point]:
    """The link between two spaces, or an arc if they have none."""
    if road := geography().roads.get((origin, space)):
        return road
    start, end = site(origin).at, site(space).at
    x, y = between(start, end, 0.5)
    return curve(start, (x + (end[1] - start[1]) / 4, y - (end[0] - start[0]) / 4), end, 24)


def arrowhead(origin: str, space: str) -> Point:
    """The middle of an arrow's head."""
    return _stretch(course(origin, space)[::-1], 0, RIM + 15)[-1]


@lru_cache(maxsize=8)
def arrow(
    origin: str, space: str, colour: Colour, bold: bool, scale: float = 1, last: bool = True
) -> Sprite:
    """One that is not the `last` of its route has no head, unless there is plenty of room."""
    road = course(origin, space)
    points = [(x * scale, y * scale) for x, y in (*road[: -1 : round(2 / scale)], road[-1])]
    sketch = Sketch.around(points, 20, fine=2)
    length, weight = _length(points), 0.6 + 0.4 * scale
    if last or length > ROOMY:
        end = max(length - RIM * weight, 0.6 * length)
        draw_arrow(sketch, _stretch(points, 0, end), colour, bold, weight)
    else:
        _draw_shaft(sketch, points, colour, bold, weight)
    return sketch.finish()


def draw_arrow(
    sketch: Sketch, points: Sequence[Point], colour: Colour, bold: bool, weight: float = 1
) -> None:
    """Solid if `bold`, and otherwise thinner and dotted."""
    barb = (26 if bold else 19) * weight
    shaft = _stretch(points, 0, max(_length(points) - barb, 1))
    (x, y), tip = shaft[-1], points[-1]
    across, down = 0.6 * (tip[1] - y), -0.6 * (tip[0] - x)
    _draw_shaft(
        sketch, shaft, colour, bold, weight, [tip, (x + across, y + down), (x - across, y - down)]
    )


def _draw_shaft(
    sketch: Sketch,
    shaft: Sequence[Point],
    colour: Colour,
    bold: bool,
    weight: float,
    head: Sequence[Point] = (),
) -> None:
    width = (12 if bold else 8) * weight
    for edge, grown in (INK, 4), (WHITE, 2.6):
        sketch.ribbon(shaft, edge, width + 2 * grown - (0 if bold else 2))
        if head:
            sketch.polygon(head, edge, grown)
    for part in [shaft] if bold else _dashes(shaft, 8, 5):
        sketch.ribbon(part, colour, width)
    if head:
        sketch.polygon(head, colour)


def _length(points: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(points))


def _stretch(points: Sequence[Point], start: float, end: float) -> list[Point]:
    """The part of a line between two distances along it."""
    part: list[Point] = []
    run = 0.0
    for a, b in pairwise(points):
        step = math.dist(a, b)
        if step and run + step > start:
            if not part:
                part.append(between(a, b, (start - run) / step))
            part.append(between(a, b, min(1, (end - run) / step)))
        run += step
        if run >= end:
            break
    return part


def _dashes(points: Sequence[Point], dash: int, gap: int) -> Iterator[list[Point]]:
    for start in range(0, math.ceil(_length(points)), dash + gap):
        yield _stretch(points, start, start + dash)
