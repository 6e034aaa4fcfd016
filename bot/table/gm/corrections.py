"""Which of the channel's posts stand, once an overrule or a rewind has changed the steps in force.

A story stands while its last step does. A step's afterword, which is the turn in brief or the
verdict, stands or falls apart from its story.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.store.outbox import Sent
from bot.store.records import Post, Step, Table
from bot.table.core import history
from bot.table.core.referee import Referee
from bot.table.messages import post_link
from bot.table.wording import lines

_MOST_LINKS = 6
_MOST_NAMED = 30
_FALLEN = "These posts no longer stand as written"
_RESTORED = "These posts stand again"


class Telling(NamedTuple):
    step: int
    afterword: bool = False


class _Link(NamedTuple):
    name: str
    channel: int
    message: int


def briefed_under(step: Step) -> int:
    return step.briefed_as or history.told_under(step)


def standing(steps: Sequence[Step], head: int) -> set[Telling]:
    """All that is true to tell of a game whose head is this step."""
    line = history.in_force(steps, head)
    told = {Telling(history.told_under(step)) for step in line}
    told |= {Telling(briefed_under(s), True) for s in line if s.closes == "turn" and not s.result}
    return told | {Telling(head, True)} if line[-1].result else told


async def of_notice(referee: Referee, table: Table, post: Post) -> str:
    """What an override's notice says of earlier posts. It is written once they have been sent."""
    if post.between:
        steps = await history.read_steps(referee, table.id, max(post.between))
        return await describe(referee, table, steps, *post.between)
    if not post.voids:
        return ""
    told = await referee.store.outbox.told(table.id, post.voids)
    return _sentence(_FALLEN, table, [_Link(f"step {n}", *at) for n, _, *at in told])


async def describe(
    referee: Referee, table: Table, steps: Sequence[Step], was: int, became: int
) -> str:
    """What moving the head did to the posts, as far as that still holds at the last of `steps`."""
    before, after, now = await referee.work_out(
        table, lambda: [standing(steps, head) for head in (was, became, len(steps))]
    )
    # What was first told after the change is new, and never fell.
    restored = {told for told in (after - before) & now if told.step <= was}
    return lines(
        _sentence(_FALLEN, table, await _sent(referee, table, steps, before - after - now)),
        _sentence(_RESTORED, table, await _sent(referee, table, steps, restored)),
    )


async def _sent(
    referee: Referee, table: Table, steps: Sequence[Step], wanted: set[Telling]
) -> list[_Link]:
    told = await referee.store.outbox.told(table.id, sorted({each.step for each in wanted}))
    return _named(steps, [sent for sent in told if Telling(sent.step, sent.afterword) in wanted])


def _named(steps: Sequence[Step], messages: Sequence[Sent]) -> list[_Link]:
    """A post that took several messages, as a rebellion's does, has a link to each."""
    links = []
    for (step, afterword), group in groupby(messages, lambda sent: (sent.step, sent.afterword)):
        post, name = list(group), f"step {step}"
        if afterword:
            name = "the verdict" if steps[step - 1].result else "the turn in brief"
        for place, sent in enumerate(post, 1):
            which = f" ({place} of {len(post)})" if post[1:] else ""
            links.append(_Link(name + which, sent.channel, sent.message))
    return links


def _sentence(opening: str, table: Table, posts: Sequence[_Link]) -> str:
    """Links are long, so only the first few posts and the last have one."""
    names = [
        post_link(name, table.server, channel, message)
        if place < _MOST_LINKS or place == len(posts)
        else name
        for place, (name, channel, message) in enumerate(posts, 1)
    ]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 2 : -1] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return f"{opening}: {', '.join(names)}." if names else ""
