"""The kinds of ground and what each does (CC-TER)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.ancients.model.hexes import Direction
from rules.core.names import Names


class Terrain(StrEnum):
    CLEAR = "clear"
    HILL = "hill"
    FOREST = "forest"
    BROKEN = "broken"
    SEA = "sea"
    RIVER = "river"
    FORD = "ford"
    RAMPART = "rampart"
    CAMP = "camp"
    FORTIFIED_CAMP = "fortified_camp"
    STEEP_HILL = "steep_hill"


class Tile(NamedTuple):
    """A hex's terrain. `front` is a rampart's walled sides."""

    terrain: Terrain
    front: tuple[Direction, ...] = ()


CLEAR = Tile(Terrain.CLEAR)


@dataclass(frozen=True, slots=True)
class Ground:
    """The effects of one terrain. Those of hills and walls depend on both hexes: see `strikes`."""

    name: str
    rule: str = ""
    impassable: bool = False
    blocks_sight: bool = False
    halts_foot: bool = False
    halts_mounted: bool = False
    halts_leaders: bool = False
    close_cap: int | None = None
    """The most dice in close combat into or out of it."""


GROUND = {
    Terrain.CLEAR: Ground("clear ground"),
    Terrain.HILL: Ground("hill", "CC-TER-1", blocks_sight=True),
    Terrain.FOREST: Ground(
        "forest",
        "CC-TER-2",
        blocks_sight=True,
        halts_foot=True,
        halts_mounted=True,
        halts_leaders=True,
        close_cap=2,
    ),
    Terrain.BROKEN: Ground(
        "broken ground", "CC-TER-3", halts_mounted=True, halts_leaders=True, close_cap=2
    ),
    Terrain.SEA: Ground("sea", "CC-TER-4", impassable=True),
    Terrain.RIVER: Ground("river", "CC-TER-5", impassable=True),
    Terrain.FORD: Ground(
        "ford", "CC-TER-6", halts_foot=True, halts_mounted=True, halts_leaders=True, close_cap=2
    ),
    Terrain.RAMPART: Ground("rampart", "CC-TER-7"),
    Terrain.CAMP: Ground(
        "camp", "TH-CAMP-1", blocks_sight=True, halts_foot=True, halts_mounted=True
    ),
    Terrain.FORTIFIED_CAMP: Ground("fortified camp", "CC-TER-8", blocks_sight=True),
    Terrain.STEEP_HILL: Ground("steep hill", "CC-TER-9", impassable=True, blocks_sight=True),
}

_OTHER_NAMES = {
    Terrain.HILL: ["hills"],
    Terrain.FOREST: ["woods"],
    Terrain.SEA: ["lake", "coast"],
    Terrain.FORD: ["fordable river"],
    Terrain.RAMPART: ["ramparts", "wall"],
    Terrain.STEEP_HILL: ["steep hills", "cliff", "cliffs"],
}
TERRAIN_NAMES = Names(
    "terrain", {kind: [GROUND[kind].name, kind, *_OTHER_NAMES.get(kind, [])] for kind in Terrain}
)
