"""The contract between the table and every rules engine."""

from rules.core.actions import Action, Course, Decision, Seat, Verdict
from rules.core.dice import (
    Dice,
    DiceNeeded,
    Faces,
    NoDice,
    RandomDice,
    Roll,
    ScriptedDice,
    Throw,
    draw_lot,
)
from rules.core.events import Event, GameEnded, Modifier, SegmentEnded
from rules.core.game import Game
from rules.core.options import (
    ASK,
    Change,
    Edit,
    EditField,
    HouseRule,
    Orders,
    StandingOrder,
)
from rules.core.refusals import Ambiguous, Illegal, Misspelt, Refusal, Unreadable

__all__ = [
    "ASK",
    "Action",
    "Ambiguous",
    "Change",
    "Course",
    "Decision",
    "Dice",
    "DiceNeeded",
    "Edit",
    "EditField",
    "Event",
    "Faces",
    "Game",
    "GameEnded",
    "HouseRule",
    "Illegal",
    "Misspelt",
    "Modifier",
    "NoDice",
    "Orders",
    "RandomDice",
    "Refusal",
    "Roll",
    "ScriptedDice",
    "Seat",
    "SegmentEnded",
    "StandingOrder",
    "Throw",
    "Unreadable",
    "Verdict",
    "draw_lot",
]
