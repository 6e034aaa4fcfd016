"""An account of some events of the war in the making, and those that it has still to tell."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from functools import singledispatch
from typing import TypeVar

from bot.systems.peloponnesian.words import Words
from bot.systems.telling import Telling, credited
from bot.table.system import Passage
from rules.core import Event
from rules.peloponnesian.model.terms import Track
from rules.peloponnesian.view import WarView

Kind = TypeVar("Kind", bound=Event)


class Weight(IntEnum):
    """How much a piece of news matters."""

    OPENING = auto()
    PASS = auto()
    MARCH = auto()
    SETBACK = auto()
    ALLIANCE = auto()
    VICTORY = auto()
    CONQUEST = auto()
    REVOLT = auto()
    TURNING_POINT = auto()


def conquest(words: Words, space: str) -> Weight:
    return Weight.TURNING_POINT if space in words.scenario.homes else Weight.CONQUEST


class Account(Telling):
    """A cause opens a line, and its consequences are added to it as sentences."""

    def __init__(self, passage: Passage[WarView], events: Iterable[Event]) -> None:
        super().__init__()
        self.passage, self.before, self.after = passage, passage.before, passage.after
        self.words = Words(passage.after.scenario)
        self.untold = deque(events)
        self.holders: dict[str, str | None] = {}
        """The changes of control that it has already made plain."""
        self.ravaged: list[str] = []
        """On the march, and not yet told."""
        self.spent = 0
        """On troops, and not yet told."""
        self.scores: dict[str, Counter[Track]] = {}
        """What each power's tracks have gained and lost, which is told at the end."""
        self.rumours: list[str] = []
        """Sentences that lead on to the next post, and so come last."""

    def actor(self, power: str) -> str:
        """A power opening a headline, with whoever played it."""
        seat = self.words.scenario.powers[power].seat
        return credited(self.words.subject(power), self.passage.players.get(seat))

    def run(self, first: Kind, key: Callable[[Kind], object] = type) -> list[Kind]:
        """An event, with those of its kind and key that come straight after it."""
        run = [first]
        while self.untold:
            following = self.untold[0]
            if not isinstance(following, type(first)) or key(following) != key(first):
                break
            run.append(following)
            self.untold.popleft()
        return run

    def tell_all(self) -> None:
        while self.untold:
            tell(self.untold.popleft(), self)


@singledispatch
def tell(event: Event, account: Account) -> None:
    """Put an event into words. Each kind registers its own telling."""
    raise NotImplementedError(f"There are no words for {type(event).__name__}.")
