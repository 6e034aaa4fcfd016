"""The web server."""

import logging
from pathlib import Path

from aiohttp import web

import renders
from bot.table.commands.reach import SPECTATOR
from bot.table.core.floods import Floods
from bot.table.core.sitting import Sitting
from bot.table.service import Service
from bot.web import guards
from bot.web.address import Address
from bot.web.board import BoardPage
from bot.web.doors import GAME, Door
from bot.web.streams import Streams
from rules.core import Refusal

# aiohttp would log a malformed request whole, with any cookie in it.
_UNHEARD = logging.getLogger(f"{__name__}.requests")
_UNHEARD.disabled = True
_FOLDERS = {
    "/static": Path(__file__).with_name("static"),
    "/fonts": Path(renders.__file__).with_name("fonts"),
}


class Site:
    def __init__(self, service: Service, address: Address, door: Door) -> None:
        self._referee, self._address = service.referee, address
        self._floods = Floods(service.referee.clock)
        self._guards = guards.Guards(self._floods, door.demo)
        self._streams = Streams(service.referee, door)
        app = web.Application(middlewares=[self._guards.check])
        app.on_response_prepare.append(guards.stamp)
        app.add_routes(
            [
                *door.routes(),
                *BoardPage(service, door, self._floods).routes(),
                web.get(GAME + "events", self._streams.serve, allow_head=False),
                *(web.static(prefix, folder) for prefix, folder in _FOLDERS.items()),
            ]
        )
        self._runner = web.AppRunner(
            app, access_log=None, logger=_UNHEARD, keepalive_timeout=30, shutdown_timeout=2
        )

    @property
    def origin(self) -> str:
        return self._guards.origins[0]

    async def start(self) -> None:
        host, port = self._address.host, self._address.port
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port).start()
        except OSError as error:
            await self._runner.cleanup()
            cause = str(error.strerror or error).rpartition(": ")[2]
            raise CannotListen(
                f"The board page cannot listen on port {port} of {host}: {cause}."
            ) from None
        self._guards.origins = self._address.origins(self._runner.addresses[0][1])
        self._referee.on_saved.append(self._follow)

    async def close(self) -> None:
        self._streams.close()
        if self._runner.server:
            await self._runner.cleanup()

    def _follow(self, sitting: Sitting) -> None:
        table = sitting.table
        self._streams.tell(table)
        if sitting.moved_on:
            self._floods.forgive((table.id, user) for user in (*table.players, SPECTATOR))


class CannotListen(Refusal):
    """Whoever chose the address adds how to choose another."""
