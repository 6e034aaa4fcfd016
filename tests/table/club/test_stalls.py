"""Games that nobody moves in: stalled ones, and dead ones that are in someone's way."""

import asyncio

import pytest

from bot.store.records import Status
from bot.table.club import directory, idleness, lobby, opening, profiles
from bot.table.club.opening import Terms
from bot.table.core.hours import DAY
from bot.table.gm import desk
from bot.table.upkeep.timekeeping import SLOW_HEARTBEAT
from rules.core import Refusal
from tests.support.hall import Party, opened
from tests.table.club.test_offers import players, verifies


async def wait(game, days):
    for _ in range(days):
        game.hall.stay_up(DAY)
        await game.hall.service.tick()
        await game.hall.service.settled((await game.table()).id, game.channel)


def stall(game):
    return next((post for post in game.posts if "has stalled" in post.text), None)


async def stalled(hall, scenario="corinthian-war"):
    game = await hall.start(scenario)
    await wait(game, 7)
    assert stall(game) is None
    await wait(game, 1)
    return game, await players(game)


async def test_the_others_are_told_and_can_seat_the_computer(hall):
    game, (absent, other) = await stalled(hall)
    side, told = (await game.table()).turn.seat, stall(game)
    assert set(told.pings) == {game.gm.user, other.user}
    for outsider, why in (absent, "waiting for you"), (game.spectator, "GM or the other players"):
        with pytest.raises(Refusal, match=why):
            await game.press(outsider, told, "Seat the computer")
    await game.press(other, told, "Seat the computer")
    assert (await game.table()).chair(side).computer
    with pytest.raises(Refusal, match="no longer held up"):
        await game.press(game.gm, told, "End the game")


async def test_a_move_ends_the_stall(hall, random):
    game, (_, other) = await stalled(hall)
    await game.play(random, most=1)
    with pytest.raises(Refusal, match="no longer held up"):
        await game.press(other, stall(game), "Seat the computer")


async def test_ending_a_stalled_game_takes_all_who_still_play(hall):
    game, (_, bob, cat) = await stalled(hall, "thebes-3p")
    await game.press(bob, stall(game), "End the game")
    assert not await game.over()
    await game.press(cat, next(p for p in game.posts if "asks to end" in p.text), "Agree")
    assert (await game.look()).head.step.result.condition == "abandoned"
    await verifies(game)


async def test_a_pause_is_no_stall(hall):
    game = await hall.start("corinthian-war")
    await game.ask(game.gm, desk.pause, "")
    await wait(game, 10)
    await game.ask(game.gm, desk.resume, "")
    await wait(game, 6)
    assert stall(game) is None


async def test_downtime_is_no_stall(hall):
    game = await hall.start("corinthian-war")
    hall.now += 20 * DAY
    await wait(game, 6)
    assert stall(game) is None
    await wait(game, 2)
    assert stall(game)


async def may_close(game):
    offer = await game.ask(game.spectator, opening.new, Terms(), "thebes-2p")
    return offer if len(offer.buttons) == 2 else None


async def test_a_dead_lobby_gives_way_unless_it_stirs(hall):
    game = Party(hall, 1)
    await game.ask(game.gm, opening.new, Terms(), "corinthian-war")
    dead = (await game.table()).id
    hall.stay_up(idleness.LOBBY_DAYS * DAY - 1)
    assert not await may_close(game)
    hall.stay_up(1)
    offer = await may_close(game)
    await game.ask(game.gm, desk.change_setting, "pace", "live", "")
    with pytest.raises(Refusal, match="back to life"):
        await game.press(game.spectator, offer, "Close it and play here")
    await game.ask(await game.player("sparta"), lobby.join, "sparta")
    hall.stay_up(idleness.LOBBY_DAYS * DAY)
    assert "last used" in (await game.ask(game.spectator, directory.show)).text
    await game.press(game.spectator, await may_close(game), "Close it and play here")
    assert (await game.table()).scenario_id == "thebes-2p"
    assert game.gm.user in next(post for post in game.posts if "**closed**" in post.text).pings
    assert (await hall.referee.look(dead)).table.status == Status.OVER


async def test_a_slow_game_is_kept_and_days_away_are_not_death(hall):
    game = await hall.start("corinthian-war")
    mover, _ = await players(game)
    await game.ask(mover, profiles.update, None, None, 10)
    hall.stay_up((10 + idleness.GAME_DAYS) * DAY - 1)
    assert not await may_close(game)
    hall.now += 1000 * DAY
    await wait(game, 1)
    assert (await game.table()).status == Status.PLAYING
    assert await may_close(game)


async def test_downtime_kills_no_lobby_and_a_crash_forgets_only_hours(database, monkeypatch):
    async with opened(database) as hall:
        game = Party(hall, 1)
        await game.ask(game.gm, opening.new, Terms(), "corinthian-war")
        await wait(game, 5)
        crashed = hall.now
        monkeypatch.setattr(hall.referee.store.uptime, "beat", lambda _: asyncio.sleep(0))
    monkeypatch.setattr("tests.support.hall.NEW_YEAR", crashed + 40 * DAY)
    async with opened(database) as hall:
        game = Party(hall, 1)
        hall.stay_up(2 * DAY - 1)
        assert not await may_close(game)
        hall.stay_up(SLOW_HEARTBEAT)
        assert await may_close(game)
