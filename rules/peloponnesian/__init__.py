"""The Peloponnesian War: operations, battles, sieges and rebellions on a map of Greece."""

from rules.peloponnesian.game import PeloponnesianWar
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import War
from rules.peloponnesian.view import WarView

__all__ = ["PeloponnesianWar", "Scenario", "War", "WarView"]
