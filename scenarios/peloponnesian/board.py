"""The board of Greece, read from its two tables."""

import csv
from functools import cache
from importlib import resources

from rules.peloponnesian.model.board import Board, Link, LinkKind, Space, Terrain


@cache
def greece() -> Board:
    """Every space that a scenario can put in play."""
    links = (Link(row["a"], row["b"], LinkKind(row["kind"])) for row in _rows("greece-links.csv"))
    return Board(map(_space, _rows("greece-spaces.csv")), links)


def _rows(name: str) -> list[dict[str, str]]:
    text = resources.files("scenarios").joinpath("boards", name).read_text("utf-8")
    return list(csv.DictReader(text.splitlines()))


def _space(row: dict[str, str]) -> Space:
    return Space(
        id=row["id"],
        name=row["name"],
        aliases=tuple(filter(None, row["aliases"].split("|"))),
        terrain=Terrain(row["kind"]),
        fortress=row["fortress"] == "yes",
        region=row["region"],
        in_peloponnese=row["in_peloponnese"] == "yes",
        display_lat=float(row["display_lat"]),
        display_lon=float(row["display_lon"]),
        passage_only=row["passage_only"] == "yes",
    )
