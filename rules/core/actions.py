"""Who plays, what they are asked, what they answer and how it ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.records import record


class Seat(NamedTuple):
    """A side that one player runs."""

    id: str
    name: str


class Action(NamedTuple):
    """One small choice. `str()` gives its text form, such as `objective thebes`."""

    verb: str
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.verb, *self.args))

    @classmethod
    def of(cls, text: str) -> "Action":
        """Undo `str()`. What a player typed goes through `Game.parse` instead."""
        verb, *args = text.split()
        return cls(verb, tuple(args))


class Course(NamedTuple):
    """A move that the general has weighed: an answer, and the plan for what follows it."""

    plan: tuple[Action, ...]
    worth: float
    """To the seat that is asked, from about -1 for a sure defeat to 1 for a sure win."""


@record
class Decision:
    """A question for one seat, with every legal answer. There is always at least one."""

    seat: str
    kind: str
    actions: Sequence[Action]
    order: str | None = None
    """The standing order that can settle it, if it interrupts a move or an automatic phase."""
    secret: bool = False
    """The answers depend on what only this seat knows, so even their number must not show."""
    silent: bool = False
    """Standing orders always answer it, because a pause would give a secret away."""

    @property
    def forced(self) -> bool:
        """Whether everyone can see that there is only one answer."""
        return len(self.actions) == 1 and not (self.secret or self.silent)


@dataclass(frozen=True, slots=True)
class Verdict:
    """How a game ended: the winning seats, if any, and a short id of the condition met."""

    winners: tuple[str, ...]
    condition: str
