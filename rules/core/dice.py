"""All chance: an engine describes a throw, and whoever runs it supplies the faces."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import floor
from random import Random
from typing import Protocol, TypeVar

from rules.core.records import record

Faces = tuple[int, ...]
T = TypeVar("T")


@dataclass(slots=True)
class Throw:
    """Dice about to be thrown. Faces run from 1 to `sides`.

    `kind` and `subject` are the key by which a roll keeps its faces when an earlier one is
    overruled, so they name what is at stake ("siege", "corinth") and hold no running count.
    """

    kind: str
    subject: str
    label: str
    seat: str | None = None
    count: int = 1
    sides: int = 6
    lot: bool = False
    """A pick among equals rather than a real die."""
    secret: bool = False
    """The faces are never shown while the game runs. The key and label must give nothing away."""
    face_names: tuple[str, ...] = ()
    read: Callable[[Faces], str] | None = None
    """Names the outcome of any faces ("siege fails"). Pure, and only called during the roll."""


@record
class Roll:
    """The faces that came up, under the number by which the table knows them."""

    number: int
    faces: Faces
    by_gm: bool = False
    by_chance: tuple[int, ...] = ()
    """The dice, from 0, that the GM left alone in a roll of which he set only some."""

    @property
    def total(self) -> int:
        return sum(self.faces)


class Dice(Protocol):
    def roll(self, throw: Throw) -> Roll: ...


def draw_lot(
    dice: Dice, kind: str, subject: str, label: str, among: Sequence[T], name: Callable[[T], str]
) -> tuple[T, Roll | None]:
    """Pick one of several in public. A lone candidate needs no roll."""
    if len(among) == 1:
        return among[0], None
    roll = dice.roll(
        Throw(
            kind, subject, label, sides=len(among), lot=True, read=lambda f: name(among[f[0] - 1])
        )
    )
    return among[roll.faces[0] - 1], roll


class DiceNeeded(Exception):
    """Play reached a throw for which there are no faces."""

    def __init__(self, throw: Throw) -> None:
        super().__init__(throw.label)
        self.throw = throw


class NoDice:
    """Refuses to roll, so that trying something out can never reveal a die."""

    def roll(self, throw: Throw) -> Roll:
        raise DiceNeeded(throw)


class RandomDice:
    """Seeded dice for self-play and for a computer player's imagination."""

    def __init__(self, random: Random) -> None:
        self._random = random.random
        self._number = 0

    def roll(self, throw: Throw) -> Roll:
        self._number += 1
        if throw.count == 1:
            return Roll(self._number, (floor(self._random() * throw.sides) + 1,))
        faces = [floor(self._random() * throw.sides) + 1 for _ in range(throw.count)]
        return Roll(self._number, tuple(faces))


class ScriptedDice:
    """Deals out given faces one die at a time, and remembers what was thrown."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.faces = deque(faces)
        self.thrown: list[Throw] = []

    def roll(self, throw: Throw) -> Roll:
        if len(self.faces) < throw.count:
            raise DiceNeeded(throw)
        faces = tuple(self.faces.popleft() for _ in range(throw.count))
        if not all(1 <= face <= throw.sides for face in faces):
            raise ValueError(f"{faces} do not fit {throw.label}, which has {throw.sides} sides")
        self.thrown.append(throw)
        return Roll(len(self.thrown), faces)
