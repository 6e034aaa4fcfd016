"""Whose move it is, when he is next called, and when his clock runs out."""

from collections.abc import Mapping, Sequence

from bot.store.records import Member, Profile, Status, Table, Turn
from bot.table import settings
from bot.table.clock import hours
from bot.table.clock.hours import DAY, HOUR, Span

REMINDERS = 3
COMPUTER_GRACE = 60
"""A game that waits for the computer is looked at again this soon, in case the bot died."""
ORPHANS_KEPT = 30 * DAY


def hand_over(table: Table, seat: str | None, now: float, new_segment: bool) -> None:
    """Start waiting for `seat`. A player who has just moved himself is not pinged again."""
    last, table.turn = table.turn, None
    for chair in table.chairs:
        chair.stand_in &= not new_segment
    if seat is None:
        return
    user = table.chair(seat).user
    stays = last is not None and (last.seat, last.user) == (seat, user)
    if last and stays and last.step == table.head:
        table.turn = last
        return
    turn = table.turn = Turn(seat=seat, user=user, step=table.head, since=now)
    if user is not None:
        turn.call_at = now
        wind_clock(table, now)
    if last and last.user == user and last.calls:
        turn.calls = 1
    if last and stays and not new_segment:
        turn.clock_left, turn.clock_from = last.clock_left, last.clock_from


def wind_clock(table: Table, now: float) -> None:
    if (turn := table.turn) and turn.user is not None:
        turn.clock_left = settings.clock_seconds(table)
        run_clock(table, turn, now)


def run_clock(table: Table, turn: Turn, now: float) -> None:
    """No clock runs during a pause, or while the channel cannot be told whose move it is."""
    turn.clock_from = None if table.paused or table.trouble or turn.clock_left is None else now


def read_clock(turn: Turn, profile: Profile, now: float, outages: Sequence[Span]) -> None:
    """Charge the time used so far, before anything changes how time is counted."""
    if turn.clock_left is not None and turn.clock_from is not None:
        turn.clock_left -= hours.waking_time(profile, turn.clock_from, now, outages)
        turn.clock_from = now


def deadline(turn: Turn, profile: Profile, outages: Sequence[Span]) -> float | None:
    if turn.clock_left is None or turn.clock_from is None:
        return None
    return hours.deadline(profile, turn.clock_from, max(turn.clock_left, 0), outages)


def next_call(table: Table, profile: Profile, now: float) -> float | None:
    """When the player to move is next pinged. Each reminder waits twice as long as the last."""
    turn = table.turn
    if turn is None or turn.call_at is None or table.paused or computer_to_move(table):
        return None
    due = turn.call_at
    if turn.calls:
        if turn.calls > REMINDERS or not profile.remind_hours:
            return None
        due += profile.remind_hours * HOUR * 2 ** (turn.calls - 1)
    return hours.next_waking(profile, max(due, turn.snoozed_until, now))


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
    if table.orphaned is not None:
        return table.orphaned + ORPHANS_KEPT
    if table.trouble:
        return None
    times: list[float | None] = [
        hours.next_waking(profiles[member.user], now)
        for member in table.members
        if member.held_ping and member.user is not None
    ]
    if computer_to_move(table):
        times.append(None if table.faulted_at == table.head else now + COMPUTER_GRACE)
    elif table.turn and table.turn.user is not None:
        profile = profiles[table.turn.user]
        times.append(deadline(table.turn, profile, outages))
        times.append(None if table.prompt_queued else next_call(table, profile, now))
    return min((time for time in times if time is not None), default=None)


def attend_in_person(table: Table, member: Member, now: float) -> None:
    """The player to move is here, so any ping that was being held for him is dropped."""
    member.held_ping = ""
    if turn := table.turn:
        turn.calls, turn.call_at = 1, now
        table.chair(turn.seat).stand_in = False


def note_call(table: Table, called: Turn, now: float, prompt: int | None = None) -> None:
    """Count a ping that went out for `called`, if that player is still being waited for."""
    turn = table.turn
    if turn and (turn.seat, turn.user) == (called.seat, called.user):
        turn.calls, turn.call_at = called.calls + 1 if turn.step == called.step else 1, now
        turn.called_in = prompt
