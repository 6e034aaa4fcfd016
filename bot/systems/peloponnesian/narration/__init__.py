"""The story of the war, a segment at a time."""

from collections.abc import Sequence

from bot.systems.peloponnesian.narration import (
    combat,
    consequences,
    home_front,
    interceptions,
    leaders,
    marches,
    north,
    prospects,
    rebellion,
)
from bot.systems.peloponnesian.narration.account import Account
from bot.table.system import Part, Passage
from bot.table.wording import plain
from rules.core import Event, GameEnded, SegmentEnded
from rules.core.names import listing
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import SEGMENT_NAMES, Segment
from rules.peloponnesian.view import WarView

# Importing each of these modules registers its tellings.
__all__ = [
    "SPECTACLES",
    "combat",
    "home_front",
    "interceptions",
    "leaders",
    "marches",
    "moment",
    "narrate",
    "north",
]

SPECTACLES = ev.RevoltRolled, ev.SpreadRolled

_UNEVENTFUL = {
    SEGMENT_NAMES[segment]: news
    for segment, news in {
        Segment.LEADERS: "no leader is drawn",
        Segment.PLANNING: "every SCI is at 0 already",
        Segment.REGROUPING: "nobody regroups",
        Segment.INVESTMENT: "no siege is laid",
        Segment.BATTLES: "no battles",
        Segment.SIEGES: "no assaults",
        Segment.GOING_HOME: "no army goes home",
        Segment.SUPPRESSION: "no revolt is quelled",
        Segment.SPREAD: "no revolt spreads",
        Segment.HELOTS: "helots quiet",
        Segment.SURRENDER: "nobody surrenders",
        Segment.TURN_END: "the turn ends quietly",
    }.items()
}


def uneventful(*ends: SegmentEnded) -> str:
    """What did not happen in some idle segments."""
    news = (_UNEVENTFUL.get(end.name, f"nothing comes of {plain(end.name)}") for end in ends)
    return listing(news, most=len(ends))


def moment(view: WarView) -> str:
    """In plain text: "Turn 2 · Sieges"."""
    return f"Turn {view.turn} · {_segment(view)}"


def _segment(view: WarView) -> str:
    if view.active and not view.powers[view.active].passed:
        return f"{view.scenario.powers[view.active].adjective} operation"
    return view.segment_name


def narrate(passage: Passage[WarView]) -> list[Part]:
    """The segment's own story, and then a part for each roll on a revolt table."""
    events, after = passage.events, passage.after
    ends = [event for event in events if isinstance(event, SegmentEnded)]
    own = ends[-1] if ends and events[-1] is ends[-1] else None
    turn, name = (own.turn, own.name) if own else (after.turn, _segment(after))
    story, *rolls = rebellion.apart([*filter(_worth_telling, events)])
    parts = []
    if story or ends or any(isinstance(event, GameEnded) for event in events):
        spread = any(isinstance(event, ev.SpreadRolled) for event in story)
        account = _account(passage, story, [end for end in ends if end.idle])
        if spread:
            parts.append(account.part(turn, plain(name), "spread"))
        else:
            # Its picture stops short of the first roll, which has still to be told.
            parts.append(account.part(turn, plain(name), "", rolls[0][0] if rolls else None))
    return parts + [_account(passage, r).part(turn, plain(name), "revolt", r[0]) for r in rolls]


def _account(
    passage: Passage[WarView], events: Sequence[Event], idle: Sequence[SegmentEnded] = ()
) -> Account:
    account = Account(passage, events)
    if idle:
        account.aside(uneventful(*idle))
    account.tell_all()
    consequences.tell_scores(account)
    if events and not isinstance(events[0], ev.RevoltRolled):
        prospects.headway(account)
    if account.rumours:
        account.line(account.rumours[0])
    return account


def _worth_telling(event: Event) -> bool:
    """A march is told by its route, and not link by link."""
    return not (
        isinstance(event, SegmentEnded | GameEnded | ev.Moved) or consequences.implied(event)
    )
