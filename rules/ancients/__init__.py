"""The card-and-dice battle system. `actions` lists its decisions, and `flow` runs them."""

from rules.ancients.game import Ancients
from rules.ancients.scenario import Scenario
from rules.ancients.state import Battle
from rules.ancients.view import BattleView

__all__ = ["Ancients", "Battle", "BattleView", "Scenario"]
