"""Turns what the outbox holds into messages: the story, maps and verdicts."""

import asyncio
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.store.errors import StorageError
from bot.store.records import Origin, Post
from bot.table.core import history, settings
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.core.threads import urgency_of
from bot.table.gm import corrections
from bot.table.messages import PICTURE, Button, Message
from bot.table.posting import finale, plainly, verdict
from bot.table.system import Passage
from bot.table.watching import chronicle
from bot.table.watching.chronicle import Told
from bot.table.wording import lines, plain
from renders.picture import Picture
from rules.core import SegmentEnded


async def compose(referee: Referee, sitting: Sitting, post: Post) -> list[Message]:
    """The messages of a post, if there is anything to say.

    A failure of the database is raised, so that the post is held. Any other is tried once more,
    and then the post goes in its plain form.
    """
    if not referee.medium.has_readers:
        return []
    for last_try in False, True:
        try:
            return await _composed(referee, sitting, post)
        except (StorageError, sqlite3.Error):
            raise
        except Exception as error:
            if last_try:
                reference = report(error, f"writing a {post.kind} for game {sitting.table.id}")
    why = f"A {post.kind} could not be written (reference `{reference}`)."
    return [await plainly.rolls_of(referee, sitting, post, why)]


async def _composed(referee: Referee, sitting: Sitting, post: Post) -> list[Message]:
    match post.kind:
        case "story":
            return await _story(referee, sitting, post)
        case "map":
            return [await _map(referee, sitting, post.steps[0], post.text)]
        case "summary":
            return [await _summary(referee, sitting, post.steps[0])]
        case "verdict":
            return [await _verdict(referee, sitting, post)]
        case "finale":
            async with referee.animating:
                return await finale.compose(referee, sitting, post.steps[0])
        case _:
            voided = await corrections.of_notice(referee, sitting.table, post)
            rows = [[Button(*button) for button in post.buttons]] if post.buttons else []
            text = lines(post.text, voided)
            return [Message(text, rows=rows, game=sitting.table.id, pings=post.pings)]


def _watchers(sitting: Sitting) -> list[int]:
    return [m.user for m in sitting.table.members if m.watching and m.user is not None]


async def _story(referee: Referee, sitting: Sitting, post: Post) -> list[Message]:
    posts = await chronicle.read(referee, sitting, post.steps)
    # Watchers are called to the spectacle itself, and not to what led up to it as well.
    spectacles = [each for each in posts if each[0].part.spectacle]
    called = spectacles or [each for each in posts if any(told.big for told in each)]
    last = (await referee.store.games.entry(sitting.table.id, post.steps[-1])).step
    messages = [
        await _illustrated(referee, sitting, each, pings=each in called and not last.result)
        for each in posts
    ]
    if post.with_map and last.origin == Origin.EDIT and not last.result:
        caption = f"🗺️ The position after the GM's edit: **{plain(last.moment)}**"
        text = lines(caption, history.footer(last.number))
        position = await _map(referee, sitting, last.number, text)
        if posts and not posts[0][0].part.spectacle:
            return [replace(messages[0], pictures=position.pictures), *messages[1:]]
        return [position, *messages]
    return messages


async def _illustrated(
    referee: Referee, sitting: Sitting, post: Sequence[Told], pings: bool
) -> Message:
    """Each part's picture goes under its own words."""
    table = sitting.table
    every = settings.chosen(table, settings.MAPS) == "all"

    async def picture(told: Told) -> Picture | None:
        if not (told.pictured and (every or told.big)):
            return None
        drawing = partial(sitting.system.draw_part, told.passage, told.part)
        return await referee.paint(table, drawing, urgency_of(table))

    pictures = await asyncio.gather(*map(picture, post))
    sections = zip(chronicle.sections(post), pictures, strict=True)
    text = lines(*(lines(words, PICTURE if drawn else "") for words, drawn in sections))
    return Message(
        text.removesuffix(f"\n{PICTURE}"),
        [drawn for drawn in pictures if drawn],
        pings=_watchers(sitting) if pings else [],
    )


async def _whole_map(referee: Referee, sitting: Sitting, passage: Passage[Any]) -> list[Picture]:
    drawing = partial(sitting.system.draw, passage.after, passage.events)
    picture = await referee.paint(sitting.table, drawing, urgency_of(sitting.table))
    return [picture] if picture else []


async def _map(referee: Referee, sitting: Sitting, step: int, text: str) -> Message:
    entry = await referee.store.games.entry(sitting.table.id, step)
    drawing = partial(sitting.system.draw, history.public_view(sitting, entry))
    picture = await referee.paint(sitting.table, drawing, urgency_of(sitting.table))
    text = text or lines(f"**{plain(entry.step.moment)}**", history.footer(step))
    return Message(text, [picture] if picture else [])


async def _summary(referee: Referee, sitting: Sitting, last: int) -> Message:
    entry = await referee.store.games.entry(sitting.table.id, last)
    turn = await history.turn_to(referee, sitting, entry.step)
    text = f"📜 **The turn in brief.** {sitting.system.take_stock(turn)}"
    number = max((e.turn for e in turn.events if isinstance(e, SegmentEnded)), default=0)
    seen = settings.chosen(sitting.table, settings.MAPS) == "all"
    if seen and number % sitting.system.turns_to_a_whole_map:
        return Message(text)
    return Message(text, await _whole_map(referee, sitting, turn))


async def _verdict(referee: Referee, sitting: Sitting, post: Post) -> Message:
    table = sitting.table
    entry = await referee.store.games.entry(table.id, post.steps[0])
    words = await verdict.compose(referee, sitting, entry, post.secrets)
    pings = list(dict.fromkeys([*table.players, *_watchers(sitting)]))
    turn = await history.turn_to(referee, sitting, entry.step)
    return replace(words, pictures=await _whole_map(referee, sitting, turn), pings=pings)
