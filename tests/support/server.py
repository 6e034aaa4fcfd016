"""The whole bot on a simulated Discord server, which checks the limits that simcord leaves out."""

import logging
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.results import ResponseMessage

from bot.app import LIBRARY
from bot.chat.client import Keryx
from tests.support.hall import UNDRAWN, Players

# simcord otherwise idles for 50 ms after every action.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001

BUTTON, SELECT, TEXT, GALLERY = 2, 3, 10, 12
PIN_NOTICE = discord.MessageType.pins_add.value


class Seen(ResponseMessage):
    @property
    def content(self):
        """Its words, even if they are laid out among its pictures."""
        laid_out = [part["content"] for part in self.components if part["type"] == TEXT]
        return super().content or "\n".join(laid_out)


class Server(Players):
    def __init__(self, env, make):
        self.env, self._make = env, make
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.spectator = self.person("gm"), self.person("spectator")
        self.players = {}

    def person(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def restart(self, down_for=0):
        old = self.env.bot
        with self.env.time_context():
            await old.close()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(self._make())

    async def archive(self, thread):
        """As on Discord, its messages then take no edit or pin until something is posted in it."""
        backend, emit = self.env.backend, self.env.backend.emit
        backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
        for method in "PATCH", "PUT":
            path = f"/channels/{thread.id}/*"
            self.env.inject_error(method, path, status=400, code=50083, times=None)

        def reopen_at_a_post(event, payload, *args, **options):
            if event == "MESSAGE_CREATE" and payload["channel_id"] == str(thread.id):
                backend.emit = emit
                backend.faults[:] = [fault for fault in backend.faults if fault["path"] != path]
                backend.edit_channel(thread.id, {}, thread_metadata={"archived": False})
            return emit(event, payload, *args, **options)

        backend.emit = reopen_at_a_post
        await self.env.settle()
        assert self.env.bot.get_channel(thread.id) is None

    def is_archived(self, thread):
        return self.env.backend.channels[thread.id].thread_metadata.archived

    async def say(self, person, command, /, where=None, **options):
        """Use a command, and return the words of its private answer."""
        result = await person.slash(where or self.channel, command, **options)
        assert result.ephemeral
        return "\n".join(message.content for message in (result.response, *result.followups))

    async def suggestions(self, person, command, option, typed="", /, **others):
        choices = await person.autocomplete(self.channel, command, option, typed, **others)
        assert len(choices) <= 25
        assert all(0 < len(c["name"]) <= 100 and 0 < len(c["value"]) <= 100 for c in choices)
        return {choice["value"]: choice["name"] for choice in choices}

    async def start(self, scenario, computers=(), settings=(), **options):
        await self.say(self.gm, "game new", scenario=scenario, **options)
        for setting, value in dict(settings).items():
            await self.say(self.gm, "game settings", setting=setting, value=value)
        for side in await self.suggestions(self.gm, "game join", "side"):
            if side in computers:
                await self.say(self.gm, "game join", side=side, computer="strategist")
            else:
                player = self.players.setdefault(side, None) or self.person(f"{side}-player")
                self.players[side] = player
                await self.say(player, "game join", side=side)
        assert "begun" in await self.say(self.gm, "game start")

    @property
    def referee(self):
        return self.env.bot.service.referee

    async def look(self):
        table = await self.referee.store.games.in_channel(self.channel.id)
        return await self.referee.look(table.id)

    async def mover(self):
        return self.players[(await self.look()).table.turn.seat]

    async def do(self, line):
        answer = await self.say(await self.mover(), "do", action=line)
        assert "Played" in answer, answer

    def messages(self, viewer=None, channel=None):
        """What someone sees, or everyone. This is far quicker than simcord's `history()`."""
        held = self.env.backend.messages.get((channel or self.channel).id, {})
        seen = (m for m in held.values() if m.visible_to(viewer.id if viewer else None))
        return [Seen(self.env, message) for message in seen if message.type != PIN_NOTICE]

    @property
    def prompt(self):
        return self.messages()[-1]

    @property
    def story(self):
        return "\n".join(message.content for message in self.messages())

    def sent(self):
        """The body of every request that posted to a channel."""
        return [
            request.json
            for request in self.env.http_requests
            if request.method == "POST" and request.path.endswith("/messages")
        ]

    def check_limits(self):
        for body in self.sent():
            assert len(body["nonce"]) <= 25
            assert body["allowed_mentions"]["parse"] == []
        for messages in self.env.backend.messages.values():
            for message in messages.values():
                assert len(message.attachments) <= 10
                assert sum(file["size"] for file in message.attachments) <= 10 << 20
                for file in message.attachments:
                    if not file["filename"].endswith((".json", ".md", ".toml")):
                        assert 0 < len(file["description"]) <= 1024


def controls(message, kind):
    return [c for row in message.components for c in row.get("components", ()) if c["type"] == kind]


def labels(message):
    return [button["label"] for button in controls(message, BUTTON)]


@asynccontextmanager
async def running(database, seed=1, drawn=False, errors=None, address=None):
    """Errors that the bot logs fail the test, unless they are collected in `errors`."""

    def make():
        return Keryx(database, LIBRARY if drawn else UNDRAWN, seed, address)

    logged = [] if errors is None else errors
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: logged.append(record.getMessage())
    logging.getLogger().addHandler(handler)
    env = simcord.Env(make(), approved_intents=discord.Intents.none(), settle_timeout=120)
    try:
        await env.start()
        server = Server(env, make)
        yield server
        server.check_limits()
        env.raise_errors()
        assert errors is not None or not logged, logged[0]
    finally:
        if env.bot.site:
            await env.bot.site.close()
        await env.bot.service.close()
        await env.shutdown()
        logging.getLogger().removeHandler(handler)
