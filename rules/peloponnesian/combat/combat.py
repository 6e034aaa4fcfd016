"""Which battles the Combat Phase brings on (PW-CMB, PW-BAT-2)."""

from functools import partial
from typing import NamedTuple

from rules.peloponnesian.combat.battle import fight
from rules.peloponnesian.combat.precedence import next_by_lot, next_in_rank
from rules.peloponnesian.combat.siege import lift_needless_sieges
from rules.peloponnesian.combat.strength import (
    Side,
    Sides,
    battle_kind,
    leader_of,
    side_in,
    troops_of,
)
from rules.peloponnesian.model.events import NullBattle
from rules.peloponnesian.model.state import Task, War
from rules.peloponnesian.model.terms import BattleCause, Cause
from rules.peloponnesian.position.changes import withdraw
from rules.peloponnesian.position.control import settle
from rules.peloponnesian.position.zones import bases_near, covers, zone
from rules.peloponnesian.revolts.consequences import reckon


class Clash(NamedTuple):
    site: str
    sides: Sides
    cause: BattleCause


def shared_space_clashes(war: War) -> dict[str, Clash]:
    """Enemies in one space with no siege marker, the later arrival named first (PW-CMB-1)."""
    clashes = {}
    for space, here in war.forces.items():
        if len(here) > 1 and space not in war.sieges:
            first = next(iter(here))
            if enemies := war.enemies_in(space, first):
                sides = (side_in(war, space, enemies[0]), side_in(war, space, first))
                clashes[space] = Clash(space, sides, BattleCause.SHARED_SPACE)
    return clashes


def zone_clashes(war: War, only: str | None = None) -> list[Clash]:
    """Forces standing in an enemy's zone, and able to fight it (PW-CMB-2, 4).

    With `only`, just the battles in which a Force in that space would fight.
    """
    if only is None:
        pairs = _facing(war)
    else:
        near = bases_near(war, only) if only in war.forces else []
        pairs = [pair for other in near for pair in ((only, other), (other, only))]
    clashes: dict[frozenset[Side], Clash] = {}
    for space, base in pairs:
        for power in war.forces[space] if base != space else ():
            for enemy in war.enemies_in(base, power):
                shut_in = _besieged(war, space, power) or _besieged(war, base, enemy)
                if not shut_in and covers(war, enemy, base, space, in_combat=True):
                    sides = (side_in(war, base, enemy), side_in(war, space, power))
                    clash, key = Clash(space, sides, BattleCause.ZONE), frozenset(sides)
                    mutual = clashes.get(key)
                    if mutual is None or _claim(war, clash) > _claim(war, mutual):
                        clashes[key] = clash
    return [clash for clash in clashes.values() if battle_kind(clash.sides)]


def _facing(war: War) -> list[tuple[str, str]]:
    """Each space that holds troops, with each base whose Force has enemies there in its zone."""
    pairs = {
        (space, base)
        for base, here in war.forces.items()
        for power, force in here.items()
        for space in zone(war, power, force.troops, base, in_combat=True)
        if space in war.forces and space != base and war.enemies_in(space, power)
    }
    places = list(war.forces)
    return sorted(pairs, key=lambda pair: (places.index(pair[0]), places.index(pair[1])))


def _besieged(war: War, space: str, power: str) -> bool:
    return war.hostile(power, war.sieges.get(space))


def _claim(war: War, clash: Clash) -> tuple[bool, int]:
    """When each covers the other, home ground is the site, or else the later power's space."""
    home_ground = any(
        p.home_bonus and p.capital == clash.site for p in war.scenario.powers.values()
    )
    return home_ground, max(war.order.index(stack.power) for stack in clash.sides[1])


def next_battle(war: War, task: Task) -> None:
    """One side always leaves the map, so no pair can meet twice (PW-CMB-3)."""
    lift_needless_sieges(war)
    if shared := shared_space_clashes(war):
        clash = shared[next_in_rank(war, list(shared), "battle")]
    elif clashes := zone_clashes(war):
        clash = next_by_lot(war, clashes, "battle", lambda c: c.site, partial(_name, war))
    else:
        return
    war.schedule(task)
    _resolve(war, clash)
    reckon(war)


def _name(war: War, clash: Clash) -> str:
    return " against ".join(war.place_name(side[0].space) for side in clash.sides)


def _resolve(war: War, clash: Clash) -> None:
    site, sides, cause = clash
    if kind := battle_kind(sides):
        leaving = fight(war, site, kind, sides, cause)
    else:
        leaving = list(gives_way(war, site, sides))
        powers = tuple(stack.power for side in sides for stack in side)
        war.tell(NullBattle(site, powers, tuple(stack.power for stack in leaving)))
    for stack in leaving:
        withdraw(war, stack.space, stack.power, Cause.BATTLE if kind else Cause.NULL_BATTLE)
    for side in sides:
        settle(war, side[0].space)


def gives_way(war: War, space: str, sides: Sides) -> Side:
    """The side that quits a space that ships share with enemy land SPs (PW-BAT-2)."""

    def strangers_to(power: str | None) -> list[Side]:
        return [side for side in sides if power not in war.friends(side[0].power)]

    ships = [side for side in sides if not troops_of(side).land]
    led = [side for side in sides if leader_of(war, side)]
    candidates = (
        [] if space in war.owners else ships,
        led,
        strangers_to(war.natural_side(space)) if len(led) == len(sides) else [],
        strangers_to(war.controller(space)),
        ships,
    )
    return next(group[0] for group in candidates if len(group) == 1)
