"""What every engine provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Generic, TypeVar

from rules.core.actions import Action, Course, Decision, Seat, Verdict
from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.options import Change, Edit, EditField, HouseRule, Orders, StandingOrder

State = TypeVar("State")
View = TypeVar("View")


class Game(ABC, Generic[State, View]):
    """The rules of one scenario. It holds nothing that changes: all of that is in a state.

    A state is plain data, changed in place, and is always at a stop: a decision, the end of a
    segment, or the end of the game. Play is three calls: `verdict`, `decision` and `advance`.
    """

    scenario: object
    seats: Sequence[Seat]
    event_types: Sequence[type[Event]]
    house_rules: Sequence[HouseRule]
    standing_orders: Sequence[StandingOrder]
    edit_fields: Sequence[EditField]
    face_names: Sequence[str] = ()
    """What the faces of its dice are called, if they are not plain numbers."""

    # Playing

    @abstractmethod
    def start(self, house_rules: Mapping[str, str] | None = None) -> State:
        """The opening position, before any die is rolled or card dealt."""

    @abstractmethod
    def verdict(self, state: State) -> Verdict | None:
        """How the game ended, if it has."""

    @abstractmethod
    def decision(self, state: State) -> Decision | None:
        """What is being asked; None if the game is over or can go on by itself."""

    @abstractmethod
    def advance(self, state: State, action: Action | None, dice: Dice) -> list[Event]:
        """Run one step, to the next stop. `action` is a legal answer, or None if none is due."""

    @abstractmethod
    def parse(self, state: State, text: str) -> Action:
        """The legal action that a player's words mean, or a `Refusal` that says why not."""

    # Planning

    @abstractmethod
    def rehearse(self, state: State, action: Action) -> bool:
        """Try a legal action without dice, as if nobody interfered.

        True: the same seat has another decision, and can plan on. False: the plan must be
        committed here, and the state, taken as far as it could go, is fit only to be viewed.
        """

    @abstractmethod
    def upsets(self, events: Sequence[Event], seat: str) -> bool:
        """Whether these events, such as losses, should bring a queued plan back to its owner."""

    # Seeing

    @abstractmethod
    def view(self, state: State, seat: str | None) -> View:
        """What one seat may know, or the public if None. It shares nothing mutable with `state`."""

    @abstractmethod
    def imagine(self, view: View, random: Random) -> State:
        """A playable state that fits the view, with whatever it hides made up."""

    # Answering for a player

    @abstractmethod
    def interrupts(self, state: State) -> bool:
        """Whether the pending decision falls in the middle of another seat's move."""

    @abstractmethod
    def follow_orders(self, state: State, orders: Orders) -> Action | None:
        """What standing orders answer, or None to ask. Never None for a silent decision."""

    @abstractmethod
    def orders_like(self, state: State, action: Action) -> Orders:
        """The orders that would always answer the pending decision this way, if there are any."""

    @abstractmethod
    def default_action(self, state: State) -> Action:
        """A safe answer for an absent player. Repeating it soon ends his move."""

    @abstractmethod
    def strategise(self, view: View, random: Random) -> list[Action]:
        """The strategist's answer to the view's pending decision, and its plan for what follows.

        The rest of the plan is dropped if it is upset, turns illegal or outlasts the segment.
        """

    @abstractmethod
    def consider(self, view: View, random: Random) -> list[Course]:
        """The general's best few moves at the view's pending decision, from the best down.

        There is at least one, and they differ in more than detail. He plays the first.
        """

    # Overruling

    @abstractmethod
    def edit(self, state: State, edit: Edit, dice: Dice) -> tuple[Change, list[Event]]:
        """Change the position, work out the pending decision afresh and test victory.

        After a `Refusal` the caller throws the state away. The events are its consequences.
        """

    @abstractmethod
    def edit_targets(self, state: State, field: str) -> Sequence[str]:
        """What a field can be set on, for autocomplete."""

    @abstractmethod
    def edit_values(self, state: State, field: str, target: str) -> Sequence[str]:
        """Likely values, for autocomplete."""

    @abstractmethod
    def amend(self, state: State, house_rule: str, value: str) -> None:
        """Change a house rule in mid-game."""

    def redeal(self, state: State, dice: Dice) -> list[Event]:
        """Replace every secret with a fresh one. A game without secrets has nothing to do."""
        return []

    # Keeping

    @abstractmethod
    def copy(self, state: State) -> State:
        """An independent copy."""

    @abstractmethod
    def dump(self, state: State) -> bytes:
        """The state as JSON with a format version, and without the scenario."""

    @abstractmethod
    def load(self, saved: bytes) -> State:
        """Undo `dump`, from this or any earlier release."""

    @abstractmethod
    def special_rules(self, events: Sequence[Event]) -> Iterable[str]:
        """A name for each time that a special rule came into play, for balance reports."""
