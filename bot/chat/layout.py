"""A message in Discord's terms, within Discord's limits."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import zip_longest
from typing import Any

import discord

from bot.chat.markup import LAYOUT_LIMIT, MESSAGE_LIMIT, translated
from bot.table.messages import PICTURE, Button, Message, Select
from bot.table.wording import clip, lines

_PREFIX = "keryx"
_FILE_CODES = {20009, 40005, 50013, 50035, 50045, 50046}
"""Explicit, too large, not permitted, or malformed."""
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "go": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


def read_custom_id(custom_id: str) -> tuple[int | None, str] | None:
    """The game and the control that a component stands for, if it is one of ours."""
    match custom_id.split(":", 2):
        case [prefix, game, control] if prefix == _PREFIX and game.isdecimal():
            return int(game) or None, control
    return None


def to_send(message: Message) -> dict[str, Any]:
    """The arguments that send a message. They serve once, since a file is read as it goes."""
    users = [discord.Object(user) for user in message.pings]
    mentions = discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=users or False
    )
    files, text = list(_files(message)), translated(message.text)
    if PICTURE in text:
        return {"files": files, "view": _illustrated(text, files), "allowed_mentions": mentions}
    content = clip(text, MESSAGE_LIMIT)
    return {
        "content": content,
        "files": files,
        "view": _view(message),
        "allowed_mentions": mentions,
    }


def to_edit(message: Message) -> dict[str, Any]:
    arguments = to_send(message)
    arguments["attachments"] = arguments.pop("files")
    return arguments


def without_files(message: Message, error: discord.HTTPException) -> Message:
    """The words of a message whose files Discord would not take."""
    cause = "Keryx needs the Attach Files permission" if error.status == 403 else "it was refused"
    noted = lines(message.text, f"-# The attachment is left out: {cause}.")
    limit = LAYOUT_LIMIT if PICTURE in noted else MESSAGE_LIMIT
    text = noted if len(noted) <= limit else message.text
    return Message(text, rows=message.rows, game=message.game, pings=message.pings)


def blames_files(message: Message, error: discord.HTTPException) -> bool:
    return bool(message.pictures or message.documents) and (
        error.status == 413 or error.code in _FILE_CODES
    )


def _files(message: Message) -> Iterator[discord.File]:
    for picture in message.pictures:
        yield discord.File(BytesIO(picture.data), picture.filename, description=picture.alt)
    for document in message.documents:
        yield discord.File(BytesIO(document.data), document.filename)


def _illustrated(text: str, files: Sequence[discord.File]) -> discord.ui.LayoutView:
    """Each picture has a gallery to itself, since Discord would crop several into a mosaic."""
    view = discord.ui.LayoutView(timeout=None)
    for place, (words, file) in enumerate(zip_longest(text.split(PICTURE), files), 1):
        if words and words.strip():
            view.add_item(discord.ui.TextDisplay(words.strip()))
        if file:
            file.filename = f"{place}-{file.filename}"
            item = discord.MediaGalleryItem(file, description=file.description)
            view.add_item(discord.ui.MediaGallery(item))
    view.stop()
    return view


def _view(message: Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for index, row in enumerate(message.rows):
        for part in [row] if isinstance(row, Select) else row:
            view.add_item(_item(part, f"{_PREFIX}:{message.game}:{part.control}", index))
    # A stopped view is sent but never kept. Each tap is answered from its custom id alone, so
    # controls outlive restarts and cost no memory.
    view.stop()
    return view


def _item(part: Button | Select, custom_id: str, row: int) -> discord.ui.Item[Any]:
    if isinstance(part, Button):
        label, style = clip(part.label, 80), _STYLES[part.style]
        return discord.ui.Button(label=label, style=style, custom_id=custom_id, row=row)
    options = [
        discord.SelectOption(
            label=clip(label, 100), value=value, description=clip(detail, 100) or None
        )
        for label, value, detail in part.options
    ]
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=clip(part.placeholder, 150),
        options=options,
        max_values=part.most,
        row=row,
    )
