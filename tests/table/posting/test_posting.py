"""Posts that cannot be written, sent whole or struck off, and computer players that fail."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import database as storage
from bot.store.errors import StorageError
from bot.table.core import history
from bot.table.gm import desk
from bot.table.medium import Blocked, Rejected, Unreachable
from bot.table.play import moves
from bot.table.posting import finale, sending
from rules.core import selfplay
from tests.support.hall import choose

PASSES = "The Alliance (alliance player) passes"


@pytest.fixture(autouse=True)
def _no_waiting_in_real_time(monkeypatch):
    monkeypatch.setattr(sending, "QUICK_RETRIES", ())
    monkeypatch.setattr(storage, "BUSY_SECONDS", 0)


async def minutes(game, count=1):
    for _ in range(count):
        game.hall.now += 60
        await game.hall.service.tick()
        await game.hall.service.settled(1, game.channel)


def intercept(hall, before):
    """Call `before(message)` ahead of each send, and return a way to stop doing so."""
    send = hall.wall.send

    async def intercepted(channel, message, nonce):
        await before(message)
        return await send(channel, message, nonce)

    hall.wall.send = intercepted
    return lambda: setattr(hall.wall, "send", send)


def failing(error, when=lambda _: True):
    async def before(message):
        if when(message):
            raise error

    return before


async def play_until_dice(game, random):
    """Returns the numbers of the public rolls that were made."""
    before = (await game.table()).rolls

    async def made():
        return [r for r in await game.rolls() if r.number > before and not (r.secret or r.lot)]

    while not await made():
        await game.do(choose(await game.look(), random, skilled=True))
    return await made()


def assert_rolls_shown(game, rolls):
    for roll in rolls:
        assert f"#{roll.number} **{' + '.join(map(str, roll.faces))}**" in game.story


async def test_a_post_refused_for_its_words_keeps_its_rolls(hall, random):
    game = await hall.start("corinthian-war")
    intercept(hall, failing(Rejected("AutoMod"), lambda m: "Sparta" in m.text or "Alli" in m.text))
    assert_rolls_shown(game, await play_until_dice(game, random))
    assert "it is your move" in game.posts[-1].text
    assert not (await game.table()).trouble


async def test_a_story_that_cannot_be_written_keeps_its_rolls(hall, random, monkeypatch):
    game, hall.expects_errors = await hall.start("corinthian-war"), True
    monkeypatch.setattr(type((await game.look()).system), "narrate", lambda *_: 1 / 0)
    assert_rolls_shown(game, await play_until_dice(game, random))
    assert "could not be written" in game.story


@pytest.mark.parametrize(
    ("error", "times"), [(StorageError("locked"), 3), (MemoryError(), 1)], ids=repr
)
async def test_a_passing_read_error_only_delays_a_post(hall, monkeypatch, error, times):
    game, errors, read = await hall.start("corinthian-war"), [error] * times, history.read_entries

    async def flaky(*args):
        if errors:
            raise errors.pop()
        return await read(*args)

    monkeypatch.setattr(history, "read_entries", flaky)
    await game.do("pass")
    await minutes(game, 3)
    assert game.story.count(PASSES) == 1
    assert "could not be written" not in game.story


@pytest.mark.parametrize("words", [PASSES, "it is your move"])
async def test_a_locked_database_doubles_no_post_and_is_reported(hall, database, words):
    game, sent, dms = await hall.start("corinthian-war"), [], []

    async def whisper(user, text, nonce):
        dms.append((user, text))

    hall.wall.whisper = whisper
    with closing(sqlite3.connect(database)) as other:

        async def lock(message):
            sent.append(message.text)
            if words in message.text and not other.in_transaction:
                other.execute("BEGIN IMMEDIATE")

        intercept(hall, lock)
        await game.do("pass")
        await minutes(game, 15)
    await minutes(game)
    assert sum(words in text for text in sent) == 1
    assert ["locked" in text for user, text in dms if user == game.gm.user] == [True]
    assert not (await game.table()).prompt_queued


async def test_a_picture_that_never_gets_through_is_left_out(hall):
    game = await hall.start("corinthian-war")
    intercept(hall, failing(Unreachable("slow"), lambda message: message.pictures))
    await game.do("pass")
    await minutes(game)
    assert PASSES in game.story


async def test_an_answer_does_not_wait_for_the_backlog(hall, random):
    game = await hall.start("corinthian-war")
    mend = intercept(hall, failing(Blocked("Allow it.")))
    await game.play(random, most=6)
    assert await hall.service.nudge(game.channel) == "Allow it."
    mend()
    told, go_on = len(game.posts), asyncio.Event()

    async def only_one(_):
        if len(game.posts) > told:
            await go_on.wait()

    intercept(hall, only_one)
    assert await hall.service.nudge(game.channel) == ""
    assert (await game.table()).prompt_queued
    go_on.set()


async def test_a_channel_mended_while_the_dms_go_out_is_tried_at_the_next_command(hall):
    game, asked = await hall.start("corinthian-war"), []
    mend = intercept(hall, failing(Blocked("Allow it.")))
    await game.do("pass")

    async def whisper(*_):
        mend()
        asked.append(hall.service._courier.attempt(game.channel))

    hall.wall.whisper = whisper
    await minutes(game)
    assert asked
    assert PASSES in game.story


async def test_a_new_game_does_not_wait_for_the_last_ones_replay(hall, random, monkeypatch):
    game, drawn, compose = await hall.start("corinthian-war"), asyncio.Event(), finale.compose

    async def slow(*args):
        await drawn.wait()
        return await compose(*args)

    monkeypatch.setattr(finale, "compose", slow)
    monkeypatch.setattr(hall.service, "settled", hall.service.told)
    await game.play(random, until=lambda sitting: sitting.head.step.turn_after)
    await game.ask(game.gm, desk.end, None, "")
    await hall.start("300-spartans")
    assert "it is your move" in game.posts[-1].text
    monkeypatch.undo()
    drawn.set()
    await hall.service.settled(1, game.channel)
    assert "How it went" in game.posts[-1].text


async def test_a_computer_that_fails_holds_the_game_and_calls_the_gm(hall, monkeypatch):
    game = await hall.start("corinthian-war", computers={"sparta": "random"})
    hall.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setitem(selfplay.PLAYERS, "random", lambda *_: 1 / 0)
        await game.ask(await game.player("alliance"), moves.do, "pass")
        await minutes(game, 3)
    [notice] = [post for post in game.posts if "could not find a move" in post.text]
    assert notice.pings == [game.gm.user]
    assert PASSES in game.story
    assert all(step.seat != "sparta" for step in await game.steps())
    await desk.resume(hall.referee, game.gm, "")
    await hall.service.nudge(game.channel)
    await minutes(game)
    assert any(step.seat == "sparta" for step in await game.steps())


async def test_computers_alone_go_no_faster_than_their_channel(hall):
    mend = intercept(hall, failing(Unreachable("down")))
    game = await hall.start("corinthian-war", computers={"sparta": "random", "alliance": "random"})
    await minutes(game, 2)
    assert not any(step.origin.chosen for step in await game.steps())
    mend()

    async def pause_after_a_move(_):
        if any(s.origin.chosen for s in await game.steps()) and not (await game.table()).paused:
            await desk.pause(hall.referee, game.gm, "")

    intercept(hall, pause_after_a_move)
    await minutes(game)
    assert any(step.origin.chosen for step in await game.steps())
