"""The computer player. It is given one seat's view, and nothing else.

`hand` tries each card on an imagined battle, `manoeuvre` searches for that card's best orders and
moves, and `tactics` answers the questions of a combat. They judge by an `outlook`, which is made
of the `stakes`, the odds of `duels`, the enemy's `threats` and the `routes` to him.

Its effort is a count of the moves weighed (`manoeuvre.EFFORT`), so seeded games repeat.
"""

from random import Random

from rules.ancients.model.state import Stage
from rules.ancients.strategist import hand
from rules.ancients.strategist.hand import Engine
from rules.ancients.strategist.manoeuvre import EFFORT, best_manoeuvre
from rules.ancients.strategist.outlook import Outlook
from rules.ancients.strategist.tactics import SCORES
from rules.ancients.view import BattleView
from rules.core import Action


def plan(game: Engine, view: BattleView, random: Random) -> list[Action]:
    """An answer to the view's decision, and what should follow it before any dice are thrown."""
    asked = view.decision
    assert asked
    stage, outlook = Stage(asked.kind), Outlook(view, asked.seat)
    if stage in SCORES:
        return [max(asked.actions, key=lambda action: SCORES[stage](view, outlook, action))]
    if stage is Stage.RALLY:
        return [hand.rally(view, asked, outlook)]
    if stage is Stage.CARD:
        return hand.play_card(game, game.imagine(view, random), asked, outlook, random)
    return best_manoeuvre(view, outlook, EFFORT).actions
