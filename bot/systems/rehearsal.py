"""Actions tried out one by one, so that each is read against the position that it meets."""

from collections.abc import Iterable
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

from bot.systems.menus import offered
from rules.core import Action, Decision, Game, Illegal


class Asking(Protocol):
    decision: Decision | None


View = TypeVar("View", bound=Asking)


class Rehearsal(Generic[View]):
    """What the view hides is made up, which is safe: a plan stops before it could matter."""

    def __init__(
        self,
        game: Game[Any, View],
        view: View,
        seat: str | None = None,
        drafted: Iterable[Action] = (),
    ) -> None:
        """`seat` is whose view it is, in a game with secrets. He plans for nobody else."""
        self._game, self._start, self._seat = game, view, seat
        self._state = game.imagine(view, Random(0))
        self._view: View | None = view
        asked = view.decision
        self.decision = asked if asked and seat in (None, asked.seat) else None
        """What comes next; None once a die or another player does."""
        self.taken: list[Action] = []
        self.take(*drafted)

    def until(self, cut: int) -> Self:
        """Another rehearsal, of only the first of these actions."""
        return type(self)(self._game, self._start, self._seat, self.taken[:cut])

    @property
    def actions(self) -> list[str]:
        return [str(action) for action in self.taken]

    @property
    def view(self) -> View:
        self._view = self._view or self._game.view(self._state, self._seat)
        return self._view

    def asks(self, *kinds: str) -> bool:
        """Whether the plan can go on, with an answer to one of these."""
        return self.decision is not None and self.decision.kind in kinds

    def offers(self, action: Action) -> bool:
        return action in self.offered(action.verb)

    def offered(self, *verbs: str) -> list[Action]:
        return offered(self.decision, *verbs)

    def require_open(self) -> None:
        if self.decision is None:
            raise Illegal(
                "Your draft goes no further. Confirm it in the panel, or take a step back."
            )

    def take(self, *actions: Action | str) -> None:
        """Add actions, or raise the engine's objection to one."""
        for action in actions:
            self.require_open()
            legal = self._read(str(action))
            self.taken.append(legal)
            goes_on = self._game.rehearse(self._state, legal)
            self.decision = self._game.decision(self._state) if goes_on else None
            self._view = None

    def _read(self, text: str) -> Action:
        return self._game.parse(self._state, text)
