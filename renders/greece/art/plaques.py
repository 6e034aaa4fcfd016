"""What stands beside a space: its stacks, and the pointers to them."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from renders.greece.art import icons
from renders.greece.art.sides import Look, leader_name
from renders.lettering import Face, fit, length, write
from renders.palette import GOLD, INK, PARCHMENT, WHITE, Colour, mix
from renders.sprites import Point, Sketch, Sprite
from rules.peloponnesian.model.terms import Duty
from rules.peloponnesian.model.troops import NO_TROOPS, Troops, Unit
from rules.peloponnesian.view import ForceView, WarView

UNIT_ICONS = {
    Unit.GUARD: icons.SHIELD,
    Unit.HOPLITES: icons.HELMET,
    Unit.CAVALRY: icons.HORSE,
    Unit.SHIPS: icons.SHIP,
    Unit.ALLIED_HOPLITES: icons.HELMET,
    Unit.ALLIED_CAVALRY: icons.HORSE,
    Unit.ALLIED_SHIPS: icons.SHIP,
}
ALLIED = frozenset({Unit.ALLIED_HOPLITES, Unit.ALLIED_CAVALRY, Unit.ALLIED_SHIPS})

EDGE = 3
ROW, NAMEPLATE, FOOTNOTE, ICON = 36, 27, 20, 27
MOST_NAMES = 3


class Commander(NamedTuple):
    name: str
    ready: bool


class Plaque(NamedTuple):
    sprite: Sprite
    size: tuple[int, int]
    colour: Colour
    """Of the pointer to its space."""


class _Chip(NamedTuple):
    icon: str
    figure: str
    fill: Colour
    ink: Colour

    @property
    def width(self) -> int:
        return ICON + 10 + length(fit(self.figure, Face.HEAVY, 31))


def forces_shown(view: WarView) -> Iterator[ForceView]:
    """Every Force, and the Expedition."""
    yield from view.forces
    if (march := view.operation) and march.leader:
        yield ForceView(march.space, march.power, march.troops, NO_TROOPS, (march.leader,))


def stack_of(view: WarView, force: ForceView, look: Look, place: str = "") -> Plaque:
    commanders = tuple(
        Commander(leader_name(view.scenario, leader), view.leaders[leader].duty is Duty.READY)
        for leader in force.leaders
    )
    abroad = view.spaces[force.space].controller != force.power
    return stack(look, force.troops, commanders, abroad, place)


def tally_of(troops: Troops, colour: Colour, figure: str = "") -> Plaque:
    """Their total, or another `figure`, under the icon of their largest arm."""
    arms = {icons.HELMET: troops.foot, icons.HORSE: troops.horse, icons.SHIP: troops.fleet}
    return tally(colour, max(arms, key=arms.__getitem__), figure or str(troops.total))


@lru_cache(maxsize=112)
def stack(
    look: Look, troops: Troops, leaders: tuple[Commander, ...], abroad: bool, place: str = ""
) -> Plaque:
    """Leaders over troops, nationals dark and allies pale, and any `place` underneath.

    `abroad`, it bears its emblem.
    """
    dark = mix(look.colour, INK, 0.62)
    chips = [_Chip(look.emblem, "", dark, WHITE)] if abroad else []
    for unit, icon in UNIT_ICONS.items():
        if number := troops.number(unit):
            fill, ink = (PARCHMENT, look.colour) if unit in ALLIED else (look.colour, WHITE)
            chips.append(_Chip(icon, str(number), fill, ink))
    half = (len(chips) + 1) // 2
    rows = [row for row in ([chips] if len(chips) < 4 else [chips[:half], chips[half:]]) if row]
    if len(leaders) > MOST_NAMES:
        rest = leaders[MOST_NAMES - 1 :]
        others = Commander(f"{len(rest)} more", any(leader.ready for leader in rest))
        leaders = (*leaders[: MOST_NAMES - 1], others)
    names = [fit("★" * ready + name, Face.BOLD, 24, 170, 20) for name, ready in leaders]

    where = fit(place and f"at {place}", Face.BOLD, 20, 170)

    widths = [sum(chip.width for chip in row) for row in rows]
    inner = max([*widths, *(length(line) + 12 for line in (*names, where))])
    width, height = inner + 2 * EDGE, NAMEPLATE * len(names) + ROW * len(rows) + 2 * EDGE
    height += FOOTNOTE if place else 0
    sketch = _slab(width, height, dark)
    figures: list[tuple[Point, _Chip]] = []
    for number, row in enumerate(rows):
        x, y = float(EDGE), EDGE + NAMEPLATE * len(names) + ROW * number
        slack = (inner - widths[number]) / len(row)
        for chip in row:
            sketch.slab(
                (x + 0.5, y + 0.5, x + chip.width + slack - 0.5, y + ROW - 0.5), 5, chip.fill
            )
            sketch.icon(chip.icon, (x + slack / 2 + 4 + ICON / 2, y + ROW / 2), ICON, chip.ink)
            figures.append(((x + slack / 2 + ICON + 6, y + 28), chip))
            x += chip.width + slack

    sprite = sketch.finish()
    for at, chip in figures:
        write(sprite.image, at, fit(chip.figure, Face.HEAVY, 31), chip.ink)
    for number, line in enumerate(names):
        ink = GOLD if leaders[number].ready else WHITE
        write(sprite.image, (width / 2, EDGE + NAMEPLATE * number + 21), line, ink, "ms")
    write(sprite.image, (width / 2, height - EDGE - 4), where, PARCHMENT, "ms")
    return Plaque(sprite.with_shadow(), (width, height), dark)


@lru_cache(maxsize=128)
def tally(colour: Colour, icon: str, figure: str) -> Plaque:
    """A number of troops, in the least room."""
    line = fit(figure, Face.HEAVY, 26)
    width, height = length(line) + 35, 30
    sketch = _slab(width, height, colour)
    sketch.icon(icon, (16, 15), 21, WHITE)
    sprite = sketch.finish()
    write(sprite.image, (28, 23), line, WHITE)
    return Plaque(sprite, (width, height), colour)


@lru_cache(maxsize=320)
def pointer(reach: tuple[int, int], colour: Colour, rim: int = 18) -> Sprite:
    """A wedge from under a plaque, `reach` away, to the rim of its space."""
    x, y = reach
    distance = math.hypot(x, y) or 1
    across, down = x / distance, y / distance
    wedge = [
        (rim * across, rim * down),
        (x + 9 * down, y - 9 * across),
        (x - 9 * down, y + 9 * across),
    ]
    sketch = Sketch.around(wedge, 4)
    sketch.polygon(wedge, INK if colour == GOLD else WHITE, 1.6)
    sketch.polygon(wedge, colour)
    return sketch.finish()


def thread(reach: tuple[int, int]) -> Sprite:
    """From a space to its name, if that has had to stand apart."""
    sketch = Sketch.around([(0, 0), reach], 5)
    sketch.line([(0, 0), reach], PARCHMENT, 7)
    sketch.line([(0, 0), reach], INK, 3)
    return sketch.finish()


def _slab(width: int, height: int, colour: Colour) -> Sketch:
    sketch = Sketch((0, 0, width, height))
    sketch.slab((0, 0, width, height), 8, WHITE)
    sketch.slab((1.4, 1.4, width - 1.4, height - 1.4), 7, colour)
    return sketch
