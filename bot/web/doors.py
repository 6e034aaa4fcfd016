"""How people are let in to a game. On a hosted bot, that is by the links that `/board` gives."""

from abc import ABC, abstractmethod
from http import HTTPStatus

from aiohttp import web

from bot.store.records import LinkKind, Table
from bot.table.club import links
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.web import guards
from bot.web.address import Address
from bot.web.rendering import TurnedAway, redirect, render, respond
from bot.web.visitors import Visitor

GAME = r"/{way:play|watch}/{game:[1-9][0-9]{0,11}}/"
COOKIE = "keryx"


def watches(request: web.Request) -> bool:
    """Watching has an address of its own, so a player can put it on a screen for others."""
    return request.match_info["way"] == "watch"


class Door(ABC):
    demo = False

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @abstractmethod
    def routes(self) -> list[web.RouteDef]: ...

    @abstractmethod
    def recognise(self, request: web.Request, table: Table) -> Visitor | None:
        """Who sent a request, by his rights at this table. It is asked again for every event."""

    @abstractmethod
    def shut(self) -> TurnedAway:
        """What a stranger is told, whether or not there is such a game."""

    def notice(self, sitting: Sitting) -> str:
        """Markdown for whoever looks at a game as it stands."""
        return ""

    async def admit(self, request: web.Request) -> Visitor:
        if visitor := self.recognise(request, await self._table(request)):
            return visitor
        raise self.shut()

    async def _table(self, request: web.Request) -> Table:
        if table := await self._referee.store.games.by_id(int(request.match_info["game"])):
            return table
        raise self.shut()


class LinkDoor(Door):
    def __init__(self, referee: Referee, address: Address) -> None:
        super().__init__(referee)
        referee.page = address.public
        self._secure = address.public.startswith("https:")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._explain),
            web.get(GAME + "enter", self._offer_entry),
            web.post(GAME + "enter", self._enter),
            web.post(GAME + "leave", self._leave),
        ]

    def recognise(self, request: web.Request, table: Table) -> Visitor | None:
        kind = LinkKind.SPECTATOR if watches(request) else LinkKind.OPENED
        member = links.holder(table, request.cookies.get(COOKIE, ""), kind, self._referee.clock())
        if member is None or member.user is None:
            return None
        return Visitor(table) if watches(request) else Visitor(table, member.user)

    def shut(self) -> TurnedAway:
        return TurnedAway(
            HTTPStatus.FORBIDDEN,
            "This link no longer works",
            "It has been used, has expired or has been withdrawn. Use /board in the game's channel"
            " on Discord for a new one.",
        )

    async def _explain(self, request: web.Request) -> web.Response:
        text = "Use /board in a game's channel on Discord for a link to its board."
        return respond(render("refused.html", title="This is Keryx", text=text, demo=False))

    async def _offer_entry(self, request: web.Request) -> web.Response:
        """Only its script sends the secret, so a link's preview uses nothing up."""
        return respond(render("enter.html", demo=False))

    async def _enter(self, request: web.Request) -> web.Response:
        secret = guards.text(await guards.form(request), "secret")
        table, response = await self._table(request), redirect(_home(request))
        if key := await self._key(request, table, secret):
            response.set_cookie(
                COOKIE,
                key,
                max_age=int(max(links.LIFETIMES.values())),
                path=_home(request),
                secure=self._secure,
                httponly=True,
                samesite="Lax",
            )
        elif not self.recognise(request, table):  # He may have tapped the same link twice.
            raise self.shut()
        return response

    async def _key(self, request: web.Request, table: Table, secret: str) -> str | None:
        """What a browser keeps in place of a link."""
        kind = LinkKind.SPECTATOR if watches(request) else LinkKind.UNOPENED
        if not links.holder(table, secret, kind, self._referee.clock()):
            return None
        return secret if watches(request) else await links.exchange(self._referee, table.id, secret)

    async def _leave(self, request: web.Request) -> web.Response:
        visitor = await self.admit(request)
        if not visitor.spectator:
            await links.give_up(self._referee, visitor.table.id, request.cookies[COOKIE])
        text = "This browser has forgotten the game. /board in Discord gives you a new link."
        response = respond(render("refused.html", title="You have left", text=text, demo=False))
        response.del_cookie(COOKIE, path=_home(request))
        return response


def _home(request: web.Request) -> str:
    return "/{way}/{game}/".format_map(request.match_info)
