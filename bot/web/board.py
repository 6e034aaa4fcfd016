"""A game's page: what it shows, and what it sends to the table."""

from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.store.records import Status
from bot.table.commands import page, reach
from bot.table.commands.completion import suggest
from bot.table.core.floods import Floods
from bot.table.messages import PICTURE, Message
from bot.table.posting import finale
from bot.table.service import Service
from bot.table.watching import position
from bot.table.wording import plain
from bot.web import guards, private, public
from bot.web.contexts import Answer, Live
from bot.web.doors import GAME, Door
from bot.web.markup import html
from bot.web.memo import Memo
from bot.web.pictures import Pictures
from bot.web.rendering import redirect, render, respond
from bot.web.sandbox import MOST_SUGGESTIONS, SandboxPage, Work
from bot.web.stories import Stories
from bot.web.visitors import Visitor, public_version, stamp
from rules.core import Refusal
from rules.core.names import fold

SUGGESTION, WRITING, COMMAND, FILE = 0.05, 0.15, 0.25, 2.0
"""What each adds to a visitor's debt, in seconds. A game's spectators have one between them."""
_NOBODY_THERE = "The screen is between two players. First tap **Play as**, under Move."
_GAMES_KEPT = 32
_PAGES_ROOM = 2_000_000
_FINALES_ROOM = 2 * finale.UPLOAD_LIMIT


class BoardPage:
    def __init__(self, service: Service, door: Door, floods: Floods) -> None:
        self._service, self._referee = service, service.referee
        self._door, self._floods = door, floods
        self._pictures = Pictures(self._referee, floods)
        self._sandbox = SandboxPage(self._referee, door, floods, self._pictures, self._ask)
        self._stories = Stories(self._referee)
        self._public: Memo[Live] = Memo(_GAMES_KEPT)
        self._pages: Memo[bytes] = Memo(_PAGES_ROOM, len)
        self._finales: Memo[Message] = Memo(_FINALES_ROOM, _weight)

    def routes(self) -> list[web.RouteDef]:
        looks = {
            "": self._whole,
            "live": self._changes,
            "story": self._story,
            "inspect": self._inspect,
            "text": self._text,
            "suggest": self._suggest,
            "finale": self._finale,
            "map/{step:[0-9]{1,9}}": self._pictures.map,
            "draft/{name}": self._pictures.draft,
            "hand/{name}": self._pictures.hand,
            "files/{name}": self._pictures.file,
        }
        return [
            *(web.get(GAME + path, self._admitted(look)) for path, look in looks.items()),
            web.get(GAME.removesuffix("/"), _with_slash),
            web.post(GAME + "press", self._press),
            web.post(GAME + "command", self._command),
            *self._sandbox.routes(),
        ]

    def _admitted(self, look: Callable[[web.Request, Visitor], Awaitable[web.Response]]) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            return await look(request, await self._door.admit(request))

        return handle

    # Showing

    async def _whole(self, request: web.Request, visitor: Visitor) -> web.Response:
        async def whole() -> bytes:
            live, story = await self._live(visitor), await self._stories.after(visitor.table, ())
            return self._render("board.html", live, answer=None, story=story, gm=visitor.overrules)

        if not visitor.spectator:
            await self._service.nudge(visitor.table.channel)
        return await self._once(visitor, "board", whole)

    async def _changes(
        self, request: web.Request, visitor: Visitor, answer: Answer | None = None
    ) -> web.Response:
        async def changes() -> bytes:
            return self._render("live.html", await self._live(visitor), answer=answer)

        return respond(await changes()) if answer else await self._once(visitor, "live", changes)

    async def _story(self, request: web.Request, visitor: Visitor) -> web.Response:
        known = tuple(guards.texts(request.query, "after"))

        async def story() -> bytes:
            story = await self._stories.after(visitor.table, known)
            return render("story.html", story=story, gm=visitor.overrules)

        return await self._once(visitor, known, story)

    async def _once(
        self, visitor: Visitor, part: object, write: Callable[[], Awaitable[bytes]]
    ) -> web.Response:
        """Every spectator of a game has the same version, and so is sent the same bytes."""
        if (key := (visitor.version, part)) not in self._pages:
            self._charge(visitor, WRITING)
        return respond(await self._pages.get(key, write))

    async def _live(self, visitor: Visitor) -> Live:
        referee, table = self._referee, visitor.table
        sitting, version = await referee.open(table), public_version(table)

        async def for_anyone() -> Live:
            action, notice = await self._stories.latest_scene(sitting), self._door.notice(sitting)
            game = await referee.work_out(table, partial(public.game, sitting, notice))
            board = await referee.work_out(table, partial(public.board, sitting, action))
            return Live(version, game, board)

        live = await self._public.get(version, for_anyone)
        handover = next((side for side in live.game.sides if side.seat == visitor.handover), None)
        live = live._replace(version=visitor.version, handover=handover)
        if visitor.spectator:
            return live
        return await referee.work_out(table, partial(private.added_to, live, sitting, visitor))

    def _render(self, template: str, live: Live, **more: object) -> bytes:
        return render(template, **live._asdict(), demo=self._door.demo, **more)

    # Asking the table

    async def _press(self, request: web.Request) -> web.Response:
        form = await guards.form(request)
        control, values = guards.text(form, "control"), guards.texts(form, "value")
        return await self._act(request, partial(page.press, control=control, values=values))

    async def _command(self, request: web.Request) -> web.Response:
        line = guards.text(await guards.form(request), "line")
        return await self._act(request, partial(page.obey, text=line))

    async def _act(self, request: web.Request, work: Work) -> web.Response:
        answer = await self._ask(await self._door.admit(request), work)
        # It may have changed his rights, or passed a shared screen on.
        visitor = await self._door.admit(request)
        if answer and visitor.handover:
            answer = answer._replace(rows=())
        return await self._changes(request, visitor, answer)

    async def _inspect(self, request: web.Request, visitor: Visitor) -> web.Response:
        subject = guards.text(request.query, "subject")
        answer = await self._ask(visitor, partial(position.inspect, subject=subject))
        if answer and not answer.refused:
            named = await position.named_in(self._referee, visitor.caller, answer.html.striptags())
            answer = answer._replace(see_also=[n for n in named if fold(n) != fold(subject)])
        return respond(render("answer.html", answer=answer))

    async def _text(self, request: web.Request, visitor: Visitor) -> web.Response:
        answer = await self._ask(visitor, partial(position.show_map, as_text=True))
        return respond(render("answer.html", answer=answer))

    async def _finale(self, request: web.Request, visitor: Visitor) -> web.Response:
        """The channel's last post. It is slow to draw, so it waits until someone asks."""
        table = visitor.table

        async def drawn() -> Message:
            async with self._referee.animating:
                sitting = await self._referee.open(table)
                messages = await finale.compose(self._referee, sitting, table.head)
            if not messages:
                return Message("The game was too short for a replay.")
            [post] = messages
            # The replay is what was asked for, so it goes above the chart.
            return Message(post.text.replace(PICTURE, ""), post.pictures[::-1])

        async def shown(*_: object) -> Message:
            if table.status != Status.OVER or not table.head:
                raise Refusal("The replay comes with the verdict.")
            return await self._finales.get(stamp(table, table.head), drawn)

        return respond(render("answer.html", answer=await self._ask(visitor, shown)))

    async def _suggest(self, request: web.Request, visitor: Visitor) -> web.Response:
        self._charge(visitor, SUGGESTION)
        line = guards.text(request.query, "line")
        try:
            offers = (await suggest(self._referee, visitor.caller, line))[:MOST_SUGGESTIONS]
        except Refusal:  # It is explained if he sends the line.
            offers = []
        return web.json_response([{"label": label, "line": whole} for label, whole in offers])

    async def _ask(self, visitor: Visitor, work: Work, inside: str = "") -> Answer | None:
        """`inside` names the sandbox whose page asks."""
        self._charge(visitor, COMMAND)
        try:
            message = await work(self._referee, visitor.caller)
        except Refusal as refusal:
            between = visitor.handover and isinstance(refusal, reach.OnlyWatching)
            return Answer(html(_NOBODY_THERE if between else plain(str(refusal))), refused=True)
        if message.sandbox != inside:
            home, there = "../../" * bool(inside), message.sandbox and f"sandbox/{message.sandbox}/"
            return Answer(html(""), goes_to=home + there)
        keep = partial(self._pictures.keep, visitor)
        pictures = [keep(p.filename, p.data, p.alt) for p in message.pictures]
        documents = [keep(*document) for document in message.documents]
        if pictures or documents:
            self._floods.charge((visitor.table.id, visitor.user), FILE)
        words = html(message.text, visitor.table)
        return Answer(words, False, pictures, documents, message.rows) if words else None

    def _charge(self, visitor: Visitor, seconds: float) -> None:
        guards.charge(self._floods, (visitor.table.id, visitor.user), seconds)


def _weight(message: Message) -> int:
    return len(message.text) + sum(len(picture.data) for picture in message.pictures)


async def _with_slash(request: web.Request) -> web.Response:
    return redirect(f"{request.path}/")
