"""What it costs to put troops in the field (PW-OPS-10)."""

from functools import lru_cache

from rules.peloponnesian.model.state import Force, War
from rules.peloponnesian.model.troops import FLEET, LAND, NATIONAL, NO_TROOPS, Arm, Troops, Unit

LAND_COST = 200
SHIP_COST = 400
INCITEMENT_COST = 100
EVERYONE = 10**6


Allowance = tuple[tuple[Unit, int], ...]


def _price(unit: Unit, land_cost: int) -> int:
    if unit in FLEET:
        return SHIP_COST
    return land_cost if unit in NATIONAL else LAND_COST


def price(war: War, power: str, unit: Unit) -> int:
    return _price(unit, war.scenario.powers[power].land_cost)


def cost(war: War, power: str, troops: Troops) -> int:
    return sum(price(war, power, unit) * number for unit, number in troops.units())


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
    if force is None or force.troops == force.activated:
        return ()
    return _within(force, war.tracks[power].treasury, war.scenario.powers[power].land_cost)


@lru_cache(maxsize=1024)
def _within(force: Force, treasury: int, land_cost: int) -> Allowance:
    return tuple(
        (unit, min(number, treasury // each) if each else number)
        for unit, number in force.available.units()
        if (each := _price(unit, land_cost)) <= treasury
    )
