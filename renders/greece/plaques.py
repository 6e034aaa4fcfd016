"""What stands beside a space: its stacks, and tags that say what has just happened there."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import ImageDraw

from renders.greece import icons
from renders.greece.sides import Look
from renders.lettering import Face, fit, font
from renders.palette import GOLD, INK, PARCHMENT, WHITE, Colour, mix
from renders.sprites import Point, Sketch, Sprite
from rules.peloponnesian.model.troops import Troops, Unit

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
        return ICON + 10 + round(font(Face.HEAVY, 31).getlength(self.figure))


@lru_cache(maxsize=160)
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

    where, small = fit(place and f"at {place}", Face.BOLD, 20, 170)

    widths = [sum(chip.width for chip in row) for row in rows]
    inner = max(
        [*widths, *(round(face.getlength(text)) + 12 for text, face in (*names, (where, small)))]
    )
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
    pen = ImageDraw.Draw(sprite.image)
    for at, chip in figures:
        pen.text(at, chip.figure, chip.ink, font(Face.HEAVY, 31), "ls")
    for number, (text, face) in enumerate(names):
        ink = GOLD if leaders[number].ready else WHITE
        pen.text((width / 2, EDGE + NAMEPLATE * number + 21), text, ink, face, "ms")
    pen.text((width / 2, height - EDGE - 4), where, PARCHMENT, small, "ms")
    return Plaque(sprite.with_shadow(), (width, height), dark)


@lru_cache(maxsize=32)
def tag(icon: str, colour: Colour, place: str = "", words: str = "") -> Plaque:
    """A gold tag, with an icon in the colour of whoever did the deed.

    It names its place, since in a crowd it may have to stand nearer to another.
    """
    lines = (
        fit(place[:1].upper() + place[1:], Face.BOLD, 21, 250, 18),
        fit(words, Face.HEAVY, 28, 250, 22),
    )
    height = 54 if words else 46
    width = height + (round(max(face.getlength(text) for text, face in lines)) + 20 if words else 0)
    middle = height / 2
    sketch = Sketch((0, 0, width, height))
    sketch.slab((0, 0, width, height), middle, INK)
    sketch.slab((2, 2, width - 2, height - 2), middle - 2, GOLD)
    if words:
        sketch.disc((middle, middle), middle - 5, colour)
    # Alone, a coloured disc would pass for a town.
    sketch.icon(icon, (middle, middle), 29, WHITE if words else mix(colour, INK, 0.15))
    sprite = sketch.finish()
    for (text, face), baseline in zip(lines, (21, 44), strict=True):
        ImageDraw.Draw(sprite.image).text((height + 1, baseline), text, INK, face, "ls")
    return Plaque(sprite.with_shadow(), (width, height), GOLD)


@lru_cache(maxsize=160)
def pointer(reach: tuple[int, int], colour: Colour) -> Sprite:
    """A wedge from under a plaque, `reach` away, to the rim of its space."""
    x, y = reach
    length = math.hypot(x, y)
    across, down = x / length, y / length
    wedge = [
        (18 * across, 18 * down),
        (x + 9 * down, y - 9 * across),
        (x - 9 * down, y + 9 * across),
    ]
    sketch = Sketch.around(wedge, 4)
    sketch.polygon(wedge, INK if colour == GOLD else WHITE, 1.6)
    sketch.polygon(wedge, colour)
    return sketch.finish()


def _slab(width: int, height: int, colour: Colour) -> Sketch:
    sketch = Sketch((0, 0, width, height))
    sketch.slab((0, 0, width, height), 8, WHITE)
    sketch.slab((1.4, 1.4, width - 1.4, height - 1.4), 7, colour)
    return sketch
