"""The computer player."""

from random import Random

from rules.ancients.state import Battle
from rules.ancients.view import BattleView
from rules.core import Action, Game


def plan(game: Game[Battle, BattleView], view: BattleView, random: Random) -> list[Action]:
    """An answer to the view's decision, and what should follow it."""
    assert view.decision
    return [random.choice(view.decision.actions)]
