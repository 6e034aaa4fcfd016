"""What is marked on a map: notes at spaces, and hops between them."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from rules.peloponnesian.model.terms import Contingent


class Topic(IntEnum):
    """A space shows only its latest note on each topic. The weightiest come first."""

    BATTLE = auto()
    CONTROL = auto()
    SIEGE = auto()
    NORTH = auto()
    INTERCEPTION = auto()
    PLAN = auto()
    RAVAGE = auto()
    ESCAPE = auto()
    MUSTER = auto()


class Note(NamedTuple):
    space: str
    topic: Topic
    icon: str
    words: str
    power: str | None
    """Whose colour it bears."""
    headline: str = ""
    """How it would head a picture, with `{}` for the place."""
    place: str = ""
    """What it is about, if that is more than the one space."""
    die: int | None = None
    fighters: tuple[Contingent, ...] = ()


class Way(Enum):
    MARCH = auto()
    GATHERING = auto()
    PLANNED = auto()
    INTERCEPTION = auto()
    HOMEWARD = auto()
    SPREAD = auto()
    UNREST = auto()
    """Revolt might have spread this way, and did not."""


class Hop(NamedTuple):
    origin: str
    space: str
    way: Way
    power: str | None


@dataclass(frozen=True, slots=True)
class News:
    notes: tuple[Note, ...] = ()
    hops: tuple[Hop, ...] = ()
    won: frozenset[str] = frozenset()
    """The spaces that are not in the hands they began in."""

    @property
    def sites(self) -> set[str]:
        """The spaces where something happened, as against those that troops only passed."""
        minor = Topic.NORTH, Topic.RAVAGE, Topic.MUSTER
        return {note.space for note in self.notes if note.topic not in minor}
