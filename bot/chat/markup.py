"""The table's Markdown as Discord writes it, cut to Discord's length."""

from dataclasses import replace

from bot.table.messages import REFERENCE, Message

MESSAGE_LIMIT = 2000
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
    """A message as the posts that it takes, with its files and controls on the last."""
    *leading, last = split(translated(message.text))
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
