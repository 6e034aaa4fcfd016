"""The turn clock.

A player is charged only for time in which he had been told and could have moved. What he has used
stays used until play goes on, and nothing brings his deadline nearer.
"""

from collections.abc import Sequence

from bot.store.records import Clock, Origin, Profile, Step, Table
from bot.table.core import hours, settings
from bot.table.core.hours import Span

WARNING = 1 / 4
"""He is warned when this much of his time is left."""
DRIFT = 5 * 60
"""A deadline that has moved on by more than this is shown anew."""
_INSTANT = 0.001


def of_mover(table: Table) -> Clock | None:
    """The clock of the player to move, if he is under one and it has not run out."""
    turn = table.turn
    member = table.member(turn.user) if turn and turn.user is not None else None
    clock = member.clock if member and settings.clock_seconds(table) else None
    return clock if clock and not clock.run_out else None


def charge(table: Table, now: float, outages: Sequence[Span]) -> None:
    """Charge the time used so far, before anything changes."""
    turn, clock = table.turn, of_mover(table)
    if turn and clock and turn.clock_from is not None:
        clock.used += hours.waking_time(clock.hours, turn.clock_from, now, outages)
        turn.clock_from = now


def deadline(table: Table, now: float, outages: Sequence[Span], share: float = 0) -> float | None:
    """The earliest that a clock charged up to now can be down to this share of its time."""
    if (clock := of_mover(table)) is None:
        return None
    left = clock.allowed * (1 - share) - clock.used
    return hours.deadline(clock.hours, now, max(left, 0), outages)


def is_up(table: Table) -> bool:
    turn, clock = table.turn, of_mover(table)
    running = turn is not None and turn.clock_from is not None
    return bool(running and clock and clock.used > clock.allowed - _INSTANT)


def halted(table: Table) -> bool:
    """The player cannot move, or cannot see the game. He is called again when he can."""
    stood_in = table.turn is not None and table.chair(table.turn.seat).stand_in
    return table.paused or bool(table.trouble) or table.orphaned is not None or stood_in


def renew(table: Table, but: int | None = None) -> None:
    """Play has gone on, so everyone's next move is a new one."""
    for member in table.members:
        if member.clock and member.user != but:
            member.clock.renews = True


def follow(table: Table, steps: Sequence[Step], profile: Profile | None) -> None:
    """Bring the clocks up to date with a change to the game. `profile` is the mover's."""
    went_back = any(
        step.parent != step.number - 1 or step.origin in {Origin.UNDO, Origin.REWIND}
        for step in steps
    )
    for index, step in enumerate(steps):
        if step.seat and (step.origin.chosen or index == 0):
            renew(table, but=table.chair(step.seat).user)
    mover = table.turn.user if table.turn else None
    allowed = settings.clock_seconds(table)
    for anyone in table.members:
        if clock := anyone.clock:
            clock.renews &= not went_back
            clock.told &= anyone.user == mover and allowed is not None
    if mover is None or profile is None or (member := table.member(mover)) is None:
        return
    if member.clock is None or member.clock.renews:
        member.clock = Clock(allowed=allowed, hours=profile) if allowed else None
    if (clock := member.clock) and allowed:
        _lengthen(clock, allowed, profile)
        if _moved_himself(table, steps, went_back):
            clock.told = True
        elif went_back and not clock.told:
            clock.lenient |= clock.used > clock.allowed * (1 - WARNING)


def _moved_himself(table: Table, steps: Sequence[Step], went_back: bool) -> bool:
    if not (steps and steps[0].seat and table.turn):
        return False
    his = table.chair(steps[0].seat).user == table.turn.user
    return his and steps[0].origin == (Origin.UNDO if went_back else Origin.PLAYER)


def _lengthen(clock: Clock, allowed: float, profile: Profile) -> None:
    """Other changes wait for his next move: they could cut a deadline, or put it off for ever."""
    if allowed > clock.allowed:
        clock.allowed, clock.warned = allowed, False
    kept = clock.hours if clock.hours.quiet else profile
    promised = clock.hours.away_until if clock.told or clock.shown else 0
    away_until = max(promised, profile.away_until)
    clock.hours = Profile(zone=kept.zone, quiet=kept.quiet, away_until=away_until)


def run(table: Table, now: float, stopped: bool) -> None:
    """Start or stop the clock. It waits for the posts that show him how the game stands."""
    if (clock := of_mover(table)) and (stopped or halted(table)):
        clock.told = False
    if table.turn:
        table.turn.clock_from = now if clock and clock.told and not table.prompt_queued else None


def note_drift(table: Table, ends: float | None) -> bool:
    """Whether the channel shows a deadline that is no longer his. If so, he is warned afresh."""
    clock = of_mover(table)
    if not (clock and clock.told and ends) or table.prompt_queued or halted(table):
        return False
    drifted = clock.shown is None or ends > clock.shown + DRIFT
    clock.warned &= not drifted
    return drifted


def needs_adopting(table: Table) -> int | None:
    """The player to move, if his clock is still as the first release stored it."""
    user = table.turn.user if table.turn and settings.clock_seconds(table) else None
    member = None if user is None else table.member(user)
    return user if member and member.clock is None else None


def adopt(table: Table, profile: Profile) -> None:
    turn, allowed = table.turn, settings.clock_seconds(table)
    if not (turn and turn.user and allowed and (member := table.member(turn.user))):
        return
    left, turn.clock_left = turn.clock_left, None
    member.clock = Clock(
        allowed=allowed,
        used=allowed - (left or 0),
        hours=profile,
        told=turn.clock_from is not None and turn.calls > 0,
        run_out=left is None,
    )
