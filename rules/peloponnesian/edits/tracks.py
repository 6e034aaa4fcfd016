"""Editing a power: its tracks, its hostages and whether it has passed."""

import re
from collections.abc import Sequence
from functools import partial

from rules.core import Change, Edit, Illegal
from rules.core.amounts import amount
from rules.core.names import listing
from rules.peloponnesian.combat.battle import hold_hostages
from rules.peloponnesian.edits.fields import (
    YES_OR_NO,
    Field,
    always,
    as_meant,
    every_power,
    power_or_nobody,
    powers_or,
)
from rules.peloponnesian.model.events import HostagesFreed
from rules.peloponnesian.model.state import Hostages, Stage, War
from rules.peloponnesian.model.terms import Cause, Segment, Track
from rules.peloponnesian.position.changes import LIMITS, adjust

_TITLES = {
    Track.TREASURY: "treasury",
    Track.BELLICOSITY: "Bellicosity",
    Track.SCI: "SCI",
    Track.VP: "VP",
}


def set_track(track: Track, war: War, edit: Edit) -> Change:
    power = war.scenario.power_names.find(edit.target)
    before: int = getattr(war.tracks[power], track)
    what, (low, high) = f"{war.scenario.powers[power].adjective} {_TITLES[track]}", LIMITS[track]
    value = amount(as_meant(edit, "-−–+") if low < 0 else edit.value, before, signed=low < 0)
    if not low <= value <= high:
        limit = f"below {low:,}" if value < low else f"above {high:,}"
        raise Illegal(f"{what} cannot go {limit}, and this would make it {value:,}.")
    adjust(war, power, track, value - before, Cause.GM)
    return Change(what, f"{before:,}", f"{value:,}")


def _likely(track: Track, war: War, target: str) -> Sequence[str]:
    low, high = LIMITS[track]
    now: int = getattr(war.tracks[war.scenario.power_names.find(target)], track)
    steps = {Track.TREASURY: (100, 200, 300), Track.VP: (10, 15)}.get(track, (1,))
    values = [now] if track in (Track.TREASURY, Track.VP) else range(low, high + 1)
    return [
        *(f"={value}" if value < 0 else str(value) for value in values),
        *(f"+{step}" for step in steps if now + step <= high),
        *(f"minus {step}" for step in steps if now - step >= low),
    ]


def set_hostages(war: War, edit: Edit) -> Change:
    giver = war.scenario.power_names.find(edit.target)
    named = (power_or_nobody(war, name) for name in re.split(r",|\band\b", edit.value))
    holders = [power for power in dict.fromkeys(named) if power]
    if giver in holders:
        raise Illegal("A power cannot hold its own hostages. Name their captor, or none.")
    before = [held.holder for held in war.hostages if held.giver == giver]
    for holder in war.scenario.powers:
        if holder in holders and holder not in before:
            hold_hostages(war, Hostages(holder, giver, war.turn))
        elif holder in before and holder not in holders:
            war.hostages = tuple(held for held in war.hostages if held[:2] != (holder, giver))
            war.tell(HostagesFreed(holder, giver))
    states = (listing(map(war.power_name, sorted(each))) or "nobody" for each in (before, holders))
    return Change(f"The holder of {war.scenario.powers[giver].adjective} hostages", *states)


def set_passed(war: War, edit: Edit) -> Change:
    power, passed = war.scenario.power_names.find(edit.target), YES_OR_NO.find(edit.value)
    if war.segment is not Segment.OPERATIONS:
        raise Illegal("Powers pass only during operations. Rewind to them first.")
    if power == war.active and war.agenda[-1].stage is not Stage.NEXT_POWER:
        raise Illegal("It is that power's move. To pass for it, act for its player.")
    states = ["passed" if each else "still operating" for each in (power in war.passed, passed)]
    war.passed = tuple(other for other in war.passed if other != power) + (power,) * passed
    return Change(war.scenario.powers[power].name, *states)


def _track(track: Track, hint: str) -> Field:
    likely, change = partial(_likely, track), partial(set_track, track)
    return Field(track.value, f"a power → {hint}", every_power, likely, change)


FIELDS = (
    _track(Track.TREASURY, "talents, or a change such as +300"),
    _track(Track.BELLICOSITY, "0 to 12, or a change such as -1"),
    _track(Track.SCI, "=-6 to 6, or a change such as +1 or minus 1"),
    _track(Track.VP, "its victory points, or a change such as +10 or minus 10"),
    Field(
        "hostages",
        "the power that gave them → who holds them, or none",
        every_power,
        powers_or("none"),
        set_hostages,
    ),
    Field("passed", "a power → yes or no", every_power, always("yes", "no"), set_passed),
)
