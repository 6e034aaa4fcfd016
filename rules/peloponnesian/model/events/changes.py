"""Changes to tracks, troops and spaces, which follow from the other events."""

from rules.core import Event
from rules.peloponnesian.model.terms import Cause, Track
from rules.peloponnesian.model.troops import Troops


class TrackChanged(Event):
    """`change` is what was applied, after any limit, and `value` is the result."""

    power: str
    track: Track
    change: int
    value: int
    cause: Cause


class TroopsRaised(Event):
    """`space` is None if they appear off the map, on their way home."""

    power: str
    space: str | None
    troops: Troops
    cause: Cause


class TroopsLost(Event):
    """`space` is where they stood, or None if they were off the map."""

    power: str
    space: str | None
    troops: Troops
    cause: Cause


class GuardBroken(Event):
    """The Home Guard took a loss, and its survivors are now ordinary hoplites."""

    rule = "PW-PCS-4"
    power: str
    survivors: int


class SentHome(Event):
    """SPs, leaders or both went to the Going Home box."""

    rule = "PW-PCS-6"
    power: str
    space: str
    troops: Troops
    leaders: tuple[str, ...]
    cause: Cause


class ControlChanged(Event):
    rule = "PW-CTL-3"
    space: str
    before: str | None
    after: str | None
    cause: Cause


class Ravaged(Event):
    rule = "PW-RAV-3"
    space: str
    by: str
