"""Opening a league, signing up for it, starting it and ending it early."""

import asyncio
from random import Random

from bot.store.leagues import Fixture, League, Person
from bot.store.records import Status
from bot.table.club import picker
from bot.table.club.leagues import pairings, running, sheet
from bot.table.core import room, seats, settings, sight
from bot.table.core.dice import fresh_key
from bot.table.core.hours import DAY
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.medium import NoThread
from bot.table.messages import Button, Message
from bot.table.wording import clip, one_line
from rules.core import Refusal

FEWEST, MOST = 3, 12
SIGN_UP_DAYS = 30
"""After these, a league that has not begun gives way to a new one."""
_LONGEST_NAME = 50


async def open_league(
    referee: Referee,
    caller: Caller,
    scenario: str,
    name: str,
    both_sides: bool,
    clock: str,
    gm: tuple[int, str] | None,
) -> Message:
    room.require_fit(caller)
    if gm and await referee.medium.hides(caller.channel, gm[0]):
        raise Refusal(f"{gm[1]} cannot see this channel. Let them in, or name another GM.")
    text = await picker.chosen(referee, caller, scenario)
    system = await asyncio.to_thread(referee.library.load, text)
    if len(sides := system.game.seats) != 2:
        raise Refusal(f"A league needs a scenario with two sides, and this one has {len(sides)}.")
    try:
        await referee.medium.require_threads(caller.channel)
    except NoThread as cause:
        return Message(f"A league needs a thread for each game. {cause}")
    clock = settings.find_choice(settings.CLOCK.choices, clock)
    clocked = {settings.CLOCK.key: clock, settings.TIMEOUT.key: "forfeit"}
    name = one_line(name).strip() or f"{one_line(system.title).partition(':')[0]} league"
    league = League(
        key=fresh_key(referee.seed, f"league {caller.channel} {referee.clock()} {name}")[:12],
        server=caller.server,
        channel=caller.channel,
        name=clip(name, _LONGEST_NAME),
        title=system.title,
        side=sides[0].name,
        opened=referee.clock(),
        organiser=_person(caller.user, caller.name),
        gm=_person(*(gm or (caller.user, caller.name))),
        both_sides=both_sides,
        settings={} if clock == "off" else clocked,
        may_pin=caller.pins,
    )
    async with referee.founding:
        await _make_way(referee, caller)
        await referee.store.leagues.add(league, text)
    referee.on_league_changed(league.id)
    return Message(
        "The sign-up sheet is going up in this channel. Sign up yourself if you are to play, and"
        " tap **Start the league** once everyone has."
    )


def _person(user: int, name: str) -> Person:
    return Person(user=user, name=seats.tidy_name(name))


async def _make_way(referee: Referee, caller: Caller) -> None:
    if (last := await referee.store.leagues.in_channel(caller.channel)) is None:
        return
    async with running.changing(referee, last.id) as league:
        stale = referee.has_been_up_for(SIGN_UP_DAYS * DAY, league.opened)
        if league.status == Status.LOBBY and stale:
            league.status = Status.OVER
        if league.status != Status.OVER and not league.stopped:
            raise Refusal(
                f"This channel already has a league, {league.name}. Use another channel, or have"
                " its organiser /league end it."
            )


async def find(referee: Referee, caller: Caller, number: int | None = None) -> League:
    """The league of the caller's channel or of its game; or, from a button, one of either."""
    leagues = referee.store.leagues
    league = await (leagues.by_id(number) if number else leagues.in_channel(caller.channel))
    if league and league.channel == caller.channel:
        return league
    table = await referee.store.games.in_channel(caller.channel)
    if table and table.league and number in {None, table.league}:
        league = await leagues.by_id(table.league)
        # The game may have been moved to where others can see it.
        if league and await sight.seen(referee, caller, [league]):
            return league
    raise Refusal("There is no league in this channel. Open one with /league new.")


def runs(league: League, caller: Caller) -> bool:
    return caller.manages_server or caller.user in {league.organiser.user, league.gm.user}


def require_unfinished(league: League) -> None:
    if league.status == Status.OVER or league.stopped:
        raise Refusal("That league is over. Open another with /league new.")


def _require_sign_up(league: League) -> None:
    require_unfinished(league)
    if league.status != Status.LOBBY:
        raise Refusal("The league has already begun. /league table shows how it stands.")


async def join(referee: Referee, caller: Caller, number: int | None = None) -> Message:
    async with running.changing(referee, (await find(referee, caller, number)).id) as league:
        _require_sign_up(league)
        if league.player(caller.user):
            raise Refusal("You have already signed up.")
        if len(league.players) == MOST:
            raise Refusal(f"The league is full, with {MOST} players.")
        league.players.append(_person(caller.user, caller.name))
    return Message("You have signed up. You will be pinged in a thread as each game begins.")


async def start(referee: Referee, caller: Caller, number: int | None = None) -> Message:
    async with running.changing(referee, (await find(referee, caller, number)).id) as league:
        _require_sign_up(league)
        unled = league.organiser.user is None and league.player(caller.user)
        if not (runs(league, caller) or unled):
            raise Refusal(f"It is for its organiser, {league.organiser.name}, to start the league.")
        if (players := len(league.players)) < FEWEST:
            raise Refusal(f"A league needs at least {FEWEST} players, and this one has {players}.")
        Random(league.key).shuffle(league.players)
        pairs = pairings.round_robin(players, league.both_sides)
        league.fixtures = [Fixture(players=pair) for pair in pairs]
        league.status, league.may_pin = Status.PLAYING, caller.pins
    return Message("The league has begun. Its table links each game as its thread opens.")


async def table(referee: Referee, caller: Caller) -> Message:
    league = await find(referee, caller)
    return sheet.message(league, await running.results(referee, league))


async def list_pairings(referee: Referee, caller: Caller, number: int) -> Message:
    league = await find(referee, caller, number)
    return sheet.pairings(league, await running.results(referee, league))


async def retry(referee: Referee, caller: Caller, number: int) -> Message:
    async with running.changing(referee, (await find(referee, caller, number)).id):
        return Message("Keryx is trying again. The table will say how that went.")


def _has_games(league: League) -> bool:
    return any(fixture.game for fixture in league.fixtures)


def _require_right_to_end(league: League, caller: Caller) -> None:
    require_unfinished(league)
    if not runs(league, caller):
        raise Refusal("Only its organiser or GM, or someone who manages the server, may end it.")
    if _has_games(league) and league.player(caller.user):
        raise Refusal(
            "You play in this league, so you cannot end it. Ask a manager of the server who does"
            " not, or /league withdraw."
        )


async def ask_to_end(referee: Referee, caller: Caller) -> Message:
    league = await find(referee, caller)
    _require_right_to_end(league, caller)
    question = (
        "**end it now?** No more of its games begin, and it has no winner. Any that have begun are"
        " played out, and stay rated."
        if _has_games(league)
        else "**call it off?** None of its games has begun."
    )
    text = f"{sheet.heading(league)}: {question} You cannot take it back."
    buttons = [Button("End the league", f"league:end:{league.id}", "danger")]
    return Message(text, rows=[[*buttons, Button("Cancel", "keep")]])


async def end(referee: Referee, caller: Caller, number: int) -> Message:
    async with running.changing(referee, (await find(referee, caller, number)).id) as league:
        _require_right_to_end(league, caller)
        league.stopped = True
        if not league.fixtures:
            league.status = Status.OVER
    return Message("The league is ended, and its table says so.")
