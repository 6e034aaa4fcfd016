"""Opening a game, taking seats and starting."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from bot.store.records import Chair, Origin, Post, Secret, Status, Table
from bot.table.core import days_away, fair_play, room, seats, settings, turns, usual_orders
from bot.table.core.dice import commitment, fresh_key
from bot.table.core.hours import DAY
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.library import digest
from bot.table.messages import Button, Message, Option, Row, Select
from bot.table.system import PRIMER
from bot.table.wording import lines, plain, sentences
from rules.core import HouseRule, Refusal
from rules.core.names import listing

Preparation = Callable[[Sitting], Awaitable[None]]
"""Whatever is done to a new table before it is first saved."""

_BUTTONS_IN_A_ROW = 5


async def open_game(
    referee: Referee,
    caller: Caller,
    scenario: str,
    pace: str = settings.PACE.default,
    repeats: bool = False,
    prepare: Preparation | None = None,
) -> Message:
    """Open a lobby for a scenario file's text, with the caller as GM.

    Under a seed, a game that `repeats` gets the first game's dice, whatever its own number.
    """
    system = await asyncio.to_thread(referee.library.load, scenario)
    briefing = await referee.work_out(caller, system.briefing)
    async with referee.opening:
        await room.require_usable(referee, caller)
        await room.require_room(referee, caller.server, caller.user)
        number = await referee.store.games.next_id()
        name = f"game {1 if repeats else number}"
        secret = Secret(first_roll=1, key=fresh_key(referee.seed, f"{name} secret 0"))
        table = Table(
            id=number,
            key=fresh_key(referee.seed, f"{name} key")[:8],
            server=caller.server,
            channel=caller.channel,
            scenario=digest(scenario),
            scenario_id=system.id,
            title=system.title,
            chairs=[Chair(seat=seat.id, name=seat.name) for seat in system.game.seats],
            settings={settings.PACE.key: pace},
            secrets=[secret],
            may_pin=caller.pins,
            stirred=referee.clock(),
        )
        seats.enrol(table, caller.user, caller.name).gm = True
        sitting = Sitting(table, partial(referee.library.load, scenario), referee.clock())
        sitting.changes.scenario = scenario
        sealed = f"-# The dice are sealed under `{commitment(secret.key)}`. `/dice` explains."
        sitting.notice(lines(f"# {plain(system.title)}", briefing, sealed))
        if prepare:
            await prepare(sitting)
        await referee.save(sitting)
    return Message("The table is open, and you are its GM. Take a side, or leave them to others.")


def lobby_message(sitting: Sitting) -> Message:
    table = sitting.table
    advised = _advised(sitting)
    # Each button keeps its place and its label, so that a double tap lands on the same one.
    joins, computers = [], []
    for chair in table.chairs[:_BUTTONS_IN_A_ROW]:
        label, control = f"Join as {chair.name}", f"join:{chair.seat}"
        joins.append(Button(label, control, "main" if chair.empty else "plain"))
        computers.append(Button(f"Computer plays {chair.name}", f"computer:{chair.seat}"))
    rows: list[Row] = [joins] if fair_play.is_wanted(table) else [joins, computers]
    for rule in advised:
        options = [Option(f"{rule.title}: {v}", v, meaning) for v, meaning in rule.choices.items()]
        rows.append(Select(f"House rule (GM): {rule.title}", f"setting:{rule.key}", options))
    rows.append(
        [Button("Start", "start", "go"), Button("Leave", "leave"), Button("Rules", "rules")]
    )
    gms = listing(seats.name_of(table, gm) for gm in table.gms) or "any server manager"
    text = lines(
        f"**Who plays {plain(table.title)}?**",
        seats.roster(table),
        f"Game {table.leg} of a match: two games with sides swapped." if table.leg else "",
        f"GM: {plain(gms)}, who can change these and more with `/game settings`:",
        *(settings.describe(table, setting) for setting in _notable(sitting)),
        *(sentences("💡", plain(r.advice), sitting.system.effect_of(r.key)) for r in advised),
        _next_step(table),
    )
    return Message(text, rows=rows, game=table.id)


def _advised(sitting: Sitting) -> list[HouseRule]:
    """The house rules that the scenario speaks up for, the chief one first."""
    return [rule for rule in sitting.game.house_rules if rule.advice][:2]


def untaken_advice(sitting: Sitting) -> str:
    """For one who starts a game without reading its lobby: the chief tip, and how to take it."""
    table, advised = sitting.table, _advised(sitting)
    heeded = any(settings.chosen(table, rule) != rule.default for rule in advised)
    if not advised or heeded or table.rated:
        return ""
    rule = advised[0]
    value = next(value for value in rule.choices if value != rule.default)
    line = f"/game settings setting:{rule.key} value:{value}"
    return f"💡 {plain(rule.advice)} The GM sets it with `{line}`"


def _next_step(table: Table) -> str:
    if seats.free(table):
        several = "." if fair_play.is_wanted(table) else ": one person may take several."
        return f"Take a side{several}"
    if guests := listing(seats.name_of(table, user) for user in seats.guests(table)):
        return f"It starts when the invitation is accepted by {plain(guests)}."
    if obstacle := fair_play.obstacle(table):
        return obstacle
    if unsure := fair_play.yet_to_accept(table):
        names = listing(seats.name_of(table, user) for user in unsure)
        return f"It starts on these terms once **Start** is tapped by {plain(names)}."
    return "All set: tap **Start**."


def _notable(sitting: Sitting) -> list[HouseRule]:
    return [
        setting
        for setting in settings.offered(sitting.game)
        if setting is settings.PACE
        or setting.advice
        or settings.chosen(sitting.table, setting) != setting.default
    ]


def require_lobby(sitting: Sitting, otherwise: str) -> None:
    if sitting.table.status != Status.LOBBY:
        seats.require_running(sitting.table)
        raise Refusal(f"The game has already started. {otherwise}")
    sitting.wants_prompt = True


def _require_a_part(table: Table, caller: Caller) -> None:
    if not (seats.is_gm(table, caller) or table.chairs_of(caller.user)):
        raise Refusal("Only the GM or a player may do that. Take a side first.")


async def join(referee: Referee, caller: Caller, side: str, computer: str | None = None) -> Message:
    """Seat the caller, or the computer."""
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        require_lobby(sitting, "The GM can give you a side with /gm seat.")
        chair = seats.find_chair(table, side)
        if chair.user is not None and (chair.user != caller.user or computer is None):
            holder = "You already play" if chair.user == caller.user else "Someone else plays"
            free = listing(
                other.name for other in [*seats.kept_for(table, caller.user), *seats.free(table)]
            )
            advice = f"You can still take {free}." if free else "Every side is taken."
            raise Refusal(f"{holder} {chair.name}. {advice}")
        if fair_play.is_wanted(table) and computer:
            raise Refusal(fair_play.NEEDS_PEOPLE)
        if fair_play.is_wanted(table) and table.chairs_of(caller.user):
            raise Refusal("In a rated game you play one side. To change yours, first tap Leave.")
        if computer:
            _require_a_part(table, caller)
            with seats.filling(sitting, caller.user):
                seats.fill(table, chair, computer=computer)
            stronger = [Button("Stronger: seat the general", f"general:{chair.seat}")]
            return Message(
                f"The computer ({computer}) plays **{plain(chair.name)}**.",
                rows=[stronger] if computer == seats.COMPUTER else [],
                game=table.id,
            )
        if (guest := seats.guest(table, chair)) not in {None, caller.user}:
            raise Refusal("That side is kept for someone who has been invited.")
        kept = seats.kept_for(table, caller.user)
        return await take(referee, sitting, caller, [chair] if guest is None else kept)


async def take(referee: Referee, sitting: Sitting, caller: Caller, chairs: list[Chair]) -> Message:
    """Seat the caller. A table that was only waiting for him to accept then starts."""
    table = sitting.table
    seats.enrol(table, caller.user, caller.name)
    kept = seats.kept_for(table, caller.user)
    with seats.filling(sitting, caller.user):
        for chair in kept:
            chair.invited = None
        for chair in chairs:
            seats.fill(table, chair, caller.user)
        if not kept:
            fair_play.accept(table, caller.user)
        elif (begins := fair_play.may_begin(table)) or any(chair.empty for chair in table.chairs):
            text = f"⚔️ {plain(seats.name_of(table, caller.user))} accepts."
            why = "your game began" if begins else "your challenge was accepted"
            sitting.notice(text, seats.others(table, caller.user), why)
            if begins:
                await begin(referee, sitting)
    unseen = not table.head and caller.user in fair_play.yet_to_accept(table)
    return Message(
        sentences(
            f"You play **{plain(listing(chair.name for chair in chairs))}**.",
            "The terms have changed since the challenge: read them, and tap **Start** if you agree."
            if unseen
            else "`/me set` takes your time zone and quiet hours, so that you are not pinged at"
            " night.",
        )
    )


async def leave(referee: Referee, caller: Caller) -> Message:
    async with referee.sitting(caller) as sitting:
        require_lobby(sitting, "Use /game resign, or ask the GM to /gm seat a substitute.")
        seats.own_chair(sitting.table, caller)
        for chair in sitting.table.chairs_of(caller.user):
            seats.fill(sitting.table, chair)
    return Message("You have left the table.")


async def start(referee: Referee, caller: Caller) -> Message:
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        require_lobby(sitting, "Tap Play on its latest message.")
        _require_a_part(table, caller)
        if guests := listing(seats.name_of(table, user) for user in seats.guests(table)):
            raise Refusal(f"The invitation has not been accepted by {guests} yet.")
        if empty := [chair.name for chair in table.chairs if chair.empty]:
            rated = fair_play.is_wanted(table)
            advice = "A rated game waits for a person." if rated else "Join, or seat the computer."
            raise Refusal(f"Nobody plays {listing(empty)} yet. {advice}")
        if obstacle := fair_play.obstacle(table):
            raise Refusal(obstacle)
        is_news = fair_play.accept(table, caller.user)
        if unsure := fair_play.yet_to_accept(table):
            if is_news:
                text = f"⚖️ {plain(seats.name_of(table, caller.user))} is ready, on these terms."
                seats.call_to_the_lobby(sitting, text, unsure, "a rated game was ready to start")
            return Message(f"This game is rated. {_next_step(table)}")
        table.may_pin = caller.pins
        await begin(referee, sitting)
    return Message(lines("The game has begun.", untaken_advice(sitting)))


async def begin(referee: Referee, sitting: Sitting) -> None:
    """Start a game whose seats are all taken."""
    table = sitting.table
    table.status = Status.PLAYING
    if fair_play.is_wanted(table):
        fair_play.enter_players(table)
        for member in table.members:
            if member.user is not None and member.user in table.players:
                away_until = (await referee.profile(member.user)).away_until
                days_away.grant(member, away_until, sitting.now)
    house_rules = settings.house_rules(table)
    sitting.state = sitting.game.start(house_rules)
    table.orders_told = True
    sitting.log(Origin.RULES, house_rules=house_rules, dealt_under=len(table.secrets) - 1)
    sitting.post(Post(kind="notice", text=_opening(sitting)))
    pages = await referee.work_out(table, lambda: sitting.system.pages)
    sitting.post(Post(kind="map", text=pages[PRIMER], steps=[table.head]))
    sitting.run_on()


def _opening(sitting: Sitting) -> str:
    table = sitting.table
    chosen = [
        f"-# {plain(setting.title)}: {plain(setting.choices[settings.chosen(table, setting)])}"
        for setting in settings.offered(sitting.game)
        if setting is not settings.RATED
        and (setting is not settings.TIMEOUT or settings.clock_seconds(table))
    ]
    orders = usual_orders.listed(table, sitting.game.standing_orders)
    rated = _what_rated_means(table) if table.rated else ""
    return lines("## The game begins", seats.roster(table), rated, *chosen, orders)


def _what_rated_means(table: Table) -> str:
    neutral = listing(seats.name_of(table, gm) for gm in fair_play.neutral_gms(table))
    on_time = f"Whoever keeps it waiting for {turns.FAIR_TIME // DAY} days can lose on time."
    if settings.clock_seconds(table):
        moves = settings.chosen(table, settings.TIMEOUT) == "move"
        on_time = "" if moves else "Whoever lets the clock run out can lose on time."
    return sentences(
        "⚖️ **This game is rated.**",
        f"Neutral GM: {plain(neutral)}." if neutral else "A ruling needs every player's consent.",
        on_time,
        f"It allows each player {days_away.ALLOWED} days away.",
    )
