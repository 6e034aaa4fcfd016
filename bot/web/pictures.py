"""A page's pictures and documents. Each is a request of its own, so no answer waits for paint."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from mimetypes import guess_type

from aiohttp import web
from cachetools import TTLCache

from bot.store.records import Chair, Table
from bot.table.core import history
from bot.table.core.floods import Floods
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.core.threads import Urgency
from bot.table.messages import Document
from bot.table.play.drafts import Draft
from bot.web import guards
from bot.web.contexts import File
from bot.web.memo import Memo
from bot.web.rendering import SentOnce, TurnedAway, not_found
from bot.web.visitors import Visitor, stamp
from renders.picture import Picture

Drawing = Callable[[], Picture | None]

PAINTING = 0.25
"""What having a picture drawn adds to a visitor's debt, in seconds."""
_MAPS_ROOM, _FILES_ROOM = 4_000_000, 16_000_000
_LONGEST_QUEUE = 50
_FILES_KEPT = 15 * 60


def map_url(table: Table, step: int) -> str:
    """Before the first step, the position follows the house rules."""
    return f"map/{step}?v={stamp(table, step or table.settings)}"


def draft_url(table: Table, chair: Chair) -> str:
    return f"draft/{stamp(table, table.head, chair.seat, chair.draft)}"


def hand_url(table: Table, chair: Chair) -> str:
    return f"hand/{stamp(table, table.head, chair.seat)}"


class Pictures:
    def __init__(self, referee: Referee, floods: Floods) -> None:
        self._referee, self._floods = referee, floods
        self._drawn: Memo[Picture] = Memo(_MAPS_ROOM, lambda picture: len(picture.data))
        self._files: TTLCache[tuple[int, int, str], Document] = TTLCache(
            _FILES_ROOM, _FILES_KEPT, getsizeof=lambda file: len(file.data)
        )

    async def map(self, request: web.Request, visitor: Visitor) -> web.Response:
        """The whole map at a step, with what its segment had done, or at its start the last one."""
        table, number = visitor.table, int(request.match_info["step"])
        if not bool(table.head) <= number <= table.head:
            raise not_found()

        async def drawing(sitting: Sitting) -> Drawing:
            if not number:
                return partial(sitting.system.draw, sitting.view())
            step = (await self._referee.store.games.entry(table.id, number)).step
            passage = await history.segment_to(self._referee, sitting, step)
            view, events = passage.after, passage.events
            begins = step.parent and step.parent == step.segment_after and not step.closes
            if begins and not sitting.system.scene(view, events):
                last = (await self._referee.store.games.entry(table.id, step.parent)).step
                events = (await history.segment_to(self._referee, sitting, last)).events
            return partial(sitting.system.draw, view, events)

        return await self.paint(visitor, map_url(table, number), drawing, visitor.urgency)

    async def draft(self, request: web.Request, visitor: Visitor) -> web.Response:
        chair, url = _own(request, visitor, draft_url)

        async def drawing(sitting: Sitting) -> Drawing:
            draft = partial(Draft, sitting, chair.seat, chair.draft)
            drafted = await self._referee.work_out(sitting.table, draft)
            return partial(sitting.system.draw, drafted.view())

        return await self.paint(visitor, url, drawing)

    async def hand(self, request: web.Request, visitor: Visitor) -> web.Response:
        chair, url = _own(request, visitor, hand_url)

        async def drawing(sitting: Sitting) -> Drawing:
            return partial(sitting.system.draw_hand, sitting.view(chair.seat))

        return await self.paint(visitor, url, drawing)

    def keep(self, visitor: Visitor, name: str, data: bytes, alt: str = "") -> File:
        """Hold one of an answer's files for a while, for the visitor who asked."""
        token = secrets.token_hex(16)
        self._files[visitor.table.id, visitor.user, token] = Document(name, data)
        return File(f"files/{token}", name, alt)

    async def file(self, request: web.Request, visitor: Visitor) -> web.Response:
        file = self._files.get((visitor.table.id, visitor.user, request.match_info["name"]))
        if file is None:
            raise TurnedAway(HTTPStatus.NOT_FOUND, "That is no longer kept", "Ask for it again.")
        return _served(*file)

    async def paint(
        self,
        visitor: Visitor,
        url: str,
        prepare: Callable[[Sitting], Awaitable[Drawing]],
        urgency: Urgency = Urgency.ASKED,
    ) -> web.Response:
        async def paint() -> Picture:
            drawing = await prepare(await self._referee.open(visitor.table))
            if picture := await self._referee.paint(visitor.table, drawing, urgency):
                return picture
            raise TurnedAway(HTTPStatus.NOT_FOUND, "There is no picture", "Use the map in words.")

        if url not in self._drawn:
            if visitor.spectator and self._drawn.backlog >= _LONGEST_QUEUE:
                raise guards.too_much("Many maps are waiting to be drawn. Try again soon.", 5)
            guards.charge(self._floods, (visitor.table.id, visitor.user), PAINTING)
        picture = await self._drawn.get(url, paint)
        return _served(picture.filename, picture.data)


def _own(
    request: web.Request, visitor: Visitor, url_of: Callable[[Table, Chair], str]
) -> tuple[Chair, str]:
    """The visitor's seat, if the picture asked for is the one that it has now."""
    chair = visitor.chair
    if chair is None or not request.path.endswith(url := url_of(visitor.table, chair)):
        raise not_found()
    return chair, url


def _served(name: str, data: bytes) -> web.Response:
    kind = guess_type(name)[0] or ""
    if kind.startswith("image/"):
        headers = {"Content-Type": kind, "Cache-Control": "private, max-age=3600, immutable"}
    else:
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return SentOnce(body=data, headers=headers)
