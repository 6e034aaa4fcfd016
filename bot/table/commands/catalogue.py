"""All the commands together, and `/help`, which lists them."""

from collections.abc import Iterable

from bot.table.commands import (
    counsel,
    game,
    gm,
    league,
    me,
    playing,
    reach,
    record,
    shelves,
    watching,
)
from bot.table.commands.command import Command, Offers, Option, Typed
from bot.table.commands.sources import explained
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.library import Library, System
from bot.table.messages import Message
from bot.table.watching import rulebook
from bot.table.wording import lines, plain
from rules.core.names import Names

GROUPS = {
    "game": "Open, join or leave a game",
    "gm": "Put a game right, in public",
    "league": "A round robin, with a thread for each game",
    "library": "This server's own scenarios",
    "me": "When and how Keryx may ping you",
}


def every(library: Library) -> list[Command]:
    return [command for topic in _topics(library.systems).values() for command in topic]


def find(library: Library, name: str) -> Command:
    commands = {command.name: command for command in every(library)}
    return commands[Names("command", {name: [name] for name in commands}).find(name)]


def _topics(systems: Iterable[type[System]]) -> dict[str, list[Command]]:
    shortcuts = [playing.for_shortcut(each) for system in systems for each in system.shortcuts]
    return {
        "Set up": game.COMMANDS,
        "Play": [*playing.COMMANDS, *shortcuts, *counsel.COMMANDS],
        "Look": [*watching.COMMANDS, _HELP],
        "The score": [*record.COMMANDS, *league.COMMANDS],
        "Your hours": me.COMMANDS,
        "For the GM": gm.COMMANDS,
        "Scenarios": shelves.COMMANDS,
    }


async def _help(referee: Referee, caller: Caller, name: str | None) -> Message:
    if name:
        command = find(referee.library, name)
        options = (
            f"- `{option.name}`{'' if option.required else ' (optional)'}: {option.description}"
            for option in command.options
        )
        return Message(lines(f"**/{command.name}**: {plain(command.description)}", *options))
    listed = (
        f"-# {topic}: {' '.join(names)}"
        for topic, commands in _topics(referee.library.systems).items()
        if (names := [f"`/{c.name}`" for c in commands if not reach.objection(c, caller)])
    )
    guide = rulebook.PAGE_HELP if caller.on_page else rulebook.HELP
    return Message(lines(guide, *listed, await rulebook.primer(referee, caller)))


async def _commands(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return explained({command.name: command.description for command in every(referee.library)})


_HELP = Command(
    "help",
    "Learn how to use Keryx, and how to play this channel's game.",
    _help,
    [Option("command", "One to explain, with its options", _commands)],
    private=False,
    anywhere=True,
    one_game=True,
)
