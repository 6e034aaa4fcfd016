"""Every question the engine asks, and the text form of each answer.

A decision's `kind` is a `Question`. Spaces, leaders and powers are ids, and UNIT is a `Unit`.

summon     Before the auguries, while a reinforcement could enter. Standing order `summon`.
           `summon LEADER`, `proceed` (to the auguries, without him), `pass`
operate    `objective SPACE`, `attack SPACE` (an objective that breaks with a partner), `pass`;
           also `summon LEADER`, while a reinforcement could enter
leader     `leader LEADER`
gather     The Expedition is halted, at its start or at an assembly space.
           `take all`, `take N UNIT` (activate SPs where it stands), `gather SPACE` (travel to an
           assembly space, which may be where it stands), `march` (to the objective),
           `incite` (Cause Rebellion, only before anything else)
activate   It has just reached an assembly space, and must take at least one SP.
           `take all`, `take N UNIT`
strand     Losses have left too few ships. `leave N UNIT`, until the rest fit aboard
intercept  Asked of each defending seat once for a leg, about every space on it that he covers.
           Standing order `intercept`. `intercept SPACE BASE` (try in SPACE with the Force in BASE;
           a seat that runs two powers adds POWER) asks again about the remaining spaces;
           `intercept all` (with the strongest Force each time) and `decline` settle all of them
home       SPs going home could be divided in several ways. Standing order `home`.
           `send N UNIT SPACE`, `recall N UNIT` (nationals to their own city, before any `send`),
           `divide together`, `divide evenly` (either places all that remain)
station    A leader was drawn while an enemy holds the capital. Standing order `station`.
           `station SPACE`
disband    The northern states are leaving. Standing order `disband`. `disband N UNIT SPACE`
"""

from enum import StrEnum
from functools import lru_cache

from rules.core import Action
from rules.peloponnesian.model.troops import Troops, Unit


class Question(StrEnum):
    SUMMON = "summon"
    OPERATE = "operate"
    LEADER = "leader"
    GATHER = "gather"
    ACTIVATE = "activate"
    STRAND = "strand"
    INTERCEPT = "intercept"
    HOME = "home"
    STATION = "station"
    DISBAND = "disband"


PASS = Action("pass")
PROCEED = Action("proceed")
INCITE = Action("incite")
TAKE_ALL = Action("take", ("all",))
MARCH = Action("march")
INTERCEPT_ALL = Action("intercept", ("all",))
DECLINE = Action("decline")
DIVIDE_TOGETHER = Action("divide", ("together",))
DIVIDE_EVENLY = Action("divide", ("evenly",))


@lru_cache(maxsize=4096)
def counted(verb: str, unit: Unit, most: int, *rest: str) -> tuple[Action, ...]:
    """`VERB N UNIT …` for every number up to `most`."""
    return tuple(Action(verb, (str(number), unit.value, *rest)) for number in range(1, most + 1))


@lru_cache(maxsize=4096)
def naming(verb: str, *names: str) -> Action:
    """`VERB NAME …`."""
    return Action(verb, names)


@lru_cache(maxsize=1024)
def troops_in(action: Action) -> Troops:
    """The SPs that a `VERB N UNIT …` action names."""
    return Troops.of(Unit(action.args[1]), int(action.args[0]))
