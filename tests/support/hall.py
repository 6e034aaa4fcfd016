"""The table with no Discord around it: posts go into a list, and the clock is set by the test."""

import json
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from io import BytesIO
from itertools import count

from PIL import Image

from bot.store.records import Status
from bot.systems.ancients import AncientsSystem
from bot.systems.peloponnesian import PeloponnesianSystem
from bot.table.club import lobby
from bot.table.commands import catalogue, controls
from bot.table.core import history
from bot.table.core.sitting import Caller
from bot.table.library import Library
from bot.table.medium import Medium
from bot.table.play import moves
from bot.table.service import Service
from bot.table.watching import export
from renders.picture import Picture

SCENARIOS = ["corinthian-war", "thebes-2p", "thebes-3p", "300-spartans"]
NEW_YEAR = 1_767_225_600


class Undrawn:
    """A game system whose maps are blank, for tests that never look at one."""

    def draw(self, *_):
        Image.new("RGB", (8, 8)).save(blank := BytesIO(), "JPEG")
        return Picture(blank.getvalue(), "map.jpg", "A blank map")

    def warm_up(self, *_):
        return None

    draw_part = draw
    draw_draft = draw_hand = warm_up


class UndrawnWar(Undrawn, PeloponnesianSystem):
    pass


class UndrawnBattle(Undrawn, AncientsSystem):
    pass


UNDRAWN = Library([UndrawnWar, UndrawnBattle])


def feet(text):
    """The step at the foot of each part of a post."""
    return [int(step) for step in re.findall(r"^-# (?:.* · s|S)tep (\d+)$", text, re.MULTILINE)]


class Wall(Medium):
    """A medium that keeps what it is sent."""

    def __init__(self):
        self.posts = {}
        self._ids = count(1)
        self.threads = {}
        self.hidden, self.gone, self.leavers = set(), set(), set()
        """Pairs of a channel and someone who cannot see it; channels; users."""

    async def hides(self, channel, user):
        return (channel, user) in self.hidden

    async def sight(self, server, user, channels):
        return {c: (c, user) not in self.hidden for c in channels if c not in self.gone}

    async def has_left(self, server, user):
        return user in self.leavers

    async def open_thread(self, channel, name):
        self.threads[thread := 1000 + len(self.threads)] = name
        return thread

    async def send(self, channel, message, nonce):
        self.posts[number := next(self._ids)] = channel, message
        return number

    async def edit(self, channel, message_id, message):
        self.posts[message_id] = channel, message
        return True

    async def delete(self, channel, message_id):
        self.posts.pop(message_id, None)

    async def pin(self, channel, message_id):
        return True

    async def whisper(self, user, text, nonce):
        return False


class Hall:
    def __init__(self, database, library, seed):
        self.now = NEW_YEAR
        self.expects_errors = False
        self.wall = Wall()
        self.service = Service(database, library, self.wall, lambda: self.now, seed)
        self.referee = self.service.referee

    def stay_up(self, seconds):
        """Let time pass with the bot running. To move `now` alone is an outage."""
        until = self.now + seconds
        while self.now < until:
            self.now = min(self.now + 60, until)
            self.referee.store.uptime.stir(self.now)

    async def start(self, scenario, channel=1, pace="correspondence", computers=()):
        """A game with a GM who does not play, and a person in each seat."""
        game = Party(self, channel)
        text = scenario if "\n" in scenario else self.referee.library.find(scenario)
        await game.ask(game.gm, lobby.open_game, text, pace)
        for chair in (await game.table()).chairs:
            if chair.seat in computers:
                await game.ask(game.gm, lobby.join, chair.seat, computers[chair.seat])
            else:
                await game.ask(await game.player(chair.seat), lobby.join, chair.seat)
        await game.ask(game.gm, lobby.start)
        return game


class Players:
    """Plays on, for a subclass that can `look` at its game and `do` a line."""

    async def play(self, random, until=None, most=100_000, skilled=False):
        """Play at random, or as the strategist would, until `until(sitting)` or the end."""
        for _ in range(most):
            sitting = await self.look()
            if sitting.table.turn is None or (until and until(sitting)):
                break
            await self.do(choose(sitting, random, skilled))

    async def steps(self):
        table = (await self.look()).table
        return await self.referee.store.games.steps(table.id, table.head)

    async def over(self):
        return (await self.look()).table.status == Status.OVER


class Party(Players):
    """The people in one channel."""

    def __init__(self, hall, channel):
        self.hall, self.channel, self.referee = hall, channel, hall.referee
        self.gm = Caller(channel * 10, "Gorgo", 1, channel)
        self.spectator = replace(self.gm, user=channel * 10 + 9, name="Simonides")

    async def player(self, seat):
        seats = [chair.seat for chair in (await self.table()).chairs]
        return replace(self.gm, user=self.gm.user + 1 + seats.index(seat), name=f"{seat} player")

    async def table(self):
        return await self.referee.find(self.gm)

    async def look(self):
        return await self.referee.look(self.gm)

    async def ask(self, caller, work, *args, **kwargs):
        """Make a request, and wait for all that follows from it."""
        answer = await work(self.referee, caller, *args, **kwargs)
        await self.hall.service.settled((await self.table()).id, self.channel)
        return answer

    async def suggestions(self, caller, name, option, /, **typed):
        command = catalogue.find(self.referee.library, name)
        [option] = [each for each in command.options if each.name == option]
        return await command.complete(self.referee, caller, option, typed)

    async def press(self, caller, message, label):
        [button] = [button for button in message.buttons if button.label == label]
        return await self.ask(caller, controls.press, button.control, [])

    async def confirm(self, work, *args):
        """Preview an override as the GM, and carry it out."""
        preview = await self.ask(self.gm, work, *args)
        await self.press(self.gm, preview, "Confirm")
        return preview

    async def do(self, line):
        """Play for whoever is to move."""
        mover = await self.player((await self.table()).turn.seat)
        return await self.ask(mover, moves.do, str(line))

    async def rolls(self):
        """The rolls in force."""
        line = history.in_force(await self.steps(), (await self.table()).head)
        return [roll for step in line for roll in step.rolls]

    async def export(self):
        return json.loads((await self.ask(self.spectator, export.export)).documents[0].data)

    @property
    def posts(self):
        return [m for channel, m in self.hall.wall.posts.values() if channel == self.channel]

    @property
    def story(self):
        return "\n".join(post.text for post in self.posts)


def choose(sitting, random, skilled=False):
    """A legal `/do` line: one random action, or as much of a plan as can be sent at once."""
    decision, game = sitting.decision(), sitting.game
    if not skilled:
        return str(random.choice(decision.actions))
    state, line = game.copy(sitting.state), []
    for action in game.strategise(sitting.view(decision.seat), random):
        if action not in game.decision(state).actions:
            break
        line.append(str(action))
        if not game.rehearse(state, action):
            break
    return "; ".join(line)


@asynccontextmanager
async def opened(database, library=UNDRAWN, seed=1):
    hall = Hall(database, library, seed)
    await hall.service.start()
    try:
        yield hall
    finally:
        await hall.service.close()
