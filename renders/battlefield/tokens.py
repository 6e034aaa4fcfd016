"""The pieces: round shields for the south, square for the north, and a shape for each class."""

from enum import Enum, auto
from functools import lru_cache

from PIL import Image

from renders.battlefield import emblems, tags
from renders.battlefield.arrows import RAMPAGE
from renders.battlefield.insignia import LEADER, Insignia
from renders.battlefield.layout import Point, corners, towards
from renders.battlefield.sketch import Sketch, icon
from renders.lettering import Face
from renders.palette import GOLD, INK, PARCHMENT, RED, WHITE, Colour, mix
from rules.ancients.model import faces
from rules.ancients.model.hexes import Edge, Hex
from rules.ancients.model.state import Position

SIDE_COLOURS: dict[Edge, Colour] = {Edge.SOUTH: RED, Edge.NORTH: (66, 48, 140)}
CLASS_COLOURS: dict[faces.Face, Colour] = {
    faces.Face.LIGHT: (22, 138, 62),
    faces.Face.MEDIUM: (16, 98, 214),
    faces.Face.HEAVY: (214, 30, 30),
}

NAME_TOP, BLOCKS_TOP, BLOCKS_FOOT = -0.475, 0.175, 0.375
"""Down from a hex's centre, in hex widths. A name ends above the blocks of the row behind."""

_MOST_PIPS = 5


class Rim(Enum):
    """A leader gilds the rim of his unit's shield, and a hero adds rays."""

    PLAIN = auto()
    LEADER = auto()
    HERO = auto()


def side_colour(position: Position, seat: str) -> Colour:
    return SIDE_COLOURS[position.army(seat).home]


def rim_at(position: Position, at: Hex) -> Rim:
    if at not in position.leaders:
        return Rim.PLAIN
    return Rim.HERO if any(position.hero(at)) else Rim.LEADER


@lru_cache(maxsize=128)
def piece(home: Edge, insignia: Insignia, zoom: int, rim: Rim, idle: bool) -> Image.Image:
    """A shield without its blocks. One that took no part is pale."""
    if idle:
        return _paled(piece(home, insignia, zoom, rim, False))
    wide, high = (1.08, 1.12) if rim is Rim.HERO else (0.88, 0.9)
    sketch, size = Sketch(round(zoom * wide), round(zoom * high), scale=2), zoom * 0.74
    middle = 0, -0.02 * zoom
    if rim is Rim.HERO:
        _rays(sketch, home, middle, size)
    paint, band = (PARCHMENT, zoom / 50) if rim is Rim.PLAIN else (GOLD, zoom / 16)
    _shield(sketch, home, middle, size, paint, band, insignia.elite)
    top, foot = max(-0.3 * zoom, NAME_TOP * zoom + tags.height(zoom) - 3), BLOCKS_TOP * zoom
    room = min(
        foot - top - 1, zoom * (0.33 if any(insignia.flanks) else 0.4 if insignia.elite else 1)
    )
    _blazon(sketch, home, insignia, (0, (top + foot) / 2 - 1), room, size)
    return sketch.finish(shadow=zoom // 30)


@lru_cache(maxsize=512)
def blocks(weight: faces.Face, left: int, full: int, zoom: int, idle: bool) -> Image.Image:
    """A pip for each block, or their number if a unit has too many for that."""
    if idle:
        return _paled(blocks(weight, left, full, zoom, False))
    high, shape = int((BLOCKS_FOOT - BLOCKS_TOP) * zoom), emblems.CLASSES[weight]
    pips = full if full <= _MOST_PIPS else 2
    pitch = min(0.165, 0.68 / pips) * zoom
    wide = round(pips * pitch + zoom / 14)
    sketch = Sketch(wide, high)
    sketch.slab((0, 0), wide, high, high / 3, INK)
    sketch.slab((0, 0), wide - 2.5, high - 2.5, high / 3 - 1, PARCHMENT)
    if full > _MOST_PIPS:
        sketch.emblem(shape, (-pitch / 2, 0), pitch * 0.85, CLASS_COLOURS[weight])
        sketch.text(str(left), (pitch / 2, 0), Face.HEAVY, round(high * 1.2), INK, pitch * 1.3)
        return sketch.finish()
    for pip in range(full):
        at = (pip - (full - 1) / 2) * pitch, 0
        if pip < left:
            sketch.emblem(shape, at, pitch * 0.88, CLASS_COLOURS[weight])
        else:
            sketch.disc(at, zoom / 50, mix(PARCHMENT, INK, 0.3))
    return sketch.finish()


@lru_cache(maxsize=128)
def badge(home: Edge, insignia: Insignia, size: int, ready: bool = False) -> Image.Image:
    """A small shield, for a key or the reserves."""
    sketch = Sketch(size + 8, size + 8)
    rim, band = (GOLD, size / 10) if ready else (PARCHMENT, size / 26)
    _shield(sketch, home, (0, 0), size, rim, band, insignia.elite)
    _blazon(sketch, home, insignia, (0, 0), size * (0.44 if any(insignia.flanks) else 0.58), size)
    return sketch.finish()


def block(weight: faces.Face, size: int) -> Image.Image:
    return icon(emblems.CLASSES[weight], size, CLASS_COLOURS[weight])


@lru_cache(maxsize=32)
def grave(home: Edge, size: int) -> Image.Image:
    """Where a piece was lost."""
    sketch = Sketch(size, size)
    _shield(sketch, home, (0, 0), size * 0.96, INK, size / 20)
    sketch.emblem(emblems.CROSS, (0, 0), size * 0.56, WHITE)
    return sketch.finish()


@lru_cache(maxsize=32)
def halo(colour: Colour, zoom: int) -> Image.Image:
    """A hex picked out in a colour."""
    sketch = Sketch(zoom + 4, round(zoom * 1.2), scale=2)
    for share, fill in (0.575, (*INK, 200)), (0.56, (*colour, 255)), (0.51, (*colour, 150)):
        sketch.polygon(corners((0, 0), share * zoom), fill)
    return sketch.finish()


@lru_cache(maxsize=8)
def dust(zoom: int) -> Image.Image:
    """Where elephants ran wild."""
    sketch = Sketch(round(zoom * 1.4), round(zoom * 1.4), scale=2)
    for reach, fill in (0.68, WHITE), (0.62, RAMPAGE), (0.34, WHITE):
        spikes = (towards((0, 0), n * 15, reach * zoom * (0.68 if n % 2 else 1)) for n in range(24))
        sketch.polygon(spikes, fill)
    return sketch.finish()


def _paled(sprite: Image.Image) -> Image.Image:
    pale = Image.blend(sprite, Image.new("RGBA", sprite.size, (226, 212, 168)), 0.42)
    pale.putalpha(sprite.getchannel("A"))
    return pale


def _shield(
    sketch: Sketch, home: Edge, at: Point, size: float, rim: Colour, band: float, pale: bool = False
) -> None:
    """A pale one keeps a border in its side's colour, inside a leader's rim or in place of none."""
    colour = SIDE_COLOURS[home]
    rings = [(0, INK), (1.5, rim), (1.5 + band, mix(colour, INK, 0.3)), (2.5 + band * 1.3, colour)]
    if pale:
        edge = 1.5 + band * (rim == GOLD)
        rings = [*rings[:2], (edge, colour), (max(edge + size / 20, size / 8), WHITE)]
    for inset, fill in rings:
        if home is Edge.SOUTH:
            sketch.disc(at, size * 0.52 - inset, fill)
        else:
            width = size * 0.95 - 2 * inset
            sketch.slab(at, width, width, max(2, size / 9 - inset), fill)


def _blazon(
    sketch: Sketch, home: Edge, insignia: Insignia, at: Point, size: float, shield: float
) -> None:
    fill = GOLD if insignia == LEADER else SIDE_COLOURS[home] if insignia.elite else WHITE
    sketch.emblem(insignia.emblem, at, size, fill)
    for side, marking in zip((-1, 1), insignia.flanks, strict=True):
        sketch.emblem(marking, (at[0] + side * shield * 0.31, at[1]), shield * 0.36, fill)


def _rays(sketch: Sketch, home: Edge, at: Point, size: float) -> None:
    def point(n: int) -> Point:
        x, y = towards((0, 0), n * 11.25, 1)
        edge = 0.52 if home is Edge.SOUTH else min(0.56, 0.475 / max(abs(x), abs(y)))
        return towards(at, n * 11.25, size * (edge - 0.02 if n % 2 else edge + 0.17))

    outline = [*map(point, range(33))]
    sketch.line(outline, INK, max(3, size / 22))
    sketch.polygon(outline, GOLD)
