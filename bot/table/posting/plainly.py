"""The plain forms of a post, for when it cannot be written or the channel will not take it."""

import re

from bot.store.records import Post
from bot.table.core import history
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.messages import Message, mention
from bot.table.wording import lines, shown
from rules.core import Roll

_LINK = re.compile(r"(?<!\\)\[([^\]]*)\]\([^)]*\)")
_DIGEST = re.compile(r"^.*`[0-9a-f]{64}`.*$", re.MULTILINE)
_NO_BUTTONS = "-# Use `/play` to move, or `/game join` and `/game start` before the game."


def words_of(message: Message) -> Message:
    """One post's worth of message, without its files, controls or links."""
    text = _LINK.sub(r"\1", message.text)
    return Message(lines(text, _NO_BUTTONS if message.rows else ""), pings=message.pings)


async def rolls_of(referee: Referee, sitting: Sitting, post: Post, why: str) -> Message:
    """What must be seen of a post, with no word in it that a person or a scenario chose."""
    table, kept = sitting.table, []
    if post.kind == "story":
        steps = await history.read_steps(referee, table.id, max(post.steps), min(post.steps) - 1)
        told = set(post.steps)
        rolls = (roll for step in steps if step.number in told for roll in step.rolls)
        kept = [shown(Roll(r.number, r.faces, r.by_gm, r.by_chance)) for r in rolls if not r.secret]
        kept.append(history.footer(post.steps[-1]))
    elif post.kind == "verdict":
        kept = ["**The game is over.** `/status` has the result."]
        kept += [
            f"-# Dice secret, from roll #{secret.first_roll}: `{secret.key}`"
            for secret in table.secrets[: post.secrets]
        ]
    elif post.kind == "notice":
        kept = _DIGEST.findall(post.text)
    pings = table.players if post.kind == "verdict" else post.pings
    heading = f"⚠️ {why} `/recap`, `/log` and `/game export` have all that happened."
    return Message(lines(heading, *kept), pings=pings)


def call(user: int | None, pinged: bool, deadline: str) -> Message:
    """A prompt with nothing but the call in it."""
    if user is None:
        return Message("⚠️ The channel refused the wording of a post. `/status` shows the game.")
    text = f"▶️ {mention(user)}, it is your move: use `/play`.{deadline}"
    return Message(text, pings=[user] if pinged else [])
