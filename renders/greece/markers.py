"""The spaces themselves, and the markers on them. Each sprite is centred on its space."""

from enum import Enum, auto
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter

from renders.greece import icons
from renders.greece.lines import NAVY, WAKE
from renders.greece.sides import REBELLION, Look
from renders.palette import GOLD, INK, PARCHMENT, WHITE, Colour
from renders.sprites import Sketch, Sprite, orbit

MIDDLE = (0, 0)
EMBER = (255, 150, 50)
HALF_TOWER = ((3.5, -19), (3.5, -13), (10, -13), (10, -19), (17, -19), (17, -8), (15, -5), (16, 17))
BATTLEMENTS = (*HALF_TOWER, *((-x, y) for x, y in reversed(HALF_TOWER)))


class Kind(Enum):
    OPEN = auto()
    FORTRESS = auto()
    PASSAGE = auto()


@lru_cache(maxsize=128)
def town(kind: Kind, look: Look, capital: bool = False) -> Sprite:
    """A tower or a round shield with its holder's emblem. A capital is larger, and gilded."""
    sketch = Sketch((-30, -30, 30, 30))
    scale = 1.14 if capital else 1
    face = look.colour if look.emblem else PARCHMENT
    rim = GOLD if capital else WHITE
    for colour, grown in (INK, 3.4 + capital), (rim, 1.9 + capital), (face, 0):
        if kind is Kind.FORTRESS:
            sketch.polygon([(x * scale, y * scale) for x, y in BATTLEMENTS], colour, grown)
        elif kind is Kind.OPEN:
            sketch.disc(MIDDLE, 17 * scale + grown, colour)
    if kind is Kind.PASSAGE:
        for colour, radius in (NAVY, 17), (WAKE, 14), (NAVY, 6):
            sketch.polygon([orbit(radius, corner / 4) for corner in range(4)], colour)
    sketch.icon(look.emblem, (0, 3 if kind is Kind.FORTRESS else 0), round(23 * scale), WHITE)
    return sketch.finish().with_shadow(2)


@cache
def uprising() -> Sprite:
    """A burst behind a space in rebellion."""
    sketch = Sketch((-46, -46, 46, 46))
    burst = [orbit(28 if point % 2 else 41, point / 24) for point in range(24)]
    sketch.polygon(burst, WHITE, 2)
    sketch.polygon(burst, REBELLION)
    return sketch.finish()


@lru_cache(maxsize=32)
def siege_lines(colour: Colour) -> Sprite:
    """A ring of the besieger's tents."""
    sketch = Sketch((-48, -48, 48, 48))
    for ink, grown in (WHITE, 2.2), (colour, 0):
        sketch.ring(MIDDLE, 39, ink, 5 + 2 * grown)
        for tent in range(10):
            corners = (
                orbit(39, (tent - 0.32) / 10),
                orbit(26, tent / 10),
                orbit(39, (tent + 0.32) / 10),
            )
            sketch.polygon(corners, ink, grown)
    return sketch.finish()


@lru_cache(maxsize=64)
def badge(icon: str, colour: Colour, ink: Colour = WHITE, radius: int = 12) -> Sprite:
    sketch = Sketch((-radius - 2, -radius - 2, radius + 2, radius + 2))
    sketch.disc(MIDDLE, radius + 1.6, WHITE)
    sketch.disc(MIDDLE, radius, colour)
    sketch.icon(icon, MIDDLE, round(radius * 1.45), ink)
    return sketch.finish()


def ravages() -> Sprite:
    return badge(icons.FLAME, INK, EMBER, 11)


def standoff() -> Sprite:
    """Enemies share the space."""
    return badge(icons.SWORDS, INK, WHITE, 13)


@cache
def spotlight() -> Sprite:
    """Something has just happened here."""
    radius = 50
    reach = radius + 26
    glow = Image.new("L", (2 * reach, 2 * reach))
    ImageDraw.Draw(glow).circle((reach, reach), radius + 6, 90)
    image = Image.new("RGBA", glow.size, WHITE)
    image.putalpha(glow.filter(ImageFilter.GaussianBlur(radius / 6)))
    sketch = Sketch((-reach, -reach, reach, reach))
    sketch.ring(MIDDLE, radius, INK, radius / 8 + 3)
    sketch.ring(MIDDLE, radius, GOLD, radius / 8)
    image.alpha_composite(sketch.finish().image)
    return Sprite(image, -reach, -reach)
