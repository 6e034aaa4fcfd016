"""Scenario files for the battle system."""

from rules.ancients import Scenario
from scenarios.ancients.build import build
from scenarios.ancients.schema import BattleFile
from scenarios.files import located, validate


def load(text: str) -> Scenario:
    """The battle that a file describes, or a `ScenarioError` for its first mistake."""
    file = validate(BattleFile, text)
    with located(text):
        return build(file)
