from dataclasses import replace
from random import Random

import pytest

from bot.store.records import Origin, Result
from bot.table.audit.exported import Record
from bot.table.audit.replaying import play_through
from bot.table.club import forgetting, offers
from bot.table.watching import export, story
from rules.core import Refusal


def offer(game):
    return next(post for post in reversed(game.posts) if post.buttons and "🤝" in post.text)


async def players(game):
    """Whoever is to move comes first."""
    table = await game.table()
    chairs = sorted(table.chairs, key=lambda chair: chair.seat != table.turn.seat)
    return [await game.player(chair.seat) for chair in chairs]


async def verifies(game):
    data = (await game.ask(game.spectator, export.export)).documents[0].data
    play_through(Record.model_validate_json(data), (await game.look()).system)


async def test_a_draw_needs_every_other_player_and_is_on_the_record(hall):
    game = await hall.start("thebes-3p")
    ann, bob, cat = await players(game)
    await game.ask(ann, offers.offer_draw)
    asked = offer(game)
    assert set(asked.pings) == {bob.user, cat.user}
    for outsider in game.spectator, game.gm:
        with pytest.raises(Refusal, match="to answer"):
            await game.press(outsider, asked, "Agree")
    for eager in ann, bob, bob:
        assert cat.name in (await game.press(eager, asked, "Agree")).text
    assert not await game.over()
    await game.ask(cat, offers.offer_draw)
    assert (await game.look()).head.step.result == Result(winners=(), condition="agreed-draw")
    assert "The game ends in a draw, by agreement" in game.story
    assert "The GM made no overrides" in game.story
    assert f"asked for by {ann.name} and agreed" in (await game.ask(bob, story.log)).text
    await verifies(game)


async def test_an_offer_outlasts_its_makers_move_but_not_anothers(hall):
    game = await hall.start("300-spartans")
    ann, bob = await players(game)
    await game.ask(ann, offers.offer_draw)
    asked = offer(game)
    await game.play(Random(1), lambda sitting: sitting.table.turn.user == bob.user)
    assert "already for it" in (await game.press(ann, asked, "Agree")).text
    await game.play(Random(1), most=1)
    with pytest.raises(Refusal, match="lapsed"):
        await game.press(bob, asked, "Agree")


@pytest.mark.parametrize(("who", "fate"), [(0, "withdrawn"), (1, "declined")])
async def test_a_refusal_is_on_the_record_and_final(hall, who, fate):
    game = await hall.start("300-spartans")
    both = await players(game)
    await game.ask(both[0], offers.offer_draw)
    assert "already for it" in (await game.ask(both[0], offers.offer_draw)).text
    asked = offer(game)
    await game.press(both[who], asked, "Decline")
    with pytest.raises(Refusal, match="answered"):
        await game.press(both[1], asked, "Agree")
    [ruling] = (await game.export())["overrides"]
    assert (ruling["gm"], ruling["after"]) == (both[who].name, fate)


async def test_an_offer_goes_with_a_player_who_is_forgotten(hall):
    game = await hall.start("thebes-3p")
    ann, bob, _ = await players(game)
    await game.ask(ann, offers.offer_draw)
    await game.ask(ann, forgetting.forget)
    with pytest.raises(Refusal, match="lapsed"):
        await game.press(bob, offer(game), "Agree")


@pytest.mark.parametrize("whole", [False, True])
async def test_a_slip_is_taken_back_past_its_dice(hall, whole):
    game = await hall.start("corinthian-war", pace="live")
    ann, bob = await players(game)
    with pytest.raises(Refusal, match="no move to take back"):
        await game.ask(ann, offers.ask_to_take_back, "", whole)
    start, rolls = await game.look(), len(await game.rolls())
    before, random = start, Random(2)
    while len(await game.rolls()) == rolls:
        before = await game.look()
        await game.play(random, most=1)
    assert before.table.head > start.table.head
    await game.ask(ann, offers.ask_to_take_back, "wrong *city*", whole)
    asked = offer(game)
    assert "new dice" in asked.text
    assert r"wrong \*city\*" in asked.text
    assert "First answer this" in (await game.ask(bob, offers.offer_draw)).text
    await game.press(bob, asked, "Agree")
    now = await game.look()
    assert now.head.step.origin == Origin.REWIND
    assert now.head.state == (start if whole else before).head.state
    assert now.table.turn.user == ann.user
    assert "GM override" not in game.story
    await game.ask(ann, offers.offer_draw)
    await game.ask(bob, offers.offer_draw)
    await verifies(game)


async def test_against_the_computer_the_gm_allows_a_take_back_and_nobody_a_draw(hall):
    game = await hall.start("corinthian-war", computers={"sparta": "random"})
    [user] = (await game.table()).players
    ann = replace(game.gm, user=user, name="Ann")
    with pytest.raises(Refusal, match="another person"):
        await game.ask(ann, offers.offer_draw)
    await game.play(Random(1), most=1)
    await game.ask(ann, offers.ask_to_take_back, "", False)
    assert offer(game).pings == [game.gm.user]
