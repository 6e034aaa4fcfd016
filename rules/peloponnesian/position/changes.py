"""The only ways in which tracks and troops change, each with its event."""

from rules.peloponnesian.model.events import (
    GuardBroken,
    Ravaged,
    SentHome,
    TrackChanged,
    TroopsLost,
    TroopsRaised,
)
from rules.peloponnesian.model.state import IN_THE_BOX, Force, War
from rules.peloponnesian.model.terms import Cause, Track
from rules.peloponnesian.model.troops import NO_TROOPS, Troops

_NO_FORCE = Force(NO_TROOPS)
_UNBOUNDED = 10**9
LIMITS = {  # PW-PCS-7
    Track.TREASURY: (0, _UNBOUNDED),
    Track.BELLICOSITY: (0, 12),
    Track.SCI: (-6, 6),
    Track.VP: (-_UNBOUNDED, _UNBOUNDED),
}
VP_FOR_A_WIN = 10
VP_FOR_A_DEFEAT = -15


def clamp(track: Track, value: int) -> int:
    low, high = LIMITS[track]
    return low if value < low else min(value, high)


def adjust(war: War, power: str, track: Track, change: int, cause: Cause) -> None:
    if not change:
        return
    before: int = getattr(war.tracks[power], track)
    after = clamp(track, before + change)
    if after != before:
        setattr(war.tracks[power], track, after)
        war.tell(TrackChanged(power, track, after - before, after, cause))


def put(war: War, space: str, power: str, troops: Troops, *, activated: bool = False) -> None:
    """Add SPs that were already in play to a Force."""
    if troops:
        here = war.forces.setdefault(space, {})
        here[power] = here.get(power, _NO_FORCE).plus(troops, activated)
        war.holdings.manned[power] |= war.scenario.board.bit[space]


def lift(war: War, space: str, power: str, troops: Troops, *, fresh: bool = False) -> None:
    """Take SPs out of a Force."""
    if not troops:
        return
    here = war.forces[space]
    if left := here[power].minus(troops, fresh):
        here[power] = left
        return
    war.holdings.manned[power] ^= war.scenario.board.bit[space]
    del here[power]
    if not here:
        del war.forces[space]


def enlist(
    war: War, space: str, power: str, troops: Troops, cause: Cause, *, activated: bool = False
) -> None:
    """Bring new SPs into play."""
    if troops:
        put(war, space, power, troops, activated=activated)
        war.tell(TroopsRaised(power, space, troops, cause))


def eliminate(war: War, space: str, power: str, troops: Troops, cause: Cause) -> None:
    if not troops:
        return
    lift(war, space, power, troops)
    war.tell(TroopsLost(power, space, troops, cause))
    if troops.guard and cause is Cause.BATTLE:  # PW-PCS-4
        survivors = war.troops(space, power).guard
        put(war, space, power, Troops(hoplites=survivors))
        lift(war, space, power, Troops(guard=survivors))
        war.tell(GuardBroken(power, survivors))


def to_box(
    war: War, space: str, power: str, troops: Troops, leaders: list[str], cause: Cause
) -> None:
    """Put leaders, and SPs that are in no Force, in the Going Home box (PW-PCS-6)."""
    if troops:
        war.box[power] = war.box.get(power, NO_TROOPS).plus(troops)
    for leader in leaders:
        war.posts[leader] = IN_THE_BOX
    if troops or leaders:
        war.tell(SentHome(power, space, troops, tuple(leaders), cause))


def withdraw(war: War, space: str, power: str, cause: Cause, leaving: Troops = NO_TROOPS) -> None:
    """Send a Force to the box with its leaders, `leaving` some SPs behind."""
    going = war.troops(space, power).minus(leaving)
    lift(war, space, power, going)
    to_box(war, space, power, going, war.leaders_in(space, power), cause)


def ravage(war: War, space: str, by: str) -> None:
    if space not in war.ravaged:
        war.ravaged += (space,)
        war.tell(Ravaged(space, by))
