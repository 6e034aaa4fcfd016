"""A side's own turn: its reserves, its card, and that card's orders and moves."""

from random import Random
from statistics import fmean

from rules.ancients.general.hands import worth_keeping
from rules.ancients.general.judge import Judge
from rules.ancients.general.search import Draft, Staff, drafts
from rules.ancients.model.actions import DONE_ORDERS
from rules.ancients.model.cards import Card
from rules.ancients.model.state import Battle, Position, Stage, Unit
from rules.ancients.strategist.hand import Engine, rally, rolls_first
from rules.ancients.view import BattleView
from rules.core import Action, RandomDice

Weighed = dict[tuple[Action, ...], float]
"""Plans, and what each is worth."""

_TRIAL_ROLLS = 3
_UNREVISED = 0.08
"""What revising would add to a draft that must wait for its dice."""


def cards(game: Engine, view: BattleView, judge: Judge, random: Random) -> Weighed:
    """Each card's best turn, unless a reserve can come on first."""
    assert view.decision
    if places := [action for action in view.decision.actions if action.verb == "place"]:
        return {(action,): _placed(view, judge, *action.args) for action in places}
    battle, dice, staff = game.imagine(view, random), RandomDice(random), Staff(view, judge)

    def trial(action: Action) -> list[Draft]:
        card, played = Card(action.args[0]), game.copy(battle)
        game.advance(played, action, dice)
        premium = _rallied(game, played, judge, dice) - worth_keeping(view, judge.seat, card)
        return drafts(played, staff, card, premium)

    weighed: Weighed = {}
    planned: dict[Action, list[Draft]] = {}
    for action in view.decision.actions:
        if rolls_first(view, judge.seat, Card(action.args[0])):
            trials = (max(draft.worth for draft in trial(action)) for _ in range(_TRIAL_ROLLS))
            weighed[action,] = fmean(trials) + _UNREVISED
        else:
            planned[action] = trial(action)
    staff.revise(draft for each in planned.values() for draft in each)
    for action, each in planned.items():
        best = max(each, key=lambda draft: draft.worth)
        weighed[action, *best.actions] = best.worth
    return weighed


def rest_of_turn(view: BattleView, judge: Judge) -> Weighed:
    staff = Staff(view, judge)
    found = drafts(view, staff)
    staff.revise(found)
    distinct = {frozenset(d.actions): d for d in sorted(found, key=lambda draft: draft.worth)}
    return {tuple(draft.actions): draft.worth for draft in distinct.values()}


def _rallied(game: Engine, battle: Battle, judge: Judge, dice: RandomDice) -> float:
    """Give back any blocks that the card allows, and say what they are worth."""
    restored = 0.0
    while (asked := game.decision(battle)) and asked.kind == Stage.RALLY:
        action = rally(battle, asked, judge)
        game.advance(battle, action, dice)
        if action != DONE_ORDERS:
            restored += judge.stakes.blocks(battle.units[action.args[0]], 1)
    return restored


def _placed(position: Position, judge: Judge, code: str, at: str) -> float:
    placed = position.copy_as(Position)
    placed.units[at] = unit = Unit(judge.seat, code, position.army(judge.seat).troops[code].blocks)
    return judge.standing(at, unit, None, 0, False)
