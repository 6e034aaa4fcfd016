"""The story beside the board."""

from collections.abc import Sequence

from bot.store.records import Table
from bot.table.core import cutting, history
from bot.table.core.dice import spell
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.watching import chronicle
from bot.web.contexts import Post, Roll, Story
from bot.web.markup import html
from bot.web.pictures import map_url
from bot.web.visitors import stamp


class Stories:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    async def after(self, table: Table, known: Sequence[str]) -> Story:
        referee = self._referee
        sitting, posts = await referee.open(table), []
        for segment in cutting.segments(await history.line(referee, table.id, table.head)):
            told = await chronicle.read(referee, sitting, history.numbers(segment))
            head, _, rest = "\n".join(map(chronicle.written, told)).partition("\n")
            last = segment[-1]
            rolls = [
                Roll(r.number, r.label, spell(r.faces), r.outcome)
                for step in segment
                for r in step.rolls
                if not r.secret
            ]
            words = html(head), html(rest), html("")
            where = last.number, last.moment
            picture = map_url(table, last.number)
            if head:
                posts.append(
                    Post(stamp(table, last.number), "story", *where, *words, "", (), picture, rolls)
                )
        for index in reversed(range(len(posts))):
            if posts[index].id in known:
                return Story(posts[index].id, posts[index + 1 :])
        return Story("", posts)

    async def latest_scene(self, sitting: Sitting) -> Sequence[str]:
        return ()
