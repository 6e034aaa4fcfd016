"""What it costs to put troops in the field (PW-OPS-10)."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from rules.core import Action
from rules.core.records import record
from rules.peloponnesian.model.actions import TAKE_ALL, counted
from rules.peloponnesian.model.state import Force, War
from rules.peloponnesian.model.troops import FLEET, LAND, NATIONAL, NO_TROOPS, Arm, Troops, Unit

LAND_COST = 200
SHIP_COST = 400
INCITEMENT_COST = 100
EVERYONE = 10**6


Allowance = tuple[tuple[Unit, int], ...]


@lru_cache(maxsize=256)
def _price(unit: Unit, land_cost: int) -> int:
    if unit in FLEET:
        return SHIP_COST
    return land_cost if unit in NATIONAL else LAND_COST


def price(war: War, power: str, unit: Unit) -> int:
    return _price(unit, war.scenario.powers[power].land_cost)


def cost(war: War, power: str, troops: Troops) -> int:
    return _cost(troops, war.scenario.powers[power].land_cost)


@lru_cache(maxsize=4096)
def _cost(troops: Troops, land_cost: int) -> int:
    return sum(_price(unit, land_cost) * number for unit, number in troops.units())


def hire(
    war: War, power: str, troops: Troops, talents: int, arms: Arm = LAND, most: int = EVERYONE
) -> Troops:
    """As many of these SPs as the talents will activate, taking the units in the order given."""
    hired = NO_TROOPS
    for unit in arms:
        if number := min(troops.number(unit), most):
            each = price(war, power, unit)
            number = min(number, talents // each) if each else number
            hired = hired.plus(Troops.of(unit, number))
            talents, most = talents - each * number, most - number
    return hired


def affordable(war: War, power: str, space: str) -> Allowance:
    """The most of each unit that a power could activate in a space, if it took nothing else."""
    force = war.forces.get(space, {}).get(power)
    land_cost = war.scenario.powers[power].land_cost
    return _within(force.available, war.tracks[power].treasury, land_cost) if force else ()


def _within(troops: Troops, talents: int, land_cost: int) -> Allowance:
    return tuple(
        (unit, min(number, talents // each) if each else number)
        for unit, number in troops.units()
        if (each := _price(unit, land_cost)) <= talents
    )


@record
class _Offer:
    """What a Force's unactivated SPs cost, and the ways of taking them if money is no object."""

    troops: Troops
    cheapest: float
    in_full: int
    takes: Sequence[Action]


@lru_cache(maxsize=2048)
def _offer(force: Force, land_cost: int) -> _Offer:
    troops = force.available
    cheapest = min((_price(unit, land_cost) for unit, _ in troops.units()), default=inf)
    in_full = _cost(troops, land_cost)
    return _Offer(troops, cheapest, in_full, _takes(troops, in_full, land_cost))


def takes(war: War, power: str, space: str) -> Sequence[Action]:
    """Every way of activating SPs in a space that a power could pay for."""
    here = war.forces.get(space)
    if not here or power not in here:
        return ()
    treasury, land_cost = war.tracks[power].treasury, war.scenario.powers[power].land_cost
    offer = _offer(here[power], land_cost)
    return offer.takes if offer.in_full <= treasury else _takes(offer.troops, treasury, land_cost)


@lru_cache(maxsize=2048)
def _takes(troops: Troops, talents: int, land_cost: int) -> Sequence[Action]:
    allowance = _within(troops, talents, land_cost)
    some = [action for unit, most in allowance for action in counted("take", unit, most)]
    return (TAKE_ALL, *some) if some and _cost(troops, land_cost) <= talents else tuple(some)


def within_means(war: War, power: str) -> list[str]:
    """The spaces where a power has some SP that it could afford to activate."""
    treasury, land_cost = war.tracks[power].treasury, war.scenario.powers[power].land_cost
    spaces = []
    for space, here in war.forces.items():
        if power in here and _offer(here[power], land_cost).cheapest <= treasury:
            spaces.append(space)
    return spaces


def can_activate(war: War, power: str) -> bool:
    """Whether `within_means` has any space."""
    treasury, land_cost = war.tracks[power].treasury, war.scenario.powers[power].land_cost
    for here in war.forces.values():
        if power in here and _offer(here[power], land_cost).cheapest <= treasury:
            return True
    return False
