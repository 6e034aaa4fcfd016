"""Each power's spaces as bits, for the questions that are about many spaces at once."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.peloponnesian.model.board import Bits


@dataclass(slots=True)
class Holdings:
    """An index of a war's markers and Forces, kept in step with them and never saved."""

    controlled: dict[str, Bits] = field(default_factory=dict)
    natural: dict[str, Bits] = field(default_factory=dict)
    """The spaces of which it is the natural side."""
    manned: dict[str, Bits] = field(default_factory=dict)
    """Where it has a Force."""

    def controlled_by(self, powers: Iterable[str]) -> Bits:
        spaces = 0
        for power in powers:
            spaces |= self.controlled[power]
        return spaces

    def garrisoned(self) -> Bits:
        """The spaces that hold their controller's Force, and no other."""
        own = foreign = 0
        for power, manned in self.manned.items():
            own |= manned & self.controlled[power]
            foreign |= manned & ~self.controlled[power]
        return own & ~foreign

    def add(self, power: str, manned: Bits) -> None:
        self.controlled[power], self.natural[power], self.manned[power] = 0, 0, manned

    def assign(self, space: Bits, controller: str | None, natural_side: str | None) -> None:
        if controller:
            self.controlled[controller] |= space
        if natural_side:
            self.natural[natural_side] |= space

    def release(self, space: Bits) -> None:
        others = ~space
        for power in self.controlled:
            self.controlled[power] &= others
            self.natural[power] &= others

    def copy(self) -> "Holdings":
        return Holdings(self.controlled.copy(), self.natural.copy(), self.manned.copy())
