"""Which of the channel's posts stand, once an overrule or a rewind has changed the steps in force.

A story stands while its last step does. A step's afterword, which is the turn in brief or the
verdict, stands or falls apart from its story.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.store.records import Origin, Post, Step, Table
from bot.table import history
from bot.table.messages import lines
from bot.table.referee import Referee

_MOST_LINKS = 6
_FALLEN = "These posts no longer stand as written"
_RESTORED = "These posts stand again"


class Telling(NamedTuple):
    step: int
    afterword: bool = False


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
    return _sentence(_FALLEN, [_link(table, f"step {last}", *where) for last, *where in told])


async def describe(
    referee: Referee, table: Table, steps: Sequence[Step], was: int, became: int
) -> str:
    """What moving the head did to the posts, as far as that still holds at the last of `steps`."""
    before, after, now = await referee.work_out(
        table, lambda: [standing(steps, head) for head in (was, became, len(steps))]
    )
    return lines(
        _sentence(_FALLEN, await _links(referee, table, steps, before - after - now)),
        _sentence(_RESTORED, await _links(referee, table, steps, (after - before) & now)),
    )


async def _links(
    referee: Referee, table: Table, steps: Sequence[Step], wanted: set[Telling]
) -> list[str]:
    links, previous = [], 0
    told = await referee.store.outbox.told(table.id, sorted({each.step for each in wanted}))
    for last, channel, message in told:
        if last > len(steps):
            break
        step = steps[last - 1]
        has_story = step.told_as is None and step.origin not in {Origin.ENDING, Origin.REWIND}
        afterword, previous = last == previous or not has_story, last
        if Telling(last, afterword) in wanted:
            name = "the verdict" if step.result else "the turn in brief"
            links.append(_link(table, name if afterword else f"step {last}", channel, message))
    return links


def _link(table: Table, name: str, *where: int) -> str:
    return f"[{name}](https://discord.com/channels/{'/'.join(map(str, (table.guild, *where)))})"


def _sentence(opening: str, posts: Iterable[str]) -> str:
    links = list(posts)
    if len(links) > _MOST_LINKS:
        links[_MOST_LINKS - 2 : -1] = [f"{len(links) - _MOST_LINKS + 1} more"]
    return f"{opening}: {', '.join(links)}." if links else ""
