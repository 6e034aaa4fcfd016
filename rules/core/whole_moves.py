"""The general's moves for a person, who wants a choice of them, each ready to confirm."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import Any, Self

from rules.core import Action, Course, Decision, Game


class _Line:
    """Actions rehearsed in turn, until dice or another player come next."""

    def __init__(self, game: Game[Any, Any], state: object, actions: Sequence[Action] = ()) -> None:
        self._game, self._state, self.actions = game, game.copy(state), list(actions)
        self.decision: Decision | None = game.decision(self._state)

    def fork(self) -> Self:
        return type(self)(self._game, self._state, self.actions)

    def consider(self, random: Random) -> list[Course]:
        assert self.decision
        return self._game.consider(self._game.view(self._state, self.decision.seat), random)

    def follow(self, plan: Sequence[Action]) -> None:
        left = list(plan)
        while self.decision:
            if left and left[0] in self.decision.actions:
                action = left.pop(0)
            elif self.decision.forced:
                action = self.decision.actions[0]
            else:
                return
            self.actions.append(action)
            goes_on = self._game.rehearse(self._state, action)
            self.decision = self._game.decision(self._state) if goes_on else None

    def finish(self, random: Random) -> list[tuple[Self, list[Course]]]:
        """Go on as the general would. It gives each point where he chose, and from what."""
        choices = []
        while self.decision:
            courses = self.consider(random)
            assert courses[0].plan[0] in self.decision.actions
            choices.append((self.fork(), courses))
            self.follow(courses[0].plan)
        return choices

    def unweighed(self, chosen: Action) -> list[Course]:
        """An alternative to the only answer that the general gave, of another kind if it can."""
        assert self.decision
        others = [self._game.default_action(self._state), *self.decision.actions]
        others.sort(key=lambda action: action.verb == chosen.verb)
        return [Course((action,), -inf) for action in others if action != chosen][:1]


def whole_moves(game: Game[Any, Any], view: object, random: Random, most: int) -> list[Course]:
    """From the best down. They part where most is decided: at the march, not at the summons."""
    best = _Line(game, game.imagine(view, random))
    parting, (first, *others) = max(best.finish(random), key=lambda each: len(each[1][0].plan))
    moves = {tuple(best.actions): first.worth}
    for course in others[: most - 1] or parting.unweighed(first.plan[0]):
        line = parting.fork()
        line.follow(course.plan)
        line.finish(random)
        moves.setdefault(tuple(line.actions), course.worth)
    return [Course(plan, worth) for plan, worth in moves.items()]
