"""A person's own affairs: his hours, his games and watching."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from bot.store.records import Profile, Status, Table
from bot.table.club import quiet_hours
from bot.table.club.rescheduling import reschedule
from bot.table.club.zones import finding
from bot.table.club.zones.atlas import Place
from bot.table.core import seats, sight, turns
from bot.table.core.hours import DAY, HOUR
from bot.table.core.offsets import time_zone
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.messages import Button, Message, channel_link, timestamp
from bot.table.wording import counted, lines, plain
from rules.core import Refusal
from rules.core.names import quoted

MOST_WATCHERS = 50
"""As many mentions as fit in a post beside its story."""
_GAMES_LISTED = 20
_MOST_ZONES_OFFERED = 10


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
    places = [] if zone is None else await asyncio.to_thread(finding.find, zone)
    if len(places) == 1:
        changes["zone"] = places[0].zone
    if quiet is not None:
        changes["quiet"] = quiet_hours.read_quiet_hours(quiet)
    if away_days is not None:
        changes["away_until"] = referee.clock() + away_days * DAY if away_days else 0
    if remind_hours is not None:
        changes["remind_hours"] = remind_hours
    if by_dm is not None:
        changes["by_dm"] = by_dm
    old = await referee.profile(caller.user)
    new = old.model_copy(update=changes)
    clocks = ""
    if changes:
        await referee.store.people.save(caller.user, new)
        clocks = await reschedule(referee, caller.user, old)
    now = referee.clock()
    if zone and len(places) > 1:
        noted = f"-# The rest is noted. Until you choose, your zone stays {plain(new.zone)}."
        return _which_zone(zone, places, now, lines(noted if changes else "", clocks))
    heading = (
        "✅ Noted, for all your games." if changes else "**Your settings**, for all your games"
    )
    return Message(lines(heading, _described(new, now, places[0].name if places else ""), clocks))


def _which_zone(typed: str, places: Sequence[Place], now: float, remark: str) -> Message:
    offered = places[:_MOST_ZONES_OFFERED]
    buttons = [Button(place.name or place.zone, f"zone:{place.zone}") for place in offered]
    text = lines(
        f"Which time zone is {plain(quoted(typed))}? Choose one, or name a large city near you.",
        *(f"- {_zone_now(place.zone, place.name, now)}" for place in offered),
        remark,
    )
    return Message(text, rows=[buttons[start : start + 5] for start in range(0, len(buttons), 5)])


def _zone_now(zone: str, place: str, now: float) -> str:
    named = f" ({plain(place)})" if place else ""
    local = datetime.fromtimestamp(now, time_zone(zone))
    return f"**{plain(zone)}**{named}, where it is now **{local:%H:%M}** on {local:%A}"


def _described(profile: Profile, now: float, place: str) -> str:
    quiet = "**none**"
    if profile.quiet:
        span = " to ".join(f"{m // 60:02}:{m % 60:02}" for m in profile.quiet)
        quiet = f"**{span}**, {round(quiet_hours.length(profile.quiet) / 60, 2):g} h a day"
    away = f"until {timestamp(profile.away_until, 'date')}" if profile.away_until > now else "no"
    every = counted(profile.remind_hours, "hour")
    reminders = f"after {every}, then twice as long each time, {turns.REMINDERS} in all"
    fixed = profile.zone.startswith("UTC") or profile.zone in ("EST", "MST", "GMT")
    return lines(
        f"- Time zone: {_zone_now(profile.zone, place, now)}"
        + (". It has no summer time: if you do, name a large city near you." if fixed else ""),
        f"- Quiet hours, with no pings and your clock stopped: {quiet}",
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
    text = f"😴 No reminder of this move before {timestamp(until, 'date')}."
    if ends := referee.deadline(sitting):
        text += (
            f" Your clock still runs, and runs out {timestamp(ends, 'date')}: you will be warned of"
            " that all the same. Only days away stop it."
        )
    return Message(text)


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

    def invited(table: Table) -> bool:
        return table.status == Status.LOBBY and bool(seats.kept_for(table, caller.user))

    tables = [
        table
        for table in await referee.store.games.of_user(caller.user)
        if (member := table.member(caller.user))
        and (member.gm or member.watching or table.chairs_of(caller.user) or invited(table))
    ]
    tables.sort(key=lambda table: (not waits(table), table.status == Status.OVER))
    first, rest = tables[:_GAMES_LISTED], tables[_GAMES_LISTED:]
    seen = await sight.seen(referee, caller, first, own=True)
    listed = [
        f"- {'▶️ ' if waits(table) else ''}**{plain(table.title)}**"
        f" in {channel_link(table.channel)}:"
        f" {'**you are invited**' if invited(table) else _state(table, waits(table))}"
        for table in seen
    ]
    if unseen := len(first) - len(seen):
        listed.append(f"- {counted(unseen, 'game')} where you cannot see the channel")
    more = f"-# And {len(rest)} more." if rest else ""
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
