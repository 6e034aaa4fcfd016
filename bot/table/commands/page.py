"""The commands and controls of a board page, which reach no further than its one game."""

from collections.abc import Sequence
from contextlib import suppress

from bot.store.records import Table
from bot.table.commands import catalogue, controls, line
from bot.table.commands.command import Command, Kind, Option, Who, narrow
from bot.table.commands.sources import as_named
from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.menus import LABEL_MARK, Suggestion
from bot.table.messages import Message
from bot.table.play import receipts, taps
from rules.core import Refusal
from rules.core.names import fold

SPECTATOR = 0
"""The user behind a spectator's link, who is nobody."""

_WITHIN = {
    *("game join", "game leave", "game start", "game settings", "game export", "play", "watch"),
    *("board", "map", "status", "inspect", "log", "recap", "odds", "rules", "dice", "help"),
}
"""Besides those that are for the game's players or its GM. Any other works only in Discord."""
_LOOKS = {"map", "recap", "log", "rules", "topic"}
_ACTS = {
    *("tap", "play", "snooze", "confirm", "cancel"),
    *("join", "computer", "general", "leave", "start", "setting"),
}
_ONLY_WATCHES = "This page is only watching. That takes a player's or a GM's own board."


def caller_at(table: Table, user: int) -> Caller:
    """Managing the server counts for nothing here, since it could not be checked again."""
    name = seats.name_of(table, user)
    return Caller(
        user, name, table.server, table.channel, pins=table.may_pin, game=table.id, on_page=True
    )


async def obey(referee: Referee, caller: Caller, text: str) -> Message:
    """Carry out a typed line: a command, or else an action."""
    text = " ".join(text.split())
    if not text:
        raise Refusal("Type a command or an action. /help lists the commands.")
    command, typed = _read(referee, caller, text)
    values = line.values_of(command, typed, caller, await _people(referee, caller))
    return await command.run(referee, caller, values)


async def press(referee: Referee, caller: Caller, control: str, values: Sequence[str]) -> Message:
    verb, _, argument = control.partition(":")
    if verb in _ACTS and caller.user == SPECTATOR:
        raise Refusal(_ONLY_WATCHES)
    if verb not in _LOOKS | _ACTS:
        raise Refusal("That button works only in Discord.")
    stamp, _, token = argument.partition(":")
    if verb == "tap" and token != receipts.UNDO:
        return await taps.take(referee, caller, stamp, values or [token])
    return await controls.press(referee, caller, control, values)


async def suggest(referee: Referee, caller: Caller, text: str) -> list[Suggestion]:
    """The ways in which a line can go on. Each value is the whole line."""
    text, library = text.lstrip(), referee.library
    start = text.removeprefix("/").lower()
    offers = [
        Suggestion(f"/{command.name}{LABEL_MARK}{command.description}", f"/{command.name} ")
        for command in catalogue.every(library)
        if command.name.startswith(start) and not _objection(command, caller)
    ]
    with suppress(Refusal):
        if not line.names_command(library, text):
            do = catalogue.find(library, "do")
            return await do.complete(referee, caller, do.takes[0], {"action": text}) + offers
        if not offers:
            return await _options(referee, caller, text)
    return offers


def _objection(command: Command, caller: Caller) -> str:
    if command.who is Who.ANYONE and command.name not in _WITHIN:
        return f"/{command.name} reaches beyond this game, so it works only in Discord."
    # What anyone could show to the channel is what a spectator may ask.
    return _ONLY_WATCHES if command.private and caller.user == SPECTATOR else ""


def _offered(command: Command) -> list[Option]:
    """Not `share`, and none that names another game."""
    return [o for o in command.options if o in command.takes and o.kind is not Kind.GAME]


def _read(referee: Referee, caller: Caller, text: str) -> line.Reading:
    whole = text if line.names_command(referee.library, text) else f"/do {text}"
    command, typed = reading = line.read(referee.library, whole)
    if objection := _objection(command, caller):
        raise Refusal(objection)
    if beyond := typed.keys() - {option.name for option in _offered(command)}:
        raise Refusal(f"“{min(beyond)}” reaches beyond this page, so it works only in Discord.")
    return reading


async def _people(referee: Referee, caller: Caller) -> dict[int, str]:
    """Those whom a GM can name."""
    table = await referee.find(caller)
    members = table.members if seats.is_gm(table, caller) else []
    return {member.user: member.name for member in members if member.user is not None}


async def _options(referee: Referee, caller: Caller, text: str) -> list[Suggestion]:
    """Values for the option that is being typed, and the names of the others."""
    command, typed = _read(referee, caller, text)
    options = {option.name: option for option in _offered(command)}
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
            return narrow(as_named((await _people(referee, caller)).values()), text)
    offers = await command.complete(referee, caller, option, typed)
    return offers if option.suggest else narrow(offers, text)


def _spelt(command: Command, typed: dict[str, str]) -> str:
    return " ".join([f"/{command.name}", *(f"{name}: {text}" for name, text in typed.items())])
