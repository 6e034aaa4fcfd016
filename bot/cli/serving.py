"""Keeping the bot up: whatever passes is ridden out, and the rest is refused with its cure."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.chat import trouble
from bot.chat.client import Keryx, ShardedKeryx
from bot.chat.trouble import NETWORK_ERRORS
from bot.cli.environment import Settings
from bot.cli.presence import PULSE_SECONDS, Presence
from bot.store import copies
from bot.store.database import Database
from bot.store.errors import Locked, StorageError
from bot.table.library import Library
from bot.web.site import CannotListen
from rules.core import Refusal

log = logging.getLogger(__name__)

_LONGEST_WAIT = 300
_BACKUP_ROUNDS = 3600
_PASSING = (Locked, discord.HTTPException, discord.GatewayNotFound, *NETWORK_ERRORS)
_CLOSE_CODES = {
    4010: "Discord will not take that number of connections. Set KERYX_SHARDS=auto.",
    4011: "The bot is on too many servers for its connections. Set KERYX_SHARDS=auto.",
    4012: "Discord no longer speaks to this version of Keryx. Upgrade it.",
}


class _NotConnected(Exception):
    """The first connection to the gateway failed, for the reason in its cause."""


async def serve(settings: Settings, library: Library) -> None:
    # Never DEBUG, at which discord.py logs private messages, and so hands.
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    for name in "discord.client", "discord.shard":
        logging.getLogger(name).addFilter(_in_plain_words)
    serving = asyncio.create_task(_keep_trying(settings, library))
    for stop in signal.SIGTERM, signal.SIGINT:
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
            asyncio.get_running_loop().add_signal_handler(stop, _once, serving)
    with suppress(asyncio.CancelledError):
        await serving
    log.info("Keryx has stopped. Every game is saved.")


def _once(serving: asyncio.Task[None]) -> None:
    """A second signal must not cut short the closing of the database."""
    if not serving.cancelling():
        serving.cancel()


async def _keep_trying(settings: Settings, library: Library) -> None:
    wait = 1
    while True:
        try:
            await _prepare(settings)
            await _run(settings, _client(settings, library))
            cause = "Discord closed the connection."
        except discord.LoginFailure:
            raise settings.rejected() from None
        except discord.ConnectionClosed as closed:
            if closed.code == 4004:
                raise settings.rejected() from None
            if closed.code in _CLOSE_CODES:
                raise Refusal(_CLOSE_CODES[closed.code]) from None
            cause = f"Discord closed the connection (code {closed.code})."
        except _NotConnected as error:
            cause = trouble.explain(error.__cause__ or error)
        except _PASSING as error:
            cause = trouble.explain(error)
        except CannotListen as refusal:
            raise Refusal(f"{refusal} Set KERYX_LISTEN to another.") from None
        except StorageError as error:
            raise Refusal(f"Keryx cannot start on {settings.database}. {error}") from None
        log.warning("%s Keryx tries again in %d s.", cause, wait)
        await asyncio.sleep(wait)
        wait = min(wait * 2, _LONGEST_WAIT)


async def _prepare(settings: Settings) -> None:
    """Refuse a database that cannot be used before troubling Discord, and upgrade an old one."""
    database = Database(settings.database, settings.backups)
    try:
        await database.open()
    except OSError as error:
        raise StorageError(_unwritable(error)) from None
    await database.close()


def _client(settings: Settings, library: Library) -> Keryx:
    if settings.shards == 1:
        bot = Keryx(settings.database, library, None, settings.page)
    else:
        bot = ShardedKeryx(
            settings.database, library, None, settings.page, shard_count=settings.shards
        )
    bot.service.referee.open_annexes()
    return bot


async def _run(settings: Settings, bot: Keryx) -> None:
    empty = copies.examine(settings.database, thoroughly=False).empty
    async with bot:
        await bot.login(settings.token)
        log.info("Keryx is running as %s, with its games in %s", bot.user, settings.database)
        if empty:
            _warn_of_empty_database(settings)
        if page := settings.page:
            log.info("The board page is at %s, by port %d of %s", page.public, page.port, page.host)
        log.info("Invite it to a server with %s", bot.invite)
        for fault in trouble.misconfigured(bot.application) if bot.application else []:
            log.error(fault)
        chores = [
            asyncio.create_task(_beat(Presence(settings.database), lambda: bot.connected)),
            asyncio.create_task(_keep_backups(settings)),
        ]
        try:
            await bot.allowance.wait()
            chores.append(connection := asyncio.create_task(bot.connect()))
            # On Python 3.11 discord.py swallows a cancellation that comes just as it connects.
            await asyncio.shield(connection)
        except AttributeError as error:
            # discord.py tries to resume a first connection that it never made.
            if bot.ws is None and error.name == "sequence":
                raise _NotConnected from error.__context__
            raise
        finally:
            for chore in chores:
                chore.cancel()


def _warn_of_empty_database(settings: Settings) -> None:
    cure = "stop Keryx, and set KERYX_DATABASE to the full path of their file"
    if kept := settings.backups.kept():
        cure += f", or run: keryx restore {kept[-1].path}"
    log.warning(
        "THIS DATABASE IS NEW AND EMPTY: %s. If you expected games here, %s",
        settings.database,
        cure,
    )


async def _beat(presence: Presence, connected: Callable[[], bool]) -> None:
    try:
        while True:
            presence.beat(connected())
            await asyncio.sleep(PULSE_SECONDS if connected() else 1)
    finally:
        presence.beat(connected=False)


async def _keep_backups(settings: Settings) -> None:
    while True:
        await asyncio.to_thread(_back_up, settings)
        await asyncio.sleep(_BACKUP_ROUNDS)


def _back_up(settings: Settings) -> None:
    backups = settings.backups
    try:
        try:
            if settings.backs_up and (made := backups.keep_up()):
                log.info("Backed up the database to %s", made)
        finally:
            backups.expire(but_the_last=settings.backs_up)
    except (StorageError, OSError) as error:
        cause = _unwritable(error) if isinstance(error, OSError) else error
        log.error("THE BACKUP FAILED, and is tried again in an hour. %s", cause)


def _unwritable(error: OSError) -> str:
    return (
        f"Cannot use {error.filename}: {error.strerror}. Check that folder's owner, or set"
        " KERYX_BACKUPS to another."
    )


def _in_plain_words(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback each time that it cannot reach the gateway."""
    error = record.exc_info[1] if record.exc_info else None
    if error and record.funcName in {"connect", "launch_shard", "_handle_disconnect"}:
        record.msg, record.args = "%s Keryx keeps trying.", (trouble.explain(error),)
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
    return True
