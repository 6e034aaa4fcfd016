"""The two shapes that a card's orders take: quotas, and linked groups (CC-CARD-3, CC-CARD-6).

Pieces may be picked in any sequence, so a scope says which could still join those picked.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.ancients.model.hexes import INDEX, NEIGHBOURS, Hex
from rules.ancients.model.state import Piece

Picks = Sequence[Piece]


@dataclass(slots=True)
class Quota:
    """So many orders of each sort. A piece may suit several sorts, but takes only one order."""

    orders: tuple[int, ...]
    suits: dict[Piece, int]
    """For each eligible piece, a bit for each sort of order that it can take."""

    @classmethod
    def of(cls, orders: int, pieces: Iterable[Piece]) -> "Quota":
        return cls((orders,), dict.fromkeys(pieces, 1))

    def allows(self, picked: Picks) -> bool:
        return _fit(self.orders, self._taken(picked))

    def additions(self, picked: Picks) -> list[Piece]:
        if not (open_ := _open_sorts(self.orders, self._taken(picked))):
            return []
        suits = self.suits.items()
        return [piece for piece, sorts in suits if sorts in open_ and piece not in picked]

    def room(self, picked: Picks) -> int:
        """The most pieces that can still be picked."""
        picks = list(picked)
        while more := self.additions(picks):
            picks.append(more[0])
        return len(picks) - len(picked)

    def _taken(self, picked: Picks) -> tuple[int, ...]:
        """The sorts that suit each piece. One that is not eligible has none, so it never fits."""
        return tuple(sorted([self.suits.get(piece, 0) for piece in picked]))


@lru_cache(maxsize=4096)
def _open_sorts(orders: tuple[int, ...], taken: tuple[int, ...]) -> frozenset[int]:
    """What may suit one more piece."""
    every = range(1, 1 << len(orders))
    return frozenset(sorts for sorts in every if _fit(orders, tuple(sorted((*taken, sorts)))))


@lru_cache(maxsize=4096)
def _fit(orders: tuple[int, ...], pieces: tuple[int, ...]) -> bool:
    """Hall's theorem: no group of sorts is wanted by more pieces than it has orders."""
    return all(
        sum(not sorts & ~group for sorts in pieces)
        <= sum(count for sort, count in enumerate(orders) if group >> sort & 1)
        for group in range(1 << len(orders))
    )


class Linked:
    """One connected group of up to `size` pieces (0: any number) that includes an anchor."""

    def __init__(self, pieces: Iterable[Piece], anchors: Iterable[Hex], size: int) -> None:
        self._pieces = {piece: _BIT[piece.at] for piece in pieces}
        self._anchors = _bits(anchors)
        self._groups = _largest_groups(sum(self._pieces.values()), self._anchors, size)

    def allows(self, picked: Picks) -> bool:
        if not picked:
            return True
        hexes = _bits(piece.at for piece in picked)
        anchored = hexes & self._anchors
        return (
            bool(self._around(picked) and anchored) and _flood(anchored & -anchored, hexes) == hexes
        )

    def additions(self, picked: Picks) -> list[Piece]:
        reach = 0
        for group in self._around(picked):
            reach |= group
        return [piece for piece, bit in self._pieces.items() if bit & reach and piece not in picked]

    def room(self, picked: Picks) -> int:
        """The most pieces that can still be picked."""
        return max((group.bit_count() - len(picked) for group in self._around(picked)), default=0)

    def _around(self, picked: Picks) -> list[int]:
        if not all(piece in self._pieces for piece in picked):
            return []
        hexes = _bits(piece.at for piece in picked)
        return [group for group in self._groups if not hexes & ~group]


Scope = Quota | Linked

# A set of hexes is an int with a bit for each, because thousands of groups may be tried.


_BIT = {at: 1 << index for at, index in INDEX.items()}


def _bits(hexes: Iterable[Hex]) -> int:
    return sum(map(_BIT.__getitem__, hexes))


_BESIDE = {_BIT[at]: _bits(near) for at, near in NEIGHBOURS.items()}


def _each(hexes: int) -> Iterator[int]:
    while hexes:
        yield (lowest := hexes & -hexes)
        hexes ^= lowest


def _rim(group: int, within: int) -> int:
    beside = 0
    for bit in _each(group):
        beside |= _BESIDE[bit]
    return beside & within & ~group


def _flood(group: int, within: int) -> int:
    rim = group
    while rim := _rim(rim, within & ~group):
        group |= rim
    return group


@lru_cache(maxsize=256)
def _largest_groups(hexes: int, anchors: int, size: int) -> frozenset[int]:
    """The linked groups that cannot grow. Every legal pick is part of one."""
    wholes: dict[int, int] = {}
    for anchor in _each(anchors):
        if anchor not in wholes:
            whole = _flood(anchor, hexes)
            wholes |= dict.fromkeys(_each(whole & anchors), whole)
    small = {whole for whole in wholes.values() if not size or whole.bit_count() <= size}
    growing = {anchor for anchor, whole in wholes.items() if whole not in small}
    for _ in range(size - 1):
        growing = {group | bit for group in growing for bit in _each(_rim(group, hexes))}
    return frozenset(small | growing)
