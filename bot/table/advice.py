"""What a game system knows of chances and good moves, as data for the table to lay out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.core import Roll


class Tally(NamedTuple):
    """Something that a side rolls for."""

    name: str
    """As a heading: "Sieges won"."""
    chief: bool = False
    """It counts towards how lucky a side has been."""
    out_of: bool = True
    """Each gamble scores 1 or 0, so the tally reads "3 of 4"."""


@dataclass(frozen=True, slots=True)
class Gamble:
    """A roll, or a battle's two: what the rules gave it beforehand, and what came of it."""

    seat: str
    tally: Tally
    rolls: Sequence[Roll]
    chances: Mapping[int, Fraction]
    """Of each score. The more, the better for `seat`."""
    score: int
    swing: float = 0.0
    """What hung on it, times the square of the surprise, so that a likely result counts little."""
    story: str = ""
    """What came of it and against what odds, in a line of Markdown."""

    @property
    def expected(self) -> Fraction:
        return mean(self.chances)


def mean(chances: Mapping[int, Fraction]) -> Fraction:
    return sum((score * chance for score, chance in chances.items()), Fraction(0))


def win_or_lose(chance: Fraction) -> dict[int, Fraction]:
    return {1: chance, 0: 1 - chance}


class Advice(NamedTuple):
    """A good move, in Markdown."""

    move: str
    reason: str
    """One sentence."""
    chances: str
