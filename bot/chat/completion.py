"""Autocomplete: the table's suggestions, narrowed to what has been typed."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from discord.app_commands import Choice, Transform, Transformer

from bot.chat.requests import Interaction, caller_of, named_game
from bot.table.faults import report
from bot.table.menus import Suggestion, unlabelled
from bot.table.referee import Referee
from bot.table.sitting import Caller
from bot.table.text import clip, one_line
from rules.core import Refusal
from rules.core.names import fold

_MOST_CHOICES = 25
_LONGEST = 100

Source = Callable[[Referee, Caller, Mapping[str, str]], Awaitable[Iterable[Suggestion]]]
"""Suggests values for one option, given what has been typed in all of them."""
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


class _Unlabel(Transformer[Any]):
    async def transform(self, interaction: Interaction, value: str) -> str:
        return unlabelled(value)


if TYPE_CHECKING:
    Picked = str
else:
    Picked = Transform[str, _Unlabel]
    """An option with suggestions. Discord often sends the label of one in place of its value."""


def offer(source: Source) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        options = {name: unlabelled(str(value)) for name, value in interaction.namespace if value}
        try:
            caller = caller_of(interaction, named_game(options.get("game")) or None)
            found = await source(interaction.client.service.referee, caller, options)
            return [Choice(name=label, value=value) for label, value in narrow(found, typed)]
        except Refusal:
            return []
        except Exception as error:
            report(error, "completing an option")
            return []

    return complete


def narrow(suggestions: Iterable[Suggestion], typed: str) -> list[Suggestion]:
    """Those that hold every word typed, with the ones that begin with them first."""
    start = fold(unlabelled(typed).rpartition(";")[2])
    words = start.split()
    matches: dict[str, str] = {}
    for label, value in suggestions:
        text = fold(f"{label} {value}") if words else ""
        if 0 < len(value) <= _LONGEST and all(word in text for word in words):
            matches.setdefault(value, label)
    best = sorted(matches, key=lambda value: not fold(value.rpartition(";")[2]).startswith(start))
    return [
        Suggestion(clip(one_line(matches[value]), _LONGEST) or value, value)
        for value in best[:_MOST_CHOICES]
    ]
