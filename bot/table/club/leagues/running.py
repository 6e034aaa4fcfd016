"""Carrying a league on: beginning each game whose players are free, and keeping its table right.

Every step can be taken again, so whatever a crash or Discord cuts short is finished later.
"""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from bot.store.leagues import Fixture, League
from bot.store.records import Status
from bot.table.club import lobby
from bot.table.club.leagues import sheet, standings
from bot.table.club.leagues.standings import Decided
from bot.table.core import hours, room, seats, settings
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.medium import Blocked, Gone, NoThread, Unreachable
from bot.table.messages import Message, channel_link, mention
from bot.table.wording import lines, plain
from rules.core import Refusal


@asynccontextmanager
async def _held(referee: Referee, number: int) -> AsyncIterator[League]:
    async with referee.league_locks.setdefault(number, asyncio.Lock()):
        if (league := await referee.store.leagues.by_id(number)) is None:
            raise Refusal("That league no longer exists.")
        yield league


@asynccontextmanager
async def changing(referee: Referee, number: int) -> AsyncIterator[League]:
    """A league to change. If the block ends without an error, it is saved and carried on."""
    async with _held(referee, number) as league:
        yield league
        await referee.store.leagues.save(league, due=True)
    referee.on_league_changed(number)


async def results(referee: Referee, league: League) -> list[Decided | None]:
    scores = await referee.store.results.of_games(f.game for f in league.fixtures if f.game)
    return [standings.decided(league, fixture, scores) for fixture in league.fixtures]


async def carry_on(referee: Referee, number: int) -> bool:
    """False if a game could not begin. It can raise `Blocked` and `Unreachable`."""
    async with _held(referee, number) as league:
        await find_games(referee, league)
        league.trouble = ""
        try:
            await _begin_games(referee, league)
        except NoThread as cause:
            league.trouble = f"The next game needs a thread. {cause}"
        except Refusal as cause:
            league.trouble = f"The next game cannot begin. {plain(str(cause))}"
        decided = await results(referee, league)
        if league.fixtures:
            league.status = Status.PLAYING if None in decided else Status.OVER
        try:
            await _show(referee, league, sheet.message(league, decided))
            if league.status == Status.OVER and league.fixtures:
                await _announce(referee, league, decided)
        except Gone:
            # Nobody can reach it now, even to end it.
            league.stopped, league.trouble = True, ""
        finally:
            await referee.store.leagues.save(league)
    return not league.trouble


async def find_games(referee: Referee, league: League) -> None:
    """Note any game that was begun just before a crash."""
    for fixture in league.fixtures:
        if fixture.thread and not fixture.game:
            table = await referee.store.games.in_channel(fixture.thread)
            if table and table.league == league.id:
                fixture.game = table.id
            elif table:
                fixture.thread = None  # Someone else has put a game in it.


async def _begin_games(referee: Referee, league: League) -> None:
    decided = await results(referee, league)
    left = [fixture for fixture, result in zip(league.fixtures, decided, strict=True) if not result]
    busy = {player for fixture in left if fixture.game for player in fixture.players}
    for fixture in left:
        if busy.isdisjoint(fixture.players):
            await _begin(referee, league, fixture)
            busy.update(fixture.players)


async def _begin(referee: Referee, league: League, fixture: Fixture) -> None:
    first, second = (league.players[place] for place in fixture.players)
    assert first.user is not None
    opener = Caller(first.user, first.name, league.server, league.channel, pins=league.may_pin)
    if fixture.thread is None:
        name = f"{first.name} v {second.name} · {league.name}"
        fixture.thread = (await room.in_new_thread(referee, opener, name)).channel
        await referee.store.leagues.save(league)
    await lobby.open_game(
        referee,
        replace(opener, channel=fixture.thread),
        await referee.store.leagues.scenario(league.id),
        prepare=partial(_seat, referee, league, fixture),
    )
    await find_games(referee, league)
    await referee.store.leagues.save(league)


async def _seat(referee: Referee, league: League, fixture: Fixture, sitting: Sitting) -> None:
    table = sitting.table
    table.league = league.id
    table.settings |= league.settings | {settings.RATED.key: "yes"}
    for person in league.gm, *league.players:
        if person.user is not None:
            member = seats.enrol(table, person.user, person.name)
            member.gm = person.user == league.gm.user
            member.interested = league.player(person.user) is not None
    for chair, place in zip(table.chairs, fixture.players, strict=True):
        seats.fill(table, chair, league.players[place].user)
    where = channel_link(league.channel)
    text = f"{sheet.heading(league)}: your game is here. The league's table is in {where}."
    sitting.notice(text, table.players, "your league game began")
    await lobby.begin(referee, sitting)


async def _show(referee: Referee, league: League, message: Message) -> None:
    """Edit the pinned message, or put a new one in its place."""
    medium, old = referee.medium, league.message
    message = replace(medium.parts(message)[0], rows=message.rows)
    shown = hashlib.sha256(message.text.encode()).hexdigest()[:16]
    if shown != league.shown and not (old and await medium.edit(league.channel, old, message)):
        league.message = await _post(referee, league, message)
        with suppress(Blocked, Unreachable):
            if league.message and league.may_pin:
                await medium.pin(league.channel, league.message)
            if old:
                await medium.delete(league.channel, old)
    league.shown = shown


async def _announce(referee: Referee, league: League, decided: Sequence[Decided | None]) -> None:
    champions = standings.champions(league, standings.table(league, decided))
    if league.stopped or champions == league.champions:
        return
    now, users = referee.clock(), (p.user for p in league.players if not p.withdrawn)
    awake = [u for u in users if u and hours.next_waking(await referee.profile(u), now) <= now]
    verdict = sheet.verdict(league, champions, corrected=league.champions is not None)
    text = lines(verdict, *sheet.rows(league, decided), " ".join(map(mention, awake)))
    await _post(referee, league, Message(text, pings=awake))
    league.champions = champions


async def _post(referee: Referee, league: League, message: Message) -> int | None:
    posted = await referee.medium.send(league.channel, message, f"{league.key}-{league.posts}")
    league.posts += 1
    return posted
