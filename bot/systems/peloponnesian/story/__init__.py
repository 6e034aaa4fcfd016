"""The channel's story of the war, a post at a time."""

from collections.abc import Iterator, Sequence

from bot.systems.peloponnesian.story import combat, home_front, ledger, operations, rebellion
from bot.systems.peloponnesian.story.post import Post
from bot.table.messages import lines
from bot.table.system import Passage
from bot.table.text import plain
from rules.core import Event, GameEnded, SegmentEnded
from rules.core.names import listing
from rules.peloponnesian.events import Moved, RouteChosen, TurnOrderSet
from rules.peloponnesian.view import WarView

__all__ = ["combat", "home_front", "ledger", "moment", "narrate", "operations", "rebellion"]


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
        told = ["Nothing changes."]
    heading = f"Turn {own.turn} · {own.name}" if own else moment(passage.after)
    if not own and isinstance(passage.events[-1], TurnOrderSet):
        heading = f"Turn {passage.after.turn} · The war begins"
    idle = listing((plain(end.name) for end in ends if end.idle and end is not own), "or")
    return lines(f"**{plain(heading)}**", f"-# Nothing happened in {idle}." if idle else "", *told)


def _worth_telling(events: Sequence[Event]) -> Iterator[Event]:
    """A march is told by its route, and some consequences are part of their cause's sentence."""
    on_the_road = False
    for event in events:
        retraced = on_the_road and isinstance(event, Moved)
        on_the_road = on_the_road or isinstance(event, RouteChosen | Moved)
        if not (retraced or isinstance(event, SegmentEnded | GameEnded) or ledger.implied(event)):
            yield event
