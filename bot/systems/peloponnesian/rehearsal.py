"""Actions tried out one by one, so that each is read against the position that it meets."""

from rules.core import Illegal, Refusal
from rules.peloponnesian import PeloponnesianWar, WarView
from rules.peloponnesian.model.actions import Question


class Rehearsal:
    def __init__(self, game: PeloponnesianWar, view: WarView) -> None:
        self._game, self._war = game, view.war.copy()
        self._open = True
        self.view = view
        self.actions: list[str] = []

    def asks(self, *questions: Question) -> bool:
        """Whether the plan can go on, with an answer to one of these."""
        return bool(self._open and self.view.decision and self.view.decision.kind in questions)

    def require_open(self) -> None:
        if not self._open:
            raise Illegal(
                f"A die or another player comes after “{self.actions[-1]}”, so no more can be"
                " planned yet. Leave out what follows it, and you will be asked for the rest."
            )

    def add(self, *texts: str) -> None:
        for text in texts:
            self.require_open()
            try:
                action = self._game.parse(self._war, text)
            except Refusal as refusal:
                # The rules advise an action that only this rehearsal could take.
                raise type(refusal)(refusal.cause) from None
            self._open = self._game.rehearse(self._war, action)
            self.actions.append(str(action))
        self.view = self._game.view(self._war, None)
