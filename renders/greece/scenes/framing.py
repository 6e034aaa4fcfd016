"""Choosing the closest window that holds what matters most."""

from collections.abc import Iterable

from renders.greece.geography import HEIGHT, WIDTH, site
from renders.greece.scenes.canvas import Window
from renders.sprites import Box, bounds

CLOSEST, CLOSE, MIDDLING, WIDE = SCALES = 1, 0.7, 0.52, 0.4
"""Few, since the bare map is kept at each."""
ACROSS, DOWN = 70, 48
"""The least room between a space that is framed and the edge. Down, it shrinks with the scale."""

Wanted = tuple[Iterable[str], float]
"""Some spaces, and how far it is worth drawing back for each."""


def frame(width: int, lowest: int, tallest: int, *wanted: Wanted, aside: int = 0) -> Window:
    """The first space is always in sight. So many pixels on the right are set `aside`."""

    def closest(box: Box) -> float:
        across, down = box[2] - box[0], box[3] - box[1]
        room = width - aside - 2 * ACROSS
        fitting = (
            scale
            for scale in SCALES
            if across * scale <= room or WIDTH * scale <= width
            if down * scale + DOWN * (1 + scale) <= tallest
        )
        return next(fitting, 0)

    box: Box | None = None
    for spaces, least in wanted:
        for space in spaces:
            at = site(space).at
            grown = bounds([at, box[:2], box[2:]] if box else [at])
            if box is None or closest(grown) >= min(least, closest(box)):
                box = grown
    assert box is not None
    scale = closest(box)
    left, top, right, bottom = (edge * scale for edge in box)
    height = round(min(max(bottom - top + 3 * DOWN, lowest), tallest, HEIGHT * scale))
    x = round(max(0, min((left + right + aside - width) / 2, WIDTH * scale - width)))
    y = round(max(0, min((top + bottom - height) / 2, HEIGHT * scale - height)))
    return Window((x, y, x + width, y + height), scale)
