"""Strength points, which split and merge freely (PW-PCS-2 to 4)."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache, reduce
from operator import add, mul, sub
from typing import NamedTuple

from rules.core import Unreadable
from rules.core.names import Names, quoted


class Unit(StrEnum):
    """A type and nationality of SP, in the order of the fields of `Troops`."""

    HOPLITES = "hoplites"
    CAVALRY = "cavalry"
    SHIPS = "ships"
    ALLIED_HOPLITES = "allied-hoplites"
    ALLIED_CAVALRY = "allied-cavalry"
    ALLIED_SHIPS = "allied-ships"
    GUARD = "guard"


UNITS = tuple(Unit)
CODES = dict(zip(UNITS, ("H", "C", "N", "aH", "aC", "aN", "G"), strict=True))

# The three arms, each in the order in which it takes losses (PW-LOSS-2).
Arm = tuple[Unit, ...]
FOOT: Arm = (Unit.HOPLITES, Unit.ALLIED_HOPLITES, Unit.GUARD)
HORSE: Arm = (Unit.CAVALRY, Unit.ALLIED_CAVALRY)
FLEET: Arm = (Unit.SHIPS, Unit.ALLIED_SHIPS)
LAND = FOOT + HORSE
NATIONAL = (Unit.HOPLITES, Unit.CAVALRY, Unit.SHIPS)

_INDEX = {unit: index for index, unit in enumerate(UNITS)}


_remembered = lru_cache(maxsize=4096)
"""The same few sums come up again and again, and are quicker looked up than done."""


@cache
def _mask(units: Arm) -> tuple[bool, ...]:
    return tuple(unit in units for unit in UNITS)


class Troops(NamedTuple):
    """SPs of one power. The first three fields are its nationals. False if there are none."""

    hoplites: int = 0
    cavalry: int = 0
    ships: int = 0
    allied_hoplites: int = 0
    allied_cavalry: int = 0
    allied_ships: int = 0
    guard: int = 0

    @classmethod
    @_remembered
    def of(cls, unit: Unit, number: int = 1) -> "Troops":
        return cls._make([number * wanted for wanted in _mask((unit,))])

    @property
    def foot(self) -> int:
        return self.hoplites + self.allied_hoplites + self.guard

    @property
    def horse(self) -> int:
        return self.cavalry + self.allied_cavalry

    @property
    def fleet(self) -> int:
        return self.ships + self.allied_ships

    @property
    def land(self) -> int:
        return sum(self) - self.ships - self.allied_ships

    @property
    def total(self) -> int:
        return sum(self)

    @_remembered
    def number(self, *units: Unit) -> int:
        return sum(self[_INDEX[unit]] for unit in units)

    @_remembered
    def units(self) -> tuple[tuple[Unit, int], ...]:
        """Each unit present, with its number."""
        return tuple((unit, number) for unit, number in zip(UNITS, self, strict=True) if number)

    @_remembered
    def only(self, units: Arm) -> "Troops":
        return Troops._make(map(mul, self, _mask(units)))

    def first(self, order: Iterable[Unit]) -> "Troops":
        """One SP of the first of these units that is present, if any is."""
        for unit in order:
            if self[_INDEX[unit]]:
                return Troops.of(unit)
        return NO_TROOPS

    @_remembered
    def plus(self, other: "Troops") -> "Troops":
        return Troops._make(map(add, self, other))

    @_remembered
    def minus(self, other: "Troops") -> "Troops":
        return Troops._make(map(sub, self, other))

    @_remembered
    def common(self, other: "Troops") -> "Troops":
        """As many of each unit as both have."""
        return Troops._make(map(min, self, other))

    def __bool__(self) -> bool:
        return self != NO_TROOPS

    def __str__(self) -> str:
        return " ".join(f"{number}{CODES[unit]}" for unit, number in self.units()) or "none"


NO_TROOPS = Troops()


def combined(groups: Iterable[Troops]) -> Troops:
    return reduce(Troops.plus, groups, NO_TROOPS)


def _spellings() -> dict[Unit, list[str]]:
    plain = {
        Unit.HOPLITES: ["hoplites", "hoplite", "H"],
        Unit.CAVALRY: ["cavalry", "horse", "C"],
        Unit.SHIPS: ["ships", "ship", "naval", "N"],
    }
    allied = {
        Unit(f"allied-{unit}"): [
            *(form.format(name) for name in names for form in ("allied {}", "{} allied")),
            f"a{CODES[unit]}",
        ]
        for unit, names in plain.items()
    }
    return plain | allied | {Unit.GUARD: ["Home Guard", "guard", "G", "H home guard"]}


UNIT_NAMES = Names("kind of troops", _spellings())


def read_troops(text: str) -> Troops:
    """Troops as people write them: "2H 4aH", "2H, 4H (Allied)", "3 allied hoplites" or "none"."""
    if text.strip().casefold() in ("none", "0"):
        return NO_TROOPS
    if not re.fullmatch(r"\s*([0-9]{1,3}[^0-9.-][^0-9]*)+", text) or re.search(r"-\s*[0-9]", text):
        raise Unreadable(
            f"{quoted(text)} is not a list of troops. Give a number before each kind, "
            "as in “2 hoplites, 1 allied cavalry” or “2H 1aC”."
        )
    return combined(
        Troops.of(UNIT_NAMES.find(re.sub(r"(?i)\band\b", "", name).strip(" ,")), int(number))
        for number, name in re.findall(r"([0-9]+)([^0-9]+)", text)
    )
