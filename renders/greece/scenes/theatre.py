"""The whole theatre in miniature: who holds what, and nothing else."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from renders.greece.art.sides import Looks
from renders.greece.geography import WIDTH, geography, site
from renders.greece.news.notes import Hop
from renders.greece.scenes import land
from renders.greece.scenes.canvas import Window
from renders.palette import GOLD, INK, WHITE, Colour, mix
from renders.sprites import Point
from rules.peloponnesian.view import SpaceView

SMALL, LARGE = 0.08, 0.14
"""The scales from which it is reduced."""
SOUTH, NORTHERN_MARGIN = 2300, 90
LEAST_HEIGHT = 1800


class Theatre:
    def __init__(self, spaces: Iterable[SpaceView], looks: Looks, height: int) -> None:
        tints = {p: mix(look.wash, look.colour, 0.38 * bool(p)) for p, look in looks.items()}
        colours = tuple((space.id, tints[space.controller]) for space in spaces)
        north = min(site(space).at[1] for space, _ in colours) - NORTHERN_MARGIN
        self._top = max(0, min(north, SOUTH - LEAST_HEIGHT))
        self._scale = height / (SOUTH - self._top)
        self.image = _miniature(colours, self._top, height).copy()
        self._pen = ImageDraw.Draw(self.image)

    def trace(self, hops: Sequence[Hop]) -> None:
        for colour, width in (INK, 5), (WHITE, 3):
            for hop in hops:
                ends = site(hop.origin).at, site(hop.space).at
                self._pen.line([self._at(end) for end in ends], colour, width)

    def dot(self, spaces: Iterable[str]) -> None:
        for space in spaces:
            self._pen.circle(self._at(site(space).at), 5, GOLD, INK, 2)

    def outline(self, window: Window) -> None:
        left, top, right, bottom = (edge / window.scale for edge in window.box)
        self._pen.rectangle((self._at((left, top)), self._at((right, bottom))), None, WHITE, 2)

    def _at(self, point: Point) -> Point:
        return point[0] * self._scale, (point[1] - self._top) * self._scale


@lru_cache(maxsize=12)
def _miniature(colours: tuple[tuple[str, Colour], ...], top: int, height: int) -> Image.Image:
    scale = SMALL if height < SMALL * LEAST_HEIGHT else LARGE
    window = Window((0, round(top * scale), round(WIDTH * scale), round(SOUTH * scale)), scale)
    washes = dict.fromkeys(geography().sites, land.OUT_OF_PLAY.wash) | dict(colours)
    size = round(height * WIDTH / (SOUTH - top)), height
    return land.wash(window, washes).image.resize(size, Image.Resampling.HAMMING)
