"""What a board page may ask. Its link stands for one game, so it reaches no further."""

from bot.table.commands.command import Command, Kind, Option, Reading, Who
from bot.table.core.sitting import Caller
from rules.core import Refusal

SPECTATOR = 0
"""The user behind a spectator's link, who is nobody."""


class OnlyWatching(Refusal):
    """A spectator asked for what only someone at the table may."""

    def __init__(self) -> None:
        super().__init__("This page is only watching. That takes a player's or a GM's own board.")


def objection(command: Command, caller: Caller) -> Refusal | None:
    if not caller.on_page:
        return None
    if command.who is Who.ANYONE and not command.one_game:
        return Refusal(f"/{command.name} reaches beyond this game, so a board page cannot use it.")
    # What anyone could show to the channel is what a spectator may ask.
    personal = command.private and not command.for_spectators
    return OnlyWatching() if personal and caller.user == SPECTATOR else None


def options(command: Command, caller: Caller) -> list[Option]:
    """On a page, not `share`, and none that names another game."""
    if not caller.on_page:
        return command.options
    return [o for o in command.options if o in command.takes and o.kind is not Kind.GAME]


def checked(reading: Reading, caller: Caller) -> Reading:
    command, typed = reading
    if refusal := objection(command, caller):
        raise refusal
    if beyond := typed.keys() - {option.name for option in options(command, caller)}:
        raise Refusal(f"“{min(beyond)}” reaches beyond this page, so it cannot be used here.")
    return reading
