"""`keryx demo`: a game in the browser, with no account."""

import asyncio
import signal
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.chat.client import Keryx
from bot.cli.environment import data_folder
from bot.cli.presence import Presence
from bot.cli.workshop import SCENARIO_HELP, load
from bot.table import heap
from bot.table.library import Library, System
from bot.web.demo import begin, find_seat, served, unfinished
from bot.web.site import CannotListen
from rules.core import Refusal

_FIRST_GAME = "first-blood"
_USUAL_GAME = "corinthian-war"


def demo(
    ctx: typer.Context,
    scenario: Annotated[
        str | None, typer.Argument(help=f"{SCENARIO_HELP} Omit it to go on with your last game.")
    ] = None,
    side: Annotated[str | None, typer.Option(help="Your side, if not the first.")] = None,
    seed: Annotated[int | None, typer.Option(help="Fix the dice, so that a game repeats.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, as well as naming it.")] = True,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The page's port. 0 takes any that is free.")
    ] = 0,
    games: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the games here instead.")
    ] = None,
    discord: Annotated[
        bool, typer.Option("--discord", help="Play in a simulated Discord channel instead.")
    ] = False,
) -> None:
    """Play in your browser, against the computer or a friend, with no account."""
    resumes = (scenario, side, seed) == (None, None, None) and not discord
    text, system = load(ctx, _FIRST_GAME if resumes else scenario or _USUAL_GAME)
    seat = find_seat(system, side)
    if discord:
        if port or games:
            raise Refusal("The simulated channel keeps no games, and takes no --port or --games.")
        _simulate_discord(ctx.obj, text, system, seat, seed, browser)
        return
    database = (games or data_folder() / "demo" / "games.db").resolve()
    database.parent.mkdir(parents=True, exist_ok=True)
    with (
        Presence(database).alone("Use that page, or give this one its own --games FILE."),
        suppress(KeyboardInterrupt, asyncio.CancelledError),
    ):
        heap.shorten_pauses()
        try:
            asyncio.run(_serve(database, ctx.obj, seed, port, text, seat, resumes, browser))
        except CannotListen as refusal:
            raise Refusal(f"{refusal} Choose another --port, or leave it out.") from None


async def _serve(
    database: Path,
    library: Library,
    seed: int | None,
    port: int,
    scenario: str,
    seat: str,
    resumes: bool,
    browser: bool,
) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
        loop.add_signal_handler(signal.SIGTERM, task.cancel)
    async with served(database, library, seed, port) as demo:
        referee = demo.service.referee
        referee.open_annexes()  # or Confirm would be answered only as the computer let it
        kept = await unfinished(referee) if resumes else None
        url = demo.url(kept or await begin(referee, scenario, seat))
        print(f"The demo is at {url}")
        print(f"Its games are kept in {database}. Ctrl+C ends it.", flush=True)
        if browser:
            loop.run_in_executor(None, webbrowser.open, url)
        while True:
            await demo.service.tick()
            await asyncio.sleep(60)


def _simulate_discord(
    library: Library, scenario: str, system: System, yours: str, seed: int | None, browser: bool
) -> None:
    try:
        from bot.cli import stage
    except ModuleNotFoundError:
        raise Refusal(
            "The simulated channel needs Keryx's demo extra. In a clone, run:"
            " uv run --extra demo keryx demo --discord. Otherwise install it again with [demo]"
            " after the wheel's name."
        ) from None
    with TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        bot = Keryx(Path(folder, "demo.db"), library, seed)
        seats = [seat.id for seat in system.game.seats]
        asyncio.run(stage.perform(bot, scenario, seats, yours, browser))
