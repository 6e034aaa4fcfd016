"""`keryx doctor`: what is wrong with an installation, and the cure. It changes no game."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from pathlib import Path
from typing import Annotated

import aiohttp
import discord
import typer

from bot.chat import trial
from bot.chat.trial import Finding
from bot.cli.environment import Settings
from bot.cli.host import describe
from bot.cli.presence import Presence
from bot.store import backups, copies, schema
from bot.store.copies import MEGABYTE
from bot.table.wording import counted
from bot.web.guards import HEADERS, POLICY
from rules.core import Refusal

_MOST_LISTED = 20
_OVERDUE = backups.EVERY + timedelta(hours=2)


def doctor(
    channel: Annotated[
        str | None,
        typer.Argument(help="A channel's link or id, to post, edit, pin and remove a picture in."),
    ] = None,
) -> None:
    """Check the token, the database, the disk, the last backup, held posts and the board page."""
    where = None if channel is None else trial.read_channel(channel)
    if not asyncio.run(_report(Settings.read(), where)):
        raise typer.Exit(1)


async def _report(settings: Settings, channel: int | None) -> bool:
    well = True
    async for finding in _findings(settings, channel):
        typer.echo(f"{'ok  ' if finding.well else 'FAIL'}  {finding.subject}: {finding.text}")
        well &= finding.well
    return well


async def _findings(settings: Settings, channel: int | None) -> AsyncIterator[Finding]:
    checks = {"Process": _process, "Disk": _disk, "Database": _database, "Backup": _backup}
    for subject, check in checks.items():
        try:
            for finding in check(settings):
                yield finding
        except (Refusal, OSError) as error:
            yield Finding(False, subject, str(error))
    try:
        yield await _board_page(settings)
    except Refusal as refusal:
        yield Finding(False, "Board page", str(refusal))
    try:
        async for finding in trial.try_out(settings.token, channel):
            yield finding
    except discord.LoginFailure:
        yield Finding(False, "Token", str(settings.rejected()))
    except Refusal as refusal:
        yield Finding(False, "Token", str(refusal))


def _process(settings: Settings) -> Iterator[Finding]:
    presence, _ = Presence(settings.database), settings.shards
    if not presence.running():
        yield Finding(False, "Process", "Keryx is not running. Start it with keryx run.")
    elif presence.connected():
        yield Finding(True, "Process", "Keryx is running, and connected to Discord.")
    else:
        yield Finding(False, "Process", "Keryx is running, but not connected. Its log says why.")


def _disk(settings: Settings) -> Iterator[Finding]:
    free = shutil.disk_usage(_nearest(settings.database)).free
    roomy = free >= copies.SPARE
    cure = "" if roomy else " Free some space: a full disk stops every game."
    yield Finding(roomy, "Disk", f"{free // MEGABYTE:,} MB are free.{cure}")


def _database(settings: Settings) -> Iterator[Finding]:
    path = settings.database
    if not path.exists():
        raise Refusal(f"There is none at {path}. Start Keryx, or set KERYX_DATABASE to its path.")
    contents = copies.examine(path)
    schema.require_readable(path, contents.format)
    if not all(os.access(place, os.W_OK) for place in (path, path.parent)):
        raise Refusal(f"This user cannot write to {path}. Check who owns it and its folder.")
    if contents.empty:
        advice = "If you expected games, check KERYX_DATABASE."
        yield Finding(True, "Database", f"{path} is NEW AND EMPTY. {advice}")
    else:
        yield Finding(True, "Database", f"{path} is sound, and holds {describe(contents)}.")
        yield from _posts(path)


def _posts(database: Path) -> Iterator[Finding]:
    owed = copies.held_posts(database)
    held = [game for game in owed if game.cause or game.orphaned]
    for game in held[:_MOST_LISTED]:
        cause = "The bot is not on its server. Invite it again." if game.orphaned else game.cause
        where = f"Game {game.game}, in channel {game.channel},"
        yield Finding(False, "Posts", f"{where} has {counted(game.posts, 'post')} held. {cause}")
    if more := held[_MOST_LISTED:]:
        yield Finding(False, "Posts", f"Posts are held in {counted(len(more), 'more game')}.")
    if not held:
        waiting = sum(game.posts for game in owed)
        yield Finding(True, "Posts", f"No channel is refusing any. Waiting to be sent: {waiting}.")


def _backup(settings: Settings) -> Iterator[Finding]:
    folder, kept = settings.backups.folder, settings.backups.kept()
    if not settings.backs_up:
        yield Finding(True, "Backup", "KERYX_BACKUPS is off, so make your own with keryx backup.")
        return
    if not os.access(nearest := _nearest(folder), os.W_OK) or not nearest.is_dir():
        raise Refusal(f"This user cannot write to {folder}. Set KERYX_BACKUPS to another folder.")
    if kept:
        last = kept[-1]
        copies.examine(last.path)
        fresh = datetime.now(UTC) - last.made < _OVERDUE
        cure = "" if fresh else " That is overdue: start Keryx, or see its log for the cause."
        text = f"The last, made {last.made:%Y-%m-%d %H:%M} UTC, is sound: {last.path}.{cure}"
        yield Finding(fresh, "Backup", text)
    else:
        text = f"None yet. The first goes to {folder} within an hour of the first game."
        yield Finding(True, "Backup", text)
    if settings.database.exists() and len(kept) < 2:
        copies.require_room(settings.database, nearest)


async def _board_page(settings: Settings) -> Finding:
    """Ask for the page as a browser would, through the proxy."""
    if (page := settings.page) is None:
        return Finding(True, "Board page", "It is off. KERYX_PUBLIC_URL turns it on.")
    cure = f"With Keryx running, the proxy must pass it on to port {page.port} of {page.host}."
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(10)) as session,
            session.get(page.public, allow_redirects=False) as response,
        ):
            ours = response.headers.get(POLICY) == HEADERS[POLICY]
    except aiohttp.ClientSSLError:
        raise Refusal(f"{page.public} has no certificate that a browser would trust.") from None
    except (aiohttp.ClientError, TimeoutError):
        raise Refusal(f"Nothing answers at {page.public}. {cure}") from None
    if ours and response.status == HTTPStatus.MISDIRECTED_REQUEST:
        raise Refusal(f"The proxy at {page.public} must leave the Host header as it is.")
    if not ours:
        raise Refusal(f"What answers at {page.public} is not Keryx ({response.status}). {cure}")
    return Finding(True, "Board page", f"It answers at {page.public}.")


def _nearest(path: Path) -> Path:
    return next(place for place in (path, *path.parents) if place.exists())
