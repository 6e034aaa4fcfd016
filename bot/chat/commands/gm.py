"""`/gm`: the GM's desk. The table checks the caller's right to each of these."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.chat.channels import NETWORK_ERRORS
from bot.chat.commands.game import Computer
from bot.chat.completion import Picked, offer
from bot.chat.requests import Interaction, Request, named_game, with_rights
from bot.table import confirmations, suggestions
from bot.table.gm import desk, overrule, relocation, rewind
from bot.table.messages import Message
from bot.table.referee import Referee
from bot.table.sitting import Caller
from rules.core import Edit, Refusal

group = app_commands.Group(name="gm", description="Put a game right, in public", guild_only=True)

_reasoned = app_commands.describe(reason="Why, for the public record")


@group.command(name="roll")
@app_commands.autocomplete(roll=offer(suggestions.rolls), outcome=offer(suggestions.outcomes))
@_reasoned
async def overrule_roll(
    interaction: Interaction,
    roll: Picked,
    reason: str,
    faces: str | None = None,
    outcome: Picked | None = None,
) -> None:
    """Overrule a public roll. You see what would follow before you confirm.

    Args:
        roll: Its number
        faces: The new faces, such as 3 5
        outcome: The new outcome, in place of faces
    """
    await Request(interaction).answer(overrule.preview, roll, faces, outcome, reason)


@group.command(name="next")
@_reasoned
async def fix_next(interaction: Interaction, faces: str, reason: str) -> None:
    """Fix the coming public dice, for a table that rolls real ones.

    Args:
        faces: One for each die, such as 4 3 5, or none to clear them
    """
    await Request(interaction).answer(desk.fix_next, faces, reason)


@group.command(name="set")
@app_commands.autocomplete(
    field=offer(suggestions.edit_fields),
    target=offer(suggestions.edit_targets),
    value=offer(suggestions.edit_values),
)
@_reasoned
async def set_field(
    interaction: Interaction,
    field: Picked,
    target: Picked,
    value: Picked,
    reason: str,
    triggers: bool = False,
) -> None:
    """Edit the position.

    Args:
        field: What to change
        target: Where, or whose
        value: What it becomes
        triggers: Let a change of control set off the rebellion tables, as it would in play
    """
    await Request(interaction).answer(desk.set_field, Edit(field, target, value, triggers), reason)


@group.command(name="rewind")
@app_commands.autocomplete(
    step=offer(suggestions.earlier_steps), game=offer(suggestions.games_here)
)
@_reasoned
async def go_back(
    interaction: Interaction, step: str | None = None, reason: str = "", game: Picked | None = None
) -> None:
    """Go back to an earlier step. You see what would be set aside before you confirm.

    Args:
        step: Its number. Leave it out for the start of the last move that a person made
        game: An earlier game of this channel
    """
    await Request(interaction, game=named_game(game)).answer(rewind.preview, step, reason)


@group.command()
@app_commands.autocomplete(action=offer(suggestions.absent_actions))
@_reasoned
async def act(interaction: Interaction, action: Picked | None = None, reason: str = "") -> None:
    """Move for the player whom the game is waiting for. You see the move before you confirm.

    Args:
        action: As for /do. Leave it out, and the computer chooses
    """
    await Request(interaction).answer(confirmations.ask_to_act, action, reason)


@group.command()
@app_commands.autocomplete(side=offer(suggestions.sides))
@_reasoned
async def seat(
    interaction: Interaction,
    side: Picked,
    player: discord.Member | None = None,
    computer: Computer | None = None,
    reason: str = "",
) -> None:
    """Give a side to a substitute, or to the computer.

    Args:
        side: The side that changes hands
        player: Who takes it
        computer: A computer player to take it instead
    """

    async def hand_over(referee: Referee, caller: Caller) -> Message:
        return await confirmations.ask_to_seat(
            referee, caller, side, _person(player) if player else None, computer, reason
        )

    await Request(interaction).answer(hand_over)


@group.command()
@_reasoned
async def appoint(
    interaction: Interaction, member: discord.Member, remove: bool = False, reason: str = ""
) -> None:
    """Make someone a GM of this game.

    Args:
        member: Who
        remove: Take the office away instead
    """

    async def confer(referee: Referee, caller: Caller) -> Message:
        return await desk.appoint(referee, caller, *_person(member), remove, reason)

    await Request(interaction).answer(confer)


def _person(member: discord.Member) -> tuple[int, str]:
    if member.bot:
        raise Refusal("That is a bot, which cannot use commands. Name a person.")
    return member.id, member.display_name


@group.command()
@_reasoned
async def pause(interaction: Interaction, reason: str = "") -> None:
    """Stop play, reminders and the turn clock."""
    await Request(interaction).answer(desk.pause, reason)


@group.command()
@_reasoned
async def resume(interaction: Interaction, reason: str = "") -> None:
    """Carry on after a pause or an error, and post the prompt again."""
    await Request(interaction).answer(desk.resume, reason)


@group.command()
@app_commands.autocomplete(winner=offer(suggestions.sides))
@_reasoned
async def end(interaction: Interaction, reason: str, winner: Picked | None = None) -> None:
    """End the game. You see what that does before you confirm.

    Args:
        winner: The side that wins, if any does
    """
    await Request(interaction).answer(confirmations.ask_to_end, winner, reason)


@group.command()
@app_commands.autocomplete(game=offer(suggestions.movable_games))
@_reasoned
async def relocate(
    interaction: Interaction,
    channel: discord.TextChannel | discord.Thread | None = None,
    game: Picked | None = None,
    reason: str = "",
) -> None:
    """Carry a game on in another channel of this server.

    Args:
        channel: Send this channel's game there
        game: Or bring this game here, if its own channel is out of use
    """

    async def move(referee: Referee, caller: Caller) -> Message:
        number = await relocation.choose(referee, caller, game, sending=channel is not None)
        if channel and isinstance(interaction.user, discord.Member):
            in_thread, his = (
                isinstance(channel, discord.Thread),
                channel.permissions_for(interaction.user),
            )
            if not (his.send_messages_in_threads if in_thread else his.send_messages):
                raise Refusal("You may not post in that channel. Choose one where you may.")
            rights = channel.permissions_for(channel.guild.me)
            caller = with_rights(replace(caller, channel=channel.id), rights, in_thread)
        await relocation.require_in_sight(
            referee, number, partial(_shut_out, channel or interaction.channel)
        )
        return await relocation.bring(referee, interaction.client.channels, caller, number, reason)

    await Request(interaction).answer(move)


async def _shut_out(channel: object, user: int) -> bool:
    """A ping lets him into a private thread, if he can see the channel that it is in."""
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return False
    try:
        member = await channel.guild.fetch_member(user)
    except discord.NotFound:
        return False  # He has left the server, and no channel would do.
    except (discord.HTTPException, *NETWORK_ERRORS):
        raise Refusal("Discord would not say who can see that channel. Try again.") from None
    return not channel.permissions_for(member).view_channel
