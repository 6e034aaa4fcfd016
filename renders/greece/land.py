"""Control, as a wash of colour over the hills, deepening along each frontier."""

from collections.abc import Collection
from functools import cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from renders.greece.canvas import Canvas
from renders.greece.geography import geography, site
from renders.greece.sides import Look, Looks
from renders.palette import mix
from renders.sprites import Box
from rules.peloponnesian.view import WarView

OUT_OF_PLAY = Look((120, 124, 108), (184, 188, 170), "")
SCORCHED = (66, 36, 24)
GLOW = 7
HATCH = 14


def paint_land(canvas: Canvas, view: WarView, looks: Looks, won: Collection[str]) -> None:
    """Land that has just been `won` is painted deeper."""
    sites = geography().sites
    holders = {space.id: looks[space.controller] for space in view.spaces.values()}
    shown = [space for space in sites if canvas.shows(sites[space].territory)]
    for space in shown:
        look = holders.get(space, OUT_OF_PLAY)
        wash = mix(look.wash, look.colour, 0.22 if space in won and look.emblem else 0)
        canvas.tint(wash, sites[space].territory, _sunlit(space))
    for space in shown:
        look = holders.get(space, OUT_OF_PLAY)
        for neighbour, box in sites[space].frontiers.items():
            if holders.get(neighbour, OUT_OF_PLAY) != look:
                canvas.tint(look.colour, box, _frontier(space, neighbour))
        if space in view.spaces and view.spaces[space].ravaged:
            canvas.tint(SCORCHED, sites[space].territory, _hatching(space))


def _territory(space: str, box: Box) -> Image.Image:
    number = site(space).number
    return geography().territories.crop(box).point([255 * (n == number) for n in range(256)])


@cache
def _sunlit(space: str) -> Image.Image:
    box = site(space).territory
    return ImageChops.darker(_territory(space, box), geography().sunlight.crop(box))


@cache
def _frontier(space: str, neighbour: str) -> Image.Image:
    left, top, right, bottom = site(space).frontiers[neighbour]
    margin = 2 * GLOW
    box = left - margin, top - margin, right + margin, bottom + margin
    beyond = _territory(neighbour, box)
    glow = beyond.filter(ImageFilter.GaussianBlur(GLOW)).point(lambda value: value * 1.1)
    line = beyond.filter(ImageFilter.GaussianBlur(1.6)).point(lambda value: value * 2.6)
    within = _territory(space, box).filter(ImageFilter.GaussianBlur(0.7))
    mask = ImageChops.multiply(ImageChops.screen(glow, line), within)
    return mask.crop((margin, margin, mask.width - margin, mask.height - margin))


@cache
def _hatching(space: str) -> Image.Image:
    left, top, *_ = site(space).territory
    sunlit = _sunlit(space)
    stripes = Image.new("L", sunlit.size, 14)
    pen = ImageDraw.Draw(stripes)
    for x in range(-(left + top) % HATCH, sunlit.width + sunlit.height, HATCH):
        pen.line((x + HATCH, -HATCH, -HATCH, x + HATCH), 92, 3)
    return ImageChops.multiply(stripes.filter(ImageFilter.GaussianBlur(0.6)), sunlit)
