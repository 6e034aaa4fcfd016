"""The game systems, and the scenarios that they have loaded."""

import hashlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from bot.table.system import GameSystem
from rules.core import Refusal
from rules.core.names import Names
from scenarios import files
from scenarios.mistakes import ScenarioError

System = GameSystem[Any]


def digest(scenario: str) -> str:
    return hashlib.sha256(scenario.encode()).hexdigest()


class Library:
    def __init__(self, systems: Sequence[type[System]]) -> None:
        self.systems = systems
        self._names = Names("game system", {system: [system.key] for system in systems})
        self.load = lru_cache(maxsize=64)(self._load)

    @cached_property
    def built_in(self) -> dict[str, str]:
        """The text of each built-in scenario, by id."""
        return files.built_in()

    @cached_property
    def titles(self) -> dict[str, str]:
        return {name: str(files.parse(text)["title"]) for name, text in self.built_in.items()}

    def find(self, name: str) -> str:
        """The text of the built-in scenario with this id or title."""
        spellings = {scenario: [scenario, title] for scenario, title in self.titles.items()}
        return self.built_in[Names("scenario", spellings).find(name)]

    def _load(self, scenario: str) -> System:
        key = files.parse(scenario).get("system", "")
        with files.located(scenario):
            try:
                system = self._names.find(str(key))
            except Refusal as refusal:
                raise ScenarioError(str(refusal), ("system",)) from None
        return system(scenario)
