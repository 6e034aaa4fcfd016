"""What the table says, in a form that a channel or a terminal can show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from renders.picture import Picture


@dataclass(frozen=True, slots=True)
class Button:
    """`control` is what `controls.press` is given when it is tapped. It never holds a secret."""

    label: str
    control: str
    style: Literal["plain", "main", "go", "danger"] = "plain"


class Option(NamedTuple):
    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Select:
    placeholder: str
    control: str
    options: Sequence[Option]
    most: int = 1


Row = Select | Sequence[Button]


class Document(NamedTuple):
    filename: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Message:
    """Markdown of any length. Only the users in `pings` are notified, whoever the text names."""

    text: str
    pictures: Sequence[Picture] = ()
    documents: Sequence[Document] = ()
    rows: Sequence[Row] = ()
    game: int = 0
    """The game that its controls act on."""
    pings: Sequence[int] = ()
    reopens: bool = False
    """It answers a move: after a tap, what comes next should go below the posts that follow."""
    shared: bool = False
    """It answers someone who asked to show it to the channel."""
    sandbox: str = ""
    """The sandbox that its reader is now in. A front that has modes keeps him there."""

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows if not isinstance(row, Select) for button in row]


# Each front writes these references in its own way. `plain` keeps people from forging one.
REFERENCE = re.compile(r"<(person|channel|post|relative|date):([0-9/]+)>")

PICTURE = "<picture>"
"""A line of its own, where a message's next picture goes. Any that have none go at its end."""


def mention(user: int) -> str:
    return f"<person:{user}>"


def channel_link(channel: int) -> str:
    return f"<channel:{channel}>"


def post_link(name: str, server: int, channel: int, message: int) -> str:
    return f"[{name}](<post:{server}/{channel}/{message}>)"


def timestamp(moment: float, style: Literal["relative", "date"] = "relative") -> str:
    """A time that each reader sees in his own zone."""
    return f"<{style}:{int(moment)}>"
