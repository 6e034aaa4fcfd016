"""What a table can choose: its own settings, beside its game's house rules."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot.store.records import Table
from bot.table.core.durations import read_hours
from bot.table.core.hours import HOUR
from bot.table.wording import plain
from rules.core import Game, HouseRule, Refusal, Unreadable
from rules.core.names import Names, fold, quoted

_LONGEST_CLOCK = 168


class _Clocks(dict[str, str]):
    """The usual clocks are listed, but any number of hours has a meaning."""

    def __missing__(self, clock: str) -> str:
        return _clock_meaning(int(clock.removesuffix("h")))


def _clock_meaning(hours: int) -> str:
    return f"{hours} h of waking time a move"


PACE = HouseRule(
    "pace",
    "Pace",
    {
        "correspondence": "standing orders answer interruptions, so no move waits for a reply",
        "live": "players are asked everything",
    },
    "correspondence",
)
MAPS = HouseRule(
    "maps",
    "Maps",
    {"all": "one after every segment", "fewer": "only at big moments and the end of a turn"},
    "all",
)
CLOCK = HouseRule(
    "clock",
    "Turn clock",
    _Clocks(
        {"off": "no time limit"}
        | {f"{hours}h": _clock_meaning(hours) for hours in (1, 6, 12, 24, 48, 72, _LONGEST_CLOCK)}
    ),
    "off",
)
TIMEOUT = HouseRule(
    "timeout",
    "When the clock runs out",
    {
        "tell-gm": "the GM is told",
        "move": "the GM is told, and a safe move is made",
        "forfeit": "the GM is told, and the player forfeits",
    },
    "tell-gm",
)
HINTS = HouseRule(
    "hints",
    "Hints",
    {
        "on": "players may ask the computer for advice",
        "off": "the computer gives no hints, and no replies in the sandbox",
    },
    "on",
)
RATED = HouseRule(
    "rated",
    "Rated",
    {
        "no": "a casual game, in which the GM has a free hand",
        "yes": "it counts for ratings, with no hints, and no player can rule alone",
    },
    "no",
)
OWN = (PACE, MAPS, CLOCK, TIMEOUT, HINTS, RATED)


def chosen(table: Table, setting: HouseRule) -> str:
    if setting is HINTS and chosen(table, RATED) == "yes":
        return "off"
    return table.settings.get(setting.key, setting.default)


def clock_seconds(table: Table) -> float | None:
    clock = chosen(table, CLOCK)
    return None if clock == "off" else int(clock.removesuffix("h")) * HOUR


def house_rules(table: Table) -> dict[str, str]:
    own = {setting.key for setting in OWN}
    return {key: value for key, value in table.settings.items() if key not in own}


def restore_house_rules(table: Table, rules: Mapping[str, str]) -> None:
    """Put back the house rules of an earlier step, and leave the table's own settings."""
    changed = house_rules(table)
    table.settings = {k: v for k, v in table.settings.items() if k not in changed} | dict(rules)


def offered(game: Game[Any, Any]) -> list[HouseRule]:
    return [*OWN, *game.house_rules]


def find(game: Game[Any, Any], name: str) -> HouseRule:
    settings = {setting.key: setting for setting in offered(game)}
    spellings = {key: [key, setting.title] for key, setting in settings.items()}
    return settings[Names("setting", spellings).find(name)]


def find_choice(choices: Mapping[str, str], name: str) -> str:
    if isinstance(choices, _Clocks):
        return _find_clock(name)
    return Names("choice", {value: [value] for value in choices}).find(name)


def _find_clock(text: str) -> str:
    if fold(text) in ("off", "no", "none", "no limit", "no time limit", "0"):
        return "off"
    hours = read_hours(text)
    if hours is None or hours.denominator != 1 or not 1 <= hours <= _LONGEST_CLOCK:
        raise Unreadable(
            f"The clock cannot be {quoted(text)}. Give 1 to {_LONGEST_CLOCK} whole hours, such as"
            " “4h” or “2 days”, or “off”."
        )
    return f"{hours}h"


def likely(setting: HouseRule, typed: str) -> dict[str, str]:
    """The choices to suggest. Once a clock is typed, no other number is offered in its place."""
    if setting is CLOCK:
        with suppress(Refusal):
            clock = _find_clock(typed)
            return {clock: CLOCK.choices[clock]}
    return dict(setting.choices)


def describe(table: Table, setting: HouseRule) -> str:
    value = chosen(table, setting)
    return f"- {plain(setting.title)}: **{plain(value)}** ({plain(setting.choices[value])})"
