"""The Peloponnesian War, behind the contract that the table knows."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from rules.core import Action, Change, Course, Dice, Edit, Event, Orders, saving
from rules.core.engine import Engine
from rules.core.names import Names
from rules.peloponnesian import edits, general, highlights, standing_orders, strategist
from rules.peloponnesian.model.events import EVENT_TYPES
from rules.peloponnesian.model.house_rules import house_rules_for
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import War
from rules.peloponnesian.reading.parsing import parse
from rules.peloponnesian.sequence import turn
from rules.peloponnesian.sequence.agenda import AGENDA
from rules.peloponnesian.view import WarView


class PeloponnesianWar(Engine[War, WarView]):
    agenda = AGENDA
    noun = "war"
    event_types = EVENT_TYPES

    def __init__(self, scenario: Scenario) -> None:
        self.scenario: Scenario = scenario
        self.seats = scenario.seats
        self.house_rules = house_rules_for(scenario)
        self.standing_orders = standing_orders.orders_for(scenario)
        self.edit_fields = edits.fields_for(scenario)

    def start(self, house_rules: Mapping[str, str] | None = None) -> War:
        war = turn.opening(self.scenario, {rule.key: rule.default for rule in self.house_rules})
        for house_rule, value in (house_rules or {}).items():
            self.amend(war, house_rule, value)
        return war

    def parse(self, state: War, text: str) -> Action:
        return parse(state, self._asked(state), text)

    def upsets(self, events: Sequence[Event], seat: str) -> bool:
        return highlights.upsets(self.scenario, events, seat)

    def view(self, state: War, seat: str | None) -> WarView:
        return WarView(state.copy(), self.decision(state))

    def imagine(self, view: WarView, random: Random) -> War:
        return view.war.copy()

    def interrupts(self, state: War) -> bool:
        return state.active is not None and state.seat(state.active) != self._asked(state).seat

    def follow_orders(self, state: War, orders: Orders) -> Action | None:
        asked = self.decision(state)
        return standing_orders.follow(state, asked, orders) if asked else None

    def orders_like(self, state: War, action: Action) -> Orders:
        return standing_orders.orders_like(state, self._asked(state), action)

    def default_action(self, state: War) -> Action:
        return standing_orders.default_action(state, self._asked(state))

    def strategise(self, view: WarView, random: Random) -> list[Action]:
        return strategist.plan(self, view, random)

    def consider(self, view: WarView, random: Random) -> list[Course]:
        return general.consider(self, view, random)

    def edit(self, state: War, edit: Edit, dice: Dice) -> tuple[Change, list[Event]]:
        return edits.apply(state, edit, dice)

    def edit_targets(self, state: War, field: str) -> Sequence[str]:
        return edits.targets(state, field)

    def edit_values(self, state: War, field: str, target: str) -> Sequence[str]:
        return edits.values(state, field, target)

    def amend(self, state: War, house_rule: str, value: str) -> None:
        rules = {rule.key: rule for rule in self.house_rules}
        rule = rules[Names("house rule", {key: [key] for key in rules}).find(house_rule)]
        state.house_rules[rule.key] = Names("setting", {c: [c] for c in rule.choices}).find(value)
        state.pending = None

    def copy(self, state: War) -> War:
        return state.copy()

    def dump(self, state: War) -> bytes:
        return saving.dump(state, under="position")

    def load(self, saved: bytes) -> War:
        return saving.load(War, self.scenario, saved, under="position")

    def special_rules(self, events: Sequence[Event]) -> Iterable[str]:
        return highlights.special_rules(self.scenario, events)
