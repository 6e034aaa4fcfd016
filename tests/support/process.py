"""The real `keryx run`, in a process of its own that can reach nothing but the stand-in."""

import asyncio
import os
import sqlite3
import sys
import time
import zlib
from contextlib import asynccontextmanager, closing
from pathlib import Path

import psutil

from bot.app import LIBRARY
from bot.store.records import Entry, Step, Table
from bot.table.core.sitting import Sitting
from tests.support.standin import TOKEN, StandIn

_LAUNCH = """
import os, sys, discord, yarl
port = sys.argv.pop()
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gw")

def stay_local(event, args):
    if event in ("socket.getaddrinfo", "socket.connect"):
        host = args[0] if event == "socket.getaddrinfo" else args[1][0]
        assert host == "127.0.0.1", host

sys.addaudithook(stay_local)
from bot.app import main
from bot.chat import allowance
allowance.AT_ONCE = int(os.environ.get("CONNECTIONS_AT_ONCE", 1_000_000))  # for endless kills
main()
"""


class Host:
    """One installation: a database, a stand-in, and the process while it runs."""

    def __init__(self, folder, discord):
        self.folder, self.discord = Path(folder), discord
        self.database = self.folder / "keryx.db"
        self.log = ""
        self.process = None
        self.prelude = ""
        """Python to run in the process first."""

    async def launch(self, *command, **settings):
        environment = {"DISCORD_TOKEN": TOKEN, "KERYX_DATABASE": str(self.database)} | settings
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", self.prelude + _LAUNCH, *command, str(self.discord.port)),
            env=os.environ | environment,
            cwd=self.folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def keryx(self, *command, **settings):
        """Run a command to its end, and return its exit code and what it said."""
        process = await self.launch(*command, **settings)
        said, _ = await asyncio.wait_for(process.communicate(), 120)
        return process.returncode, said.decode()

    async def start(self, **settings):
        self.discord.ready.clear()
        self.process = await self.launch("run", **settings)
        self._listening = asyncio.create_task(self._listen(self.process))
        ready = asyncio.create_task(self.discord.ready.wait())
        await asyncio.wait([ready, self._listening], return_when=asyncio.FIRST_COMPLETED)
        assert ready.done(), self.log

    async def stop(self, kill=False):
        (self.process.kill if kill else self.process.terminate)()
        await asyncio.wait_for(self._listening, 120)
        return await self.process.wait()

    async def _listen(self, process):
        async for line in process.stdout:
            self.log += line.decode()

    def children(self):
        return psutil.Process(self.process.pid).children()

    def query(self, sql, *values):
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as database:
            return database.execute(sql, values).fetchall()

    def look(self, channel):
        """A channel's game, straight from the database; None if it has none."""
        for record, scenario, step, state in self.query(
            "SELECT games.record, text, steps.record, state FROM games"
            " JOIN scenarios ON digest = scenario LEFT JOIN steps"
            " ON game = id AND number = json_extract(games.record, '$.head') WHERE channel = ?",
            channel,
        ):
            system = LIBRARY.load(scenario)
            sitting = Sitting(Table.model_validate_json(record), lambda s=system: s, time.time())
            if step:
                step = Step.model_validate_json(step)  # noqa: PLW2901
                sitting.head = Entry(step=step, events=b"", state=zlib.decompress(state))
            return sitting
        return None

    async def open(self, channel, scenario):
        """Start a game, or finish starting it, with the users that `Hall` would seat."""
        gm = channel * 10
        if self.look(channel) is None:
            await self.discord.ask(gm, channel, "game new", scenario=scenario)
        for user, chair in enumerate(self.look(channel).table.chairs, gm + 1):
            if chair.empty:
                await self.discord.ask(user, channel, "game join", side=chair.seat)
        if not self.look(channel).table.head:
            await self.discord.ask(gm, channel, "game start")

    async def delivered(self, channel, patience=120):
        """Wait until a channel is owed nothing."""
        owed = "SELECT 1 FROM outbox JOIN games ON games.id = game WHERE channel = ?"
        await until(lambda: not self.query(owed, channel), patience)


async def until(condition, patience=120):
    async with asyncio.timeout(patience):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@asynccontextmanager
async def hosting(folder):
    async with StandIn() as discord:
        host = Host(folder, discord)
        try:
            yield host
        finally:
            if host.process and host.process.returncode is None:
                await host.stop(kill=True)
