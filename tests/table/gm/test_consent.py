"""What a GM who plays can and cannot do to a rated game."""

from dataclasses import replace
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.table.audit.exported import Record
from bot.table.audit.replaying import play_through
from bot.table.commands import gm
from bot.table.core import hands
from bot.table.core.hours import DAY
from bot.table.watching import export
from rules.core import Refusal
from tests.support.rated import ANN, BOB, CAT, DAN, Corner

WAR = "corinthian-war"
RULINGS = {
    "gm roll": {"roll": "1", "faces": "1"},
    "gm next": {"faces": "6 6"},
    "gm set": {"field": "treasury", "target": "sparta", "value": "+5000", "triggers": True},
    "gm rewind": {},
    "gm act": {"action": "pass"},
    "gm seat": {"side": "alliance", "player": DAN},
    "gm appoint": {"member": DAN},
    "gm pause": {},
    "gm resume": {},
    "gm end": {"winner": "sparta"},
    "gm relocate": {"channel": replace(ANN, channel=2)},
    "game settings": {"setting": "clock", "value": "1h"},
}


async def standing(game):
    """All that a ruling could change."""
    table = await game.referee.store.games.by_id(1)
    play = {"status", "head", "rolls", "fixed_faces", "secrets", "exposures", "chairs"}
    return table.model_dump(
        include={*play, "settings", "paused", "channel", "overrides"}
    ), table.gms


async def verify(game):
    if not await game.over():
        await game.sure(ANN, "game resign")
    data = (await game.ask(game.spectator, export.export)).documents[0].data
    play_through(Record.model_validate_json(data), (await game.look()).system)


def test_every_command_of_the_desk_is_tried():
    assert {command.name for command in gm.COMMANDS} < set(RULINGS)


@pytest.mark.parametrize(("command", "options"), RULINGS.items())
async def test_a_playing_gm_changes_nothing_until_his_opponent_agrees(hall, command, options):
    game = await Corner(hall, 1).begin(ANN, BOB, scenario=WAR)
    if command in {"gm roll", "gm rewind"}:
        rolled = (await game.table()).rolls
        await game.play(Random(1), until=lambda sitting: sitting.table.rolls > rolled)
    if command == "gm roll":
        roll = (await game.rolls())[-1]
        faces = " ".join(str(face % roll.sides + 1) for face in roll.faces)
        options = {"roll": str(roll.number), "faces": faces}
    if command == "gm resume":
        await game.say(BOB, "gm pause")
        await game.tap(ANN, "Agree")
    before, manager = await standing(game), replace(ANN, manages_server=True)
    assert "waits for Bob" in (await game.sure(manager, command, reason="why", **options)).text
    asked = game.last("Agree")
    assert asked.pings == [BOB.user]
    assert "Reason: why" in asked.text
    await game.tap(manager, "Agree")
    with pytest.raises(Refusal, match="for Bob to answer"):
        await game.tap(replace(CAT, manages_server=True), "Agree")
    assert await standing(game) == before
    await game.tap(BOB, "Agree")
    assert await standing(game) != before
    [*_, ruling] = await hall.referee.store.games.overrides(1)
    assert (ruling.warrant, ruling.reason) == ("agreement", "why")
    await verify(Corner(hall, 2) if command == "gm relocate" else game)


async def test_the_request_says_what_else_would_follow(hall):
    game = await Corner(hall, 1).begin(ANN, BOB)
    await game.play(Random(1), most=3)
    preview = await game.say(ANN, "gm rewind")
    assert "only asks" in preview.text
    await game.press(ANN, preview, "Confirm")
    assert "That sets aside" in game.last("Agree").text
    await game.sure(ANN, "gm seat", side="persians", player=ANN)
    assert "dealt anew" in game.last("Agree").text
    assert "has lost it" in game.last("Agree").text


async def test_a_request_lapses_with_a_move_and_a_refusal_leaves_the_game(hall):
    game = await Corner(hall, 1).begin(ANN, BOB)
    await game.sure(ANN, "gm end", winner="greeks", reason="mine")
    await game.play(Random(1), most=1)
    with pytest.raises(Refusal, match="lapsed"):
        await game.tap(BOB, "Agree")
    await game.sure(ANN, "gm end", winner="greeks", reason="mine")
    await game.tap(BOB, "Decline")
    assert not await game.over()


async def test_the_loser_cannot_take_a_finished_game_up_again(hall):
    game = await Corner(hall, 1).begin(ANN, BOB)
    await game.sure(ANN, "game resign")
    await game.sure(ANN, "gm rewind")
    assert await game.scores() == {"Ann": "lost", "Bob": "won"}
    await game.tap(BOB, "Agree")
    assert await game.scores() == {}


async def test_a_neutral_gm_rules_alone_and_is_asked_in_the_players_place(hall):
    game = await Corner(hall, 1).begin(ANN, BOB)
    await game.say(ANN, "gm appoint", member=CAT)
    await game.tap(BOB, "Agree")
    await game.say(ANN, "gm pause")
    assert game.last("Agree").pings == [CAT.user]
    await game.tap(CAT, "Agree")
    await game.say(CAT, "gm resume")
    assert not (await game.table()).paused
    await game.say(ANN, "gm appoint", member=CAT, remove=True)
    assert game.last("Agree").pings == [BOB.user]
    await game.sure(CAT, "gm seat", side="persians", player=CAT)
    assert (await game.table()).players == [ANN.user, BOB.user]
    await game.sure(replace(DAN, manages_server=True), "gm end", winner="persians", reason="x")
    assert await game.scores() == {"Ann": "lost", "Bob": "won"}


async def test_a_casual_table_keeps_its_free_hand_and_stays_casual(hall):
    game = await Corner(hall, 1).begin(ANN, BOB, rated=False)
    with pytest.raises(Refusal, match="settled in its lobby"):
        await game.say(ANN, "game settings", setting="rated", value="yes")
    await game.sure(ANN, "gm end", winner="greeks", reason="mine")
    assert await game.scores() == {"Ann": "won", "Bob": "lost"}
    assert "no rating yet" in (await game.say(ANN, "record")).text


@pytest.mark.parametrize(("setting", "value"), [("rated", "no"), ("hints", "on")])
async def test_a_rated_game_stays_rated_and_without_hints(hall, setting, value):
    game = await Corner(hall, 1).begin(ANN, BOB, gm=CAT)
    with pytest.raises(Refusal, match="rated"):
        await game.say(CAT, "game settings", setting=setting, value=value)
    with pytest.raises(Refusal, match="Hints are off"):
        await game.say(ANN, "hint")


async def test_a_game_is_brought_out_of_a_shut_channel_without_asking(hall):
    game, there = await Corner(hall, 1).begin(ANN, BOB), Corner(hall, 2)
    assert "waits for Bob" in (await there.say(ANN, "gm relocate")).text
    async with hall.referee.sitting(1) as sitting:
        sitting.table.trouble = "The thread is locked."
    assert "Ruling 1" not in game.story
    await there.say(ANN, "gm relocate")
    assert "Ruling 1" in there.story


async def test_a_move_that_has_reached_the_opponent_is_not_undone(hall):
    game = await Corner(hall, 1).begin(ANN, BOB, scenario="first-blood", pace="live")

    def has_passed_on(sitting):
        undo = sitting.head.step.undo
        return undo and undo[0] != sitting.table.turn.seat

    await game.play(Random(1), has_passed_on)
    mover = await game.player((await game.look()).head.step.undo[0])
    with pytest.raises(Refusal, match="has passed on"):
        await game.say(mover, "undo")


async def test_nobody_can_keep_a_rated_game_paused(hall):
    game = await Corner(hall, 1).begin(ANN, BOB)
    await game.say(ANN, "gm pause")
    await game.tap(BOB, "Agree")
    for seconds, paused in (7 * DAY - 1, True), (1, False):
        hall.now += seconds
        await game.say(BOB, "gm resume")
        assert (await game.table()).paused == paused


async def test_a_forgotten_player_resigns_and_is_no_neutral_if_he_returns(hall):
    game = await Corner(hall, 1).begin(ANN, BOB)
    assert "you resign as **Greeks**" in (await game.say(ANN, "me forget")).text
    await game.sure(ANN, "me forget")
    await game.sure(replace(ANN, manages_server=True), "gm rewind")
    assert await game.scores() == {"a former member": "lost", "Bob": "won"}


async def test_of_three_whoever_leaves_is_last_and_the_one_who_stays_wins(hall):
    game = await Corner(hall, 1).begin(ANN, BOB, CAT, scenario="thebes-3p")
    await game.say(ANN, "gm pause")
    await game.tap(BOB, "Agree")
    assert not (await game.table()).paused
    await game.tap(CAT, "Agree")
    await game.sure(ANN, "game resign")
    await game.say(ANN, "gm resume")
    assert (await game.table()).paused
    await game.sure(BOB, "game resign")
    assert await game.scores() == {
        "Ann": "lost",
        "Bob": "lost",
        "Cat": "won",
        "the computer": "lost",
    }
    await verify(game)


async def test_a_request_names_the_one_that_it_replaces_and_where_the_game_would_go(hall):
    game = await Corner(hall, 1).begin(ANN, BOB)
    await game.say(ANN, "game draw")
    await game.say(ANN, "gm relocate", channel=replace(ANN, channel=2))
    asked = game.last("Agree").text
    assert "takes the place of the request to call the game a draw" in asked
    assert "<channel:2>" in asked
    assert "this one" not in asked


async def test_a_change_of_seats_is_worked_out_once(hall, monkeypatch):
    game = await Corner(hall, 1).begin(ANN, BOB, rated=False)
    monkeypatch.setattr(
        hands, "exposed_by_seating", spy := AsyncMock(wraps=hands.exposed_by_seating)
    )
    await game.say(ANN, "gm seat", side="persians", player=CAT)
    assert (spy.await_count, (await game.table()).players) == (1, [ANN.user, CAT.user])
