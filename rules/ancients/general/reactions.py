"""The decisions in and around a combat, each answer of which is weighed by itself."""

from rules.ancients.combat.combat import fight
from rules.ancients.combat.momentum import bonus_attacks
from rules.ancients.general.judge import Judge
from rules.ancients.general.turns import Weighed
from rules.ancients.model.actions import DONE_BATTLES, HOLD
from rules.ancients.model.state import Position, Stage
from rules.ancients.position.movement import shifted
from rules.ancients.strategist.hand import rally
from rules.ancients.strategist.tactics import SCORES
from rules.ancients.view import BattleView
from rules.core import Action

_SHOOT_FIRST = 0.01
"""Missiles risk nothing, and the rest can be chosen once their result is known."""


def answers(view: BattleView, judge: Judge) -> Weighed:
    asked = view.decision
    assert asked
    stage = Stage(asked.kind)
    if stage in _OWN:
        return {(action,): _OWN[stage](view, judge, action) for action in asked.actions}
    standing = judge.worth(judge.appraise(view))
    if stage is Stage.RALLY:
        return {(rally(view, asked, judge),): standing}
    scores = {action: SCORES[stage](view, judge, action) for action in asked.actions}
    best = max(scores.values())
    return {(action,): standing + score - best for action, score in scores.items()}


def _battle(position: Position, judge: Judge, action: Action) -> float:
    if action in (DONE_BATTLES, HOLD):
        return judge.worth(judge.appraise(position, battles=action == HOLD))
    source, target = action.args
    worth = judge.worth(judge.appraise(position, (source, target)))
    return worth + _SHOOT_FIRST * (action.verb == "fire")


def _press_on(position: Position, judge: Judge, action: Action) -> float:
    """An advance or the cavalry's extra step, with any bonus attack that it allows."""
    task = position.stack[-1]
    end = task.at if action == HOLD else action.args[0]
    moved = shifted(position, task.at, end)
    advanced = action != HOLD or task.stage is Stage.RIDE_ON
    targets = bonus_attacks(moved, end) if advanced and not fight(position).bonus else ()
    firsts = [None, *((end, target) for target in targets)]
    loot = judge.loot(position, position.units[task.at], action.args)
    return loot + max(judge.worth(judge.appraise(moved, first)) for first in firsts)


_OWN = {
    Stage.BATTLE: _battle,
    Stage.BONUS: _battle,
    Stage.ADVANCE: _press_on,
    Stage.RIDE_ON: _press_on,
}
