"""Small words and figures on the field. None is ever smaller than a phone can show."""

from functools import lru_cache

from PIL import Image, ImageDraw

from renders.battlefield.camera import SMALLEST_TEXT
from renders.battlefield.layout import towards
from renders.battlefield.sketch import Sketch
from renders.lettering import Face, fit
from renders.palette import GOLD, INK, PARCHMENT, WHITE, Colour

_LOST: Colour = (255, 236, 60)
_RALLIED: Colour = (150, 240, 150)


def text_size(zoom: int) -> int:
    return max(SMALLEST_TEXT, round(zoom * 0.3))


def height(zoom: int) -> int:
    return round(text_size(zoom) * 0.82)


def badge_height(zoom: int) -> int:
    """The most that is sure to fit between a piece's name and its blocks."""
    return min(round(text_size(zoom) * 1.15), int(zoom * 0.65) - height(zoom))


@lru_cache(maxsize=256)
def name(text: str, zoom: int, ground: Colour = PARCHMENT) -> Image.Image:
    """The name of a hex."""
    return _tag(text, text_size(zoom), height(zoom), INK, ground)


@lru_cache(maxsize=64)
def leader(text: str, zoom: int, alive: bool = True) -> Image.Image:
    size = max(SMALLEST_TEXT, zoom // 5)
    return _tag(text, size, size, *((INK, GOLD) if alive else (GOLD, INK)))


@lru_cache(maxsize=128)
def number(value: int, zoom: int) -> Image.Image:
    """A choice's number in the panel's list."""
    return _tag(str(value), text_size(zoom) + 2, badge_height(zoom), WHITE, INK, WHITE)


@lru_cache(maxsize=64)
def change(blocks: int, zoom: int) -> Image.Image:
    """The splash that counts the blocks that a unit lost, or got back."""
    high = badge_height(zoom)
    size, text = text_size(zoom), f"{blocks:+}".replace("-", "−")
    wide = round(size * (0.55 + 0.5 * len(text)))
    spikes = [towards((0, 0), n * 15, 0.86 if n % 2 else 1.1) for n in range(25)]
    outline = [
        (x * (wide / 2 - 3), max(-1, min(1, y * 1.15)) * (high / 2 - 1.5)) for x, y in spikes
    ]
    sketch = Sketch(wide, high)
    sketch.line(outline, INK, 3.5)
    sketch.polygon(outline, _LOST if blocks < 0 else _RALLIED)
    sketch.text(text, (0, 0), Face.HEAVY, size, INK, wide)
    return sketch.finish()


def _tag(
    text: str, size: int, high: int, fill: Colour, ground: Colour, rim: Colour = INK
) -> Image.Image:
    text, font = fit(text, Face.HEAVY, size, 7 * size)
    wide = max(high, round(font.getlength(text) + size / 4))
    image = _slab(wide, high, ground, rim).copy()
    ImageDraw.Draw(image).text((wide / 2, high / 2 + size * 0.3), text, fill, font, "ms")
    return image


@lru_cache(maxsize=256)
def _slab(wide: int, high: int, ground: Colour, rim: Colour) -> Image.Image:
    sketch = Sketch(wide, high)
    sketch.slab((0, 0), wide, high, high / 4, rim)
    sketch.slab((0, 0), wide - 3, high - 3, high / 4 - 1, ground)
    return sketch.finish()
