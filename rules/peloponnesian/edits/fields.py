"""What an editable field is, and how a GM's words are read."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.core import Change, Edit, Illegal
from rules.core.amounts import LoggedEdit
from rules.core.names import Names, fold
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import War


class Field(NamedTuple):
    """A scenario that gives a field no targets does not have it."""

    key: str
    hint: str
    targets: Callable[[Scenario], Sequence[str]]
    values: Callable[[War, str], Sequence[str]]
    set: Callable[[War, Edit], Change]
    aliases: tuple[str, ...] = ()


YES_OR_NO = Names("answer", {True: ["yes", "true", "on"], False: ["no", "false", "off", "none"]})


def every_space(scenario: Scenario) -> list[str]:
    return [space.name for space in scenario.board.spaces.values() if not space.passage_only]


def every_power(scenario: Scenario) -> list[str]:
    return [power.name for power in scenario.powers.values()]


def always(*values: str) -> Callable[[War, str], Sequence[str]]:
    return lambda war, target: values


def powers_or(word: str) -> Callable[[War, str], Sequence[str]]:
    return lambda war, target: [*every_power(war.scenario), word]


def power_or_nobody(war: War, text: str) -> str | None:
    if fold(text) in ("none", "nobody", "neutral", "no", "off"):
        return None
    return war.scenario.power_names.find(text)


def open_space(war: War, text: str) -> str:
    """A space that can be held."""
    space = war.scenario.board.names.find(text)
    if space in war.scenario.passages:
        raise Illegal(f"{war.place_name(space)} only carries sea routes. Name another space.")
    if war.closed(space):
        raise Illegal(f"{war.place_name(space)} is out of the war. Set “north” to joined first.")
    return space


def as_meant(edit: Edit, signs: str) -> str:
    """An edit's value. In a log, one of these `signs` is part of the number that was set."""
    value = edit.value.strip()
    sets = isinstance(edit, LoggedEdit) and re.match(f"[{signs}][0-9]", value)
    return f"={value}" if sets else value
