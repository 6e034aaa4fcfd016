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
from bot.web.visitors import Visitor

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
    visitor: Visitor
    table: Table | None
    """As last saved; None if the game has been deleted."""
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
            stream.table = table
            stream.stirred.set()

    def close(self) -> None:
        for streams in self._by_game.values():
            for stream in streams:
                if transport := stream.request.transport:
                    transport.abort()
                stream.stirred.set()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        visitor = await self._door.admit(request)
        self._require_room(request, visitor)
        game, stream = visitor.table.id, _Stream(request, visitor, visitor.table)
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

    def _require_room(self, request: web.Request, visitor: Visitor) -> None:
        others = [s for streams in self._by_game.values() for s in streams if s.open]
        alike = sum(stream.visitor.user == visitor.user for stream in others)
        near = sum(guards.sender(stream.request) == guards.sender(request) for stream in others)
        if (
            alike >= (MOST_SPECTATORS if visitor.spectator else MOST_FOR_A_PERSON)
            or near >= MOST_FROM_AN_ADDRESS
            or len(others) >= MOST_IN_ALL
        ):
            raise guards.too_much("Too many pages are open. Close one, or try later.", HEARTBEAT)

    async def _follow(self, stream: _Stream, response: web.StreamResponse) -> None:
        # The game may have been saved while he was being let in.
        table = await self._referee.store.games.by_id(stream.visitor.table.id)
        if not stream.stirred.is_set():
            stream.table = table
        sent, silent = "", False
        while stream.open:
            if stream.visitor.spectator and self._version(stream) != sent:
                async with self._single_file:
                    await asyncio.sleep(_BETWEEN_SPECTATORS)
            stream.stirred.clear()
            if (version := self._version(stream)) is None:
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

    def _version(self, stream: _Stream) -> str | None:
        visitor = stream.table and self._door.recognise(stream.request, stream.table)
        return visitor.version if visitor else None


async def _send(response: web.StreamResponse, event: str) -> None:
    async with asyncio.timeout(guards.PATIENCE):
        await response.write(f"{event}\n\n".encode())
