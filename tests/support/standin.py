"""A stand-in for Discord on loopback: enough of its gateway and API to run the real process."""

import asyncio
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

TOKEN = "stand-in.token.for-tests"
APPLICATION = GUILD = "1000"
EVERY_PERMISSION = (1 << 53) - 1
LATENCY = 0.05
"""Between doing a thing and saying so, in which the bot can die."""
_BOT = {"id": APPLICATION, "username": "Keryx", "discriminator": "0", "avatar": None, "bot": True}
_ROW, _TEXT = 1, 10
_DIRECT = 10**9
_MOMENT = "2026-01-01T00:00:00+00:00"


@dataclass
class Post:
    id: int
    text: str
    files: int
    controls: list
    at: float
    pinned: bool = False


@dataclass
class Exchange:
    """One interaction, as its sender sees it."""

    sent: float
    acknowledged: float | None = None
    answer: asyncio.Future = field(default_factory=asyncio.Future)


@dataclass
class Fault:
    pattern: str
    status: int
    code: int = 0
    times: float = 1
    only_files: bool = False
    after_writing: bool = False
    retry_after: float = 0.3


class StandIn:
    def __init__(self):
        self.channels = defaultdict(dict)
        self.faults = []
        self.ready = asyncio.Event()
        self.logins = self.resumes = self.repeats = 0
        self.sockets = []
        self.bot = dict(_BOT)
        self.guilds = [GUILD]
        self.guild_of = defaultdict(lambda: GUILD)
        """By channel."""
        self.application = {}
        """Whatever differs from an application as Discord creates it."""
        self.commands = []
        self.refuse_gateway = 0
        """How many more connections to refuse."""
        self.close_with = None
        """The code with which the gateway answers a login, if it does not accept it."""
        self.requests = []
        self._nonces = {}
        self._exchanges = {}
        self._ids = count(1 << 40)
        self._sequence = count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gw", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def posts(self, channel):
        return list(self.channels[channel].values())

    def dms(self, user):
        return self.posts(_DIRECT + user)

    async def remove_bot(self):
        self.guilds.remove(GUILD)
        await self._dispatch(self.sockets[-1], "GUILD_DELETE", {"id": GUILD})

    async def add_bot(self):
        self.guilds.append(GUILD)
        await self._dispatch(self.sockets[-1], "GUILD_CREATE", {"id": GUILD, "name": "Agora"})

    async def command(self, user, channel, name, /, **options):
        root, _, sub = name.partition(" ")
        given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        nested = [{"name": sub, "type": 1, "options": given}] if sub else given
        return await self._interact(user, channel, 2, id="1", name=root, type=1, options=nested)

    async def complete(self, user, channel, name, option):
        focused = [{"name": option, "type": 3, "value": "", "focused": True}]
        return await self._interact(user, channel, 4, id="1", name=name, type=1, options=focused)

    async def ask(self, user, channel, name, /, **options):
        """Send a command, and return the words of its answer."""
        exchange = await self.command(user, channel, name, **options)
        async with asyncio.timeout(60):
            return await exchange.answer

    async def drop_gateway(self):
        self.ready.clear()
        await self.sockets[-1].close(code=4000)

    async def _interact(self, user, channel, kind, /, **data):
        number = next(self._ids)
        exchange = self._exchanges[f"t{number}"] = Exchange(time.perf_counter())
        guild = str(self.guild_of[channel])
        place = {"id": str(channel), "type": 0, "name": "table", "position": 0, "guild_id": guild}
        interaction = {
            "id": str(number),
            "application_id": APPLICATION,
            "token": f"t{number}",
            "type": kind,
            "version": 1,
            "data": data,
            "member": _member(user),
            "guild_id": guild,
            "channel_id": str(channel),
            "channel": place,
            "app_permissions": str(EVERY_PERMISSION),
            "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {"0": guild},
        }
        await self._dispatch(self.sockets[-1], "INTERACTION_CREATE", interaction)
        return exchange

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        if self.refuse_gateway:
            self.refuse_gateway -= 1
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            match frame.json() if frame.type == web.WSMsgType.TEXT else None:
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                    continue
                case {"op": 2, "d": identity}:
                    self.logins += 1
                    if self.close_with:
                        await socket.close(code=self.close_with)
                        break
                    shard = identity.get("shard", [0, 1])
                    guilds = [g for g in self.guilds if (int(g) >> 22) % shard[1] == shard[0]]
                    ready = {
                        "user": self.bot,
                        "guilds": [{"id": guild, "unavailable": True} for guild in guilds],
                        "session_id": "s",
                        "v": 10,
                        "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gw",
                        "application": {"id": APPLICATION, "flags": 0},
                        "shard": shard,
                    }
                    await self._dispatch(socket, "READY", ready)
                    for guild in guilds:
                        created = {"id": guild, "name": "Agora", "unavailable": False}
                        await self._dispatch(socket, "GUILD_CREATE", created)
                case {"op": 6}:
                    self.resumes += 1
                    await self._dispatch(socket, "RESUMED", {})
                case _:
                    continue
            self.sockets.append(socket)
            self.ready.set()
        return socket

    async def _api(self, request):
        line = f"{request.method} /{request.match_info['path']}"
        try:
            body, files = await _read(request)
        except (OSError, ValueError):  # the sender was killed in mid-request
            return _reply({}, 400)
        self.requests.append(line)
        signed = request.headers.get("Authorization") == f"Bot {TOKEN}"
        if not signed and not re.search("/(interactions|webhooks)/", line):
            return _reply({"code": 0, "message": "401: Unauthorized"}, 401)
        for fault in self.faults:
            if fault.times and re.search(fault.pattern, line) and (files or not fault.only_files):
                fault.times -= 1
                if fault.after_writing:
                    self._route(line, body, files)
                error = {
                    "code": fault.code,
                    "message": "injected",
                    "retry_after": fault.retry_after,
                }
                return _reply(error, fault.status)
        reply = self._route(line, body, files)
        await asyncio.sleep(LATENCY)
        return reply

    def _route(self, line, body, files):
        match line.replace(" /", "/").split("/"):
            case ["GET", "users", "@me"]:
                return _reply(self.bot)
            case ["GET", "users", "@me", "guilds"]:
                return _reply([{"id": guild, "name": "Agora"} for guild in self.guilds])
            case ["GET", "guilds", guild] if guild in self.guilds:
                return _reply({"id": guild, "name": "Agora"})
            case ["GET", "guilds", _, "members", user]:
                return _reply(_member(user))
            case ["GET", "guilds", _]:
                return _reply({"code": 10004, "message": "Unknown Guild"}, 404)
            case ["POST", "users", "@me", "channels"]:
                user = int(body["recipient_id"])
                person = _BOT | {"id": str(user), "bot": False}
                return _reply({"id": str(_DIRECT + user), "type": 1, "recipients": [person]})
            case ["GET", "gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000 - self.logins, "reset_after": 3_600_000}
                url = f"ws://127.0.0.1:{self.port}/gw"
                return _reply({"url": url, "shards": 1, "session_start_limit": limit})
            case ["GET", "oauth2", *_]:
                return _reply(
                    {"id": APPLICATION, "name": "Keryx", "description": "", "icon": None}
                    | {"bot_public": True, "bot_require_code_grant": False, "owner": _BOT}
                    | {"verify_key": "", "flags": 0}
                    | self.application
                )
            case [method, "applications", *_]:
                if method == "PUT":
                    self.commands = [
                        command | {"id": str(number), "application_id": APPLICATION}
                        for number, command in enumerate(body, 1)
                    ]
                return _reply(self.commands)
            case ["POST", "interactions", number, token, "callback"]:
                self._exchanges[token].acknowledged = time.perf_counter()
                if data := body.get("data", {}):
                    self._answer(token, data.get("content", data.get("choices")))
                return _reply({"interaction": {"id": number, "type": 2}})
            case ["PATCH" | "POST", "webhooks", _, token, *_]:
                self._answer(token, body["content"])
                return _reply(_message(0, next(self._ids)))
            case ["GET", "channels", channel]:
                place = {"id": channel, "type": 0, "name": "table", "position": 0}
                return _reply(place | {"guild_id": str(self.guild_of[int(channel)])})
            case ["POST", "channels", channel, "messages"]:
                return _reply(_message(channel, self._post(int(channel), body, files)))
            case [method, "channels", channel, "messages", *_, number]:
                return self._change(method, int(channel), int(number), body)
        return web.Response(status=204)

    def _answer(self, token, answer):
        if answer is not None and not self._exchanges[token].answer.done():
            self._exchanges[token].answer.set_result(answer)

    def _post(self, channel, body, files):
        """As on Discord, a repeated nonce gives back the first message."""
        assert len(body["nonce"]) <= 25
        assert body["enforce_nonce"]
        if body["nonce"] in self._nonces:
            self.repeats += 1
        else:
            number = self._nonces[body["nonce"]] = next(self._ids)
            controls = [part for part in body.get("components", []) if part["type"] == _ROW]
            post = Post(number, _words(body), files, controls, time.perf_counter())
            self.channels[channel][number] = post
        return self._nonces[body["nonce"]]

    def _change(self, method, channel, number, body):
        if number not in self.channels[channel]:
            return _reply({"code": 10008, "message": "Unknown Message"}, 404)
        if method == "PATCH":
            self.channels[channel][number].text = body["content"]
            return _reply(_message(channel, number))
        if method == "PUT":
            self.channels[channel][number].pinned = True
        if method == "DELETE":
            del self.channels[channel][number]
        return web.Response(status=204)


def _member(user):
    person = {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}
    return {"user": person, "roles": [], "flags": 0, "joined_at": _MOMENT, "permissions": "0"}


def _words(body):
    laid_out = [part["content"] for part in body.get("components", []) if part["type"] == _TEXT]
    assert not (laid_out and body.get("content"))
    return body.get("content") or "\n".join(laid_out)


async def _read(request):
    """A request's JSON, and how many files came with it."""
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), 0
    parts = [await part.read() async for part in await request.multipart()]
    return json.loads(parts[0]), len(parts) - 1


def _reply(data, status=200):
    # discord.py wants this exact content type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _message(channel, number):
    return {
        "id": str(number),
        "channel_id": str(channel),
        "author": _BOT,
        "type": 0,
        "content": "",
        "timestamp": _MOMENT,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
    }
