"""A move in the making, tried out on a copy of the game that has no dice."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from bot.table.core.sitting import Sitting
from bot.table.menus import unlabelled
from rules.core import Action, Decision, Illegal, Refusal
from rules.core.names import quoted

MOST_ACTIONS = 100


class Draft:
    def __init__(
        self, sitting: Sitting, seat: str, taps: Iterable[Sequence[str]] = (), blind: bool = False
    ) -> None:
        """A `blind` draft is made by someone who may not see the seat's hand."""
        self._blind = blind
        self._game = sitting.game
        self._seat = seat
        self._state = self._game.copy(sitting.state)
        self.decision: Decision | None = self._game.decision(self._state)
        """What comes next; None once the draft has gone as far as it can without dice."""
        self.taps: list[list[str]] = []
        for tap in taps:
            self.taps.append([])
            for text in tap:
                # A rules fix may have outlawed a stored draft: keep what still holds.
                if not self.offers(text):
                    self.taps.pop()
                    return
                self._take(Action.of(text))

    @property
    def actions(self) -> list[str]:
        return [text for tap in self.taps for text in tap]

    @property
    def hidden(self) -> bool:
        """Whether the next choices would tell its author what he may not know."""
        return self._blind and self.decision is not None and self.decision.secret

    def view(self) -> Any:
        return self._game.view(self._state, None if self._blind else self._seat)

    def offers(self, text: str) -> bool:
        return self.decision is not None and Action.of(text) in self.decision.actions

    def add(self, texts: Sequence[str], rest: Sequence[Action] = ()) -> None:
        """Add one tap's actions, as typed. Decisions with one answer are filled in.

        `rest` is what followed in a draft that these cut into. As much of it is kept as holds.
        """
        if len(texts) > MOST_ACTIONS:
            raise Refusal(f"Send at most {MOST_ACTIONS} actions at a time.")
        self.taps.append([])
        for text in texts:
            self._take(self._read(text))
        self._keep(rest)
        self._fill_in()

    def add_picks(self, picks: Sequence[Sequence[str]], then: Sequence[str]) -> None:
        """Add several choices as one tap, in whatever order makes them legal."""
        self.taps.append([])
        left, why = list(picks), ""
        while left:
            pick = next((p for p in left if self.offers(p[0])), None)
            if pick is None:
                why = why or self._objection(left[0][0])
                if not self._force():
                    raise Illegal(why or "Those cannot all be chosen together. Pick fewer.")
            else:
                left.remove(pick)
                for text in pick:
                    self._take(self._read(text))
        for text in then:
            if self.offers(text):
                self._take(Action.of(text))
        self._fill_in()

    def _keep(self, rest: Sequence[Action]) -> None:
        """One move that fails spares the others, but stops the draft before its next phase."""
        for _, alike in groupby(rest, lambda action: action.verb):
            whole = True
            for action in alike:
                while not self.offers(str(action)) and self._force():
                    pass
                if self.offers(str(action)):
                    self._take(action)
                else:
                    whole = False
            if not whole:
                return

    def _read(self, text: str) -> Action:
        first: Refusal | None = None
        while True:
            if self.decision is None:
                raise first or Illegal(
                    f"{quoted(text)} cannot be planned yet, as dice or another player come first."
                    " Send the actions before it, then go on."
                )
            if self.hidden:
                raise Illegal(
                    "Those choices would show the player's hand. Leave out the action, and the"
                    " computer will choose for him."
                )
            if self.offers(text):
                return Action.of(text)
            try:
                return self._game.parse(self._state, text)
            except Refusal as refusal:
                first = refusal
                if not self._force():
                    raise

    def _objection(self, text: str) -> str:
        if self.decision and not self.hidden:
            try:
                self._game.parse(self._state, text)
            except Refusal as refusal:
                return str(refusal)
        return ""

    def _force(self) -> bool:
        if self.decision is None or not self.decision.forced:
            return False
        self._take(self.decision.actions[0])
        return True

    def _fill_in(self) -> None:
        while self._force():
            pass

    def _take(self, action: Action) -> None:
        self.taps[-1].append(str(action))
        goes_on = self._game.rehearse(self._state, action)
        self.decision = self._game.decision(self._state) if goes_on else None


def read_line(line: str) -> list[str]:
    """The actions in a typed line."""
    texts = [text for part in unlabelled(line).split(";") if (text := part.strip())]
    if not texts:
        raise Refusal("Name an action. The list that appears as you type shows the legal ones.")
    return texts
