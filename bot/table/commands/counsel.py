"""Asking the computer's advice, and trying things out."""

from functools import partial

from bot.table.commands.command import Command, Offers, Option, Typed, Who
from bot.table.commands.watching import moments
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.counsel import hints
from bot.table.counsel.sandbox import using


async def _actions(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    copy = await using.present(referee, caller, typed.get("at"))
    return await referee.suggest(
        copy.real, partial(using.completions, copy, typed.get("action", ""))
    )


async def _faces(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return using.faces(await using.present(referee, caller))


SANDBOX = Command(
    "sandbox",
    "Try moves for every side on a private copy of the position. The game is not touched.",
    using.command,
    [
        Option("action", "What to play in it, as for /do", _actions, default=""),
        Option("dice", "The faces of its next roll", _faces, default=""),
        Option("at", "Begin from an earlier moment of the game", moments),
    ],
    one_game=True,
    for_spectators=True,
)

COMMANDS = [
    Command(
        "hint",
        "Get two or three good moves with their reasons, and what the enemy threatens.",
        hints.hint,
        who=Who.PLAYER,
    ),
    SANDBOX,
]
