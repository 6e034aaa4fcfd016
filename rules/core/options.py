"""What an engine lets a table adjust: house rules, standing orders and a GM's edits."""

from collections.abc import Mapping
from dataclasses import dataclass

ASK = "ask"
"""The standing order that leaves a decision to the player."""

Orders = Mapping[str, str]
"""A seat's orders in force: every order's key, plus exceptions such as `intercept:tegea`."""


@dataclass(frozen=True, slots=True)
class HouseRule:
    """A ruling that a table may change. `choices` maps each value to what it means."""

    key: str
    title: str
    choices: Mapping[str, str]
    default: str
    advice: str = ""
    """Why this scenario's lobby should offer it, if it should."""


@dataclass(frozen=True, slots=True)
class StandingOrder:
    """A kind of decision that a player can settle in advance.

    `choices` maps each value to what it means. One that has no `ASK` is in force at any pace.
    """

    key: str
    title: str
    choices: Mapping[str, str]
    default: str
    by_place: bool = False
    """It can have exceptions for single places."""
    for_computer: str | None = None
    """A computer player's choice, if it is not the one that a player has at live pace."""
    formerly: str | None = None
    """Its default in the first release, if that was another."""
    deferring: str | None = None
    """A choice that only leaves the matter for a later question, and so suits any pace."""
    plays: str | None = None
    """An action that is this order's doing, whichever question it answers."""

    def defers(self, choice: str) -> bool:
        return choice == self.deferring


@dataclass(frozen=True, slots=True)
class EditField:
    """Something a GM can set, with a hint at its target and value."""

    key: str
    hint: str


@dataclass(frozen=True, slots=True)
class Edit:
    """A GM's edit. `field` is an `EditField` key; `target` and `value` are as he typed them."""

    field: str
    target: str
    value: str
    triggers: bool = False
    """Whether it sets off what the same change would set off in play."""


@dataclass(frozen=True, slots=True)
class Change:
    """What an edit did, in plain words for the public record."""

    what: str
    before: str
    after: str
