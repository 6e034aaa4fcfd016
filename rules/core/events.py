"""What happened, as data. Words and pictures are made from it elsewhere."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rules.core.actions import Verdict


class Modifier(NamedTuple):
    """One named addition to a roll."""

    name: str
    value: int


@dataclass(frozen=True, slots=True)
class Event:
    """Something that everyone may know: a secret lives in a seat's view, never in an event.

    Events are stored under their class and field names, so those are part of the save format.
    """

    rule: ClassVar[str] = ""
    """Its id in the rules manual."""
    reveals: ClassVar[bool] = False
    """It shows what was hidden, so it cannot be undone."""
    headline: ClassVar[bool] = False
    """A big moment, which watchers are called to see."""


@dataclass(frozen=True, slots=True)
class SegmentEnded(Event):
    """The engine stops here so that a map can be drawn. It is the last event of its step."""

    turn: int
    name: str
    """As a reader would say it: "Sieges", "Sparta's operation"."""
    idle: bool = False
    """Nothing was rolled, decided or changed, so it shares the next segment's picture."""
    closes_turn: bool = False


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    """The last event of the last step."""

    headline: ClassVar[bool] = True

    verdict: Verdict
