"""The game systems, and the scenarios that they have loaded."""

import hashlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from bot.store.records import Listing
from bot.table import annex
from bot.table.billing import easiest_first
from bot.table.system import GameSystem
from bot.table.wording import one_line
from rules.core import Refusal
from rules.core.names import Names
from scenarios import files
from scenarios.billing import Billing
from scenarios.mistakes import ScenarioError

System = GameSystem[Any]

SCENARIOS_KEPT = 64


def digest(scenario: str) -> str:
    return hashlib.sha256(scenario.encode()).hexdigest()


class Library:
    def __init__(self, systems: Sequence[type[System]]) -> None:
        self.systems = systems
        self._names = Names("game system", {system: [system.key] for system in systems})
        self.load = lru_cache(maxsize=SCENARIOS_KEPT)(self._load)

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

    @cached_property
    def listings(self) -> list[Listing]:
        """The built-in scenarios, easiest first. The first call loads them all."""
        return easiest_first(map(self.listing, self.built_in.values()))

    def listing(self, scenario: str) -> Listing:
        system, billing = self.load(scenario), Billing.of(files.parse(scenario))
        wins = billing.wins_by_name(system.game.seats)
        return Listing(
            id=system.id,
            title=one_line(system.title).strip() or system.id,
            sides=len(system.game.seats),
            minutes=billing.minutes,
            difficulty=billing.difficulty,
            wins={one_line(side): share for side, share in wins.items()},
        )

    def _load(self, scenario: str) -> System:
        tables = files.parse(scenario)
        with files.located(scenario):
            try:
                kind = self._names.find(str(tables.get("system", "")))
            except Refusal as refusal:
                raise ScenarioError(str(refusal), ("system",)) from None
        system = kind(scenario)
        with files.located(scenario):
            Billing.of(tables).wins_by_name(system.game.seats)
        for fixture in system.game.scenario, system.game, system:
            annex.fix(fixture, system)
        return system
