"""Which fortresses are besieged, and whether they fall (PW-SGE, PW-SC-5)."""

from collections.abc import Callable

from rules.peloponnesian.combat.precedence import next_in_rank
from rules.peloponnesian.model.checks import Check, named
from rules.peloponnesian.model.events import SiegeLaid, SiegeLifted, SiegeResolved
from rules.peloponnesian.model.house_rules import failed_siege_cost
from rules.peloponnesian.model.state import Task, War
from rules.peloponnesian.model.terms import Cause, Repulse, Track
from rules.peloponnesian.model.troops import Troops, combined
from rules.peloponnesian.position.changes import (
    VP_FOR_A_DEFEAT,
    VP_FOR_A_WIN,
    adjust,
    eliminate,
    ravage,
    withdraw,
)
from rules.peloponnesian.position.control import capture, settle, settle_everywhere
from rules.peloponnesian.revolts.consequences import reckon

PLUNDER = 300
ODDS_TO_INVEST = 5
ODDS_TO_SALLY = 3


def must_besiege(war: War, space: str, power: str) -> bool:
    """Whether a space is a fortress that only a siege can win for a power (PW-SGE-1)."""
    friends = war.friends(power)
    held = war.controller(space) in friends or war.natural_side(space) in friends
    return not held and war.fortified(space)


def garrison(war: War, space: str, besieger: str) -> Troops:
    return combined(war.troops(space, enemy) for enemy in war.enemies_in(space, besieger))


def against_long_walls(war: War, space: str, power: str) -> bool:
    walls = war.scenario.long_walls
    if walls is None or space not in (walls.city, walls.port):
        return False
    return war.hostile(power, walls.power) and war.forces[space][power].aimed


def besieger_of(war: War, space: str) -> str | None:
    """The power that would besiege a space as things stand (PW-SGE-1 to 3, 11)."""
    for power in war.forces.get(space, ()):
        if must_besiege(war, space, power) and war.leaders_in(space, power):
            enemies = war.enemies_in(space, power)
            if any(must_besiege(war, space, enemy) for enemy in enemies):
                return None
            army, defenders = war.troops(space, power), garrison(war, space, power)
            led = any(war.leaders_in(space, enemy) for enemy in enemies)
            overawed = not led and army.total - defenders.total >= ODDS_TO_INVEST
            walled_in = defenders.land - army.land < ODDS_TO_SALLY
            if not enemies or overawed or (walled_in and against_long_walls(war, space, power)):
                return power
    return None


def lay_sieges(war: War) -> None:
    for space in war.forces:
        if power := besieger_of(war, space):
            war.sieges[space] = power
            war.tell(
                SiegeLaid(
                    space,
                    power,
                    siege_leader(war, space, power),
                    war.troops(space, power),
                    war.controller(space),
                    garrison(war, space, power),
                    against_long_walls(war, space, power),
                )
            )


def lift_needless_sieges(war: War) -> None:
    """A fortress that has come over to its besieger needs no storming (PW-SGE-10)."""
    for space, power in list(war.sieges.items()):
        if not must_besiege(war, space, power):
            del war.sieges[space]
            war.tell(SiegeLifted(space, power, army_gone=False))


def lift_abandoned_sieges(war: War) -> None:
    for space, power in list(war.sieges.items()):
        if not (war.troops(space, power) and war.leaders_in(space, power)):
            del war.sieges[space]
            war.tell(SiegeLifted(space, power, army_gone=True))


def clear_the_lines(war: War) -> None:
    """Only an Army with its own siege marker may stay in a hostile fortress (PW-SGE-4)."""
    lift_abandoned_sieges(war)
    for space, power in [(space, power) for space, here in war.forces.items() for power in here]:
        if must_besiege(war, space, power) and war.sieges.get(space) != power:
            withdraw(war, space, power, Cause.NO_SIEGE)
    settle_everywhere(war)
    reckon(war)


def next_siege(war: War, task: Task) -> None:
    lift_needless_sieges(war)
    if war.sieges:
        war.schedule(task)
        resolve_siege(war, next_in_rank(war, list(war.sieges), "siege"))
        reckon(war)


def holds_without_a_roll(war: War, space: str, besieger: str) -> Repulse | None:
    return repulse_of(war, space, besieger, war.troops(space, besieger), war.controller)


def repulse_of(
    war: War, space: str, besieger: str, army: Troops, holder: Callable[[str], str | None]
) -> Repulse | None:
    """PW-SGE-6 and PW-SC-5, for an army and a map as the battles may leave them."""
    walls = war.scenario.long_walls
    if walls and space == walls.city:
        defenders = war.friends(walls.power)
        if besieger not in defenders and holder(walls.port) in defenders:
            return Repulse.LONG_WALLS
    if garrison(war, space, besieger).fleet > army.fleet:
        return Repulse.OUTNUMBERED_AT_SEA
    return None


def assault_check(war: War, leader: str) -> Check:
    return Check(4, named(tactics=war.scenario.leaders[leader].tactics))


def resolve_siege(war: War, space: str) -> None:
    """Storm a fortress or send the besiegers home (PW-SGE-6 to 9)."""
    power, defender = war.sieges.pop(space), war.controller(space)
    leader = siege_leader(war, space, power)
    check, roll = assault_check(war, leader), None
    if (repulse := holds_without_a_roll(war, space, power)) is None:
        label = f"siege of {war.place_name(space)}"
        roll, falls = check.roll(
            war.dice,
            ("siege", space),
            label,
            war.seat(power),
            yes="siege succeeds",
            no="siege fails",
        )
        repulse = None if falls else Repulse.ASSAULT_FAILED
    war.tell(
        SiegeResolved(space, power, leader, defender, roll, check.modifiers, check.needs, repulse)
    )
    if repulse:
        adjust(war, power, Track.SCI, -failed_siege_cost(war), Cause.SIEGE)
        withdraw(war, space, power, Cause.SIEGE)
        settle(war, space)
    else:
        _storm(war, space, power, defender)
    ravage(war, space, power)


def _storm(war: War, space: str, power: str, defender: str | None) -> None:
    for enemy in war.enemies_in(space, power):
        eliminate(war, space, enemy, war.troops(space, enemy), Cause.SIEGE)
        withdraw(war, space, enemy, Cause.SIEGE)
    adjust(war, power, Track.TREASURY, PLUNDER, Cause.SIEGE)
    adjust(war, power, Track.SCI, 1, Cause.SIEGE)
    adjust(war, power, Track.VP, VP_FOR_A_WIN, Cause.SIEGE)
    if defender:
        if space in war.owners and space not in war.rebels:
            adjust(war, defender, Track.SCI, -1, Cause.SIEGE)
        adjust(war, defender, Track.VP, VP_FOR_A_DEFEAT, Cause.SIEGE)
    capture(war, space, power, Cause.SIEGE)


def siege_leader(war: War, space: str, power: str) -> str:
    leader = war.commander(war.leaders_in(space, power))
    assert leader is not None
    return leader
