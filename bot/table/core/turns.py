"""Whose move it is, and when he is next called."""

from collections.abc import Mapping, Sequence

from bot.store.records import Chair, Member, Profile, Status, Table, Turn
from bot.table.core import clocks, hours
from bot.table.core.hours import DAY, HOUR, Span

REMINDERS = 3
GRACE = 60
"""A game that waits for the bot itself is looked at again this soon, in case the bot died."""
FAIR_TIME = 7 * DAY


def hand_over(table: Table, seat: str | None, now: float, new_segment: bool) -> None:
    """Start waiting for `seat`. A player who has just moved himself is not pinged again."""
    last, table.turn = table.turn, None
    if new_segment:
        clocks.renew(table)
        for chair in table.chairs:
            chair.stand_in = False
    if seat is None:
        return
    user = table.chair(seat).user
    if last and (last.seat, last.user, last.step) == (seat, user, table.head):
        table.turn = last
        return
    turn = table.turn = Turn(seat=seat, user=user, step=table.head, since=now)
    if user is not None:
        turn.call_at = now
    if last and last.user == user and last.calls:
        turn.calls = 1
    if last and (last.seat, last.user) == (seat, user) and not new_segment:
        turn.since = last.since


def next_call(table: Table, profile: Profile, now: float, outages: Sequence[Span]) -> float | None:
    """When the player to move is next pinged."""
    turn, clock = table.turn, clocks.of_mover(table)
    if turn is None or turn.call_at is None or table.paused or computer_to_move(table):
        return None
    if clock and not clock.told:
        return hours.next_waking(profile, now)
    times = _next_reminder(turn, profile, now), warning_at(table, profile, now, outages)
    return min((time for time in times if time is not None), default=None)


def _next_reminder(turn: Turn, profile: Profile, now: float) -> float | None:
    """Each waits twice as long as the last."""
    due = turn.call_at or now
    if turn.calls:
        if turn.calls > REMINDERS or not profile.remind_hours:
            return None
        due += profile.remind_hours * HOUR * 2 ** (turn.calls - 1)
    return hours.next_waking(profile, max(due, turn.snoozed_until, now))


def warning_at(table: Table, profile: Profile, now: float, outages: Sequence[Span]) -> float | None:
    """When he is told that his time is short. No snooze puts it off, and a night brings it on."""
    clock, due = clocks.of_mover(table), clocks.deadline(table, now, outages, clocks.WARNING)
    if clock is None or due is None or clock.warned:
        return None
    # New quiet hours may cover all that is left of a clock that still runs by the old ones.
    at = hours.last_waking(profile, now, due)
    return at if at <= due else hours.last_waking(clock.hours, now, due)


def stalls_at(table: Table, profile: Profile, outages: Sequence[Span]) -> float | None:
    """When the others may go on without the player to move. He has a day after any call."""
    turn = table.turn
    if turn is None or turn.user is None or turn.stalled:
        return None
    if clocks.halted(table) or clocks.of_mover(table):
        return None
    fair = hours.deadline(Profile(), max(turn.since, turn.excused_until), FAIR_TIME, outages)
    # A move that is made and undone counts as a call, and must not put off a claim for ever.
    called = 0 if table.rated else turn.call_at or 0
    return max(fair, max(called, profile.away_until) + DAY)


def stalled(table: Table) -> Chair | None:
    """The side that has been waited for too long."""
    turn = table.turn
    return table.chair(turn.seat) if turn and turn.stalled and not clocks.halted(table) else None


def excuse(table: Table, now: float) -> None:
    """Whoever could not move until now has a fair time afresh."""
    if (turn := table.turn) and clocks.halted(table):
        turn.excused_until, turn.stalled, turn.vacant = now, False, False


def computer_to_move(table: Table) -> bool:
    turn = table.turn
    if turn is None or table.paused or table.status != Status.PLAYING:
        return False
    chair = table.chair(turn.seat)
    return chair.stand_in or chair.computer is not None


def callable_users(table: Table) -> list[int]:
    """Everyone whose hours decide when the game next needs attention."""
    users = [table.turn.user if table.turn else None]
    users += [member.user for member in table.members if member.held_ping]
    return [user for user in users if user is not None]


def wake_at(
    table: Table, profiles: Mapping[int, Profile], now: float, outages: Sequence[Span]
) -> float | None:
    """When something next falls due in this game with nobody touching it."""
    if table.orphaned is not None or table.trouble:
        return None
    times: list[float | None] = [
        hours.next_waking(profiles[member.user], now)
        for member in table.members
        if member.held_ping and member.user is not None
    ]
    if table.chores:
        times.append(now + GRACE)
    if computer_to_move(table):
        times.append(None if table.faulted_at == table.head else now + GRACE)
    elif (turn := table.turn) and turn.user is not None and not table.prompt_queued:
        times.append(next_call(table, profiles[turn.user], now, outages))
        times.append(stalls_at(table, profiles[turn.user], outages))
        times.append(None if turn.clock_from is None else clocks.deadline(table, now, outages))
    return min((time for time in times if time is not None), default=None)


def attend_in_person(table: Table, member: Member, now: float) -> None:
    """The player to move is here, so any ping that was being held for him is dropped."""
    member.held_ping = ""
    if turn := table.turn:
        turn.calls, turn.call_at = 1, now
        table.chair(turn.seat).stand_in = False


def note_call(table: Table, called: Turn, now: float, warned: bool, prompt: int | None) -> None:
    """Count a ping that went out for `called`, if that player is still being waited for."""
    turn = table.turn
    if turn and (turn.seat, turn.user) == (called.seat, called.user):
        same_move = turn.step == called.step
        turn.calls, turn.call_at = called.calls + 1 if same_move else 1, now
        turn.called_in = prompt
        if clock := clocks.of_mover(table):
            clock.told = True
            clock.warned |= warned and same_move
