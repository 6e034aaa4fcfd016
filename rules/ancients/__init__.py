"""The card-and-dice battle system. `actions` lists its decisions, and `agenda` runs them."""

from rules.ancients.game import Ancients
from rules.ancients.model.scenario import Scenario
from rules.ancients.model.state import Battle
from rules.ancients.view import BattleView

__all__ = ["Ancients", "Battle", "BattleView", "Scenario"]
