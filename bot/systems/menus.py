"""What every game's panel has."""

from dataclasses import replace

from bot.table.menus import Menu
from rules.core import Action, Decision

MOST_BUTTONS = 5
MOST_TOGETHER = 25
"""The longest list from which several can be picked at once."""


def offered(decision: Decision | None, *verbs: str) -> list[Action]:
    return [action for action in decision.actions if action.verb in verbs] if decision else []


def without_empty_pickers(menu: Menu) -> Menu:
    return replace(menu, pickers=[picker for picker in menu.pickers if picker.entries])
