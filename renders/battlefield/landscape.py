"""The lie of the land: plain, sea, rivers and hills, shaded from seeded noise."""

from collections.abc import Collection, Mapping
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageMath, ImageOps

from renders.battlefield.layout import FIELD_SIZE, RADIUS, between, centre, corners, spot
from rules.ancients.model.hexes import COORDINATES, HEXES, NEIGHBOURS, Hex
from rules.ancients.model.terrain import Terrain


def paint(terrain: Mapping[Hex, Terrain]) -> Image.Image:
    """The field without anything that stands on it."""

    def hexes(*kinds: Terrain) -> list[Hex]:
        return [at for at in HEXES if terrain.get(at) in kinds]

    land = ImageOps.colorize(_clouds(1, 260, 60, 14, 3), (206, 196, 140), (246, 230, 184))
    if broken := hexes(Terrain.BROKEN):
        scree = ImageOps.colorize(_clouds(2, 30, 8, 3), (164, 132, 88), (226, 196, 142))
        land.paste(scree, mask=_region(broken, soft=4))
    if forest := hexes(Terrain.FOREST):
        land.paste((122, 142, 84), mask=_region(forest, soft=4))
    if hills := hexes(Terrain.HILL):
        _raise_hills(land, _region(hills))
    if river := hexes(Terrain.RIVER, Terrain.FORD):
        _flood(land, _river_bed(river, hexes(Terrain.SEA)))
    if sea := hexes(Terrain.SEA):
        _flood(land, _region(sea))
    if cliffs := hexes(Terrain.STEEP_HILL):
        _raise_cliffs(land, _region(cliffs))
    return land


def _flood(land: Image.Image, water: Image.Image) -> None:
    depth = _blur(water, 30)
    land.paste((252, 242, 208), mask=_ramp(_blur(water, 8), 10, 70))
    sea = ImageOps.colorize(_ramp(_blur(water, 46), 70, 255), (92, 170, 176), (30, 86, 112))
    ripples = depth.point(lambda d: max(0, 60 - 17 * min(abs(d - at) for at in (158, 196, 228))))
    sea.paste((214, 240, 236), mask=ripples)
    sea.paste((20, 62, 88), mask=_ramp(_clouds(3, 90, 24, 6), 110, 700))
    land.paste(sea, mask=water)
    land.paste((52, 96, 104), mask=_rim(water, 170))


def _raise_hills(land: Image.Image, hills: Image.Image) -> None:
    height = _blur(hills, 22)
    slopes = ImageOps.colorize(_lit(height, 5), (128, 116, 62), (240, 226, 160), (200, 184, 112))
    contours = height.point(lambda h: max(0, 90 - 22 * min(abs(h - at) for at in (180, 228))))
    slopes.paste((110, 90, 48), mask=contours)
    land.paste(slopes, mask=hills)
    land.paste((110, 90, 48), mask=_rim(hills, 150))


def _raise_cliffs(land: Image.Image, cliffs: Image.Image) -> None:
    shadow = Image.new("L", FIELD_SIZE)
    shadow.paste(_blur(cliffs, 8), (9, 9))
    land.paste((70, 52, 40), mask=_ramp(shadow, 0, 520))
    light = _lit(_crags(cliffs), 2.4)
    rock = ImageOps.colorize(light, (52, 44, 46), (226, 208, 178), (136, 116, 98))
    scrub = ImageChops.multiply(_ramp(_clouds(5, 70, 16, 4), 128, 330), light)
    rock.paste((92, 110, 62), mask=scrub)
    land.paste(rock, mask=cliffs)
    land.paste((58, 44, 38), mask=_rim(cliffs, 230))


def _crags(cliffs: Image.Image) -> Image.Image:
    """Heights: a steep foot, a broad mass, and sharp ridges where the noise is folded over."""
    height = _smooth(_ramp(_blur(cliffs, 12), 100, 255))
    mass = _smooth(_ramp(_blur(cliffs, 40), 100, 255))
    height = _sum(height, 0.32, mass, 0.6)
    for cell, weight in (130, 0.9), (56, 0.42), (24, 0.17), (10, 0.06), (4, 0.016):
        noise = _noise(4, cell).convert("F").resize(FIELD_SIZE, Image.Resampling.BICUBIC)
        folded = ImageMath.lambda_eval(lambda a: abs(a["noise"] - 128), noise=noise)
        height = _sum(height, 1, folded, -weight)
    return height


def _sum(first: Image.Image, share: float, second: Image.Image, weight: float) -> Image.Image:
    total: Image.Image = ImageMath.lambda_eval(
        lambda a: a["first"] * share + a["second"] * weight, first=first, second=second
    )
    return total


def _smooth(mask: Image.Image) -> Image.Image:
    """A mask as heights without steps, which would show as terraces once they are lit."""
    return mask.convert("F").reduce(6).resize(FIELD_SIZE, Image.Resampling.BICUBIC)


def _lit(height: Image.Image, steepness: float) -> Image.Image:
    """How much light falls on each slope from the north-west."""
    height = height if height.mode == "F" else _smooth(height)
    behind = height.copy()
    behind.paste(height, (2, 2))
    slope = _sum(height, 4 * steepness, behind, -4 * steepness)
    return slope.point(lambda value: value + 128).convert("L")


def _region(hexes: Collection[Hex], soft: int = 1) -> Image.Image:
    """These hexes with a natural outline, carried on past the edge of the board."""
    places = {COORDINATES[at] for at in hexes}
    mask = Image.new("L", FIELD_SIZE)
    draw = ImageDraw.Draw(mask)
    for row in range(-1, 10):
        for x in range(-2 + row % 2, 27, 2):
            inner_row = min(8, max(0, row))
            inset = inner_row % 2
            nearest = {(min(24 - inset, max(inset, x + d)), inner_row) for d in (-1, 0, 1)}
            on_board = nearest & set(COORDINATES.values())
            if (x, row) in places or ((x, row) not in on_board and on_board <= places):
                draw.polygon(corners(spot(x, row), RADIUS + 1), 255)
    return _roughened(mask, soft)


def _river_bed(river: Collection[Hex], sea: Collection[Hex]) -> Image.Image:
    mask = Image.new("L", FIELD_SIZE)
    draw = ImageDraw.Draw(mask)
    for at in river:
        draw.circle(centre(at), 56, 255)
        joined = [near for near in NEIGHBOURS[at] if near in river or near in sea]
        for near in joined:
            draw.line([centre(at), centre(near)], 255, 96)
        if len(joined) == 1 and _flows_off(joined[0], at):
            draw.line([centre(at), between(centre(joined[0]), centre(at), 2.5)], 255, 96)
    return _roughened(mask, 1)


def _flows_off(before: Hex, last: Hex) -> bool:
    """Whether one more step the same way would leave the board."""
    (from_x, from_row), (x, row) = COORDINATES[before], COORDINATES[last]
    return (2 * x - from_x, 2 * row - from_row) not in COORDINATES.values()


def _roughened(mask: Image.Image, soft: int) -> Image.Image:
    wobbly = Image.blend(_blur(mask, 14), _clouds(6, 44, 18, 7), 0.42)
    return _ramp(wobbly, 128 - 3 * soft, 128 + 3 * soft)


def _rim(mask: Image.Image, strength: int) -> Image.Image:
    edge = mask.filter(ImageFilter.GaussianBlur(1.6))
    return edge.point(lambda value: strength * (1 - abs(value - 127.5) / 127.5))


def _ramp(image: Image.Image, low: int, high: int) -> Image.Image:
    return image.point(lambda value: min(255, max(0, (value - low) * 255 // (high - low))))


def _blur(mask: Image.Image, radius: float) -> Image.Image:
    small = mask.reduce(2).filter(ImageFilter.GaussianBlur(radius / 2))
    return small.resize(FIELD_SIZE, Image.Resampling.BILINEAR)


def _clouds(seed: int, *cells: int) -> Image.Image:
    """Layers of noise, each finer and fainter than the last."""
    layers = [_noise(seed, cell).resize(FIELD_SIZE, Image.Resampling.BICUBIC) for cell in cells]
    clouds = layers.pop()
    while layers:
        clouds = Image.blend(clouds, layers.pop(), 0.5)
    return clouds


def _noise(seed: int, cell: int) -> Image.Image:
    width, height = FIELD_SIZE[0] // cell + 1, FIELD_SIZE[1] // cell + 1
    return Image.frombytes(
        "L", (width, height), Random(seed * 1000 + cell).randbytes(width * height)
    )
