"""A scenario file that comes attached to a command."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.table.commands.command import Upload
from bot.table.messages import Message
from bot.table.wording import lines, sentences
from rules.core import Refusal
from scenarios.decoding import check_size, decode


async def with_scenario(file: Upload, use: Callable[[str], Awaitable[Message]]) -> Message:
    """Whatever comes of using the file's text, its author is told how it was read."""
    check_size(file.size)
    notes: list[str] = []
    try:
        answer = await use(await asyncio.to_thread(decode, await file.read(), notes.append))
    except Refusal as refusal:
        raise Refusal(sentences(str(refusal), *notes)) from None
    return replace(answer, text=lines(answer.text, *notes))
