"""Control, as a wash of colour over the hills, deepening along each frontier."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, lru_cache
from itertools import product

from PIL import Image, ImageChops, ImageFilter

from renders.greece.art import lines
from renders.greece.art.sides import NEUTRAL, Look, Looks
from renders.greece.geography import geography, relief, site
from renders.greece.scenes.canvas import Canvas, Window
from renders.greece.scenes.framing import MIDDLING, SCALES
from renders.palette import Colour, mix
from renders.sprites import Box, Sprite, bounds, overlap
from rules.peloponnesian.model.board import Link
from rules.peloponnesian.view import SpaceView

Holders = Mapping[str, Look]

OUT_OF_PLAY = Look((120, 124, 108), (184, 188, 170), "")
SCORCHED = (66, 36, 24)
GLOW = 7
HATCH = 14
TILE = 200


def holders(spaces: Iterable[SpaceView], looks: Looks, won: Collection[str] = ()) -> Holders:
    """The look of each space's land. What has just been `won` is painted deeper."""
    found = dict.fromkeys(geography().sites, OUT_OF_PLAY)
    for space in spaces:
        look = looks[space.controller]
        if space.id in won and space.controller:
            look = look._replace(wash=mix(look.wash, look.colour, 0.22))
        found[space.id] = look
    return found


def wash(window: Window, colours: Mapping[str, Colour]) -> Canvas:
    """The hills, with each space's in its colour."""
    palette = bytearray(NEUTRAL.wash * 256)
    for space, colour in colours.items():
        start = 3 * site(space).number
        palette[start : start + 3] = colour
    backdrop, sunlight, territories = (layer.crop(window.box) for layer in relief(window.scale))
    image = backdrop.convert("RGB")
    territories.putpalette(palette)
    image.paste(territories.convert("RGB"), mask=sunlight)
    return Canvas(window, image)


def paint_land(window: Window, held: Holders, links: Iterable[Link]) -> Canvas:
    """`held` must give the spaces in sight, and their neighbours."""
    canvas = wash(window, {space: look.wash for space, look in held.items()})
    for space, look in held.items():
        for neighbour, box in _frontiers(space, window.scale):
            if held.get(neighbour, look).colour != look.colour and overlap(box, window.box):
                canvas.tint(look.colour, box[:2], _frontier(space, neighbour, window.scale))
    for link in links:
        for box, piece in _pieces(link)[window.scale]:
            if overlap(box, window.box):
                canvas.stamp(piece)
    return canvas


def tile_land(window: Window, held: Holders, links: tuple[Link, ...]) -> Canvas:
    """`paint_land` for the full scale, from tiles, most of which an earlier map has painted."""
    (left, top, right, bottom), links_on = window.box, _links_on(links)
    image, tile = Image.new("RGB", window.size, None), Image.new("RGB", (TILE, TILE), None)
    for x, y in product(
        range(left - left % TILE, right, TILE), range(top - top % TILE, bottom, TILE)
    ):
        box = x, y, x + TILE, y + TILE
        looks = tuple(held[space] for space in _spaces_on(box))
        tile.frombytes(_tile(box, looks, links_on(box)))
        image.paste(tile, (x - left, y - top))
    return Canvas(window, image)


def scorch(canvas: Canvas, spaces: Iterable[SpaceView]) -> None:
    """Hatch the land that is ravaged."""
    window = canvas.window
    for space in spaces:
        if space.ravaged and window.shows(box := site(space.id).territory):
            canvas.tint(SCORCHED, window.scaled(box[:2]), _hatching(space.id, window.scale))


def prepare_frontiers() -> None:
    for space, here in geography().sites.items():
        for neighbour in here.frontiers:
            _frontier(space, neighbour, 1)


@lru_cache(maxsize=130)  # one map's and a few more: 16 MB as bytes, and 21 as images
def _tile(box: Box, held: tuple[Look, ...], links: tuple[Link, ...]) -> bytes:
    canvas = paint_land(Window(box), dict(zip(_spaces_on(box), held, strict=True)), links)
    return canvas.image.tobytes()


@cache
def _spaces_on(tile: Box) -> tuple[str, ...]:
    """Those whose land lies on a tile, or colours a frontier there."""
    left, top, right, bottom = tile
    near = relief(1).territories.crop((left - 16, top - 16, right + 16, bottom + 16)).histogram()
    return tuple(space for space, here in geography().sites.items() if near[here.number])


@lru_cache(maxsize=4)
def _links_on(links: tuple[Link, ...]) -> Callable[[Box], tuple[Link, ...]]:
    return cache(lambda tile: tuple(link for link in links if overlap(_reach(link), tile)))


@cache
def _pieces(link: Link) -> dict[float, list[tuple[Box, Sprite]]]:
    """At each scale that shows links."""
    sprite = lines.link(link)
    return {
        scale: [(piece.box, piece) for piece in sprite.scaled(scale).in_pieces(TILE // 3)]
        for scale in SCALES
        if scale >= MIDDLING
    }


@cache
def _frontiers(space: str, scale: float) -> list[tuple[str, Box]]:
    scaled, frontiers = Window((0, 0, 0, 0), scale).scaled, site(space).frontiers
    return [(other, (*scaled(box[:2]), *scaled(box[2:]))) for other, box in frontiers.items()]


@cache
def _reach(link: Link) -> Box:
    return bounds(geography().roads[link[:2]], 6)


def _territory(space: str, box: Box, scale: float = 1) -> Image.Image:
    number = site(space).number
    return relief(scale).territories.crop(box).point([0] * number + [255] + [0] * (255 - number))


def _reduced(mask: Image.Image, scale: float) -> Image.Image:
    return mask.resize((math.ceil(mask.width * scale), math.ceil(mask.height * scale)))


def _brighter(mask: Image.Image, gain: float) -> Image.Image:
    return ImageChops.add(mask, mask, 2 / gain)


@cache
def _frontier(space: str, neighbour: str, scale: float) -> Image.Image:
    if scale != 1:
        return _brighter(_reduced(_frontier(space, neighbour, 1), scale), 1.3)
    left, top, right, bottom = site(space).frontiers[neighbour]
    margin = 2 * GLOW
    box = left - margin, top - margin, right + margin, bottom + margin
    beyond = _territory(neighbour, box)
    glow = _brighter(beyond.filter(ImageFilter.GaussianBlur(GLOW)), 1.1)
    line = _brighter(beyond.filter(ImageFilter.GaussianBlur(1.6)), 2.6)
    within = _territory(space, box).filter(ImageFilter.GaussianBlur(0.7))
    mask = ImageChops.multiply(ImageChops.screen(glow, line), within)
    return mask.crop((margin, margin, mask.width - margin, mask.height - margin))


@lru_cache(maxsize=64)
def _hatching(space: str, scale: float) -> Image.Image:
    left, top, right, bottom = (round(edge * scale) for edge in site(space).territory)
    box, shift = (left, top, right, bottom), (left + top) % HATCH
    sunlit = ImageChops.darker(_territory(space, box, scale), relief(scale).sunlight.crop(box))
    return ImageChops.darker(
        sunlit, _stripes().crop((shift, 0, shift + sunlit.width, sunlit.height))
    )


@cache
def _stripes() -> Image.Image:
    """Enough of them for the largest territory."""
    boxes = [here.territory for here in geography().sites.values()]
    side = HATCH + max(max(right - left, bottom - top) for left, top, right, bottom in boxes)
    row = bytes([14] * (HATCH - 5) + [36, 78, 84, 78, 36]) * (2 * side // HATCH + 1)
    return Image.frombytes("L", (side, side), b"".join(row[y : y + side] for y in range(side)))
