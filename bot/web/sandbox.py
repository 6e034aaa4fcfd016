"""A sandbox's own page: the game's page, plainly marked, with a copy in the game's place."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Protocol

from aiohttp import web

from bot.table.commands import in_sandbox, page
from bot.table.core.floods import Floods
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.counsel.sandbox import playing, showing, using
from bot.table.counsel.sandbox.copy import Copy
from bot.table.messages import Message
from bot.table.wording import dotted, lines
from bot.web import guards, private, public
from bot.web.contexts import Answer, Live, Post, Sandbox, Story, You
from bot.web.doors import GAME, Door
from bot.web.markup import html
from bot.web.pictures import Drawing, Pictures
from bot.web.rendering import TurnedAway, not_found, render, respond
from bot.web.visitors import Visitor, stamp
from rules.core import Refusal
from rules.core.names import capital

Work = Callable[[Referee, Caller], Awaitable[Message]]
Handler = Callable[[web.Request, Visitor, Copy], Awaitable[web.Response]]

HOME = GAME + "sandbox/{sandbox:[0-9a-f]+}/"
LOOKING = 0.05
"""What any request adds to a visitor's debt, in seconds."""
MOST_SUGGESTIONS = 25


class Asking(Protocol):
    async def __call__(self, visitor: Visitor, work: Work, inside: str = "") -> Answer | None: ...


class SandboxPage:
    def __init__(
        self, referee: Referee, door: Door, floods: Floods, pictures: Pictures, ask: Asking
    ) -> None:
        self._referee, self._door, self._floods = referee, door, floods
        self._pictures, self._ask = pictures, ask

    def routes(self) -> list[web.RouteDef]:
        looks = {
            "": self._whole,
            "live": self._changes,
            "story": self._story,
            "inspect": self._inspect,
            "text": self._text,
            "suggest": self._suggest,
            "pictures/{name}": self._picture,
        }
        return [
            *(web.get(HOME + path, partial(self._enter, look)) for path, look in looks.items()),
            web.post(HOME + "press", partial(self._enter, self._press)),
            web.post(HOME + "command", partial(self._enter, self._command)),
        ]

    async def _enter(self, handle: Handler, request: web.Request) -> web.Response:
        visitor = await self._door.admit(request)
        guards.charge(self._floods, (visitor.table.id, visitor.user), LOOKING)
        try:
            sandbox = await using.find(self._referee, visitor.caller, request.match_info["sandbox"])
        except Refusal:
            text = "This sandbox has been closed. Go back to the game's board to open another."
            raise TurnedAway(HTTPStatus.NOT_FOUND, "That sandbox is gone", text) from None
        copy = await using.copy_of(self._referee, visitor.caller, sandbox)
        return await handle(request, visitor, copy)

    # Showing

    async def _whole(self, request: web.Request, visitor: Visitor, copy: Copy) -> web.Response:
        return await self._render("board.html", copy, None)

    async def _changes(self, request: web.Request, visitor: Visitor, copy: Copy) -> web.Response:
        return await self._render("live.html", copy, None)

    async def _render(self, template: str, copy: Copy, answer: Answer | None) -> web.Response:
        def write() -> bytes:
            more = {"story": _story(copy, ()), "gm": False} if template == "board.html" else {}
            return render(template, **_live(copy)._asdict(), answer=answer, demo=False, **more)

        return respond(await self._referee.work_out(copy.real, write))

    async def _story(self, request: web.Request, visitor: Visitor, copy: Copy) -> web.Response:
        known = guards.texts(request.query, "after")
        story = await self._referee.work_out(copy.real, partial(_story, copy, known))
        return respond(render("story.html", story=story, gm=False))

    async def _picture(self, request: web.Request, visitor: Visitor, copy: Copy) -> web.Response:
        url = f"pictures/{request.match_info['name']}"
        if (prepare := _pictures(copy).get(url)) is None:
            raise not_found()

        async def drawing(_: Sitting) -> Drawing:
            return await self._referee.work_out(copy.real, prepare)

        return await self._pictures.paint(visitor, url, drawing)

    # Asking the table

    async def _press(self, request: web.Request, visitor: Visitor, copy: Copy) -> web.Response:
        form = await guards.form(request)
        control, values = guards.text(form, "control"), guards.texts(form, "value")
        verb, _, argument = control.partition(":")

        async def press(referee: Referee, caller: Caller) -> Message:
            if verb in ("rules", "topic"):
                answer = await page.press(referee, caller, control, values)
                return replace(answer, sandbox=copy.sandbox.name)
            if not control.startswith(f"{showing.verb(copy)}:"):
                raise Refusal("That button is for the real game.")
            return await using.press(referee, caller, argument, values)

        return await self._act(visitor, copy, press)

    async def _command(self, request: web.Request, visitor: Visitor, copy: Copy) -> web.Response:
        line = " ".join(guards.text(await guards.form(request), "line").split())
        return await self._act(visitor, copy, _typed(copy, line))

    async def _act(self, visitor: Visitor, copy: Copy, work: Work) -> web.Response:
        answer = await self._ask(visitor, work, copy.sandbox.name)
        return await self._render("live.html", copy.at(copy.sandbox.stop), answer)

    async def _inspect(self, request: web.Request, visitor: Visitor, copy: Copy) -> web.Response:
        line = f"/inspect {guards.text(request.query, 'subject')}"
        answer = await self._ask(visitor, _typed(copy, line), copy.sandbox.name)
        return respond(render("answer.html", answer=answer))

    async def _text(self, request: web.Request, visitor: Visitor, copy: Copy) -> web.Response:
        answer = await self._ask(visitor, _typed(copy, "/map text: yes"), copy.sandbox.name)
        return respond(render("answer.html", answer=answer))

    async def _suggest(self, request: web.Request, visitor: Visitor, copy: Copy) -> web.Response:
        line, name = guards.text(request.query, "line"), copy.sandbox.name
        try:
            offers = await in_sandbox.suggest(
                self._referee, visitor.caller, name, line, MOST_SUGGESTIONS
            )
        except Refusal:  # It is explained if he sends the line.
            offers = []
        return web.json_response([{"label": label, "line": whole} for label, whole in offers])


def _typed(copy: Copy, line: str) -> Work:
    return partial(in_sandbox.obey, name=copy.sandbox.name, text=line)


def _live(copy: Copy) -> Live:
    sitting, system, story = copy.sitting, copy.system, copy.stop.story
    game = public.game(sitting, "")
    game = game._replace(sides=[side._replace(player="") for side in game.sides])
    events = [event for stretch in story[copy.stop.read :] for event in stretch.events]
    board = public.board(sitting, system.scene(sitting.view(), events))
    hand = copy.hand()
    you = You(
        side=next((side for side in game.sides if side.to_move), None),
        hand=None if hand is None else html(hand),
        hand_picture=None if hand is None else _url(copy, "hand", copy.stop.state),
    )
    control, built = f"{showing.verb(copy)}:{copy.stamp}:", copy.panel()
    return Live(
        copy.stamp,
        game,
        board._replace(picture=_present(copy)),
        you,
        private.laid_out(built)._replace(control=control) if built else None,
        sandbox=Sandbox(
            caution=copy.price() if copy.sandbox.stops[1:] else copy.caution(),
            lag=copy.lag(),
            made_up=copy.made_up(),
            made_up_choices=copy.made_up_choices(),
            control=control,
            tools=copy.tools(),
        ),
    )


def _story(copy: Copy, known: Sequence[str]) -> Story:
    """The posts after the last that the page has and that still stands."""
    ids = [stretch.name for stretch in copy.stop.story]
    start = max((ids.index(each) + 1 for each in known if each in ids), default=0)
    posts = [post._replace(id=ids[n]) for n in range(start, len(ids)) for post in _posts(copy, n)]
    return Story(ids[start - 1] if start else "", posts)


def _posts(copy: Copy, index: int) -> Iterator[Post]:
    stretch = copy.stop.story[index]
    if not (parts := stretch.parts):
        return
    lead = max(parts, key=lambda part: part.weight)
    passage = playing.passage_of(copy.system, stretch)
    yield Post(
        "story",
        0,
        dotted(parts[-1].turn, parts[-1].segment),
        _url(copy, stretch.name),
        html(dotted(lead.turn, lead.headline or lead.segment)),
        html(lines(*(line for part in parts for line in part.mattered))),
        html(lines(*(capital(line) for part in parts for line in part.routine))),
        html(lines(*(capital(line) for part in parts for line in part.working))),
        places=copy.system.scene(passage.after, stretch.events),
    )


def _url(copy: Copy, *facts: object) -> str:
    return f"pictures/{stamp(copy.real, copy.sandbox.name, *facts)}"


def _present(copy: Copy) -> str:
    stop = copy.stop
    return _url(copy, stop.state, stop.draft, [each.name for each in stop.story[stop.read :]])


def _pictures(copy: Copy) -> dict[str, Callable[[], Drawing]]:
    """How to prepare each picture that the page may now ask for, by its address."""
    system, story = copy.system, copy.stop.story

    def past(index: int) -> Drawing:
        passage = playing.passage_of(system, story[index])
        return partial(system.draw, passage.after, passage.events)

    def hand() -> Drawing:
        drawing = partial(system.draw_hand, copy.sitting.view(copy.mover().seat))
        return showing.marked(drawing, made_up_cards=bool(copy.made_up()))

    return {
        **{_url(copy, each.name): partial(past, index) for index, each in enumerate(story)},
        _url(copy, "hand", copy.stop.state): hand,
        _present(copy): partial(showing.whole_map, copy),
    }
