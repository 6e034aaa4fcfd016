"""The move panel and the shortcut commands, as data that any front end can show."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core import Action


@dataclass(frozen=True, slots=True)
class Choice:
    """One tap, which adds one or more actions (in their text form) to the draft."""

    label: str
    actions: tuple[str, ...]
    detail: str = ""
    commits: bool = False
    """It needs no Confirm: a quick answer whose label already says all there is to know."""
    place: str | None = None
    """The space or hex that it is about."""
    origin: str | None = None
    """Where its move, march or attack starts."""
    number: int = 0
    """Its mark on the draft's picture, if it has one."""


@dataclass(frozen=True, slots=True)
class Folder:
    """A tap that opens a shorter list: a region's spaces, or the hexes that a unit can reach."""

    label: str
    choices: Sequence[Choice]
    detail: str = ""
    place: str | None = None
    number: int = 0


@dataclass(frozen=True, slots=True)
class Picker:
    """A list to pick from. It is paged if it is long, unless several can be picked."""

    placeholder: str
    entries: Sequence[Choice | Folder]
    most: int = 1
    """How many may be picked together; above 1, there are at most 25 entries and no folders."""
    then: tuple[str, ...] = ()
    """Actions that follow the picks, each only if it is legal by then."""
    together: Callable[[Sequence[Choice]], Sequence[str]] | None = None
    """The actions for several picks, if they are not simply those of each."""


class Glimpse(NamedTuple):
    """How a menu's first button would go, shown before anything is chosen."""

    text: str
    trails: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Menu:
    """A decision and those that go with it, laid out. Labels are plain text.

    It has up to 3 pickers and 5 buttons, or 4 pickers and 3 buttons.
    """

    text: str
    pickers: Sequence[Picker] = ()
    buttons: Sequence[Choice] = ()
    glimpse: Glimpse | None = None
    of_orders: str = ""
    """A line on what a standing order will do. A sandbox has none, and leaves it off."""


class Mark(NamedTuple):
    """A numbered choice, as its picture needs it."""

    number: int
    place: str
    origin: str | None = None


NO_WAY_BACK = "Confirming rolls the dice, so it cannot be undone."
"""How a preview may end. A sandbox leaves it off."""

LABEL_MARK = " · "
_DETAIL = re.compile(r"\s·(?:[\s…][^;]*)?(?=;|$)")


class Suggestion(NamedTuple):
    """One line of autocomplete.

    A front may send the label in place of the value, so the label up to its first mark must mean
    the same as the value.
    """

    label: str
    value: str

    @classmethod
    def of(cls, value: str, detail: str, shown: str = "") -> "Suggestion":
        """A value, or the name by which it is `shown`, and a few words about it."""
        parts = shown or value, detail.replace(";", ",")
        return cls(LABEL_MARK.join(filter(None, parts)), value)


def unlabelled(text: str) -> str:
    """What was typed or picked, without the detail of any label in it."""
    return _DETAIL.sub("", text)


@dataclass(frozen=True, slots=True)
class ShortcutOption:
    """A text option of a shortcut. Required ones come first."""

    name: str
    description: str
    required: bool = True


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A slash command that spells out actions."""

    name: str
    description: str
    options: Sequence[ShortcutOption] = ()


class Expansion(NamedTuple):
    """The whole draft as a shortcut would leave it, and whether it asks to be played."""

    actions: Sequence[str]
    commits: bool
    guesses: Sequence[str] = ()
    """In plain text, whatever it settled that was neither typed nor drafted."""
    rest: Sequence[Action] = ()
    """The drafted actions after the one that it replaced, to be kept where they still hold."""
