"""Playing a stretch of the log again after one of its rolls has been changed.

The log is cut into moves: a chosen action or an edit, with everything that followed by itself.
Within a move, each roll finds its old faces by key, and each question its old answer. Only the
move that holds the changed roll may draw new dice; a later one that needs any is set aside,
with all that came after it.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.store.records import Entry, LoggedRoll, Origin, Step
from bot.table.dice import TableDice
from bot.table.sitting import Recorder, Sitting
from rules.core import (
    Action,
    Decision,
    Dice,
    DiceNeeded,
    Edit,
    Faces,
    NoDice,
    Refusal,
    Roll,
    Throw,
)

_BY_THE_TABLE = {Origin.EDIT, Origin.AMENDMENT, Origin.REDEAL, Origin.ENDING}
_RETURNS = {Origin.UNDO, Origin.REWIND}


class KeptDice:
    """Gives each throw the faces that it had before, if it is the same throw."""

    def __init__(self, rolls: Sequence[LoggedRoll], otherwise: Dice) -> None:
        self._otherwise = otherwise
        self._kept: dict[tuple[str, str], deque[LoggedRoll]] = defaultdict(deque)
        for roll in rolls:
            self._kept[roll.kind, roll.subject].append(roll)

    def roll(self, throw: Throw) -> Roll:
        if kept := self._kept[throw.kind, throw.subject]:
            old = kept.popleft()
            if (len(old.faces), old.sides) == (throw.count, throw.sides):
                return Roll(old.number, old.faces, old.by_gm)
        return self._otherwise.roll(throw)


class _Halt(Exception):
    """A move cannot be played again as it was."""


@dataclass(slots=True)
class Replayed:
    kept: int = 0
    """How many later moves were played again."""
    set_aside: list[Step] = field(default_factory=list)
    """The first step of each later move that was not."""
    unknown: str = ""
    """In a preview: the new roll or the private answer that it could not see past."""


def run_again(sitting: Sitting, step: Step, dice: Dice) -> None:
    """Take one logged step again from the present state."""
    game, state = sitting.game, sitting.state
    recorder = Recorder(dice)
    if step.origin == Origin.EDIT and step.edit:
        _, events = game.edit(state, Edit(*step.edit), recorder)
        sitting.log(step.origin, events, rolls=recorder.rolls, edit=step.edit)
    elif step.origin == Origin.REDEAL:
        events = game.redeal(state, recorder)
        sitting.log(step.origin, events, rolls=recorder.rolls, dealt_under=step.dealt_under)
    elif step.origin == Origin.AMENDMENT:
        for key, value in step.house_rules.items():
            game.amend(state, key, value)
        sitting.log(step.origin, house_rules=step.house_rules)
    elif step.origin == Origin.ENDING:
        sitting.repeat(step.origin, result=step.result)
    elif _answers(step, decision := game.decision(state)):
        sitting.advance(decision, Action.of(step.action) if decision else None, step.origin, dice)
    else:
        raise Refusal("That step cannot be taken again.")


def replay(
    sitting: Sitting, parent: Entry, tail: Sequence[Step], roll: int, faces: Faces, preview: bool
) -> Replayed:
    """Play `tail` again from `parent`, with new faces for a roll in its first step."""
    first, *later = _moves(tail)
    rolls = [
        old.model_copy(update={"faces": faces, "by_gm": True}) if old.number == roll else old
        for step in first
        for old in step.rolls
    ]
    sitting.stand_at(parent)
    fresh = NoDice() if preview else TableDice(sitting.table)
    try:
        _play(sitting, first, KeptDice(rolls, fresh), may_ask_orders=not preview)
    except DiceNeeded as needed:
        return Replayed(0, [move[0] for move in later], f"a new roll ({needed.throw.label})")
    except _Halt:
        return Replayed(0, [move[0] for move in later], "a player's private standing order")
    for index, move in enumerate(later):
        head, logged = sitting.head, len(sitting.changes.entries)
        try:
            if head.step.result:
                raise _Halt
            dice = KeptDice([old for step in move for old in step.rolls], NoDice())
            _play(sitting, move, dice, may_ask_orders=False)
        except (DiceNeeded, Refusal, _Halt):
            del sitting.changes.entries[logged:]
            sitting.table.head = head.step.number
            sitting.stand_at(head)
            return Replayed(index, [move[0] for move in later[index:]])
    return Replayed(len(later))


def _moves(tail: Sequence[Step]) -> list[list[Step]]:
    moves: list[list[Step]] = []
    for step in tail:
        if step.origin in _RETURNS:
            continue
        if not moves or step.origin in _BY_THE_TABLE or (step.origin.chosen and not step.order):
            moves.append([])
        moves[-1].append(step)
    return moves


def _play(sitting: Sitting, move: Sequence[Step], dice: Dice, may_ask_orders: bool) -> None:
    run_again(sitting, move[0], dice)
    answers = [step for step in move[1:] if step.action]
    while sitting.head.step.result is None:
        decision = sitting.game.decision(sitting.state)
        action, origin = None, Origin.RULES
        if decision is None:
            pass
        elif old := next((step for step in answers if _answers(step, decision)), None):
            answers.remove(old)
            action, origin = Action.of(old.action), old.origin
        elif decision.forced:
            action, origin = decision.actions[0], Origin.FORCED
        elif decision.order and (decision.secret or decision.silent) and not may_ask_orders:
            # What the order would answer could tell the GM what is in the hand.
            raise _Halt
        elif action := sitting.follow_orders(decision):
            origin = Origin.ORDERS
        else:
            return
        sitting.advance(decision, action, origin, dice)


def _answers(step: Step, decision: Decision | None) -> bool:
    if decision is None or not step.action:
        return decision is None and not step.action
    asked_again = (step.seat, step.decision) == (decision.seat, decision.kind)
    return asked_again and Action.of(step.action) in decision.actions
