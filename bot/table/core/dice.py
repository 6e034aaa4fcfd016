"""Committed dice: every face follows from a secret whose hash was posted beforehand."""

import hashlib
import hmac
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod

from bot.store.records import LoggedRoll, Table
from rules.core import Refusal, Roll, Throw
from rules.core.dice import Faces
from rules.core.names import Names, quoted

_DIGEST_VALUES = 1 << 256
MOST_FACES = 40
_MOST_ORDERED_THROWS = 6**4


def fresh_key(seed: int | None, purpose: str) -> str:
    """64 hex digits: unguessable, unless a test or a demo has given a seed."""
    if seed is None:
        return secrets.token_hex(32)
    return hashlib.sha256(f"{seed} {purpose}".encode()).hexdigest()


def commitment(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def face(key: str, number: int, die: int, sides: int) -> int:
    """Die `die` (from 0) of roll `number`. A digest in the uneven tail is tried again."""
    attempt = 0
    while True:
        digest = hmac.digest(key.encode(), f"{number}:{die}:{attempt}".encode(), "sha256")
        value = int.from_bytes(digest)
        if value < _DIGEST_VALUES - _DIGEST_VALUES % sides:
            return value % sides + 1
        attempt += 1


def all_faces(throw: Throw) -> Iterable[Faces]:
    """Every way for a throw to fall. Of many dice, the order is left out."""
    sides = range(1, throw.sides + 1)
    if throw.sides**throw.count <= _MOST_ORDERED_THROWS:
        return product(sides, repeat=throw.count)
    return combinations_with_replacement(sides, throw.count)


def chance_of(faces: Faces, throw: Throw) -> Fraction:
    """Of one of `all_faces`, with every order that it stands for."""
    throws, orders = throw.sides**throw.count, 1
    if throws > _MOST_ORDERED_THROWS:
        orders = factorial(throw.count) // prod(map(factorial, Counter(faces).values()))
    return Fraction(orders, throws)


def read_faces(text: str, sides: int, names: Sequence[str] = ()) -> Faces:
    """Faces as a GM types them: "3 5", "3+5", or by name."""
    words = text.strip(' "“”').replace(",", " ").replace("+", " ").split()
    if not 0 < len(words) <= MOST_FACES:
        raise Refusal(f"Give 1 to {MOST_FACES} faces with spaces between them, such as “3 5”.")
    numbers = {str(number): number for number in range(1, sides + 1)}
    named = Names("face", {number: [name] for number, name in enumerate(names, 1)})
    faces = []
    for word in words:
        if word not in numbers and (not names or word.isdigit()):
            raise Refusal(f"{quoted(word)} is not a face of this die. Use 1 to {sides}.")
        faces.append(numbers.get(word) or named.find(word))
    return tuple(faces)


def spell(faces: Faces, names: Sequence[str] = ()) -> str:
    return ", ".join(names[face - 1] for face in faces) if names else " ".join(map(str, faces))


def logged(throw: Throw, roll: Roll) -> LoggedRoll:
    return LoggedRoll(
        number=roll.number,
        kind=throw.kind,
        subject=throw.subject,
        label=throw.label,
        sides=throw.sides,
        faces=roll.faces,
        seat=throw.seat,
        outcome=throw.read(roll.faces) if throw.read and not throw.secret else "",
        lot=throw.lot,
        secret=throw.secret,
        by_gm=roll.by_gm,
        by_chance=roll.by_chance,
    )


def left_to_chance(roll: LoggedRoll) -> Sequence[int]:
    """The dice of a roll, from 0, that no GM has set."""
    return roll.by_chance if roll.by_gm else range(len(roll.faces))


def overruled(roll: LoggedRoll, faces: Faces) -> LoggedRoll:
    """A roll with a GM's faces. A die that he leaves as it fell is not one that he set."""
    untouched = tuple(die for die in left_to_chance(roll) if faces[die] == roll.faces[die])
    return roll.model_copy(update={"faces": faces, "by_gm": True, "by_chance": untouched})


class TableDice:
    """A game's own dice, with any faces that the GM has fixed in advance."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def roll(self, throw: Throw) -> Roll:
        table = self._table
        table.rolls += 1
        faces = [
            face(table.secrets[-1].key, table.rolls, d, throw.sides) for d in range(throw.count)
        ]
        fixed = [] if throw.secret or throw.lot else table.fixed_faces[: throw.count]
        if not fixed or max(fixed) > throw.sides:
            return Roll(table.rolls, tuple(faces))
        del table.fixed_faces[: len(fixed)]
        rest = tuple(range(len(fixed), throw.count))
        return Roll(table.rolls, (*fixed, *faces[len(fixed) :]), by_gm=True, by_chance=rest)
