"""From a run of events to its notes and hops."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from renders.greece.art import icons
from renders.greece.news import deeds
from renders.greece.news.notes import Hop, News, Note, Topic, Way
from rules.core import Event, SegmentEnded
from rules.peloponnesian.model import events as happened
from rules.peloponnesian.model.terms import Cause
from rules.peloponnesian.view import SpaceView, WarView

QUIET = 3
"""Failed interceptions are marked only if there are no more notes than this."""


def gather_news(view: WarView, events: Sequence[Event]) -> News:
    """A long stretch keeps its battles and lasting changes, and the details of only its end."""
    changes = [event for event in events if isinstance(event, happened.ControlChanged)]
    holders = {change.space: change.before for change in reversed(changes)}
    causes = {change.space: change.cause for change in changes}
    won = [space for space in causes if view.spaces[space].controller != holders[space]]

    recent = _recent(view, events)
    notes = [deeds.new_holder(view, space) for space in won if causes[space] is not Cause.NORTH]
    notes += (note for event in events for note in deeds.lasting(view, event, won))
    notes += (note for event in recent for note in deeds.passing(view, event))
    if march := view.operation:
        notes.append(Note(march.objective, Topic.PLAN, icons.TARGET, "Objective", march.power))

    hops = [*_expedition(view, recent), *_moves(recent), *_spreads(view, events)]
    return News(_sift(notes), tuple(dict.fromkeys(hops)), frozenset(won))


def moment(view: WarView, events: Sequence[Event]) -> tuple[int, str]:
    """The turn and the segment in which the events end."""
    for event in events[:-3:-1]:
        if isinstance(event, SegmentEnded):
            return event.turn, event.name
    return view.turn, view.segment_name


def edited(before: WarView, after: WarView) -> Iterator[Note]:
    """Each space that differs, since a GM's edit may leave no event."""
    for old, new in zip(before.spaces.values(), after.spaces.values(), strict=True):
        if words := _difference(old, new):
            power = next((force.power for force in new.forces), new.controller)
            yield Note(new.id, Topic.PLAN, icons.TARGET, words, power, f"{{}}: {words.lower()}")


def _difference(old: SpaceView, new: SpaceView) -> str:
    if old.ravaged != new.ravaged:
        return "Ravaged" if new.ravaged else "Restored"
    if old.besieger != new.besieger:
        return "Besieged" if new.besieger else "Siege lifted"
    if old.in_rebellion != new.in_rebellion:
        return "Revolts" if new.in_rebellion else "Revolt ends"
    if old.forces != new.forces:
        return "Forces changed" if new.forces else "Forces gone"
    return "" if old == new else "Changed"


def homeward(events: Sequence[Event]) -> Iterator[Hop]:
    """From each Force that went home, to where most troops of its kind arrived."""
    arrivals = [event for event in events if isinstance(event, happened.TroopsReturned)]
    for gone in events:
        if isinstance(gone, happened.SentHome):
            shares = {
                home.space: home.troops.common(gone.troops).total
                for home in arrivals
                if home.power == gone.power and home.troops.common(gone.troops)
            }
            if shares and gone.space not in shares:
                yield Hop(gone.space, max(shares, key=shares.__getitem__), Way.HOMEWARD, gone.power)


def _recent(view: WarView, events: Sequence[Event]) -> Sequence[Event]:
    """From the last round of operations, so that each power can show its latest march."""
    starts = [n for n, event in enumerate(events) if isinstance(event, happened.OperationBegan)]
    return events[starts[-len(view.powers)] :] if len(starts) > len(view.powers) else events


def _sift(notes: Sequence[Note]) -> tuple[Note, ...]:
    """The latest notes, weightiest first, without those that weightier ones make trivial."""
    latest: dict[tuple[str, Topic], Note] = {}
    for note in notes:
        earlier = latest.get(key := (note.space, note.topic), note)
        latest[key] = note._replace(fighters=note.fighters or earlier.fighters)
    topics = [topic for _, topic in latest if topic is not Topic.RAVAGE]
    trivial = {
        Topic.MUSTER: Topic.NORTH in topics or Topic.BATTLE in topics,
        Topic.ESCAPE: len(topics) > QUIET,
    }
    kept = (
        note
        for note in latest.values()
        if not trivial.get(note.topic)
        and not (note.topic is Topic.INTERCEPTION and (note.space, Topic.BATTLE) in latest)
    )
    return tuple(sorted(kept, key=lambda note: note.topic))


def _expedition(view: WarView, events: Sequence[Event]) -> Iterator[Hop]:
    """The way that an operation under way has come, unless the events show it, and will go."""
    if operation := view.operation:
        if not any(isinstance(event, happened.Moved) for event in events):
            for origin, space in pairwise(operation.trail):
                yield Hop(origin, space, Way.MARCH, operation.power)
        for origin, space in pairwise((operation.space, *operation.route)):
            yield Hop(origin, space, Way.PLANNED, operation.power)


def _moves(events: Sequence[Event]) -> Iterator[Hop]:
    for event in events:
        match event:
            case happened.Moved():
                way = Way.MARCH if event.final else Way.GATHERING
                yield Hop(event.origin, event.space, way, event.power)
            case happened.InterceptionTried(succeeded=True) if event.base != event.space:
                yield Hop(event.base, event.space, Way.INTERCEPTION, event.power)


def _spreads(view: WarView, events: Sequence[Event]) -> Iterator[Hop]:
    for event in events:
        if isinstance(event, happened.SpreadRolled):
            for roll in event.rolls:
                if roll.revolts and view.spaces[roll.space].in_rebellion:
                    yield from (
                        Hop(source, roll.space, Way.SPREAD, None) for source in roll.sources
                    )
