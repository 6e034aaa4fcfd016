"""The map: spaces, and the links between them (PW-MAP-1)."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.core.names import Names


class Terrain(StrEnum):
    LAND = "land"
    COASTAL = "coastal"
    ISLAND = "island"


class LinkKind(StrEnum):
    LAND = "land"
    SEA = "sea"
    COMBINED = "combined"


@dataclass(frozen=True, slots=True)
class Space:
    id: str
    name: str
    aliases: tuple[str, ...]
    terrain: Terrain
    fortress: bool
    region: str
    in_peloponnese: bool
    display_lat: float
    display_lon: float
    passage_only: bool
    """It carries routes and zones of influence, but nobody may stop in it or hold it."""


class Link(NamedTuple):
    a: str
    b: str
    kind: LinkKind


Neighbours = Mapping[str, tuple[str, ...]]
Bits = int
"""A set of spaces, with one bit for each. Routes are searched with these, for speed."""


class Board:
    """Spaces by id, and each one's neighbours by every way of travelling."""

    def __init__(self, spaces: Iterable[Space], links: Iterable[Link]) -> None:
        self.spaces = {space.id: space for space in spaces}
        self.links = tuple(k for k in links if k.a in self.spaces and k.b in self.spaces)
        self.names = Names("space", {s.id: (s.name, *s.aliases) for s in self.spaces.values()})
        self._in_order = tuple(self.spaces)
        self.bit = {space: 1 << index for index, space in enumerate(self.spaces)}
        self.adjacent = self._neighbours(*LinkKind)
        self.by_land = self._neighbours(LinkKind.LAND, LinkKind.COMBINED)
        self.by_sea = self._neighbours(LinkKind.SEA, LinkKind.COMBINED)
        self.by_coast = self._neighbours(LinkKind.COMBINED)
        self.within_two_by_sea = {
            space: frozenset(near).union(*(self.by_sea[port] for port in near))
            for space, near in self.by_sea.items()
        }
        self.within_reach = {
            space: ports.union(self.by_land[space], [space])
            for space, ports in self.within_two_by_sea.items()
        }
        """The spaces from which some Force could have each one in its zone of influence."""
        self.within_reach_bits = {
            space: self.bits(near) for space, near in self.within_reach.items()
        }

    def without(self, spaces: Collection[str]) -> "Board":
        """The board with some spaces out of play (PW-SC-1)."""
        return Board((s for s in self.spaces.values() if s.id not in spaces), self.links)

    def name(self, space: str) -> str:
        return self.spaces[space].name

    def bits(self, spaces: Iterable[str]) -> Bits:
        bit, bits = self.bit, 0
        for space in spaces:
            bits |= bit[space]
        return bits

    def among(self, bits: Bits) -> list[str]:
        """Undo `bits`, in the board's order."""
        spaces = []
        while bits:
            last = bits.bit_length() - 1
            spaces.append(self._in_order[last])
            bits ^= 1 << last
        return spaces[::-1]

    def _neighbours(self, *kinds: LinkKind) -> Neighbours:
        found: dict[str, list[str]] = {space: [] for space in self.spaces}
        for a, b, kind in self.links:
            if kind in kinds:
                found[a].append(b)
                found[b].append(a)
        return {space: tuple(near) for space, near in found.items()}
