"""The part of the contract that is the same for every game that runs on an `Agenda`."""

from typing import Any

from rules.core.actions import Action, Decision, Verdict
from rules.core.agenda import Agenda, State
from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.game import Game, View
from rules.core.refusals import Illegal


class Engine(Game[State, View]):
    agenda: Agenda[State, Any]
    noun: str
    """What one game is called: a war, or a battle."""

    def verdict(self, state: State) -> Verdict | None:
        return state.verdict

    def decision(self, state: State) -> Decision | None:
        return state.pending or self.agenda.decision(state)

    def advance(self, state: State, action: Action | None, dice: Dice) -> list[Event]:
        return self.agenda.advance(state, action, dice)

    def rehearse(self, state: State, action: Action) -> bool:
        seat = self._asked(state).seat
        self.agenda.rehearse(state, action)
        following = self.decision(state)
        return following is not None and following.seat == seat

    def _asked(self, state: State) -> Decision:
        if asked := self.decision(state):
            return asked
        over = f"The {self.noun} is over."
        raise Illegal(over if state.verdict else "Nobody is being asked anything.")
