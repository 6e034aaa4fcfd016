"""Rebellions, the northern states and the end of a turn."""

from rules.core import Event, Modifier, Roll
from rules.peloponnesian.model.terms import Attempt, Cause, HelotRevolt, SpreadRoll


class Revolted(Event):
    """A marker was placed. On a neutral space it favours nobody."""

    rule = "PW-REB-3"
    headline = True
    space: str
    owner: str | None
    favours: str | None
    cause: Cause


class RebellionEnded(Event):
    rule = "PW-REB-4"
    space: str
    owner: str | None
    cause: Cause


class LossCounted(Event):
    """A space counted towards `power`'s revolt table."""

    rule = "PW-RT-10"
    power: str
    space: str
    count: int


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


class SpreadRolled(Event):
    """Every candidate's roll. A `Revolted` follows for each that succeeded."""

    rule = "PW-REB-6"
    rolls: tuple[SpreadRoll, ...]


class HelotsRose(Event):
    rule = "PW-REB-7"
    headline = True
    power: str
    revolt: HelotRevolt
    talents: int
    bellicosity: int


class HelotsSubdued(Event):
    rule = "PW-REB-7"
    power: str
    space: str


class NorthJoined(Event):
    """`trigger` is the conquest that brought them in, or None for a GM's edit."""

    rule = "PW-RT-8"
    headline = True
    power: str
    spaces: tuple[str, ...]
    trigger: str | None


class NorthRolled(Event):
    rule = "PW-RT-9"
    power: str
    roll: Roll
    leaves_on: int
    leaves: bool


class NorthLeft(Event):
    rule = "PW-RT-9"
    headline = True
    power: str
    spaces: tuple[str, ...]


class RevenueCollected(Event):
    """`talents` is `spaces` times `rate`, less the helots' `penalty`."""

    rule = "PW-SC-3"
    power: str
    spaces: int
    rate: int
    penalty: int
    talents: int


class BellicosityAdjusted(Event):
    """`troubled` counts its spaces that are ravaged, in rebellion or captured."""

    rule = "PW-END-1"
    power: str
    sci: int
    troubled: int
    modifiers: tuple[Modifier, ...]
    before: int
    after: int


class Surrendered(Event):
    """`occupied`: it lost its home spaces, rather than its will to fight."""

    rule = "PW-END-2"
    headline = True
    power: str
    occupied: bool


class RavagesCleared(Event):
    rule = "PW-END-4"
    spaces: tuple[str, ...]


class FeudEnded(Event):
    rule = "PW-RT-6"
    partners: tuple[str, ...]
