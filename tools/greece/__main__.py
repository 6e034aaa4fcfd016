"""Write the map's prepared files."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from scipy import ndimage

from renders.greece.geography import ASSETS
from rules.peloponnesian.model.board import Terrain
from scenarios.peloponnesian.board import greece
from tools.greece import layout, terrain
from tools.greece.projection import Array, project

FRONTIER = 16
"""How far the shading along a frontier reaches."""


def bounds(mask: Array) -> list[int]:
    rows, columns = ndimage.find_objects(mask.astype("uint8"))[0]
    return [columns.start, rows.start, columns.stop, rows.stop]


def frontiers(numbers: Array, ids: Sequence[str]) -> dict[str, dict[str, list[int]]]:
    """For each space, the part of its territory that lies near each neighbour's."""
    found: dict[str, dict[str, list[int]]] = {space: {} for space in ids}
    for number, neighbour in enumerate(ids, 1):
        near = numbers * ndimage.maximum_filter(numbers == number, 2 * FRONTIER + 1)
        touching = numbers * ndimage.maximum_filter(numbers == number, 5)
        for other in np.setdiff1d(touching, (0, number)):
            found[ids[other - 1]][neighbour] = bounds(near == other)
    return found


def save_image(name: str, pixels: Array, **options: Any) -> None:
    Image.fromarray(np.rint(pixels).astype("uint8")).save(ASSETS / name, **options)


def save_rows(name: str, rows: Iterable[dict[str, Any]]) -> None:
    lines = (json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    (ASSETS / name).write_text("".join(lines))


def main(topology: Path) -> None:
    board = greece()
    spaces = board.spaces.values()
    places = {space.id: np.rint(project(space.display_lon, space.display_lat)) for space in spaces}
    land = terrain.coastline(topology)
    light = terrain.sunlight(land) * land
    numbers = terrain.territories(
        land, places, {s.id for s in spaces if s.terrain is Terrain.ISLAND}
    )
    save_image("backdrop.webp", terrain.backdrop(land, light * (numbers == 0)), quality=95)
    save_image("sunlight.png", light * 255, optimize=True)
    save_image("territories.png", numbers, optimize=True)

    routes = layout.route_links(land, places, board.links)
    names = layout.place_names(places, {space.id: space.name for space in spaces}, routes)
    borders = frontiers(numbers, list(places))
    sites = (
        {
            "id": space,
            "number": number,
            "at": place.astype(int).tolist(),
            "name_box": np.rint(names[space]).astype(int).tolist(),
            "territory": bounds(numbers == number),
            "frontiers": borders[space],
        }
        for number, (space, place) in enumerate(places.items(), 1)
    )
    save_rows("sites.jsonl", sites)
    roads = ({"ends": ends, "points": route.round(1).tolist()} for ends, route in routes.items())
    save_rows("roads.jsonl", roads)


main(Path(sys.argv[1]))
