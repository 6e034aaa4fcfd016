"""Particular cases of the turn clock. Its rule as a whole is in test_fair_clock."""

import re

import pytest

from bot.store.games import Changes
from bot.table.club import profiles
from bot.table.gm import desk, rewind

MINUTE, HOUR = 60, 3600


@pytest.fixture
async def game(hall):
    game = await hall.start("corinthian-war")
    await game.ask(game.gm, desk.change_setting, "timeout", "forfeit", "")
    await set_clock(game, "2h")
    return game


async def set_clock(game, value):
    await game.ask(game.gm, desk.change_setting, "clock", value, "")


async def wait(game, seconds):
    for _ in range(int(seconds // MINUTE)):
        game.hall.now += MINUTE
        await game.hall.service.tick()
        await game.hall.service.settled(1, game.channel)


def shown(game):
    return int(re.search(r"runs out <(?:date|relative):(\d+)", game.posts[-1].text)[1])


async def test_correcting_a_time_zone_leaves_the_deadline_as_shown(game):
    player = await game.player("alliance")
    await game.ask(player, profiles.update, quiet="1am-3am")
    ends = shown(game)
    assert ends == game.hall.now + 4 * HOUR
    answer = await game.ask(player, profiles.update, zone="Asia/Tokyo")
    assert f"<date:{ends}>" in answer.text
    await wait(game, 4 * HOUR - MINUTE)
    assert not await game.over()
    await wait(game, MINUTE)
    assert await game.over()


async def test_a_warning_that_would_fall_in_new_quiet_hours_comes_before_them(game):
    player = await game.player("alliance")
    await game.ask(player, profiles.update, quiet="1pm-2pm")
    await game.ask(player, profiles.update, quiet="1am-7am")
    await wait(game, HOUR - MINUTE)
    assert "Time is short" in game.posts[-1].text
    assert game.posts[-1].pings == [player.user]


async def test_he_is_warned_even_if_new_quiet_hours_cover_the_rest_of_his_time(game):
    player = await game.player("alliance")
    await game.ask(player, profiles.update, quiet="1pm-2pm")
    await game.ask(player, profiles.update, quiet="11pm-7am")
    await wait(game, 90 * MINUTE)
    assert "Time is short" in game.posts[-1].text
    assert game.posts[-1].pings == [player.user]


async def test_a_player_who_was_warned_before_an_outage_is_pinged_after_it(game):
    await wait(game, 100 * MINUTE)
    game.hall.now += 10 * HOUR
    await wait(game, MINUTE)
    assert "Time is short" in game.posts[-1].text
    assert game.posts[-1].pings == [(await game.player("alliance")).user]
    assert shown(game) >= game.hall.now + 20 * MINUTE


async def test_a_snooze_says_that_the_clock_still_runs(game):
    answer = await game.ask(await game.player("alliance"), profiles.snooze, 48)
    assert f"runs out <date:{shown(game)}>" in answer.text


async def test_days_away_that_end_before_a_deadline_is_shown_give_no_time(game):
    sparta = await game.player("sparta")
    await game.ask(sparta, profiles.update, away_days=1)
    await game.do("pass")
    await game.ask(sparta, profiles.update, away_days=0)
    assert shown(game) == game.hall.now + 2 * HOUR
    assert "was shown stands" not in game.story


async def test_a_longer_clock_counts_at_once_and_a_shorter_from_the_next_move(game):
    began = game.hall.now
    await wait(game, 30 * MINUTE)
    await set_clock(game, "3h")
    assert shown(game) == began + 3 * HOUR
    await set_clock(game, "1h")
    assert shown(game) == began + 3 * HOUR
    await game.do("pass")
    assert shown(game) == game.hall.now + HOUR


async def test_a_deadline_that_a_sleep_has_moved_is_shown_again(game):
    ends = shown(game)
    game.hall.now += 5 * HOUR - MINUTE
    await wait(game, MINUTE)
    assert shown(game) == ends + 5 * HOUR


async def test_a_clock_that_a_rewind_hands_back_nearly_spent_only_tells_the_gm(game):
    await wait(game, 2 * HOUR - 5 * MINUTE)
    await game.do("pass")
    await game.confirm(rewind.preview, None, "")
    assert shown(game) == game.hall.now + 5 * MINUTE
    await wait(game, 5 * MINUTE)
    assert "The GM can wait" in game.story
    assert not await game.over()


async def test_a_clock_as_the_first_release_stored_it_goes_on_with_the_time_left(game):
    table = await game.table()
    table.member(table.turn.user).clock, table.turn.clock_left = None, HOUR
    await game.referee.store.games.save(table, Changes(), game.hall.now)
    ends = game.hall.now + HOUR
    await wait(game, MINUTE)
    assert shown(game) == ends
    await wait(game, HOUR - 2 * MINUTE)
    assert not await game.over()
    await wait(game, MINUTE)
    assert await game.over()
