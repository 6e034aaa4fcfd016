"""A scenario's names as the fonts can write them."""

from renders.lettering import legible
from rules.ancients.model.roster import TROOPS
from rules.ancients.model.state import Leader, Position, Unit
from rules.core.names import capital


def of_side(position: Position, seat: str) -> str:
    army = position.army(seat)
    return legible(army.name, legible(seat.title(), army.home.title()))


def of_leader(position: Position, leader: Leader) -> str:
    return legible(leader.name, of_side(position, leader.seat))


def of_unit(position: Position, unit: Unit) -> str:
    troop = position.troop(unit)
    name = legible(troop.name, TROOPS[troop.type].name)
    return capital(name)


def of_battle(position: Position) -> str:
    sides = (of_side(position, seat) for seat in position.scenario.armies)
    return legible(position.scenario.title, " against ".join(sides))


def of_turn(position: Position, caption: str = "") -> str:
    return legible(caption, f"Turn {position.turn} · {of_side(position, position.active)}")
