"""The turn clock against an independent account, under all that people and hosts can do to it.

python -m tests.table.test_fair_clock SEEDS    runs more seeds
"""

import asyncio
import re
import sqlite3
import sys
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime, time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest

from bot.store.errors import StorageError
from bot.store.records import Origin
from bot.table.club import forgetting, profiles
from bot.table.commands import controls
from bot.table.core import codec, endings
from bot.table.gm import desk, overrule, relocation, rewind
from bot.table.medium import Blocked, Unreachable
from bot.table.play import moves, standing_orders, taps
from bot.table.service import Service
from bot.table.upkeep import orphans
from rules.core import Edit, Refusal, SegmentEnded
from tests.support.hall import UNDRAWN, Wall, choose, opened
from tests.support.timesheet import MINUTE, Timesheet

HOUR = 60 * MINUTE
ZONES = ["Europe/Berlin", "Asia/Tokyo", "America/Los_Angeles", "Asia/Kolkata"]
TREASURIES = {"corinthian-war": "sparta", "thebes-3p": "thebes"}
BOT = 1


class Channel(Wall):
    """A wall that can fail, and that notes what reaches people."""

    def __init__(self):
        super().__init__()
        self.failure = None
        self.behind = False
        self.refused = False
        self.news = []

    async def send(self, channel, message, nonce):
        self.behind = self.failure is not None
        if self.failure:
            self.refused |= isinstance(self.failure, Blocked)
            raise self.failure
        self.news.append((message.pings, message.text))
        return await super().send(channel, message, nonce)

    async def whisper(self, user, text, nonce):
        self.news.append(([user], text))
        return True


class World:
    """Each method whose name is in `ACTS` is something that can happen."""

    def __init__(self, hall, game, random, database):
        self.hall, self.game, self.random, self.database = hall, game, random, database
        self.wall, self.sheet = hall.wall, Timesheet()
        self.cut_off = False
        hall.referee.on_saved.append(self.follow)

    # Keeping the account

    async def observe(self, by=None):
        """`by` is whoever has just made or taken back a move himself."""
        game, sheet = self.game, self.sheet
        await self.hall.service.settled(1, game.channel)
        news, self.wall.news = self.wall.news, []
        self.sitting = await game.look()
        table, mover = self.sitting.table, sheet.mover
        if self.wall.refused or table.paused:
            sheet.may_know = sheet.surely_knows = self.wall.refused = False
        sheet.surely_knows &= not self.wall.behind
        calls = [(to, text) for to, text in news if re.search("(is|been) your move", text)]
        if by == mover or any(mover in to for to, _ in calls):
            sheet.tell()
        if mover and sheet.setting:
            for _, text in calls[-1:]:
                sheet.read(mover, text)
            sheet.check(table.member(mover).clock.used)

    def follow(self, saved):
        """Note for whom play has gone on in one change to the game, and whether it went back."""
        table, entries = saved.table, saved.changes.entries
        everyone, others, went_back = {member.user for member in table.members}, set(), False
        for entry in entries:
            step = entry.step
            if step.parent != step.number - 1 or step.origin in {Origin.UNDO, Origin.REWIND}:
                went_back = True
            if any(isinstance(e, SegmentEnded) for e in codec.decode(saved.game, entry.events)):
                others |= everyone
            if step.seat and (step.origin.chosen or entry is entries[0]):
                others |= everyone - {table.chair(step.seat).user}
        setting = table.settings.get("clock", "off")
        seconds = None if setting == "off" else int(setting[:-1]) * HOUR
        if any("⏰" in post.text for post in saved.changes.posts):
            self.sheet.run_out(self.hall.now)
        self.sheet.follow(table.turn.user if table.turn else None, seconds, others, went_back)

    async def minutes(self, count, awake=True):
        for _ in range(count):
            stopped = self.cut_off or self.wall.behind or self.sitting.table.paused
            self.sheet.pass_minute(self.hall.now, awake and not stopped)
            self.hall.now += MINUTE
            if awake:
                await self.hall.service.tick()
                await self.hall.service.settled(1, self.game.channel)
                if self.wall.news or self.wall.behind:
                    await self.observe()

    async def ask(self, caller, work, *args, moves_himself=False, **options):
        try:
            answer = await work(self.hall.referee, caller, *args, **options)
        except StorageError:
            raise
        except Refusal:
            return None
        self.sheet.seen[f"{work.__module__.rpartition('.')[2]}.{work.__name__}"] += 1
        await self.observe(caller.user if moves_himself else None)
        return answer

    async def confirm(self, work, *args):
        if preview := await self.ask(self.game.gm, work, *args):
            await self.ask(self.game.gm, controls.press, preview.buttons[0].control, [])

    def person(self, user):
        return replace(self.game.gm, user=user, name=f"Player {user}")

    @property
    def player(self):
        """The player to move, as a rule."""
        anyone = self.random.choice([*self.sitting.table.players, 11])
        return self.person((self.random.random() < 0.8 and self.sheet.mover) or anyone)

    @property
    def line(self):
        running = self.sitting.table.turn
        return choose(self.sitting, self.random) if running else "pass"

    # What players do

    async def move(self):
        await self.ask(self.player, moves.do, self.line, moves_himself=True)

    async def move_and_undo(self):
        player = self.player
        await self.ask(player, moves.do, self.line, moves_himself=True)
        await self.minutes(self.random.choice([0, 5]))
        await self.ask(player, moves.undo, moves_himself=True)

    async def look_on(self):
        await self.ask(
            self.player, *self.random.choice([[taps.open_panel], [profiles.watch, None]])
        )

    async def give_orders(self):
        order = self.random.choice(self.sitting.game.standing_orders)
        choice = self.random.choice(list(order.choices))
        await self.ask(self.player, standing_orders.give, order.key, choice, None, None)

    async def snooze(self):
        await self.ask(self.player, profiles.snooze)

    async def set_reminders(self):
        hours, by_dm = self.random.choice([0, 1, 24]), self.random.random() < 0.5
        await self.ask(self.player, profiles.update, remind_hours=hours, by_dm=by_dm)

    async def change_hours(self):
        player, random = self.player, self.random
        his = self.sheet.hours[player.user]
        old, zone = replace(his), random.choice(ZONES)
        dusk = datetime.fromtimestamp(self.hall.now, ZoneInfo(zone)).hour + random.randrange(3)
        his.zone, his.quiet = zone, random.choice([None, *[(dusk % 24, (dusk + 1) % 24)] * 3])
        quiet = "-".join(f"{time(hour):%I%p}" for hour in his.quiet or ()) or "off"
        answer = await self.ask(player, profiles.update, zone=zone, quiet=quiet)
        if his != old and "time runs out" in answer.text:
            self.sheet.tell()
            self.sheet.surely_knows = not self.wall.behind
            self.sheet.move.changed_hours = True
            self.sheet.read(player.user, answer.text)

    async def go_away(self):
        player, days = self.player, self.random.choice([0, 1 / 32, 1 / 16])
        self.sheet.hours[player.user].away_until = self.hall.now + days * 24 * HOUR if days else 0
        await self.ask(player, profiles.update, away_days=days)

    async def leave(self):
        player = self.player
        if self.random.random() < 0.5:
            await self.ask(player, endings.resign)
        elif len(self.sitting.table.players) > 1:
            self.sheet.hours.pop(player.user, None)
            await self.ask(player, forgetting.forget)
            self.sheet.moves.pop(player.user, None)

    # What the GM does

    async def pause(self):
        await self.ask(self.game.gm, desk.pause, "")
        await self.minutes(self.random.randrange(40))
        await self.random.choice([self.go_back, self.reseat, self.change_hours, self.look_on])()
        await self.ask(self.game.gm, desk.resume, "")

    async def go_back(self):
        step = str(max(self.sitting.table.head - self.random.randrange(1, 12), 1))
        await self.confirm(rewind.preview, self.random.choice([None, step]), "")

    async def overrule(self):
        for roll in [r for r in await self.game.rolls() if not (r.secret or r.lot)][-1:]:
            faces = " ".join(str(face % roll.sides + 1) for face in roll.faces)
            await self.confirm(overrule.preview, str(roll.number), faces, None, "")

    async def reseat(self):
        table = self.sitting.table
        chair = table.chair(table.turn.seat) if table.turn else table.chairs[0]
        for user in self.random.choice([11, 12, 15]), chair.user or 13:
            await self.ask(self.game.gm, desk.seat, chair.seat, (user, "Someone"), None, "")
            await self.minutes(self.random.choice([0, 10]))

    async def change_setting(self):
        for _ in range(self.random.choice([1, 2])):
            setting = self.random.choice(
                [("clock", clock) for clock in ("off", "1h", "1h", "1h", "2h", "3h")]
                + [("timeout", rule) for rule in ("move", "forfeit", "tell-gm")]
                + [("pace", "live"), ("pace", "correspondence")]
            )
            await self.ask(self.game.gm, desk.change_setting, *setting, "")

    async def step_in(self):
        side = TREASURIES.get(self.sitting.table.scenario_id, "sparta")
        command = self.random.choice(
            [
                [desk.act, self.line],
                [desk.fix_next, "3"],
                [desk.appoint, 19, "Simonides", False],
                [desk.set_field, Edit("treasury", side, str(self.random.randrange(9000)), False)],
            ]
        )
        await self.ask(self.game.gm, *command, "")

    async def end_and_reopen(self):
        await self.ask(self.game.gm, desk.end, None, "")
        await self.go_back()

    async def relocate(self):
        gm = replace(self.game.gm, channel=self.game.channel + 1)
        with suppress(Refusal):
            await relocation.relocate(self.hall.referee, gm, None, "1", "")
            self.game.gm, self.game.channel = gm, gm.channel
            self.sheet.seen["relocation.relocate"] += 1
        await self.observe()

    # What befalls the bot

    async def think(self):
        await self.minutes(self.random.choice([3, 10, 25, 50, 70]))

    async def sleep(self):
        self.sheet.excuse(1)
        await self.minutes(self.random.randrange(2, 300), awake=False)
        if self.random.random() < 0.5:
            await self.hall.service.tick()

    async def restart(self):
        hall, crashes = self.hall, self.random.random() < 0.5
        with patch.object(hall.referee.store.uptime, "beat", side_effect=StorageError("killed")):
            if crashes:
                self.sheet.excuse(10)
                await hall.service.close()
        await hall.service.close()
        await self.minutes(self.random.randrange(200), awake=False)
        hall.service = Service(self.database, UNDRAWN, self.wall, lambda: hall.now, 1)
        hall.referee = self.game.referee = hall.service.referee
        await hall.service.start()
        hall.referee.on_saved.append(self.follow)

    async def be_cut_off(self):
        self.cut_off = True
        await self.minutes(self.random.randrange(5, 70))
        self.cut_off = False

    async def lose_gateway(self):
        self.sheet.excuse(1)
        self.hall.service.disconnected()
        await self.be_cut_off()
        if self.random.random() < 0.3:
            await self.restart()
        self.hall.service.connected()

    async def lose_server(self):
        await self.hall.service.server_available(1, False)
        self.sheet.may_know = self.sheet.surely_knows = False
        await self.be_cut_off()
        await self.hall.service.server_available(1, True)

    async def be_removed(self):
        await orphans.call_roll(self.hall.referee, BOT, set())
        self.sheet.may_know = self.sheet.surely_knows = False
        await self.be_cut_off()
        await orphans.call_roll(self.hall.referee, BOT, {1})

    async def lock_database(self):
        self.sheet.excuse(11)
        with closing(sqlite3.connect(self.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            self.cut_off = True
            await self.minutes(self.random.choice([0, 15, 40]))
            with pytest.raises(StorageError):
                await self.ask(self.player, profiles.watch, None)
            await self.be_cut_off()

    async def fail_to_post(self):
        self.wall.failure = self.random.choice([Blocked("Allow it."), Unreachable("It is down")])
        await self.random.choice([self.move, self.go_back, self.snooze])()
        await self.minutes(self.random.randrange(5, 70))
        self.wall.failure = None
        await self.hall.service.nudge(self.game.channel)
        await self.hall.service.settled(1, self.game.channel)
        self.wall.behind = False


ACTS = {
    "think": 16,
    "move": 6,
    "move_and_undo": 4,
    "change_hours": 4,
    "go_back": 4,
    **dict.fromkeys(["go_away", "reseat", "change_setting", "step_in", "fail_to_post"], 3),
    **dict.fromkeys(["sleep", "restart", "lose_gateway", "lock_database", "pause", "overrule"], 2),
    **dict.fromkeys(["look_on", "give_orders", "snooze", "set_reminders", "relocate"], 1),
    **dict.fromkeys(["lose_server", "be_removed", "end_and_reopen", "leave"], 1),
}


async def live_through(seed, database, acts):
    random = Random(seed)
    with (
        patch("bot.table.posting.sending.QUICK_RETRIES", ()),
        patch("bot.store.database.BUSY_SECONDS", 0),
        patch("tests.support.hall.Wall", Channel),
    ):
        async with opened(database) as hall:
            game = await hall.start(["corinthian-war", "thebes-3p", "300-spartans"][seed % 3])
            world = World(hall, game, random, database)
            await orphans.call_roll(hall.referee, BOT, {1})
            await world.ask(game.gm, desk.change_setting, "clock", "1h", "")
            try:
                for act in random.choices(list(ACTS), list(ACTS.values()), k=acts):
                    await getattr(world, act if world.sitting.table.turn else "go_back")()
                    await world.observe()
                    world.sheet.seen[act] += 1
            finally:
                await hall.service.close()
    return world.sheet.seen


async def test_a_player_is_charged_only_and_always_for_time_in_which_he_could_move(
    tmp_path, caplog
):
    seen = Counter()
    for seed in range(3):
        seen += await live_through(seed, tmp_path / f"{seed}.db", 90)
    assert seen.keys() >= {*ACTS, "ran out", "went back to a used clock", "moves.undo"}
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


if __name__ == "__main__":
    total = Counter()
    for number in range(int(sys.argv[1])):
        with TemporaryDirectory() as folder:
            total += asyncio.run(live_through(number, Path(folder, "keryx.db"), 90))
    print(dict(total))
