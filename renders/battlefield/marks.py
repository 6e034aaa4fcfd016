"""What has just happened, boiled down to what is marked on the field."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from renders.battlefield.arrows import Arrow
from rules.ancients.model import events as ev
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Leader
from rules.core import Event

DETAILED_CARDS = 2
"""A stretch with more cards than this shows only where pieces went, and the last card's blows."""
MOST_JOURNEYS = 12


@dataclass
class Marks:
    paths: list[tuple[Arrow, tuple[Hex, ...]]] = field(default_factory=list)
    blows: list[tuple[Arrow, Hex, Hex]] = field(default_factory=list)
    changes: dict[Hex, int] = field(default_factory=dict)
    """Blocks lost (below zero) or rallied, by where the unit now stands."""
    graves: dict[Hex, str] = field(default_factory=dict)
    """The seat that last lost a piece in each hex."""
    fallen: dict[Hex, Leader] = field(default_factory=dict)
    rampages: list[Hex] = field(default_factory=list)
    named: set[Hex] = field(default_factory=set)
    """Every hex that the story of these events would name."""

    @property
    def hexes(self) -> set[Hex]:
        trodden = (at for _, path in self.paths for at in path)
        return {*self.named, *trodden, *(at for _, *ends in self.blows for at in ends)}


def marks_of(events: Sequence[Event]) -> Marks:
    marks = Marks()
    long = sum(isinstance(event, ev.CardPlayed) for event in events) > DETAILED_CARDS
    origins: dict[Hex, Hex] = {}
    for event in events:
        marks.named.update(() if long else _places(event))
        match event:
            case ev.CardPlayed() if long:
                marks.blows.clear()
                marks.rampages.clear()
            case ev.UnitMoved(start=start, path=(*_, end)):
                if event.motion is not ev.Motion.ADVANCE:  # The attack's arrow already leads there.
                    marks.paths.append((_arrow_for(event.motion), (start, *event.path)))
                origins[end] = origins.pop(start, start)
                if long:
                    marks.graves.pop(end, None)
                if start in marks.changes:
                    marks.changes[end] = marks.changes.pop(start)
            case ev.LeaderMoved(path=(_, *_)):
                marks.paths.append((_arrow_for(event.motion), (event.start, *event.path)))
            case ev.LeaderFled(path=(_, *_)):
                marks.paths.append((Arrow.RETREAT, (event.start, *event.path)))
            case ev.AttackDeclared():
                marks.blows.append((Arrow.ATTACK, event.source, event.target))
            case ev.DiceRolled(blow=ev.Blow.FIRE):
                marks.blows.append((Arrow.FIRE, event.source, event.target))
            case ev.RampageBegan() | ev.RetreatBarred():
                marks.rampages.append(event.at)
                marks.blows += [(Arrow.RAMPAGE, event.at, victim) for victim in event.hexes]
            case ev.BlocksLost():
                marks.changes[event.at] = marks.changes.get(event.at, 0) - event.blocks
            case ev.Rallied():
                marks.changes[event.at] = marks.changes.get(event.at, 0) + 1
            case ev.UnitDestroyed() | ev.UnitAbandoned():
                marks.graves[event.at] = event.unit.seat
                marks.changes.pop(event.at, None)
                origins.pop(event.at, None)
            case ev.LeaderKilled():
                marks.graves[event.at] = event.leader.seat
                marks.fallen[event.at] = event.leader
    if long:
        journeys = [(start, end) for end, start in origins.items() if start != end]
        marks.paths = [(Arrow.MOVE, journey) for journey in journeys[-MOST_JOURNEYS:]]
    return marks


def _places(event: Event) -> list[Hex]:
    places = [getattr(event, name, None) for name in ("at", "start", "source", "target")]
    places += *getattr(event, "path", ())[-1:], *getattr(event, "hexes", ())
    return [at for at in places if at]


def _arrow_for(motion: ev.Motion) -> Arrow:
    return Arrow.RETREAT if motion in {ev.Motion.EVADE, ev.Motion.RETREAT} else Arrow.MOVE
