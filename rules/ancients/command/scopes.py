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

    orders: Sequence[int]
    suits: dict[Piece, int]
    """For each eligible piece, a bit for each sort of order that it can take."""

    @classmethod
    def of(cls, orders: int, pieces: Iterable[Piece]) -> "Quota":
        return cls([orders], dict.fromkeys(pieces, 1))

    def allows(self, picked: Picks) -> bool:
        return all(p in self.suits for p in picked) and self._fit([self.suits[p] for p in picked])

    def additions(self, picked: Picks) -> list[Piece]:
        if not self.allows(picked):
            return []
        taken = [self.suits[piece] for piece in picked]
        fits = {sorts: self._fit([*taken, sorts]) for sorts in set(self.suits.values())}
        return [piece for piece, sorts in self.suits.items() if fits[sorts] and piece not in picked]

    def room(self, picked: Picks) -> int:
        """The most pieces that can still be picked."""
        picks = list(picked)
        while more := self.additions(picks):
            picks.append(more[0])
        return len(picks) - len(picked)

    def _fit(self, pieces: list[int]) -> bool:
        return _fit(tuple(self.orders), tuple(sorted(pieces)))


@lru_cache(maxsize=4096)
def _fit(orders: tuple[int, ...], pieces: tuple[int, ...]) -> bool:
    """Hall's theorem: no group of sorts is wanted by more pieces than it has orders."""
    return all(
        sum(not sorts & ~group for sorts in pieces)
        <= sum(count for sort, count in enumerate(orders) if group >> sort & 1)
        for group in range(1, 1 << len(orders))
    )


class Linked:
    """One connected group of up to `size` pieces (0: any number) that includes an anchor."""

    def __init__(self, pieces: Iterable[Piece], anchors: Iterable[Hex], size: int) -> None:
        self._pieces = {piece: _bits([piece.at]) for piece in pieces}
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


def _bits(hexes: Iterable[Hex]) -> int:
    return sum(1 << INDEX[at] for at in hexes)


_BESIDE = {_bits([at]): _bits(near) for at, near in NEIGHBOURS.items()}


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
    while rim := _rim(group, within):
        group |= rim
    return group


@lru_cache(maxsize=256)
def _largest_groups(hexes: int, anchors: int, size: int) -> frozenset[int]:
    """The linked groups that cannot grow. Every legal pick is part of one."""
    wholes = {anchor: _flood(anchor, hexes) for anchor in _each(anchors)}
    small = {whole for whole in wholes.values() if not size or whole.bit_count() <= size}
    growing = {anchor for anchor, whole in wholes.items() if whole not in small}
    for _ in range(size - 1):
        growing = {group | bit for group in growing for bit in _each(_rim(group, hexes))}
    return frozenset(small | growing)
