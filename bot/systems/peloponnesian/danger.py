"""Warnings of what the enemy could do next."""

from collections.abc import Sequence

from rules.core import Action
from rules.peloponnesian import PeloponnesianWar, WarView


def warning(game: PeloponnesianWar, view: WarView, seat: str, actions: Sequence[Action]) -> str:
    return ""
