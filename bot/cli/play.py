"""`keryx play`: the same table as in Discord, with one person at a keyboard."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer

from bot.cli.terminal import Terminal
from bot.cli.workshop import SCENARIO_HELP, load
from bot.store.records import Status
from bot.table import endings, lobby, suggestions
from bot.table.library import System
from bot.table.messages import Message, lines
from bot.table.play import moves, orders
from bot.table.referee import Referee
from bot.table.seats import COMPUTER
from bot.table.service import Service
from bot.table.sitting import Caller
from bot.table.text import one_line, plain
from bot.table.watching import chronicle, export, looking, rulebook
from rules.core import Refusal
from rules.core.names import Names, fold, listing
from rules.core.selfplay import PLAYERS

YOU = Caller(user=1, name="you", guild=1, channel=1)


async def _actions(referee: Referee, after: str) -> Message:
    legal = await suggestions.own_actions(referee, YOU, {"action": f"{after};"})
    return Message(lines(*(f"- {plain(label)}" for label, _ in legal)))


def _orders(referee: Referee, words: str) -> Awaitable[Message]:
    if not words:
        return orders.show(referee, YOU)
    name, choice, place, *_ = *words.split(maxsplit=2), "", ""
    return orders.give(referee, YOU, name, choice, place, None)


_COMMANDS: Mapping[str, Callable[[Referee, str], Awaitable[Message]]] = {
    "actions": _actions,
    "do": lambda referee, words: moves.do(referee, YOU, words),
    "undo": lambda referee, _: moves.undo(referee, YOU),
    "map": lambda referee, words: looking.show_map(referee, YOU, words),
    "describe": lambda referee, words: looking.show_map(referee, YOU, words, as_text=True),
    "status": lambda referee, _: looking.status(referee, YOU),
    "inspect": lambda referee, words: looking.inspect(referee, YOU, words),
    "hand": lambda referee, words: looking.hand(referee, YOU, words),
    "odds": lambda referee, words: looking.odds(referee, YOU, words),
    "log": lambda referee, _: chronicle.log(referee, YOU),
    "recap": lambda referee, _: chronicle.recap(referee, YOU),
    "rules": lambda referee, words: rulebook.rules(referee, YOU, words or "How to play"),
    "dice": lambda referee, _: looking.dice(referee, YOU),
    "orders": _orders,
    "export": lambda referee, _: export.export(referee, YOU),
    "resign": lambda referee, words: endings.resign(referee, YOU, words),
}
_HELP = (
    "Type an action, or several with ; between them. ? lists the legal ones. You can also type"
    f" {listing([*(f'/{name}' for name in _COMMANDS), '/quit'], 'or', most=99)}."
)


def play(
    ctx: typer.Context,
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)],
    computer: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE|all", help="A side for the computer. SIDE=random plays badly."),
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
    computers = _computers(system, computer or [])
    terminal = Terminal(out)
    with TemporaryDirectory() as folder, asyncio.Runner() as runner:
        service = Service(Path(folder, "game.db"), ctx.obj, terminal, time.time, seed)
        try:
            runner.run(_set_up(service, text, pace, computers))
            mistakes = _take_turns(runner, service, terminal)
        finally:
            runner.run(service.close())
    if mistakes and not sys.stdin.isatty():
        raise typer.Exit(1)


def _computers(system: System, wishes: Sequence[str]) -> dict[str, str | None]:
    """The kind of computer player in each seat, if any."""
    seats: dict[str, str | None] = {seat.id: None for seat in system.game.seats}
    sides = Names("side", {seat.id: [seat.name, seat.id] for seat in system.game.seats})
    for wish in wishes:
        side, _, kind = wish.partition("=")
        kind = Names("kind of player", {k: [k] for k in PLAYERS}).find(kind or COMPUTER)
        seats |= dict.fromkeys(seats if fold(side) == "all" else [sides.find(side)], kind)
    return seats


async def _set_up(
    service: Service, scenario: str, pace: str, seats: Mapping[str, str | None]
) -> None:
    await service.start()
    await lobby.open_game(service.referee, YOU, scenario, pace)
    for seat, computer in seats.items():
        await lobby.join(service.referee, YOU, seat, computer)
    await lobby.start(service.referee, YOU)


def _take_turns(runner: asyncio.Runner, service: Service, terminal: Terminal) -> int:
    """Read lines until the game or the input ends, and count those that were refused."""
    mistakes, hint = 0, _HELP
    while runner.run(_goes_on(service)):
        if hint:
            terminal.show(Message(plain(hint)))
        try:
            line, hint = input("> " if sys.stdin.isatty() else "").strip(), ""
        except EOFError:
            return mistakes
        if fold(line) in {"quit", "exit"}:
            return mistakes
        try:
            if fold(line) == "help":
                hint = _HELP
            elif line and not line.startswith("#"):
                terminal.show(runner.run(_obey(service.referee, line)))
        except Refusal as refusal:
            mistakes += 1
            typer.echo(one_line(str(refusal)), err=True)
    if not terminal.closed:
        terminal.show(runner.run(export.export(service.referee, YOU)))
    return mistakes


async def _goes_on(service: Service) -> bool:
    await service.settled((await service.referee.find(YOU)).id, YOU.channel)
    return (await service.referee.find(YOU)).status == Status.PLAYING


async def _obey(referee: Referee, line: str) -> Message:
    if line.endswith("?"):
        return await _actions(referee, line.removesuffix("?"))
    word, _, words = line.partition(" ")
    names = Names("command", {name: [name] for name in _COMMANDS})
    name = names.exactly(word)
    if name is None and word.startswith("/") and fold(word) != "pass":
        name = names.find(word)
    if name is None:
        return await moves.do(referee, YOU, line.removeprefix("/"))
    return await _COMMANDS[name](referee, words.strip())
