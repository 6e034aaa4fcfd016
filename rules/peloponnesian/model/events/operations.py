"""Leaders, operations and marches."""

from rules.core import Event, Modifier, Roll
from rules.peloponnesian.model.terms import BattleCause, Contingent, Ending, PassReason, TieBreak
from rules.peloponnesian.model.troops import Troops


class LeaderDrawn(Event):
    """`space` is None if an enemy holds his city: he is set aside, or if `exiled` is stationed."""

    rule = "PW-LDR-2"
    power: str
    leader: str
    space: str | None
    roll: Roll | None
    exiled: bool = False


class LeaderStationed(Event):
    rule = "PW-RT-18"
    power: str
    leader: str
    space: str


class TurnOrderSet(Event):
    """`leaders` matches `order`, with None for a power that has nobody."""

    rule = "PW-2P-2"
    order: tuple[str, ...]
    leaders: tuple[str | None, ...]
    tie_breaks: tuple[TieBreak, ...]


class Summoned(Event):
    rule = "PW-CW-6"
    headline = True
    power: str
    leader: str
    space: str
    troops: Troops


class AuguriesTaken(Event):
    """They are bad if the total reaches `fails_on`."""

    rule = "PW-OPS-3"
    power: str
    roll: Roll
    modifiers: tuple[Modifier, ...]
    fails_on: int
    good: bool


class Passed(Event):
    rule = "PW-OPS-5"
    power: str
    reason: PassReason


class FeudDeclared(Event):
    rule = "PW-RT-6"
    headline = True
    power: str
    partner: str
    space: str


class OperationBegan(Event):
    rule = "PW-OPS-7"
    power: str
    leader: str
    start: str
    objective: str


class RebellionIncited(Event):
    rule = "PW-REB-1"
    power: str
    space: str
    roll: Roll
    needs: int
    succeeded: bool


class Activated(Event):
    rule = "PW-OPS-10"
    power: str
    leader: str
    space: str
    troops: Troops
    cost: int


class RouteChosen(Event):
    """`route` includes both ends, and was drawn from `choices` equally short ones."""

    rule = "PW-MOV-2"
    power: str
    leader: str
    route: tuple[str, ...]
    final: bool
    choices: int
    roll: Roll | None


class Moved(Event):
    """The Expedition crossed one link."""

    rule = "PW-MOV-1"
    power: str
    leader: str
    origin: str
    space: str
    troops: Troops
    final: bool


class RouteCut(Event):
    """Losses left no way to the assembly space `goal`, so the Expedition halts."""

    rule = "PW-MOV-11"
    power: str
    leader: str
    space: str
    goal: str


class Stranded(Event):
    rule = "PW-MOV-6"
    power: str
    space: str
    troops: Troops


class OperationEnded(Event):
    rule = "PW-OPS-12"
    power: str
    leader: str
    space: str
    objective: str
    troops: Troops
    ending: Ending


class InterceptionDeclined(Event):
    rule = "PW-INT-1"
    seat: str
    spaces: tuple[str, ...]


class InterceptionTried(Event):
    """`power`'s Force in `base` against `target`'s Expedition. The Isthmus needs no roll."""

    rule = "PW-INT-3"
    power: str
    base: str
    space: str
    target: str
    leader: str
    roll: Roll | None
    needs: int
    succeeded: bool


class Skirmished(Event):
    """`battle` says why a battle follows, if one does."""

    rule = "PW-INT-6"
    space: str
    expedition: Contingent
    interceptor: Contingent
    rolls: tuple[Roll, Roll]
    battle: BattleCause | None
