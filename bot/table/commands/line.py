"""A command as one typed line: `/gm roll 12 faces: 3 5 reason: a cocked die`."""

import re
from typing import Any

from bot.table.commands import catalogue
from bot.table.commands.command import Command, Kind, Option
from bot.table.core.sitting import Caller
from bot.table.library import Library
from rules.core import Refusal, Unreadable
from rules.core.names import Names, fold, quoted

_YES_OR_NO = Names("answer", {True: ["yes", "true", "on"], False: ["no", "false", "off"]})


def read(library: Library, line: str) -> tuple[Command, dict[str, str]]:
    """A command, and the text of each option given. The first few need no names."""
    words = line.removeprefix("/").split()
    length = 2 if words and fold(words[0]) in catalogue.GROUPS else 1
    command = catalogue.find(library, " ".join(words[:length]))
    names = "|".join(option.name for option in command.options) or "(?!)"
    bare, *named = re.split(rf"(?i)(?:^| )({names}):", " ".join(words[length:]))
    typed = {name.lower(): text.strip() for name, text in zip(named[::2], named[1::2], strict=True)}
    if len(typed) * 2 < len(named):
        raise Unreadable("Give each option once.")
    leading = max(command.unnamed, sum(option.required for option in command.options))
    open_ = [option for option in command.options[:leading] if option.name not in typed]
    if bare and not open_:
        raise Unreadable(f"{quoted(bare)} fits no option. /help {command.name} lists them.")
    values = bare.split(maxsplit=len(open_) - 1)
    return command, typed | {o.name: text for o, text in zip(open_, values, strict=False)}


def values_of(command: Command, typed: dict[str, str], caller: Caller) -> dict[str, Any]:
    """What the options' texts stand for."""
    if missing := [o.name for o in command.options if o.required and not typed.get(o.name)]:
        raise Unreadable(f"/{command.name} needs “{missing[0]}”. /help {command.name} explains it.")
    return {o.name: _value(o, typed[o.name], caller) for o in command.options if typed.get(o.name)}


def _value(option: Option, text: str, caller: Caller) -> object:
    match option.kind:
        case Kind.SWITCH:
            return _YES_OR_NO.find(text)
        case Kind.NUMBER:
            least, most = option.least or 0, option.most or 10**6
            if not (re.fullmatch("[0-9]{1,7}", text) and least <= int(text) <= most):
                raise Unreadable(f"“{option.name}” is a whole number from {least} to {most:,}.")
            return int(text)
        case Kind.PERSON:
            Names("person here", {caller.user: ["me", caller.name]}).find(text)
            return caller.user, caller.name
        case Kind.CHANNEL | Kind.FILE:
            raise Refusal(f"“{option.name}” cannot be given on a typed line.")
    choices = Names(option.name, {choice: [choice] for choice in option.choices})
    return choices.find(text) if option.choices else text
