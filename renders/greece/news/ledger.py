"""What a routine segment did for each power, as a figure and a remark."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from renders.greece.art.bands import signed
from renders.greece.art.sides import adjective, leader_name
from renders.lettering import legible
from rules.core import Event
from rules.peloponnesian.model import events as happened
from rules.peloponnesian.model.scenario import Measure
from rules.peloponnesian.model.terms import PassReason
from rules.peloponnesian.position.victory import Part
from rules.peloponnesian.view import WarView

TRACKS = {"Bellicosity": "bellicosity", "Talents": "treasury", "SCI": "sci", "VP": "vp"}
PLACINGS = "first", "second", "third", "last"
EXCUSES = {
    PassReason.CHOICE: "",
    PassReason.AUGURIES: "bad omens",
    PassReason.NO_LEADER: "no leader",
    PassReason.NO_TROOPS: "no troops to send",
}


class Entry(NamedTuple):
    figure: str
    remark: str
    change: int = 0
    progress: float | None = None
    """The share of the way to victory, if that is what it is about."""


def entries(before: WarView, events: Sequence[Event], after: WarView) -> dict[str, Entry]:
    """A power for which nothing moved shows how near it is to winning."""
    return {
        power: next(_told(events, after, power, before), None) or _nearest_victory(after, power)
        for power in after.powers
    }


def _told(events: Sequence[Event], after: WarView, power: str, before: WarView) -> Iterator[Entry]:
    old, new = before.powers[power], after.powers[power]
    moves = {name: (getattr(old, key), getattr(new, key)) for name, key in TRACKS.items()}
    for event in events:
        match event:
            case happened.RevenueCollected() if event.power == power:
                helots = f", less {event.penalty:,} for the helots" if event.penalty else ""
                remark = f"{event.rate} a space{helots}"
                yield _moved("Talents", *moves["Talents"], remark)
            case happened.BellicosityAdjusted() if event.power == power:
                causes = ", ".join(f"{name} {signed(value)}" for name, value in event.modifiers)
                remark = causes.capitalize() or "Its will is unshaken"
                yield _moved("Bellicosity", event.before, event.after, remark)
            case happened.Surrendered() if event.power == power:
                yield Entry(
                    "Surrenders", "Its homes are lost" if event.occupied else "No will to fight"
                )
            case happened.LeaderDrawn() if event.power == power and not _passes(events):
                yield _leader(after, event)
    moved = [_moved(name, *ends, "") for name, ends in moves.items() if ends[0] != ends[1]]
    if moved:
        rest = " · ".join(entry.figure for entry in moved[1:])
        fresh = "Confidence starts afresh" * (moves["SCI"][0] != new.sci == 0)
        yield moved[0]._replace(remark=rest or fresh)


def excuse(events: Sequence[Event]) -> str:
    """Why a power passed, if it had to."""
    return next((EXCUSES[event.reason] for event in _passes(events)), "")


def _passes(events: Sequence[Event]) -> list[happened.Passed]:
    return [event for event in events if isinstance(event, happened.Passed)]


def _moved(track: str, old: int, new: int, remark: str) -> Entry:
    figures = f"{old:,} → {new:,}" if old != new else f"stays {new:,}"
    return Entry(f"{track} {figures}".replace("-", "−"), remark, new - old)


def _leader(view: WarView, drawn: happened.LeaderDrawn) -> Entry:
    leader, name = view.scenario.leaders[drawn.leader], leader_name(view.scenario, drawn.leader)
    ratings = f"Tactics {leader.tactics}, strategy {leader.strategy}".replace("-", "−")
    placing = -1 if drawn.power == view.order[-1] else view.order.index(drawn.power)
    where = f"at {view.board.name(drawn.space)}" if drawn.space else "in exile"
    return Entry(f"{name} {where}", f"{ratings} · moves {PLACINGS[placing]}")


def _nearest_victory(view: WarView, power: str) -> Entry:
    seat = view.scenario.powers[power].seat
    goals = [goal for goal in view.goals if goal.victory.seat == seat]
    if not goals:
        tracks = view.powers[power]
        return Entry(f"Talents {tracks.treasury:,}", f"Bellicosity {tracks.bellicosity}")
    goal = max(
        goals, key=lambda goal: (min(_progress(view, p) for p in goal.parts), -len(goal.parts))
    )
    share = fmean(_progress(view, part) for part in goal.parts)
    part = min(goal.parts, key=lambda part: _progress(view, part))
    return Entry(_wanting(view, part), legible(goal.victory.title, ""), 0, share)


def _progress(view: WarView, part: Part) -> float:
    """How far a figure has come from where it began."""
    need = part.requirement
    powers = [view.scenario.powers[power] for power in need.powers]
    if part.met:
        return 1
    if need.area and need.at_most:
        began = sum(space in power.spaces for power in powers for space in need.area.spaces)
    elif need.area:
        began = 0
    else:
        began = sum(getattr(power, need.measure) for power in powers)
    share = (part.value - began) / (need.target - began) if need.target != began else 0
    return share if 0 < share < 1 else 0


def _wanting(view: WarView, part: Part) -> str:
    need = part.requirement
    if need.area and not need.at_most:
        return f"To win: {part.value} of {need.target}"
    what = {Measure.TREASURY: "talents", Measure.BELLICOSITY: "Bellicosity"}.get(
        need.measure, "spaces"
    )
    whose = adjective(view.scenario, need.powers[0])
    return f"{whose} {what} {part.value:,}, needs {need.target:,}"
