"""What `keryx doctor` asks of Discord. It opens no gateway, so a running bot is not disturbed."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Awaitable
from dataclasses import replace
from typing import NamedTuple, TypeVar

import discord
from PIL import Image, ImageDraw

from bot.chat import layout, trouble
from bot.chat.invitation import invite_link
from bot.chat.trouble import NETWORK_ERRORS
from bot.table.messages import Message
from bot.table.wording import counted
from renders.lettering import Face, font
from renders.picture import Picture, as_png
from rules.core import Refusal

T = TypeVar("T")

_PATIENCE = 30
_FAILURES = (discord.HTTPException, discord.GatewayNotFound, *NETWORK_ERRORS)
_CAUSES = {
    10003: "There is no such channel. Use Copy Link on the channel, and give that.",
    30003: "The channel has as many pins as Discord allows. Unpin one.",
    50001: "Keryx cannot see the channel. Invite it to that server, and allow it View Channel; in"
    " a private thread, mention it.",
    50008: "That channel takes no messages. In a forum, give one of its posts.",
    50083: "The thread is archived. Reopen it.",
    160005: "The thread is locked. Unlock it.",
    200000: "The server's AutoMod stopped it. Exempt Keryx's role.",
}


class Finding(NamedTuple):
    well: bool
    subject: str
    text: str


def read_channel(text: str) -> int:
    """A channel's id, its mention, or a link to it or to one of its messages."""
    if found := re.fullmatch(r"<?#?(\d+)>?|\S*/channels/\d+/(\d+)(/\d*)?", text.strip()):
        return int(found[1] or found[2])
    raise Refusal("Give the channel as its link or its id. Copy Link is in the channel's menu.")


async def try_out(token: str, channel: int | None) -> AsyncIterator[Finding]:
    """Raises `discord.LoginFailure` for a token that is rejected."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            async with asyncio.timeout(_PATIENCE):
                await client.login(token)
            yield Finding(True, "Token", f"Discord accepts it, as {client.user}.")
            async with asyncio.timeout(_PATIENCE):
                findings = await _application(client)
        except _FAILURES as error:
            yield Finding(False, "Discord", trouble.explain(error))
            return
        for finding in findings + (await _channel(client, channel) if channel is not None else []):
            yield finding


async def _application(client: discord.Client) -> list[Finding]:
    application = await client.application_info()
    servers = len([guild async for guild in client.fetch_guilds(limit=None)])
    commands = len(await discord.app_commands.CommandTree(client).fetch_commands())
    _, _, limit = await client.http.get_bot_gateway()
    left = limit["remaining"]
    registered = f"{commands} are registered."
    unregistered = "None is registered. Start Keryx, whose log says if Discord refuses them."
    return [
        *(Finding(False, "Application", fault) for fault in trouble.misconfigured(application)),
        Finding(
            servers > 0,
            "Servers",
            f"It is on {counted(servers, 'server')}. Invite it with {invite_link(application.id)}",
        ),
        Finding(commands > 0, "Commands", registered if commands else unregistered),
        Finding(
            left * 2 > limit["total"],
            "Connections",
            f"{left} of the day's {limit['total']} are left."
            + ("" if left * 2 > limit["total"] else " Something keeps restarting: see the log."),
        ),
    ]


async def _channel(client: discord.Client, channel: int) -> list[Finding]:
    """Post, edit, pin and remove a picture, as a game would."""
    target, findings = client.get_partial_messageable(channel), []
    words = Message("Keryx's host is testing this channel. This message will go in a moment.")
    nonce = secrets.token_hex(8)

    async def attempt(subject: str, permission: str, act: Awaitable[T]) -> T | None:
        try:
            async with asyncio.timeout(_PATIENCE):
                done = await act
        except _FAILURES as error:
            findings.append(Finding(False, subject, _cause(error, permission)))
            return None
        findings.append(Finding(True, subject, "It works."))
        return done

    posting = "Send Messages (in a thread, Send Messages in Threads) and Attach Files"
    first, second = (replace(words, pictures=[_picture(text)]) for text in ("Keryx", "Edited"))
    if post := await attempt("Post", posting, target.send(**layout.to_send(first), nonce=nonce)):
        try:
            await attempt("Edit", "Attach Files", post.edit(**layout.to_edit(second)))
            await attempt("Pin", "Pin Messages", post.pin())
        finally:
            await attempt("Remove", "View Channel", post.delete())
    return findings


def _cause(error: Exception, permission: str) -> str:
    code = error.code if isinstance(error, discord.HTTPException) else 0
    if code == 50013:
        return f"Allow Keryx {permission} in that channel."
    return _CAUSES.get(code) or trouble.explain(error)


def _picture(text: str) -> Picture:
    image = Image.new("RGB", (480, 160), "wheat")
    ImageDraw.Draw(image).text((240, 80), text, "saddlebrown", font(Face.TITLE, 72), "mm")
    return as_png(image, "test", f"A test picture, which reads {text}")
