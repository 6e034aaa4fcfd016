"""The plain forms of a post, for when it cannot be written or the channel will not take it."""

import re
from collections.abc import Sequence

from bot.store.records import Post
from bot.table.core import history
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.messages import Message, mention
from bot.table.wording import dotted, lines, shown
from rules.core import Roll

_LINK = re.compile(r"(?<!\\)\[([^\]]*)\]\([^)]*\)")
_DIGEST = re.compile(r"^.*`[0-9a-f]{64}`.*$", re.MULTILINE)
_MOST_IN_A_PROMPT = 20
_NO_BUTTONS = "-# Use `/play` to move, or `/game join` and `/game start` before the game."


def words_of(message: Message) -> Message:
    """One post's worth of message, without its files, controls or links."""
    text = _LINK.sub(r"\1", message.text)
    return Message(lines(text, _NO_BUTTONS if message.rows else ""), pings=message.pings)


async def _rolls(referee: Referee, game: int, numbers: Sequence[int]) -> list[str]:
    steps = await history.read_steps(referee, game, max(numbers), min(numbers) - 1)
    rolls = (roll for step in steps if step.number in numbers for roll in step.rolls)
    return [shown(Roll(r.number, r.faces, r.by_gm, r.by_chance)) for r in rolls if not r.secret]


async def untold(referee: Referee, sitting: Sitting) -> str:
    """The latest rolls of the turn that is being played."""
    table = sitting.table
    rolls = await _rolls(referee, table.id, table.untold) if table.untold else []
    return dotted(*rolls[-_MOST_IN_A_PROMPT:])


async def rolls_of(referee: Referee, sitting: Sitting, post: Post, why: str) -> Message:
    """What must be seen of a post, with no word in it that a person or a scenario chose."""
    table, kept = sitting.table, []
    if post.kind == "story":
        kept = [*await _rolls(referee, table.id, post.steps), history.footer(post.steps[-1])]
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


def call(user: int | None, pinged: bool, deadline: str, rolls: str) -> Message:
    """A prompt with nothing in it but the rolls so far, and the call."""
    if user is None:
        return Message("⚠️ The channel refused the wording of a post. `/status` shows the game.")
    text = f"▶️ {mention(user)}, it is your move: use `/play`.{deadline}"
    return Message(lines(rolls, text), pings=[user] if pinged else [])
