"""The story retold from the log: `/log`, `/recap` and the export's Markdown."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.store.records import Entry, Override, Result, Step, Table
from bot.table.core import cutting, endings, history, seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.counsel import hints
from bot.table.gm import corrections, record
from bot.table.gm.rulings import Ruling, review
from bot.table.messages import Button, Message
from bot.table.play import danger
from bot.table.watching import chronicle
from bot.table.wording import lines, plain
from rules.core import Refusal, Verdict
from rules.core.names import listing

_SEGMENTS_A_PAGE = 4
_REVERSED = "-# This override no longer stands: it has since been rewound or overruled."


def verdict(sitting: Sitting, entry: Entry, result: Result) -> str:
    """Who won and how, whether by the rules or by someone's word."""
    how = {
        endings.RESIGNATION: "by resignation",
        endings.FORFEIT: "on time",
        endings.ENDED_BY_GM: "by the GM's ruling",
        endings.AGREED_DRAW: "in a draw, by agreement",
        endings.ABANDONED: "unfinished, with no winner",
    }.get(result.condition)
    if how is None:
        view = history.public_view(sitting, entry)
        return sitting.system.verdict(view, Verdict(result.winners, result.condition))
    winners = plain(listing(sitting.table.chair(seat).name for seat in result.winners))
    return f"## 🏁 Victory for {winners}, {how}" if winners else f"## 🏁 The game ends {how}"


def describe(table: Table, ruling: Ruling) -> str:
    return lines(record.describe(table, ruling.override), "" if ruling.stands else _REVERSED)


def _told(
    sitting: Sitting,
    entries: Mapping[int, Entry],
    steps: Sequence[Step],
    overrides: Sequence[tuple[int, str]],
) -> list[str]:
    """The posts in full, under the channel's numbers, with the overrides in their places."""
    told = [(place, 1, text) for place, text in overrides]
    posts = (post for run in cutting.posts(steps) for post in chronicle.tell(sitting, entries, run))
    told += [(p[-1].steps[-1].number, 0, chronicle.written(p, in_full=True)) for p in posts]
    return [text for _, _, text in sorted(told, key=lambda item: item[:2])]


def whole_story(sitting: Sitting, entries: Mapping[int, Entry], made: Sequence[Override]) -> str:
    table = sitting.table
    every = [entries[number].step for number in sorted(entries)]
    steps = history.in_force(every, table.head)
    overrides = [(ruling.place, describe(table, ruling)) for ruling in review(every, made)]
    parts = [f"# {plain(table.title)}", seats.roster(table), sitting.system.briefing()]
    parts += _told(sitting, entries, steps, overrides)
    if steps and steps[-1].result:
        parts.append(verdict(sitting, entries[table.head], steps[-1].result))
    story = "\n\n".join(filter(None, [*parts, hints.taken(table)])).replace("\n-# ", "\n")
    # In a file a line break needs two spaces before it.
    return "\n".join(f"{line}  " if line else "" for line in story.split("\n")) + "\n"


async def rulings(referee: Referee, table: Table, steps: Sequence[Step]) -> list[Ruling]:
    made = (await referee.store.games.overrides(table.id))[: table.overrides]
    return await referee.work_out(table, lambda: review(steps, made)) if made else []


async def log(referee: Referee, caller: Caller, page: int = 1) -> Message:
    """The latest segments and overrides, or earlier ones a page at a time."""
    sitting = await referee.look(caller)
    table = sitting.table
    seats.require_started(table)
    every = await history.read_steps(referee, table.id, table.head)
    segments = cutting.segments(history.in_force(every, table.head))
    pages = -(-len(segments) // _SEGMENTS_A_PAGE)
    if not 1 <= page <= pages:
        raise Refusal(f"The log has pages 1 (the latest) to {pages}.")
    end = len(segments) - (page - 1) * _SEGMENTS_A_PAGE
    start = max(end - _SEGMENTS_A_PAGE, 0)
    shown = segments[start:end]
    after = segments[start - 1][-1].number if start else -1
    overrides = []
    for ruling in await rulings(referee, table, every):
        if after < ruling.place <= shown[-1][-1].number:
            text = describe(table, ruling)
            if ruling.between:
                text = lines(
                    text, await corrections.describe(referee, table, every, *ruling.between)
                )
            overrides.append((ruling.place, text))
    steps = [step for segment in shown for step in segment]
    numbers = [steps[0].parent, *history.numbers(steps)]
    entries = await history.read_entries(referee, table.id, numbers)
    told = await referee.work_out(table, lambda: _told(sitting, entries, steps, overrides))
    told = told or ["Nothing has happened yet."]
    buttons = [Button("Earlier", f"log:{page + 1}")] if page < pages else []
    buttons += [Button("Later", f"log:{page - 1}")] if page > 1 else []
    text = "\n\n".join([*told, f"-# Page {page} of {pages}, counting back from the latest"])
    return Message(text, rows=[buttons] if buttons else [], game=table.id)


async def recap(referee: Referee, caller: Caller, from_the_start: bool = False) -> Message:
    """What a player has missed since he last acted, or the whole story for anyone else."""
    sitting = await referee.look(caller)
    table, system = sitting.table, sitting.system
    if not table.head:
        return Message(await referee.work_out(table, system.briefing))
    chairs = [] if from_the_start else table.chairs_of(caller.user)
    since = max((chair.acted for chair in chairs), default=0)
    every = await history.read_steps(referee, table.id, table.head)
    steps = history.in_force(every[min(since, table.head - 1) :], table.head)
    passage = await history.passage(referee, sitting, history.numbers(steps))
    title = "Since your last move" if since else "The story so far"
    made = [r for r in await rulings(referee, table, every) if r.override.step >= since]
    result, his = sitting.head.step.result, [chair.seat for chair in chairs]
    text = lines(
        f"## {title}",
        await danger.for_caller(referee, sitting, caller),
        await referee.work_out(table, lambda: system.summarise(passage, his)),
        "" if since else seats.roster(table),
        *(describe(table, ruling) for ruling in made[-2:]),
        f"-# `/log` has {len(made) - 2} more overrides." if len(made) > 2 else "",
        verdict(sitting, sitting.head, result) if result else system.prompt(passage.after),
    )
    picture = await referee.paint(table, partial(system.draw, passage.after, passage.events, title))
    return Message(text, [picture] if picture else [])
