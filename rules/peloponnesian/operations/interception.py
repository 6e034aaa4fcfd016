"""Interception, and the skirmish or battle that it brings (PW-INT)."""

from collections.abc import Sequence

from rules.core import Action, Roll, Throw
from rules.peloponnesian.combat.battle import bleed, fight
from rules.peloponnesian.combat.strength import (
    Stack,
    battle_kind,
    expedition_stack,
    force_stack,
    loss_order,
)
from rules.peloponnesian.model.actions import DECLINE, INTERCEPT_ALL, naming
from rules.peloponnesian.model.board import Terrain
from rules.peloponnesian.model.checks import Check
from rules.peloponnesian.model.events import (
    InterceptionDeclined,
    InterceptionTried,
    NullBattle,
    Skirmished,
)
from rules.peloponnesian.model.state import Task, War, Watch
from rules.peloponnesian.model.terms import BattleCause, Cause, Contingent, Ending
from rules.peloponnesian.model.troops import NO_TROOPS, Troops, Unit
from rules.peloponnesian.operations.expedition import disperse, end_operation
from rules.peloponnesian.position.changes import withdraw
from rules.peloponnesian.position.control import settle
from rules.peloponnesian.position.zones import Threat, open_threats, threats
from rules.peloponnesian.revolts.consequences import reckon, reckon_if_due

INTERCEPTION = Check(4)
HIGH_DICE = 11
LARGE_FORCES = 8


# The defender decides for a whole leg before it is marched.


def action_for(war: War, threat: Threat) -> Action:
    if threat.power in war.scenario.sharing_a_seat:
        return naming("intercept", threat.space, threat.base, threat.power)
    return naming("intercept", threat.space, threat.base)


def strongest(candidates: Sequence[Threat]) -> Threat:
    if len(candidates) == 1:
        return candidates[0]
    return max(candidates, key=lambda threat: (threat.troops.total, threat.certain))


def options(war: War, task: Task) -> list[Action]:
    seat = war.seat(task.power)
    if war.rehearser not in (None, seat) or not (chances := open_threats(war, seat)):
        return []
    return [INTERCEPT_ALL, DECLINE, *[action_for(war, threat) for threat in chances]]


def decide(war: War, task: Task, action: Action) -> None:
    march, seat = war.expedition, war.seat(task.power)
    if action not in (INTERCEPT_ALL, DECLINE):
        space, base, *named = action.args
        march.watches[space] = Watch(seat, named[0] if named else task.power, base)
        war.schedule(task)
        return
    spaces = tuple(dict.fromkeys([threat.space for threat in open_threats(war, seat)]))
    if action == INTERCEPT_ALL:
        march.watches.update(dict.fromkeys(spaces, Watch(seat)))
    else:
        march.declined += tuple([(seat, space) for space in spaces])
        war.tell(InterceptionDeclined(seat, spaces))


# The attempt is made as the Expedition enters each space.


def intercept(war: War) -> bool:
    """Make any attempt ordered for the space just entered. Returns whether it succeeded."""
    march = war.expedition
    if (threat := _watcher(war)) is None:
        return False
    roll, caught = None, True
    if not threat.certain:
        roll, caught = INTERCEPTION.roll(
            war.dice,
            ("interception", march.space),
            f"interception at {war.place_name(march.space)}",
            war.seat(threat.power),
            yes="intercepted",
            no="slips past",
        )
    power, base, needs = threat.power, threat.base, INTERCEPTION.needs
    war.tell(
        InterceptionTried(power, base, march.space, march.power, march.leader, roll, needs, caught)
    )
    if caught and march.troops:
        _skirmish(war, threat)
    elif caught:
        end_operation(war, Ending.CAUGHT_ALONE)
    return caught


def _watcher(war: War) -> Threat | None:
    march = war.expedition
    if (watch := march.watches.get(march.space)) is None:
        return None
    able = [
        threat
        for threat in threats(war, march.power, march.space)
        if war.seat(threat.power) == watch.seat
        and (watch.base is None or (watch.power, watch.base) == (threat.power, threat.base))
    ]
    return strongest(able) if able else None


def skirmish_loss(war: War, site: str, troops: Troops, face: int) -> Troops:
    """A 1 costs one SP, but never one of the Home Guard (PW-INT-6)."""
    if face != 1:
        return NO_TROOPS
    return troops.first(u for arm in loss_order(war, site) for u in arm if u is not Unit.GUARD)


def battle_by_numbers(
    war: War, site: str, mover: Troops, interceptor: Troops
) -> BattleCause | None:
    """Large forces must fight if the interceptor has at least half of them (PW-INT-7)."""

    def large(theirs: int, ours: int) -> bool:
        return theirs + ours >= LARGE_FORCES and ours >= theirs

    terrain = war.scenario.board.spaces[site].terrain
    if terrain is not Terrain.ISLAND and large(mover.land, interceptor.land):
        return BattleCause.LARGE_ARMIES
    if terrain is not Terrain.LAND and large(mover.fleet, interceptor.fleet):
        return BattleCause.LARGE_FLEETS
    return None


def skirmish_result(
    war: War, site: str, troops: tuple[Troops, Troops], faces: tuple[int, int]
) -> tuple[tuple[Troops, Troops], BattleCause | None]:
    """What the Expedition and the interceptor lose, and why a battle follows if one does."""
    lost = (
        skirmish_loss(war, site, troops[0], faces[0]),
        skirmish_loss(war, site, troops[1], faces[1]),
    )
    if lost[0] == troops[0] or lost[1] == troops[1]:
        return lost, None
    by_dice = BattleCause.HIGH_DICE if sum(faces) >= HIGH_DICE else None
    return lost, battle_by_numbers(war, site, *troops) or by_dice


def _skirmish(war: War, threat: Threat) -> None:
    march = war.expedition
    site = march.space
    stacks = (expedition_stack(march), force_stack(war, threat.base, threat.power))
    rolls = (_skirmish_roll(war, site, stacks[0]), _skirmish_roll(war, site, stacks[1]))
    troops, faces = (stacks[0].troops, stacks[1].troops), (rolls[0].total, rolls[1].total)
    lost, battle = skirmish_result(war, site, troops, faces)
    mover, interceptor = (Contingent(*s[:3], n) for s, n in zip(stacks, lost, strict=True))
    war.tell(Skirmished(site, mover, interceptor, rolls, battle))
    for stack, fallen in zip(stacks, lost, strict=True):
        bleed(war, stack, fallen, Cause.SKIRMISH)

    fought = battle is not None and _give_battle(war, threat, battle)
    if war.operation and not march.troops:
        disperse(war, Ending.WIPED_OUT)
    settle(war, threat.base)
    if fought or war.operation is None:
        reckon(war)
    else:
        reckon_if_due(war)


def _skirmish_roll(war: War, site: str, stack: Stack) -> Roll:
    return war.dice.roll(
        Throw(
            "skirmish",
            f"{site} {stack.power}",
            f"skirmish at {war.place_name(site)}: {war.power_name(stack.power)}",
            war.seat(stack.power),
            read=lambda f: (
                "loses 1 SP" if skirmish_loss(war, site, stack.troops, f[0]) else "no loss"
            ),
        )
    )


def _give_battle(war: War, threat: Threat, cause: BattleCause) -> bool:
    """PW-INT-8. Returns whether there was anything to fight."""
    march = war.expedition
    sides = ((expedition_stack(march),), (force_stack(war, threat.base, threat.power),))
    if (kind := battle_kind(sides)) is None:
        war.tell(NullBattle(march.space, (march.power, threat.power), ()))
        return False
    for beaten in fight(war, march.space, kind, sides, cause):
        if beaten.marching:
            disperse(war, Ending.BEATEN)
        else:
            withdraw(war, beaten.space, beaten.power, Cause.BATTLE)
    return True
