"""A person's own affairs: his hours, his games and watching."""

import re
from collections.abc import Mapping
from functools import cache
from zoneinfo import available_timezones

from bot.store.records import Profile, Status, Table
from bot.table import seats
from bot.table.clock import turns
from bot.table.clock.hours import DAY, HOUR
from bot.table.clock.rescheduling import reschedule
from bot.table.messages import Message, counted, lines, timestamp
from bot.table.referee import Referee
from bot.table.sitting import Caller
from bot.table.text import plain
from rules.core import Refusal
from rules.core.names import Names, fold, quoted

MOST_WATCHERS = 50
"""As many mentions as fit in a post beside its story."""
_GAMES_LISTED = 20
_CLOCK_TIME = r"(\d{1,2})(?:[:.]?(\d\d))?\s*(am|pm)?"
_QUIET_HOURS = re.compile(rf"{_CLOCK_TIME}\s*(?:-|–|—|to|until)\s*{_CLOCK_TIME}", re.ASCII)


@cache
def zones() -> Names[str]:
    spellings = {
        zone: [zone, zone.rpartition("/")[2]]
        for zone in sorted(available_timezones(), key=lambda z: ("/" not in z, z), reverse=True)
        if zone[0].isupper() and "+" not in zone and not zone.startswith(("Etc/", "GMT-"))
    }
    return Names("time zone", dict(reversed(spellings.items())))


def read_quiet_hours(text: str) -> tuple[int, int] | None:
    if fold(text) in {"off", "none", "no"}:
        return None
    match = _QUIET_HOURS.fullmatch(text.strip().lower())
    times = [_minutes(*match.groups()[i : i + 3]) for i in (0, 3)] if match else [None, None]
    start, end = times
    if start is None or end is None:
        raise Refusal(f"{quoted(text)} is not a span of hours. Write it like 22:30-07:00, or off.")
    if not 0 < (end - start) % (24 * 60) <= 20 * 60:
        raise Refusal("Quiet hours can last up to 20 hours a day. For longer, use days away.")
    return start, end


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    hours, minutes = int(hour), int(minute or 0)
    if hours > (12 if half else 24) or minutes > 59:
        return None
    if half:
        hours = hours % 12 + (12 if half == "pm" else 0)
    return hours % 24 * 60 + minutes


async def update(
    referee: Referee,
    caller: Caller,
    zone: str | None = None,
    quiet: str | None = None,
    away_days: int | None = None,
    remind_hours: int | None = None,
    by_dm: bool | None = None,
) -> Message:
    """Change whichever of the caller's settings are given, and show them all."""
    changes: dict[str, object] = {}
    if zone is not None:
        changes["zone"] = zones().find(zone)
    if quiet is not None:
        changes["quiet"] = read_quiet_hours(quiet)
    if away_days is not None:
        changes["away_until"] = referee.clock() + away_days * DAY if away_days else 0
    if remind_hours is not None:
        changes["remind_hours"] = remind_hours
    if by_dm is not None:
        changes["by_dm"] = by_dm
    old = await referee.profile(caller.user)
    new = old.model_copy(update=changes)
    if changes:
        await referee.store.people.save(caller.user, new)
        await reschedule(referee, caller.user, old)
    return Message(_described(new, referee.clock(), changes))


def _described(profile: Profile, now: float, changes: Mapping[str, object]) -> str:
    quiet = " to ".join(f"{m // 60:02}:{m % 60:02}" for m in profile.quiet or ()) or "none"
    away = f"until {timestamp(profile.away_until, 'f')}" if profile.away_until > now else "no"
    every = counted(profile.remind_hours, "hour")
    reminders = f"after {every}, then twice as long each time, {turns.REMINDERS} in all"
    return lines(
        "✅ Noted, for all your games." if changes else "**Your settings**, for all your games",
        f"- Time zone: **{plain(profile.zone)}**",
        f"- Quiet hours, with no pings and your clock stopped: **{quiet}**",
        f"- Away: **{away}**",
        f"- Reminders: **{reminders if profile.remind_hours else 'off'}**",
        f"- Your move is announced: **{'by DM' if profile.by_dm else 'in the channel'}**",
    )


async def snooze(referee: Referee, caller: Caller, hours: int = 24) -> Message:
    """Put off the reminders for the move that is waiting in this channel."""
    async with referee.sitting(caller) as sitting:
        seats.mover(sitting.table, caller)
        assert sitting.table.turn
        until = sitting.table.turn.snoozed_until = sitting.now + hours * HOUR
    return Message(f"😴 No reminder of this move before {timestamp(until, 'f')}.")


async def watch(referee: Referee, caller: Caller, on: bool | None) -> Message:
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        member = seats.enrol(table, caller.user, caller.name)
        member.watching = not member.watching if on is None else on
        if sum(other.watching for other in table.members) > MOST_WATCHERS:
            raise Refusal(
                f"{MOST_WATCHERS} people already watch this game. /recap is always there."
            )
    if member.watching:
        return Message(
            "👁️ You will be pinged for battles, revolts and the end. `/watch` again stops."
        )
    return Message("You will no longer be pinged for this game's big moments.")


async def list_games(referee: Referee, caller: Caller) -> Message:
    def waits(table: Table) -> bool:
        return bool(table.turn and table.turn.user == caller.user and not table.paused)

    tables = [
        table
        for table in await referee.store.games.of_user(caller.user)
        if (member := table.member(caller.user))
        and (member.gm or member.watching or table.chairs_of(caller.user))
    ]
    tables.sort(key=lambda table: (not waits(table), table.status == Status.OVER))
    listed = [
        f"- {'▶️ ' if waits(table) else ''}**{plain(table.title)}** in <#{table.channel}>: "
        + _state(table, waits(table))
        for table in tables[:_GAMES_LISTED]
    ]
    more = f"-# And {len(tables) - _GAMES_LISTED} more." if len(tables) > _GAMES_LISTED else ""
    return Message(lines(*listed, more) or "You have no games. Open one with `/game new`.")


def _state(table: Table, waits_for_him: bool) -> str:
    if table.trouble:
        return f"⚠️ {table.trouble}"
    if table.status != Status.PLAYING:
        return "finished" if table.status == Status.OVER else "not yet started"
    if table.paused or table.turn is None:
        return "paused"
    who = (
        "**your move**"
        if waits_for_him
        else f"waiting for {plain(table.chair(table.turn.seat).name)}"
    )
    return f"{who}, since {timestamp(table.turn.since)}"
