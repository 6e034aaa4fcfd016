"""A large database, made of copies of a few real games."""

import asyncio
import json
import math
import sqlite3
import time
from contextlib import closing
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from bot.store.database import Database
from rules.peloponnesian.model.board import Terrain
from scenarios.peloponnesian.board import greece
from tests.support.hall import SCENARIOS, choose, feet, opened

SEEDS = 3
GUILD = 1
"""The server of every stored game."""


class Move(NamedTuple):
    seat: int
    line: str
    maps: list[int]
    """The steps at which it posts a map."""


class Model(NamedTuple):
    """A game that the strategist played to its end: how it stood before each move, and the move."""

    id: int
    records: list[str]
    moves: list[Move]


async def play_models(path):
    async with opened(path) as hall:
        games = enumerate(SCENARIOS * SEEDS, 1)
        return [await _play(hall, scenario, channel) for channel, scenario in games]


async def play_crowded_war(path, moves):
    """The opening of a crowded war, played at random."""
    async with opened(path) as hall:
        return await _play(hall, crowded_war(), len(SCENARIOS) * SEEDS + 1, moves, skilled=False)


async def _play(hall, scenario, channel, most=math.inf, skilled=True):
    game, random = await hall.start(scenario, channel), Random(channel)
    model = Model((await game.table()).id, [], [])
    while (sitting := await game.look()).table.turn and len(model.moves) < most:
        table, told = sitting.table, len(game.posts) - 1
        line = choose(sitting, random, skilled)
        await game.do(line)
        maps = [step for post in game.posts[told:] if post.pictures for step in feet(post.text)]
        model.records.append(table.model_dump_json(exclude_defaults=True))
        model.moves.append(Move(table.turn.user - channel * 10, line, maps))
    return model


def crowded_war():
    """Four powers with twenty leaders each, and a large army and fleet in every space."""
    spaces = [space for space in greece().spaces.values() if not space.passage_only]
    text = 'format = 1\nsystem = "peloponnesian"\nid = "crowded"\ntitle = "A crowded war"\n'
    text += "turns = 20\n[rules]\nsurrender = false\n"
    for place, power in enumerate("abcd"):
        held = spaces[place::4]
        home = next(space.name for space in held if space.terrain != Terrain.LAND)
        forces = (
            f'"{s.name}" = "50H 50C{"" if s.terrain == Terrain.LAND else " 50N"}"' for s in held
        )
        leaders = (
            f'{{ name = "L{power}{letter}x", tactics = {n % 4}, strategy = {n % 7 - 3}'
            + (" }" if n else f', starts_at = "{home}" }}')
            for n, letter in enumerate(ascii_lowercase[:20])
        )
        text += (
            f'[[powers]]\nid = "p{power}"\nname = "Power {power}"\ntreasury = 100000\n'
            f'bellicosity = 12\nland_cost = 0\nhome_bonus = 2\nhomes = ["{home}"]\n'
            f"spaces = {json.dumps([space.name for space in held])}\n"
            f"forces = {{ {', '.join(forces)} }}\nleaders = [{', '.join(leaders)}]\n"
        )
    return text


def sizes(source, models):
    """The bytes that each model takes in a database of its own, beyond those of an empty one."""
    for model in models:
        path = source.with_name(f"alone-{model.id}.db")
        fill(path, source, [], 0, 0)
        empty = path.stat().st_size
        fill(path, source, [model], 1, 0)
        yield json.loads(model.records[0])["scenario_id"], path.stat().st_size - empty


def fill(path, source, models, stored, active):
    """Returns the moves that are left in each active game, by channel. The rest are finished."""
    asyncio.run(_create(path))
    random, scripts = Random(1), {}
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        db.execute("ATTACH ? AS source", (str(source),))
        db.execute("INSERT OR IGNORE INTO scenarios SELECT * FROM source.scenarios")
        live = set(random.sample(range(1, stored + 1), active))
        for game in range(1, stored + 1):
            model = random.choice(models)
            [(record,)] = db.execute("SELECT record FROM source.games WHERE id = ?", (model.id,))
            if game in live:
                at = random.randrange(len(model.moves))
                record, scripts[game] = model.records[at], model.moves[at:]
            _copy(db, game, model.id, json.loads(record))
        db.commit()
        db.execute("PRAGMA main.journal_mode = WAL")
    return scripts


def add(path, source, model, game):
    """Add one game, as it stood before its first move."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("ATTACH ? AS source", (str(source),))
        _copy(db, game, model.id, json.loads(model.records[0]))
        db.commit()


async def _create(path):
    database = Database(path)
    await database.open()
    await database.close()


def _copy(db, game, model, table):
    turn, shift = table.get("turn"), (game - table["channel"]) * 10
    for person in *table["chairs"], *table["members"], *([turn] if turn else []):
        person["user"] += shift
    table |= {"id": game, "channel": game, "key": f"{game:08x}", "prompt_message": None}
    if turn:
        # A reminder is due, but only after the run.
        turn["since"] = turn["call_at"] = time.time()
        turn["snoozed_until"] = table["wake_at"] = 4e9
    db.execute(
        "INSERT INTO games VALUES (?, ?, ?, ?, ?, 0, 0, ?, ?)",
        (
            game,
            GUILD,
            game,
            table["scenario"],
            table["status"],
            table.get("wake_at"),
            json.dumps(table),
        ),
    )
    db.executemany(
        "INSERT INTO members VALUES (?, ?)", [(m["user"], game) for m in table["members"]]
    )
    values = game, model, table["head"]
    db.execute(
        "INSERT INTO steps SELECT ?, number, record, events, state FROM source.steps"
        " WHERE game = ? AND number <= ? ORDER BY number",
        values,
    )
    db.execute(
        "INSERT INTO told SELECT ?1, first_step, last_step, ?1, message, afterword"
        " FROM source.told WHERE game = ?2 AND last_step <= ?3",
        values,
    )
