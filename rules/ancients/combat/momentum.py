"""Advances, the cavalry's extra step and bonus attacks (CC-MOM)."""

from rules.ancients.combat.combat import declare, fight
from rules.ancients.combat.strikes import Strike
from rules.ancients.combat.targets import attacks
from rules.ancients.model.actions import HOLD
from rules.ancients.model.events import Blow, Motion
from rules.ancients.model.hexes import NEIGHBOURS, Hex
from rules.ancients.model.state import Battle, Combat, Position, Stage, Task
from rules.ancients.model.troops import Arm, Trait
from rules.ancients.position.movement import can_enter, halts, march, may_battle_on_entering
from rules.core import Action
from rules.core.agenda import Asking


def _steps(position: Position, verb: str, start: Hex, hexes: tuple[Hex, ...]) -> list[Action]:
    unit, led = position.units[start], start in position.leaders
    return [*(Action(verb, (at,)) for at in hexes if can_enter(position, unit, led, at)), HOLD]


def _step(battle: Battle, motion: Motion, start: Hex, end: Hex) -> bool:
    """Take one step, and say whether the unit is still there to do more."""
    battle.combat = fight(battle)._replace(attacker=end)
    return march(battle, motion, start, (end,)) is not None


def _advance_options(position: Position, task: Task) -> list[Action]:
    if Trait.CUMBERSOME in position.troop(position.units[task.at]).traits:
        return []
    return _steps(position, "advance", task.at, (fight(position).target,))


def _answer_advance(battle: Battle, task: Task, action: Action) -> None:
    if action == HOLD:
        return
    end = action.args[0]
    troop = battle.troop(battle.units[task.at])
    rides_on = troop.arm is Arm.CAVALRY and not halts(troop, battle.terrain(end))
    if _step(battle, Motion.ADVANCE, task.at, end) and not fight(battle).bonus:
        battle.schedule(Task(Stage.RIDE_ON if rides_on else Stage.BONUS, task.seat, end))


def _ride_options(position: Position, task: Task) -> list[Action]:
    return _steps(position, "ride", task.at, NEIGHBOURS[task.at])


def _answer_ride(battle: Battle, task: Task, action: Action) -> None:
    if action == HOLD or _step(battle, Motion.RIDE_ON, task.at, action.args[0]):
        battle.schedule(Task(Stage.BONUS, task.seat, fight(battle).attacker))


def bonus_attacks(position: Position, at: Hex) -> dict[Hex, Strike]:
    """Whom a unit that has advanced to a hex may attack from it."""
    troop = position.troop(position.units[at])
    entitled = troop.mounted or Trait.PURSUES in troop.traits or at in position.leaders
    if not entitled or not may_battle_on_entering(troop, position.terrain(at)):
        return {}
    return attacks(position, at, Blow.BONUS_ATTACK)


def _bonus_options(position: Position, task: Task) -> list[Action]:
    return [*(Action("attack", (task.at, at)) for at in bonus_attacks(position, task.at)), HOLD]


def _answer_bonus(battle: Battle, task: Task, action: Action) -> None:
    if action != HOLD:
        declare(battle, Combat(task.at, action.args[1], bonus=True))


ADVANCE = Asking(_advance_options, _answer_advance)
RIDE_ON = Asking(_ride_options, _answer_ride)
BONUS = Asking(_bonus_options, _answer_bonus)
