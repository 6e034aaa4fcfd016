"""Questions. The answers are private, unless the caller asks to share one."""

from collections.abc import Sequence

from discord import app_commands

from bot.chat.completion import Picked, offer
from bot.chat.requests import Command, Interaction, Request
from bot.table import people, suggestions
from bot.table.watching import chronicle, looking, rulebook

_shareable = app_commands.describe(share="Show the answer to the whole channel")


@app_commands.command(name="map")
@app_commands.guild_only()
@app_commands.autocomplete(place=offer(suggestions.places), at=offer(suggestions.moments))
@_shareable
async def show_map(
    interaction: Interaction,
    place: Picked | None = None,
    at: Picked | None = None,
    text: bool = False,
    share: bool = False,
) -> None:
    """Show the map.

    Args:
        place: Zoom in on this place
        at: An earlier moment
        text: Describe it in words, for a screen reader
    """
    await Request(interaction, share).answer(looking.show_map, place, at, text)


@app_commands.command()
@app_commands.guild_only()
@_shareable
async def status(interaction: Interaction, share: bool = False) -> None:
    """Show the tracks, how near each side is to victory, and whose move it is."""
    await Request(interaction, share).answer(looking.status, share)


@app_commands.command()
@app_commands.guild_only()
@app_commands.autocomplete(subject=offer(suggestions.subjects))
@_shareable
async def inspect(interaction: Interaction, subject: Picked, share: bool = False) -> None:
    """Look closely at a place, a leader or a piece.

    Args:
        subject: Its name
    """
    await Request(interaction, share).answer(looking.inspect, subject, share)


@app_commands.command()
@app_commands.guild_only()
@app_commands.autocomplete(side=offer(suggestions.own_sides))
async def hand(interaction: Interaction, side: Picked | None = None) -> None:
    """See your cards, in private.

    Args:
        side: Which of your sides, if you play several
    """
    await Request(interaction).answer(looking.hand, side)


@app_commands.command()
@app_commands.guild_only()
@_shareable
async def log(
    interaction: Interaction, page: app_commands.Range[int, 1] = 1, share: bool = False
) -> None:
    """Read the latest segments again, with every roll and override.

    Args:
        page: How far to go back: 1 is the latest
    """
    await Request(interaction, share).answer(chronicle.log, page)


@app_commands.command()
@app_commands.guild_only()
@_shareable
async def recap(interaction: Interaction, everything: bool = False, share: bool = False) -> None:
    """Catch up: what has happened since you last moved, or the story so far.

    Args:
        everything: Tell it from the start, even if you are playing
    """
    await Request(interaction, share).answer(chronicle.recap, everything, share)


@app_commands.command()
@app_commands.guild_only()
@app_commands.autocomplete(question=offer(suggestions.odds_questions))
@_shareable
async def odds(interaction: Interaction, question: Picked = "", share: bool = False) -> None:
    """Work out the exact chances of a battle, siege, interception, revolt or attack.

    Args:
        question: What to work out. Leave it out for what matters now
    """
    await Request(interaction, share).answer(looking.odds, question, share)


@app_commands.command()
@app_commands.autocomplete(topic=offer(suggestions.topics))
@_shareable
async def rules(interaction: Interaction, topic: Picked | None = None, share: bool = False) -> None:
    """Look something up in the rules.

    Args:
        topic: A topic, the id of a rule, or words to search for
    """
    await Request(interaction, share).answer(rulebook.rules, topic)


@app_commands.command()
@app_commands.guild_only()
@_shareable
async def dice(interaction: Interaction, share: bool = False) -> None:
    """Show the hash that seals the dice, and how they have fallen for each side."""
    await Request(interaction, share).answer(looking.dice)


@app_commands.command()
@app_commands.guild_only()
async def watch(interaction: Interaction, on: bool | None = None) -> None:
    """Be pinged for this game's battles, revolts and end, or stop being pinged.

    Args:
        on: Leave it out to switch over
    """
    await Request(interaction).answer(people.watch, on)


@app_commands.command(name="help")
@_shareable
async def show_help(interaction: Interaction, share: bool = False) -> None:
    """Learn how to use Keryx, and how to play this channel's game."""
    await Request(interaction, share).answer(rulebook.show_help)


COMMANDS: Sequence[Command] = (
    show_map,
    status,
    inspect,
    hand,
    log,
    recap,
    odds,
    rules,
    dice,
    watch,
    show_help,
)
