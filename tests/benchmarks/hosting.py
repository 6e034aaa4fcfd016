"""A host's troubles, drilled on the real process against a stand-in for Discord. Linux only.

python -m tests.benchmarks.hosting [DRILL]...
"""

import asyncio
import math
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.table.core.dice import commitment
from tests.support.process import hosting, until
from tests.support.standin import TOKEN, Fault

HERE = 1
MONTH = 31 * 86400
RELEASE_1 = Path(__file__).parents[1] / "store" / "release-1.db"


async def open_a_game(host):
    await host.open(HERE, "corinthian-war")
    await host.delivered(HERE)


async def plays(host):
    mover = host.look(HERE).table.turn.user
    assert "Played" in await host.discord.ask(mover, HERE, "do", action="pass")
    await host.delivered(HERE)


async def refused(host, advice, **settings):
    code, said = await host.keryx("run", **settings)
    assert code == 1
    assert advice in said.splitlines()[-1], said
    assert "Traceback" not in said


def write(host, sql):
    with closing(sqlite3.connect(host.database)) as database, database:
        database.execute(sql)


async def a_start_at_which_everything_fails_once(host):
    host.discord.faults += [
        Fault("GET /users/@me$", 503),
        Fault("PUT /applications", 400, 30034, times=math.inf),
    ]
    host.discord.refuse_gateway = 1
    await host.start(DISCORD_TOKEN=f'"Bot {TOKEN}" ', KERYX_DATABASE=f'"{host.database}"')
    assert "no game" in await host.discord.ask(99, HERE, "status")
    assert host.log.count("Discord is having trouble (503)") >= 2
    assert "as many commands as Discord allows" in host.log
    assert f"NEW AND EMPTY: {host.database}" in host.log
    assert await host.stop() == 0


async def an_address_that_discord_turns_away(host):
    host.discord.faults.append(Fault("GET /users/@me$", 403, 40333, times=2))
    await host.start()
    assert "turning this machine's address away" in host.log


async def a_sync_that_is_rate_limited_for_a_day(host):
    host.discord.faults.append(Fault("PUT /applications", 429, 30034, retry_after=80_000))
    await host.start()
    assert "did not take the list of commands" in host.log
    await open_a_game(host)


async def shards_whose_first_connection_fails(host):
    host.discord.faults.append(Fault("GET /gateway/bot", 503))
    host.discord.refuse_gateway = 1
    await host.start(KERYX_SHARDS="'Auto'")
    await until((host.folder / "keryx.db.pulse").exists)
    await open_a_game(host)


async def a_gateway_that_refuses_the_login(host):
    for code, advice in (4004, "Reset the token"), (4011, "KERYX_SHARDS=auto"):
        host.discord.close_with = code
        await refused(host, advice)


async def an_application_that_sends_its_commands_elsewhere(host):
    host.discord.application["interactions_endpoint_url"] = "https://example.invalid/"
    await host.start()
    await until(lambda: "Clear Interactions Endpoint URL" in host.log)


async def a_database_that_is_locked_at_the_start(host):
    await host.start()
    await host.stop()
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        starting = asyncio.create_task(host.start())
        await until(lambda: "has locked it" in host.log)
    await starting
    await open_a_game(host)


async def a_database_that_cannot_be_used(host):
    host.database.write_text("Go, tell the Spartans. " * 50)
    await refused(host, "keryx restore")
    await refused(host, "is a folder", KERYX_DATABASE=str(host.folder))
    await refused(host, "set KERYX_DATABASE", KERYX_DATABASE=str(host.database / "keryx.db"))


async def a_crash_loop(host):
    for _ in range(2):
        await host.start(CONNECTIONS_AT_ONCE="2")
        await host.stop(kill=True)
    starting = asyncio.create_task(host.start(CONNECTIONS_AT_ONCE="2"))
    await until(lambda: "connected very often" in host.log)
    await asyncio.sleep(2)
    assert host.discord.logins == 2
    starting.cancel()
    assert await host.stop() == 0


async def a_health_check(host):
    pulse = host.folder / "keryx.db.pulse"
    await host.start()
    await until(pulse.exists)
    assert (await host.keryx("health"))[0] == 0
    host.discord.refuse_gateway = math.inf
    await host.discord.drop_gateway()
    await until(lambda: not pulse.exists())
    code, said = await host.keryx("health")
    assert (code, "not in touch" in said) == (1, True)
    host.discord.refuse_gateway = 0
    await until(pulse.exists)
    await host.stop(kill=True)
    code, said = await host.keryx("health")
    assert (code, "not running" in said) == (1, True)


async def a_doctor_beside_the_running_bot(host):
    await host.start()
    await open_a_game(host)
    code, said = await host.keryx("doctor", "2")
    assert (code, host.discord.logins) == (0, 1), said
    host.discord.faults.append(Fault(f"/channels/{HERE}/", 403, 50013, times=math.inf))
    await host.discord.ask(host.look(HERE).table.turn.user, HERE, "do", action="pass")
    await until(lambda: host.look(HERE).table.trouble)
    code, said = await host.keryx("doctor")
    assert (code, "held" in said, "Send Messages" in said) == (1, True, True), said


async def _a_month_after_a_removal(host):
    await host.start()
    await open_a_game(host)
    await until(lambda: host.query("SELECT 1 FROM servers"))
    await host.stop()
    listed, host.discord.guilds = host.discord.guilds, []
    await host.start()
    await until(lambda: host.look(HERE).table.orphaned)
    await host.stop()
    write(host, f"UPDATE servers SET gone_since = gone_since - {MONTH}")
    return listed


async def a_server_that_removed_the_bot_while_it_was_down(host):
    await _a_month_after_a_removal(host)
    await host.start()
    await until(lambda: host.look(HERE) is None)


async def a_server_that_took_the_bot_back_while_it_was_down(host):
    host.discord.guilds = await _a_month_after_a_removal(host)
    await host.start()
    await until(lambda: host.look(HERE).table.orphaned is None)
    await plays(host)


async def another_bots_token(host):
    listed = await _a_month_after_a_removal(host)
    ours, host.discord.bot = host.discord.bot, host.discord.bot | {"id": "2000"}
    await host.start()
    await until(lambda: "the right bot's" in host.log)
    await host.stop()
    host.discord.bot, host.discord.guilds = ours, listed
    await host.start()
    await until(lambda: host.look(HERE).table.orphaned is None)
    await plays(host)


async def _put_back(host, how):
    await host.start()
    await open_a_game(host)
    assert (await host.keryx("backup", "copy.db"))[0] == 0
    assert "already running" in (await host.keryx("restore", "copy.db"))[1]
    await plays(host)
    await host.discord.ask(11, HERE, "game resign")
    await host.delivered(HERE)
    await host.stop(kill=True)
    await how()
    await host.start()
    await host.delivered(HERE)
    _, secret = host.look(HERE).table.secrets
    assert any(commitment(secret.key) in post.text for post in host.discord.posts(HERE))
    assert host.discord.posts(HERE)[-1].controls
    await plays(host)
    assert not host.discord.repeats
    assert host.query("PRAGMA integrity_check") == [("ok",)]


async def a_restore(host):
    await _put_back(host, lambda: host.keryx("restore", "copy.db"))


async def a_backup_copied_over_a_killed_database(host):
    await _put_back(
        host, lambda: asyncio.to_thread(shutil.copy, host.folder / "copy.db", host.database)
    )


async def an_upgrade_and_then_a_lost_database(host):
    shutil.copy(RELEASE_1, host.database)
    await host.start()
    assert "Upgrading the database" in host.log
    await host.stop()
    host.database.unlink()
    await host.start()
    await until(lambda: "keryx restore " in host.log)
    await host.stop()
    backup = host.log.split("keryx restore ")[1].split()[0]
    assert "Restored 4 games" in (await host.keryx("restore", backup))[1]
    await host.start()
    await until(lambda: len(host.look(HERE).table.secrets) == 2)


async def a_scheduled_backup(host):
    await host.start()
    await open_a_game(host)
    await host.stop()
    await host.start(KERYX_BACKUPS=str(host.database / "nowhere"))
    await until(lambda: "THE BACKUP FAILED" in host.log)
    await plays(host)
    await host.stop()
    await host.start()
    await until(lambda: "Backed up the database" in host.log)
    assert "is sound: " in (await host.keryx("doctor"))[1]


DRILLS = [
    *(a_start_at_which_everything_fails_once, an_address_that_discord_turns_away),
    *(a_sync_that_is_rate_limited_for_a_day, shards_whose_first_connection_fails),
    *(a_gateway_that_refuses_the_login, an_application_that_sends_its_commands_elsewhere),
    *(a_database_that_is_locked_at_the_start, a_database_that_cannot_be_used, a_crash_loop),
    *(a_health_check, a_doctor_beside_the_running_bot),
    a_server_that_removed_the_bot_while_it_was_down,
    *(a_server_that_took_the_bot_back_while_it_was_down, another_bots_token),
    *(a_restore, a_backup_copied_over_a_killed_database, an_upgrade_and_then_a_lost_database),
    a_scheduled_backup,
]


async def run(drill):
    with TemporaryDirectory() as folder:
        async with hosting(folder) as host:
            try:
                await drill(host)
                assert TOKEN not in host.log
                assert "Traceback" not in host.log
                assert "Reference" not in host.log
            except BaseException:
                print(host.log)
                raise


if __name__ == "__main__":
    for drill in DRILLS:
        if drill.__name__ in (sys.argv[1:] or [drill.__name__]):
            started = time.perf_counter()
            asyncio.run(run(drill))
            print(
                f"held: {drill.__name__.replace('_', ' ')} ({time.perf_counter() - started:.0f} s)"
            )
