"""The story as posts, which the channel, `/log`, the export and the board page all lay out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from bot.store.records import Entry, LoggedRoll, Origin, Step, Table
from bot.table.core import cutting, history, seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.core.threads import urgency_of
from bot.table.system import Part, Passage
from bot.table.wording import dotted, lines, plain, sentences
from rules.core import SegmentEnded
from rules.core.names import capital

_LONGEST_SO_FAR = 1300
"""It shares one message with the prompt."""
_STAND_INS = {Origin.COMPUTER: "computer", Origin.CLOCK: "out of time", Origin.GM: "the GM"}


@dataclass(frozen=True, slots=True)
class Told:
    """A part of a post, with the steps that it tells of."""

    part: Part
    steps: Sequence[Step]
    passage: Passage[Any]
    """All of its segment so far, even if an earlier post began it. Its picture shows this."""

    @property
    def step(self) -> int:
        return history.told_under(self.steps[-1])

    @property
    def rolls(self) -> list[LoggedRoll]:
        words = lines(*self.part.mattered, *self.part.routine)
        return [r for step in self.steps for r in step.rolls if f"🎲 #{r.number} " in words]

    @property
    def big(self) -> bool:
        return bool(self.part.spectacle) or any(event.headline for event in self.passage.events)

    @property
    def pictured(self) -> bool:
        """A segment has its picture once it is over, unless it was idle."""
        if self.part.spectacle or self.steps[-1].result:
            return True
        return any(isinstance(e, SegmentEnded) and not e.idle for e in self.passage.events)


async def read(referee: Referee, sitting: Sitting, numbers: Sequence[int]) -> list[list[Told]]:
    """The posts that some steps make: one as a rule, and one more for each spectacle."""
    table = sitting.table
    entries = await history.read_entries(referee, table.id, numbers)
    steps = [entries[number].step for number in numbers]
    begun = await history.line(referee, table.id, steps[0].parent, steps[0].segment_after)
    earlier = [(begun or steps)[0].parent, *history.numbers(begun)]
    entries |= await history.read_entries(referee, table.id, earlier)
    return await referee.work_out(
        table, lambda: tell(sitting, entries, steps, begun), urgency_of(table)
    )


def tell(
    sitting: Sitting,
    entries: Mapping[int, Entry],
    steps: Sequence[Step],
    begun: Sequence[Step] = (),
) -> list[list[Told]]:
    """`begun` are the steps of the first segment that an earlier post has told."""
    told: list[Told] = []
    for segment in cutting.segments(steps):
        own = whole = history.passage_of(sitting, entries, history.numbers(segment))
        if begun:
            whole = history.passage_of(sitting, entries, history.numbers([*begun, *segment]))
        players = _players(sitting.table, [*begun, *segment])
        parts = sitting.system.narrate(replace(own, players=players))
        told += [Told(part, segment, whole) for part in parts]
        begun = ()
    return [list(post) for _, post in groupby(told, lambda each: each.part.spectacle)]


def _players(table: Table, steps: Sequence[Step]) -> dict[str, str]:
    """Nobody is named for what was done before he took his seat."""
    players = {}
    for step in reversed(steps):
        if step.seat and step.origin.chosen:
            chair = table.chair(step.seat)
            if step.origin in _STAND_INS:
                players[step.seat] = _STAND_INS[step.origin]
            elif chair.user is not None and history.told_under(step) > chair.taken_at:
                players[step.seat] = plain(seats.name_of(table, chair.user))
    return players


def _lead(post: Sequence[Told]) -> Told:
    return max(post, key=lambda told: told.part.weight)


def heading(post: Sequence[Told]) -> str:
    part = _lead(post).part
    return dotted(part.turn, part.headline or part.segment)


def sections(post: Sequence[Told], in_full: bool = False) -> Iterator[str]:
    """The words of each part, with the post's heading over the first."""
    lead = _lead(post)
    for told in post:
        part, opens = told.part, told is post[0]
        title = f"### 🔥 {heading(post)}" if part.spectacle else f"**{heading(post)}**"
        words, label = part.mattered, part.segment if len(post) > 1 else ""
        if part.spectacle or (told is lead and opens and not words):
            label = ""
        elif told is lead and not words:
            words, label = [f"{part.headline}."], ""
        elif not words:
            # News that needs no more than its headline, as a pass does, is routine beside the lead.
            label = part.headline or label
        elif opens and told is not lead:
            words = [f"Before that: {words[0]}", *words[1:]]
        small_print = [*part.routine] or [""]
        small_print[0] = dotted(label, small_print[0])
        if in_full and part.working:
            small_print = [*filter(None, small_print), sentences(*part.working)]
        yield lines(
            title if opens else "",
            *words,
            *(f"-# {capital(line)}" for line in small_print[:-1]),
            history.footer(told.step, small_print[-1].removesuffix(".")),
        )


def written(post: Sequence[Told], in_full: bool = False) -> str:
    return lines(*sections(post, in_full))


async def so_far(referee: Referee, sitting: Sitting) -> str:
    """The turn that is being played, for its prompt. It is posted, with its map, when it ends."""
    if not sitting.table.untold:
        return ""
    text = lines(*map(written, await read(referee, sitting, sitting.table.untold)))
    if len(text) <= _LONGEST_SO_FAR:
        return text
    title = text.partition("\n")[0]
    latest = text[len(title) - _LONGEST_SO_FAR :].partition(" · ")[2]
    return lines(title, f"-# `/log` has the start of it. … {latest}")
