"""Giving blocks back with the Rally card (CC-CARD-19)."""

from rules.ancients.combat.strikes import inspired
from rules.ancients.model.actions import DONE_ORDERS
from rules.ancients.model.events import Rallied
from rules.ancients.model.faces import Face
from rules.ancients.model.hexes import INDEX, Hex
from rules.ancients.model.state import Battle, Order, Piece, Position, Task
from rules.ancients.model.troops import Trait
from rules.core import Action
from rules.core.agenda import Asking


def can_rally(position: Position, seat: str) -> list[Hex]:
    """The weakened units that have a leader with them or beside them."""
    found = [
        at
        for at, unit in position.units.items()
        if unit.seat == seat
        and unit.blocks < position.troop(unit).blocks
        and Trait.NEVER_RALLIES not in position.troop(unit).traits
        and inspired(position, at)
    ]
    return sorted(found, key=INDEX.__getitem__)


def die_for(position: Position, at: Hex) -> Face | None:
    """The unspent die that a unit would take: its own class first, since a helmet suits anyone."""
    assert position.play
    suitable = (position.troop(position.units[at]).weight, Face.HELMET)
    return next((face for face in suitable if face in position.play.faces), None)


def _options(position: Position, task: Task) -> list[Action]:
    hexes = [at for at in can_rally(position, task.seat) if die_for(position, at)]
    return [*(Action("rally", (at,)) for at in hexes), DONE_ORDERS]


def _answer(battle: Battle, task: Task, action: Action) -> None:
    if action == DONE_ORDERS:
        return
    at = action.args[0]
    play, die = battle.play, die_for(battle, at)
    assert play
    assert die
    faces = list(play.faces)
    faces.remove(die)
    picked = tuple(dict.fromkeys((*play.picked, Piece(at))))
    battle.play = play._replace(faces=tuple(faces), picked=picked)
    battle.units[at] = unit = battle.units[at]._replace(blocks=battle.units[at].blocks + 1)
    battle.orders[at] = Order(at)
    battle.tell(Rallied(at, unit))
    battle.schedule(task)


RALLY = Asking(_options, _answer)
