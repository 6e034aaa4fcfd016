"""The last post of a game: a chart of its tracks, and a replay of its maps."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from bot.table.core import cutting, history
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.core.threads import Urgency
from bot.table.library import System
from bot.table.messages import PICTURE, Message
from bot.table.wording import lines
from renders.chart import draw_chart
from renders.picture import Picture
from renders.replay import animate, shrink
from rules.core import Event

UPLOAD_LIMIT = 8 * 1024 * 1024
MOST_FRAMES = 30


async def compose(referee: Referee, sitting: Sitting, last: int) -> list[Message]:
    steps = await history.line(referee, sitting.table.id, last)
    entries = await history.read_entries(referee, sitting.table.id, history.numbers(steps))
    segments = [[steps[0].number], *map(history.numbers, cutting.segments(steps[1:]))]
    if len(segments) < 3:
        return []

    def tracked() -> partial[Picture]:
        ends = [entries[segment[-1]] for segment in segments]
        tracks = [sitting.system.tracks(history.public_view(sitting, end)) for end in ends]
        moments = [end.step.moment for end in ends]
        return partial(draw_chart, sitting.table.title, list(zip(moments, tracks, strict=True)))

    def framed(run: Sequence[int]) -> partial[Picture]:
        passage = history.passage_of(sitting, entries, run)
        return partial(_still, sitting.system, passage.after, passage.events)

    async def paint(prepare: Callable[[], partial[Picture]]) -> Picture | None:
        """Nobody is waiting for it, so it gives way to every other game's maps."""
        drawing = await referee.work_through(sitting.table, prepare, Urgency.IDLE)
        return await referee.paint(sitting.table, drawing, Urgency.IDLE)

    stills = [await paint(partial(framed, run)) for run in _runs(segments)]
    chart = await paint(tracked)
    replay = await paint(lambda: partial(animate, [*filter(None, stills)], UPLOAD_LIMIT))
    pictures = [*filter(None, (chart, replay))]
    text = lines("**How it went**", *[PICTURE] * (len(pictures) - 1))
    return [Message(text, pictures)] if pictures else []


def _runs(segments: Sequence[Sequence[int]]) -> Iterator[Sequence[int]]:
    """The steps in each frame: the opening, then each segment, or each few if the game was long."""
    stride = -(-(len(segments) - 1) // (MOST_FRAMES - 1))
    yield segments[0]
    for start in range(1, len(segments), stride):
        yield [step for segment in segments[start : start + stride] for step in segment]


def _still(system: System, view: Any, events: Sequence[Event]) -> Picture:
    return shrink(system.draw(view, events))
