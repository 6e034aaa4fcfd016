"""`/game`: opening, joining and leaving a game."""

import asyncio
from typing import Literal

import discord
from discord import app_commands

from bot.chat.completion import Picked, offer
from bot.chat.requests import Interaction, Request, named_game
from bot.table import confirmations, lobby, people, suggestions
from bot.table.gm import desk
from bot.table.messages import Message
from bot.table.referee import Referee
from bot.table.sitting import Caller
from bot.table.watching import export as exporting
from rules.core import Refusal
from scenarios.decoding import check_size, decode

Computer = Literal["strategist", "random"]

group = app_commands.Group(name="game", description="Open, join or leave a game", guild_only=True)


@group.command()
@app_commands.autocomplete(scenario=offer(suggestions.scenarios))
async def new(
    interaction: Interaction,
    scenario: Picked | None = None,
    pace: Literal["correspondence", "live"] = "correspondence",
    file: discord.Attachment | None = None,
) -> None:
    """Open a table in this channel, with you as its GM.

    Args:
        scenario: What to play
        pace: Correspondence: standing orders answer interruptions. Live: you are asked everything
        file: A scenario of your own, in place of a built-in one
    """

    async def open_table(referee: Referee, caller: Caller) -> Message:
        if file:
            return await lobby.open_game(referee, caller, await _download(file), pace)
        if scenario:
            return await lobby.open_game(referee, caller, referee.library.find(scenario), pace)
        return await lobby.offer_scenarios(referee, caller, pace)

    await Request(interaction).answer(open_table)


async def _download(file: discord.Attachment) -> str:
    check_size(file.size)
    try:
        return await asyncio.to_thread(decode, await file.read())
    except discord.HTTPException:
        raise Refusal("Discord would not hand over the file. Attach it again.") from None


@group.command()
@app_commands.autocomplete(side=offer(suggestions.sides))
async def join(interaction: Interaction, side: Picked, computer: Computer | None = None) -> None:
    """Take a side, or give it to the computer.

    Args:
        side: The side to take
        computer: Seat this computer player instead of yourself
    """
    await Request(interaction).answer(lobby.join, side, computer)


@group.command()
async def leave(interaction: Interaction) -> None:
    """Give up your side before the game starts."""
    await Request(interaction).answer(lobby.leave)


@group.command()
async def start(interaction: Interaction) -> None:
    """Start the game, once every side is taken."""
    await Request(interaction).answer(lobby.start)


@group.command()
@app_commands.autocomplete(
    setting=offer(suggestions.setting_names), value=offer(suggestions.setting_values)
)
async def settings(
    interaction: Interaction,
    setting: Picked | None = None,
    value: Picked | None = None,
    reason: str = "",
) -> None:
    """Show the pace, maps, turn clock and house rules. The GM can change them.

    Args:
        setting: What to change
        value: What to change it to
        reason: Why, for the public record, once the game has started
    """
    if setting is None and value is None:
        await Request(interaction).answer(desk.show_settings)
    else:
        await Request(interaction).answer(desk.change_setting, setting or "", value or "", reason)


@group.command()
@app_commands.autocomplete(side=offer(suggestions.own_sides))
async def resign(interaction: Interaction, side: Picked | None = None) -> None:
    """Concede the game. You see what that does before you confirm.

    Args:
        side: Which of your sides, if you play several
    """
    await Request(interaction).answer(confirmations.ask_to_resign, side)


@group.command()
@app_commands.autocomplete(game=offer(suggestions.games_to_export))
async def export(interaction: Interaction, game: Picked | None = None, share: bool = False) -> None:
    """Download the game as JSON, and its story as Markdown.

    Args:
        game: An earlier game of this channel, or a finished one of yours on this server
        share: Show the answer to the whole channel
    """
    await Request(interaction, share, named_game(game)).answer(exporting.export)


@group.command(name="list")
async def list_games(interaction: Interaction) -> None:
    """List your games, with those that wait for you first."""
    await Request(interaction).answer(people.list_games)
