"""No game goes quiet: a post is held until it is delivered, and someone is told why."""

import re

import pytest

from tests.support.server import BUTTON, controls

MINUTE, HOUR = 60, 3600
PASSED = "The Alliance (alliance-player) passes"


@pytest.fixture
async def war(server):
    await server.start("corinthian-war")
    return server


def refuse(server, status, code, times=1000, method="POST", path="messages"):
    path = f"/channels/{server.channel.id}/{path}"
    server.env.inject_error(method, path, status=status, code=code, times=times)


def mend(server):
    server.env.backend.faults.clear()


def dms(server, person):
    return [message.content for message in server.messages(channel=person.user.dm_channel)]


def pins(server):
    return [message for message in server.messages() if message.content.startswith("📌")]


@pytest.mark.parametrize("code", [40333, 0])
async def test_a_passing_403_costs_nothing_not_even_the_map(war, code):
    refuse(war, 403, code, times=1)
    await war.do("pass")
    await war.env.advance_time(MINUTE)
    [story] = [message for message in war.messages() if PASSED in message.content]
    assert story.attachments
    assert war.players["sparta"].mention in war.prompt.content
    assert not dms(war, war.gm)


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [
        (403, 50013, "Send Messages"),
        (403, 50001, "View Channel"),
        (403, 160005, "Unlock it"),
        (400, 160006, "too many active threads"),
        (403, 40004, "turned off sending"),
        (400, 200000, "AutoMod"),
        (400, 987654, "code 987654"),
    ],
)
async def test_a_refused_post_is_held_explained_once_by_dm_and_sent_unasked(
    war, status, code, advice
):
    refuse(war, status, code)
    await war.do("pass")
    await war.env.advance_time(10 * MINUTE)
    for person in war.gm, *war.players.values():
        [dm] = dms(war, person)
        assert advice in dm
    assert not dms(war, war.spectator)
    mend(war)
    await war.env.advance_time(10 * MINUTE)
    assert war.story.count(PASSED) == 1
    assert war.players["sparta"].mention in war.prompt.content
    assert not (await war.look()).table.trouble


async def test_a_shut_channel_is_tried_hourly_even_after_a_restart(war):
    refuse(war, 403, 50013)
    await war.do("pass")
    await war.restart()
    await war.env.advance_time(2 * HOUR)
    asked = len(war.sent())
    await war.env.advance_time(2 * HOUR)
    assert len(war.sent()) - asked == 4  # with its map, and without
    assert len(dms(war, war.gm)) == 1
    mend(war)
    await war.env.advance_time(HOUR)
    assert PASSED in war.story


async def test_the_dm_waits_for_the_end_of_quiet_hours(war):
    await war.say(war.gm, "me set", quiet_hours="23-1")
    refuse(war, 403, 50013)
    await war.do("pass")
    await war.env.advance_time(HOUR - MINUTE)
    assert not dms(war, war.gm)
    await war.env.advance_time(HOUR)
    assert len(dms(war, war.gm)) == 1


async def test_a_private_thread_gets_its_own_advice(war):
    refuse(war, 403, 50001)
    await war.do("pass")
    assert "private thread" not in await war.say(war.gm, "status")
    # Discord does not list a private thread to a bot that is not in it.
    guild = war.env.bot.get_guild(war.guild.id)
    guild._remove_channel(guild.get_channel(war.channel.id))
    assert "mention Keryx in it" in await war.say(war.gm, "status")


async def test_a_prompt_whose_buttons_are_refused_still_calls_the_player(war):
    refuse(war, 400, 50035, times=1)
    await war.say(war.gm, "gm resume")
    assert "it is your move" in war.prompt.content
    assert "/play" in war.prompt.content


async def test_a_standing_that_cannot_be_edited_is_replaced(war):
    [old] = pins(war)
    refuse(war, 429, 30046, method="PATCH", path=f"messages/{old.id}")
    await war.say(war.gm, "gm set", field="treasury", target="sparta", value="1234", reason="")
    [new] = pins(war)
    assert new.message.pinned
    assert "1,234" in new.content
    assert controls(war.prompt, BUTTON)


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 160006)])
async def test_a_failed_edit_or_deletion_holds_up_nothing_and_is_made_good(war, status, code):
    refuse(war, status, code, method="PATCH", path="messages/*")
    refuse(war, status, code, method="DELETE", path="messages/*")
    await war.say(war.gm, "gm set", field="treasury", target="sparta", value="1234", reason="")
    await war.do("pass")
    assert f"{war.players['sparta'].mention}, it is your move" in war.story
    assert controls(war.prompt, BUTTON)
    if status == 503:  # Otherwise the standing is replaced, and a later prompt pings nobody again.
        assert war.players["sparta"].mention in war.prompt.content
    mend(war)
    await war.restart()
    await war.env.advance_time(2 * MINUTE)
    assert ["1,234" in pin.content for pin in pins(war)] == [True]
    assert sum(bool(message.components) for message in war.messages()) == 1


async def test_a_standing_that_cannot_be_pinned_is_taken_down(server):
    refuse(server, 400, 30003, method="PUT", path="*pins/*")
    await server.start("corinthian-war")
    await server.do("pass")
    assert not pins(server)
    assert server.story.count("could not pin") == 1


async def test_a_player_is_warned_in_good_time_whatever_his_reminders(server):
    await server.start("corinthian-war", settings={"clock": "6h", "timeout": "forfeit"})
    late = await server.mover()
    await server.say(late, "me set", remind_hours=0)
    await server.say(late, "me snooze", hours=24)
    [shown] = re.findall(r"runs out <t:(\d+):R>", server.prompt.content)
    await server.env.advance_time(4.5 * HOUR - MINUTE)
    assert "Time is short" not in server.story
    await server.env.advance_time(MINUTE)
    assert "Time is short" in server.prompt.content
    assert late.mention in server.prompt.content
    assert shown in server.prompt.content


async def test_the_table_is_told_who_is_away_and_until_when(war):
    until = int(war.env.now().timestamp()) + 3 * 24 * HOUR
    await war.say(war.players["sparta"], "me set", days_away=3)
    assert f"**Sparta** is away until <t:{until}:f>" in war.story
    await war.do("pass")
    assert f"Away until <t:{until}:f>" in war.prompt.content
    await war.say(war.players["sparta"], "me set", days_away=0)
    assert "**Sparta** is back" in war.story
