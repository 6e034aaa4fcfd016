"""Finding a place on a crowded picture."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple, TypeVar

from renders.battlefield.layout import Point

T = TypeVar("T")

FORBIDDEN = 100_000
"""The cost of covering what must never be covered."""

_CELL = 64


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, point: Point, width: float, height: float) -> "Box":
        left, top = round(point[0] - width / 2), round(point[1] - height / 2)
        return cls(left, top, left + round(width), top + round(height))

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )


class Room:
    """What a picture already holds, each thing with the cost of covering it."""

    def __init__(self, width: int, height: int) -> None:
        self._size = width, height
        self._cells: defaultdict[tuple[int, int], list[tuple[Box, float]]] = defaultdict(list)

    def take(self, box: Box, cost: float) -> None:
        for cell in _cells(box):
            self._cells[cell].append((box, cost))

    def cost(self, box: Box) -> float:
        if min(box) < 0 or box.right > self._size[0] or box.bottom > self._size[1]:
            return FORBIDDEN
        met = {held for cell in _cells(box) for held in self._cells[cell] if box.meets(held[0])}
        return sum(cost for _, cost in met)


def cheapest(options: Iterable[T], cost: Callable[[T], float]) -> T:
    """The options come best first, so each costs 1 more than the last."""
    rest = iter(options)
    best = next(rest)
    least = cost(best)
    for rank, option in enumerate(rest, 1):
        if rank >= least:
            break
        if (total := cost(option) + rank) < least:
            best, least = option, total
    return best


def shifted(point: Point, towards: Point, along: float, aside: float = 0) -> Point:
    length = math.dist(point, towards) or 1
    x, y = (towards[0] - point[0]) / length, (towards[1] - point[1]) / length
    return point[0] + x * along - y * aside, point[1] + y * along + x * aside


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    return product(
        range(box.left // _CELL, box.right // _CELL + 1),
        range(box.top // _CELL, box.bottom // _CELL + 1),
    )
