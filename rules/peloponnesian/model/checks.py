"""A die against a target number: one description gives both the odds and the result."""

from dataclasses import dataclass
from fractions import Fraction

from rules.core import Dice, Modifier, Roll, Throw

FACES = range(1, 7)


def named(**values: int) -> tuple[Modifier, ...]:
    """The modifiers that are not zero."""
    return tuple(Modifier(name.replace("_", " "), value) for name, value in values.items() if value)


@dataclass(frozen=True, slots=True)
class Check:
    """It passes if the die and the modifiers total `needs` or more."""

    needs: int
    modifiers: tuple[Modifier, ...] = ()

    def passes(self, face: int) -> bool:
        return face + sum(modifier.value for modifier in self.modifiers) >= self.needs

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(map(self.passes, FACES)), len(FACES))

    def roll(
        self, dice: Dice, key: tuple[str, str], label: str, seat: str | None, *, yes: str, no: str
    ) -> tuple[Roll, bool]:
        """Roll under a (kind, subject) key, with a name for each outcome."""
        roll = dice.roll(Throw(*key, label, seat, read=lambda f: yes if self.passes(f[0]) else no))
        return roll, self.passes(roll.total)
