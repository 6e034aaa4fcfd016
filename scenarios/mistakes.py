"""How a mistake in a scenario file is told: the line, the table and key, and the cause."""

from typing import TypeVar

from rules.core import Refusal
from rules.core.names import Names

T = TypeVar("T")

Place = tuple[str | int, ...]
"""The keys and list indexes that lead from the top of a file to a value."""

_LONGEST_KEY = 40


class ScenarioError(Refusal, ValueError):
    """A mistake in a scenario file: its place, its cause and, if there is one, the likely fix.

    Inside a validator, `place` starts from the value being checked.
    """

    def __init__(self, cause: str, place: Place = (), line: int | None = None) -> None:
        super().__init__(cause)
        self.place = place
        self.line = line

    def __str__(self) -> str:
        line = f"Line {self.line}" if self.line else ""
        where = ", ".join(filter(None, (line, _path(self.place))))
        return f"{where}: {self.cause}" if where else self.cause


def look_up(names: Names[T], name: str, place: Place = ()) -> T:
    """A whole name in any case. A file is kept, so a prefix will not do."""
    if (found := names.exactly(name)) is None:
        raise ScenarioError(str(names.unknown(name)), place)
    return found


def _path(place: Place) -> str:
    """As its author would look for it: `powers.sparta.going_home #2, to`."""
    path, joiner = "", ""
    for step in place:
        if isinstance(step, int):
            path, joiner = f"{path} #{step + 1}", ", "
        else:
            path, joiner = f"{path}{joiner}{' '.join(step.split())[:_LONGEST_KEY]}", "."
    return path
