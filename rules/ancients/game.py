"""The battle system, behind the contract that the table knows."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from rules.ancients import edits, general, highlights, standing_orders, strategist
from rules.ancients.edits import fields
from rules.ancients.model.events import EVENT_TYPES
from rules.ancients.model.faces import FACE_NAMES
from rules.ancients.model.scenario import Scenario
from rules.ancients.model.state import Battle
from rules.ancients.model.troops import Trait
from rules.ancients.position import deck
from rules.ancients.reading.parsing import parse
from rules.ancients.sequence import setup
from rules.ancients.sequence.agenda import AGENDA
from rules.ancients.view import BattleView, view_of
from rules.core import Action, Change, Course, Dice, Edit, Event, HouseRule, Orders, Seat, saving
from rules.core.agenda import one_step
from rules.core.engine import Engine
from rules.core.names import Names

_OUTFLANKING = "outflanking"
_SWITCH = {
    "on": "A unit that is hemmed in on all sides battles back with half its dice, and at most 2",
    "off": "Units always battle back with all their dice",
}


class Ancients(Engine[Battle, BattleView]):
    agenda = AGENDA
    noun = "battle"
    event_types = EVENT_TYPES
    face_names = FACE_NAMES
    edit_fields = fields.FIELDS

    def __init__(self, scenario: Scenario) -> None:
        self.scenario: Scenario = scenario
        self.seats = [Seat(seat, army.name) for seat, army in scenario.armies.items()]
        more = standing_orders.ABOUT_ELEPHANTS if scenario.fields(Trait.RAMPAGES) else ()
        self.standing_orders = (*standing_orders.STANDING_ORDERS, *more)
        default = "on" if scenario.outflanking else "off"
        self.house_rules = [HouseRule(_OUTFLANKING, "Outflanking", _SWITCH, default)]

    def start(self, house_rules: Mapping[str, str] | None = None) -> Battle:
        battle = setup.opening(self.scenario)
        for house_rule, value in (house_rules or {}).items():
            self.amend(battle, house_rule, value)
        return battle

    def parse(self, state: Battle, text: str) -> Action:
        return parse(state, self._asked(state), text)

    def upsets(self, events: Sequence[Event], seat: str) -> bool:
        return highlights.upsets(events, seat)

    def view(self, state: Battle, seat: str | None) -> BattleView:
        return view_of(state, seat, self.decision(state))

    def imagine(self, view: BattleView, random: Random) -> Battle:
        return setup.imagine(view, random)

    def interrupts(self, state: Battle) -> bool:
        return state.active != self._asked(state).seat

    def follow_orders(self, state: Battle, orders: Orders) -> Action | None:
        asked = self.decision(state)
        return standing_orders.follow(state, asked, orders) if asked else None

    def orders_like(self, state: Battle, action: Action) -> Orders:
        asked = self._asked(state)
        # Elephants that only the GM has brought are always asked about.
        known = any(order.key == asked.order for order in self.standing_orders)
        return standing_orders.orders_like(state, asked, action) if known else {}

    def default_action(self, state: Battle) -> Action:
        return standing_orders.default_action(state, self._asked(state))

    def strategise(self, view: BattleView, random: Random) -> list[Action]:
        return strategist.plan(self, view, random)

    def consider(self, view: BattleView, random: Random) -> list[Course]:
        return general.consider(self, view, random)

    def edit(self, state: Battle, edit: Edit, dice: Dice) -> tuple[Change, list[Event]]:
        return edits.apply(state, edit, dice)

    def edit_targets(self, state: Battle, field: str) -> Sequence[str]:
        return fields.targets(state, field)

    def edit_values(self, state: Battle, field: str, target: str) -> Sequence[str]:
        return fields.values(state, field, target)

    def amend(self, state: Battle, house_rule: str, value: str) -> None:
        Names("house rule", {_OUTFLANKING: [_OUTFLANKING]}).find(house_rule)
        state.outflanking = Names("setting", {True: ["on"], False: ["off"]}).find(value)

    def redeal(self, state: Battle, dice: Dice) -> list[Event]:
        with one_step(state, dice) as events:
            deck.redeal(state)
        return events

    def copy(self, state: Battle) -> Battle:
        copy = state.copy_as(Battle, state.hands.copy(), state.deck.copy())
        copy.pending = state.pending
        return copy

    def dump(self, state: Battle) -> bytes:
        return saving.dump(state)

    def load(self, saved: bytes) -> Battle:
        return saving.load(Battle, self.scenario, saved)

    def special_rules(self, events: Sequence[Event]) -> Iterable[str]:
        return highlights.special_rules(self.scenario, events)
