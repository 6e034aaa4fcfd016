"""The reasons, outcomes and small records that events and views are made of."""

from enum import StrEnum, auto

from rules.core import Modifier, Roll
from rules.core.records import record
from rules.peloponnesian.model.troops import Troops


class Segment(StrEnum):
    """The parts of a turn, in order."""

    LEADERS = auto()
    PLANNING = auto()
    OPERATIONS = auto()
    REGROUPING = auto()
    INVESTMENT = auto()
    BATTLES = auto()
    SIEGES = auto()
    GOING_HOME = auto()
    SUPPRESSION = auto()
    SPREAD = auto()
    HELOTS = auto()
    REVENUE = auto()
    BELLICOSITY = auto()
    SURRENDER = auto()
    TURN_END = auto()


SEGMENT_NAMES = {
    Segment.LEADERS: "Leaders",
    Segment.PLANNING: "Strategic planning",
    Segment.OPERATIONS: "Operations",
    Segment.REGROUPING: "Regrouping",
    Segment.INVESTMENT: "Laying sieges",
    Segment.BATTLES: "Battles",
    Segment.SIEGES: "Sieges",
    Segment.GOING_HOME: "Going home",
    Segment.SUPPRESSION: "Putting down revolts",
    Segment.SPREAD: "Spread of rebellion",
    Segment.HELOTS: "Helots",
    Segment.REVENUE: "Revenue",
    Segment.BELLICOSITY: "Bellicosity",
    Segment.SURRENDER: "Surrender",
    Segment.TURN_END: "End of the turn",
}


class Track(StrEnum):
    TREASURY = auto()
    BELLICOSITY = auto()
    SCI = auto()
    VP = auto()


class Cause(StrEnum):
    """Why a track, a Force, a marker or control changed."""

    ACTIVATION = auto()
    INCITEMENT = auto()
    REINFORCEMENT = auto()
    SKIRMISH = auto()
    BATTLE = auto()
    NULL_BATTLE = auto()
    SIEGE = auto()
    NO_SIEGE = auto()
    """It stood in a hostile fortress that it was not besieging (PW-SGE-4)."""
    OCCUPATION = auto()
    GARRISON_GONE = auto()
    UNESCORTED = auto()
    """A leader without troops met the enemy (PW-LDR-5, PW-INT-5)."""
    NO_STOPPING = auto()
    """Nobody may stay in the space (PW-MOV-12)."""
    GOING_HOME = auto()
    NO_HOME = auto()
    """No destination was usable (PW-HOME-5)."""
    REVOLT_TABLE = auto()
    SPREAD = auto()
    SUPPRESSION = auto()
    HELOTS = auto()
    NORTH = auto()
    REVENUE = auto()
    ADJUSTMENT = auto()
    NEW_TURN = auto()
    GM = auto()


class PassReason(StrEnum):
    CHOICE = auto()
    AUGURIES = auto()
    NO_LEADER = auto()
    NO_TROOPS = auto()
    """It has no unactivated SP that it can afford."""


class Ending(StrEnum):
    """How an operation ended."""

    ARRIVED = auto()
    NO_ROUTE = auto()
    INCITEMENT_FAILED = auto()
    CAUGHT_ALONE = auto()
    WIPED_OUT = auto()
    """A skirmish took its last SP."""
    BEATEN = auto()
    """It lost or drew a battle."""


class BattleKind(StrEnum):
    LAND = auto()
    NAVAL = auto()


class BattleCause(StrEnum):
    HIGH_DICE = auto()
    """The skirmish dice totalled 11 or 12."""
    LARGE_ARMIES = auto()
    LARGE_FLEETS = auto()
    SHARED_SPACE = auto()
    ZONE = auto()
    LANDING = auto()


class Repulse(StrEnum):
    ASSAULT_FAILED = auto()
    OUTNUMBERED_AT_SEA = auto()
    LONG_WALLS = auto()


class Bar(StrEnum):
    """Why a space on a revolt table cannot revolt (PW-RT-12)."""

    IN_REBELLION = auto()
    NOT_HELD = auto()
    GARRISONED = auto()
    PARTNER_GARRISON = auto()


class HelotRevolt(StrEnum):
    NONE = auto()
    NEW = auto()
    CONTINUING = auto()
    SMOULDERING = auto()
    """It has not ended, but costs nothing this turn (PW-REB-8)."""


class North(StrEnum):
    """Where the northern states stand."""

    WAITING = auto()
    JOINED = auto()
    LEFT = auto()


class Duty(StrEnum):
    """Where a leader is."""

    ABSENT = auto()
    """Not yet summoned."""
    CUP = auto()
    READY = auto()
    MARCHING = auto()
    USED = auto()
    BOX = auto()
    ASIDE = auto()


READY = Duty.READY
"""It is asked for all the time, and on Python 3.11 an enum is slow to give up a member."""


@record
class TieBreak:
    power: str
    roll: Roll


@record
class Contingent:
    """One power's part in a fight: where it stood, what it began with and what it lost."""

    power: str
    space: str
    troops: Troops
    lost: Troops


@record
class Fighter:
    """One side of a battle: one contingent, or two partners'.

    Modifiers are "hoplites", "cavalry", "ships", "elite hoplites", "seamanship", "home ground"
    and "tactics".
    """

    contingents: tuple[Contingent, ...]
    leader: str | None
    roll: Roll
    modifiers: tuple[Modifier, ...]
    total: int


@record
class Attempt:
    """Two dice on a revolt table, the space they named, and why it was re-rolled if it was."""

    roll: Roll
    space: str
    bar: Bar | None


@record
class SpreadRoll:
    """One candidate for spread. `sources` are the rebel spaces beside it.

    `lot` settled whom it favours, if its sources disagreed.
    """

    space: str
    owner: str
    sources: tuple[str, ...]
    roll: Roll
    modifiers: tuple[Modifier, ...]
    needs: int
    revolts: bool
    lot: Roll | None
