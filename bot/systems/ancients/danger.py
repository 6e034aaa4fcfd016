"""Warnings of what the enemy could do next."""

from collections.abc import Sequence

from rules.ancients import Ancients, BattleView
from rules.core import Action


def warning(game: Ancients, view: BattleView, seat: str, actions: Sequence[Action]) -> str:
    return ""
