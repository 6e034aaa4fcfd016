"""How each finished game came out, and the ratings that follow from it.

A game's rows are written with its verdict and go when it is taken up again, so they are always
those of the games in force. Ratings are filled in later, in order, and emptied by a correction.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from typing import Literal, NamedTuple

import aiosqlite

from bot.store.database import Database, write_rows
from bot.store.records import Table

INSERT = (
    "INSERT INTO results (game, guild, title, user, name, side, outcome, place)"
    " VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
)
_ROWS_AT_A_TIME = 100
"""Moves cannot be saved while these are rated."""
_TO_RATE = "results WHERE guild = ? AND place IS NOT NULL AND mu IS NULL"
_HIS_GAMES = "own.user = ?1 AND own.guild = ?2"
_AMONG = "(?3 IS NULL OR own.game IN (SELECT value FROM json_each(?3)))"
_COUNTS = ", ".join(f"sum(own.outcome = '{outcome}')" for outcome in ("won", "drew", "lost"))


class Outcome(StrEnum):
    WON = "won"
    DREW = "drew"
    LOST = "lost"
    NONE = "none"
    """It was left unfinished, or he played every side."""


class Score(NamedTuple):
    """How a game came out for one person. The computer and a former member have no `user`."""

    user: int | None
    name: str
    side: str
    outcome: Outcome
    place: int | None = None
    """Lower is better. Only a rated game has places."""
    before: float | None = None
    after: float | None = None
    """His rating, once it has been worked out."""


class Rating(NamedTuple):
    mu: float
    sigma: float


class Tally(NamedTuple):
    name: str
    won: int
    drew: int
    lost: int


class Played(NamedTuple):
    game: int
    server: int
    channel: int


Rate = Callable[[Sequence[Rating], Sequence[int]], Sequence[Rating]]
"""From the players' ratings and their places in a game, to their ratings after it."""


def as_rows(table: Table, scores: Sequence[Score]) -> list[tuple[object, ...]]:
    game = table.id, table.server, table.title
    return [(*game, s.user, s.name, s.side, s.outcome, s.place) for s in scores]


async def rewrite(db: aiosqlite.Connection, table: Table, scores: Sequence[Score]) -> None:
    """Replace a game's results, within the transaction that saves it."""
    await db.execute(
        "UPDATE results SET mu = NULL WHERE guild = ? AND place IS NOT NULL"
        " AND id > (SELECT min(id) FROM results WHERE game = ? AND place IS NOT NULL)",
        (table.server, table.id),
    )
    await db.execute("DELETE FROM results WHERE game = ?", (table.id,))
    await write_rows(db, INSERT, as_rows(table, scores))
    await db.execute("UPDATE leagues SET due = due + 1 WHERE id = ?", (table.league,))


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_games(self, games: Iterable[int]) -> dict[int, list[Score]]:
        """The scores of those that are finished."""
        rows = await self._database.read(
            "SELECT game, user, name, side, outcome, place, mu_before, mu FROM results"
            " WHERE game IN (SELECT value FROM json_each(?)) ORDER BY game, id",
            str(list(games)),
        )
        scores: dict[int, list[Score]] = {}
        for game, user, name, side, outcome, *rest in rows:
            scores.setdefault(game, []).append(Score(user, name, side, Outcome(outcome), *rest))
        return scores

    async def latest(self, server: int, user: int, most: int, skip: int = 0) -> list[Played]:
        rows = await self._database.read(
            "SELECT game, own.guild, channel FROM results AS own CROSS JOIN games"
            f" ON games.id = game WHERE {_HIS_GAMES} ORDER BY own.id DESC LIMIT ?3 OFFSET ?4",
            *(user, server, most, skip),
        )
        return [Played(*row) for row in rows]

    async def tallies(
        self,
        server: int,
        user: int,
        by: Literal["scenario", "side", "opponent"],
        among: Sequence[int] | None = None,
    ) -> list[Tally]:
        """His results in all his games, or in these, with the most played first."""
        name, join, group = {
            "scenario": ("title", "", "title"),
            "side": ("side", "", "side"),
            "opponent": (
                "other.name",
                "CROSS JOIN results AS other ON other.game = own.game AND other.id != own.id",
                "coalesce(other.user, other.name)",
            ),
        }[by]
        # Beside max(), SQLite takes a name from the row that has it: the opponent's latest.
        rows = await self._database.read(
            f"SELECT {name}, {_COUNTS}, max(own.id) AS last FROM results AS own {join}"
            f" WHERE {_HIS_GAMES} AND {_AMONG} AND own.outcome != 'none' GROUP BY {group}"
            " ORDER BY count(*) DESC, last DESC",
            *(user, server, None if among is None else str(list(among))),
        )
        return [Tally(*row[:-1]) for row in rows]

    async def rating(self, server: int, user: int) -> tuple[float | None, int]:
        """His rating, if he has one, and how many games it rests on."""
        [(mu, games, _)] = await self._database.read(
            f"SELECT mu, count(*), max(id) FROM results AS own WHERE {_HIS_GAMES}"
            " AND mu IS NOT NULL",
            *(user, server),
        )
        return mu, games

    async def unrated(self, server: int) -> bool:
        """Whether any of a server's rated games has yet to be worked into its ratings."""
        return bool(await self._database.read(f"SELECT 1 FROM {_TO_RATE} LIMIT 1", server))

    async def rate_some(self, server: int, newcomer: Rating, rate: Rate) -> None:
        """Rate the earliest of those games."""
        async with self._database.transaction(harmless=True) as db:
            rows = await db.execute_fetchall(
                f"SELECT game, id, user, place, mu_before, sigma_before FROM {_TO_RATE}"
                f" ORDER BY id LIMIT {_ROWS_AT_A_TIME}",
                (server,),
            )
            games = [list(game) for _, game in groupby(rows, lambda row: row[0])]
            if sum(map(len, games)) == _ROWS_AT_A_TIME:
                games.pop()  # It may have been cut short.
            known = await _ratings(db, server, {row[2] for row in rows} - {None})
            rated = []
            for game in games:
                _, ids, users, places, mus, sigmas = zip(*game, strict=True)
                # A former member keeps the rating with which he came to each game.
                before = [
                    Rating(mu, sigma) if user is None and sigma else known.get(user, newcomer)
                    for user, mu, sigma in zip(users, mus, sigmas, strict=True)
                ]
                after = rate(before, places)
                known |= {u: new for u, new in zip(users, after, strict=True) if u is not None}
                rated += [(*b, *a, id_) for b, a, id_ in zip(before, after, ids, strict=True)]
            sql = "UPDATE results SET (mu_before, sigma_before, mu, sigma) = (?, ?, ?, ?)"
            await write_rows(db, f"{sql} WHERE id = ?", rated)

    async def forget(self, user: int, instead: str) -> None:
        async with self._database.transaction() as db:
            sql = "UPDATE results SET user = NULL, name = ? WHERE user = ?"
            await db.execute(sql, (instead, user))


async def _ratings(db: aiosqlite.Connection, server: int, users: set[int]) -> dict[int, Rating]:
    rows = await db.execute_fetchall(
        "SELECT user, mu, sigma FROM json_each(?) AS asked CROSS JOIN results ON results.id = ("
        " SELECT id FROM results WHERE user = asked.value AND guild = ? AND mu IS NOT NULL"
        " ORDER BY id DESC LIMIT 1)",
        (str(list(users)), server),
    )
    return {user: Rating(mu, sigma) for user, mu, sigma in rows}
