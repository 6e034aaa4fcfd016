"""The prepared map, in pixels. `tools/greece` makes its files."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from PIL import Image

from renders.sprites import Box, Point

ASSETS = Path(__file__).parent / "assets"

_loading = Lock()


@dataclass(frozen=True, slots=True)
class Site:
    """Where a space is drawn."""

    number: int
    """The value of its pixels in `Geography.territories`."""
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
    backdrop: Image.Image
    """The sea, with the land in full shadow."""
    sunlight: Image.Image
    """How brightly each pixel of land is lit."""
    territories: Image.Image


def geography() -> Geography:
    with _loading:
        return _load()


def site(space: str) -> Site:
    return geography().sites[space]


@cache
def _load() -> Geography:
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
    images = _image("backdrop.webp"), _image("sunlight.png"), _image("territories.png")
    return Geography(sites, roads, *images)


def _rows(name: str) -> list[Any]:
    return [json.loads(line) for line in (ASSETS / name).read_bytes().splitlines()]


def _image(name: str) -> Image.Image:
    with Image.open(ASSETS / name) as image:
        return image.copy()
