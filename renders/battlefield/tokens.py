"""The pieces: round shields for the south, square for the north, and a shape for each class."""

from functools import lru_cache

from PIL import Image

from renders.battlefield import emblems, tags
from renders.battlefield.layout import Point, corners
from renders.battlefield.sketch import Sketch, icon
from renders.lettering import Face
from renders.palette import GOLD, INK, PARCHMENT, RED, WHITE, Colour, mix
from rules.ancients.model import faces
from rules.ancients.model.hexes import Edge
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

Emblem = tuple[str, ...]


def side_colour(position: Position, seat: str) -> Colour:
    return SIDE_COLOURS[position.army(seat).home]


@lru_cache(maxsize=256)
def piece(home: Edge, emblem: Emblem, zoom: int, led: bool, idle: bool) -> Image.Image:
    """A shield without its blocks. A leader gilds the rim, and one that took no part is pale."""
    if idle:
        return _paled(piece(home, emblem, zoom, led, False))
    sketch, size = Sketch(round(zoom * 0.88), round(zoom * 0.9), scale=2), zoom * 0.74
    rim, band = (GOLD, zoom / 16) if led else (PARCHMENT, zoom / 50)
    _shield(sketch, home, (0, -0.02 * zoom), size, rim, band)
    top, foot = max(-0.3 * zoom, NAME_TOP * zoom + tags.height(zoom) - 3), BLOCKS_TOP * zoom
    fill = GOLD if emblem == emblems.STAR else WHITE
    sketch.emblem(emblem, (0, (top + foot) / 2 - 1), foot - top - 1, fill)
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
def badge(home: Edge, emblem: Emblem, size: int, ready: bool = False) -> Image.Image:
    """A small shield, for a key or the reserves."""
    sketch = Sketch(size + 8, size + 8)
    _shield(sketch, home, (0, 0), size, GOLD if ready else PARCHMENT, size / (10 if ready else 26))
    sketch.emblem(emblem, (0, 0), size * 0.58, WHITE)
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


def _paled(sprite: Image.Image) -> Image.Image:
    pale = Image.blend(sprite, Image.new("RGBA", sprite.size, (226, 212, 168)), 0.42)
    pale.putalpha(sprite.getchannel("A"))
    return pale


def _shield(sketch: Sketch, home: Edge, at: Point, size: float, rim: Colour, band: float) -> None:
    colour = SIDE_COLOURS[home]
    rings = (0, INK), (1.5, rim), (1.5 + band, mix(colour, INK, 0.3)), (2.5 + band * 1.3, colour)
    for inset, fill in rings:
        if home is Edge.SOUTH:
            sketch.disc(at, size * 0.52 - inset, fill)
        else:
            width = size * 0.95 - 2 * inset
            sketch.slab(at, width, width, max(2, size / 9 - inset), fill)
