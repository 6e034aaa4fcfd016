"""`/me`: a person's own settings, for all his games."""

import asyncio

from bot.table.club import forgetting, profiles
from bot.table.club.zones import finding
from bot.table.commands.command import Command, Offers, Option, Typed, Who, number
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.messages import Message


async def _set(
    referee: Referee,
    caller: Caller,
    zone: str | None,
    quiet: str | None,
    days_away: int | None,
    remind_hours: int | None,
    ping: str | None,
) -> Message:
    by_dm = None if ping is None else ping == "dm"
    return await profiles.update(referee, caller, zone, quiet, days_away, remind_hours, by_dm)


async def _zones(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await asyncio.to_thread(finding.suggest, typed.get("time_zone", ""))


COMMANDS = [
    Command(
        "me set",
        "See or set your time zone, quiet hours, days away and reminders.",
        _set,
        [
            Option("time_zone", "Type a large city near you", _zones),
            Option(
                "quiet_hours",
                "When you are never pinged and your clock stops, such as 22:30-07:00, or off",
            ),
            number(
                "days_away",
                "No pings and no clock for this many days from now. 0 if you are back",
                0,
                90,
            ),
            number(
                "remind_hours",
                "Hours until the first reminder of a move. 0 for no reminders",
                0,
                336,
            ),
            Option("ping", "Where to tell you that it is your move", choices=["channel", "dm"]),
        ],
        anywhere=True,
    ),
    Command(
        "me snooze",
        "Put off the reminders for your move in this channel.",
        profiles.snooze,
        [number("hours", "For how long: 24 unless you say", 1, 336, default=24)],
        Who.PLAYER,
    ),
    Command(
        "me forget",
        "Delete all that Keryx stores about you. You see what that does before you confirm.",
        forgetting.ask_to_forget,
        anywhere=True,
    ),
]
