"""The record of every roll: how it is listed, hashed and checked."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from bot.store.records import Step
from bot.table.core import history
from bot.table.core.dice import commitment, face
from rules.core import Refusal


class _Listed(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class ListedRoll(_Listed):
    number: int
    label: str
    faces: list[int] = Field(min_length=1, max_length=1000)
    sides: int = Field(ge=1, le=1 << 32)
    set_by_gm: bool
    left_to_chance: list[int] = Field(default_factory=list)
    """The dice, from 0, that the GM left alone in a roll of which he set only some."""
    outcome: str
    seat: str | None
    step: int


class ListedSecret(_Listed):
    first_roll: int
    commitment: str
    secret: str | None


class Ledger(_Listed):
    """The part of an export that can be checked without the rules."""

    rolls: list[ListedRoll]
    """The public rolls in force, in the order of play."""
    other_rolls: list[ListedRoll]
    """Secret draws, and whatever was overruled or set aside."""
    secrets: list[ListedSecret] = Field(min_length=1)
    roll_log_hash: str | None


def list_rolls(steps: Sequence[Step], head: int) -> tuple[list[ListedRoll], list[ListedRoll]]:
    """The public rolls in force at `head`, and every other roll made up to then."""
    rolls = _listed(history.in_force(steps, head), secret=False)
    seen = {(roll.number, tuple(roll.faces), roll.set_by_gm) for roll in rolls}
    others = []
    for roll in _listed(steps[:head], secret=True):
        if (key := (roll.number, tuple(roll.faces), roll.set_by_gm)) not in seen:
            seen.add(key)
            others.append(roll)
    return rolls, others


def _listed(steps: Sequence[Step], secret: bool) -> list[ListedRoll]:
    return [
        ListedRoll(
            number=roll.number,
            label=roll.label,
            faces=list(roll.faces),
            sides=roll.sides,
            set_by_gm=roll.by_gm,
            left_to_chance=list(roll.by_chance),
            outcome=roll.outcome,
            seat=roll.seat,
            step=step.number,
        )
        for step in steps
        for roll in step.rolls
        if secret or not roll.secret
    ]


def log_hash(rolls: Sequence[ListedRoll], others: Sequence[ListedRoll]) -> str:
    """SHA-256 of a line for each roll in force, an empty line, and a line for each of the rest."""
    text = "\n".join([*map(_line, rolls), "", *map(_line, others)])
    return hashlib.sha256(text.encode()).hexdigest()


def _line(roll: ListedRoll) -> str:
    fields = roll.number, roll.sides, roll.faces, int(roll.set_by_gm), roll.label, roll.outcome
    return "|".join(map(str, fields))


def verify(ledger: Ledger) -> None:
    """Refuse a ledger unless every roll is there, in order, with the faces that were sealed."""
    keys = {}
    for sealed in ledger.secrets:
        if sealed.secret is None:
            raise Refusal("This game was still running. Export it again once it has ended.")
        if commitment(sealed.secret) != sealed.commitment:
            raise Refusal(
                f"The secret for rolls from #{sealed.first_roll} does not match its hash."
            )
        keys[sealed.first_roll] = sealed.secret
    every = [*ledger.rolls, *ledger.other_rolls]
    for roll in every:
        key = keys.get(max((first for first in keys if first <= roll.number), default=0))
        if key is None:
            raise Refusal(f"Roll #{roll.number} is under none of the secrets.")
        due = [face(key, roll.number, die, roll.sides) for die in range(len(roll.faces))]
        fair = [d for d in range(len(due)) if d in roll.left_to_chance or not roll.set_by_gm]
        if any(roll.faces[die] != due[die] for die in fair):
            raise Refusal(f"Roll #{roll.number} was changed: it shows {roll.faces}, not {due}.")
    numbers = {roll.number for roll in every}
    if missing := next((n for n in range(1, len(numbers) + 1) if n not in numbers), None):
        raise Refusal(f"Roll #{missing} has been dropped.")
    if twice := [n for n, count in Counter(r.number for r in ledger.rolls).items() if count > 1]:
        raise Refusal(f"Roll #{twice[0]} is listed twice.")
    if log_hash(ledger.rolls, ledger.other_rolls) != ledger.roll_log_hash:
        raise Refusal("The rolls do not match their hash: one was reordered, dropped or reworded.")
