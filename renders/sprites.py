"""Small, smooth-edged pictures, drawn once and stamped many times."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from renders.palette import INK, Colour

Point = tuple[float, float]
Box = tuple[int, int, int, int]

FINE = 3
"""Pillow does not smooth shapes, so they are drawn this many times too large and reduced."""


class Sprite(NamedTuple):
    """An RGBA image and where its corner goes. Caches share it, so it is never drawn on again."""

    image: Image.Image
    left: int = 0
    top: int = 0

    def stamp(self, onto: Image.Image, x: int = 0, y: int = 0) -> None:
        corner = self.left + x, self.top + y
        if onto.mode == "RGBA":
            onto.alpha_composite(self.image, corner)
        else:
            onto.paste(self.image, corner, self.image)

    def scaled(self, scale: float) -> "Sprite":
        if scale == 1:
            return self
        width, height = (max(1, round(side * scale)) for side in self.image.size)
        image = self.image.resize((width, height), Image.Resampling.HAMMING)
        return Sprite(image, round(self.left * scale), round(self.top * scale))

    @property
    def box(self) -> Box:
        return self.left, self.top, self.left + self.image.width, self.top + self.image.height

    def in_pieces(self, side: int) -> list["Sprite"]:
        """Without its empty parts, which take as much memory and time as the rest."""
        pieces = []
        for x, y in product(range(0, self.image.width, side), range(0, self.image.height, side)):
            piece = self.image.crop((x, y, x + side, y + side))
            if box := piece.getbbox():
                left, top = self.left + x + box[0], self.top + y + box[1]
                pieces.append(Sprite(piece.crop(box), left, top))
        return pieces

    def with_shadow(self, blur: int = 3) -> "Sprite":
        margin = 3 * blur
        size = self.image.width + 2 * margin, self.image.height + 2 * margin
        shade = Image.new("L", size)
        shade.paste(130, (margin + blur // 2, margin + blur), self.image)
        image = Image.new("RGBA", size, INK)
        image.putalpha(shade.filter(ImageFilter.GaussianBlur(blur)))
        image.alpha_composite(self.image, (margin, margin))
        return Sprite(image, self.left - margin, self.top - margin)


class Sketch:
    """A sprite in the making, which covers `box`."""

    def __init__(self, box: Box, fine: int = FINE) -> None:
        self._times = fine
        self.left, self.top, right, bottom = box
        # Premultiplied, since Pillow would otherwise convert it all before reducing it.
        self._image = Image.new(
            "RGBa", ((right - self.left) * self._times, (bottom - self.top) * self._times)
        )
        self._pen = ImageDraw.Draw(self._image)

    @classmethod
    def around(cls, points: Sequence[Point], margin: int, fine: int = FINE) -> "Sketch":
        return cls(bounds(points, margin), fine)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._pen.circle(self._fine(centre), radius * self._times, colour)

    def ring(self, centre: Point, radius: float, colour: Colour, width: float) -> None:
        outer = (radius + width / 2) * self._times
        self._pen.circle(self._fine(centre), outer, None, colour, round(width * self._times))

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._pen.line([self._fine(point) for point in points], colour, round(width * self._times))
        for point in points:
            self.disc(point, width / 2 - 0.2, colour)

    def ribbon(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """A gentle curve with square ends, drawn much faster than a `line`."""
        left, right = [], []
        behind, ahead = (points[0], *points[:-1]), (*points[1:], points[-1])
        for (x, y), start, end in zip(points, behind, ahead, strict=True):
            share = width / 2 / (math.dist(start, end) or 1)
            across, down = (end[1] - start[1]) * share, (start[0] - end[0]) * share
            left.append((x + across, y + down))
            right.append((x - across, y - down))
        self.polygon([*left, *reversed(right)], colour)

    def polygon(self, points: Sequence[Point], colour: Colour, grown: float = 0) -> None:
        self._pen.polygon([self._fine(point) for point in points], colour)
        if grown:
            self.line([*points, points[0]], colour, 2 * grown)

    def slab(self, box: tuple[float, float, float, float], radius: float, colour: Colour) -> None:
        (left, top), (right, bottom) = self._fine(box[:2]), self._fine(box[2:])
        self._pen.rounded_rectangle(
            (left, top, right - 1, bottom - 1), radius * self._times, colour
        )

    def icon(self, outline: str, centre: Point, size: int, colour: Colour) -> None:
        x, y = self._fine((centre[0] - size / 2, centre[1] - size / 2))
        self._image.paste(
            (*colour, 255), (round(x), round(y)), _silhouette(outline, size * self._times)
        )

    def finish(self) -> Sprite:
        return Sprite(self._image.reduce(self._times).convert("RGBA"), self.left, self.top)

    def _fine(self, point: Point) -> Point:
        return (point[0] - self.left) * self._times, (point[1] - self.top) * self._times


def bounds(points: Sequence[Point], margin: int = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return (
        int(min(xs)) - margin,
        int(min(ys)) - margin,
        int(max(xs)) + margin,
        int(max(ys)) + margin,
    )


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def orbit(radius: float, turns: float) -> Point:
    """The point that is part of a turn round a circle, clockwise from the top."""
    return radius * math.sin(turns * math.tau), -radius * math.cos(turns * math.tau)


def curve(start: Point, pull: Point, end: Point, steps: int = 12) -> list[Point]:
    """A quadratic Bézier curve."""
    shares = (step / steps for step in range(steps + 1))
    return [between(between(start, pull, t), between(pull, end, t), t) for t in shares]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@lru_cache(maxsize=128)
def _silhouette(outline: str, size: int) -> Image.Image:
    """A mask from an SVG path in a box of 100, with M, L and Q only. Overlaps make holes."""
    mask = Image.new("1", (size, size))
    for contour in outline.split("M")[1:]:
        layer = Image.new("1", mask.size)
        points = [(x * size / 100, y * size / 100) for x, y in _trace("L" + contour)]
        ImageDraw.Draw(layer).polygon(points, 1)
        mask = ImageChops.logical_xor(mask, layer)
    return mask


def _trace(contour: str) -> Iterator[Point]:
    here = 0.0, 0.0
    for command, text in re.findall(r"([LQ])([^LQ]+)", contour):
        figures = [float(figure) for figure in text.split()]
        points = list(zip(figures[::2], figures[1::2], strict=True))
        yield from curve(here, points[0], points[1]) if command == "Q" else points
        here = points[-1]
