"""Working through the agenda, a task at a time, to the next stop."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.core import Action, Decision, Dice, Event, GameEnded
from rules.peloponnesian.combat import combat, siege
from rules.peloponnesian.model.actions import Question
from rules.peloponnesian.model.state import Stage, Task, War
from rules.peloponnesian.operations import gathering, interception, march, operations
from rules.peloponnesian.position import going_home, leaders
from rules.peloponnesian.revolts import north, rebellion
from rules.peloponnesian.sequence import turn

Work = Callable[[War, Task, Dice], None]


def _nothing(war: War, task: Task, dice: Dice) -> None:
    """The question lapses."""


class Asking(NamedTuple):
    """A question's options, how an answer is carried out, and what is done if it has no options.

    Options are worked out from the position whenever they are wanted, so they follow a GM's edit.
    """

    options: Callable[[War, Task], list[Action]]
    answer: Callable[[War, Task, Action, Dice], None]
    otherwise: Work = _nothing
    has_order: bool = False
    """A standing order of the same name can answer it."""
    arises: Callable[[War, Task], bool] | None = None
    """Whether it has options, where that is quicker to tell than to list them."""


QUESTIONS: Mapping[str, Asking] = {
    Question.SUMMON: Asking(
        operations.summon_options, operations.choose, operations.proceed, has_order=True
    ),
    Question.OPERATE: Asking(
        operations.operate_options,
        operations.choose,
        operations.pass_perforce,
        arises=lambda war, task: not operations.must_pass(war, task.power),
    ),
    Question.LEADER: Asking(operations.leader_options, operations.name_leader, operations.call_off),
    Question.GATHER: Asking(gathering.options, gathering.act, arises=lambda war, task: True),
    Question.ACTIVATE: Asking(gathering.take_options, gathering.act, gathering.halt),
    Question.STRAND: Asking(march.strand_options, march.strand, march.sail_on),
    Question.INTERCEPT: Asking(interception.options, interception.decide, has_order=True),
    Question.HOME: Asking(
        going_home.options, going_home.place, going_home.place_without_choice, has_order=True
    ),
    Question.STATION: Asking(
        leaders.station_options, leaders.station, leaders.station_without_choice, has_order=True
    ),
    Question.DISBAND: Asking(
        north.disband_options, north.disband, north.disband_without_choice, has_order=True
    ),
}

STEPS: Mapping[str, Work] = {
    Stage.OPEN_SEGMENT: turn.open_segment,
    Stage.CLOSE_SEGMENT: turn.close_segment,
    Stage.DRAW_LEADER: leaders.draw_leader,
    Stage.SET_ORDER: leaders.set_order,
    Stage.NEXT_POWER: operations.next_power,
    Stage.AUGURIES: operations.take_auguries,
    Stage.PLOT_ROUTE: march.plot_route,
    Stage.MOVE: march.move,
    Stage.NEXT_BATTLE: combat.next_battle,
    Stage.NEXT_SIEGE: siege.next_siege,
    Stage.EMPTY_BOX: going_home.empty_box,
    Stage.SETTLE: turn.settle_all,
    Stage.QUELL: rebellion.quell,
    Stage.NORTH_LEAVES: turn.north_leaves,
    Stage.CLOSE_TURN: turn.close_turn,
}


def pending(war: War) -> Decision | None:
    if war.verdict or not war.agenda:
        return None
    task = war.agenda[-1]
    asking = QUESTIONS.get(task.stage)
    if asking is None or not (actions := asking.options(war, task)):
        return None
    kind = task.stage.value
    return Decision(war.seat(task.power), kind, actions, kind if asking.has_order else None)


def _must_ask(war: War) -> bool:
    task = war.agenda[-1]
    asking = QUESTIONS.get(task.stage)
    return asking is not None and bool((asking.arises or asking.options)(war, task))


def advance(war: War, action: Action | None, dice: Dice) -> list[Event]:
    war.log = []
    if action:
        task = war.agenda.pop()
        QUESTIONS[task.stage].answer(war, task, action, dice)
    while not war.verdict and not _must_ask(war):
        task = war.agenda.pop()
        work = STEPS.get(task.stage) or QUESTIONS[task.stage].otherwise
        work(war, task, dice)
        if task.stage is Stage.CLOSE_SEGMENT:
            break
    return close_log(war)


def close_log(war: War) -> list[Event]:
    """Hand over the events of a step, with the verdict if it has ended the game."""
    events, war.log = war.log, []
    return [*events, GameEnded(war.verdict)] if war.verdict else events
