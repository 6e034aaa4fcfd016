"""A window on the map, drawn on in the map's own coordinates."""

from PIL import Image

from renders.greece.geography import geography
from renders.palette import Colour
from renders.sprites import Box, Sprite


class Canvas:
    def __init__(self, window: Box) -> None:
        self.window = window
        self.image = geography().backdrop.crop(window)

    def shows(self, box: Box) -> bool:
        left, top, right, bottom = self.window
        return box[0] < right and box[1] < bottom and box[2] > left and box[3] > top

    def stamp(self, sprite: Sprite, at: tuple[int, int] = (0, 0)) -> None:
        sprite.stamp(self.image, at[0] - self.window[0], at[1] - self.window[1])

    def tint(self, colour: Colour, box: Box, mask: Image.Image) -> None:
        # Pillow blends an image nearly twice as fast as it blends a bare colour.
        paint = Image.new("RGB", mask.size, colour)
        self.image.paste(paint, (box[0] - self.window[0], box[1] - self.window[1]), mask)
