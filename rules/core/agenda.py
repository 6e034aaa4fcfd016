"""The stack of things that remain to be done, and working through it to the next stop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Protocol, TypeVar

from rules.core.actions import Action, Decision, Verdict
from rules.core.dice import Dice, DiceNeeded, NoDice
from rules.core.events import Event, GameEnded


class Staged(Protocol):
    @property
    def stage(self) -> StrEnum: ...


Task = TypeVar("Task", bound=Staged)


class GameOver(Exception):
    """Raised once the verdict is set, to stop play in the middle of a task."""


_NO_DICE = NoDice()


@dataclass(kw_only=True)
class InPlay(ABC, Generic[Task]):
    """What a state carries while it is played. None of it is saved or compared."""

    __slots__ = ()  # A state with a `__dict__` plays more slowly.

    dice: Dice = field(default=_NO_DICE, compare=False, repr=False)
    """Outside a step there are none, so looking ahead can never roll."""
    log: list[Event] = field(default_factory=list, compare=False, repr=False)
    rehearser: str | None = field(default=None, compare=False)
    """The seat trying out a plan, with which nobody interferes."""
    pending: Decision | None = field(default=None, compare=False, repr=False)
    """Listing the answers is slow, so a decision is kept until a step or an edit outdates it."""

    @property
    @abstractmethod
    def verdict(self) -> Verdict | None: ...

    @property
    @abstractmethod
    def tasks(self) -> list[Task]:
        """What remains to be done. The last task is the next."""

    @abstractmethod
    def seat_for(self, task: Task) -> str:
        """Who answers a task that is a question."""

    def tell(self, event: Event) -> None:
        self.log.append(event)

    def schedule(self, *tasks: Task) -> None:
        """Do these next, in the order given."""
        self.tasks.extend(tasks[::-1])


State = TypeVar("State", bound=InPlay[Any])


@contextmanager
def one_step(state: State, dice: Dice) -> Iterator[list[Event]]:
    """Lend the state some dice, and collect what happens, with the verdict if one comes."""
    state.dice, state.log, state.pending, before = dice, [], None, state.verdict
    try:
        yield state.log
    except GameOver:
        pass
    finally:
        _close_step(state, before)


def _close_step(state: State, before: Verdict | None) -> None:
    if state.verdict and not before:
        state.log.append(GameEnded(state.verdict))
    state.dice, state.log = _NO_DICE, []


@dataclass(frozen=True, slots=True)
class Asking(Generic[State, Task]):
    """A question's options, and how an answer is carried out. The next three are `Decision`'s."""

    options: Callable[[State, Task], Sequence[Action]]
    answer: Callable[[State, Task, Action], None]
    order: str | None = None
    secret: bool = False
    silent: bool = False
    otherwise: Callable[[State, Task], None] | None = None
    """What is done if it has no options. By default it lapses."""

    def put(self, state: State, task: Task) -> Decision | None:
        """The question as things stand, if it has any answer."""
        if not (actions := self.options(state, task)):
            return None
        seat, kind = state.seat_for(task), str(task.stage)
        return Decision(seat, kind, tuple(actions), self.order, self.secret, self.silent)


class Agenda(Generic[State, Task]):
    """What each stage of a game does: it puts a question, or is work done without one."""

    def __init__(
        self,
        questions: Mapping[Any, Asking[State, Task]],
        work: Mapping[Any, Callable[[State, Task], None]],
        closing: StrEnum,
        unasked: Collection[str] = (),
    ) -> None:
        """`closing` ends a segment. The `unasked` questions are not put if they are forced."""
        self._questions, self._work = questions, work
        self._closing, self._unasked = closing, unasked

    def decision(self, state: State) -> Decision | None:
        """The question on top of the stack, if there is one and it has any answer."""
        if state.pending is None and not state.verdict and (tasks := state.tasks):
            asking = self._questions.get(tasks[-1].stage)
            state.pending = asking.put(state, tasks[-1]) if asking else None
        return state.pending

    def advance(self, state: State, action: Action | None, dice: Dice) -> list[Event]:
        """As `one_step`, whose generator would cost more than many a step."""
        events: list[Event] = []
        state.dice, state.log, before = dice, events, state.verdict
        try:
            self._run(state, action)
        except GameOver:
            pass
        finally:
            _close_step(state, before)
        return events

    def rehearse(self, state: State, action: Action) -> list[Event]:
        """Go as far as no die is needed. If one is, nothing more remains to be done."""
        state.rehearser = state.seat_for(state.tasks[-1])
        with one_step(state, _NO_DICE) as events:
            try:
                self._run(state, action)
            except DiceNeeded:
                state.tasks.clear()
        state.rehearser = None
        return events

    def _run(self, state: State, action: Action | None) -> None:
        """Work through the stack, as far as a question that must be put or a segment's end."""
        tasks, state.pending = state.tasks, None
        while tasks and not state.verdict:
            task = tasks[-1]
            stage = task.stage
            asking = self._questions.get(stage)
            if asking and not action and (asked := asking.put(state, task)):
                if stage not in self._unasked or not asked.forced:
                    state.pending = asked
                    return
                action = asked.actions[0]
            tasks.pop()
            if asking is None:
                self._work[stage](state, task)
            elif action:
                asking.answer(state, task, action)
            elif asking.otherwise:
                asking.otherwise(state, task)
            if stage is self._closing:
                return
            action = None
