import csv
import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from tools.greece import layout, terrain
from tools.greece.projection import project

ROOT = Path(__file__).parents[2]
ASSETS = ROOT / "renders" / "greece" / "assets"
FRONTIER = 16
"""How far the shading along a frontier reaches."""


def read_board(name):
    with (ROOT / "scenarios" / "boards" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def bounds(mask):
    rows, columns = ndimage.find_objects(mask.astype("uint8"))[0]
    return [columns.start, rows.start, columns.stop, rows.stop]


def frontiers(numbers, ids):
    """For each space, the part of its territory that lies near each neighbour's."""
    found = {space: {} for space in ids}
    for number, neighbour in enumerate(ids, 1):
        near = numbers * ndimage.maximum_filter(numbers == number, 2 * FRONTIER + 1)
        touching = numbers * ndimage.maximum_filter(numbers == number, 5)
        for other in np.setdiff1d(touching, (0, number)):
            found[ids[other - 1]][neighbour] = bounds(near == other)
    return found


def save(pixels, name, **options):
    Image.fromarray(np.rint(pixels).astype("uint8")).save(ASSETS / name, **options)


def main(topology):
    spaces = read_board("greece-spaces.csv")
    links = [(row["a"], row["b"], row["kind"]) for row in read_board("greece-links.csv")]
    places = {
        row["id"]: np.rint(project(float(row["display_lon"]), float(row["display_lat"])))
        for row in spaces
    }
    land = terrain.coastline(topology)
    light = terrain.sunlight(land) * land
    numbers = terrain.territories(land, places.values())
    save(terrain.backdrop(land, light * (numbers == 0)), "backdrop.webp", quality=95)
    save(light * 255, "sunlight.png", optimize=True)
    save(numbers, "territories.png", optimize=True)

    routes = layout.route_links(land, places, links)
    names = layout.place_names(places, {row["id"]: row["name"] for row in spaces}, routes)
    borders = frontiers(numbers, list(places))
    sites = [
        {
            "id": space,
            "number": number,
            "at": place.astype(int).tolist(),
            "name_box": np.rint(names[space]).astype(int).tolist(),
            "territory": bounds(numbers == number),
            "frontiers": borders[space],
        }
        for number, (space, place) in enumerate(places.items(), 1)
    ]
    roads = [
        {"ends": [a, b], "kind": kind, "points": routes[a, b].round(1).tolist()}
        for a, b, kind in links
    ]
    for name, rows in ("sites", sites), ("roads", roads):
        lines = (json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
        (ASSETS / f"{name}.jsonl").write_text("".join(lines))


main(Path(sys.argv[1]))
