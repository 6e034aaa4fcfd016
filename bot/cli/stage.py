"""`keryx demo --discord`: a simulated server. It leans on simcord's private API, hence the pin."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from io import BytesIO
from typing import Any

import simcord
from PIL import Image
from simcord.preview._media import MediaInfo, MediaWorker

from bot.chat.client import Keryx

_WELCOME = """\
The demo is at {url}
It imitates Discord on this machine, and keeps nothing. Scroll to the last message and tap Play, or
type / for the commands. "Viewing as" shows what a spectator sees. Ctrl+C ends it."""


async def perform(
    bot: Keryx, scenario: str, seats: Sequence[str], yours: str, browser: bool
) -> None:
    async with staged(bot, scenario, seats, yours) as page:
        print(_WELCOME.format(url=page.url), flush=True)
        closed = asyncio.create_task(page.wait_closed())
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page.url)
        shown = 0
        while not (await asyncio.wait([closed], timeout=0.5))[0]:
            # Left alone, the page shows nothing until the computer has made its last move.
            if page._active_action and shown != len(page.env.http_requests):
                shown = len(page.env.http_requests)
                page._publish_message_pages()


@asynccontextmanager
async def staged(bot: Keryx, scenario: str, seats: Sequence[str], yours: str) -> AsyncIterator[Any]:
    """A page on a channel in which the newcomer plays the computer, and is to move."""
    MediaWorker.validate = _as_it_is  # type: ignore[method-assign]
    try:
        async with simcord.run(bot, settle_timeout=600) as env:
            env.backend.bot_user.name = "Keryx"
            server = env.create_guild("Agora")
            channel = server.create_text_channel("war-room")
            you, spectator = (server.add_member(env.create_user(n)) for n in ("You", "Spectator"))
            await you.slash(channel, "game new", file=("scenario.toml", scenario.encode()))
            for seat in seats:
                computer = {} if seat == yours else {"computer": "strategist"}
                await you.slash(channel, "game join", side=seat, **computer)
            await you.slash(channel, "game start")
            async with env.preview(channel, viewers=[you, spectator], layout="channel") as page:
                yield page
    finally:
        await bot.close()


async def _as_it_is(self: MediaWorker, key: str, blob: bytes, **_: Any) -> MediaInfo:
    """Converting each map to PNG takes seconds, and soon uses up the page's memory."""
    with Image.open(BytesIO(blob)) as image:
        kind = image.format or "PNG"
        return MediaInfo(kind, *image.size, 1, 0, blob, Image.MIME[kind], capture=blob, poster=blob)
