"""The whole field in little, with a dot for each piece."""

from collections.abc import Collection
from functools import lru_cache

from PIL import Image, ImageDraw

from renders.battlefield import scenery, tokens
from renders.battlefield.camera import Camera, field_size, whole_field
from renders.battlefield.sketch import Sketch, stamp
from renders.palette import GOLD, INK, PARCHMENT, WHITE
from rules.ancients.model.hexes import Edge, Hex
from rules.ancients.model.state import Position

_ZOOM = 17
SIZE = field_size(_ZOOM)
_CAMERA = whole_field(_ZOOM, SIZE[0])


def draw(position: Position, lit: Collection[Hex] = ()) -> Image.Image:
    image = _ground(scenery.lasting(position.tiles)).copy()
    scenery.pitch_camps(image, position.tiles, _CAMERA)
    for at in sorted({*position.units, *position.leaders}):
        if seat := position.holder(at):
            stamp(image, _dot(position.army(seat).home, at in lit), _CAMERA.centre(at))
    return image


def locating(position: Position, camera: Camera) -> Image.Image:
    """With a frame round what a camera shows."""
    image = draw(position)
    left, top, right, bottom = (round(edge * _ZOOM / camera.zoom) for edge in camera.box)
    pen = ImageDraw.Draw(image)
    pen.rectangle((left - 1, top - 1, right, bottom), None, INK, 5)
    pen.rectangle((left, top, right - 1, bottom - 1), None, WHITE, 3)
    return image


@lru_cache(maxsize=32)
def _ground(tiles: scenery.Tiles) -> Image.Image:
    return Image.blend(scenery.field(tiles, _ZOOM), Image.new("RGB", SIZE, PARCHMENT), 0.2)


@lru_cache(maxsize=4)
def _dot(home: Edge, lit: bool) -> Image.Image:
    sketch = Sketch(22, 22)
    rings = [(22, INK), (19, GOLD)] if lit else []
    for size, fill in *rings, (12, tokens.SIDE_COLOURS[home]):
        sketch.slab((0, 0), size, size, size / 2 if home is Edge.SOUTH else 2, fill)
    return sketch.finish()
