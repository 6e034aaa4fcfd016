"""Where posts go: a chat service, or a terminal."""

from collections.abc import Collection
from typing import Protocol

from bot.table.messages import Message


class Blocked(Exception):
    """The channel takes no posts until someone mends it. The message says how."""


class Gone(Blocked):
    """The channel no longer exists."""


class Rejected(Blocked):
    """The channel will not take this post, but may take a plainer one."""


class Unreachable(Exception):
    """A failure that may pass by itself."""


class NoThread(Exception):
    """No thread can be made there. The message is Markdown, and says what to do instead."""

    def __init__(self, message: str, by_hand: bool = False) -> None:
        super().__init__(message)
        self.by_hand = by_hand
        """A person could still make one."""


class Medium(Protocol):
    """Any call can raise `Unreachable`, and `send` can raise `Blocked`."""

    has_readers: bool = True
    """If not, nothing is written or drawn for it."""
    deletes: bool = True
    """A prompt goes when the next one comes, so it can carry a turn that is still being played."""

    def parts(self, message: Message) -> list[Message]:
        """A message as the posts that it takes, with its files and controls on the last."""
        return [message]

    async def hides(self, channel: int, user: int) -> bool:
        """Whether someone on its server is kept from seeing a channel."""
        return False

    async def sight(self, server: int, user: int, channels: Collection[int]) -> dict[int, bool]:
        """Whether he can see each channel. Any that is gone, or out of reach, is left out."""
        return dict.fromkeys(channels, True)

    async def has_left(self, server: int, user: int) -> bool:
        """True only if he is known to be off the server."""
        return False

    async def require_threads(self, channel: int) -> None:
        """Raise `NoThread` if it is already plain that `open_thread` would."""
        return

    async def open_thread(self, channel: int, name: str) -> int:
        """Make a public thread in a channel, or beside a thread, and return its id."""
        raise NoThread("There are no threads here. Finish this game first.")

    async def archive(self, thread: int) -> None:
        """Put away a thread of our own making, if that is allowed. Any post reopens it."""
        return

    async def send(self, channel: int, message: Message, nonce: str) -> int | None:
        """Post a message that fits one post, and return its id, if messages here have ids."""

    async def edit(self, channel: int, message_id: int, message: Message) -> bool:
        """False if the message cannot be edited, or not promptly."""

    async def delete(self, channel: int, message_id: int) -> None: ...

    async def pin(self, channel: int, message_id: int) -> bool: ...

    async def whisper(self, user: int, text: str, nonce: str) -> bool:
        """Send a direct message; False if he does not take them."""
