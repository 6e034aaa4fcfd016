"""`/library`: a server's own scenarios."""

from functools import partial

from bot.table.club import picker, shelves
from bot.table.commands.command import Command, Kind, Offers, Option, Typed, Upload
from bot.table.commands.sources import scenarios
from bot.table.commands.uploads import with_scenario
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.messages import Message


async def _add(referee: Referee, caller: Caller, file: Upload) -> Message:
    shelves.require_manager(caller)  # before his file is fetched
    return await with_scenario(file, partial(shelves.add, referee, caller))


async def _replace(referee: Referee, caller: Caller, name: str, file: Upload) -> Message:
    shelves.require_manager(caller)
    return await with_scenario(file, partial(shelves.replace, referee, caller, name))


async def _own(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return [offer.suggestion for offer in await picker.own(referee, caller)]


COMMANDS = [
    Command("library list", "List this server's own scenarios.", shelves.list_kept),
    Command(
        "library show",
        "See a scenario's briefing and opening map, and download its file.",
        shelves.show,
        [Option("scenario", "A built-in one, or this server's own", scenarios, required=True)],
        private=False,
    ),
    Command(
        "library add",
        "Keep a scenario for everyone on this server to pick. For those who manage the server.",
        _add,
        [Option("file", "The scenario's file", kind=Kind.FILE, required=True)],
    ),
    Command(
        "library replace",
        "Put a new file in place of a kept scenario. For those who manage the server.",
        _replace,
        [
            Option("scenario", "The one to replace", _own, required=True),
            Option("file", "Its new file", kind=Kind.FILE, required=True),
        ],
    ),
    Command(
        "library remove",
        "Take a scenario out of the library, once you confirm. For those who manage the server.",
        shelves.ask_to_remove,
        [Option("scenario", "The one to remove", _own, required=True)],
    ),
]
