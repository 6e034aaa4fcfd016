"""The last post of a game: a chart of its tracks, and a replay of its maps."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.store.records import Entry
from bot.table.core import cutting, history
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.core.threads import Urgency
from bot.table.messages import PICTURE, Message
from bot.table.wording import lines
from renders.chart import draw_chart
from renders.picture import Picture
from renders.replay import animate, shrink

UPLOAD_LIMIT = 8 * 1024 * 1024
MOST_FRAMES = 30


async def compose(referee: Referee, sitting: Sitting, last: int) -> list[Message]:
    steps = await history.line(referee, sitting.table.id, last)
    entries = await history.read_entries(referee, sitting.table.id, history.numbers(steps))
    segments = [[steps[0].number], *map(history.numbers, cutting.segments(steps[1:]))]
    if len(segments) < 3:
        return []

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
    text = lines("**How it went**", *[PICTURE] * (len(pictures) - 1))
    return [Message(text, pictures)] if pictures else []


def _runs(segments: Sequence[Sequence[int]]) -> Iterator[Sequence[int]]:
    """The steps in each frame: the opening, then each segment, or each few if the game was long."""
    stride = -(-(len(segments) - 1) // (MOST_FRAMES - 1))
    yield segments[0]
    for start in range(1, len(segments), stride):
        yield [step for segment in segments[start : start + stride] for step in segment]


def _still(sitting: Sitting, entries: dict[int, Entry], steps: Sequence[int]) -> Picture:
    passage = history.passage_of(sitting, entries, steps)
    return shrink(sitting.system.draw(passage.after, passage.events))
