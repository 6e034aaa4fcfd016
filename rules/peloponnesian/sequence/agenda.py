"""What each stage of a war does."""

from rules.core.agenda import Agenda, Asking
from rules.peloponnesian.combat import combat, siege
from rules.peloponnesian.model.actions import Question
from rules.peloponnesian.model.state import Stage, Task, War
from rules.peloponnesian.operations import gathering, interception, march, operations
from rules.peloponnesian.position import going_home, leaders
from rules.peloponnesian.revolts import north, rebellion
from rules.peloponnesian.sequence import turn

_QUESTIONS: dict[Question, Asking[War, Task]] = {
    Question.SUMMON: Asking(
        operations.summon_options, operations.choose, "summon", otherwise=operations.proceed
    ),
    Question.OPERATE: Asking(
        operations.operate_options, operations.choose, otherwise=operations.pass_perforce
    ),
    Question.LEADER: Asking(
        operations.leader_options, operations.name_leader, otherwise=operations.call_off
    ),
    Question.GATHER: Asking(gathering.options, gathering.act),
    Question.ACTIVATE: Asking(gathering.take_options, gathering.act, otherwise=gathering.halt),
    Question.STRAND: Asking(march.strand_options, march.strand, otherwise=march.sail_on),
    Question.INTERCEPT: Asking(interception.options, interception.decide, "intercept"),
    Question.HOME: Asking(
        going_home.options, going_home.place, "home", otherwise=going_home.place_without_choice
    ),
    Question.STATION: Asking(
        leaders.station_options,
        leaders.station,
        "station",
        otherwise=leaders.station_without_choice,
    ),
    Question.DISBAND: Asking(
        north.disband_options, north.disband, "disband", otherwise=north.disband_without_choice
    ),
}

_WORK = {
    Stage.OPEN_SEGMENT: turn.open_segment,
    Stage.CLOSE_SEGMENT: turn.close_segment,
    Stage.DRAW_LEADER: leaders.draw_leader,
    Stage.SET_ORDER: leaders.set_order,
    Stage.NEXT_POWER: operations.next_power,
    Stage.AUGURIES: operations.take_auguries,
    Stage.MOVE: march.move,
    Stage.NEXT_BATTLE: combat.next_battle,
    Stage.NEXT_SIEGE: siege.next_siege,
    Stage.EMPTY_BOX: going_home.empty_box,
    Stage.SETTLE: turn.settle_all,
    Stage.QUELL: rebellion.quell,
    Stage.NORTH_LEAVES: turn.north_leaves,
    Stage.CLOSE_TURN: turn.close_turn,
}

AGENDA = Agenda(_QUESTIONS, _WORK, Stage.CLOSE_SEGMENT)
