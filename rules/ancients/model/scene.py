"""One step of play: the battle, its dice, and what has happened so far."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.ancients.model.state import Battle, Task
from rules.core import Action, Dice, Event


class Scene:
    __slots__ = ("battle", "dice", "events", "tell")

    def __init__(self, battle: Battle, dice: Dice) -> None:
        self.battle = battle
        self.dice = dice
        self.events: list[Event] = []
        self.tell = self.events.append

    def then(self, *tasks: Task) -> None:
        """Do these in order, before whatever was already waiting."""
        self.battle.stack.extend(reversed(tasks))


class Question(NamedTuple):
    """A step that needs an answer. One with no options is skipped. The flags are `Decision`'s."""

    options: Callable[[Battle, Task], Sequence[Action]]
    answer: Callable[[Scene, Task, Action], None]
    order: str | None = None
    secret: bool = False
    silent: bool = False
