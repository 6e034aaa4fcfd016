"""Pings, reminders and turn clocks, on simcord's virtual clock."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

HOUR, DAY = 3600, 86400
SLICE = timedelta(minutes=30)
START, END = datetime(2026, 3, 6, tzinfo=UTC), datetime(2026, 3, 30, tzinfo=UTC)
"""Los Angeles changes to summer time on the 8th, and Berlin on the 29th."""
HOMES = {
    "thebes": ("Los Angeles", "America/Los_Angeles", 22, 7),
    "sparta": ("Berlin", "Europe/Berlin", 23, 8),
    "athens": ("Tokyo", "Asia/Tokyo", 0, 6),
}
LOBBY = re.compile("Every side of|your table filled")


def asleep(seat, moment):
    _, zone, dusk, dawn = HOMES[seat]
    return (moment.astimezone(ZoneInfo(zone)).hour - dusk) % 24 < (dawn - dusk) % 24


def pinged(server, since=0):
    """Leaving out the lobby's call."""
    bodies = [body for body in server.sent()[since:] if not LOBBY.search(body.get("content") or "")]
    return [user for body in bodies for user in body["allowed_mentions"].get("users", [])]


async def test_weeks_of_play_across_time_zones_summer_time_and_restarts(server, random):
    await server.restart(down_for=(START - server.env.now()).total_seconds())
    for seat, (city, _, dusk, dawn) in HOMES.items():
        server.players[seat] = server.person(city)
        await server.say(
            server.players[seat], "me set", time_zone=city, quiet_hours=f"{dusk}-{dawn}"
        )
    await server.start("thebes-3p")
    due, seen, held, reminded, dropped = [], [], 0, 0, 0
    while server.env.now() < END and not await server.over():
        player, seat = await server.mover(), (await server.look()).table.turn.seat
        next_ping, pings = server.env.now(), 0
        held += asleep(seat, next_ping)
        for slice_ in range(random.choice([1, 3, 40, 70, 160, 200])):
            if slice_ and random.random() < 0.005:
                await server.restart(down_for=SLICE.total_seconds())
            elif slice_:
                await server.env.advance_time(SLICE.total_seconds())
            now = server.env.now()
            if now >= next_ping and not asleep(seat, now):
                due.append((now, player.id))
                next_ping, pings = now + timedelta(days=2**pings), pings + 1
            seen += [(now, user) for user in pinged(server)[len(seen) :]]
        reminded, dropped = reminded + (pings > 1), dropped + (not pings)
        await server.play(random, until=lambda sitting, seat=seat: sitting.table.turn.seat != seat)
    assert server.env.now() >= END
    assert seen == due
    assert min(held, reminded, dropped) > 0


async def test_reminders_back_off_and_stop_and_can_be_snoozed(server):
    await server.start("corinthian-war")
    player, hours = await server.mover(), []
    await server.say(player, "me set", remind_hours=1)
    for hour in range(1, 30):
        sent = len(server.sent())
        await server.env.advance_time(HOUR)
        hours += [hour for _ in pinged(server, sent)]
        if hour == 3:
            await server.say(player, "me snooze", hours=9)
    assert hours == [1, 3, 12]


async def test_one_failed_send_does_not_stop_other_reminders(server):
    await server.start("corinthian-war")
    broken, server.channel = server.channel, server.guild.create_text_channel("sound")
    server.players = {}
    await server.start("corinthian-war")
    await server.say(await server.mover(), "me set", remind_hours=24)
    server.env.inject_error("POST", f"/channels/{broken.id}/messages", status=403, code=50013)
    await server.env.advance_time(DAY)
    assert "🔔" in server.prompt.content


@pytest.mark.parametrize("closed", [False, True])
async def test_a_ping_goes_by_dm_and_falls_back_to_the_channel(server, closed):
    await server.start("corinthian-war")
    sparta = server.players["sparta"]
    await server.say(sparta, "me set", ping="dm")
    inbox = sparta.user.dm_channel
    if closed:
        server.env.inject_error("POST", f"/channels/{inbox.id}/messages", status=403, code=50007)
    await server.do("pass")
    assert (sparta.mention in server.prompt.content) == closed
    assert len(server.messages(channel=inbox)) == (not closed)


async def test_an_override_at_night_pings_in_the_morning(server):
    await server.start("corinthian-war")
    sparta, sent = server.players["sparta"], len(server.sent())
    await server.say(sparta, "me set", quiet_hours="22-6")
    await server.say(server.gm, "gm next", faces="6", reason="real dice")
    await server.env.advance_time(6 * HOUR - 60)
    assert sparta.id not in pinged(server, sent)
    await server.env.advance_time(2 * HOUR)
    assert pinged(server, sent).count(sparta.id) == 1


async def test_the_clock_stops_for_night_pause_and_downtime_and_then_only_tells_the_gm(server):
    await server.start("corinthian-war", settings={"clock": "6h"})
    await server.say(await server.mover(), "me set", quiet_hours="1-4")
    await server.env.advance_time(5 * HOUR)
    await server.say(server.gm, "gm pause")
    await server.env.advance_time(5 * HOUR)
    await server.say(server.gm, "gm resume")
    await server.env.advance_time(HOUR)
    await server.restart(down_for=7 * HOUR)
    await server.env.advance_time(3 * HOUR - 120)
    assert "⏰" not in server.story
    head, sent = (await server.look()).table.head, len(server.sent())
    await server.env.advance_time(HOUR)
    assert server.story.count("⏰") == 1
    assert pinged(server, sent) == [server.gm.id]
    assert (await server.look()).table.head == head


async def test_the_clock_stops_while_the_channel_cannot_be_told(server):
    await server.start("corinthian-war", settings={"clock": "1h", "timeout": "forfeit"})
    shut = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", shut, status=403, code=50013, times=1000)
    await server.do("pass")
    await server.env.advance_time(2 * HOUR)
    server.env.backend.faults.clear()
    await server.say(server.spectator, "status")
    await server.env.advance_time(HOUR - 120)
    assert not await server.over()
    await server.env.advance_time(180)
    assert await server.over()


async def test_a_new_prompt_does_not_delete_a_ping_that_may_be_unread(server):
    await server.start("corinthian-war")
    await server.say(server.gm, "gm resume")
    assert (await server.mover()).mention in server.story
    assert sum(bool(message.components) for message in server.messages()) == 1


async def test_the_clock_stops_while_a_player_is_away(server):
    await server.start("corinthian-war", settings={"clock": "1h"})
    await server.say(await server.mover(), "me set", days_away=1)
    await server.env.advance_time(DAY)
    assert "⏰" not in server.story
    await server.env.advance_time(HOUR)
    assert "⏰" in server.story


@pytest.mark.parametrize(
    ("scenario", "rule", "told"),
    [
        ("corinthian-war", "move", "The Alliance (out of time) passes"),
        ("300-spartans", "move", "a safe move"),
        ("corinthian-war", "forfeit", "Victory for Sparta, on time"),
    ],
)
async def test_a_table_can_choose_a_safe_move_or_a_forfeit(server, scenario, rule, told):
    await server.start(scenario, settings={"clock": "1h", "timeout": rule})
    late = await server.mover()
    await server.env.advance_time(HOUR)
    assert told in server.story
    assert await server.over() or await server.mover() is not late


async def test_a_players_games_are_listed_with_his_moves_first(server):
    await server.start("corinthian-war")
    waiting, server.channel = server.channel, server.guild.create_text_channel("later")
    await server.start("corinthian-war")
    await server.do("pass")
    first, second = (await server.say(server.players["alliance"], "game list")).split("\n")
    assert f"<#{waiting.id}>: **your move**" in first
    assert "waiting for Sparta" in second


async def test_forgetting_leaves_no_trace_in_the_file(server, database):
    await server.start("corinthian-war")
    leaver = server.person("Ephialtes")
    await server.say(server.gm, "gm seat", side="sparta", player=leaver)
    await server.say(server.gm, "gm appoint", member=leaver)
    await server.say(leaver, "gm next", faces="1", reason="real dice")
    await server.say(leaver, "me set", time_zone="Athens")
    await server.do("pass")
    await leaver.click(
        (await leaver.slash(server.channel, "me forget")).response, label="Forget me"
    )
    await server.restart()
    stored = b"".join(file.read_bytes() for file in database.parent.glob("keryx.db*"))
    traces = [b"Ephialtes", b"Europe/Athens", str(leaver.id).encode(), leaver.id.to_bytes(8)]
    assert [trace for trace in traces if trace in stored] == []
    assert (await server.look()).table.chair("sparta").computer
