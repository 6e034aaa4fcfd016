"""What the table says, in a form that a channel or a terminal can show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from renders.picture import Picture

MESSAGE_LIMIT = 2000
_FENCE = "```"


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
    """It answers a committed move: the panel should come back below the posts that follow."""

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows if not isinstance(row, Select) for button in row]


def mention(user: int) -> str:
    return f"<@{user}>"


def timestamp(moment: float, style: str = "R") -> str:
    """A time that each reader sees in his own zone."""
    return f"<t:{int(moment)}:{style}>"


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def parts(message: Message) -> list[Message]:
    """A message as the posts that it takes, with its files and controls on the last."""
    *leading, last = split(message.text)
    return [*(Message(text, pings=message.pings) for text in leading), replace(message, text=last)]


def split(text: str, limit: int = MESSAGE_LIMIT) -> list[str]:
    """Cut text into messages at line ends, keeping a code block whole if it fits in one."""
    texts = [""]
    for block in _blocks(text, limit):
        if len(texts[-1]) + len(block) > limit:
            texts.append("")
        texts[-1] += block + "\n"
    return [part.strip("\n") for part in texts if part.strip()] or [""]


def _blocks(text: str, limit: int) -> list[str]:
    blocks: list[str] = []
    for line in text.split("\n"):
        if blocks and blocks[-1].count(_FENCE) % 2 and len(blocks[-1]) + len(line) < limit:
            blocks[-1] += "\n" + line
            continue
        rest = line
        while len(rest) > limit:
            cut = rest.rfind(" ", 0, limit) + 1 or limit
            blocks.append(rest[:cut])
            rest = rest[cut:]
        blocks.append(rest)
    return blocks
