"""The computer player.

`proposals` shortlists operations by rule of thumb, `search` plays each one out to the end of the
turn with imagined dice, and `prospects` judges the outcome by the scenario's ways to win.
"""

from random import Random

from rules.core import Action, Game
from rules.peloponnesian.model.actions import Question
from rules.peloponnesian.model.state import War
from rules.peloponnesian.strategist.proposals import homecomings, operations
from rules.peloponnesian.strategist.search import best_plan
from rules.peloponnesian.strategist.sentries import interceptions
from rules.peloponnesian.view import WarView


def plan(game: Game[War, WarView], view: WarView, random: Random) -> list[Action]:
    """An answer to the view's pending decision, and a plan for what follows."""
    asked, power = view.decision, view.asked
    assert asked is not None
    assert power is not None
    war = game.imagine(view, random)
    # A reinforcement costs only victory points, which never decide a war (PW-SC-4).
    if summons := [action for action in asked.actions if action.verb == "summon"]:
        return summons[:1]
    match asked.kind:
        case Question.OPERATE | Question.LEADER | Question.GATHER | Question.ACTIVATE:
            plans = operations(war, power)
        case Question.HOME:
            plans = homecomings(war)
        case Question.INTERCEPT:
            return interceptions(war, asked.seat)
        case _:
            plans = []
    legal = [each for each in plans if each[0] in asked.actions]
    if not legal:
        return [game.default_action(war)]
    return list(best_plan(game, war, asked.seat, legal, random))
