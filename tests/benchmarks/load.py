"""The real process under load, and as its database grows. Linux only.

    python -m tests.benchmarks.load [STORED] [SECONDS] [PAGES]

Beside the crowd, ten games of computers alone and one crowded war are played throughout, and
board pages are open on the crowd's games. The stand-in for Discord, the players and the pages run
on the same machine, and take their share of it.
"""

import asyncio
import gc
import re
import sys
import time
from collections import Counter, defaultdict, deque
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from bot.app import LIBRARY
from bot.store.records import Status
from tests.benchmarks import archive
from tests.benchmarks.pages import Pages
from tests.support.hall import SCENARIOS, feet
from tests.support.process import hosting
from tests.support.site import local_address

ACTIVE = 500
PER_SECOND = 20
SECOND = [
    *["map", "look", "complete", "look", "move", "complete", "look", "panel", "complete", "look"]
    * 2
]
"""Each second's commands. A move that ends in no map gives way to a look if none is ready."""
LOOKS = ["status", "odds", "log", "dice", "rules", "help", "game list", "orders"]
COMPUTER_GAMES = 10
DRAWING_AHEAD = 20
"""Seconds between start-up and the first command."""
CROWDED = [
    ("play", {}),
    ("odds", {}),
    ("operate", {"objective": "Athens"}),
    ("map", {}),
    ("do", {}),
]
"""What the player to move in the crowded war asks, a second after each answer."""
NO_BACKUPS = {"KERYX_BACKUPS": "off"}
"""Or the day's one backup would always fall in the run."""
PULSE = Path(__file__).with_name("pulse.py").read_text()


class Crowd:
    def __init__(self, host, scripts):
        self.host, self.random = host, Random(1)
        self.scripts = {channel: deque(moves) for channel, moves in scripts.items()}
        self.idle = set(scripts)
        self.exchanges, self.maps, self.tally = [], [], Counter()

    async def send(self, kind):
        ready = [c for c in sorted(self.idle) if self._fits(self.scripts[c][0], kind)]
        if not ready:
            kind, ready = "look", sorted(self.idle)
        channel = self.random.choice(ready)
        self.tally[kind] += 1
        move, discord = self.scripts[channel][0], self.host.discord
        user = channel * 10 + move.seat
        self.idle.remove(channel)
        if kind == "complete":
            exchange = await discord.complete(user, channel, "do", "action")
        elif kind in {"look", "panel"}:
            name = "play" if kind == "panel" else self.random.choice(LOOKS)
            exchange = await discord.command(user, channel, name)
        else:
            exchange = await discord.command(user, channel, "do", action=move.line)
        self.exchanges.append(exchange)
        answer = await exchange.answer
        if kind in {"map", "move"}:
            assert "Played" in answer, answer
            self.maps += [(channel, step, exchange.sent) for step in move.maps]
            self.scripts[channel].popleft()
        if self.scripts[channel]:
            self.idle.add(channel)

    @staticmethod
    def _fits(move, kind):
        return kind not in {"map", "move"} or bool(move.maps) == (kind == "map")

    def map_delays(self):
        for channel, step, sent in self.maps:
            posts = self.host.discord.posts(channel)
            post = next(p for p in posts if p.files and step in feet(p.text))
            yield post.at - sent


async def computers_alone(host, scenario, seats, channels):
    """One game after another, on the crowd's own server."""
    for channel in channels:
        gm, ask = channel * 10, host.discord.ask
        await ask(gm, channel, "game new", scenario=scenario)
        for seat in seats:
            await ask(gm, channel, "game join", side=seat.id, computer="strategist")
        assert "begun" in await ask(gm, channel, "game start")
        status = "SELECT status FROM games WHERE channel = ?"
        while host.query(status, channel) != [(Status.OVER,)]:  # noqa: ASYNC110
            await asyncio.sleep(1)


async def crowded_war(host, channel, moves, waits):
    for move in moves:
        for name, options in CROWDED:
            given, started = {"action": move.line} if name == "do" else options, time.perf_counter()
            answer = await host.discord.ask(channel * 10 + move.seat, channel, name, **given)
            waits.append(time.perf_counter() - started)
            assert name != "do" or "Played" in answer, answer
            if name == "operate":
                await drop_draft(host, channel, move)
            await asyncio.sleep(1)


async def drop_draft(host, channel, move):
    [(record,)] = host.query("SELECT record FROM games WHERE channel = ?", channel)
    if '"draft"' in record:
        await host.discord.ask(channel * 10 + move.seat, channel, "undo")


def on_the_stored_server(host):
    host.discord.guilds = [str(archive.GUILD)]
    host.discord.guild_of = defaultdict(lambda: archive.GUILD)


async def under_load(folder, scripts, seconds, war, war_moves, open_pages):
    """`war` is the crowded war's channel, after which all are free."""
    seats = {name: LIBRARY.load(LIBRARY.find(name)).game.seats for name in SCENARIOS}
    async with hosting(folder) as host, Pages(host) as pages:
        on_the_stored_server(host)
        host.prelude = PULSE
        await host.start(KERYX_PUBLIC_URL=local_address().public, **NO_BACKUPS)
        weighing = asyncio.create_task(weigh(host, memory := []))
        await asyncio.gather(asyncio.sleep(DRAWING_AHEAD), pages.open(scripts, open_pages))
        begun, channels, war_waits = len(host.log), count(war + 1), []
        others = [asyncio.create_task(crowded_war(host, war, war_moves, war_waits))]
        others += [
            asyncio.create_task(computers_alone(host, scenario, seats[scenario], channels))
            for scenario in islice(cycle(SCENARIOS), COMPUTER_GAMES)
        ]
        gc.disable()  # or the stand-in's own collections would be timed too
        psutil.cpu_times_percent()
        crowd, started = Crowd(host, scripts), time.perf_counter()
        async with asyncio.TaskGroup() as group:
            for index, kind in enumerate(SECOND * seconds):
                await asyncio.sleep(started + index / PER_SECOND - time.perf_counter())
                group.create_task(crowd.send(kind))
        stopped, stolen = time.perf_counter(), psutil.cpu_times_percent().steal / 100
        for task in others:
            if not task.cancel():
                task.result()
        delays = [float(d) for d in re.findall(r"loop delay (\S+)", host.log[begun:])]
        [(games, steps)] = host.query(
            "SELECT count(*), sum(json_extract(record, '$.head')) FROM games WHERE channel > ?", war
        )
        pages.stop()
        for channel in scripts:
            await host.delivered(channel, patience=900)  # Replays wait for all else.
        replays = time.perf_counter() - stopped
        weighing.cancel()
        peak = max(memory) + mapped(host)
        assert "ERROR" not in host.log, host.log
    waits = [exchange.acknowledged - exchange.sent for exchange in crowd.exchanges]
    maps = list(crowd.map_delays())
    ended = sum(not moves for moves in crowd.scripts.values())
    print(f"{len(waits):,} commands in {seconds} s: {dict(crowd.tally)}; {ended} games ended")
    print(f"Acknowledged: 99% in {quantiles(waits, n=100)[98]:.3f} s, all in {max(waits):.3f} s")
    print(f"{len(maps)} maps: 95% in {quantiles(maps, n=100)[94]:.2f} s, all in {max(maps):.2f} s")
    print(pages.report())
    print(f"Computers alone: {steps:,} steps in {games} games")
    print(f"The crowded war: {len(war_waits)} answers, all in {max(war_waits, default=0):.2f} s")
    print(
        f"The event loop's longest delay: {max(delays, default=0) * 1000:.0f} ms;"
        f" {sum(delay > 0.1 for delay in delays)} were over 100 ms"
    )
    print(f"The last post, a replay as a rule, came {replays:.0f} s after the last command")
    print(f"Peak memory, with the annexes': {peak / 1024 / 1000:.0f} MB")
    print(f"Of the processors' time, {stolen:.0%} was taken by the machine's host")


async def weigh(host, memory):
    """Notes the resident bytes that the bot and its two annexes have to themselves."""
    processes = [psutil.Process(host.process.pid)]
    while True:
        if len(processes) < 3:
            processes[1:] = host.children()
        sizes = [process.memory_info() for process in processes]
        memory.append(sum(size.rss - size.shared for size in sizes))
        await asyncio.sleep(0.1)


def mapped(host):
    """The resident bytes of the files that they map, of which there is one copy."""
    files = Counter()
    for process in psutil.Process(host.process.pid), *host.children():
        files |= Counter({m.path: m.rss - m.anonymous for m in process.memory_maps()})
    return files.total()


async def at_rest(folder, scripts, stored):
    """Start-up, and the cost of a move by the length of its game's history."""
    async with hosting(folder) as host:
        on_the_stored_server(host)
        starts, costs = [], []
        for _ in range(5):
            started = time.perf_counter()
            await host.start(**NO_BACKUPS)
            starts.append(time.perf_counter() - started)
            await host.stop()
        await host.start(**NO_BACKUPS)
        for channel, moves in scripts.items():
            table = host.look(channel).table
            if table.scenario_id == "300-spartans" and len(moves) > 1:
                move, started = moves.pop(0), time.perf_counter()
                await host.discord.ask(channel * 10 + move.seat, channel, "do", action=move.line)
                costs.append((table.head, time.perf_counter() - started))
                await host.delivered(channel)
    print(f"{stored:,} games: start-up {median(starts):.2f} s;", end=" ")
    costs.sort()
    fifth = len(costs) // 5 or 1
    for some in costs[:fifth], costs[-fifth:]:
        steps, cost = map(median, zip(*some, strict=True))
        print(f"a move after {steps:.0f} steps {cost * 1000:.1f} ms;", end=" ")
    print()


def main(stored=30_000, seconds=300, pages=200):
    with TemporaryDirectory() as root:
        source = Path(root, "models.db")
        models = asyncio.run(archive.play_models(source))
        war = asyncio.run(archive.play_crowded_war(source, seconds // len(CROWDED) + 1))
        largest = Counter()
        for scenario, size in archive.sizes(source, models):
            largest[scenario] = max(largest[scenario], size)
        print(
            "Largest finished game:",
            {name: f"{size / 1e6:.2f} MB" for name, size in largest.items()},
        )
        for games in stored // 10, stored:
            with TemporaryDirectory() as folder:
                database = Path(folder, "keryx.db")
                scripts = archive.fill(database, source, models, games, min(ACTIVE, games))
                print(f"{games:,} games take {database.stat().st_size / 1e9:.1f} GB", flush=True)
                asyncio.run(at_rest(folder, scripts, games))
                if games == stored:
                    archive.add(database, source, war, games + 1)
                    asyncio.run(under_load(folder, scripts, seconds, games + 1, war.moves, pages))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
