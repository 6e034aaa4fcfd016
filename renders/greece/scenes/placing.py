"""Finding room for plaques among the spaces, names and links."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from renders.greece.geography import HEIGHT, WIDTH, geography, site
from renders.sprites import Box, Point, between, orbit
from rules.peloponnesian.model.board import Link

CELL, HALF = 6, 3

# What it costs to cover one cell of each thing, against 2 and more for each pixel from the space.
LINK, DOORSTEP, RING, ARROW, ARROWHEAD, LETTERING, SOLID = 2, 4, 4, 7, 30, 120, 200

# What it costs to be cut at all by a zoom's frame, and to touch a name, space or plaque.
CUT, NICK = 900, 200
CROWDED = 2000
"""No spot that costs this much counts as room."""

GAPS = (28, 36, 44, 54, 66, 80, 102, 130, 165, 210)
ADJOINING = 62
NAME_GAPS = (26, 34)
BEARINGS = 24


class Spot(NamedTuple):
    cost: float
    box: Box


class Ground:
    """How much it matters to keep each part of a `window` on the `whole` map in sight."""

    def __init__(self, whole: Box, window: Box) -> None:
        self._whole, self._window = whole, window
        self._rows = [bytearray(whole[2] // CELL + 2) for _ in range(whole[3] // CELL + 2)]
        self._heads: list[Point] = []

    def furnish(self, spaces: tuple[str, ...], links: tuple[Link, ...]) -> None:
        """Start from every space and link, at the full scale."""
        self._rows = [bytearray(row) for row in _furnished(spaces, links)]

    def reserve(self, box: Box, cost: int = SOLID) -> None:
        _fill(self._rows, box, cost)

    def keep(self, points: Iterable[Point], reach: int, cost: int) -> None:
        """Keep in sight what is drawn round some points."""
        _trace(self._rows, points, cost, reach)

    def follow(self, points: Sequence[Point], head: Point, cost: int = ARROW) -> None:
        """Keep an arrow in sight."""
        self.keep(points, 6, cost)
        self.keep([head], 9, ARROWHEAD)
        self._heads.append(head)

    def letter(self, spaces: Sequence[str]) -> dict[str, Box]:
        """Claim room for names. One moves only if cut by the frame or lying on an arrowhead."""
        usual = {space: site(space).name_box for space in spaces}
        boxes = {space: box for space, box in usual.items() if self._suits_a_name(box)}
        for box in boxes.values():
            self.reserve(_padded(box), LETTERING)
        for space, (left, top, right, bottom) in usual.items():
            if space not in boxes:
                size = right - left, bottom - top
                boxes[space] = self.find(site(space).at, size, NAME_GAPS).box
                self.reserve(_padded(boxes[space]), LETTERING)
        return boxes

    def claim(self, at: Point, box: Box, cost: int = SOLID) -> None:
        """Take a spot, and the way from there to its space."""
        self.reserve(_padded(box), cost)
        self.keep(_pointer(at, box), 3, LETTERING)

    def hidden_by(self, box: Box) -> int:
        return self._covered(box, math.inf)

    def find(
        self,
        at: tuple[int, int],
        size: tuple[int, int],
        gaps: tuple[int, ...] = GAPS,
        *,
        under: float = math.inf,
        may_be_cut: bool = False,
    ) -> Spot:
        """The best spot beside a point. If none costs `under` so much, that is its cost."""
        (x, y), (width, height) = at, size
        left, top, right, bottom = self._whole if may_be_cut else self._window
        least, best = under, (x, y, x + width, y + height)
        for cost, (across, down), (back, up) in _spots(gaps):
            if cost >= least:
                break
            x0, y0 = x + round(across - width * back), y + round(down - height * up)
            if left <= x0 <= right - width and top <= y0 <= bottom - height:
                box = x0, y0, x0 + width, y0 + height
                total = cost + self._covered(box, least - cost)
                if (
                    total < least
                    and (total := total + self._spilt(box) + self._crossed(at, box)) < least
                ):
                    least, best = total, box
        return Spot(least, best)

    def _spilt(self, box: Box) -> int:
        """The cost of the part of a box that the window cuts off."""
        if _holds(self._window, box):
            return 0
        shown = *nearest(box[:2], self._window), *nearest(box[2:], self._window)
        return CUT + LINK * (_area(box) - _area(shown)) // CELL**2

    def _suits_a_name(self, box: Box) -> bool:
        return _holds(self._window, box) and all(
            math.dist(h, nearest(h, box)) > 4 for h in self._heads
        )

    def _covered(self, box: Box, enough: float) -> int:
        left, top, right, bottom = _cells(box)
        rows = self._rows[top:bottom]
        if enough <= 16 * NICK and rows and SOLID in rows[len(rows) // 2][left:right]:
            return 16 * NICK
        cells = b"".join([row[left:right] for row in rows])
        # Even a nick spoils a name, and one out of a space or a plaque is worse.
        nicks = NICK * (4 * (LETTERING in cells) + 16 * (SOLID in cells))
        return nicks if nicks >= enough else nicks + sum(cells)

    def _crossed(self, at: Point, box: Box) -> int:
        """A pointer may pass under a name, but not through another space or plaque."""
        cells = [self._rows[int(y) // CELL][int(x) // CELL] for x, y in _pointer(at, box)]
        return sum(cells) + NICK * cells.count(SOLID)


def nearest(at: Point, box: Box, inset: int = 0) -> tuple[int, int]:
    """The point of a box that is closest to `at`."""
    x = min(max(at[0], box[0] + inset), box[2] - inset)
    y = min(max(at[1], box[1] + inset), box[3] - inset)
    return round(x), round(y)


def within(at: Point, box: Box) -> bool:
    return box[0] <= at[0] <= box[2] and box[1] <= at[1] <= box[3]


def _pointer(at: Point, box: Box) -> Iterator[Point]:
    end = nearest(at, box)
    length = round(math.dist(at, end))
    return (between(at, end, run / length) for run in range(GAPS[1], length, CELL))


@cache
def _spots(gaps: tuple[int, ...]) -> list[tuple[int, Point, Point]]:
    """Each spot round a space, cheapest first: its cost, where it is, and how a box hangs there."""
    spots = []
    for gap, bearing in product(gaps, range(BEARINGS)):
        across, down = orbit(1, bearing / BEARINGS)
        hung = (1 - max(-1, min(1, 1.6 * across))) / 2, (1 - max(-1, min(1, 1.6 * down))) / 2
        askew = 6 if bearing % (BEARINGS // 4) else 0
        spots.append((2 * gap + gap**2 // 60 + askew, (gap * across, gap * down), hung))
    return sorted(spots)


@lru_cache(maxsize=16)
def _furnished(spaces: tuple[str, ...], links: tuple[Link, ...]) -> list[bytes]:
    rows = [bytearray(WIDTH // CELL + 1) for _ in range(HEIGHT // CELL + 1)]
    for a, b, _ in links:
        _trace(rows, geography().roads[a, b], LINK, 4)
    towns = [site(space).at for space in spaces]
    # A plaque on another space's doorstep would seem to belong there.
    _trace(rows, towns, DOORSTEP, 34)
    _trace(rows, towns, SOLID, 21)
    return [bytes(row) for row in rows]


def _holds(outer: Box, box: Box) -> bool:
    return within(box[:2], outer) and within(box[2:], outer)


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def _padded(box: Box) -> Box:
    return box[0] - 4, box[1] - 4, box[2] + 4, box[3] + 4


def _cells(box: Box) -> Box:
    left, top, right, bottom = box
    return (
        (left + HALF) // CELL if left > 0 else 0,
        (top + HALF) // CELL if top > 0 else 0,
        (right + HALF) // CELL if right > 0 else 0,
        (bottom + HALF) // CELL if bottom > 0 else 0,
    )


def _fill(rows: list[bytearray], box: Box, cost: int) -> None:
    left, top, right, bottom = _cells(box)
    raised = _at_least(cost)
    for row in rows[top:bottom]:
        row[left:right] = row[left:right].translate(raised)


@cache
def _at_least(cost: int) -> bytes:
    return bytes(max(cost, old) for old in range(256))


def _trace(rows: list[bytearray], points: Iterable[Point], cost: int, reach: int) -> None:
    for x, y in points:
        _fill(rows, (int(x) - reach, int(y) - reach, int(x) + reach, int(y) + reach), cost)
