"""What a shield shows, so that no two groups of an army look alike."""

from itertools import product
from typing import NamedTuple

from renders.battlefield import emblems
from renders.battlefield.emblems import Outlines, disc
from rules.ancients.model.state import Position, Unit

_FLANKS: tuple[Outlines, ...] = (
    (),
    ("M38 0 L62 0 L62 100 L38 100 Z",),
    (disc(50, 24, 17), disc(50, 76, 17)),
    ("M50 8 L68 50 L50 92 L32 50 Z",),
    tuple(f"M32 {y} L68 {y} L68 {y + 16} L32 {y + 16} Z" for y in (6, 42, 78)),
)
_MARKINGS = sorted(product(_FLANKS, repeat=2), key=lambda pair: pair[0] != pair[1])
"""What stands left and right of an emblem. Matching pairs are the easiest to see, so come first."""


class Insignia(NamedTuple):
    emblem: Outlines
    flanks: tuple[Outlines, ...] = ((), ())
    elite: bool = False
    """Picked troops have the colours reversed."""


LEADER = Insignia(emblems.STAR)
BATTLE = Insignia(emblems.SWORDS)
VICTORY = Insignia(emblems.BANNER)


def of(position: Position, unit: Unit) -> Insignia:
    """Of the groups that share a look, the first is plain and the others have markings."""
    army, troop = position.army(unit.seat), position.troop(unit)
    elite = any(troop.elite)
    # Types that only a GM could bring on come last.
    codes = dict.fromkeys((*army.units.values(), *army.reserves, *army.troops))
    rank = [
        code
        for code in codes
        if army.troops[code].emblem is troop.emblem and any(army.troops[code].elite) == elite
    ].index(unit.code)
    return Insignia(emblems.DEVICES[troop.emblem], _MARKINGS[rank % len(_MARKINGS)], elite)
