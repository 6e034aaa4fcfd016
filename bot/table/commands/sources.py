"""The suggestions that commands of several groups share."""

from collections.abc import Iterable, Mapping

from bot.store.records import Table
from bot.table.club import picker
from bot.table.commands.command import Offers, Typed, narrow
from bot.table.core import seats, sight
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.menus import Suggestion
from rules.core.names import listing

_MOST_LOOKED_UP = 40


def as_named(names: Iterable[str]) -> Offers:
    return [Suggestion(name, name) for name in names]


def explained(choices: Mapping[str, str]) -> Offers:
    return [Suggestion.of(value, meaning) for value, meaning in choices.items()]


def as_game(table: Table) -> Suggestion:
    players = listing(seats.holder(table, chair) for chair in table.chairs)
    return Suggestion.of(str(table.id), f"{table.title}: {players}")


async def games_in_sight(
    referee: Referee, caller: Caller, tables: Iterable[Table], typed: Typed
) -> Offers:
    """Only those that fit what is typed are looked up, since each may take a request."""
    offers = {as_game(table): table for table in tables}
    fitting = [offers[offer] for offer in narrow(offers, typed.get("game", ""), _MOST_LOOKED_UP)]
    return map(as_game, await sight.seen(referee, caller, fitting, own=True))


async def scenarios(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return [offer.suggestion for offer in await picker.every(referee, caller)]


async def sides(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return [Suggestion(chair.name, chair.seat) for chair in (await referee.find(caller)).chairs]


async def own_sides(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    table = await referee.find(caller)
    return [Suggestion(chair.name, chair.seat) for chair in table.chairs_of(caller.user)]


async def people(referee: Referee, caller: Caller) -> dict[int, str]:
    """Those whom a GM can name on a typed line."""
    table = await referee.find(caller)
    members = table.members if seats.is_gm(table, caller) else []
    return {member.user: member.name for member in members if member.user is not None}


async def places(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    known = (await referee.look(caller)).system.places
    return as_named(map(known.shown, known))
