"""Fault drills for the real process, against a stand-in for Discord. Linux only.

python -m tests.benchmarks.faults [DRILL]...
"""

import asyncio
import math
import resource
import signal
import sqlite3
import sys
import time
from contextlib import closing
from random import Random
from tempfile import TemporaryDirectory

from tests.support.hall import choose, feet
from tests.support.process import hosting, until
from tests.support.standin import TOKEN, Fault

HERE, THERE, ELSEWHERE = 1, 2, 3
POSTING = f"POST /channels/{HERE}/messages"
RANDOM = Random(1)


async def move(host, channel=HERE):
    sitting = host.look(channel)
    line = choose(sitting, RANDOM)
    return await host.discord.ask(sitting.table.turn.user, channel, "do", action=line)


async def play_a_segment(host, channel=HERE):
    """Returns the step at the foot of the post that the segment is owed."""
    before = host.look(channel).head.step.segment_after
    while (after := host.look(channel).head.step.segment_after) == before:
        assert "Played" in await move(host, channel)
    return after


async def told(host, foot, channel=HERE):
    """The one post with this foot, once the channel has all that it is owed."""
    await host.delivered(channel)
    posts = host.discord.posts(channel)
    assert posts[-1].controls
    post, *rebellions = [post for post in posts if foot in feet(post.text)]
    assert all(other.text != post.text and "### 🔥" in other.text for other in rebellions)
    return post


async def rate_limits(host):
    host.discord.faults += [Fault(POSTING, 429, times=7), Fault("PATCH /webhooks", 429, times=2)]
    assert (await told(host, await play_a_segment(host))).files


async def server_errors(host):
    host.discord.faults += [Fault(POSTING, 503, times=2), Fault(POSTING, 500, times=2)]
    assert (await told(host, await play_a_segment(host))).files


async def a_post_whose_receipt_is_lost(host):
    host.discord.faults.append(Fault(POSTING, 503, only_files=True, after_writing=True))
    await told(host, await play_a_segment(host))
    assert host.discord.repeats


async def a_dropped_gateway(host):
    await host.discord.drop_gateway()
    await host.discord.ready.wait()
    await told(host, await play_a_segment(host))


async def _expired(host, fault, logged):
    """Whether a move whose interaction expires is played."""
    host.discord.faults.append(fault)
    sitting = host.look(HERE)
    await host.discord.command(sitting.table.turn.user, HERE, "do", action=choose(sitting, RANDOM))
    await until(lambda: logged in host.log)
    played = host.look(HERE).table.head > sitting.table.head
    await told(host, await play_a_segment(host))
    return played


async def an_interaction_that_expired_unacknowledged(host):
    assert not await _expired(host, Fault("/callback", 404, 10062), "expired")


async def an_interaction_that_expired_unanswered(host):
    assert await _expired(host, Fault("PATCH /webhooks", 401, 50027), "was lost")


async def deleted_messages(host):
    host.discord.channels[HERE].clear()
    foot = await play_a_segment(host)
    await until(lambda: any(post.pinned for post in host.discord.posts(HERE)))
    await told(host, foot)


async def a_deleted_channel(host):
    host.discord.faults.append(Fault(rf"/channels/{HERE}\b", 404, 10003, times=math.inf))
    foot = await play_a_segment(host)
    await until(lambda: host.look(HERE).table.trouble)
    listed = await host.discord.ask(HERE * 10, ELSEWHERE, "game list")
    assert "/gm relocate" in listed, listed
    # The stand-in keeps no list of members, whose sight of the new channel would be checked.
    host.discord.faults.append(Fault("GET /guilds/.*/members/", 404, 10007, times=math.inf))
    await host.discord.ask(HERE * 10, ELSEWHERE, "gm relocate")
    assert (await told(host, foot, ELSEWHERE)).files


async def _blocked(host, status, code, advice):
    host.discord.faults.append(Fault(f"/channels/{HERE}/", status, code, times=math.inf))
    foot = await play_a_segment(host)
    await until(lambda: host.look(HERE).table.trouble)
    assert advice in await host.discord.ask(99, HERE, "status")
    await until(lambda: any(advice in dm.text for dm in host.discord.dms(HERE * 10)))
    host.discord.faults.clear()
    await host.discord.ask(99, HERE, "status")
    assert (await told(host, foot)).files
    assert advice not in await host.discord.ask(99, HERE, "status")


async def an_archived_thread(host):
    await _blocked(host, 400, 50083, "Reopen it")


async def a_locked_thread(host):
    await _blocked(host, 403, 160005, "Unlock it")


async def no_permission_to_post(host):
    await _blocked(host, 403, 50013, "Send Messages")


async def no_permission_to_see(host):
    await _blocked(host, 403, 50001, "View Channel")


async def a_private_thread(host):
    await _blocked(host, 403, 50001, "mention Keryx in it")


async def too_many_threads(host):
    await _blocked(host, 400, 160006, "too many active threads")


async def sending_turned_off(host):
    await _blocked(host, 403, 40004, "turned off sending")


async def automod(host):
    await _blocked(host, 400, 200000, "AutoMod")


async def a_permission_that_comes_back_unannounced(host):
    host.discord.faults.append(Fault(POSTING, 403, 50013, times=math.inf))
    foot = await play_a_segment(host)
    await until(lambda: host.look(HERE).table.trouble)
    await host.stop()
    host.discord.faults.clear()
    await host.start()
    assert (await told(host, foot)).files


async def cloudflare(host):
    host.discord.faults.append(Fault(POSTING, 403, 40333, only_files=True))
    assert (await told(host, await play_a_segment(host))).files


async def a_rate_limited_edit(host):
    """The prompt goes at once, and the standing is replaced."""
    await host.delivered(HERE)
    await until(lambda: not host.look(HERE).table.chores)
    before = host.look(HERE).table
    edit = f"PATCH /channels/{HERE}/messages/{before.pinned_message}"
    host.discord.faults.append(Fault(edit, 429, 30046, times=99, retry_after=3600))
    change = {"field": "treasury", "target": "sparta", "value": "1234", "reason": "a drill"}
    await host.discord.ask(HERE * 10, HERE, "gm set", **change)
    await until(lambda: host.discord.faults[-1].times < 99)
    assert host.look(HERE).table.prompt_message != before.prompt_message

    def standing():
        return ["1,234" in post.text for post in host.discord.posts(HERE) if post.pinned]

    await until(lambda: standing() == [True])


async def an_acknowledgement_whose_receipt_is_lost(host):
    host.discord.faults.append(Fault("/callback", 400, 40060, after_writing=True))
    assert "Played" in await move(host)


async def commands_without_the_bot(host):
    host.discord.guild_of[THERE] = 2000
    answer = await host.discord.ask(THERE * 10, THERE, "game new", scenario="corinthian-war")
    assert "not Keryx itself" in answer
    assert "oauth2/authorize" in answer
    assert host.look(THERE) is None


async def _uncharged(host, outage):
    """The mover's clock, once it has run through an outage, shows no more than the rest."""
    await host.discord.ask(HERE * 10, HERE, "game settings", setting="clock", value="1h")
    await until(lambda: host.look(HERE).table.turn.clock_from)
    turn = host.look(HERE).table.turn
    lasted = await outage()
    await host.discord.ask(99, HERE, "watch")
    used = host.look(HERE).table.member(turn.user).clock.used
    assert used <= time.time() - turn.clock_from - lasted


async def a_clock_without_a_gateway(host):
    async def outage():
        host.discord.refuse_gateway = math.inf
        await host.discord.drop_gateway()
        await asyncio.sleep(3)
        host.discord.refuse_gateway = 0
        await host.discord.ready.wait()
        return 3

    await _uncharged(host, outage)


async def a_clock_off_the_server(host):
    async def outage():
        await host.discord.remove_bot()
        await until(lambda: host.look(HERE).table.orphaned)
        await asyncio.sleep(3)
        await host.discord.add_bot()
        await until(lambda: not host.look(HERE).table.orphaned)
        return 3

    await _uncharged(host, outage)


async def a_clock_on_a_sleeping_host(host):
    async def outage():
        host.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(80)
        host.process.send_signal(signal.SIGCONT)
        await asyncio.sleep(10)  # in which discord.py may connect anew
        return 80

    await _uncharged(host, outage)


async def no_permission_to_attach(host):
    host.discord.faults.append(Fault(POSTING, 403, 50013, times=math.inf, only_files=True))
    assert "Attach Files" in (await told(host, await play_a_segment(host))).text


async def an_image_too_large(host):
    host.discord.faults.append(Fault(POSTING, 413, 40005, times=math.inf, only_files=True))
    assert not (await told(host, await play_a_segment(host))).files


async def one_failing_channel_among_others(host):
    host.discord.faults.append(Fault(POSTING, 500, times=math.inf))
    stuck = await play_a_segment(host)
    await host.open(THERE, "300-spartans")
    await told(host, await play_a_segment(host, THERE), THERE)
    assert all(stuck not in feet(post.text) for post in host.discord.posts(HERE))
    host.discord.faults.clear()
    await told(host, stuck)


async def _refused(host, cause):
    head = host.look(HERE).table.head
    answer = await move(host)
    assert "Nothing was changed" in answer
    assert cause in answer
    assert host.look(HERE).table.head == head


async def a_full_disk(host):
    unlimited = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
    await _refused(host, "disk is full")
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, unlimited)
    await told(host, await play_a_segment(host))


async def a_locked_database(host):
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await _refused(host, "locked")
    await told(host, await play_a_segment(host))


async def a_database_locked_after_a_post_is_sent(host):
    host.discord.faults.append(Fault(POSTING, 429, only_files=True, retry_after=2))
    foot = await play_a_segment(host)
    await until(lambda: not host.discord.faults[-1].times)
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await until(lambda: host.log.count("are held") >= 2)
    await told(host, foot)
    assert not host.discord.repeats


async def a_second_process(host):
    code, said = await host.keryx("run")
    assert code
    assert "already running" in said
    await told(host, await play_a_segment(host))


async def a_database_from_a_newer_version(host):
    await host.stop()
    with closing(sqlite3.connect(host.database)) as database:
        database.execute("PRAGMA user_version = 999")
    code, said = await host.keryx("run")
    assert code
    assert "newer version" in said


async def sigterm_with_posts_owed(host):
    foot = await play_a_segment(host)
    assert await host.stop() == 0
    await host.start()
    assert (await told(host, foot)).files


async def a_backup_during_play(host):
    copy, heads = host.folder / "copy.db", [host.look(HERE).table.head]
    backup = asyncio.create_task(host.keryx("backup", str(copy)))
    while not backup.done():
        await move(host)
        heads.append(host.look(HERE).table.head)
        await asyncio.sleep(0.5)  # or the game would be over first
    assert backup.result()[0] == 0
    await host.stop()
    host.database = copy
    assert host.query("PRAGMA integrity_check") == [("ok",)]
    [(steps,)] = host.query("SELECT count(*) FROM steps")
    assert host.look(HERE).table.head == steps
    assert steps in heads
    await host.start()
    assert "Played" in await move(host)
    await host.delivered(HERE)


async def a_flood(host):
    floods = [host.discord.ask(99, HERE, "map") for _ in range(300)]
    assert sum("a lot at once" in answer for answer in await asyncio.gather(*floods)) > 150
    await told(host, await play_a_segment(host))


async def two_shards(host):
    await host.stop()
    logins = host.discord.logins
    await host.start(KERYX_SHARDS="2")
    await until(lambda: host.discord.logins == logins + 2)
    await told(host, await play_a_segment(host))
    assert await host.stop() == 0


DRILLS = [
    *(rate_limits, server_errors, a_post_whose_receipt_is_lost, a_dropped_gateway),
    *(an_interaction_that_expired_unacknowledged, an_interaction_that_expired_unanswered),
    *(deleted_messages, a_deleted_channel, an_archived_thread, a_locked_thread),
    *(no_permission_to_post, no_permission_to_see, no_permission_to_attach, an_image_too_large),
    *(one_failing_channel_among_others, a_full_disk, a_locked_database, a_second_process),
    *(a_database_from_a_newer_version, sigterm_with_posts_owed, a_backup_during_play),
    *(a_flood, two_shards, a_private_thread, too_many_threads, sending_turned_off, automod),
    *(a_permission_that_comes_back_unannounced, cloudflare, a_rate_limited_edit),
    *(an_acknowledgement_whose_receipt_is_lost, commands_without_the_bot),
    *(a_database_locked_after_a_post_is_sent, a_clock_without_a_gateway, a_clock_off_the_server),
    a_clock_on_a_sleeping_host,
]


async def run(*drills):
    with TemporaryDirectory() as folder:
        async with hosting(folder) as host:
            await host.start()
            await host.open(HERE, "corinthian-war")
            await host.delivered(HERE)
            await until(lambda: not host.look(HERE).table.chores)
            secret = host.look(HERE).table.secrets[0].key
            try:
                for drill in drills:
                    host.discord.faults.clear()
                    await drill(host)
                assert TOKEN not in host.log
                assert secret not in host.log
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
