"""What the channel must be told anew after an overrule, and which of its posts hold as they are."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

from bot.store.records import Entry, Post, Step
from bot.table.core import history
from bot.table.core.likeness import same_events
from bot.table.core.sitting import Sitting
from bot.table.gm.corrections import briefed_under
from bot.table.gm.replay import RETURNS
from bot.table.system import Passage


class Retelling:
    """Sets a sitting's new steps beside the `tail` that they replace.

    `lead` is the rest of that game turn, before the tail. `old` has the entries of both.
    """

    def __init__(
        self, sitting: Sitting, old: Mapping[int, Entry], lead: Sequence[Step], tail: Sequence[Step]
    ) -> None:
        new = sitting.changes.entries
        self._sitting = sitting
        self._entries = {**old, **{entry.step.number: entry for entry in new}}
        self._was = [*lead, *tail]
        self._now = [*lead, *(entry.step for entry in new)]

    def posts(self, ends: Container[int]) -> list[Post]:
        """The posts to send, given the steps that the old ones end with.

        A new step that needs no post is marked with the old one's number.
        """
        posts = [*self._stories(ends), *self._briefs()]
        return sorted(posts, key=lambda post: post.steps[-1])

    def _stories(self, ends: Container[int]) -> Iterator[Post]:
        told = list(_as_posted(self._was, ends))
        now = [step for step in self._now if step.origin not in RETURNS]
        untold: list[Step] = []
        at = 0
        while at < len(now):
            found = next((i for i, run in enumerate(told) if self._repeats(run, now, at)), None)
            if found is None:
                untold.append(now[at])
                at += 1
            else:
                for original in told[found]:
                    now[at].told_as = history.told_under(original)
                    at += 1
                del told[: found + 1]
            if untold and (found is not None or untold[-1].closes or at == len(now)):
                with_map = untold[-1].closes == "turn"
                yield Post(kind="story", steps=history.numbers(untold), with_map=with_map)
                untold = []

    def _repeats(self, told: Sequence[Step], now: Sequence[Step], at: int) -> bool:
        if told[0] is now[at]:
            return now[at : at + len(told)] == told
        if (told[0].moment, told[0].action) != (now[at].moment, now[at].action):
            return False
        again, entries, system = now[at : at + len(told)], self._entries, self._sitting.system
        # The same events can read differently, as when a treasury is not what it was.
        return (
            len(again) == len(told)
            and all(
                same_events(system.game, entries[old.number].events, entries[new.number].events)
                for old, new in zip(told, again, strict=True)
            )
            and system.narrate(self._passage(told)) == system.narrate(self._passage(again))
        )

    def _briefs(self) -> Iterator[Post]:
        summarise, before = self._sitting.system.summarise, _turns(self._was)
        for turn in _turns(self._now):
            old, last = next(before, None), turn[-1]
            if old and summarise(self._passage(old)) == summarise(self._passage(turn)):
                last.briefed_as = briefed_under(old[-1])
            else:
                last.briefed_as = last.number
                yield Post(kind="summary", steps=[last.number])

    def _passage(self, steps: Sequence[Step]) -> Passage[Any]:
        return history.passage_of(self._sitting, self._entries, history.numbers(steps))


def _as_posted(steps: Sequence[Step], ends: Container[int]) -> Iterator[list[Step]]:
    """Steps cut where a post ended. One that is still unsent is taken to fill its segment."""
    run: list[Step] = []
    for step in steps:
        if step.origin not in RETURNS:
            run.append(step)
        if run and (step.closes or history.told_under(step) in ends or step is steps[-1]):
            yield run
            run = []


def _turns(steps: Sequence[Step]) -> Iterator[Sequence[Step]]:
    """Each whole game turn that play went on from, and that so has a brief."""
    start = 0
    for end, step in enumerate(steps, 1):
        if step.closes == "turn" and not step.result:
            yield steps[start:end]
            start = end
