"""What an export's overrides must say for its steps to be lawful, and the other way about.

An override is exported as the words that the channel read, so those words are part of the format.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from bot.store.records import LoggedRoll, Result, Step
from bot.table.audit.exported import Altered, ListedOverride, Record
from bot.table.core.dice import read_faces, spell
from bot.table.core.endings import ENDED_BY_GM, WITHOUT_A_WINNER
from rules.core import Faces, Game, Refusal

_NEXT_DICE, _NO_DICE = "The next public dice", "left to chance"
_REWIND = "Rewind"
_ROLL = re.compile(r"Roll #(\d{1,9}), ")
_GAME, _ENDED, _WON_BY = "The game", "ended", "ended, and won by "


class Overrides:
    def __init__(self, record: Record, game: Game[Any, Any]) -> None:
        self._record, self._game = record, game
        self._at: dict[int, list[ListedOverride]] = defaultdict(list)
        self._matched: set[int] = set()
        self._house_rules = {rule.title: rule for rule in game.house_rules}
        last = 0
        for number, override in enumerate(record.overrides, 1):
            if override.number != number or not last <= override.step <= len(record.steps):
                raise Altered(f"Override {number} has been dropped or moved.")
            self._at[last := override.step].append(override)

    def opening_house_rules(self) -> dict[str, str]:
        """The table's last house rules, with every change to them taken back."""
        rules = self._house_rules.values()
        chosen = {rule.key: self._record.settings.get(rule.key, rule.default) for rule in rules}
        for override in reversed(self._record.overrides):
            if rule := self._house_rules.get(override.what):
                chosen[rule.key] = override.before
        if wrong := [rule for rule in rules if chosen[rule.key] not in rule.choices]:
            raise Altered(f"The house rule “{wrong[0].title}” has no such setting.")
        return chosen

    def fixed_faces(self, step: int, waiting: Sequence[int]) -> list[int]:
        """The faces that wait for the coming dice, after any that were fixed at this step."""
        names = self._game.face_names
        for override in self._at[step]:
            if override.what == _NEXT_DICE:
                self._require(
                    override, override.before == (spell(tuple(waiting), names) or _NO_DICE)
                )
                try:
                    waiting = (
                        () if override.after == _NO_DICE else read_faces(override.after, 6, names)
                    )
                except Refusal:
                    self._require(override, holds=False)
        return list(waiting)

    def edit(self, step: int) -> ListedOverride:
        return self._behind(step, self._at[step][:1], "an edit")

    def rewind(self, step: int, target: int) -> None:
        override = self._behind(step, self._at[step][:1], "a rewind")
        said = override.what, override.before.partition(" (")[0], override.after.partition(" (")[0]
        self._require(override, said == (_REWIND, f"step {step - 1}", f"step {target}"))

    def amendment(self, step: int, before: dict[str, str]) -> dict[str, str]:
        """The house rules after this step."""
        override = self._behind(step, self._at[step - 1][-1:], "a change of house rule")
        rule = self._house_rules.get(override.what)
        if rule is None or override.after not in rule.choices:
            raise misfit(override)
        self._require(override, override.before == before[rule.key])
        return before | {rule.key: override.after}

    def move(self, step: int, action: str) -> None:
        """A GM's move may run to several steps, so its override can be some way back."""
        earlier = (each for each in self._record.overrides if each.step < step)
        if not any(action in override.after.split("; ") for override in earlier):
            raise Altered(f"Step {step} is a move by the GM, but no override announced it.")

    def ending(self, step: int) -> Result | None:
        """How a ruling ended the game at this step, if one did."""
        for override in self._at[step - 1][-1:]:
            if _ends(override):
                self._matched.add(override.number)
                for condition, said in WITHOUT_A_WINNER.items():
                    if override.after == said:
                        return Result(winners=(), condition=condition)
                seats = self._game.seats
                won = (seat.id for seat in seats if override.after == _WON_BY + seat.name)
                return Result(winners=tuple(won), condition=ENDED_BY_GM)
        return None

    def overrule(self, step: int, disputed: Step) -> tuple[int, int, Faces]:
        """For one that begins at this step: its last step, its roll and that roll's new faces."""
        later = [each for each in self._record.overrides if each.step >= step]
        override = self._behind(step, later[:1], "the start of an overrule")
        named = _ROLL.match(override.what)
        old = next((r for r in disputed.rolls if named and r.number == int(named[1])), None)
        if old is None or old.secret or not self._spells(override.before, old.faces):
            raise misfit(override)
        for roll in (*self._record.rolls, *self._record.other_rolls):
            faces = tuple(roll.faces)
            if (
                roll.number == old.number
                and _fits(faces, old)
                and self._spells(override.after, faces)
            ):
                return override.step, old.number, faces
        raise misfit(override)

    def require_all_matched(self) -> None:
        """Refuse an override that claims a change to play which no step made."""
        for override in self._record.overrides:
            what = override.what
            changes_play = what == _REWIND or what in self._house_rules or _ROLL.match(what)
            if (changes_play or _ends(override)) and override.number not in self._matched:
                raise misfit(override)

    def _spells(self, text: str, faces: Faces) -> bool:
        names = self._game.face_names if max(faces) <= len(self._game.face_names) else ()
        return text.partition(" (")[0] in {spell(faces), spell(faces, names)}

    def _behind(self, step: int, found: Sequence[ListedOverride], what: str) -> ListedOverride:
        if not found:
            raise Altered(f"Step {step} is {what}, but no override announced it.")
        self._matched.add(found[0].number)
        return found[0]

    @staticmethod
    def _require(override: ListedOverride, holds: bool) -> None:
        if not holds:
            raise misfit(override)


def _fits(faces: Faces, roll: LoggedRoll) -> bool:
    return len(faces) == len(roll.faces) and all(1 <= face <= roll.sides for face in faces)


def _ends(override: ListedOverride) -> bool:
    return override.what == _GAME and override.after.startswith(_ENDED)


def misfit(override: ListedOverride) -> Altered:
    return Altered(f"Override {override.number} does not say what the steps and the rolls show.")
