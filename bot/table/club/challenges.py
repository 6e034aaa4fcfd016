"""Tables that keep seats for people: a challenge, and a rematch."""

import asyncio
from dataclasses import replace
from functools import partial

from bot.store.records import Chair, Status, Table
from bot.table.club import lobby, opening, picker
from bot.table.club.opening import Terms
from bot.table.core import fair_play, seats, settings
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.messages import Button, Message, channel_link
from bot.table.wording import plain
from rules.core import Refusal
from rules.core.names import Names, listing


async def challenge(
    referee: Referee,
    caller: Caller,
    opponent: tuple[int, str],
    name: str,
    side: str | None,
    terms: Terms,
) -> Message:
    if opponent[0] == caller.user:
        raise Refusal("Name someone else. To play every side yourself, use /game new.")
    if await referee.medium.hides(caller.channel, opponent[0]):
        raise Refusal(f"{opponent[1]} cannot see this channel. Let them in, or use another.")
    scenario = await picker.chosen(referee, caller, name)
    sides = (await asyncio.to_thread(referee.library.load, scenario)).game.seats
    spellings = {each.id: [each.name, each.id] for each in sides}
    own = Names("side", spellings).find(side) if side else sides[0].id

    async def prepare(sitting: Sitting) -> None:
        table = sitting.table
        seats.fill(table, table.chair(own), caller.user)
        _keep(table, next(chair for chair in table.chairs if chair.empty), *opponent)
        _invite(sitting, caller, "a match" if terms.match else "a game")

    terms = await _with_room(referee, caller, terms)
    done = (
        f"You have challenged {plain(opponent[1])}. Until the answer, `/game settings` changes the"
        " terms, and your own tap on **Decline** withdraws it."
    )
    return await opening.open_table(referee, caller, scenario, terms, prepare, done)


async def _with_room(referee: Referee, caller: Caller, terms: Terms) -> Terms:
    return replace(terms, thread=True) if await opening.in_the_way(referee, caller) else terms


def _keep(table: Table, chair: Chair, user: int, name: str) -> None:
    seats.enrol(table, user, name)
    chair.invited = seats.place_of(table, user)


def _invite(sitting: Sitting, caller: Caller, to: str) -> None:
    table = sitting.table
    whom = listing(
        f"{plain(seats.name_of(table, user))} (as **{plain(chair.name)}**)"
        for chair in table.chairs
        if (user := seats.guest(table, chair)) is not None
    )
    host = plain(seats.name_of(table, caller.user))
    buttons = [Button("Accept", "accept", "go"), Button("Decline", "refuse")]
    rated = ", which is **rated**" if fair_play.is_wanted(table) else ""
    text = f"⚔️ {host} challenges {whom} to {to}{rated}."
    # To accept is to accept these terms, so any later change takes a tap on Start as well.
    for user in caller.user, *seats.guests(table):
        fair_play.accept(table, user)
    sitting.notice(text, seats.guests(table), f"you were challenged to {to}", buttons)


def _require_open(sitting: Sitting) -> None:
    if sitting.table.status == Status.OVER:
        raise Refusal("That challenge is no longer open.")
    lobby.require_lobby(sitting, "Tap Play on its latest message.")


def _not_his(table: Table) -> Refusal:
    names = listing(seats.name_of(table, user) for user in seats.guests(table))
    return Refusal(f"That is for {names} to answer." if names else "That has been answered.")


async def accept(referee: Referee, caller: Caller) -> Message:
    async with referee.sitting(caller) as sitting:
        _require_open(sitting)
        if not (kept := seats.kept_for(sitting.table, caller.user)):
            raise _not_his(sitting.table)
        return await lobby.take(referee, sitting, caller, kept)


async def decline(referee: Referee, caller: Caller) -> Message:
    """Turn a challenge down, or withdraw one's own.

    A table at which nobody else is waiting is closed, so that it holds up no channel.
    """
    async with referee.sitting(caller) as sitting:
        _require_open(sitting)
        table = sitting.table
        kept = seats.kept_for(table, caller.user)
        withdraws = not kept and seats.guests(table) and caller.user == table.members[0].user
        if not (kept or withdraws):
            raise _not_his(table)
        for chair in kept or table.chairs:
            chair.invited = None
        follows = "Anyone may take the side."
        if len(table.players) < 2 and not seats.guests(table):
            table.status, follows = Status.OVER, "The table is closed."
        does = "withdraws the challenge" if withdraws else "declines"
        text = f"✋ {plain(seats.name_of(table, caller.user))} {does}. {follows}"
        sitting.notice(text, seats.others(table, caller.user), "a challenge came to nothing")
    return Message("The challenge is withdrawn." if withdraws else "You have declined.")


async def rematch(referee: Referee, caller: Caller, match: bool = False) -> Message:
    """Play a finished game again with sides swapped. If someone else asked first, this accepts."""
    games, old = referee.store.games, await referee.find(caller)
    if old.follows and not old.head:
        old = await games.by_id(old.follows) or old
    if not (old.head and old.status == Status.OVER):
        raise Refusal("A rematch follows a game that has been played to its end.")
    if caller.user not in {*old.players, *old.gms}:
        raise Refusal("Only its players or its GM can ask for a rematch. Use /game new.")
    async with referee.rematching.setdefault(old.id, asyncio.Lock()):
        if (sequel := await games.rematch_of(old.id)) is None:
            return await _open_rematch(referee, caller, old, match)
    if sequel.status == Status.LOBBY and seats.kept_for(sequel, caller.user):
        return await accept(referee, replace(caller, channel=sequel.channel, game=sequel.id))
    guests = listing(seats.name_of(sequel, user) for user in seats.guests(sequel))
    waits = guests and f" It waits for {plain(guests)} to accept."
    return Message(f"That game already has its rematch, in {channel_link(sequel.channel)}.{waits}")


async def _open_rematch(referee: Referee, caller: Caller, old: Table, match: bool) -> Message:
    # A league game keeps its thread, in which its result may yet be corrected.
    terms = Terms(settings.chosen(old, settings.PACE), match or bool(old.leg), bool(old.league))
    terms = await _with_room(referee, caller, terms)
    scenario, prepare = await referee.scenario(old), partial(_swap_sides, referee, caller, old)
    done = "The rematch is set up, with sides swapped and the same settings."
    return await opening.open_table(referee, caller, scenario, terms, prepare, done)


async def _swap_sides(referee: Referee, caller: Caller, old: Table, sitting: Sitting) -> None:
    """Everyone moves on one seat."""
    table = sitting.table
    table.follows, table.settings = old.id, dict(old.settings)
    if old.leg == 1:
        table.leg = 2
    # A neutral GM stays in sole charge.
    table.members[0].gm = set(old.gms) <= set(old.players)
    for gm in old.gms:
        seats.enrol(table, gm, seats.name_of(old, gm)).gm = True
    for chair, was in zip(table.chairs, [old.chairs[-1], *old.chairs], strict=False):
        if was.user in {None, caller.user}:
            seats.fill(table, chair, was.user, was.computer)
        elif was.user is not None:
            _keep(table, chair, was.user, seats.name_of(old, was.user))
    if seats.guests(table):
        _invite(sitting, caller, ("a rematch", "a match", "the match's second game")[table.leg])
    elif fair_play.may_begin(table):
        await lobby.begin(referee, sitting)
