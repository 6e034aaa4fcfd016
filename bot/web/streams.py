"""Server-sent events, which tell each open page when it is out of date, and nothing more."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from bot.store.records import Table
from bot.table.core.referee import Referee
from bot.web import guards
from bot.web.doors import Door

MOST_FOR_A_PERSON = 8
MOST_FROM_AN_ADDRESS = 50
MOST_SPECTATORS = 300
MOST_IN_ALL = 400
"""Each is an open file, of which a process is often allowed 1,024."""
HEARTBEAT = 25
"""Seconds. A proxy drops a silent connection, and a link can expire in silence."""
_BETWEEN_EVENTS = 0.15
_BETWEEN_SPECTATORS = 0.01
"""A crowd is told in single file, so that its requests never hold up the players'."""


@dataclass(slots=True, eq=False)
class _Stream:
    request: web.Request
    game: int
    user: int
    spectator: bool
    saved: Table | None = None
    """The game, if it has been saved since the page was last told. It is too large to keep."""
    stirred: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def open(self) -> bool:
        return self.request.transport is not None and not self.request.transport.is_closing()


class Streams:
    def __init__(self, referee: Referee, door: Door) -> None:
        self._referee, self._door = referee, door
        self._by_game: defaultdict[int, set[_Stream]] = defaultdict(set)
        self._single_file = asyncio.Lock()

    def tell(self, table: Table) -> None:
        for stream in self._by_game.get(table.id, ()):
            stream.saved = table
            stream.stirred.set()

    def close(self) -> None:
        for streams in self._by_game.values():
            for stream in streams:
                if transport := stream.request.transport:
                    transport.abort()
                stream.stirred.set()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        game = (stream := await self._admit(request)).game
        response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        )
        self._by_game[game].add(stream)
        try:
            with suppress(ConnectionError, TimeoutError):
                await response.prepare(request)
                await self._follow(stream, response)
        finally:
            self._by_game[game].discard(stream)
            if not self._by_game[game]:
                del self._by_game[game]
        return response

    async def _admit(self, request: web.Request) -> _Stream:
        visitor = await self._door.admit(request)
        others = [s for streams in self._by_game.values() for s in streams if s.open]
        alike = sum(stream.user == visitor.user for stream in others)
        near = sum(guards.sender(stream.request) == guards.sender(request) for stream in others)
        if (
            alike >= (MOST_SPECTATORS if visitor.spectator else MOST_FOR_A_PERSON)
            or near >= MOST_FROM_AN_ADDRESS
            or len(others) >= MOST_IN_ALL
        ):
            raise guards.too_much("Too many pages are open. Close one, or try later.", HEARTBEAT)
        return _Stream(request, visitor.table.id, visitor.user, visitor.spectator)

    async def _follow(self, stream: _Stream, response: web.StreamResponse) -> None:
        sent, silent = "", False
        while stream.open:
            stream.stirred.clear()
            version = await self._version(stream)
            if stream.spectator and version != sent:
                async with self._single_file:
                    await asyncio.sleep(_BETWEEN_SPECTATORS)
                if stream.saved:
                    version = await self._version(stream)
            if version is None:
                await _send(response, "event: gone\ndata: gone")
                return
            # Not even a comment goes out for a change that he may not see.
            if version != sent or silent:
                await _send(response, f"data: {version}" if version != sent else ": still here")
                sent, beat = version, asyncio.get_running_loop().time() + HEARTBEAT
                await asyncio.sleep(_BETWEEN_EVENTS)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(beat):
                    await stream.stirred.wait()
            silent = not stream.stirred.is_set()

    async def _version(self, stream: _Stream) -> str | None:
        table, stream.saved = stream.saved, None
        table = table or await self._referee.store.games.by_id(stream.game)
        visitor = table and self._door.recognise(stream.request, table)
        return visitor.version if visitor else None


async def _send(response: web.StreamResponse, event: str) -> None:
    async with asyncio.timeout(guards.PATIENCE):
        await response.write(f"{event}\n\n".encode())
