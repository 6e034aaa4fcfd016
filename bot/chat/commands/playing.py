"""Making moves."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from discord import app_commands

from bot.chat.completion import Picked, offer
from bot.chat.requests import Command, Interaction, Request
from bot.table import suggestions
from bot.table.menus import Shortcut
from bot.table.play import moves, taps
from bot.table.play import orders as standing_orders


@app_commands.command()
@app_commands.guild_only()
async def play(interaction: Interaction) -> None:
    """Open your private move panel."""
    await Request(interaction).answer(taps.open_panel)


@app_commands.command()
@app_commands.guild_only()
@app_commands.autocomplete(action=offer(suggestions.own_actions))
async def do(interaction: Interaction, action: Picked) -> None:
    """Play an action, or several with ; between them.

    Args:
        action: The list shows what is legal now
    """
    await Request(interaction).answer(moves.do, action)


@app_commands.command()
@app_commands.guild_only()
async def undo(interaction: Interaction) -> None:
    """Take back your last move, if no die has been rolled since."""
    await Request(interaction).answer(moves.undo)


@app_commands.command()
@app_commands.guild_only()
@app_commands.autocomplete(
    order=offer(suggestions.order_names),
    choice=offer(suggestions.order_choices),
    place=offer(suggestions.places),
    side=offer(suggestions.own_sides),
)
async def orders(
    interaction: Interaction,
    order: Picked | None = None,
    choice: Picked | None = None,
    place: Picked | None = None,
    side: Picked | None = None,
) -> None:
    """See or change your private standing orders, which answer for you while you are away.

    Args:
        order: The kind of decision
        choice: What to do each time
        place: Make it an exception for this place
        side: Which of your sides, if you play several
    """
    request = Request(interaction)
    if order or choice or place:
        await request.answer(standing_orders.give, order or "", choice or "", place, side)
    else:
        await request.answer(standing_orders.show, side)


COMMANDS: Sequence[Command] = play, do, undo, orders


def shortcut(spec: Shortcut) -> Command:
    """The command for a game system's shortcut."""

    async def run(interaction: Interaction, **options: str | None) -> None:
        given = {name: value for name, value in options.items() if value is not None}
        await Request(interaction).answer(moves.shortcut, spec.name, given)

    # discord.py reads a command's options from its signature.
    parameter = partial(inspect.Parameter, kind=inspect.Parameter.POSITIONAL_OR_KEYWORD)
    options = [
        parameter(each.name, annotation=str)
        if each.required
        else parameter(each.name, annotation=str | None, default=None)
        for each in spec.options
    ]
    callback: Callable[..., Any] = run
    run.__dict__["__signature__"] = inspect.Signature([parameter("interaction"), *options])
    app_commands.describe(**{each.name: each.description for each in spec.options})(run)
    command: Command = app_commands.Command(
        name=spec.name, description=spec.description, callback=callback
    )
    for each in spec.options:
        source = partial(suggestions.shortcut_values, spec.name, each.name)
        command.autocomplete(each.name)(offer(source))
    return app_commands.guild_only(command)
