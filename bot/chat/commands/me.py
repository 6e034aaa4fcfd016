"""`/me`: a person's own settings, for all his games."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from bot.chat.completion import Picked, offer
from bot.chat.requests import Interaction, Request
from bot.table import forgetting, people, suggestions

group = app_commands.Group(name="me", description="When and how Keryx may ping you")


@group.command(name="set")
@app_commands.autocomplete(time_zone=offer(suggestions.time_zones))
async def set_hours(
    interaction: Interaction,
    time_zone: Picked | None = None,
    quiet_hours: str | None = None,
    days_away: Range[int, 0, 90] | None = None,
    remind_hours: Range[int, 0, 336] | None = None,
    ping: Literal["channel", "dm"] | None = None,
) -> None:
    """See or set your time zone, quiet hours, days away and reminders.

    Args:
        time_zone: Type a large city near you
        quiet_hours: When you are never pinged and your clock stops, such as 22:30-07:00, or off
        days_away: No pings and no clock for this many days from now. 0 if you are back
        remind_hours: Hours until the first reminder of a move. 0 for no reminders
        ping: Where to tell you that it is your move
    """
    by_dm = None if ping is None else ping == "dm"
    await Request(interaction).answer(
        people.update, time_zone, quiet_hours, days_away, remind_hours, by_dm
    )


@group.command()
async def snooze(interaction: Interaction, hours: Range[int, 1, 336] = 24) -> None:
    """Put off the reminders for your move in this channel.

    Args:
        hours: For how long: 24 unless you say
    """
    await Request(interaction).answer(people.snooze, hours)


@group.command()
async def forget(interaction: Interaction) -> None:
    """Delete all that Keryx stores about you. You see what that does before you confirm."""
    await Request(interaction).answer(forgetting.ask_to_forget)
