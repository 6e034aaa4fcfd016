import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from openskill.models import PlackettLuce

from bot.store.results import Outcome, Score
from bot.table.club import ratings
from bot.table.commands import controls
from rules.core import Refusal
from tests.support.hall import opened
from tests.support.rated import ANN, BOB, CAT, DAN, Corner


def rated_apart(games):
    """Ratings straight from the library, for pairs of a winner and a loser in order."""
    model, known = PlackettLuce(mu=1500, sigma=250, beta=125, tau=2.5), {}
    for pair in games:
        after = model.rate([[known.get(name) or model.rating()] for name in pair])
        known |= {name: team[0] for name, team in zip(pair, after, strict=True)}
    return {name: rating.mu for name, rating in known.items()}


async def beat(hall, channel, winner, loser, **terms):
    game = await Corner(hall, channel).begin(winner, loser, **terms)
    await game.sure(loser, "game resign")
    return game


async def test_a_record_counts_by_scenario_side_and_opponent(hall):
    await beat(hall, 1, ANN, BOB)
    await beat(hall, 2, CAT, ANN, rated=False)
    game = await Corner(hall, 3).begin(ANN, BOB, scenario="corinthian-war")
    await game.say(ANN, "game draw")
    await game.say(BOB, "game draw")
    alone = await Corner(hall, 4).begin(ANN, ANN, rated=False)
    await alone.sure(ANN, "game resign")
    text = (await game.say(ANN, "record")).text
    assert "Won **1**, drew **1**, lost **1**" in text
    assert "from 2 rated games (provisional)" in text
    assert "1–0–1 · The Corinthian War 0–1–0" in text
    assert "Persians 0–0–1" in text
    assert "Bob 1–1–0 · Cat 0–0–1" in text
    assert text.count("unrated") == 2
    assert "No result" in text


async def test_ratings_follow_the_games_in_force_and_outlast_a_forgotten_player(hall):
    async def check(*games):
        for person, mu in rated_apart(games).items():
            assert f"**{round(mu)}**" in (await first.say(DAN, "record", player=person)).text

    first = await beat(hall, 1, ANN, BOB, gm=DAN)
    assert f"Ann {round(rated_apart(['ab'])['a'])} (+" in first.story
    await beat(hall, 2, BOB, CAT)
    await beat(hall, 3, CAT, ANN)
    await check((ANN, BOB), (BOB, CAT), (CAT, ANN))
    await first.sure(DAN, "gm rewind")
    await check((BOB, CAT), (CAT, ANN))
    await first.sure(ANN, "game resign")
    await check((BOB, CAT), (CAT, ANN), (BOB, ANN))
    before = (await first.say(ANN, "record")).text
    await first.sure(CAT, "me forget")
    assert (await first.say(ANN, "record")).text == before.replace("Cat", "a former member")
    assert "no finished games" in (await first.say(CAT, "record")).text
    stored = hall.referee.store.database.path.read_bytes()
    assert b"Cat" not in stored.replace(b"Cataphract", b"")


async def test_many_games_are_rated_in_batches_as_they_would_be_at_once(hall):
    store, random = hall.referee.store, Random(1)
    table = await (await beat(hall, 1, ANN, BOB, rated=False)).table()
    pairs = [random.sample(range(1, 6), 2) for _ in range(120)]
    sitting = await hall.referee.open(table)
    for number, pair in enumerate(pairs, 2):
        sitting.changes.scores = [Score(u, "", "", Outcome.NONE, p) for p, u in enumerate(pair)]
        await store.games.save(table.model_copy(update={"id": number}), sitting.changes, hall.now)
    await ratings.catch_up(hall.referee, 1)
    for user, mu in rated_apart(pairs).items():
        assert (await store.results.rating(1, user))[0] == pytest.approx(mu)


async def test_an_old_game_opens_only_for_those_who_can_see_its_channel(hall):
    for channel in range(1, 7):
        await beat(hall, channel, ANN, BOB if channel > 1 else DAN, rated=False)
    here = Corner(hall, 9)
    earlier = await here.press(CAT, await here.say(CAT, "record", player=ANN), "Earlier games")
    [select] = earlier.rows[:1]
    opened = await here.ask(CAT, controls.press, select.control, [select.options[0].value])
    assert "by resignation" in opened.text
    assert "<post:1/1/" in opened.text
    assert (await here.press(CAT, opened, "Whole story")).documents
    hall.wall.hidden.add((1, CAT.user))
    text = (await here.say(CAT, "record", player=ANN)).text
    assert "Won **5**" in text
    assert "Dan" not in text
    for outsider in CAT, replace(BOB, server=2):
        with pytest.raises(Refusal, match="out of your sight"):
            await here.press(outsider, opened, "Replay")
    hall.wall.gone.add(1)
    assert "Lost" in (await here.say(DAN, "record")).text
    assert "no finished games" in (await here.say(BOB, "record", player=DAN)).text


@pytest.mark.parametrize(
    ("winners", "condition", "said"),
    [(["sparta"], "resignation", "Won"), (["alliance"], "ended-by-gm", "Lost"),
     ([], "ended-by-gm", "No result")],
)  # fmt: skip
async def test_a_game_finished_under_the_first_release_is_listed_unrated(
    database, winners, condition, said
):
    shutil.copy(Path(__file__).parents[2] / "store/release-1.db", database)
    with closing(sqlite3.connect(database)) as db, db:
        over = "json_set(json_remove(record, '$.turn'), '$.status', 'over')"
        db.execute(f"UPDATE games SET status = 'over', record = {over} WHERE id = 1")
        db.execute(
            "UPDATE steps SET record = json_set(record, '$.result', json(?)) WHERE game = 1"
            " AND number = (SELECT max(number) FROM steps WHERE game = 1)",
            [json.dumps({"winners": winners, "condition": condition})],
        )
    async with opened(database) as hall:
        text = (await Corner(hall, 1).say(replace(ANN, user=11), "record")).text
    assert f"**{said}** as Sparta against alliance player" in text
    assert "unrated" in text
    assert "no rating yet" in text
