"""Rows that were read lately. A request asks for its game several times, and so do its posts."""

from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

Row = Sequence[Any]


class Recent:
    """One row for each key, of which the oldest go first. A row begins with its game's id."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._rows: dict[Hashable, Row] = {}
        self._begun = self._ended = 0

    async def get(self, key: Hashable, read: Callable[[], Awaitable[Sequence[Row]]]) -> Row | None:
        if key in self._rows:
            return self._rows[key]
        ended = self._ended
        row = next(iter(await read()), None)
        # What was read during a change may be from before it.
        if row and ended == self._begun:
            self._rows[key] = row
            if len(self._rows) > self._most:
                del self._rows[next(iter(self._rows))]
        return row

    @contextmanager
    def changing(self, game: int | None = None, key: Hashable = None) -> Iterator[None]:
        """Forget a game's rows and one more, or else all, and keep none until the block ends."""
        others = self._rows.items() if game else ()
        self._rows = {k: row for k, row in others if row[0] != game and k != key}
        self._begun += 1
        try:
            yield
        finally:
            self._ended += 1
