"""Kill the real process at random moments during play, and check that nothing was lost.

    python -m tests.benchmarks.kills [KILLS]

Each game is then played again with the same secret and moves on a table that is never disturbed.
Both must have the same steps and rolls, and both channels the same posts in the same order.
"""

import asyncio
import re
import sys
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.chat.markup import parts
from bot.store.records import Status, Step
from bot.table.messages import PICTURE
from tests.support.hall import SCENARIOS, choose, opened
from tests.support.process import hosting, until


class Players:
    """They play one game of each scenario at a time, and remember what they were told."""

    def __init__(self, host, random):
        self.host, self.random = host, random
        self.channels = count(1)
        self.playing = {scenario: next(self.channels) for scenario in SCENARIOS}
        self.sent = defaultdict(dict)
        """By channel and step: the last line sent there, and whether the bot confirmed it."""
        self.tally = Counter()

    async def play(self, scenario):
        while True:
            channel = self.playing[scenario]
            await self.host.open(channel, scenario)
            sitting = self.host.look(channel)
            if sitting.table.status == Status.OVER:
                self.playing[scenario] = next(self.channels)
                continue
            head, sent = sitting.table.head, self.sent[channel]
            assert all(step < head for step, (_, confirmed) in sent.items() if confirmed)
            line = choose(sitting, self.random)
            sent[head] = line, False
            self.tally["sent"] += 1
            answer = await self.host.discord.ask(
                sitting.table.turn.user, channel, "do", action=line
            )
            if "Played" in answer:
                sent[head] = line, True
                self.tally["confirmed"] += 1
            else:
                assert "a lot at once" in answer, answer
            await asyncio.sleep(self.random.uniform(0, 0.6))


def owed(host):
    return host.query("SELECT count(*) FROM outbox")[0][0]


async def catch_up(host):
    """However long the backlog is, it must keep shrinking."""
    while backlog := owed(host):
        await until(lambda: owed(host) < backlog)


def _words(text):
    return text.replace(f"\n{PICTURE}", "")


def story(posts):
    """What lasts in a channel: not the prompt or the pinned standing, which are replaced."""
    return [
        (re.sub(r"\b(user\d+|Gorgo|\w+ player)\b", "NAME", _words(text)), bool(files))
        for text, files, controls in posts
        if not controls and not text.startswith("📌")
    ]


async def compare(host, channel, sent, folder):
    table = host.look(channel).table
    rows = host.query("SELECT record FROM steps WHERE game = ? ORDER BY number", table.id)
    steps = [Step.model_validate_json(record) for (record,) in rows]
    async with opened(Path(folder, f"{channel}.db")) as hall:
        with patch("bot.table.club.lobby.fresh_key", return_value=table.secrets[0].key):
            game = await hall.start(table.scenario_id, channel)
        for head, (line, confirmed) in sorted(sent.items()):
            if confirmed or head < table.head:
                assert (await game.table()).head == head
                await game.do(line)
        undisturbed = await game.steps()
        told = [(p.text, p.pictures, p.rows) for post in game.posts for p in parts(post)]
    assert [s.model_dump(exclude={"at"}) for s in steps] == [
        s.model_dump(exclude={"at"}) for s in undisturbed
    ]
    seen = story((post.text, post.files, post.controls) for post in host.discord.posts(channel))
    for ours, theirs in zip(seen, story(told), strict=True):
        assert ours == theirs, (ours, theirs)
    assert table.secrets[0].key not in host.log
    return {"steps": len(steps), "rolls": table.rolls, "posts": len(seen), "games": 1}


async def main(kills):
    random = Random(1)
    with TemporaryDirectory() as folder:
        async with hosting(folder) as host:
            players = Players(host, random)
            for _ in range(kills):
                await host.start()
                tasks = [asyncio.create_task(players.play(scenario)) for scenario in SCENARIOS]
                failed, _ = await asyncio.wait(tasks, timeout=random.uniform(0.05, 4))
                await asyncio.gather(*failed)
                for task in tasks:
                    task.cancel()
                await host.stop(kill=True)
                players.tally["kills with posts owed"] += bool(owed(host))
            players.tally["posts owed after the last"] = owed(host)
            await host.start()
            await catch_up(host)
            for channel, sent in players.sent.items():
                players.tally.update(await compare(host, channel, sent, folder))
            assert host.query("PRAGMA integrity_check") == [("ok",)]
            assert "ERROR" not in host.log, host.log
            print(f"{kills} kills, and nothing lost, doubled, changed or out of order")
            print(f"{dict(players.tally)}; {host.discord.repeats} posts repeated under their nonce")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200))
