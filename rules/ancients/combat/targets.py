"""Whom a unit may attack or shoot at (CC-FIRE, CC-CLOSE-1)."""

from functools import cache

from rules.ancients.combat.strikes import Strike, behind_wall, strike
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import HEXES, NEIGHBOURS, Hex, distance
from rules.ancients.model.state import Position
from rules.ancients.position.movement import is_charge, unit_moves, use_order
from rules.ancients.position.sight import in_sight


def targets(position: Position, at: Hex) -> dict[Hex, Strike]:
    """What a unit may battle from where it stands. One with no order is given a plain one."""
    order = position.orders.get(at)
    if order is None:
        return attacks(position, at) | shots(position, at)
    if order.done:
        return {}
    troop = position.troop(position.units[at])
    card = position.card_for(troop)
    shoots = card.shots and order.moved <= troop.move_and_battle  # A forced march is for attack.
    return (attacks(position, at) if card.attacks else {}) | (shots(position, at) if shoots else {})


def charging(position: Position) -> list[Hex]:
    """The units that have charged, and still owe their attack (CC-WAR-1)."""
    return [
        at
        for at, order in position.orders.items()
        if not order.done
        and is_charge(position.troop(position.units[at]), order.moved)
        and attacks(position, at)
    ]


def targets_after(position: Position, start: Hex, end: Hex) -> dict[Hex, Strike]:
    """What a unit could battle if it moved to one of its `unit_moves`."""
    moved = position.copy_as(Position)
    use_order(moved, start, unit_moves(position, start)[end])
    return targets(moved, end)


def attacks(position: Position, at: Hex, blow: Blow = Blow.ATTACK) -> dict[Hex, Strike]:
    units, leaders, found = position.units, position.leaders, {}
    seat = units[at].seat
    for near in NEIGHBOURS[at]:
        piece = units.get(near) or leaders.get(near)
        if piece and piece.seat != seat and not barred(position, at, near):
            planned = strike(position, blow, at, near)
            if planned.count:
                found[near] = planned
    return found


def barred(position: Position, at: Hex, target: Hex) -> bool:
    return barred_by_ground(position, at, target) or barred_by_wall(position, at, target)


def barred_by_ground(position: Position, at: Hex, target: Hex) -> bool:
    """TH-GROUND-1."""
    return position.terrain(target) in position.troop(position.units[at]).barred_from


def barred_by_wall(position: Position, at: Hex, target: Hex) -> bool:
    """TH-WALL-4."""
    if position.troop(position.units[at]).attacks_across_walls:
        return False
    return behind_wall(position, at, target) or behind_wall(position, target, at)


def shots(position: Position, at: Hex) -> dict[Hex, Strike]:
    unit = position.units[at]
    reach = position.troop(unit).range
    if not reach or position.in_contact(at, unit.seat):
        return {}
    units, leaders = position.units, position.leaders
    found = [
        strike(position, Blow.FIRE, at, far)
        for far in _in_range(at, reach)
        if (far in units or far in leaders)
        and position.holder(far) != unit.seat
        and in_sight(position, at, far)
    ]
    return {planned.target: planned for planned in found if planned.count}


@cache
def _in_range(at: Hex, reach: int) -> tuple[Hex, ...]:
    return tuple(far for far in HEXES if 2 <= distance(at, far) <= reach)
