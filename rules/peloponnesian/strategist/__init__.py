"""The computer player."""

from random import Random

from rules.core import Action, Game
from rules.peloponnesian.state import War
from rules.peloponnesian.view import WarView


def plan(game: Game[War, WarView], view: WarView, random: Random) -> list[Action]:
    """An answer to the view's pending decision, and a plan for what follows."""
    assert view.decision is not None
    return [random.choice(view.decision.actions)]
