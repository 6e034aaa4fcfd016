"""Smooth drawing: Pillow's shapes are jagged, so they are drawn large and then reduced."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from threading import Condition
from typing import ParamSpec

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw, ImageFilter

from renders.battlefield.layout import Point, between
from renders.lettering import Face, fit
from renders.palette import INK, Colour

Paint = Colour | tuple[int, int, int, int]
P = ParamSpec("P")


def kept(limit: int) -> Callable[[Callable[P, Image.Image]], Callable[P, Image.Image]]:
    """A cache of at most `limit` bytes, for images whose sizes vary widely."""
    images = LRUCache[object, Image.Image](limit, lambda image: 4 * image.width * image.height)
    return cached(images, condition=Condition())


class Sketch:
    """A transparent sheet whose origin is at its middle."""

    def __init__(self, width: int, height: int, scale: int = 3) -> None:
        self._scale = scale
        self._middle = width / 2, height / 2
        self._image = Image.new("RGBA", (width * scale, height * scale))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, points: Iterable[Point], fill: Paint) -> None:
        self._draw.polygon(self._placed(points), fill)

    def line(self, points: Sequence[Point], fill: Paint, width: float) -> None:
        """A line with round ends and joints."""
        self._draw.line(self._placed(points), fill, round(width * self._scale))
        for point in points:
            self.disc(point, width / 2 - 0.3, fill)

    def disc(self, at: Point, radius: float, fill: Paint) -> None:
        self._draw.circle(self._placed([at])[0], radius * self._scale, fill)

    def slab(self, at: Point, width: float, height: float, corner: float, fill: Paint) -> None:
        """A rectangle with round corners, centred on a point."""
        x, y = at
        box = self._placed([(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)])
        self._draw.rounded_rectangle(box, corner * self._scale, fill)

    def emblem(self, outlines: Sequence[str], at: Point, size: float, fill: Paint) -> None:
        """One of `emblems`, centred on a point."""
        side = round(size * self._scale)
        (x, y), mask = self._placed([at])[0], _silhouette(tuple(outlines), side)
        self._image.paste(fill, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def text(self, text: str, at: Point, face: Face, size: int, fill: Paint, width: float) -> None:
        """Centred words, shrunk or cut to fit."""
        size *= self._scale
        words, font = fit(text, face, size, width * self._scale, size * 3 // 4)
        self._draw.text(self._placed([at])[0], words, fill, font, "mm")

    def finish(self, shadow: int = 0) -> Image.Image:
        """The sheet at its true size, over a soft shadow that falls `shadow` pixels away."""
        image = self._image.reduce(self._scale)
        if not shadow:
            return image
        shade = Image.new("RGBA", image.size, (*INK, 0))
        cast = image.getchannel("A").point(lambda alpha: alpha * 0.6)
        fallen = Image.new("L", image.size)
        fallen.paste(cast, (shadow // 2, shadow))
        shade.putalpha(fallen.filter(ImageFilter.GaussianBlur(shadow * 0.7)))
        return Image.alpha_composite(shade, image)

    def _placed(self, points: Iterable[Point]) -> list[Point]:
        left, top = self._middle
        return [((x + left) * self._scale, (y + top) * self._scale) for x, y in points]


def stamp(image: Image.Image, sprite: Image.Image, at: Point, align: float = 0.5) -> None:
    """Lay a sprite on a point, by its left edge (`align` 0), its middle or its right edge (1)."""
    corner = round(at[0] - sprite.width * align), round(at[1] - sprite.height / 2)
    image.paste(sprite, corner, sprite)


@kept(4_000_000)
def words(
    text: str,
    face: Face,
    size: int,
    fill: Colour,
    width: int = 600,
    halo: Colour | None = None,
    smallest: int = 0,
) -> Image.Image:
    """One line of anybody's text as a sprite, no wider than `width`."""
    text, font = fit(text, face, size, width, smallest or size * 2 // 3)
    rim = max(2, size // 10) if halo else 0
    image = Image.new(
        "RGBA", (int(font.getlength(text)) + 2 * rim + 4, size * 3 // 2), (*(halo or fill), 0)
    )
    ImageDraw.Draw(image).text(
        (rim + 2, image.height / 2), text, fill, font, "lm", stroke_width=rim, stroke_fill=halo
    )
    return image


@lru_cache(maxsize=128)
def icon(outlines: tuple[str, ...], size: int, fill: Colour) -> Image.Image:
    sketch = Sketch(size + 6, size + 6)
    sketch.emblem(outlines, (0, 0), size, fill)
    return sketch.finish()


def curve(controls: Sequence[Point], steps: int = 12) -> list[Point]:
    """Points along a Bézier curve of any degree, without its first."""
    points = []
    for step in range(1, steps + 1):
        level = list(controls)
        while len(level) > 1:
            level = [between(a, b, step / steps) for a, b in pairwise(level)]
        points.append(level[0])
    return points


@lru_cache(maxsize=32)
def _silhouette(outlines: tuple[str, ...], side: int) -> Image.Image:
    margin = side // 10  # Some points stray outside their square.
    mask = Image.new("L", (side + 2 * margin, side + 2 * margin))
    draw = ImageDraw.Draw(mask)
    for outline in outlines:
        points = [
            (margin + x * side / 100, margin + y * side / 100)
            for x, y in _trace(outline.removeprefix("-"))
        ]
        draw.polygon(points, 0 if outline.startswith("-") else 255)
    return mask


@cache
def _trace(outline: str) -> list[Point]:
    """The points of an SVG path that uses only M, L, Q, C and Z."""
    points: list[Point] = []
    for command, arguments in re.findall(r"([MLQC])([^A-Z]+)", outline):
        numbers = [float(number) for number in arguments.split()]
        pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
        points += pairs if command in "ML" else curve([points[-1], *pairs])
    return points
