"""The table's Markdown as Discord writes it, cut to Discord's length."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from bot.table.messages import PICTURE, REFERENCE, Message
from bot.table.wording import lines

MESSAGE_LIMIT = 2000
LAYOUT_LIMIT = 4000
"""For a message with pictures among its words."""
MOST_FILES = 10
_LONGEST_SECTION = LAYOUT_LIMIT - len(PICTURE) - 1
_FENCE = "```"
_FORMS = {
    "person": "<@{}>",
    "channel": "<#{}>",
    "post": "https://discord.com/channels/{}",
    "relative": "<t:{}:R>",
    "date": "<t:{}:f>",
}


def translated(text: str) -> str:
    return REFERENCE.sub(lambda found: _FORMS[found[1]].format(found[2]), text)


def parts(message: Message) -> list[Message]:
    """A message as the posts that it takes, with its controls on the last."""
    text = translated(message.text)
    if PICTURE not in text:
        *leading, last = split(text)
        return [*(Message(t, pings=message.pings) for t in leading), replace(message, text=last)]
    posts: list[Message] = []
    for section in _sections(text, message):
        if posts and (both := _joined(posts[-1], section)):
            posts[-1] = both
        else:
            posts.append(section)
    return [*posts[:-1], replace(message, text=posts[-1].text, pictures=posts[-1].pictures)]


def _sections(text: str, message: Message) -> Iterator[Message]:
    """Each picture under its words. Words that are too many for one post go ahead of it."""
    for section, picture in zip_longest(text.split(PICTURE), message.pictures):
        words = (section or "").strip("\n")
        *leading, last = split(words) if len(words) > _LONGEST_SECTION else [words]
        yield from (Message(each, pings=message.pings) for each in leading)
        if last or picture:
            yield Message(lines(last, PICTURE), [picture] if picture else [], pings=message.pings)


def _joined(first: Message, second: Message) -> Message | None:
    text = lines(first.text, second.text)
    if PICTURE in second.text and len(text) <= LAYOUT_LIMIT and text.count(PICTURE) <= MOST_FILES:
        return replace(first, text=text, pictures=[*first.pictures, *second.pictures])
    return None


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
