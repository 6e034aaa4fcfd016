"""A command as one typed line: `/gm roll 12 faces: 3 5 reason: a cocked die`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.table.commands import catalogue
from bot.table.commands.command import Command, Kind, Option, Reading
from bot.table.core.sitting import Caller
from bot.table.library import Library
from rules.core import Refusal, Unreadable
from rules.core.names import Names, fold, quoted

_YES_OR_NO = Names("answer", {True: ["yes", "true", "on"], False: ["no", "false", "off"]})


def names_command(library: Library, line: str) -> bool:
    """Any other line is an action. The slash can be left out unless an action begins alike."""
    moves = {shortcut.name for system in library.systems for shortcut in system.shortcuts}
    words = {command.name.split()[0] for command in catalogue.every(library)} - moves - {"play"}
    return line.startswith("/") or fold(line.partition(" ")[0]) in words or fold(line) == "play"


def read(library: Library, line: str) -> Reading:
    words = line.removeprefix("/").split()
    length = 2 if words and fold(words[0]) in catalogue.GROUPS else 1
    command = catalogue.find(library, " ".join(words[:length]))
    names = "|".join(option.name for option in command.options) or "(?!)"
    rest = _with_colon(command, words[length:])
    bare, *named = re.split(rf"(?i)(?:^| )({names}):", rest)
    typed = {name.lower(): text.strip() for name, text in zip(named[::2], named[1::2], strict=True)}
    if len(typed) * 2 < len(named):
        raise Unreadable("Give each option once.")
    open_ = [option for option in leading(command) if option.name not in typed]
    if bare and not open_:
        raise Unreadable(f"{quoted(bare)} fits no option. /help {command.name} lists them.")
    values = bare.split(maxsplit=len(open_) - 1)
    return Reading(command, {o.name: text for o, text in zip(open_, values, strict=False)} | typed)


def _with_colon(command: Command, words: Sequence[str]) -> str:
    """“/map at 5” lacks only its colon. But a reason may well be “reason unknown”, and is kept."""
    names = {option.name for option in command.options}
    match leading(command):
        case [Option(kind=Kind.TEXT, suggest=None, choices=[]) as free_text]:
            names.remove(free_text.name)
    lacks_it = len(words) == 2 and words[0].lower() in names and ":" not in words[1]
    return (":" if lacks_it else " ").join(words)


def leading(command: Command) -> list[Option]:
    """The first few options, which need no names."""
    return command.options[: max(command.unnamed, sum(o.required for o in command.options))]


def values_of(
    command: Command, typed: dict[str, str], caller: Caller, others: Mapping[int, str] = {}
) -> dict[str, Any]:
    """What the options' texts stand for. `others` are the people who can be named, by id."""
    if missing := [o.name for o in command.options if o.required and not typed.get(o.name)]:
        raise Unreadable(f"/{command.name} needs “{missing[0]}”. /help {command.name} explains it.")
    return {
        option.name: _value(option, typed[option.name], caller, others)
        for option in command.options
        if typed.get(option.name)
    }


def _value(option: Option, text: str, caller: Caller, others: Mapping[int, str]) -> object:
    match option.kind:
        case Kind.SWITCH:
            return _YES_OR_NO.find(text)
        case Kind.NUMBER:
            least, most = option.least or 0, option.most or 10**6
            if not (re.fullmatch("[0-9]{1,7}", text) and least <= int(text) <= most):
                raise Unreadable(f"“{option.name}” is a whole number from {least} to {most:,}.")
            return int(text)
        case Kind.PERSON:
            return _person(text, caller, {**others, caller.user: caller.name})
        case Kind.CHANNEL | Kind.FILE:
            raise Refusal(f"“{option.name}” cannot be given on a typed line.")
    choices = Names(option.name, {choice: [choice] for choice in option.choices})
    return choices.find(text) if option.choices else text


def _person(text: str, caller: Caller, people: Mapping[int, str]) -> tuple[int, str]:
    if fold(text) == "me":
        return caller.user, caller.name
    user = Names("person at this table", {user: [name] for user, name in people.items()}).find(text)
    if sum(fold(name) == fold(people[user]) for name in people.values()) > 1:
        raise Unreadable(
            f"Several people here are called {quoted(text)}, so a typed name cannot pick one. The"
            " channel's own command lists them."
        )
    return user, people[user]
