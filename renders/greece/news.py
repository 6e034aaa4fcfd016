"""What a run of events leaves to be marked on the map."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

from renders.greece import icons
from renders.greece.geography import site
from rules.core import Event
from rules.peloponnesian.model import events as happened
from rules.peloponnesian.model.terms import Cause, Ending
from rules.peloponnesian.view import WarView

QUIET = 3
"""Failed interceptions are marked only if there are no more notes than this."""


class Topic(IntEnum):
    """A space shows only its latest note on each topic. The weightiest come first."""

    NORTH = auto()
    CONTROL = auto()
    BATTLE = auto()
    SIEGE = auto()
    INTERCEPTION = auto()
    PLAN = auto()
    ESCAPE = auto()
    MUSTER = auto()


class Note(NamedTuple):
    space: str
    topic: Topic
    icon: str
    words: str
    power: str | None
    """Whose colour it bears."""
    place: str = ""
    """What it is about, if that is more than the one space."""


class Way(Enum):
    MARCH = auto()
    GATHERING = auto()
    PLANNED = auto()
    INTERCEPTION = auto()
    SPREAD = auto()


class Hop(NamedTuple):
    origin: str
    space: str
    way: Way
    power: str | None


@dataclass(frozen=True, slots=True)
class News:
    notes: tuple[Note, ...]
    hops: tuple[Hop, ...]
    won: frozenset[str]
    """The spaces that are not in the hands they began in."""

    @property
    def sites(self) -> set[str]:
        """The spaces where something happened, as against those where troops merely arrived."""
        return {note.space for note in self.notes if Topic.NORTH < note.topic < Topic.MUSTER}

    @property
    def climax(self) -> set[str]:
        """The spaces that were fought over or changed hands."""
        return {note.space for note in self.notes if Topic.NORTH < note.topic <= Topic.SIEGE}

    @property
    def scenes(self) -> set[str]:
        """Every space that is marked, routes and all."""
        marched = (space for hop in self.hops for space in (hop.origin, hop.space))
        return self.sites.union(marched, self.won)


def gather_news(view: WarView, events: Sequence[Event]) -> News:
    """A long stretch keeps its battles and lasting changes, and the details of only its end."""
    changes = [event for event in events if isinstance(event, happened.ControlChanged)]
    holders = {change.space: change.before for change in reversed(changes)}
    causes = {change.space: change.cause for change in changes}
    won = [space for space in causes if view.spaces[space].controller != holders[space]]

    recent = _recent(view, events)
    notes = [_new_holder(view, space) for space in won if causes[space] is not Cause.NORTH]
    notes += (note for event in events for note in _lasting(view, event, won))
    notes += (note for event in recent for note in _passing(view, event))
    if march := view.operation:
        notes.append(Note(march.objective, Topic.PLAN, icons.TARGET, "Objective", march.power))

    hops = [*_expedition(view, recent), *_moves(recent), *_spreads(view, events)]
    return News(_sift(notes), tuple(dict.fromkeys(hops)), frozenset(won))


def _recent(view: WarView, events: Sequence[Event]) -> Sequence[Event]:
    """From the last round of operations, so that each power can show its latest march."""
    starts = [n for n, event in enumerate(events) if isinstance(event, happened.OperationBegan)]
    return events[starts[-len(view.powers)] :] if len(starts) > len(view.powers) else events


def _sift(notes: Sequence[Note]) -> tuple[Note, ...]:
    """The latest notes, weightiest first, without those that weightier ones make trivial."""
    latest = {(note.space, note.topic): note for note in notes}
    eventful = any(topic < Topic.PLAN for _, topic in latest)
    trivial = {Topic.MUSTER: eventful, Topic.ESCAPE: len(latest) > QUIET}
    kept = (
        note
        for note in latest.values()
        if not trivial.get(note.topic)
        and not (note.topic is Topic.INTERCEPTION and (note.space, Topic.BATTLE) in latest)
    )
    return tuple(sorted(kept, key=lambda note: note.topic))


def _new_holder(view: WarView, space: str) -> Note:
    now = view.spaces[space]
    if now.controller is None:
        return Note(space, Topic.CONTROL, icons.FLAG, "Neutral", None)
    words = "Taken" if now.captor else f"Now {view.scenario.powers[now.controller].adjective}"
    return Note(space, Topic.CONTROL, icons.FLAG, words, now.controller)


def _lasting(view: WarView, event: Event, won: Sequence[str]) -> Iterator[Note]:
    north, helots = view.scenario.northern_states, view.scenario.helots
    match event:
        case happened.BattleFought(site=space, winner=None):
            yield Note(space, Topic.BATTLE, icons.SWORDS, "Drawn battle", None)
        case happened.BattleFought(site=space, winner=int(winner)):
            power = event.sides[winner].contingents[0].power
            words = f"{view.scenario.powers[power].adjective} victory"
            yield Note(space, Topic.BATTLE, icons.SWORDS, words, power)
        case happened.SiegeResolved(space=space, repulse=None):
            if view.spaces[space].controller == event.power and space in won:
                yield Note(space, Topic.CONTROL, icons.FLAG, "Falls", event.power)
        case happened.Revolted(space=space) if view.spaces[space].in_rebellion:
            if not view.spaces[space].captor:
                yield Note(space, Topic.CONTROL, icons.TORCH, "Revolts", event.favours)
        case happened.RebellionEnded(space=space) if space in won:
            if not view.spaces[space].in_rebellion:
                yield Note(space, Topic.CONTROL, icons.FLAG, "Revolt ends", event.owner)
        case happened.HelotsRose() if helots:
            capital = view.scenario.powers[event.power].capital
            yield Note(capital, Topic.SIEGE, icons.TORCH, "Helots rise", helots.roused_by)
        case happened.NorthJoined() if north:
            words = f"Now with {view.scenario.powers[event.power].phrase}"
            yield Note(
                _middle(north.spaces), Topic.NORTH, icons.FLAG, words, event.power, north.name
            )
        case happened.NorthLeft() if north:
            yield Note(
                _middle(north.spaces), Topic.NORTH, icons.FLAG, "Neutral again", None, north.name
            )


def _middle(spaces: Sequence[str]) -> str:
    return min(spaces, key=lambda a: sum(math.dist(site(a).at, site(b).at) for b in spaces))


def _passing(view: WarView, event: Event) -> Iterator[Note]:
    match event:
        case happened.SiegeLaid(space=space) if view.spaces[space].besieger:
            yield Note(space, Topic.SIEGE, icons.TOWER, "Besieged", event.power)
        case happened.SiegeLifted(space=space):
            yield Note(
                space, Topic.SIEGE, icons.TOWER, "Siege lifted", view.spaces[space].controller
            )
        case happened.SiegeResolved(space=space) if event.repulse:
            yield Note(space, Topic.SIEGE, icons.TOWER, "Holds out", event.defender)
        case happened.RebellionIncited(space=space, succeeded=False):
            yield Note(
                space, Topic.SIEGE, icons.TORCH, "Stays loyal", view.spaces[space].controller
            )
        case happened.InterceptionTried(space=space, succeeded=True):
            yield Note(space, Topic.INTERCEPTION, icons.SPEAR, "Intercepted", event.power)
        case happened.InterceptionTried(space=space):
            yield Note(space, Topic.ESCAPE, icons.SPEAR, "Slips past", event.target)
        case happened.OperationEnded(objective=space, ending=Ending.NO_ROUTE):
            yield Note(space, Topic.PLAN, icons.TARGET, "Out of reach", event.power)
        case happened.TroopsReturned(space=space):
            yield Note(space, Topic.MUSTER, icons.HOUSE, "Troops home", event.power)
        case happened.TroopsRaised(space=str(space)):
            yield Note(space, Topic.MUSTER, icons.HELMET, "New troops", event.power)
        case happened.LeaderDrawn(space=str(space)):
            yield Note(space, Topic.MUSTER, icons.HELMET, "New leader", event.power)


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
                way = Way.MARCH if event.troops or event.final else Way.GATHERING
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
