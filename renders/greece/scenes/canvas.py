"""A window on the map, drawn on in the pixels of the whole map at that window's scale."""

from typing import NamedTuple

from PIL import Image

from renders.greece.geography import site
from renders.palette import Colour
from renders.sprites import Box, Point, Sprite, overlap


class Window(NamedTuple):
    box: Box
    scale: float = 1

    @property
    def size(self) -> tuple[int, int]:
        left, top, right, bottom = self.box
        return right - left, bottom - top

    def at(self, space: str) -> tuple[int, int]:
        return self.scaled(site(space).at)

    def scaled(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale), round(point[1] * self.scale)

    def shows(self, box: Box) -> bool:
        """Whether any of a box, given at full size, is in sight."""
        return overlap((*self.scaled(box[:2]), *self.scaled(box[2:])), self.box)

    def inside(self, margin: int) -> Box:
        left, top, right, bottom = self.box
        return left + margin, top + margin, right - margin, bottom - margin


class Canvas(NamedTuple):
    window: Window
    image: Image.Image

    def stamp(self, sprite: Sprite, at: tuple[int, int] = (0, 0)) -> None:
        sprite.stamp(self.image, at[0] - self.window.box[0], at[1] - self.window.box[1])

    def tint(self, colour: Colour, at: tuple[int, int], mask: Image.Image) -> None:
        # Pillow blends an image nearly twice as fast as it blends a bare colour.
        paint = Image.new("RGB", mask.size, colour)
        self.image.paste(paint, (at[0] - self.window.box[0], at[1] - self.window.box[1]), mask)
