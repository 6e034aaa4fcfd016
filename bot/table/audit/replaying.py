"""Playing an export through the rules, step by step, with the dice that its secrets give."""

import json
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.records import Origin, Result, Secret, Step, Table
from bot.table.audit.edits import edits_that_make
from bot.table.audit.exported import Altered, ListedStep, Record
from bot.table.audit.overrides import Overrides, misfit
from bot.table.core import codec, endings, history, settings
from bot.table.core.dice import TableDice
from bot.table.core.likeness import same_events
from bot.table.core.roll_log import ListedRoll, list_rolls
from bot.table.core.sitting import Recorder, Sitting
from bot.table.gm import replay
from bot.table.gm.rulings import replaced_by
from bot.table.library import System
from rules.core import Action, Change, Dice, Refusal, Roll, Throw
from rules.core.amounts import LoggedEdit

_RULINGS = {Origin.EDIT, Origin.AMENDMENT, Origin.ENDING}
_CONCEDED = Result(winners=(), condition="")
"""A resignation or a forfeit. Its step does not say whose it was."""


class _SealedDice:
    """The table's dice, each under the secret that was in force for it."""

    def __init__(self, table: Table, secrets: Sequence[Secret]) -> None:
        self._table, self._secrets = table, secrets

    def roll(self, throw: Throw) -> Roll:
        self._table.secrets = [s for s in self._secrets if s.first_roll <= self._table.rolls + 1]
        return TableDice(self._table).roll(throw)


@dataclass(slots=True)
class _Overrule:
    """The stretch of the log that an overrule played again, while it is being checked."""

    last: int
    moves: deque[list[Step]]
    dice: Dice


def play_through(record: Record, system: System) -> int:
    """Refuse a record unless the rules give it. Returns how many rolls they now word otherwise."""
    audit = _Audit(record, system)
    for number, listed in enumerate(record.steps, 1):
        if listed.number != number or not min(number - 1, 1) <= listed.parent < number:
            raise Altered(f"Step {number} has been dropped or moved.")
        audit.take(listed)
    return audit.close()


class _Audit:
    def __init__(self, record: Record, system: System) -> None:
        self._record, self._game = record, system.game
        self._overrides = Overrides(record, system.game)
        self._secrets = [
            Secret(first_roll=s.first_roll, key=s.secret or "") for s in record.secrets
        ]
        if self._secrets[0].first_roll != 1:
            raise Altered("The first secret has been dropped.")
        self._table = Table(
            id=0, key="", server=0, channel=0, scenario="", chairs=[], secrets=[],
            scenario_id=record.scenario, title=record.title,
        )  # fmt: skip
        self._table.fixed_faces = self._overrides.fixed_faces(0, [])
        self._sitting = Sitting(self._table, lambda: system, 0)
        self._entries = self._sitting.changes.entries
        self._dice = _SealedDice(self._table, self._secrets)
        self._overrule: _Overrule | None = None

    @property
    def _steps(self) -> list[Step]:
        return [entry.step for entry in self._entries]

    def take(self, listed: ListedStep) -> None:
        sitting, number = self._sitting, listed.number
        if number == 1:
            house_rules = self._overrides.opening_house_rules()
            sitting.state = self._game.start(house_rules)
            sitting.log(Origin.RULES, house_rules=house_rules)
        else:
            self._follow(listed)
        step = sitting.head.step
        if (step.origin, step.seat, step.action) != (
            listed.origin,
            listed.seat,
            listed.action or "",
        ):
            raise _unlawful(listed, "is not a step that could be taken there")
        if not self._gave(listed, sitting.head.events):
            raise _unlawful(listed, "does not have the events that the rules give")
        waiting = [] if step.result else self._table.fixed_faces
        self._table.fixed_faces = self._overrides.fixed_faces(number, waiting)
        if self._overrule and self._overrule.last == number:
            self._overrule = None

    def _follow(self, listed: ListedStep) -> None:
        sitting, number = self._sitting, listed.number
        if sitting.head.step.result:
            self._require_new_secret(listed)
        if listed.parent != number - 1:
            sitting.stand_at(self._entries[listed.parent - 1])
        if listed.origin in replay.RETURNS and not self._overrule:
            self._go_back(listed)
        elif sitting.head.step.result:
            raise _unlawful(listed, "comes after the end of the game")
        elif listed.parent != number - 1:
            self._begin_overrule(listed)
        elif self._overrule:
            self._play_again(listed, self._overrule)
        elif listed.origin in _RULINGS:
            self._rule(listed)
        else:
            if listed.origin == Origin.GM:
                self._overrides.move(number, listed.action or "")
            self._play(listed, self._dice)

    def _require_new_secret(self, listed: ListedStep) -> None:
        if not any(secret.first_roll == self._table.rolls + 1 for secret in self._secrets[1:]):
            raise Altered(f"Step {listed.number} follows a verdict, but under no new secret.")

    def _go_back(self, listed: ListedStep) -> None:
        if listed.origin == Origin.REWIND:
            self._overrides.rewind(listed.number, listed.parent)
            self._sitting.repeat(Origin.REWIND)
            return
        step = self._entries[-1].step
        while step.number > listed.parent and not (step.rolls or step.origin in _RULINGS):
            step = self._entries[step.parent - 1].step
        if step.number != listed.parent:
            raise _unlawful(listed, "undoes more than a player may")
        self._sitting.repeat(Origin.UNDO, seat=listed.seat)

    def _begin_overrule(self, listed: ListedStep) -> None:
        tail = replaced_by(self._steps, listed.number, listed.parent)
        if self._overrule or not tail or tail[0].parent != listed.parent:
            raise _unlawful(listed, "does not follow the step before it")
        last, roll, faces = self._overrides.overrule(listed.number, tail[0])
        self._overrule = _Overrule(last, deque(replay.moves(tail)), self._dice)
        self._repeat_move(listed, self._overrule, roll, faces)

    def _play_again(self, listed: ListedStep, overrule: _Overrule) -> None:
        decision = self._game.decision(self._sitting.state)
        if replay.begins_a_move(listed.origin, decision.order if decision else None):
            self._repeat_move(listed, overrule)
        else:
            self._play(listed, overrule.dice)

    def _repeat_move(
        self, listed: ListedStep, overrule: _Overrule, roll: int = 0, faces: tuple[int, ...] = ()
    ) -> None:
        if not overrule.moves:
            raise _unlawful(listed, "was no part of the play that was overruled")
        move = overrule.moves.popleft()
        overrule.dice = replay.KeptDice(replay.rolls_of(move, roll, faces), self._dice)
        try:
            replay.run_again(self._sitting, move[0], overrule.dice)
        except Refusal:
            raise _unlawful(listed, "is not a step that could be taken again") from None

    def _play(self, listed: ListedStep, dice: Dice) -> None:
        sitting, origin = self._sitting, listed.origin
        if origin == Origin.REDEAL:
            recorder = Recorder(dice)
            sitting.log(origin, self._game.redeal(sitting.state, recorder), rolls=recorder.rolls)
            return
        decision = self._game.decision(sitting.state)
        action = Action.of(listed.action) if listed.action and listed.action.strip() else None
        if decision is None:
            lawful = origin == Origin.RULES and action is None
        else:
            # The first release could give a forced answer again where an overrule had freed it.
            forced = decision.forced or self._overrule is not None
            by = {Origin.FORCED: forced, Origin.ORDERS: bool(decision.order or decision.silent)}
            lawful = action in decision.actions and by.get(origin, origin.chosen)
        if not lawful:
            raise _unlawful(listed, "is not a step that could be taken there")
        sitting.advance(decision, action, origin, dice)

    def _rule(self, listed: ListedStep) -> None:
        sitting, number = self._sitting, listed.number
        if listed.origin == Origin.EDIT:
            self._edit(listed)
        elif listed.origin == Origin.AMENDMENT:
            rules = self._overrides.amendment(number, sitting.head.step.house_rules)
            amendment = sitting.head.step.model_copy(
                update={"origin": Origin.AMENDMENT, "house_rules": rules}
            )
            replay.run_again(sitting, amendment, self._dice)
        else:
            sitting.repeat(Origin.ENDING, result=self._overrides.ending(number) or _CONCEDED)

    def _edit(self, listed: ListedStep) -> None:
        sitting, table, parent = self._sitting, self._table, self._sitting.head
        override = self._overrides.edit(listed.number)
        change = Change(override.what, override.before, override.after)
        rolls, fixed = table.rolls, table.fixed_faces
        guesses = edits_that_make(self._game, self._game.load(parent.state), change)
        for edit in [listed.edit] if listed.edit else guesses:
            table.rolls, table.fixed_faces, recorder = rolls, list(fixed), Recorder(self._dice)
            sitting.stand_at(parent)
            try:
                made, events = self._game.edit(sitting.state, LoggedEdit(*edit), recorder)
            except Refusal:
                continue
            if made == change and self._gave(listed, codec.encode(events)):
                sitting.log(Origin.EDIT, events, rolls=recorder.rolls, edit=edit)
                return
        raise misfit(override)

    def close(self) -> int:
        record, steps = self._record, self._steps
        self._overrides.require_all_matched()
        standing = set(history.numbers(history.in_force(steps, len(steps))))
        for listed in record.steps:
            if listed.in_force != (listed.number in standing):
                raise Altered(f"Step {listed.number} is wrong about whether it is in force.")
        if not steps or not self._ends_as_listed(steps[-1].result):
            raise Altered("The result is not the one that the steps lead to.")
        chosen = steps[-1].house_rules
        for rule in self._game.house_rules:
            if record.settings.get(rule.key, rule.default) != chosen[rule.key]:
                raise Altered(f"The house rule “{rule.title}” is not as the steps leave it.")
        reworded = 0
        lists = record.rolls, record.other_rolls
        for listed_rolls, thrown in zip(lists, list_rolls(steps, len(steps)), strict=True):
            if [*map(_facts, listed_rolls)] != [*map(_facts, thrown)]:
                raise Altered("The rolls are not the ones that the steps call for.")
            pairs = zip(listed_rolls, thrown, strict=True)
            reworded += sum((a.label, a.outcome) != (b.label, b.outcome) for a, b in pairs)
        return reworded

    def _ends_as_listed(self, result: Result | None) -> bool:
        listed = self._record.result
        if result != _CONCEDED or listed is None:
            return result is not None and result == listed
        seats = [seat.id for seat in self._game.seats]
        # A concession gives the game to the one other side or rated player, or else to nobody.
        rated = self._record.settings.get(settings.RATED.key) == "yes"
        possible = [(), *((seat,) for seat in seats if len(seats) == 2 or rated)]
        conceded = listed.condition in {endings.RESIGNATION, endings.FORFEIT}
        return conceded and listed.winners in possible

    def _gave(self, listed: ListedStep, events: bytes) -> bool:
        # Which of a roll's dice were set is checked in the list of rolls.
        recorded = json.loads(json.dumps(listed.events), object_hook=_without_marks)
        saved = json.dumps(recorded).encode()
        try:
            codec.decode(self._game, saved)
        except (KeyError, ValueError):
            return False
        return same_events(self._game, saved, events)


def _without_marks(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key != "by_chance"}


def _facts(roll: ListedRoll) -> tuple[object, ...]:
    return roll.number, roll.faces, roll.sides, roll.set_by_gm, roll.seat, roll.step


def _unlawful(step: ListedStep, fault: str) -> Altered:
    return Altered(
        f"Step {step.number} {fault}. The file has been altered, unless the game was played under"
        " a rule that has since been corrected: the release that ran it can tell."
    )
