"""The story beside the board: the channel's posts, each written once for all who read it."""

import re
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.store.errors import StorageError
from bot.store.records import Step, Table
from bot.table.core import cutting, history
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.watching import story
from bot.web import posts
from bot.web.contexts import Post, Story
from bot.web.memo import Memo
from bot.web.visitors import naming, stamp

Writer = Callable[[], Awaitable[list[Post]]]

_ID = re.compile(r"(?P<chapter>p(?P<since>[0-9]{1,9})-[0-9a-f]+)-[0-9]+")
_ROOM = 1_500_000


class _Chapter(NamedTuple):
    """One or two posts, which need not be written unless a page lacks them."""

    place: int
    id: str
    """It names the step before its game turn, from which the story can be listed again."""
    write: Writer
    scenic: bool = False
    """It tells of play, which happens somewhere on the map."""


class Stories:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._written: Memo[list[Post]] = Memo(_ROOM, _size)

    async def after(self, table: Table, held: Sequence[str]) -> Story:
        """What follows the latest of a page's posts that still stands, or else all."""
        sitting = await self._referee.open(table)
        ids = [found for each in held if (found := _ID.fullmatch(each))]
        last_of = {found["chapter"]: found[0] for found in ids}
        since = min((int(found["since"]) for found in ids), default=0)
        chapters = await self._list(sitting, since)
        known = [index for index, chapter in enumerate(chapters) if chapter.id in last_of]
        if known:
            after, chapters = last_of[chapters[known[-1]].id], chapters[known[-1] + 1 :]
        else:
            after, chapters = "", await self._list(sitting, 0) if since else chapters
        return Story(after, [post for chapter in chapters for post in await self._posts(chapter)])

    async def latest_scene(self, sitting: Sitting) -> Sequence[str]:
        """Where something last happened, in this game turn or the one before."""
        table = sitting.table
        if since := table.head and sitting.head.step.turn_after:
            since = (await self._referee.store.games.entry(table.id, since)).step.turn_after
        for chapter in reversed(await self._list(sitting, since)):
            told = await self._posts(chapter) if chapter.scenic else []
            if places := [place for post in told for place in post.places]:
                return list(dict.fromkeys(places))
        return ()

    async def _list(self, sitting: Sitting, since: int) -> list[_Chapter]:
        """The story from the end of a game turn on, or from further back if a GM has stepped in."""
        referee, table = self._referee, sitting.table
        made = await referee.store.games.overrides(table.id) if table.overrides else []
        if any(override.step >= since for override in made):
            since = 0
        every = await history.read_steps(referee, table.id, table.head, since)
        steps = history.in_force(every, table.head)
        if not steps or steps[0].parent != since:
            return []

        def chapter(kind: str, step: Step, write: Writer) -> _Chapter:
            name = stamp(table, naming(table), kind, step.number)
            return _Chapter(
                step.number, f"p{step.turn_after}-{name}", partial(_safely, table, step, write)
            )

        chapters = []
        if not since:
            chapters.append(chapter("opening", steps[0], partial(posts.opening, sitting, steps[0])))
        runs = cutting.posts(steps)
        for run in runs:
            last = run[-1]
            tell = partial(posts.told, referee, sitting, run)
            chapters.append(
                chapter(f"story from {run[0].number}", last, tell)._replace(scenic=True)
            )
            if last.closes == "turn" and not last.result:
                chapters.append(chapter("turn", last, partial(posts.turn, referee, sitting, last)))
        for ruling in [] if since else await story.rulings(referee, table, every):
            at = next((step for step in reversed(steps) if step.number <= ruling.place), steps[0])
            write = partial(posts.override, table, ruling, at)
            chapters.append(chapter(f"override {ruling.override.number}", at, write))
        # A notice follows a whole post, so that it is sent again if that post grows.
        ends = [*([] if since else steps[:1]), *(run[-1] for run in runs)]
        for notice in table.notices:
            if end := next((step for step in reversed(ends) if step.number <= notice.step), None):
                write = partial(posts.notice, table, notice, end)
                chapters.append(chapter(f"notice {notice.number}", end, write))
        if steps[-1].result:
            chapters.append(chapter("verdict", steps[-1], partial(posts.ending, referee, sitting)))
        return sorted(chapters, key=lambda each: each.place)

    async def _posts(self, chapter: _Chapter) -> list[Post]:
        written = await self._written.get(chapter.id, chapter.write)
        return [post._replace(id=f"{chapter.id}-{n}") for n, post in enumerate(written)]


async def _safely(table: Table, step: Step, write: Writer) -> list[Post]:
    """One post that fails must not take the board down with it."""
    try:
        return await write()
    except (StorageError, sqlite3.Error):
        raise
    except Exception as error:
        return posts.untold(table, step, report(error, f"telling the story of game {table.id}"))


def _size(written: list[Post]) -> int:
    return 1000 + sum(len(post.mattered + post.routine + post.working) for post in written)
