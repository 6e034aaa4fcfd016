"""The page with no account: one screen, its kept games, and the computer or a friend to play."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from http import HTTPStatus
from pathlib import Path
from time import time

from aiohttp import web

from bot.store.records import Status, Table
from bot.table import billing
from bot.table.club import lobby
from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.gm import motions
from bot.table.library import Library, System
from bot.table.medium import Medium
from bot.table.messages import Message
from bot.table.service import Service
from bot.table.wording import lines, plain
from bot.web import guards, public
from bot.web.address import Address
from bot.web.contexts import Kept, Scenario, Side
from bot.web.doors import GAME, Door, watches
from bot.web.markup import html
from bot.web.rendering import TurnedAway, redirect, render, respond
from bot.web.site import Site
from bot.web.visitors import Visitor
from rules.core import Refusal
from rules.core.names import Names, listing
from scenarios.decoding import MAX_BYTES, decode

_YOU = 1
_OPPONENTS = Names(
    "opponent",
    {seats.COMPUTER: ["computer"], seats.STRONGER_COMPUTER: ["general"], None: ["friend"]},
)


@dataclass(frozen=True, slots=True)
class Demo:
    service: Service
    origin: str

    def url(self, game: int) -> str:
        return self.origin + _path(game)


@asynccontextmanager
async def served(
    database: Path, library: Library, seed: int | None = None, port: int = 0
) -> AsyncIterator[Demo]:
    service = Service(database, library, _NoChannel(), time, seed)
    site = Site(service, Address(port=port), _Screen(service.referee))
    try:
        await service.start()
        await site.start()
        yield Demo(service, site.origin)
    finally:
        await site.close()
        await service.close()


def find_seat(system: System, side: str | None) -> str:
    """The side named, or else the first."""
    spellings = {seat.id: [seat.name, seat.id] for seat in system.game.seats}
    return Names("side", spellings).find(side) if side else next(iter(spellings))


async def begin(
    referee: Referee, scenario: str, side: str | None, computer: str | None = seats.COMPUTER
) -> int:
    """Start a game against a kind of computer player, or else with a friend on each other side."""
    friends = computer is None
    system = await asyncio.to_thread(referee.library.load, scenario)
    yours = find_seat(system, side)
    you = Caller(_YOU, "Player 1" if friends else "You", server=1, channel=secrets.randbits(60))
    await lobby.open_game(referee, you, scenario, repeats=True)
    await lobby.join(referee, you, yours)
    for user, seat in enumerate((s.id for s in system.game.seats if s.id != yours), _YOU + 1):
        if friends:
            await lobby.join(referee, replace(you, user=user, name=f"Player {user}"), seat)
        else:
            await lobby.join(referee, you, seat, computer)
    async with referee.sitting(you) as sitting:
        for member in sitting.table.members:
            member.gm = True
    await lobby.start(referee, you)
    return sitting.table.id


async def unfinished(referee: Referee) -> int | None:
    """The latest game that is still going."""
    tables = await referee.store.games.of_user(_YOU)
    return next((table.id for table in tables if table.status != Status.OVER), None)


def _path(game: int) -> str:
    return f"/play/{game}/"


def _awaited(table: Table) -> int | None:
    """Whoever has a request to answer comes before whoever is to move."""
    motion = motions.standing(table)
    asked = motions.awaited(table, motion) if motion else []
    mover = table.turn.user if table.turn else None
    return next((user for user in asked if user in table.players), mover)


class _Screen(Door):
    """Whoever can reach it is let in. Friends take turns, and each must say that he is there."""

    demo = True

    def __init__(self, referee: Referee) -> None:
        super().__init__(referee)
        self._present: dict[int, int] = {}
        """Who is at the screen, by game."""
        self._notes: dict[int, str] = {}
        referee.on_saved.append(self._note_turn)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._latest),
            web.get("/games", self._list),
            web.post("/games", self._begin),
            web.post(GAME + "delete", self._delete),
            web.post(GAME + "handover", self._hand_over),
        ]

    def recognise(self, request: web.Request, table: Table) -> Visitor:
        if watches(request):
            return Visitor(table)
        if len(table.players) < 2 or table.status == Status.OVER:
            return Visitor(table, next(iter(table.players), _YOU))
        if (user := self._present.get(table.id)) in table.players and user:
            return Visitor(table, user)
        user, turn = _awaited(table) or table.players[0], table.turn
        seat = turn.seat if turn and turn.user == user else table.chairs_of(user)[0].seat
        return Visitor(table, handover=seat)

    def shut(self) -> TurnedAway:
        return TurnedAway(
            HTTPStatus.NOT_FOUND, "There is no such game", "It may have been deleted."
        )

    def notice(self, sitting: Sitting) -> str:
        """How its file was read, and what its lobby would have said, until someone has moved."""
        table = sitting.table
        if table.status == Status.OVER or any(chair.acted for chair in table.chairs):
            return ""
        return lines(plain(self._notes.get(table.id, "")), lobby.untaken_advice(sitting))

    def _note_turn(self, sitting: Sitting) -> None:
        table = sitting.table
        if _awaited(table) not in {None, self._present.get(table.id)}:
            self._present.pop(table.id, None)

    async def _hand_over(self, request: web.Request) -> web.Response:
        visitor = await self.admit(request)
        if visitor.handover and (user := visitor.table.chair(visitor.handover).user):
            self._present[visitor.table.id] = user
        return redirect("live")

    async def _latest(self, request: web.Request) -> web.Response:
        game = await unfinished(self._referee)
        return redirect(_path(game) if game else "/games")

    async def _list(self, request: web.Request, error: str = "") -> web.Response:
        referee = self._referee
        scenarios = await asyncio.to_thread(_scenarios, referee.library)
        kept = [await self._kept(table) for table in await referee.store.games.of_user(_YOU)]
        page = render("games.html", scenarios=scenarios, kept=kept, error=error, demo=True)
        return respond(page, HTTPStatus.BAD_REQUEST if error else HTTPStatus.OK)

    async def _kept(self, table: Table) -> Kept:
        steps = await self._referee.store.games.steps(table.id, table.head, table.head - 1)
        players = listing(f"{chair.name}: {seats.holder(table, chair)}" for chair in table.chairs)
        when = steps[0].moment if steps else "Not started"
        return Kept(_path(table.id), table.title, when, players, table.status == Status.OVER)

    async def _begin(self, request: web.Request) -> web.Response:
        notes: list[str] = []
        try:
            form = await guards.form(request, MAX_BYTES + guards.LONGEST_FORM)
            if isinstance(file := form.get("file"), web.FileField):
                with file.file as upload:
                    scenario = await asyncio.to_thread(decode, upload.read(), notes.append)
            else:
                scenario = self._referee.library.find(guards.text(form, "scenario"))
            computer = _OPPONENTS.find(guards.text(form, "opponent") or "computer")
            game = await begin(self._referee, scenario, guards.text(form, "side"), computer)
        except web.HTTPRequestEntityTooLarge:
            return await self._list(request, f"A scenario file is at most {MAX_BYTES // 1024} kB.")
        except Refusal as refusal:
            return await self._list(request, " ".join([str(refusal), *notes]))
        self._notes[game] = " ".join(notes)
        return redirect(_path(game))

    async def _delete(self, request: web.Request) -> web.Response:
        await self._referee.delete(await self._table(request))
        return redirect("/games")


def _scenarios(library: Library) -> list[Scenario]:
    scenarios = []
    for listed in library.listings:
        system = library.load(library.find(listed.id))
        view = system.game.view(system.game.start(), None)
        sides = [Side(*seat, public.colour(system, view, seat.id)) for seat in system.game.seats]
        briefing = html(system.briefing())
        scenarios.append(
            Scenario(listed.id, listed.title, billing.summary(listed), briefing, sides)
        )
    return scenarios


class _NoChannel(Medium):
    """The page tells the story from the log, so posts go nowhere."""

    has_readers = False

    async def send(self, channel: int, message: Message, nonce: str) -> int | None:
        return None

    async def edit(self, channel: int, message_id: int, message: Message) -> bool:
        return False

    async def delete(self, channel: int, message_id: int) -> None:
        return None

    async def pin(self, channel: int, message_id: int) -> bool:
        return False

    async def whisper(self, user: int, text: str, nonce: str) -> bool:
        return False
