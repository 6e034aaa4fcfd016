"""The pieces: round shields for the south, square for the north, and a shape for each class."""

from functools import lru_cache

from PIL import Image

from renders.battlefield import emblems
from renders.battlefield.layout import Point, centre
from renders.battlefield.sketch import Sketch, icon, stamp
from renders.lettering import Face
from renders.palette import GOLD, INK, PARCHMENT, RED, WHITE, Colour, mix
from rules.ancients.model import faces
from rules.ancients.model.hexes import HEXES, Edge, Hex
from rules.ancients.model.state import Position

SIDE_COLOURS: dict[Edge, Colour] = {Edge.SOUTH: RED, Edge.NORTH: (66, 48, 140)}
CLASS_COLOURS: dict[faces.Face, Colour] = {
    faces.Face.LIGHT: (22, 138, 62),
    faces.Face.MEDIUM: (16, 98, 214),
    faces.Face.HEAVY: (214, 30, 30),
}

_MOST_PIPS = 5


def side_colour(position: Position, seat: str) -> Colour:
    return SIDE_COLOURS[position.army(seat).home]


def set_out(field: Image.Image, position: Position) -> None:
    """Put every piece on the field."""
    for at in reversed(HEXES):
        if at in position.units or at in position.leaders:
            stamp(field, _piece(position, at), centre(at))


def _piece(position: Position, at: Hex) -> Image.Image:
    leader = position.leaders.get(at)
    if (unit := position.units.get(at)) is None:
        return _lone_leader(
            position.army(position.leaders[at].seat).home, position.leaders[at].name
        )
    troop, home = position.troop(unit), position.army(unit.seat).home
    name = leader.name if leader else None
    return _unit(home, unit.code, troop.weight, unit.blocks, troop.blocks, name)


@lru_cache(maxsize=256)
def _unit(
    home: Edge, code: str, weight: faces.Face, blocks: int, full: int, leader: str | None
) -> Image.Image:
    sketch = Sketch(150, 176)
    _shield(sketch, home, (0, 4), 112, GOLD if leader else PARCHMENT, 7 if leader else 3)
    sketch.emblem(emblems.UNITS[code], (0, -12), 58, WHITE)
    full = max(full, blocks)
    pips = full if full <= _MOST_PIPS else 2
    pitch = min(24, 100 / pips)
    sketch.slab((0, 37), pips * pitch + 12, 34, 10, INK)
    sketch.slab((0, 37), pips * pitch + 8, 30, 8, PARCHMENT)
    if full > _MOST_PIPS:
        sketch.emblem(emblems.CLASSES[weight], (-12, 37), 21, CLASS_COLOURS[weight])
        sketch.text(str(blocks), (12, 37), Face.HEAVY, 28, INK, 26)
    else:
        for pip in range(full):
            at = (pip - (full - 1) / 2) * pitch, 37
            if pip < blocks:
                sketch.emblem(emblems.CLASSES[weight], at, pitch - 2, CLASS_COLOURS[weight])
            else:
                sketch.disc(at, 3, mix(PARCHMENT, INK, 0.3))
    if leader:
        _ribbon(sketch, leader, 66)
    return sketch.finish(shadow=5)


@lru_cache(maxsize=32)
def _lone_leader(home: Edge, name: str) -> Image.Image:
    sketch = Sketch(150, 176)
    _shield(sketch, home, (0, -2), 84, GOLD, 6)
    sketch.emblem(emblems.STAR, (0, -5), 54, GOLD)
    _ribbon(sketch, name, 44)
    return sketch.finish(shadow=5)


@lru_cache(maxsize=128)
def badge(home: Edge, code: str | None, size: int, ready: bool = False) -> Image.Image:
    """A small shield, for a key or the reserves. With no type of unit, it is the army's own."""
    sketch = Sketch(size + 8, size + 8)
    _shield(sketch, home, (0, 0), size, GOLD if ready else PARCHMENT, size / (10 if ready else 26))
    device = emblems.UNITS[code] if code else emblems.SWORDS
    sketch.emblem(device, (0, 0), size * 0.58, WHITE)
    return sketch.finish()


def block(weight: faces.Face, size: int) -> Image.Image:
    return icon(emblems.CLASSES[weight], size, CLASS_COLOURS[weight])


@lru_cache(maxsize=32)
def grave(home: Edge, size: int) -> Image.Image:
    """Where a piece was lost."""
    sketch = Sketch(size + 12, size + 12)
    _shield(sketch, home, (0, 0), size, INK, size / 20)
    sketch.emblem(emblems.CROSS, (0, 0), size * 0.52, WHITE)
    return sketch.finish(shadow=3)


def _shield(sketch: Sketch, home: Edge, at: Point, size: float, rim: Colour, band: float) -> None:
    colour = SIDE_COLOURS[home]
    rings = (0, INK), (2, rim), (2 + band, mix(colour, INK, 0.3)), (2 + band + size / 34, colour)
    for inset, fill in rings:
        if home is Edge.SOUTH:
            sketch.disc(at, size * 0.52 - inset, fill)
        else:
            width = size * 0.95 - 2 * inset
            sketch.slab(at, width, width, max(2, size / 9 - inset), fill)


def _ribbon(sketch: Sketch, name: str, y: float) -> None:
    sketch.slab((0, y), 104, 29, 7, INK)
    sketch.slab((0, y), 100, 25, 5, GOLD)
    sketch.text(name, (0, y), Face.HEAVY, 22, INK, 95)
