"""Zones of influence, and who could intercept where (PW-ZOI, PW-INT-1, 4)."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.troops import Troops


class Threat(NamedTuple):
    """A Force in `base` that could intercept in `space`; `certain` if it needs no roll."""

    space: str
    power: str
    base: str
    troops: Troops
    certain: bool


def covers(war: War, power: str, base: str, space: str, *, in_combat: bool = False) -> bool:
    """Whether a power's Force in `base` has `space` in its zone."""
    return base == space or reaches(
        war, power, war.forces[base][power].troops, base, space, in_combat=in_combat
    )


def reaches(
    war: War, power: str, troops: Troops, base: str, space: str, *, in_combat: bool
) -> bool:
    """Whether these SPs in `base` would have another space in their zone."""
    board, walls = war.scenario.board, war.scenario.long_walls
    by_horse = space in board.by_land[base] and troops.horse > 0
    by_fleet = space in board.within_two_by_sea[base] and troops.fleet > 0
    if walls and (by_horse or by_fleet):
        inside = (walls.city, walls.port)
        if war.hostile(power, walls.power):
            return space not in inside
        if in_combat and base in inside:
            return by_fleet
    return by_horse or by_fleet


def bases_near(war: War, space: str) -> list[str]:
    return list(filter(war.scenario.board.within_reach[space].__contains__, war.forces))


def powers_covering(war: War, space: str) -> set[str]:
    return {
        power
        for base in bases_near(war, space)
        for power in war.forces[base]
        if covers(war, power, base, space)
    }


def threats(war: War, mover: str, space: str) -> list[Threat]:
    """Every Force that could intercept `mover`'s Expedition as it enters a space."""
    friends, isthmus = war.friends(mover), war.scenario.isthmus
    found = []
    for base in bases_near(war, space):
        for power, force in war.forces[base].items():
            if power not in friends:
                across = base != space and base in isthmus and space in isthmus
                certain = across and force.troops.land > 0
                if certain or covers(war, power, base, space):
                    found.append(Threat(space, power, base, force.troops, certain))
    return found


def open_threats(war: War, seat: str) -> Iterator[Threat]:
    """A seat's chances to intercept on this leg that it has not yet decided on, in route order."""
    march = war.expedition
    return (
        threat
        for space in march.route
        if space not in march.watches and (seat, space) not in march.declined
        for threat in threats(war, march.power, space)
        if war.seat(threat.power) == seat
    )
