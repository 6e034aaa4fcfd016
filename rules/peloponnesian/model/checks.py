"""A die against a target number: one description gives both the odds and the result."""

from fractions import Fraction
from functools import lru_cache

from rules.core import Dice, Modifier, Roll, Throw
from rules.core.records import record

FACES = range(1, 7)


@lru_cache(maxsize=1024)
def named(**values: int) -> tuple[Modifier, ...]:
    """The modifiers that are not zero."""
    return tuple(Modifier(name.replace("_", " "), value) for name, value in values.items() if value)


@record
class Check:
    """It passes if the die and the modifiers total `needs` or more."""

    needs: int
    modifiers: tuple[Modifier, ...] = ()

    def passes(self, face: int) -> bool:
        for modifier in self.modifiers:
            face += modifier.value
        return face >= self.needs

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(map(self.passes, FACES)), len(FACES))

    def roll(
        self, dice: Dice, key: tuple[str, str], label: str, seat: str | None, *, yes: str, no: str
    ) -> tuple[Roll, bool]:
        """Roll under a (kind, subject) key, with a name for each outcome."""
        kind, subject = key
        throw = Throw(kind, subject, label, seat)
        throw.read = lambda faces: yes if self.passes(faces[0]) else no
        roll = dice.roll(throw)
        return roll, self.passes(roll.faces[0])
