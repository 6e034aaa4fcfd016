"""Turns what the outbox holds into messages: narration, maps and verdicts."""

import asyncio
import sqlite3
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from bot.store.errors import StorageError
from bot.store.records import Entry, Origin, Post
from bot.table.core import history, settings
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.roll_log import list_rolls, log_hash
from bot.table.core.sitting import Sitting
from bot.table.core.threads import Urgency, urgency_of
from bot.table.gm import corrections
from bot.table.messages import Message
from bot.table.posting import plainly
from bot.table.system import Passage
from bot.table.watching import export, story
from bot.table.wording import counted, lines, plain
from renders.chart import draw_chart
from renders.picture import Picture
from renders.replay import animate, shrink

UPLOAD_LIMIT = 8 * 1024 * 1024
MOST_FRAMES = 30


async def compose(referee: Referee, sitting: Sitting, post: Post) -> Message | None:
    """The message for a post, if there is anything to say.

    A failure of the database is raised, so that the post is held. Any other is tried once more,
    and then the post goes in its plain form.
    """
    for last_try in False, True:
        try:
            return await _composed(referee, sitting, post)
        except (StorageError, sqlite3.Error):
            raise
        except Exception as error:
            if last_try:
                reference = report(error, f"writing a {post.kind} for game {sitting.table.id}")
    why = f"A {post.kind} could not be written (reference `{reference}`)."
    return await plainly.rolls_of(referee, sitting, post, why)


async def _composed(referee: Referee, sitting: Sitting, post: Post) -> Message | None:
    match post.kind:
        case "story":
            return await _story(referee, sitting, post)
        case "map":
            return await _map(referee, sitting, post)
        case "summary":
            return await _summary(referee, sitting, post.steps[0])
        case "verdict":
            return await _verdict(referee, sitting, post)
        case "finale":
            async with referee.animating:
                return await _finale(referee, sitting, post.steps[0])
        case _:
            voided = await corrections.of_notice(referee, sitting.table, post)
            return Message(lines(post.text, voided), pings=post.pings)


def _watchers(sitting: Sitting) -> list[int]:
    return [m.user for m in sitting.table.members if m.watching and m.user is not None]


async def _story(referee: Referee, sitting: Sitting, post: Post) -> Message | None:
    system = sitting.system
    passage = await history.passage(referee, sitting, post.steps)
    text = system.narrate(passage)
    big = any(event.headline for event in passage.events)
    last = (await referee.store.games.entry(sitting.table.id, post.steps[-1])).step
    pictures: list[Picture] = []
    if post.with_map:
        # A map marks all of its segment, even if that was told in several posts.
        segment = await history.line(referee, sitting.table.id, last.number, last.segment_after)
        marked = await history.passage(referee, sitting, history.numbers(segment))
        every = settings.chosen(sitting.table, settings.MAPS) == "all"
        if every or last.closes == "turn" or any(event.headline for event in marked.events):
            pictures = await _pictures(referee, sitting, marked, every)
    if not text and not pictures:
        return None
    if not text:
        after = " after the GM's edit" if last.origin == Origin.EDIT else ""
        text = f"🗺️ The position{after}: **{plain(last.moment)}**"
    watchers = _watchers(sitting) if big and not last.result else []
    return Message(lines(text, history.footer(last.number)), pictures, pings=watchers)


async def _pictures(
    referee: Referee, sitting: Sitting, passage: Passage[Any], close_up: bool
) -> list[Picture]:
    system, table = sitting.system, sitting.table
    paint = partial(referee.paint, table, urgency=urgency_of(table))
    drawings = [system.close_up, system.draw] if close_up else [system.draw]
    pictures = await asyncio.gather(
        *(paint(partial(d, passage.after, passage.events)) for d in drawings)
    )
    return [picture for picture in pictures if picture]


async def _map(referee: Referee, sitting: Sitting, post: Post) -> Message | None:
    entry = await referee.store.games.entry(sitting.table.id, post.steps[0])
    picture = await referee.paint(
        sitting.table,
        lambda: sitting.system.draw(history.public_view(sitting, entry)),
        urgency_of(sitting.table),
    )
    text = post.text or f"**{plain(entry.step.moment)}**\n{history.footer(entry.step.number)}"
    return Message(text, [picture] if picture else [])


async def _summary(referee: Referee, sitting: Sitting, last: int) -> Message | None:
    entry = await referee.store.games.entry(sitting.table.id, last)
    steps = await history.line(referee, sitting.table.id, last, entry.step.turn_after)
    text = sitting.system.summarise(await history.passage(referee, sitting, history.numbers(steps)))
    return Message(f"📜 **The turn in brief**\n{text}") if text else None


async def _verdict(referee: Referee, sitting: Sitting, post: Post) -> Message:
    table, games, last = sitting.table, referee.store.games, post.steps[0]
    entry = await games.entry(table.id, last)
    assert entry.step.result
    overrides = sum(override.step <= last for override in await games.overrides(table.id))
    steps = await history.read_steps(referee, table.id, last)
    rolls_hash = await referee.work_through(
        table, lambda: log_hash(*list_rolls(steps, last)), urgency_of(table)
    )
    text = lines(
        story.verdict(sitting, entry, entry.step.result) + "\n",
        f"The GM made {counted(overrides, 'override')}."
        if overrides
        else "The GM made no overrides.",
        *(
            f"-# Dice secret, from roll #{secret.first_roll}: `{secret.key}`"
            for secret in table.secrets[: post.secrets]
        ),
        f"-# Roll log hash: `{rolls_hash}`",
        f"-# Record hash: `{await export.hash_at(referee, table, last)}`",
        "-# Anyone can check every roll and step with `/game export` and `keryx verify`.",
    )
    return Message(text, pings=list(dict.fromkeys([*table.players, *_watchers(sitting)])))


async def _finale(referee: Referee, sitting: Sitting, last: int) -> Message | None:
    steps = await history.line(referee, sitting.table.id, last)
    entries = await history.read_entries(referee, sitting.table.id, history.numbers(steps))
    segments = [[steps[0].number], *map(history.numbers, history.segments(steps[1:]))]
    if len(segments) < 3:
        return None

    def chart() -> Picture:
        ends = [entries[segment[-1]] for segment in segments]
        tracks = [sitting.system.tracks(history.public_view(sitting, end)) for end in ends]
        moments = [end.step.moment for end in ends]
        return draw_chart(sitting.table.title, list(zip(moments, tracks, strict=True)))

    # Nobody is waiting for these, so they give way to every other game's maps.
    paint = partial(referee.paint, sitting.table, urgency=Urgency.IDLE)
    stills = [await paint(partial(_still, sitting, entries, run)) for run in _runs(segments)]
    pictures = [picture] if (picture := await paint(chart)) else []
    try:
        animation = partial(animate, filter(None, stills), UPLOAD_LIMIT)
        pictures.append(await referee.work_through(sitting.table, animation, Urgency.IDLE))
    except Exception as error:
        report(error, f"animating game {sitting.table.id}")
    return Message("**How it went**", pictures) if pictures else None


def _runs(segments: Sequence[Sequence[int]]) -> Iterator[Sequence[int]]:
    """The steps in each frame: the opening, then each segment, or each few if the game was long."""
    stride = -(-(len(segments) - 1) // (MOST_FRAMES - 1))
    yield segments[0]
    for start in range(1, len(segments), stride):
        yield [step for segment in segments[start : start + stride] for step in segment]


def _still(sitting: Sitting, entries: dict[int, Entry], steps: Sequence[int]) -> Picture:
    passage = history.passage_of(sitting, entries, steps)
    return shrink(sitting.system.draw(passage.after, passage.events))
