"""What part of the field a picture shows, and how large."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from renders.battlefield.layout import FIELD_SIZE, HEX_WIDTH, centre
from rules.ancients.model.hexes import HEXES, Hex

PHONE_WIDTH = 900
"""The width of every picture that must be read without a tap, at about 350 px."""
SMALLEST_TEXT = 27
"""10.5 px on a phone."""
ZOOMS = 130, 104, 84, 69
"""The widths that a hex can have in them. They are few, so that pieces are drawn only once."""

_MARGIN = 0.6, 0.64
"""What must show beside and above the centre of a hex, in hex widths."""


class Camera(NamedTuple):
    """A window on the field as it is when a hex is `zoom` pixels wide."""

    zoom: int
    left: int
    top: int
    width: int
    height: int

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.left + self.width, self.top + self.height

    def centre(self, at: Hex) -> tuple[int, int]:
        x, y = _centres(self.zoom)[at]
        return x - self.left, y - self.top

    def hexes(self, beyond: float = 0) -> list[Hex]:
        """Those whose centres show, or lie up to `beyond` hex widths outside."""
        slack = beyond * self.zoom
        points = ((at, *self.centre(at)) for at in HEXES)
        return [
            at
            for at, x, y in points
            if -slack < x < self.width + slack and -slack < y < self.height + slack
        ]


@cache
def _centres(zoom: int) -> dict[Hex, tuple[int, int]]:
    scale = zoom / HEX_WIDTH
    return {at: (round(centre(at)[0] * scale), round(centre(at)[1] * scale)) for at in HEXES}


def field_size(zoom: int) -> tuple[int, int]:
    return round(FIELD_SIZE[0] * zoom / HEX_WIDTH), round(FIELD_SIZE[1] * zoom / HEX_WIDTH)


def whole_field(zoom: int, width: int) -> Camera:
    across, down = field_size(zoom)
    return Camera(zoom, (across - width) // 2, 0, width, down)


def frame(
    hexes: Collection[Hex], width: int, heights: tuple[int, int], closest: int = ZOOMS[0]
) -> Camera | None:
    """The closest look at some hexes that keeps between two heights; None if they are too wide.

    At the least zoom it is as high as they need.
    """
    xs, ys = zip(*map(centre, hexes), strict=True)
    for zoom in ZOOMS:
        scale, (across, down) = zoom / HEX_WIDTH, field_size(zoom)
        wide = min(across, (max(xs) - min(xs)) * scale + 2 * _MARGIN[0] * zoom)
        high = (max(ys) - min(ys)) * scale + 2 * _MARGIN[1] * zoom
        if zoom <= closest and wide <= width and (high <= heights[1] or zoom == ZOOMS[-1]):
            height = min(down, max(heights[0], round(high)))
            left = _start((min(xs) + max(xs)) / 2 * scale, width, across)
            top = _start((min(ys) + max(ys)) / 2 * scale, height, down)
            return Camera(zoom, left, top, width, height)
    return None


def _start(middle: float, length: int, limit: int) -> int:
    return round(min(max(0, middle - length / 2), limit - length))
