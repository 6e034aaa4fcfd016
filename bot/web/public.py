"""The part of a page that is the same for everyone, made from the public view alone."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from bot.store.records import Status
from bot.table.core import clocks, seats
from bot.table.core.sitting import Sitting
from bot.table.library import System
from bot.table.messages import timestamp
from bot.table.system import PRIMER, Layout
from bot.table.watching import position, story
from bot.table.wording import lines
from bot.web.contexts import Area, Board, Game, Side
from bot.web.markup import html
from bot.web.pictures import map_url


def game(sitting: Sitting, notice: str) -> Game:
    table, system, view = sitting.table, sitting.system, sitting.view()
    result = sitting.head.step.result if table.head else None
    briefing, primer = _introductions(system)
    sides = [
        Side(
            chair.seat,
            chair.name,
            colour(system, view, chair.seat),
            seats.holder(table, chair),
            to_move=table.turn is not None and table.turn.seat == chair.seat,
            computer=chair.computer is not None,
        )
        for chair in table.chairs
    ]
    return Game(
        title=table.title,
        system=system.key,
        when=system.when(view),
        sides=sides,
        prompt=html(position.waiting(sitting), table),
        notice=html(lines(_notice(sitting), notice), table),
        over=table.status == Status.OVER,
        verdict=html(story.verdict(sitting, sitting.head, result) if result else ""),
        standing=html(system.standing(view)),
        status=html(system.status(view)),
        tracks=system.tracks(view),
        briefing=briefing,
        primer=primer,
    )


def board(sitting: Sitting, action: Sequence[str]) -> Board:
    table, system, view = sitting.table, sitting.system, sitting.view()
    layout = system.layout(view)
    alt = f"The map: {system.when(view)}"
    picture = map_url(table, table.head)
    return Board(picture, layout.width, layout.height, alt, _areas(system), action)


def colour(system: System, view: Any, seat: str) -> str:
    return "#" + bytes(system.colour(view, seat)).hex()


@lru_cache(maxsize=64)
def _introductions(system: System) -> tuple[Markup, Markup]:
    return html(system.briefing()), html(system.pages[PRIMER])


@lru_cache(maxsize=16)
def _areas(system: System) -> list[Area]:
    layout = system.layout(system.game.view(system.game.start(), None))
    return [_area(layout, place, system.places.shown(place)) for place in layout.centres]


def _area(layout: Layout, place: str, name: str) -> Area:
    (x, y), radius = layout.centres[place], layout.radius
    corners = (math.radians(degrees) for degrees in range(30, 390, 60) if layout.hexes)
    points = (f"{x + radius * math.cos(a):.0f},{y + radius * math.sin(a):.0f}" for a in corners)
    return Area(place, name, x, y, round(radius), " ".join(points))


def _notice(sitting: Sitting) -> str:
    table = sitting.table
    clock = None if table.paused else clocks.of_mover(table)
    stalled = table.status == Status.PLAYING and table.faulted_at == table.head
    return lines(
        f"⏳ Time runs out {timestamp(clock.shown, 'date')}." if clock and clock.shown else "",
        f"⚠️ The channel's posts are held up. {table.trouble}" if table.trouble else "",
        "⚠️ Keryx hit an error here. If the game is stuck, the GM can `/gm resume` or `/gm rewind`."
        if stalled
        else "",
    )
