"""`keryx demo`: the real bot in a simulated channel, with no account."""

import asyncio
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.chat.client import Keryx
from bot.cli.workshop import SCENARIO_HELP, load
from rules.core import Refusal
from rules.core.names import Names


def demo(
    ctx: typer.Context,
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)] = "corinthian-war",
    side: Annotated[str | None, typer.Option(help="Your side, if not the first.")] = None,
    seed: Annotated[int | None, typer.Option(help="Fix the dice, so that a game repeats.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, as well as naming it.")] = True,
) -> None:
    """Play against the computer in a simulated Discord channel, in your browser."""
    text, system = load(ctx, scenario)
    seats = {seat.id: [seat.name, seat.id] for seat in system.game.seats}
    yours = Names("side", seats).find(side) if side else next(iter(seats))
    try:
        from bot.cli import stage
    except ModuleNotFoundError:
        raise Refusal(
            "The demo needs Keryx's demo extra. In its folder, run: uv run --extra demo keryx demo"
        ) from None
    with TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        bot = Keryx(Path(folder, "demo.db"), ctx.obj, seed)
        asyncio.run(stage.perform(bot, text, list(seats), yours, browser))
