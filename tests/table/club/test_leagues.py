from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest

from bot.table.club.leagues import organising, pairings
from bot.table.medium import Gone, NoThread
from rules.core import Refusal
from tests.support.rated import ANN, BOB, CAT, DAN, Corner

PEOPLE = {person.user: person for person in (ANN, BOB, CAT, DAN)}


async def signed_up(hall, *players, **terms):
    home = Corner(hall, 1)
    await home.say(ANN, "league new", scenario="300 spartans", **terms)
    for player in players:
        await home.tap(player, "Sign up")
    return home


async def in_play(hall):
    """Each running game, with its players."""
    tables = await hall.referee.store.games.on_server(1)
    return [(Corner(hall, t.channel), *map(PEOPLE.get, t.players)) for t in tables]


@pytest.mark.parametrize("players", range(organising.FEWEST, organising.MOST + 1))
def test_everyone_meets_everyone_with_sides_shared_evenly(players):
    once = pairings.round_robin(players, both_sides=False)
    assert sorted(map(sorted, once)) == [*map(list, combinations(range(players), 2))]
    firsts = Counter(first for first, _ in once)
    assert {firsts[player] for player in range(players)} <= {players // 2, (players - 1) // 2}
    assert sorted(pairings.round_robin(players, True)) == [*permutations(range(players), 2)]


async def test_signing_up_forgives_a_change_of_mind_and_names_each_obstacle(hall):
    with pytest.raises(Refusal, match="two sides"):
        await Corner(hall, 1).say(ANN, "league new", scenario="thebes-3p")
    home = await signed_up(hall, ANN, BOB, CAT, name="*Cup* @everyone")
    await home.tap(CAT, "Withdraw")
    [sheet] = home.posts
    assert "Signed up: **Ann** and **Bob**" in sheet.text
    assert r"\*Cup\*" in sheet.text
    for person, label, cause in (
        (BOB, "Sign up", "already"),
        (BOB, "Start the league", "organiser, Ann"),
        (ANN, "Start the league", "at least 3"),
        (DAN, "Withdraw", "not in the league"),
    ):
        with pytest.raises(Refusal, match=cause):
            await home.tap(person, label)
    with pytest.raises(Refusal, match="already has a league"):
        await home.say(BOB, "league new", scenario="marathon")
    await home.sure(ANN, "league end")
    assert "called off" in home.story
    await home.say(BOB, "league new", scenario="marathon")


async def test_an_organiser_who_plays_cannot_tilt_any_game_or_the_table(hall):
    home = await signed_up(hall, ANN, BOB, CAT, DAN)
    await home.tap(ANN, "Start the league")
    ann = replace(ANN, manages_server=True)
    [(game, first, second)] = [each for each in await in_play(hall) if ANN not in each]
    await game.sure(ann, "gm end", winner="greeks", reason="suits me")
    assert set(game.last("Agree").pings) == {first.user, second.user}
    assert not await game.over()
    with pytest.raises(Refusal, match="has stalled"):
        await home.say(ann, "league withdraw", player=first)
    with pytest.raises(Refusal, match="cannot end it"):
        await home.say(ann, "league end")


async def test_a_game_leads_to_its_league_only_for_those_who_can_see_that(hall):
    home = await signed_up(hall, ANN, BOB, CAT)
    await home.tap(ANN, "Start the league")
    [(game, *_)] = await in_play(hall)
    assert "3 games to go" in (await game.say(DAN, "league table")).text
    hall.wall.hidden.add((home.channel, DAN.user))
    with pytest.raises(Refusal, match="no league"):
        await game.say(DAN, "league table")


async def test_a_league_waits_for_the_right_to_make_threads(hall, monkeypatch):
    async def refuse(channel, name):
        raise NoThread("Grant it.")

    home = await signed_up(hall, ANN, BOB, CAT)
    with monkeypatch.context() as patch:
        patch.setattr(hall.wall, "open_thread", refuse)
        await home.tap(ANN, "Start the league")
    assert "needs a thread. Grant it." in home.story
    await home.tap(BOB, "Try again")
    assert len(await in_play(hall)) == 1
    assert "Grant it" not in home.story


async def test_a_league_whose_channel_is_gone_stops(hall, monkeypatch):
    async def gone(*_):
        raise Gone("gone")

    home = await signed_up(hall, ANN)
    monkeypatch.setattr(hall.wall, "edit", gone)
    await home.tap(BOB, "Sign up")
    assert await hall.referee.store.leagues.due() == {}


async def test_a_tie_goes_by_the_games_between(hall):
    home = await signed_up(hall, ANN, BOB, CAT, DAN, clock="1 hour")
    await home.tap(ANN, "Start the league")
    beats = {(ANN, BOB), (ANN, CAT), (BOB, CAT), (BOB, DAN), (CAT, DAN), (DAN, ANN)}
    while games := await in_play(hall):
        game, first, second = games[0]
        assert (await game.table()).settings["timeout"] == "forfeit"
        await game.sure(second if (first, second) in beats else first, "game resign")
    assert (
        "**1.** Ann · **2** · 2–0–1\n**2.** Bob · **2** · 2–0–1\n"
        "**3.** Cat · **1** · 1–0–2\n**4.** Dan · **1** · 1–0–2"
    ) in home.posts[0].text
    assert "Victory goes to **Ann**" in home.story


async def test_forgetting_withdraws_a_player_and_leaves_no_trace_of_him(hall):
    home = await signed_up(hall, ANN, BOB, CAT, DAN, name="Ann's cup")
    await home.tap(ANN, "Start the league")
    assert "you withdraw" in (await home.say(ANN, "me forget")).text
    await home.sure(ANN, "me forget")
    assert "**4.** a former member · **0** · 0–0–3 · withdrew" in home.posts[0].text
    assert "stores nothing" in (await home.say(ANN, "me forget")).text
    assert b"Ann" not in hall.referee.store.database.path.read_bytes()
    while games := await in_play(hall):
        await games[0][0].sure(games[0][1], "game resign")
    assert "is over" in home.story


async def test_an_organiser_who_plays_can_call_off_a_league_that_could_begin_no_game(
    hall, monkeypatch
):
    async def refuse(*_):
        raise NoThread("No.")

    home = await signed_up(hall, ANN, BOB, CAT)
    monkeypatch.setattr(hall.wall, "open_thread", refuse)
    await home.tap(ANN, "Start the league")
    assert "call it off?" in (await home.say(ANN, "league end")).text
    await home.sure(ANN, "league end")
    assert "ended early" in home.story
    assert "Victory" not in home.story
