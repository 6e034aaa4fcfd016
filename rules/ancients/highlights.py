"""Reading events: which special rules came into play, and what should upset a plan."""

from collections.abc import Iterator, Sequence

from rules.ancients.model import events as ev
from rules.ancients.model.faces import Reading
from rules.ancients.model.scenario import Scenario
from rules.ancients.position.movement import is_charge
from rules.core import Event

_READINGS = {
    Reading.ARMY_SWORDS_MISS: "swords that never hit",
    Reading.HELMET_LIMIT: "helmet limit",
    Reading.ELITE_HIT: "elite helmets",
    Reading.PARRIED: "elite parry",
    Reading.HORSES_SHY: "horses shy from elephants",
}


def special_rules(scenario: Scenario, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        match event:
            case ev.DiceRolled():
                yield from (name for key, name in _READINGS.items() if key in event.readings)
                changes = [modifier.name for modifier in event.dice[1:]]
                if "rampart" in changes:
                    yield "attack across the wall"
                if "broken ground" in changes:
                    yield "combat on broken ground"
                if "full strength" in changes:
                    yield "warriors at full strength"
                yield from (f"{name} leads" for name in changes if name in scenario.commanders)
                if event.blow is ev.Blow.TRAMPLE:
                    yield "swords rolled again"
                if event.outflanked:
                    yield "outflanked"
            case ev.SavesRolled():
                yield "saving throws behind the wall"
            case ev.FlagsIgnored() if "steadiness" in event.reasons:
                yield "steadiness"
            case ev.FlagsIgnored() if "elite" in event.reasons:
                yield "elite steadiness"
            case ev.UnitMoved(ev.Motion.MOVE, unit=unit, path=path):
                if is_charge(scenario.armies[unit.seat].troops[unit.code], len(path)):
                    yield "warriors' charge"
            case ev.RampageBegan():
                yield "rampage"
            case ev.RetreatBarred():
                yield "crushed by elephants"
            case ev.UnitAbandoned():
                yield "war machine abandoned"
            case ev.CampLooted():
                yield "camp looted"
            case ev.ReservePlaced():
                yield "replacement"
            case ev.LeaderFreed():
                yield f"{event.leader.name} free to leave his guard"
            case ev.LeaderFled():
                yield f"{event.leader.name} fled"
            case ev.LeaderKilled() if scenario.commanders[event.leader.name].sudden_death:
                yield "sudden death"


def upsets(events: Sequence[Event], seat: str) -> bool:
    """Whether a side lost blocks or a leader, or was driven back."""
    for event in events:
        match event:
            case ev.BlocksLost(unit=piece) | ev.UnitMoved(ev.Motion.RETREAT, unit=piece):
                if piece.seat == seat:
                    return True
            case ev.LeaderKilled() if event.leader.seat == seat:
                return True
    return False
