"""The sandboxes that are open. They are kept in memory alone, and are no part of any game."""

import asyncio
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import NamedTuple

from cachetools import TTLCache

from bot.store.records import LoggedRoll
from bot.table.core.hours import HOUR
from bot.table.system import Part
from rules.core import Action, Event, Faces

MOST_STOPS = 100
"""How far Back goes."""
_STOPS_KEPT = 15 * MOST_STOPS
_KEPT_FOR = 24 * HOUR


class Stretch(NamedTuple):
    """A segment, or as much of it as has been played, between two saved states."""

    before: bytes
    events: Sequence[Event]
    after: bytes
    parts: Sequence[Part]
    closed: bool
    name: str = ""
    """It differs if the stretch does."""


class Way(NamedTuple):
    """One way for a throw to go."""

    faces: Faces
    """Some that would give it."""
    outcome: str
    chance: Fraction


class Wanted(NamedTuple):
    """A throw that waits for its faces."""

    label: str
    dice: int
    sides: int
    face_names: Sequence[str]
    ways: Sequence[Way]


@dataclass(frozen=True, slots=True)
class Stop:
    """All of a sandbox at one moment."""

    state: bytes
    draft: Sequence[Sequence[str]] = ()
    plans: Mapping[str, Sequence[Action]] = field(default_factory=dict)
    stand_ins: frozenset[str] = frozenset()
    """The seats that the computer plays until the segment ends."""
    rolls: int = 0
    dealt: frozenset[str] = frozenset()
    """The seats whose hands a secret roll has changed."""
    wanted: Wanted | None = None
    made: Sequence[LoggedRoll] = ()
    """The rolls of the same step that came before the wanted one."""
    story: Sequence[Stretch] = ()
    read: int = 0
    """How many stretches of the story were over before the latest move."""
    line: Sequence[Action] = ()
    """What its owner's side played before any roll, and so could play in the game."""
    advised: bool = False
    """The computer chose some of that line."""
    parted: bool = False
    """A roll or the end of a segment has ended that line."""


@dataclass(slots=True)
class Sandbox:
    name: str
    game: int
    user: int
    """0 for one of a board page's spectators, whom only `name` tells apart."""
    seat: str | None
    """From whose view it was imagined."""
    step: int
    """The game's step that it began at."""
    head: int
    """The game's latest step when it was opened."""
    random: Random
    stops: list[Stop]
    chooses: bool = False
    """Each public throw waits for its owner."""
    version: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def stop(self) -> Stop:
        return self.stops[-1]

    def go_to(self, stop: Stop) -> None:
        self.stops = [*self.stops, stop][-MOST_STOPS:]


class Sandboxes:
    """A person has one for each game. Spectators have a shelf apart, so as to crowd nobody out."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.opened = 0
        self._shelves: list[TTLCache[Hashable, Sandbox]] = [
            TTLCache(_STOPS_KEPT, _KEPT_FOR, clock, lambda sandbox: len(sandbox.stops))
            for _ in ("spectators", "people")
        ]

    def find(self, game: int, user: int, name: str = "") -> Sandbox | None:
        """A person's sandbox, if it has this name or none is given."""
        found = self._shelves[bool(user)].get((game, user or name))
        return found if found and name in ("", found.name) else None

    def keep(self, sandbox: Sandbox) -> None:
        self._shelves[bool(sandbox.user)][sandbox.game, sandbox.user or sandbox.name] = sandbox

    def drop(self, sandbox: Sandbox) -> None:
        self._shelves[bool(sandbox.user)].pop((sandbox.game, sandbox.user or sandbox.name), None)
