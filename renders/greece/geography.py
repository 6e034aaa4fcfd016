"""The prepared map, in pixels. `tools/greece` makes its files."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from PIL import Image, WebPImagePlugin  # noqa: F401 (or Pillow would load every format to find it)

from renders.sprites import Box, Point

ASSETS = Path(__file__).parent / "assets"
WIDTH, HEIGHT = 2000, 2400

_loading = Lock()


@dataclass(frozen=True, slots=True)
class Site:
    """Where a space is drawn."""

    number: int
    """The value of its pixels in `Relief.territories`."""
    at: tuple[int, int]
    name_box: Box
    territory: Box
    frontiers: Mapping[str, Box]
    """The part of its territory that lies along each neighbour's."""


@dataclass(frozen=True, slots=True)
class Geography:
    sites: Mapping[str, Site]
    roads: Mapping[tuple[str, str], tuple[Point, ...]]
    """The course of each link, from either end."""


class Relief(NamedTuple):
    """The bare map at one scale."""

    backdrop: Image.Image
    """The sea, with the land in full shadow. In 256 colours it takes a quarter of the memory."""
    sunlight: Image.Image
    """How brightly each pixel of the spaces' land is lit."""
    territories: Image.Image


def relief(scale: float) -> Relief:
    # Or else threads that start together would each load their own.
    with _loading:
        return _relief(scale)


def site(space: str) -> Site:
    return geography().sites[space]


@cache
def geography() -> Geography:
    sites = {
        row["id"]: Site(
            row["number"],
            tuple(row["at"]),
            tuple(row["name_box"]),
            tuple(row["territory"]),
            {neighbour: tuple(box) for neighbour, box in row["frontiers"].items()},
        )
        for row in _rows("sites.jsonl")
    }
    roads = {}
    for row in _rows("roads.jsonl"):
        a, b = row["ends"]
        roads[a, b] = tuple((x, y) for x, y in row["points"])
        roads[b, a] = roads[a, b][::-1]
    return Geography(sites, roads)


@cache
def _relief(scale: float) -> Relief:
    if scale == 1:
        territories, sunlight = _image("territories.png"), _image("sunlight.png")
        sunlight.paste(0, mask=territories.point([255] + [0] * 255))
        return Relief(_image("backdrop.webp").quantize(), sunlight, territories)
    backdrop, sunlight, territories = _relief(1)
    size = round(WIDTH * scale), round(HEIGHT * scale)
    return Relief(
        backdrop.convert("RGB").resize(size, Image.Resampling.HAMMING).quantize(),
        sunlight.resize(size, Image.Resampling.HAMMING),
        territories.resize(size, Image.Resampling.NEAREST),
    )


def _rows(name: str) -> list[Any]:
    return [json.loads(line) for line in (ASSETS / name).read_bytes().splitlines()]


def _image(name: str) -> Image.Image:
    with Image.open(ASSETS / name) as image:
        return image.copy()
