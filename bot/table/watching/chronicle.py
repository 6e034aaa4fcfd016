"""The story retold from the log: `/log`, `/recap` and the export's Markdown."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.store.records import Entry, Override, Result, Step
from bot.table import endings, history, seats
from bot.table.gm import overrides
from bot.table.messages import Button, Message, lines
from bot.table.referee import Referee
from bot.table.sitting import Caller, Sitting
from bot.table.text import plain
from rules.core import Refusal, Verdict
from rules.core.names import listing

_SEGMENTS_A_PAGE = 4


def verdict(sitting: Sitting, entry: Entry, result: Result) -> str:
    """Who won and how, whether by the rules or by someone's word."""
    how = {
        endings.RESIGNATION: "by resignation",
        endings.FORFEIT: "on time",
        endings.ENDED_BY_GM: "by the GM's ruling",
    }.get(result.condition)
    if how is None:
        view = history.public_view(sitting, entry)
        return sitting.system.verdict(view, Verdict(result.winners, result.condition))
    winners = plain(listing(sitting.table.chair(seat).name for seat in result.winners))
    return f"## 🏁 Victory for {winners}, {how}" if winners else f"## 🏁 The game ends {how}"


def _told(
    sitting: Sitting,
    entries: Mapping[int, Entry],
    segments: Sequence[Sequence[Step]],
    rulings: Sequence[Override],
) -> list[str]:
    """Each segment's post, with the overrides in their places."""
    told = [(ruling.step, 1, overrides.describe(sitting.table, ruling)) for ruling in rulings]
    for segment in segments:
        passage = history.passage_of(sitting, entries, history.numbers(segment))
        if text := sitting.system.narrate(passage):
            told.append((segment[-1].number, 0, lines(text, history.footer(segment[-1].number))))
    return [text for _, _, text in sorted(told, key=lambda item: item[:2])]


def whole_story(sitting: Sitting, entries: Mapping[int, Entry], rulings: Sequence[Override]) -> str:
    table = sitting.table
    steps = history.in_force((entry.step for entry in entries.values()), table.head)
    parts = [f"# {plain(table.title)}", seats.roster(table), sitting.system.briefing()]
    parts += _told(sitting, entries, history.segments(steps), rulings)
    if steps and steps[-1].result:
        parts.append(verdict(sitting, entries[table.head], steps[-1].result))
    story = "\n\n".join(parts).replace("\n-# ", "\n")
    # Outside Discord a line break needs two spaces before it.
    return "\n".join(f"{line}  " if line else "" for line in story.split("\n")) + "\n"


async def log(referee: Referee, caller: Caller, page: int = 1) -> Message:
    """The latest segments and overrides, or earlier ones a page at a time."""
    sitting = await referee.look(caller)
    table, games = sitting.table, referee.store.games
    seats.require_started(table)
    segments = history.segments(await history.line(referee, table.id, table.head))
    pages = -(-len(segments) // _SEGMENTS_A_PAGE)
    if not 1 <= page <= pages:
        raise Refusal(f"The log has pages 1 (the latest) to {pages}.")
    end = len(segments) - (page - 1) * _SEGMENTS_A_PAGE
    start = max(end - _SEGMENTS_A_PAGE, 0)
    shown = segments[start:end]
    after = segments[start - 1][-1].number if start else -1
    rulings = [r for r in await games.overrides(table.id) if after < r.step <= shown[-1][-1].number]
    steps = [step for segment in shown for step in segment]
    entries = await games.entries(table.id, [steps[0].parent, *history.numbers(steps)])
    told = _told(sitting, entries, shown, rulings) or ["Nothing has happened yet."]
    buttons = [Button("Earlier", f"log:{page + 1}")] if page < pages else []
    buttons += [Button("Later", f"log:{page - 1}")] if page > 1 else []
    text = "\n\n".join([*told, f"-# Page {page} of {pages}, counting back from the latest"])
    return Message(text, rows=[buttons] if buttons else [], game=table.id)


async def recap(referee: Referee, caller: Caller, from_the_start: bool = False) -> Message:
    """What a player has missed since he last acted, or the whole story for anyone else."""
    sitting = await referee.look(caller)
    table, system = sitting.table, sitting.system
    if not table.head:
        return Message(system.briefing())
    since = 0 if from_the_start else max((c.acted for c in table.chairs_of(caller.user)), default=0)
    steps = await history.line(referee, table.id, table.head, min(since, table.head - 1))
    passage = await history.passage(referee, sitting, history.numbers(steps))
    title = "Since your last move" if since else "The story so far"
    rulings = [r for r in await referee.store.games.overrides(table.id) if r.step >= since]
    result = sitting.head.step.result
    text = lines(
        f"## {title}",
        "" if since else seats.roster(table),
        system.summarise(passage),
        *(overrides.describe(table, ruling) for ruling in rulings[-2:]),
        f"-# `/log` has {len(rulings) - 2} more overrides." if len(rulings) > 2 else "",
        verdict(sitting, sitting.head, result) if result else system.prompt(passage.after),
    )
    picture = await referee.painter.paint(
        partial(system.draw, passage.after, passage.events, title)
    )
    return Message(text, [picture] if picture else [])
