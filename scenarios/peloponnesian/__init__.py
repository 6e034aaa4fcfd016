"""Scenario files for The Peloponnesian War."""

from rules.peloponnesian import Scenario
from scenarios.files import located, validate
from scenarios.peloponnesian.build import build
from scenarios.peloponnesian.schema import WarFile


def load(text: str) -> Scenario:
    """The war that a file describes, or a `ScenarioError` for its first mistake."""
    file = validate(WarFile, text)
    with located(text):
        return build(file)
