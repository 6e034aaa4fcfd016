"""`/games` and `/record` on a server with 30 stored games, and on one with 30,000.

python -m tests.benchmarks.club
"""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from bot.store import results
from bot.store.records import Result, Status
from bot.table.club import directory, ratings, records
from bot.table.commands import catalogue
from bot.table.core import scoring
from tests.support.hall import opened
from tests.support.rated import ANN, BOB, CAT, Corner

SIZES = {30: 20, 30_000: 1000}
"""How many games are stored, and how many of those are unfinished."""
ANNS_GAMES, CATS_GAMES, MEMBERS = 10, 1000, 500
ROUNDS = 200
LISTED = {"games": directory.ON_A_PAGE, "record": records.GAMES_A_PAGE}


async def build(path, size, unfinished):
    """Copies of one rated game, without its steps, which neither command reads."""
    async with opened(path) as hall:
        game = await Corner(hall, 1).begin(ANN, BOB)
        model, random = await game.table(), Random(1)
        await hall.referee.delete(model)
    finished = size - unfinished
    regulars = [ANN.user] * ANNS_GAMES + [CAT.user] * CATS_GAMES
    firsts = [*regulars, *(random.randrange(1000, 1000 + MEMBERS) for _ in range(size))][:finished]
    random.shuffle(firsts)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO scenarios VALUES (?, '')", [model.scenario])
        for number, first in enumerate([*firsts, *range(1000, 1000 + unfinished)], 1):
            table = model.model_copy(deep=True, update={"id": number, "channel": 10 + number})
            for chair, user in zip(
                table.chairs, (first, random.randrange(2000, 2000 + MEMBERS)), strict=True
            ):
                chair.user = table.members[chair.entrant].user = user
                table.members[chair.entrant].name = f"player {user}"
            if number <= finished:
                table.status, table.turn, table.ended = Status.OVER, None, number
            _store(db, table, random.choice(table.chairs).seat)


def _store(db, table, winner):
    where = table.id, table.server, table.channel, table.scenario, table.status
    record = table.model_dump_json(exclude_defaults=True)
    db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, 0, 0, NULL, ?)", (*where, record))
    db.executemany("INSERT INTO members VALUES (?, ?)", [(u, table.id) for u in table.players])
    if table.status == Status.OVER:
        scores = scoring.scores(table, Result(winners=(winner,), condition="banners"))
        db.executemany(results.INSERT, results.as_rows(table, scores))


async def timed(hall, caller, name, given):
    command = catalogue.find(hall.referee.library, name)
    began = time.process_time()
    answer = await command.run(hall.referee, replace(caller, channel=2), given)
    return time.process_time() - began, answer


async def main():
    async with AsyncExitStack() as stack:
        folder, halls = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        for size, unfinished in SIZES.items():
            await build(path := folder / f"{size}.db", size, unfinished)
            halls[size] = await stack.enter_async_context(opened(path))
            began = time.process_time()
            await ratings.catch_up(halls[size].referee, 1)
            print(f"Rating all {size - unfinished:,} games: {time.process_time() - began:.2f} s")
        for label, caller, name, given, sizes in (
            ("/games", ANN, "games", {}, SIZES),
            ("/record, of 10 games", ANN, "record", {}, SIZES),
            ("/record of another, of 10", BOB, "record", {"player": (ANN.user, "Ann")}, SIZES),
            ("/record, of 1,000 games", CAT, "record", {}, [max(SIZES)]),
        ):
            times = {size: [] for size in sizes}
            for _ in range(ROUNDS):
                for size, taken in times.items():
                    seconds, answer = await timed(halls[size], caller, name, given)
                    assert answer.text.count("<channel:") == LISTED[name]
                    taken.append(seconds)
            print(
                label, *(f"{s:,}: {median(t) * 1000:.1f} ms" for s, t in times.items()), sep=" | "
            )


if __name__ == "__main__":
    asyncio.run(main())
