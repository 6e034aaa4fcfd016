"""What each stage of a battle does."""

from rules.ancients.combat import combat, leader_checks, momentum, rampage, retreat
from rules.ancients.command import orders, rally
from rules.ancients.model.actions import PHASES
from rules.ancients.model.state import Battle, Stage, Task
from rules.ancients.position import deck, movement
from rules.ancients.sequence import turn
from rules.core.agenda import Agenda, Asking

QUESTIONS: dict[Stage, Asking[Battle, Task]] = {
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
    Stage.RAMPAGE: rampage.RAMPAGE,
    Stage.RETREAT: retreat.RETREAT,
    Stage.ESCAPE: leader_checks.ESCAPE,
    Stage.BATTLE_BACK: combat.REPLY,
    Stage.ADVANCE: momentum.ADVANCE,
    Stage.RIDE_ON: momentum.RIDE_ON,
    Stage.BONUS: momentum.BONUS,
    Stage.DISCARD: deck.DISCARD,
}

_WORK = {
    Stage.DEAL: deck.deal,
    Stage.BEGIN_TURN: turn.begin_turn,
    Stage.ATTACK: combat.attack,
    Stage.AFTERMATH: combat.aftermath,
    Stage.END_COMBAT: combat.end_combat,
    Stage.END_TURN: turn.end_turn,
}

AGENDA = Agenda(QUESTIONS, _WORK, Stage.END_TURN, unasked=QUESTIONS.keys() - PHASES.keys())
