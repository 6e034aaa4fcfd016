from dataclasses import replace

import pytest

from bot.table.club import forgetting, lobby
from bot.table.gm import desk, rewind
from bot.table.watching import export, position
from rules.core import Edit, Refusal


async def test_a_bare_rewind_goes_back_a_persons_whole_move_each_time(hall):
    game = await hall.start("300-spartans", computers={"persians": "strategist"})
    starts = []
    for _ in range(2):
        starts.append((sitting := await game.look()).head.state)
        turn = sitting.head.step.segment_after
        while (sitting := await game.look()).head.step.segment_after == turn:
            await game.do(sitting.game.default_action(sitting.state))
    for start in reversed(starts):
        await game.confirm(rewind.preview, None, "")
        assert (await game.look()).head.state == start


async def test_a_paused_game_stays_where_it_is_rewound_to(hall, random):
    game = await hall.start("corinthian-war")
    await game.play(random, until=lambda sitting: sitting.head.step.turn_after)
    automatic = next(s for s in await game.steps() if s.rolls and not s.action)
    await game.ask(game.gm, desk.pause, "")
    rolls = (await game.table()).rolls
    await game.confirm(rewind.preview, str(automatic.parent), "")
    assert (await game.table()).rolls == rolls
    await game.ask(game.gm, desk.resume, "")
    assert (await game.table()).rolls > rolls


async def test_an_earlier_game_of_the_channel_can_be_exported_and_taken_up_again(hall):
    game = await hall.start("corinthian-war")
    await game.do("pass")
    await game.ask(game.gm, desk.end, None, "")
    await game.ask(game.gm, lobby.open_game, hall.referee.library.find("thebes-2p"))
    _, earlier = await game.suggestions(game.gm, "gm rewind", "game")
    gm = replace(game.gm, game=int(earlier.value))
    assert b'"corinthian-war"' in (await game.ask(gm, export.export)).documents[0].data
    with pytest.raises(Refusal, match="Another game"):
        await game.ask(gm, rewind.preview, None, "")
    await game.ask(game.gm, desk.end, None, "")
    assert "over" in (await game.ask(replace(gm, game=gm.game + 1), position.status)).text
    await game.confirm(rewind.preview, None, "")
    await game.do("pass")


async def test_the_computer_takes_a_seat_that_was_left_after_the_end(hall):
    game = await hall.start("corinthian-war")
    await game.ask(game.gm, desk.end, None, "")
    await game.ask(await game.player("alliance"), forgetting.forget)
    await game.confirm(rewind.preview, None, "")
    assert (await game.table()).turn.seat == "sparta"


async def test_an_edit_can_end_the_game_and_a_rewind_takes_it_up_again(hall):
    game = await hall.start("corinthian-war")
    for city in "athens", "argos":
        await game.ask(game.gm, desk.set_field, Edit("troops", city, "none"), "")
        await game.ask(game.gm, desk.set_field, Edit("control", city, "sparta"), "")
    assert (await game.export())["result"]["winners"] == ["sparta"]
    await game.confirm(rewind.preview, None, "too far")
    assert not await game.over()
    await game.do("pass")


async def test_a_rewind_can_be_rewound(hall, random):
    game = await hall.start("thebes-2p")
    await game.play(random, most=30)
    before = (await game.look()).head
    await game.confirm(rewind.preview, "3", "")
    points = await game.suggestions(game.gm, "gm rewind", "step")
    assert points[0].label.startswith(f"{before.step.number} ")
    await game.confirm(rewind.preview, points[0].value, "")
    assert (await game.look()).head.state == before.state


async def test_a_rewind_past_a_played_card_warns_and_past_the_end_deals_afresh(hall, random):
    game = await hall.start("300-spartans")
    start = await game.look()
    await game.play(random, most=2, skilled=True)
    assert (
        "Cards have been seen"
        in (await game.confirm(rewind.preview, str(start.table.head), "")).text
    )
    assert (await game.look()).state.hands == start.state.hands
    await game.ask(game.gm, desk.end, None, "")
    await game.confirm(rewind.preview, str(start.table.head), "")
    again = await game.look()
    assert again.state.hands != start.state.hands
    assert again.table.secrets[-1].key not in game.story
