"""The channel's story of the war, a post at a time."""

from collections.abc import Iterator, Sequence

from bot.systems.peloponnesian.narration import (
    combat,
    consequences,
    home_front,
    operations,
    rebellion,
)
from bot.systems.peloponnesian.narration.post import Post
from bot.table.system import Passage
from bot.table.wording import capital, lines, plain
from rules.core import Event, GameEnded, SegmentEnded
from rules.core.names import listing
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import SEGMENT_NAMES, Ending, Segment
from rules.peloponnesian.view import WarView

# Importing each of these modules registers its tellings.
__all__ = ["combat", "home_front", "ledger", "moment", "narrate", "operations", "rebellion"]

_UNEVENTFUL = {
    SEGMENT_NAMES[segment]: news
    for segment, news in {
        Segment.LEADERS: "no leader is drawn",
        Segment.PLANNING: "every SCI is at 0 already",
        Segment.REGROUPING: "no troops are on their way home",
        Segment.INVESTMENT: "no siege is laid",
        Segment.BATTLES: "no battle is fought",
        Segment.SIEGES: "no fortress is stormed",
        Segment.GOING_HOME: "no army goes home",
        Segment.SUPPRESSION: "no revolt is put down",
        Segment.SPREAD: "no revolt spreads",
        Segment.HELOTS: "the helots do not stir",
        Segment.SURRENDER: "nobody surrenders",
        Segment.TURN_END: "the turn ends quietly",
    }.items()
}


def uneventful(*ends: SegmentEnded) -> str:
    """What did not happen in some idle segments, as a sentence."""
    news = (_UNEVENTFUL.get(end.name, f"nothing comes of {plain(end.name)}") for end in ends)
    return f"{capital(listing(news, most=len(ends)))}."


def moment(view: WarView) -> str:
    """In plain text: "Turn 2 · Sieges"."""
    name = view.segment_name
    if view.active and not view.powers[view.active].passed:
        name = f"{view.scenario.powers[view.active].adjective} operation"
    return f"Turn {view.turn} · {name}"


def narrate(passage: Passage[WarView]) -> str:
    ends = [event for event in passage.events if isinstance(event, SegmentEnded)]
    told = Post(passage.before, _worth_telling(passage.events), passage.after).written()
    if not told and not ends:
        return ""
    own = ends[-1] if ends and passage.events[-1] is ends[-1] else None
    if own and own.idle:
        told = [uneventful(own)]
    heading = f"Turn {own.turn} · {own.name}" if own else moment(passage.after)
    if not own and isinstance(passage.events[-1], ev.TurnOrderSet):
        heading = f"Turn {passage.after.turn} · The war begins"
    idle = [end for end in ends if end.idle and end is not own]
    return lines(f"**{plain(heading)}**", f"-# {uneventful(*idle)}" if idle else "", *told)


def _worth_telling(events: Sequence[Event]) -> Iterator[Event]:
    """A march is told by its route, with all its ravages together at the end."""
    on_the_road = False
    ravages: list[Event] = []
    for event in events:
        match event:
            case SegmentEnded() | GameEnded():
                continue
            case ev.Moved() if on_the_road:
                continue
            case ev.Ravaged() if on_the_road:
                ravages.append(event)
                continue
            case ev.RouteChosen() | ev.Moved():
                on_the_road = True
            case ev.OperationEnded(ending=Ending.ARRIVED | Ending.NO_ROUTE):
                yield from ravages
                ravages = []
        if not consequences.implied(event):
            yield event
    yield from ravages
