"""The decisions in and around a combat, each answer of which is weighed by itself."""

from collections.abc import Sequence

from rules.ancients.combat.combat import fight
from rules.ancients.general.judge import Judge
from rules.ancients.general.turns import Weighed
from rules.ancients.model.actions import DONE_BATTLES, HOLD
from rules.ancients.model.state import Position, Stage
from rules.ancients.position.movement import shifted
from rules.ancients.strategist.hand import rally
from rules.ancients.strategist.tactics import SCORES
from rules.ancients.view import BattleView
from rules.core import Action

_SUREST_FIRST = 0.2
_SHOOT_FIRST = 0.01


def answers(view: BattleView, judge: Judge) -> Weighed:
    asked = view.decision
    assert asked
    stage = Stage(asked.kind)
    if stage in (Stage.BATTLE, Stage.BONUS):
        return _battles(view, judge, asked.actions)
    if stage in (Stage.ADVANCE, Stage.RIDE_ON):
        return {(action,): _press_on(view, judge, action) for action in asked.actions}
    standing = judge.weigh(judge.foray(view).fought())
    if stage is Stage.RALLY:
        return {(rally(view, asked, judge),): standing}
    scores = {action: SCORES[stage](view, judge, action) for action in asked.actions}
    best = max(scores.values())
    return {(action,): standing + score - best for action, score in scores.items()}


def _battles(view: BattleView, judge: Judge, actions: Sequence[Action]) -> Weighed:
    """Of the battles worth fighting the surest comes first: the rest can wait for its result."""
    stop = judge.foray(view)
    if HOLD in actions:
        stop.fought()
    enough = judge.weigh(stop)
    weighed: Weighed = {}
    for action in actions:
        if action in (DONE_BATTLES, HOLD):
            weighed[action,] = enough
            continue
        source, target = action.args
        picked, all_out = (judge.foray(view).begin_with(source, target) for _ in range(2))
        at_once = picked.gain
        worth = judge.weigh(picked.fought())
        if all_out.fought(to_the_last=True).gain != picked.gain:
            worth = max(worth, judge.weigh(all_out))
        if worth > enough:
            worth += _SUREST_FIRST * max(0, 1 + at_once) + _SHOOT_FIRST * (action.verb == "fire")
        weighed[action,] = worth
    return weighed


def _press_on(position: Position, judge: Judge, action: Action) -> float:
    """An advance or the cavalry's extra step, with any bonus attack that it allows."""
    task = position.stack[-1]
    end = task.at if action == HOLD else action.args[0]
    advanced = action != HOLD or task.stage is Stage.RIDE_ON
    may_attack = advanced and not fight(position).bonus
    loot = judge.loot(position, position.units[task.at], action.args)
    return loot + max(judge.with_bonus(shifted(position, task.at, end), end, may_attack))
