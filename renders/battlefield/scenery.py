"""The field as it lies before any piece is set on it: land, features and grid."""

import math
from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from random import Random
from threading import Condition, Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw, ImageOps

from renders.battlefield import landscape
from renders.battlefield.camera import Camera, field_size
from renders.battlefield.layout import (
    FIELD_HEIGHT,
    FIELD_SIZE,
    HEX_WIDTH,
    Point,
    between,
    centre,
    corners,
    side,
    spot,
    towards,
)
from renders.battlefield.sketch import Sketch, kept, stamp
from renders.palette import INK, PARCHMENT, RED, WHITE, Colour, mix
from rules.ancients.model.hexes import HEXES, Direction, Hex
from rules.ancients.model.terrain import GROUND, Terrain, Tile

STONE: Colour = (226, 218, 200)
PACKED_BYTES, UNPACKED_BYTES = 32_000_000, 11_000_000
"""A field is 10 MB of pixels, so it is kept as JPEG, and only the last few as pixels."""

_QUALITY = 88
_TIMBER: Colour = (112, 76, 44)
_ORIGIN = 0.0, 0.0
_CAMPS = Terrain.CAMP, Terrain.FORTIFIED_CAMP
_PAINTING = Lock()
"""A new field takes far more time and memory than a map, so only one thread paints it."""


Tiles = tuple[tuple[Hex, Tile], ...]


def lasting(tiles: Mapping[Hex, Tile]) -> Tiles:
    """All but the camps, which are drawn apart so that looting one does not repaint the field."""
    return tuple(sorted(item for item in tiles.items() if item[1].terrain not in _CAMPS))


def ground(tiles: Mapping[Hex, Tile], camera: Camera) -> Image.Image:
    """A fresh picture of the empty field, as a camera sees it."""
    image = _unpacked(lasting(tiles), camera.zoom).crop(camera.box)
    pitch_camps(image, tiles, camera)
    return image


def pitch_camps(image: Image.Image, tiles: Mapping[Hex, Tile], camera: Camera) -> None:
    for at, tile in tiles.items():
        if tile.terrain in _CAMPS:
            stamp(image, _tents(tile.terrain, camera.zoom), camera.centre(at))


def field(tiles: Tiles, zoom: int) -> Image.Image:
    """A fresh picture of the whole field without its camps."""
    image = Image.open(BytesIO(_packed(tiles, zoom)))
    image.load()
    return image


_unpacked = kept(UNPACKED_BYTES)(field)


@cached(LRUCache(PACKED_BYTES, len), condition=Condition())
def _packed(tiles: Tiles, zoom: int) -> bytes:
    if zoom == HEX_WIDTH:
        with _PAINTING:
            image = _paint(tiles)
    else:
        image = field(tiles, HEX_WIDTH).resize(
            field_size(zoom), Image.Resampling.HAMMING, reducing_gap=2
        )
    packed = BytesIO()
    image.save(packed, "JPEG", quality=_QUALITY, subsampling="4:4:4")
    return packed.getvalue()


def _paint(tiles: Tiles) -> Image.Image:
    terrain = {at: tile.terrain for at, tile in tiles}
    image = landscape.paint(terrain)
    for at in HEXES:
        if at not in terrain:
            stamp(image, _scrub(Random(at).randrange(12)), centre(at))
    _rule_grid(image, terrain)
    for at, tile in tiles:
        if feature := _feature(at, tile):
            stamp(image, feature, centre(at))
    return image


@lru_cache(maxsize=16)
def _tents(kind: Terrain, zoom: int) -> Image.Image:
    sketch = Sketch(190, 210, scale=2)
    _camp(sketch, fortified=kind is Terrain.FORTIFIED_CAMP)
    return ImageOps.scale(sketch.finish(shadow=4), zoom / HEX_WIDTH)


@lru_cache(maxsize=12)
def _scrub(variety: int) -> Image.Image:
    """Tufts of dry grass for a clear hex."""
    sketch, random = Sketch(150, 150, scale=2), Random(variety)
    for foot in random.sample(_scatter(random, 9, 58), 4):
        for lean in 52, 78, 104, 128:
            tip = towards(foot, lean + random.uniform(-8, 8), random.uniform(7, 13))
            sketch.line([foot, tip], (134, 132, 72, 150), 1.6)
    return sketch.finish()


def _rule_grid(image: Image.Image, terrain: Mapping[Hex, Terrain]) -> None:
    lines = Image.new("L", (FIELD_SIZE[0] * 2, FIELD_HEIGHT * 2))
    draw = ImageDraw.Draw(lines)
    closed = {at for at, kind in terrain.items() if GROUND[kind].impassable}
    for at in sorted(HEXES, key=lambda at: at not in closed):
        outline = [(x * 2, y * 2) for x, y in corners(centre(at))]
        draw.line([*outline, outline[0]], 48 if at in closed else 104, 4)
    image.paste((72, 54, 34), mask=lines.reduce(2))
    draw = ImageDraw.Draw(image)
    for line in 8, 16:
        x = spot(line, 0)[0]
        for y in range(6, FIELD_HEIGHT, 32):
            draw.rectangle((x - 3, y, x + 3, y + 17), (150, 72, 40), PARCHMENT)


def _feature(at: Hex, tile: Tile) -> Image.Image | None:
    sketch, random = Sketch(190, 210, scale=2), Random(at)
    match tile.terrain:
        case Terrain.BROKEN:
            for point in _scatter(random, 17, 64):
                _boulder(sketch, point, random.uniform(5, 13), random)
        case Terrain.FORD:
            for point in _scatter(random, 22, 56):
                _boulder(sketch, point, random.uniform(5, 8), random)
        case Terrain.FOREST:
            for point in _scatter(random, 15, 60):
                _tree(sketch, point, random.uniform(15, 21))
        case Terrain.RAMPART:
            _wall(sketch, tile.front)
        case _:
            return None
    return sketch.finish(shadow=4)


def _scatter(random: Random, count: int, radius: float) -> list[Point]:
    """Points spread evenly but not regularly over a hex, the farthest from the viewer first."""
    turn = random.uniform(0, 360)
    points = [
        towards(
            (0, 4),
            turn + n * 137.5 + random.uniform(-14, 14),
            radius * math.sqrt((n + 0.5) / count),
        )
        for n in range(count)
    ]
    return sorted(points, key=lambda point: point[1])


def _boulder(sketch: Sketch, at: Point, size: float, random: Random) -> None:
    outline = [
        towards(at, angle + random.uniform(-18, 18), size * random.uniform(0.75, 1.15))
        for angle in range(0, 360, 60)
    ]
    sketch.line([*outline, outline[0]], (86, 68, 52), 2)
    sketch.polygon(outline, (138, 120, 100))
    sketch.polygon([*outline[1:4], (at[0] + size / 5, at[1] + size / 5)], (212, 198, 172))


def _tree(sketch: Sketch, at: Point, size: float) -> None:
    for shift, share, green in (
        (0, 1, (38, 66, 40)),
        (2, 0.82, (66, 104, 54)),
        (5, 0.45, (108, 144, 74)),
    ):
        for angle in range(0, 360, 72):
            middle = towards((at[0] - shift, at[1] - shift), angle, size * share * 0.5)
            sketch.disc(middle, size * share * 0.58, green)


def _wall(sketch: Sketch, front: tuple[Direction, ...]) -> None:
    """Battlements along the front sides, with the merlons facing the enemy."""
    _pave(sketch)
    sides = [side(_ORIGIN, direction) for direction in front]
    for fill, extra in (INK, 5), (STONE, 0):
        for start, end in sides:
            sketch.line([start, end], fill, 20 + extra)
            for share in 0.2, 0.5, 0.8:
                _merlon(sketch, start, end, share, fill, extra / 2)
    for start, end in sides:
        sketch.line([start, end], mix(STONE, INK, 0.35), 1.5)
        for corner in start, end:
            sketch.slab(corner, 27, 27, 3, INK)
            sketch.slab(corner, 22, 22, 2, STONE)
            sketch.slab(corner, 11, 11, 1, mix(STONE, INK, 0.4))


def _pave(sketch: Sketch) -> None:
    """Courses of flagstones, as wide as the hex allows at each."""
    sketch.polygon(corners(_ORIGIN, 83), (150, 134, 108))
    random = Random(0)
    for course, y in enumerate(range(-60, 61, 20)):
        half = min(70, (83 - abs(y) - 6) * math.sqrt(3))
        stones = max(1, round(half / 17) - course % 2)
        for n in range(stones):
            x, shade = (2 * n + 1 - stones) * half / stones, random.uniform(0.04, 0.2)
            sketch.slab((x, y), 2 * half / stones - 3, 17, 3, mix(STONE, _TIMBER, shade + 0.1))


def _merlon(
    sketch: Sketch, start: Point, end: Point, share: float, fill: Colour, extra: float
) -> None:
    x, y = between(start, end, 0.5)
    outward = math.degrees(math.atan2(-y, x))
    foot = between(start, end, share)
    feet = [towards(foot, outward + turn, 6.5 + extra) for turn in (90, -90)]
    sketch.polygon([*feet, *(towards(at, outward, 19 + extra) for at in reversed(feet))], fill)


def _camp(sketch: Sketch, fortified: bool) -> None:
    """Tents round the rim of the hex, where they show beside a unit that stands in it."""
    sketch.polygon(corners(_ORIGIN, 82), (190, 150, 98))
    if fortified:
        for direction in Direction:
            for step in range(8):
                stake = between(_ORIGIN, between(*side(_ORIGIN, direction), step / 8), 0.94)
                sketch.disc(stake, 6, INK)
                sketch.disc(stake, 4.4, _TIMBER)
    for x, y in (-54, -36), (54, -36), (0, -4), (-56, 32), (56, 32), (0, 64):
        outline = [(x - 21, y + 13), (x, y - 19), (x + 21, y + 13)]
        sketch.line([*outline, outline[0]], INK, 3)
        sketch.polygon(outline, WHITE)
        sketch.polygon([(x, y - 19), (x + 21, y + 13), (x + 7, y + 13)], (222, 204, 170))
        sketch.polygon([(x - 6, y + 13), (x, y - 3), (x + 6, y + 13)], RED)
