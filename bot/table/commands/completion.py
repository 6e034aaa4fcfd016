"""The ways in which a typed line can go on, for the terminal and the board page."""

from contextlib import suppress

from bot.table.commands import catalogue, line, reach
from bot.table.commands.command import Command, Kind, Option, Who, narrow
from bot.table.commands.sources import as_named, people
from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.menus import LABEL_MARK, Suggestion
from rules.core import Refusal
from rules.core.names import fold


async def suggest(referee: Referee, caller: Caller, text: str) -> list[Suggestion]:
    """Actions, commands or a command's options. Each value is the whole line."""
    text, library = text.lstrip(), referee.library
    start = text.removeprefix("/").lower()
    named = [each for each in await _usable(referee, caller) if each.name.startswith(start)]
    offers = [
        Suggestion(f"/{command.name}{LABEL_MARK}{command.description}", f"/{command.name} ")
        for command in named
    ]
    if not line.names_command(library, text):
        with suppress(Refusal):
            do = catalogue.find(library, "do")
            return await do.complete(referee, caller, do.takes[0], {"action": text}) + offers
        return offers
    if [command.name for command in named] == [start]:
        return offers + await _options(referee, caller, f"{text} ")
    return offers or await _options(referee, caller, text)


async def _usable(referee: Referee, caller: Caller) -> list[Command]:
    """What this person could use in this game. Those in a group are the rarer, and come last."""
    sitting = await referee.look(caller)
    table, systems = sitting.table, referee.library.systems
    foreign = {shortcut.name for system in systems for shortcut in system.shortcuts}
    foreign -= {shortcut.name for shortcut in sitting.system.shortcuts}
    may = {
        Who.ANYONE: True,
        Who.PLAYER: caller.user in table.players,
        Who.GM: seats.is_gm(table, caller),
    }
    usable = [
        command
        for command in catalogue.every(referee.library)
        if may[command.who] and command.name not in foreign and not reach.objection(command, caller)
    ]
    return sorted(usable, key=lambda command: " " in command.name)


async def _options(referee: Referee, caller: Caller, text: str) -> list[Suggestion]:
    """Values for the option that is being typed, and the names of the others."""
    command, typed = reach.checked(line.read(referee.library, text), caller)
    options = {option.name: option for option in reach.options(command, caller)}
    left = [name for name in options if name not in typed]
    name = next(reversed(typed), None)
    between = text.endswith(" ") and (name is None or bool(typed[name]))
    if between or name is None:
        unnamed = [] if ":" in text else [option.name for option in line.leading(command)]
        name = next((each for each in left if each in unnamed), name)
    offers = []
    if name:
        after = next(({n: ""} for n in left if n != name and options[n].required), {})
        offers = [
            Suggestion(label, _spelt(command, typed | {name: value} | after))
            for label, value in await _values(referee, caller, command, options[name], typed)
            if not (between and fold(value) == fold(typed.get(name, "")))
        ]
    return offers + [
        Suggestion(f"{n}{LABEL_MARK}{options[n].description}", _spelt(command, typed | {n: ""}))
        for n in left
        if between and not (offers and n == name)
    ]


async def _values(
    referee: Referee, caller: Caller, command: Command, option: Option, typed: dict[str, str]
) -> list[Suggestion]:
    text = typed.get(option.name, "")
    match option.kind:
        case Kind.SWITCH:
            return narrow(as_named(["yes", "no"]), text)
        case Kind.PERSON:
            return narrow(as_named((await people(referee, caller)).values()), text)
    offers = await command.complete(referee, caller, option, typed)
    return offers if option.suggest else narrow(offers, text)


def _spelt(command: Command, typed: dict[str, str]) -> str:
    return " ".join([f"/{command.name}", *(f"{name}: {text}" for name, text in typed.items())])
