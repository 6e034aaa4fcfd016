"""What the channel must be told anew after an overrule or a rewind, and which posts hold."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from bot.store.records import Entry, Post, Step
from bot.table.core import cutting, history
from bot.table.core.likeness import same_events
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.gm.corrections import briefed_under
from bot.table.gm.replay import RETURNS
from bot.table.system import Part, Passage


async def stories(referee: Referee, sitting: Sitting) -> list[tuple[int, int]]:
    """Post what is untold, and give the first and last step of every story of the game."""
    sitting.flush()
    queued = [post.steps for post in sitting.changes.posts if post.kind == "story"]
    stored = await referee.store.outbox.stories(sitting.table.id)
    return [*stored, *((steps[0], steps[-1]) for steps in queued)]


def cut_short(line: Sequence[Step], told: Sequence[tuple[int, int]]) -> list[Step]:
    """The steps that still stand of a post into whose middle a rewind has gone."""
    target = history.told_under(line[-1])
    if any(last == target for _, last in told):
        return []
    start = max((first for first, last in told if first <= target < last), default=target + 1)
    return [*takewhile(lambda s: start <= history.told_under(s) <= target, reversed(line))][::-1]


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
        self._disputed = tail[0].number
        self._was = [*lead, *tail]
        self._now = [*lead, *(entry.step for entry in new)]

    def posts(self, ends: Container[int]) -> list[Post]:
        """The posts to send, given the steps that the old ones end with.

        A new step that needs no post is marked with the old one's number.
        """
        posts = [*self._stories(ends), *self._briefs()]
        return sorted(posts, key=lambda post: post.steps[-1])

    def _stories(self, ends: Container[int]) -> Iterator[Post]:
        told = list(self._as_posted(ends))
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
            if untold and (found is not None or at == len(now)):
                yield from self._anew(untold)
                untold = []

    def _as_posted(self, ends: Container[int]) -> Iterator[list[Step]]:
        """The old steps of each post that could still stand."""
        run: list[Step] = []
        for step in self._was:
            if step.origin not in RETURNS:
                run.append(step)
            if history.told_under(step) in ends or step.closes == "turn" or step is self._was[-1]:
                # A post stands by its last step, and a rewind is never played again.
                ends_in_a_rewind = step.origin in RETURNS and step.number in ends
                if run and not (ends_in_a_rewind and step.number > self._disputed):
                    yield run
                run = []

    def _anew(self, steps: Sequence[Step]) -> Iterator[Post]:
        """Each post ends in a new step, so that it falls if the overrule is taken back."""
        numbers: list[int] = []
        for run in cutting.posts(steps):
            numbers += history.numbers(run)
            if numbers[-1] > self._disputed or run[-1] is steps[-1]:
                yield Post(kind="story", steps=numbers)
                numbers = []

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
            and self._words(told) == self._words(again)
        )

    def _words(self, steps: Sequence[Step]) -> list[Sequence[Part]]:
        narrate = self._sitting.system.narrate
        return [narrate(self._passage(segment)) for segment in cutting.segments(steps)]

    def _briefs(self) -> Iterator[Post]:
        brief, before = self._sitting.system.take_stock, _turns(self._was)
        for turn in _turns(self._now):
            old, last = next(before, None), turn[-1]
            if old and brief(self._passage(old)) == brief(self._passage(turn)):
                last.briefed_as = briefed_under(old[-1])
            else:
                last.briefed_as = last.number
                yield Post(kind="summary", steps=[last.number])

    def _passage(self, steps: Sequence[Step]) -> Passage[Any]:
        return history.passage_of(self._sitting, self._entries, history.numbers(steps))


def _turns(steps: Sequence[Step]) -> Iterator[Sequence[Step]]:
    """Each whole game turn that play went on from, and that so has a brief."""
    start = 0
    for end, step in enumerate(steps, 1):
        if step.closes == "turn" and not step.result:
            yield steps[start:end]
            start = end
