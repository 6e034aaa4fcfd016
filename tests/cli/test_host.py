"""The real `keryx run`, against a stand-in for Discord on loopback."""

import asyncio

import pytest

from tests.benchmarks import hosting as drills
from tests.support.process import hosting
from tests.support.standin import TOKEN

DEAF = """
import asyncio, contextlib, discord
poll = discord.gateway.DiscordWebSocket.poll_event
async def deaf(socket):
    with contextlib.suppress(asyncio.CancelledError):
        await poll(socket)
discord.gateway.DiscordWebSocket.poll_event = deaf
"""


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "Set DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "a.wrong.token"}, "Reset the token"),
        ({"KERYX_SHARDS": "many"}, "must be auto"),
    ],
)
async def test_a_bad_setting_gets_one_sentence(tmp_path, settings, advice):
    async with hosting(tmp_path) as host:
        code, said = await host.keryx("run", **settings)
    assert code == 1
    assert advice in said
    assert len(said.splitlines()) == 1


async def test_it_runs_alone_plays_backs_up_and_stops_cleanly(tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\n", encoding="utf-8-sig")
    async with hosting(tmp_path) as host:
        await host.start(DISCORD_TOKEN="")
        await host.open(1, "corinthian-war")
        assert "Played" in await host.discord.ask(12, 1, "do", action="pass")
        await host.delivered(1)
        assert any(post.files for post in host.discord.posts(1) if "passes" in post.text)
        assert "already running" in (await host.keryx("run"))[1]
        assert (await host.keryx("backup", "copy.db"))[0] == 0
        assert await host.stop() == 0
        table, host.database = host.look(1).table, tmp_path / "copy.db"
        assert host.look(1).table == table
    assert "oauth2/authorize" in host.log
    assert TOKEN not in host.log
    assert table.secrets[0].key not in host.log


async def test_a_signal_that_discord_py_swallows_still_stops_it(tmp_path):
    async with hosting(tmp_path) as host:
        host.prelude = DEAF
        await host.start()
        assert await asyncio.wait_for(host.stop(), 60) == 0
    assert "Every game is saved" in host.log


async def test_a_start_at_which_everything_fails_once_is_ridden_out():
    await drills.run(drills.a_start_at_which_everything_fails_once)
