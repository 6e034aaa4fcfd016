"""The spaces themselves, and the markers on them. Each sprite is centred on its space."""

from enum import Enum, auto
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter

from renders.greece.art import icons
from renders.greece.art.lines import NAVY, WAKE
from renders.greece.art.sides import REBELLION, Look
from renders.lettering import Face, fit, write
from renders.palette import GOLD, INK, PARCHMENT, WHITE, Colour
from renders.sprites import Sketch, Sprite, orbit
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.view import SpaceView

MIDDLE = (0, 0)
EMBER = (255, 150, 50)
HALF_TOWER = ((3.5, -19), (3.5, -13), (10, -13), (10, -19), (17, -19), (17, -8), (15, -5), (16, 17))
BATTLEMENTS = (*HALF_TOWER, *((-x, y) for x, y in reversed(HALF_TOWER)))
PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


class Kind(Enum):
    OPEN = auto()
    FORTRESS = auto()
    PASSAGE = auto()


def town_of(scenario: Scenario, space: SpaceView, look: Look, size: float = 1) -> Sprite:
    kind = Kind.FORTRESS if space.fortified else Kind.OPEN
    capital = any(power.capital == space.id for power in scenario.powers.values())
    return town(Kind.PASSAGE if space.id in scenario.passages else kind, look, capital, size)


@lru_cache(maxsize=256)
def town(kind: Kind, look: Look, capital: bool = False, size: float = 1) -> Sprite:
    """A tower or a round shield with its holder's emblem. A capital is larger, and gilded."""
    if size != 1:
        return town(kind, look, capital, 1).scaled(size)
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
def uprising(size: float = 1) -> Sprite:
    """A burst behind a space in rebellion."""
    sketch = Sketch((-46, -46, 46, 46))
    burst = [orbit(28 if point % 2 else 41, point / 24) for point in range(24)]
    sketch.polygon(burst, WHITE, 2)
    sketch.polygon(burst, REBELLION)
    return sketch.finish().scaled(size)


@lru_cache(maxsize=32)
def siege_lines(colour: Colour, size: float = 1) -> Sprite:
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
    return sketch.finish().scaled(size)


@lru_cache(maxsize=64)
def badge(icon: str, colour: Colour, ink: Colour = WHITE, radius: int = 12) -> Sprite:
    sketch = Sketch((-radius - 2, -radius - 2, radius + 2, radius + 2))
    sketch.disc(MIDDLE, radius + 1.6, WHITE)
    sketch.disc(MIDDLE, radius, colour)
    sketch.icon(icon, MIDDLE, round(radius * 1.45), ink)
    return sketch.finish()


@lru_cache(maxsize=128)
def numbered(number: int, colour: Colour = GOLD, ink: Colour = INK, radius: int = 21) -> Sprite:
    """It stands in for a space that is on a list."""
    sketch = Sketch((-radius - 3, -radius - 3, radius + 3, radius + 3))
    sketch.disc(MIDDLE, radius + 2.4, ink)
    sketch.disc(MIDDLE, radius, colour)
    sprite = sketch.finish()
    line = fit(str(number), Face.HEAVY, radius * 3 // 2, 1.8 * radius, radius)
    write(sprite.image, (radius + 3, radius * 1.45 + 3), line, ink, "ms")
    return sprite


@lru_cache(maxsize=64)
def die(face: int, size: int, colour: Colour = WHITE, ink: Colour = INK) -> Sprite:
    half, step = size / 2, size * 0.245
    reach = size // 2 + 1
    sketch = Sketch((-reach, -reach, reach, reach))
    sketch.slab((-half, -half, half, half), size / 5, INK)
    sketch.slab((2 - half, 2 - half, half - 2, half - 2), size / 5 - 2, colour)
    for pip in PIPS[face]:
        sketch.disc((step * (pip % 3 - 1), step * (pip // 3 - 1)), size / 10, ink)
    return sketch.finish()


@lru_cache(maxsize=32)
def emblem(icon: str, colour: Colour, size: int) -> Sprite:
    sketch = Sketch((-size, -size, size, size))
    sketch.icon(icon, MIDDLE, size, colour)
    return sketch.finish()


def ravages() -> Sprite:
    return badge(icons.FLAME, INK, EMBER, 11)


def standoff() -> Sprite:
    """Enemies share the space."""
    return badge(icons.SWORDS, INK, WHITE, 13)


@cache
def spotlight(size: float = 1) -> Sprite:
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
    return Sprite(image, -reach, -reach).scaled(size)
