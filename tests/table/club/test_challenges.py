"""Challenges, rematches and matches."""

import asyncio
from dataclasses import replace

import pytest

from bot.store.records import Status
from bot.table.club import challenges, forgetting, lobby, opening
from bot.table.club.opening import Terms
from bot.table.commands import controls
from bot.table.core import endings
from bot.table.core.sitting import Caller
from bot.table.gm import desk, rewind
from rules.core import Edit, Refusal
from tests.support.hall import Party

ANN, BOB, CAT = (Caller(user, name, 1, 1) for user, name in enumerate(["Ann", "Bob", "Cat"], 1))


async def challenged(hall, scenario="corinthian-war", **terms):
    game = Party(hall, 1)
    await game.ask(ANN, challenges.challenge, (BOB.user, BOB.name), scenario, None, Terms(**terms))
    return game


async def holders(game):
    return [chair.user or chair.computer for chair in (await game.table()).chairs]


@pytest.mark.parametrize(("who", "does"), [(BOB, "Bob declines"), (ANN, "Ann withdraws")])
async def test_a_challenge_that_comes_to_nothing_frees_the_channel(hall, who, does):
    game = await challenged(hall)
    with pytest.raises(Refusal, match="for Bob to answer"):
        await game.ask(CAT, challenges.decline)
    await game.ask(who, challenges.decline)
    assert does in game.story
    assert await game.over()
    with pytest.raises(Refusal, match="no longer open"):
        await game.ask(BOB, challenges.accept)


async def test_a_third_side_is_left_open(hall):
    game = await challenged(hall, "thebes-3p")
    await game.ask(BOB, challenges.accept)
    assert (await game.table()).status == Status.LOBBY
    assert next(post for post in game.posts if "Bob accepts" in post.text).pings == [ANN.user]
    await game.ask(CAT, lobby.join, (await game.table()).chairs[2].seat)
    *earlier, call, shown = game.posts
    assert call.pings == [ANN.user, BOB.user]
    assert "All set" in shown.text
    assert not any("Who plays" in post.text for post in earlier)


async def test_a_guest_who_is_forgotten_leaves_the_seat_free(hall):
    game = await challenged(hall)
    await game.ask(BOB, forgetting.forget)
    assert "Bob" not in (await game.table()).model_dump_json()
    await game.ask(CAT, lobby.join, (await game.table()).chairs[1].seat)
    assert await holders(game) == [ANN.user, CAT.user]


async def test_a_match_is_for_two_sides(hall):
    with pytest.raises(Refusal, match="two sides"):
        await challenged(hall, "thebes-3p", match=True, thread=True)
    assert not hall.wall.threads


async def test_two_who_ask_for_a_rematch_at_once_get_one_under_the_same_gm(hall):
    game = await hall.start("corinthian-war", pace="live")
    old = await game.table()
    pair = [replace(await game.player(chair.seat), game=old.id) for chair in old.chairs]
    await game.ask(pair[0], endings.resign)
    await asyncio.gather(*(game.ask(player, challenges.rematch) for player in pair))
    new = await game.table()
    assert await holders(game) == old.players[::-1]
    assert (new.status, new.gms, new.settings) == (Status.PLAYING, old.gms, old.settings)
    assert not hall.wall.threads


async def test_a_rematch_can_be_asked_again_and_takes_a_thread_if_it_must(hall):
    game = await challenged(hall)
    await game.ask(BOB, challenges.accept)
    await game.ask(BOB, endings.resign)
    first = (await game.table()).id
    await game.ask(ANN, challenges.rematch)
    await game.ask(BOB, challenges.decline)
    await game.ask(CAT, opening.new, Terms(), "thebes-2p")
    await game.ask(replace(BOB, game=first), challenges.rematch)
    await game.ask(replace(ANN, game=first), challenges.rematch)
    [thread] = hall.wall.threads
    assert await holders(Party(hall, thread)) == [BOB.user, ANN.user]


async def test_a_rematch_against_the_computer_starts_at_once(hall):
    game = await hall.start("300-spartans", computers={"persians": "strategist"})
    before = await holders(game)
    player = replace(game.gm, user=(await game.table()).players[0])
    await game.ask(player, endings.resign)
    await game.press(
        player, next(post for post in game.posts if "Rematch" in str(post.rows)), "Rematch"
    )
    assert await holders(game) == before[::-1]
    assert (await game.table()).status == Status.PLAYING


async def play_match(hall, *ends, meddle=None):
    """Each of `ends` is who resigns, or the place of the side that the GM names as winner."""
    game = await challenged(hall, match=True)
    for leg, end in enumerate(ends):
        if leg:
            await game.ask(ANN, challenges.rematch)
        await game.ask(BOB, challenges.accept)
        if leg and meddle:
            await meddle(game)
        if isinstance(end, Caller):
            await game.ask(end, endings.resign)
        else:
            chairs = (await game.table()).chairs
            await game.ask(ANN, desk.end, None if end is None else chairs[end].seat, "")
    return game.story.rpartition("🏆 The match ")[2].partition("\n")[0]


@pytest.mark.parametrize(
    ("ends", "result"),
    [
        ((0, 1), "goes to **Ann**, 2 to 0."),
        ((ANN, 0), "goes to **Bob**, 2 to 0."),
        ((0, ANN), "goes to **Bob**: it stands 1 to 1, and Ann conceded a game."),
        ((0, 0), "is drawn, 1 to 1, and level on spaces held"),
        ((0, None), "has no result, as one of its games has none."),
    ],
)
async def test_a_match_is_scored_on_both_games(hall, ends, result):
    assert (await play_match(hall, *ends)).startswith(result)


async def test_a_level_match_goes_to_whoever_did_better_on_the_board(hall):
    async def cede(game):
        [his] = (await game.table()).chairs_of(BOB.user)
        assert his.seat == "sparta"
        await game.ask(ANN, desk.set_field, Edit("control", "corinth", his.seat), "")

    result = await play_match(hall, 0, 0, meddle=cede)
    assert result.startswith("goes to **Bob**: it stands 1 to 1, and is decided on spaces held")


async def test_a_match_is_scored_again_if_its_first_game_ends_anew(hall):
    assert "Ann" in await play_match(hall, 0, 1)
    game = Party(hall, 1)
    gm = replace(ANN, game=(await game.table()).follows)
    await game.press(gm, await game.ask(gm, rewind.preview, "1", ""), "Confirm")
    await game.ask(gm, endings.resign)
    assert game.story.rpartition("🏆 ")[2].startswith("The match goes to **Bob**")


async def test_a_match_that_a_substitute_finishes_has_no_result(hall):
    async def substitute(game):
        await game.ask(ANN, desk.seat, "alliance", (CAT.user, CAT.name), None, "")

    assert (await play_match(hall, 0, 0, meddle=substitute)).startswith("has no result")


@pytest.mark.parametrize("control", ["open:live+thread:thebes-2p", "new:live+thread", "new:live"])
async def test_a_double_tap_opens_one_table(hall, control):
    def tap():
        return controls.press(hall.referee, ANN, control, ["thebes-2p"])

    answers = [*await asyncio.gather(tap(), tap()), await tap()]
    assert all("table is open" in answer.text for answer in answers)
    assert len(await hall.referee.store.games.on_server(1)) == 1
    assert len(hall.wall.threads) == ("thread" in control)
    hall.now += 60
    await tap()
    assert len(hall.wall.threads) == 2 * ("thread" in control)
