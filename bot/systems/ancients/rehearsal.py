"""Trying actions out from a seat's view, as the table will on the real game."""

from collections.abc import Sequence
from random import Random

from rules.ancients import Ancients, BattleView
from rules.ancients.model.state import Stage
from rules.core import Action, Decision, Illegal


class Rehearsal:
    """What the view hides is made up, which is safe: a plan stops before it could matter."""

    def __init__(self, game: Ancients, view: BattleView, drafted: Sequence[Action] = ()) -> None:
        self._game, self._start = game, view
        self._seat = view.seat
        self._state = game.imagine(view, Random(0))
        self.decision: Decision | None = own_decision(view)
        self.taken: list[Action] = []
        for action in drafted:
            self.take(action)

    def until(self, cut: int) -> "Rehearsal":
        """Another rehearsal, of only the first of these actions."""
        return Rehearsal(self._game, self._start, self.taken[:cut])

    @property
    def actions(self) -> list[str]:
        return [str(action) for action in self.taken]

    @property
    def view(self) -> BattleView:
        return self._game.view(self._state, self._seat)

    @property
    def step(self) -> Stage | None:
        return Stage(self.decision.kind) if self.decision else None

    def offers(self, action: Action) -> bool:
        return self.decision is not None and action in self.decision.actions

    def offered(self, *verbs: str) -> list[Action]:
        return [a for a in self.decision.actions if a.verb in verbs] if self.decision else []

    def take(self, action: Action | str) -> None:
        """Add an action, or raise the engine's objection to it."""
        if self.decision is None:
            raise Illegal(
                "Your draft goes no further. Confirm it in the panel, or take a step back."
            )
        legal = self._game.parse(self._state, str(action))
        self.taken.append(legal)
        goes_on = self._game.rehearse(self._state, legal)
        self.decision = self._game.decision(self._state) if goes_on else None


def ends_turn(view: BattleView) -> bool:
    """Whether a draft has left its author nothing more to do this turn."""
    return bool(view.stack) and view.stack[-1].stage is Stage.END_TURN


def own_decision(view: BattleView) -> Decision | None:
    """What the viewer himself is being asked."""
    return view.decision if view.decision and view.decision.seat == view.seat else None
