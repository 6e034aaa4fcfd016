"""A terminal as a medium for posts: words on the screen, and pictures in a folder."""

import re
import time
from itertools import count
from pathlib import Path

import rich

from bot.table.medium import Medium
from bot.table.messages import PICTURE, REFERENCE, Message
from bot.table.wording import plain


def _in_words(reference: re.Match[str]) -> str:
    if reference[1] in ("date", "relative"):
        return time.strftime("%a %d %b %H:%M", time.localtime(int(reference[2])))
    return "this terminal" if reference[1] == "channel" else ""


class Terminal(Medium):
    deletes = False

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._numbers = count(1)
        self.closed = False
        """Whoever was reading has gone, as `head` does."""

    def show(self, message: Message, with_buttons: bool = False) -> None:
        text = re.sub(r"^▶️ .*|^-# |\[(.*?)\]\(<post:.*?\)", r"\1", message.text, flags=re.MULTILINE)
        text = REFERENCE.sub(_in_words, text)
        if with_buttons and message.buttons and not message.reopens:
            text += "\n" + " ".join(plain(f"[{button.label}]") for button in message.buttons)
        files = [(f"{next(self._numbers):03}-{p.filename}", p.data) for p in message.pictures]
        for name, data in [*files, *message.documents]:
            (self._folder / name).write_bytes(data)
            path = f"`{self._folder / name}`"
            text = text.replace(PICTURE, path, 1) if PICTURE in text else f"{text}\n{path}"
        if (console := rich.get_console()).is_terminal:
            from rich.markdown import Markdown  # it would cost a hosted bot 4 MB

            console.print(Markdown(text.strip().replace("\n", "  \n")), "", highlight=False)
        else:
            print(
                re.sub(r"\\(\W)|\*\*|`", lambda mark: mark[1] or "", text.strip()),
                end="\n\n",
                flush=True,
            )

    async def send(self, channel: int, message: Message, nonce: str) -> int | None:
        # A lobby is a post with buttons for taking sides, which the command line has settled.
        if not (self.closed or any(b.control == "start" for b in message.buttons)):
            try:
                self.show(message)
            except BrokenPipeError:
                self.closed = True
        return None

    async def edit(self, channel: int, message_id: int, message: Message) -> bool:
        return False

    async def delete(self, channel: int, message_id: int) -> None:
        """What has been printed stays."""

    async def pin(self, channel: int, message_id: int) -> bool:
        return False

    async def whisper(self, user: int, text: str, nonce: str) -> bool:
        return False
