"""Acts that cannot be taken back need a tap, and a tap does only what its message said."""

import discord
import pytest

from bot.store.records import Status
from bot.table.commands import controls
from bot.table.core.sitting import Caller
from bot.table.gm import confirmations
from rules.core import Refusal
from tests.support.server import BUTTON, labels
from tests.support.server import controls as components


async def asked(server, person, command, **options):
    return (await person.slash(server.channel, command, **options)).response


async def table(server):
    return (await server.look()).table


def second_tap(server, person, message):
    """The same tap again, as it is sent before the first has taken the buttons away."""
    control = components(message, BUTTON)[0]["custom_id"].split(":", 2)[2]
    caller = Caller(person.id, person.name, server.guild.id, server.channel.id)
    return lambda: controls.press(server.referee, caller, control, [])


async def test_resigning_says_who_wins_and_waits_for_its_tap(server):
    await server.start("300-spartans")
    greek = server.players["greeks"]
    question = await asked(server, greek, "game resign")
    assert "victory for Persians" in question.content
    assert labels(question) == ["Resign", "Cancel"]
    cancelled = second_tap(server, greek, question)
    await greek.click(question, label="Cancel")
    with pytest.raises(Refusal, match="did nothing"):
        await cancelled()
    assert not await server.over()
    question = await asked(server, greek, "game resign")
    await server.restart()
    await greek.click(question, label="Resign")
    assert await server.over()
    assert "The player of **Greeks** resigns." in server.story


async def test_a_doubled_tap_does_not_resign_a_second_side(server):
    await server.start("thebes-3p")
    ann = server.players["athens"]
    await server.say(server.gm, "gm seat", side="sparta", player=ann)
    question = await asked(server, ann, "game resign", side="athens")
    assert "computer takes over" in question.content
    again = second_tap(server, ann, question)
    await ann.click(question, label="Resign")
    with pytest.raises(Refusal, match="did nothing"):
        await again()
    assert [chair.seat for chair in (await table(server)).chairs_of(ann.id)] == ["sparta"]


async def test_a_resignation_that_would_now_end_the_game_is_asked_again(server):
    await server.start("thebes-3p", computers=["thebes"])
    athens, sparta = server.players["athens"], server.players["sparta"]
    await server.say(server.gm, "gm pause")
    first, second = [await asked(server, person, "game resign") for person in (athens, sparta)]
    await athens.click(first, label="Resign")
    await sparta.click(second, label="Resign")
    assert not await server.over()
    assert "ends with no winner" in await server.say(sparta, "game resign")


@pytest.mark.parametrize(
    ("command", "options", "label"),
    [("game resign", {}, "Resign"), ("gm end", {"reason": "dull"}, "End the game")],
)
@pytest.mark.parametrize("meanwhile", ["a move", "time"])
async def test_an_old_tap_ends_nothing(server, command, options, label, meanwhile):
    await server.start("corinthian-war")
    person = server.gm if options else server.players["sparta"]
    question = await asked(server, person, command, **options)
    if meanwhile == "time":
        await server.env.advance_time(confirmations.GOOD_FOR + 1)
    else:
        await server.do("pass")
    answer = await person.click(question, label=label)
    assert "did nothing" in answer.response.content
    assert not await server.over()


async def test_the_gm_ends_the_game_with_the_winner_that_he_was_shown(server):
    await server.start("corinthian-war")
    first = await asked(server, server.gm, "gm end", reason="slip", winner="sparta")
    second = await asked(server, server.gm, "gm end", reason="agreed", winner="alliance")
    assert "victory for Alliance" in second.content
    await server.gm.click(first, label="End the game")
    assert not await server.over()
    await server.gm.click(second, label="End the game")
    assert (await server.look()).head.step.result.winners == ("alliance",)
    assert "Reason: agreed" in server.story


async def test_a_tap_that_would_close_a_lobby_does_not_end_the_game_that_began(server):
    await server.say(server.gm, "game new", scenario="corinthian-war")
    assert "nobody can win" in await server.say(server.gm, "gm end", reason="x", winner="sparta")
    for side in "Sparta", "Alliance":
        await server.spectator.click(server.prompt, label=f"Join as {side}")
    question = await asked(server, server.gm, "gm end", reason="idle")
    await server.spectator.click(server.prompt, label="Start")
    await server.gm.click(question, label="Close the table")
    assert (await table(server)).status == Status.PLAYING


async def test_the_gm_moves_only_for_the_decision_that_he_was_shown(server):
    await server.start("corinthian-war")
    question = await asked(server, server.gm, "gm act", action="pass")
    await server.do("pass")
    head = (await table(server)).head
    await server.gm.click(question, label="Move for Alliance")
    assert ((await table(server)).head, (await table(server)).overrides) == (head, 0)


async def test_the_gms_move_sent_twice_is_played_once(server):
    await server.start("corinthian-war")
    for question in [await asked(server, server.gm, "gm act", action="pass") for _ in range(2)]:
        await server.gm.click(question, label="Move for Alliance")
    assert [step.seat for step in await server.steps() if step.origin == "gm"] == ["alliance"]


@pytest.mark.parametrize("row", [0, 1])
async def test_a_double_tap_in_the_lobby_fills_one_seat(server, row):
    await server.say(server.gm, "game new", scenario="thebes-3p")
    before = labels(server.prompt)
    for _ in range(2):
        first = server.prompt.components[row]["components"][0]
        await server.gm.click(server.prompt, label=first["label"])
        assert labels(server.prompt) == before
    assert [chair.empty for chair in (await table(server)).chairs] == [False, True, True]
    await server.gm.click(server.prompt, label=before[1])
    assert (await table(server)).chairs[1].user == server.gm.id


async def test_forgetting_works_in_a_dm_with_no_game(server):
    ann = server.env.create_user("ann")
    assert "nothing about you" in (await ann.slash("me forget")).response.content
    await ann.slash("me set", remind_hours=3)
    question = (await ann.slash("me forget")).response
    await ann.click(question, label="Cancel")
    assert (await server.referee.profile(ann.id)).remind_hours == 3
    await ann.click((await ann.slash("me forget")).response, label="Forget me")
    assert await server.referee.store.database.read("SELECT * FROM profiles") == []


async def test_forgetting_gives_up_only_the_sides_that_it_named(server):
    await server.start("corinthian-war")
    ann = server.players["sparta"]
    question = await asked(server, ann, "me forget")
    assert "the computer takes over **Sparta**" in question.content
    other = server.guild.create_text_channel("other")
    await server.say(ann, "game new", other, scenario="thebes-2p")
    await ann.click(question, label="Forget me")
    assert (await table(server)).chair("sparta").user == ann.id
    question = await asked(server, ann, "me forget")
    again = second_tap(server, ann, question)
    await ann.click(question, label="Forget me")
    assert (await table(server)).chair("sparta").computer
    assert "nothing about you" in (await again()).text


async def test_a_game_is_not_moved_out_of_a_players_sight(server):
    await server.start("300-spartans")
    unseen = {server.players["persians"]: discord.PermissionOverwrite(view_channel=False)}
    den = server.guild.create_text_channel("den", overwrites=unseen)
    await server.env.settle()
    for where, options in (server.channel, {"channel": den}), (den, {}):
        answer = await server.say(server.gm, "gm relocate", where, **options)
        assert "persians-player cannot see that channel" in answer
    assert (await table(server)).channel == server.channel.id
    server.guild.remove_member(server.players["persians"])
    await server.env.settle()
    assert "carries on" in await server.say(server.gm, "gm relocate", channel=den)


async def test_a_gm_who_plays_is_told_what_taking_the_other_side_costs(server):
    await server.start("300-spartans")
    greek = server.players["greeks"]
    await server.say(server.gm, "gm appoint", member=greek)
    before = (await server.look()).state.hands
    question = await asked(server, greek, "gm seat", side="persians", player=greek)
    assert "do not play Persians" in await server.say(greek, "hand", side="persians")
    await greek.click(question, label="Seat and deal anew")
    sitting = await server.look()
    assert sitting.table.chair("persians").user == greek.id
    assert sitting.state.hands["persians"] != before["persians"]
    assert "dealt anew" in server.story
    [override] = [body for body in server.sent() if "Who plays Persians" in body["content"]]
    assert override["allowed_mentions"]["users"] == [server.players["persians"].id]
