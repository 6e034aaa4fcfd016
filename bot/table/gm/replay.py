"""Playing a stretch of the log again after one of its rolls has been changed.

The log is cut into moves: a chosen action or an edit, with everything that followed by itself.
Within a move, each roll finds its old faces by key, and each question its old answer. A later
move that is no longer legal, or that needs a new die, is set aside with all that came after it.

Standing orders and hands are private. So each move is first tried blind, taking every order to
answer as it did, and only that trial decides what is set aside or shown in a preview. A move in
which an order might answer otherwise is then played in earnest, for everyone to see.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.store.records import Entry, LoggedRoll, Origin, Step
from bot.table.core.dice import TableDice, overruled
from bot.table.core.sitting import Recorder, Sitting
from rules.core import Action, Decision, Dice, DiceNeeded, Faces, NoDice, Refusal, Roll, Throw
from rules.core.amounts import LoggedEdit

_BY_THE_TABLE = {Origin.EDIT, Origin.AMENDMENT, Origin.REDEAL, Origin.ENDING}
RETURNS = {Origin.UNDO, Origin.REWIND}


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
                return Roll(old.number, old.faces, old.by_gm, old.by_chance)
        return self._otherwise.roll(throw)


class _NewQuestion(Exception):
    """A blind trial came to a question that only a player's orders can answer."""


@dataclass(slots=True)
class Replayed:
    kept: int = 0
    """How many later moves were played again."""
    set_aside: list[Step] = field(default_factory=list)
    """The first step of each later move that was not."""
    unknown: str = ""
    """In a preview: the new roll or the private answer that it could not see past."""
    assumed: bool = False
    """In a preview: it took a standing order to answer as before, in a changed position."""


def begins_a_move(origin: Origin, order: str | None) -> bool:
    return origin in _BY_THE_TABLE or (origin.chosen and not order)


def moves(tail: Sequence[Step]) -> list[list[Step]]:
    cut: list[list[Step]] = []
    for step in tail:
        if step.origin in RETURNS:
            continue
        if not cut or begins_a_move(step.origin, step.order):
            cut.append([])
        cut[-1].append(step)
    return cut


def rolls_of(move: Sequence[Step], roll: int = 0, faces: Faces = ()) -> list[LoggedRoll]:
    """A move's rolls, with new faces for one of them if it is named."""
    rolls = (old for step in move for old in step.rolls)
    return [overruled(old, faces) if old.number == roll else old for old in rolls]


def run_again(sitting: Sitting, step: Step, dice: Dice) -> None:
    """Take one logged step again from the present state."""
    game, state = sitting.game, sitting.state
    recorder = Recorder(dice)
    if step.origin == Origin.EDIT and step.edit:
        _, events = game.edit(state, LoggedEdit(*step.edit), recorder)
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


class Replay:
    """Plays `tail` again. `old` has the entries of its steps, and of the one before them."""

    def __init__(self, sitting: Sitting, old: Mapping[int, Entry], tail: Sequence[Step]) -> None:
        self._sitting, self._old = sitting, old
        self._moves = moves(tail)
        self._assumed = False
        sitting.stand_at(old[tail[0].parent])

    def preview(self, roll: int, faces: Faces) -> Replayed:
        """What new faces for a roll in the first step would do, as far as anyone may know."""
        for index, move in enumerate(self._moves):
            head = self._sitting.head
            try:
                self._play(move, KeptDice(rolls_of(move, roll, faces), NoDice()), blind=True)
            except _NewQuestion:
                return self._as_far_as(index + 1, "a question for a player or his standing orders")
            except DiceNeeded as needed:
                if index == 0:
                    return self._as_far_as(1, f"a new roll ({needed.throw.label})")
                return self._back_to(head, index)
            except Refusal:
                return self._back_to(head, index)
        return self._as_far_as(len(self._moves))

    def carry_out(self, roll: int, faces: Faces) -> Replayed:
        sitting, fresh = self._sitting, TableDice(self._sitting.table)
        first, *later = self._moves
        self._play(first, KeptDice(rolls_of(first, roll, faces), fresh), blind=False)
        for index, move in enumerate(later, 1):
            head, self._assumed = sitting.head, False
            try:
                self._play(move, KeptDice(rolls_of(move), NoDice()), blind=True)
            except _NewQuestion:
                self._assumed = True
            except (DiceNeeded, Refusal):
                return self._back_to(head, index)
            if self._assumed:
                self._back_to(head, index)
                self._play(move, KeptDice(rolls_of(move), fresh), blind=False)
        return self._as_far_as(len(self._moves))

    def _as_far_as(self, played: int, unknown: str = "") -> Replayed:
        rest = [move[0] for move in self._moves[played:]]
        return Replayed(played - 1, rest, unknown, self._assumed)

    def _back_to(self, head: Entry, played: int) -> Replayed:
        sitting = self._sitting
        while sitting.changes.entries[-1] is not head:
            sitting.changes.entries.pop()
        sitting.table.head = head.step.number
        sitting.stand_at(head)
        return self._as_far_as(played)

    def _play(self, move: Sequence[Step], dice: Dice, blind: bool) -> None:
        sitting = self._sitting
        if sitting.head.step.result:
            raise Refusal("The game is over by then.")
        run_again(sitting, move[0], dice)
        answers = [step for step in move[1:] if step.action and step.origin != Origin.FORCED]
        while sitting.head.step.result is None:
            decision = sitting.game.decision(sitting.state)
            action, origin = None, Origin.RULES
            if decision is None:
                pass
            elif decision.forced:
                action, origin = decision.actions[0], Origin.FORCED
            elif old := self._old_answer(answers, decision, blind):
                action, origin = Action.of(old.action), old.origin
            elif blind and (decision.order or decision.silent):
                if self._was_waiting(move):
                    return
                raise _NewQuestion
            elif action := sitting.follow_orders(decision):
                origin = Origin.ORDERS
            else:
                return
            sitting.advance(decision, action, origin, dice)

    def _was_waiting(self, move: Sequence[Step]) -> bool:
        """Whether this is just where the move stopped before, with its player being asked."""
        return self._sitting.head.state == self._old[move[-1].number].state

    def _old_answer(self, answers: list[Step], decision: Decision, blind: bool) -> Step | None:
        """Take from `answers` the one that was given to this question, if it still holds."""
        old = next((step for step in answers if _answers(step, decision)), None)
        if old is None:
            return None
        answers.remove(old)
        sitting, saved = self._sitting, self._old[old.parent].state
        if saved == sitting.head.state:
            return old
        game, then = sitting.game, sitting.game.load(saved)
        if old.origin == Origin.ORDERS:
            if blind:
                self._assumed = True
                return old
            orders = sitting.orders(sitting.table.chair(decision.seat))
            # Orders that have been changed since do not reach back to a question they never met.
            if game.follow_orders(then, orders) == Action.of(old.action):
                return None
        asked = game.decision(then)
        same = asked and (decision.secret or list(asked.actions) == list(decision.actions))
        return old if same else None


def _answers(step: Step, decision: Decision | None) -> bool:
    if decision is None or not step.action:
        return decision is None and not step.action
    asked_again = (step.seat, step.decision) == (decision.seat, decision.kind)
    return asked_again and Action.of(step.action) in decision.actions
