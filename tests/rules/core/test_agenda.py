"""The agenda and saving, on a game of three stages."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

import pytest

from rules.core import Action, DiceNeeded, GameEnded, ScriptedDice, Throw, Verdict, saving
from rules.core.agenda import Agenda, Asking, GameOver, InPlay

DIE, WON = Throw("race", "us", "the race"), Verdict(("us",), "six")
RUN = Action("run")


class Stage(StrEnum):
    ASK = auto()
    ROLL = auto()
    REST = auto()


class Task(NamedTuple):
    stage: Stage


@dataclass(slots=True)
class Race(InPlay[Task]):
    scenario: str = "stadion"
    tasks: list[Task] = field(default_factory=list)
    verdict: Verdict | None = None
    paces: int = 0

    def seat_for(self, task):
        return "us"


def roll(race, task):
    race.paces += race.dice.roll(DIE).total
    if race.paces >= 6:
        race.verdict = WON
        raise GameOver


def agenda(*unasked):
    ask = Asking(lambda race, task: [RUN], lambda race, *_: race.schedule(Task(Stage.ROLL)))
    work = {Stage.ROLL: roll, Stage.REST: lambda race, task: None}
    return Agenda({Stage.ASK: ask}, work, Stage.REST, unasked)


def race_of(*stages):
    race = Race()
    race.schedule(*map(Task, stages))
    return race


def test_a_step_stops_at_a_question_and_then_at_the_end_of_the_segment():
    race = race_of(Stage.ROLL, Stage.ASK, Stage.REST, Stage.ROLL)
    agenda().advance(race, None, ScriptedDice([1]))
    assert (race.paces, agenda().decision(race).actions) == (1, (RUN,))
    agenda().advance(race, RUN, ScriptedDice([2]))
    assert (race.paces, race.tasks) == (3, [Task(Stage.ROLL)])


def test_a_forced_question_may_answer_itself_and_a_win_stops_everything():
    race = race_of(Stage.ASK, Stage.ROLL)
    assert agenda(Stage.ASK).advance(race, None, ScriptedDice([6])) == [GameEnded(WON)]


def test_a_state_has_no_dice_once_its_step_is_over():
    race = race_of(Stage.ROLL)
    agenda().advance(race, None, ScriptedDice([1, 1]))
    with pytest.raises(DiceNeeded):
        race.dice.roll(DIE)


def test_a_rehearsal_ends_where_a_die_is_needed():
    race = race_of(Stage.ASK, Stage.ASK)
    agenda().rehearse(race, RUN)
    assert (race.paces, race.tasks, race.rehearser) == (0, [], None)


@pytest.mark.parametrize(
    ("under", "saved"),
    [
        (None, b'{"format":1,"tasks":[["ask"]],"verdict":null,"paces":0}'),
        ("position", b'{"format":1,"position":{"tasks":[["ask"]],"verdict":null,"paces":0}}'),
    ],
)
def test_both_stored_shapes_are_written_and_read_though_a_newer_field_is_missing(under, saved):
    race = race_of(Stage.ASK)
    assert saving.dump(race, under) == saved
    assert saving.load(Race, "stadion", saved.replace(b',"paces":0', b""), under) == race
