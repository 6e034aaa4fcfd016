"""`keryx play`: the same table as in Discord, with one person at a keyboard."""

import asyncio
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer

from bot.cli.keyboard import Keyboard
from bot.cli.players import computers
from bot.cli.terminal import Terminal
from bot.cli.workshop import SCENARIO_HELP, load
from bot.store.records import Status
from bot.table.club import lobby
from bot.table.core.sitting import Caller
from bot.table.messages import Message
from bot.table.service import Service
from bot.table.watching import export
from bot.table.wording import lines, one_line, plain
from rules.core import Refusal
from rules.core.names import fold

YOU = Caller(user=1, name="you", server=1, channel=1, at_terminal=True)
_HINT = (
    "Type an action, or several with ; between them. ? lists the legal ones, and help lists"
    " the commands. Give an option as name:value, press a button by typing its label, and stop"
    " with quit."
)


def play(
    ctx: typer.Context,
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)],
    computer: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE|all", help="A side for the computer. SIDE=general is stronger."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Fix the dice, so that a game repeats.")] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the maps go.")] = Path("maps"),
    pace: Annotated[
        Literal["correspondence", "live"],
        typer.Option(help="At live pace you are asked everything."),
    ] = "correspondence",
) -> None:
    """Play in the terminal, with actions typed or piped in and the maps saved to a folder."""
    text, system = load(ctx, scenario)
    kinds = computers(system.game.seats, computer or ())
    seats = {seat.id: kinds.get(seat.id) for seat in system.game.seats}
    terminal = Terminal(out)
    with TemporaryDirectory() as folder, asyncio.Runner() as runner:
        service = Service(Path(folder, "game.db"), ctx.obj, terminal, time.time, seed)
        try:
            advice = runner.run(_set_up(service, text, pace, seats))
            mistakes = _take_turns(runner, service, terminal, advice)
        finally:
            runner.run(service.close())
    if mistakes and not sys.stdin.isatty():
        raise typer.Exit(1)


async def _set_up(
    service: Service, scenario: str, pace: str, seats: Mapping[str, str | None]
) -> str:
    """Start the game, and give any advice that its lobby had."""
    await service.start()
    await lobby.open_game(service.referee, YOU, scenario, pace)
    for seat, computer in seats.items():
        await lobby.join(service.referee, YOU, seat, computer)
    await lobby.start(service.referee, YOU)
    return lobby.untaken_advice(await service.referee.look(YOU))


def _take_turns(runner: asyncio.Runner, service: Service, terminal: Terminal, advice: str) -> int:
    """Read lines until the game or the input ends, and count those that were refused."""
    keyboard = Keyboard(service.referee, YOU, piped=not sys.stdin.isatty())
    mistakes, hint = 0, lines(advice, plain(_HINT))
    while runner.run(_goes_on(service)):
        if hint:
            terminal.show(Message(hint))
        try:
            prompt = "sandbox> " if keyboard.sandbox else "> "
            line, hint = input(prompt if sys.stdin.isatty() else "").strip(), ""
        except EOFError:
            return mistakes
        if fold(line) in {"quit", "exit"}:
            return mistakes
        try:
            if line and not line.startswith("#"):
                terminal.show(runner.run(keyboard.obey(line)), with_buttons=True)
            hint = plain(_HINT) if fold(line) == "help" else ""
        except Refusal as refusal:
            mistakes += 1
            typer.echo(one_line(str(refusal)), err=True)
    if not terminal.closed:
        terminal.show(runner.run(export.export(service.referee, YOU)))
    return mistakes


async def _goes_on(service: Service) -> bool:
    await service.settled((await service.referee.find(YOU)).id, YOU.channel)
    return (await service.referee.find(YOU)).status == Status.PLAYING
