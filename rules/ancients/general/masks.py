"""Sets of hexes as ints with a bit for each, laid out so that a step is a shift."""

from collections.abc import Iterable
from functools import cache, lru_cache

from rules.ancients.model.hexes import COORDINATES, HEXES, HOMEWARD, Edge, Hex, distance

Mask = int

_ROW = 14
"""A row's 13 hexes and a gap, so that no step wraps round."""

BIT = {at: 1 << row * _ROW + (x + row) // 2 for at, (x, row) in COORDINATES.items()}
_HEX = {bit: at for at, bit in BIT.items()}
BOARD = sum(_HEX)


def mask_of(hexes: Iterable[Hex]) -> Mask:
    return sum({BIT[at] for at in hexes})


@lru_cache(maxsize=4096)
def hexes_in(mask: Mask) -> tuple[Hex, ...]:
    lowest = mask & -mask
    return (_HEX[lowest], *hexes_in(mask ^ lowest)) if mask else ()


def spread(mask: Mask) -> Mask:
    """Some hexes, and all those beside them."""
    east, west = mask | mask << 1, mask | mask >> 1
    return (east | west | east << _ROW | west >> _ROW) & BOARD


BESIDE = {at: spread(bit) ^ bit for at, bit in BIT.items()}


@cache
def within(at: Hex, steps: int) -> Mask:
    return mask_of(other for other in HEXES if distance(at, other) <= steps)


@cache
def behind(at: Hex, home: Edge, rows: int) -> Mask:
    """The hexes that a retreat of so many steps could cross."""
    mask = 0
    for step in HOMEWARD[home][at] if rows else ():
        mask |= BIT[step] | behind(step, home, rows - 1)
    return mask
