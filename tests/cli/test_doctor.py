import asyncio
import math
import shutil
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.cli.environment import Settings
from bot.cli.presence import Presence
from bot.web.demo import served
from tests.benchmarks.hosting import RELEASE_1
from tests.cli.keryx import refusal, run
from tests.support.hall import UNDRAWN
from tests.support.site import local_address
from tests.support.standin import TOKEN, Fault, StandIn


@pytest.fixture(autouse=True)
def installed(database, monkeypatch):
    shutil.copy(RELEASE_1, database)
    monkeypatch.chdir(database.parent)
    monkeypatch.setenv("KERYX_DATABASE", str(database))
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)


@pytest.fixture
async def standin(database, monkeypatch):
    """Discord, and a bot that is running and connected."""
    async with StandIn() as standin:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{standin.port}/api/v10")
        command = {"id": "1", "application_id": "1", "name": "play", "description": "Play"}
        standin.commands = [command]
        with Presence(database).alone(""):
            Presence(database).beat(connected=True)
            yield standin


async def failures(*words):
    result = await asyncio.to_thread(run, "doctor", *words)
    failed = [line for line in result.stdout.splitlines() if not line.startswith("ok")]
    assert result.exit_code == bool(failed)
    assert TOKEN not in result.output
    return failed


@pytest.mark.parametrize(
    "pasted",
    ['"{}"', "'{}' ", "“{}”", " Bot {}\r", '"Bot {}"', 'bot "{}"', "<{}>", "{} # the test bot"],
)
def test_a_token_is_read_however_it_was_pasted(monkeypatch, pasted):
    monkeypatch.setenv("DISCORD_TOKEN", pasted.format(TOKEN.replace("for-", "for-\n")))
    assert Settings.read().token == TOKEN


@pytest.mark.parametrize(
    ("token", "advice"),
    [
        ('""', "Set DISCORD_TOKEN"),
        ("123456789012345678", "application's id"),
        ("ab" * 32, "public key"),
        ("aB-_" * 8, "client secret"),
        ("your-token", "not a whole token"),
        ("a.b.c…", "no token has"),
        ("a.wrong.token", "Reset the token"),
    ],
)
async def test_what_is_not_the_token_is_called_what_it_is(standin, monkeypatch, token, advice):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    [failure] = await failures()
    assert advice in failure


@pytest.mark.parametrize("channel", ["5", "<#5>", "https://discord.com/channels/1000/5/77"])
async def test_a_picture_is_posted_edited_pinned_and_removed(standin, database, channel):
    assert await failures(channel) == []
    asked = [line.split()[0] for line in standin.requests if "/channels/5/" in line]
    assert asked == ["POST", "PATCH", "PUT", "DELETE"]
    assert (standin.posts(5), standin.logins) == ([], 0)
    assert database.read_bytes() == RELEASE_1.read_bytes()


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (Fault("POST /channels", 404, 10003), "no such channel"),
        (Fault("POST /channels", 403, 50013, only_files=True), "Attach Files"),
        (Fault("PUT /channels", 403, 50013), "Pin Messages"),
        (Fault("GET /users/@me", 503, times=math.inf), "having trouble"),
    ],
)
async def test_each_failure_has_its_cure_and_leaves_no_post(standin, fault, advice):
    standin.faults.append(fault)
    [failure] = await failures("5")
    assert advice in failure
    assert standin.posts(5) == []


async def test_held_posts_and_an_old_backup_are_named(standin, database):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE games SET record = json_set(record, '$.trouble', 'Unlock it.')")
    (folder := database.with_name("keryx-backups")).mkdir()
    shutil.copy(database, folder / "keryx-2020-01-01-000000-scheduled.db")
    posts, backup = await failures()
    assert "Game 1, in channel 1" in posts
    assert posts.endswith("held. Unlock it.")
    assert "overdue" in backup


def test_health_wants_a_bot_that_is_both_running_and_connected(database):
    presence = Presence(database)
    with presence.alone(""):
        assert "not in touch" in refusal("health")
        presence.beat(connected=True)
        assert run("health").exit_code == 0
    assert "not running" in refusal("health")
    assert "link or its id" in refusal("doctor", "#general")


async def test_the_board_page_is_asked_for_as_a_browser_would(standin, monkeypatch, tmp_path):
    monkeypatch.setenv("KERYX_PUBLIC_URL", "http://keryx.test")
    assert "must begin with https" in refusal("run")
    assert "must begin with https" in (await failures())[0]
    address = local_address()
    monkeypatch.setenv("KERYX_PUBLIC_URL", address.public)
    assert "Nothing answers" in (await failures())[0]
    async with served(tmp_path / "demo.db", UNDRAWN, port=address.port):
        assert not await failures()
    monkeypatch.setenv("KERYX_PUBLIC_URL", f"http://127.0.0.1:{standin.port}")
    assert "is not Keryx" in (await failures())[0]
