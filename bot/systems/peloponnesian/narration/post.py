"""A post in the making, and the events that it has still to tell."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import singledispatch
from typing import TypeVar

from bot.systems.peloponnesian.words import Words
from rules.core import Event
from rules.peloponnesian.view import WarView

Told = TypeVar("Told", bound=Event)


class Post:
    """A cause opens a line, and its consequences are added to it as sentences."""

    def __init__(self, before: WarView, events: Iterable[Event], after: WarView) -> None:
        self.before, self.after = before, after
        self.words = Words(after.scenario)
        self.untold = deque(events)
        self.holders: dict[str, str | None] = {}
        """The changes of control that the post has already made plain."""
        self._hero: str | None = None
        self._lines: list[str] = []
        self._remarks: list[str] = []
        self._lessons: list[str] = []
        self._open = False

    def he(self, leader: str) -> str:
        """A leader's name the first time that he is the subject, and "he" after that."""
        known, self._hero = self._hero == leader, leader
        return "he" if known else self.words.leader(leader)

    def line(self, text: str) -> None:
        self._lines.append(text)
        self._open = True

    def add(self, sentence: str) -> None:
        if self._open:
            self._lines[-1] += f" {sentence}"
        else:
            self.line(sentence)

    def block(self, text: str) -> None:
        """A list, a table or small print, to which nothing can be added."""
        self._lines.append(text)
        self._open, self._hero = False, None

    def remark(self, text: str) -> None:
        """Small print about where things now stand."""
        self._remarks.append(f"-# {text}")

    def explain(self, text: str) -> None:
        """Small print about a rule, which comes last."""
        self._lessons.append(f"-# {text}")

    def run(self, first: Told, key: Callable[[Told], object] = type) -> list[Told]:
        """An event, with those of its kind and key that come straight after it."""
        run = [first]
        while self.untold:
            following = self.untold[0]
            if not isinstance(following, type(first)) or key(following) != key(first):
                break
            run.append(following)
            self.untold.popleft()
        return run

    def written(self) -> list[str]:
        while self.untold:
            tell(self.untold.popleft(), self)
        return [*self._lines, *dict.fromkeys((*self._remarks, *self._lessons))]


@singledispatch
def tell(event: Event, post: Post) -> None:
    """Put an event into words. Each kind registers its own telling."""
    raise NotImplementedError(f"There are no words for {type(event).__name__}.")
