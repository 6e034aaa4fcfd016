"""What every game's panel has."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.table.menus import Choice, Folder, Menu
from rules.core import Action, Decision

MOST_BUTTONS = 5
MOST_PICKERS = 4
MOST_TOGETHER = 25
"""The longest list that needs no second page, and from which several can be picked at once."""

Entry = TypeVar("Entry", bound=Choice | Folder)


class Numbers:
    """The numbers on one picture. A place has the same one in every list."""

    def __init__(self, first: int = 1) -> None:
        self._first = first
        self._given: dict[str, int] = {}

    def by_place(self, entries: Iterable[Entry]) -> list[Entry]:
        return [replace(e, number=self._of(e.place)) if e.place else e for e in entries]

    def _of(self, place: str) -> int:
        return self._given.setdefault(place, self._first + len(self._given))


def in_number_order(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.number)


def offered(decision: Decision | None, *verbs: str) -> list[Action]:
    return [action for action in decision.actions if action.verb in verbs] if decision else []


def without_empty_pickers(menu: Menu) -> Menu:
    return replace(menu, pickers=[picker for picker in menu.pickers if picker.entries])
