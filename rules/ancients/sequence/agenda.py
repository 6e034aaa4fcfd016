"""Running a battle from one stop to the next, by working through its stack of tasks."""

from collections.abc import Callable
from contextlib import suppress

from rules.ancients.combat import combat, leader_checks, momentum, retreat
from rules.ancients.command import orders, rally
from rules.ancients.model.actions import PHASES
from rules.ancients.model.scene import Question, Scene
from rules.ancients.model.state import Battle, Stage, Task
from rules.ancients.position import deck, movement
from rules.ancients.position.victory import BattleOver
from rules.ancients.sequence import turn
from rules.core import Action, Decision, Dice, DiceNeeded, Event, NoDice

QUESTIONS: dict[Stage, Question] = {
    Stage.CARD: turn.CARD,
    Stage.ORDER: orders.ORDER,
    Stage.RALLY: rally.RALLY,
    Stage.MOVE: movement.MOVE,
    Stage.BATTLE: combat.BATTLE,
    Stage.SECOND_MOVE: movement.MOVE,
    Stage.DEFEND: combat.DEFEND,
    Stage.FIRST_STRIKE: combat.FIRST_STRIKE,
    Stage.EVADE: retreat.EVADE,
    Stage.FLAGS: retreat.FLAGS,
    Stage.RETREAT: retreat.RETREAT,
    Stage.ESCAPE: leader_checks.ESCAPE,
    Stage.ADVANCE: momentum.ADVANCE,
    Stage.RIDE_ON: momentum.RIDE_ON,
    Stage.BONUS: momentum.BONUS,
    Stage.DISCARD: deck.DISCARD,
}

_AUTOMATIC: dict[Stage, Callable[[Scene, Task], None]] = {
    Stage.DEAL: deck.deal,
    Stage.BEGIN_TURN: turn.begin_turn,
    Stage.ATTACK: combat.attack,
    Stage.AFTERMATH: combat.aftermath,
    Stage.END_COMBAT: combat.end_combat,
}


def decision(battle: Battle) -> Decision | None:
    """The question on top of the stack, if there is one and it has any answer."""
    if battle.pending is None and battle.stack:
        task = battle.stack[-1]
        question = QUESTIONS.get(task.stage)
        if question and (options := question.options(battle, task)):
            kind, (_, _, order, secret, silent) = task.stage.value, question
            battle.pending = Decision(task.seat, kind, tuple(options), order, secret, silent)
    return battle.pending


def advance(battle: Battle, action: Action | None, dice: Dice) -> list[Event]:
    scene = Scene(battle, dice)
    with suppress(BattleOver):
        _run(scene, action)
        if battle.stack and battle.stack[-1].stage is Stage.END_TURN:
            turn.end_turn(scene, battle.stack.pop())
    return scene.events


def rehearse(battle: Battle, action: Action) -> None:
    """Go as far as no die is needed. The turn is left open, so that its orders can be seen."""
    try:
        _run(Scene(battle, NoDice()), action)
    except (DiceNeeded, BattleOver):
        battle.stack.clear()


def _run(scene: Scene, action: Action | None) -> None:
    """Work through the stack, as far as a question that must be put or the end of the turn."""
    battle = scene.battle
    while battle.stack and battle.stack[-1].stage is not Stage.END_TURN:
        task = battle.stack.pop()
        battle.pending = None
        if action:
            QUESTIONS[task.stage].answer(scene, task, action)
        elif task.stage in _AUTOMATIC:
            _AUTOMATIC[task.stage](scene, task)
        asked = decision(battle)
        if asked and (not asked.forced or asked.kind in PHASES):
            return
        action = asked.actions[0] if asked else None
