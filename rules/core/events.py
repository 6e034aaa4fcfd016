"""What happened, as data. Words and pictures are made from it elsewhere."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, dataclass_transform

from rules.core.actions import Verdict


class Modifier(NamedTuple):
    """One named addition to a roll."""

    name: str
    value: int


@dataclass_transform(frozen_default=True)
class Event:
    """Something that everyone may know: a secret lives in a seat's view, never in an event.

    Each kind is a dataclass, stored under its class and field names: they are the format. As with
    a `record`, it is the type checker that holds it frozen.
    """

    rule: ClassVar[str] = ""
    """Its id in the rules manual."""
    reveals: ClassVar[bool] = False
    """It shows what was hidden, so it cannot be undone."""
    headline: ClassVar[bool] = False
    """A big moment, which watchers are called to see."""

    def __init_subclass__(cls) -> None:
        dataclass(unsafe_hash=True)(cls)


class SegmentEnded(Event):
    """The engine stops here so that a map can be drawn. It is the last event of its step."""

    turn: int
    name: str
    """As a reader would say it: "Sieges", "Sparta's operation"."""
    idle: bool = False
    """Nothing was rolled, decided or changed, so it shares the next segment's picture."""
    closes_turn: bool = False


class GameEnded(Event):
    """The last event of the last step."""

    headline = True
    verdict: Verdict


def event_types(module: str) -> tuple[type[Event], ...]:
    """The kinds that a module or package defines, and the two that every game has."""
    return tuple(k for k in Event.__subclasses__() if k.__module__.startswith((module, __name__)))
