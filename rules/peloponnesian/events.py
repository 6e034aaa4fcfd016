"""Everything that can happen. A cause comes first, and its consequences follow it.

Talents and the other tracks change only with a `TrackChanged`. SPs enter play only with a
`TroopsRaised` and leave it only with a `TroopsLost`. Control changes only with a `ControlChanged`.
"""

from dataclasses import dataclass

from rules.core import Event, Modifier, Roll
from rules.peloponnesian.terms import (
    Attempt,
    BattleCause,
    BattleKind,
    Cause,
    Contingent,
    Ending,
    Fighter,
    HelotRevolt,
    PassReason,
    Repulse,
    SpreadRoll,
    TieBreak,
    Track,
)
from rules.peloponnesian.troops import Troops


# Tracks, troops and spaces


@dataclass(frozen=True, slots=True)
class TrackChanged(Event):
    """`change` is what was applied, after any limit, and `value` is the result."""

    power: str
    track: Track
    change: int
    value: int
    cause: Cause


@dataclass(frozen=True, slots=True)
class TroopsRaised(Event):
    """`space` is None if they appear off the map, on their way home."""

    power: str
    space: str | None
    troops: Troops
    cause: Cause


@dataclass(frozen=True, slots=True)
class TroopsLost(Event):
    """`space` is where they stood, or None if they were off the map."""

    power: str
    space: str | None
    troops: Troops
    cause: Cause


@dataclass(frozen=True, slots=True)
class GuardBroken(Event):
    """The Home Guard took a loss, and its survivors are now ordinary hoplites."""

    rule = "PW-PCS-4"
    power: str
    survivors: int


@dataclass(frozen=True, slots=True)
class SentHome(Event):
    """SPs, leaders or both went to the Going Home box."""

    rule = "PW-PCS-6"
    power: str
    space: str
    troops: Troops
    leaders: tuple[str, ...]
    cause: Cause


@dataclass(frozen=True, slots=True)
class ControlChanged(Event):
    rule = "PW-CTL-3"
    space: str
    before: str | None
    after: str | None
    cause: Cause


@dataclass(frozen=True, slots=True)
class Ravaged(Event):
    rule = "PW-RAV-3"
    space: str
    by: str


# Leaders and turn order


@dataclass(frozen=True, slots=True)
class LeaderDrawn(Event):
    """`space` is None if he is set aside, because an enemy holds his city."""

    rule = "PW-LDR-2"
    power: str
    leader: str
    space: str | None
    roll: Roll | None


@dataclass(frozen=True, slots=True)
class TurnOrderSet(Event):
    """`leaders` matches `order`, with None for a power that has nobody."""

    rule = "PW-2P-2"
    order: tuple[str, ...]
    leaders: tuple[str | None, ...]
    tie_breaks: tuple[TieBreak, ...]


@dataclass(frozen=True, slots=True)
class Summoned(Event):
    rule = "PW-CW-6"
    headline = True
    power: str
    leader: str
    space: str
    troops: Troops


# Operations


@dataclass(frozen=True, slots=True)
class AuguriesTaken(Event):
    """They are bad if the total reaches `fails_on`."""

    rule = "PW-OPS-3"
    power: str
    roll: Roll
    modifiers: tuple[Modifier, ...]
    fails_on: int
    good: bool


@dataclass(frozen=True, slots=True)
class Passed(Event):
    rule = "PW-OPS-5"
    power: str
    reason: PassReason


@dataclass(frozen=True, slots=True)
class FeudDeclared(Event):
    rule = "PW-RT-6"
    headline = True
    power: str
    partner: str
    space: str


@dataclass(frozen=True, slots=True)
class OperationBegan(Event):
    rule = "PW-OPS-7"
    power: str
    leader: str
    start: str
    objective: str


@dataclass(frozen=True, slots=True)
class RebellionIncited(Event):
    rule = "PW-REB-1"
    power: str
    space: str
    roll: Roll
    needs: int
    succeeded: bool


@dataclass(frozen=True, slots=True)
class Activated(Event):
    rule = "PW-OPS-10"
    power: str
    leader: str
    space: str
    troops: Troops
    cost: int


@dataclass(frozen=True, slots=True)
class RouteChosen(Event):
    """`route` includes both ends, and was drawn from `choices` equally short ones."""

    rule = "PW-MOV-2"
    power: str
    leader: str
    route: tuple[str, ...]
    final: bool
    choices: int
    roll: Roll | None


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """The Expedition crossed one link."""

    rule = "PW-MOV-1"
    power: str
    leader: str
    origin: str
    space: str
    troops: Troops
    final: bool


@dataclass(frozen=True, slots=True)
class RouteCut(Event):
    """Losses left no way to the assembly space `goal`, so the Expedition halts."""

    rule = "PW-MOV-11"
    power: str
    leader: str
    space: str
    goal: str


@dataclass(frozen=True, slots=True)
class Stranded(Event):
    rule = "PW-MOV-6"
    power: str
    space: str
    troops: Troops


@dataclass(frozen=True, slots=True)
class OperationEnded(Event):
    rule = "PW-OPS-12"
    power: str
    leader: str
    space: str
    objective: str
    troops: Troops
    ending: Ending


@dataclass(frozen=True, slots=True)
class InterceptionDeclined(Event):
    rule = "PW-INT-1"
    seat: str
    spaces: tuple[str, ...]


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class Skirmished(Event):
    """`battle` says why a battle follows, if one does."""

    rule = "PW-INT-6"
    space: str
    expedition: Contingent
    interceptor: Contingent
    rolls: tuple[Roll, Roll]
    battle: BattleCause | None


# Battles and sieges


@dataclass(frozen=True, slots=True)
class LotDrawn(Event):
    """The next battle or siege was picked from `choices` of equal rank."""

    rule = "PW-CMB-3"
    what: str
    space: str
    choices: int
    roll: Roll


@dataclass(frozen=True, slots=True)
class BattleFought(Event):
    """`winner` indexes `sides`, and is None in a draw. `landing`: a land battle follows."""

    rule = "PW-BAT-3"
    headline = True
    site: str
    kind: BattleKind
    cause: BattleCause
    sides: tuple[Fighter, Fighter]
    winner: int | None
    margin: int
    landing: bool


@dataclass(frozen=True, slots=True)
class NullBattle(Event):
    """Ships met land SPs and could not fight. `leaving` must quit a shared space."""

    rule = "PW-BAT-2"
    site: str
    powers: tuple[str, ...]
    leaving: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class HostagesTaken(Event):
    """`until` is the turn at whose end they are freed, or None for never."""

    rule = "PW-HOS-1"
    holder: str
    giver: str
    until: int | None


@dataclass(frozen=True, slots=True)
class HostagesFreed(Event):
    rule = "PW-SC-6"
    holder: str
    giver: str


@dataclass(frozen=True, slots=True)
class SiegeLaid(Event):
    rule = "PW-SGE-2"
    space: str
    power: str
    leader: str
    troops: Troops
    defender: str | None
    garrison: Troops
    long_walls: bool


@dataclass(frozen=True, slots=True)
class SiegeLifted(Event):
    """`army_gone` is false if the fortress came over to the besieger instead."""

    rule = "PW-SGE-4"
    space: str
    power: str
    army_gone: bool


@dataclass(frozen=True, slots=True)
class SiegeResolved(Event):
    """The fortress fell if there is no `repulse`."""

    rule = "PW-SGE-7"
    headline = True
    space: str
    power: str
    leader: str
    defender: str | None
    roll: Roll | None
    modifiers: tuple[Modifier, ...]
    needs: int
    repulse: Repulse | None


# Going home


@dataclass(frozen=True, slots=True)
class HomeRolled(Event):
    """`garrison` is what remains in the space: the whole Army if it `stays`."""

    rule = "PW-HOME-2"
    power: str
    leader: str
    space: str
    roll: Roll
    modifiers: tuple[Modifier, ...]
    needs: int
    stays: bool
    garrison: Troops


@dataclass(frozen=True, slots=True)
class TroopsReturned(Event):
    rule = "PW-HOME-7"
    power: str
    space: str
    troops: Troops


# Rebellion


@dataclass(frozen=True, slots=True)
class Revolted(Event):
    """A marker was placed. On a neutral space it favours nobody."""

    rule = "PW-REB-3"
    headline = True
    space: str
    owner: str | None
    favours: str | None
    cause: Cause


@dataclass(frozen=True, slots=True)
class RebellionEnded(Event):
    rule = "PW-REB-4"
    space: str
    owner: str | None
    cause: Cause


@dataclass(frozen=True, slots=True)
class LossCounted(Event):
    """A space counted towards `power`'s revolt table."""

    rule = "PW-RT-10"
    power: str
    space: str
    count: int


@dataclass(frozen=True, slots=True)
class RevoltRolled(Event):
    """`power`'s table was rolled for its `loss`-th loss, which was `trigger`.

    Every attempt but the last was re-rolled. If no space on the list could revolt, there are none.
    """

    rule = "PW-RT-12"
    headline = True
    power: str
    favours: str
    loss: int
    trigger: str | None
    list_name: str
    list_roll: Roll | None
    attempts: tuple[Attempt, ...]
    space: str | None


@dataclass(frozen=True, slots=True)
class SpreadRolled(Event):
    """Every candidate's roll. A `Revolted` follows for each that succeeded."""

    rule = "PW-REB-6"
    rolls: tuple[SpreadRoll, ...]


@dataclass(frozen=True, slots=True)
class HelotsRose(Event):
    rule = "PW-REB-7"
    headline = True
    power: str
    revolt: HelotRevolt
    talents: int
    bellicosity: int


@dataclass(frozen=True, slots=True)
class HelotsSubdued(Event):
    rule = "PW-REB-7"
    power: str
    space: str


@dataclass(frozen=True, slots=True)
class NorthJoined(Event):
    """`trigger` is the conquest that brought them in, or None for a GM's edit."""

    rule = "PW-RT-8"
    headline = True
    power: str
    spaces: tuple[str, ...]
    trigger: str | None


@dataclass(frozen=True, slots=True)
class NorthRolled(Event):
    rule = "PW-RT-9"
    power: str
    roll: Roll
    leaves_on: int
    leaves: bool


@dataclass(frozen=True, slots=True)
class NorthLeft(Event):
    rule = "PW-RT-9"
    headline = True
    power: str
    spaces: tuple[str, ...]


# The end of a turn


@dataclass(frozen=True, slots=True)
class RevenueCollected(Event):
    """`talents` is `spaces` times `rate`, less the helots' `penalty`."""

    rule = "PW-SC-3"
    power: str
    spaces: int
    rate: int
    penalty: int
    talents: int


@dataclass(frozen=True, slots=True)
class BellicosityAdjusted(Event):
    """`troubled` counts its spaces that are ravaged, in rebellion or captured."""

    rule = "PW-END-1"
    power: str
    sci: int
    troubled: int
    modifiers: tuple[Modifier, ...]
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Surrendered(Event):
    """`occupied`: it lost its home spaces, rather than its will to fight."""

    rule = "PW-END-2"
    headline = True
    power: str
    occupied: bool


@dataclass(frozen=True, slots=True)
class RavagesCleared(Event):
    rule = "PW-END-4"
    spaces: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FeudEnded(Event):
    rule = "PW-RT-6"
    partners: tuple[str, ...]
