"""What it costs to put troops in the field (PW-OPS-10)."""

from rules.peloponnesian.state import War
from rules.peloponnesian.troops import FLEET, NATIONAL, Troops, Unit

LAND_COST = 200
SHIP_COST = 400
INCITEMENT_COST = 100


def price(war: War, power: str, unit: Unit) -> int:
    if unit in FLEET:
        return SHIP_COST
    return war.scenario.powers[power].land_cost if unit in NATIONAL else LAND_COST


def cost(war: War, power: str, troops: Troops) -> int:
    return sum(price(war, power, unit) * number for unit, number in troops.units())


def affordable(war: War, power: str, space: str) -> list[tuple[Unit, int]]:
    """The most of each unit that a power could activate in a space, if it took nothing else."""
    force = war.forces.get(space, {}).get(power)
    if force is None or force.troops == force.activated:
        return []
    treasury = war.tracks[power].treasury
    return [
        (unit, min(number, treasury // each) if each else number)
        for unit, number in force.available.units()
        if (each := price(war, power, unit)) <= treasury
    ]
