"""`/game new`: finding a place for a table, in its channel or in a thread of its own."""

import asyncio
from dataclasses import dataclass, fields, replace

from bot.store.records import Status, Table
from bot.table.club import idleness, lobby, picker
from bot.table.core import room, settings
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.library import digest
from bot.table.medium import NoThread
from bot.table.messages import Button, Message, channel_link, timestamp
from bot.table.wording import lines, plain, sentences
from rules.core import Refusal

_DOUBLE_TAP_SECONDS = 10
_NEWEST = 20


@dataclass(frozen=True, slots=True)
class Terms:
    """How a table is to be opened. All but the pace are switches."""

    pace: str = settings.PACE.default
    match: bool = False
    thread: bool = False
    rated: bool = False

    def __str__(self) -> str:
        """As a control carries them."""
        chosen = (field.name for field in fields(self)[1:] if getattr(self, field.name))
        return "+".join([self.pace, *chosen])

    @classmethod
    def read(cls, text: str) -> "Terms":
        pace, *switches = text.split("+")
        return cls(pace, **dict.fromkeys(switches, True))


async def in_the_way(referee: Referee, caller: Caller) -> Table | None:
    table = await referee.store.games.in_channel(caller.channel)
    return table if table and table.status != Status.OVER else None


async def new(referee: Referee, caller: Caller, terms: Terms, name: str, page: int = 0) -> Message:
    """Open a table for the scenario named, or else show the picker."""
    room.require_fit(caller)
    await room.require_room(referee, caller.server, caller.user)
    offer = picker.find(await picker.every(referee, caller), name) if name else None
    if not terms.thread and (other := await in_the_way(referee, caller)):
        return await elsewhere(referee, other, terms, offer.value if offer else "")
    if offer is None:
        return await picker.show(referee, caller, str(terms), page)
    return await open_table(referee, caller, await picker.text_of(referee, caller, offer), terms)


async def elsewhere(referee: Referee, other: Table, terms: Terms, name: str | None) -> Message:
    """What can be done in a busy channel. An attached file has no name that a button can carry."""
    text = [f"This channel already has a game of **{plain(other.title)}**."]
    buttons = []
    if name is None:
        text.append("Attach your file again with `thread: True`, and it gets a thread of its own.")
    else:
        text.append("Yours can have a thread of its own, or you can use another channel.")
        control = f"open:{replace(terms, thread=True)}:{name}"
        buttons.append(Button("Open a thread", control, "go"))
    if since := await idleness.dead_since(referee, await referee.open(other)):
        text.append(
            f"Nobody has touched that game since {timestamp(since, 'date')}, so you may close it"
            " instead. Nothing is deleted."
        )
        buttons.append(Button("Close it and play here", f"clear:{terms}:{name or ''}", "danger"))
    return Message(lines(*text), rows=[buttons] if buttons else [], game=other.id)


async def press(referee: Referee, caller: Caller, control: str, clears: bool) -> Message:
    terms, _, name = control.partition(":")
    if clears:
        await idleness.close(referee, caller)
    return await pick(referee, replace(caller, game=None), Terms.read(terms), name)


async def pick(referee: Referee, caller: Caller, terms: Terms, name: str) -> Message:
    """`new`, from a control. A second tap finds the table that the first has opened."""
    async with referee.picking.setdefault(caller.user, asyncio.Lock()):
        if name and (table := await _just_opened(referee, caller, terms, name)):
            return Message(f"Your table is open, in {channel_link(table.channel)}.")
        return await new(referee, caller, terms, name)


async def _just_opened(referee: Referee, caller: Caller, terms: Terms, name: str) -> Table | None:
    scenario = digest(await picker.chosen(referee, caller, name))
    for table in await referee.store.games.directory(caller.server, 0, _NEWEST):
        his = (table.members[0].user, table.scenario) == (caller.user, scenario)
        there = table.own_thread if terms.thread else table.channel == caller.channel
        fresh = not table.head and referee.clock() < table.stirred + _DOUBLE_TAP_SECONDS
        if his and there and fresh:
            return table
    return None


async def open_table(
    referee: Referee,
    caller: Caller,
    scenario: str,
    terms: Terms,
    prepare: lobby.Preparation | None = None,
    done: str = "",
) -> Message:
    """Open a lobby for a scenario file's text. `done` is what to answer in place of the usual."""
    room.require_fit(caller)
    system = await asyncio.to_thread(referee.library.load, scenario)
    if terms.match and len(system.game.seats) != 2:
        raise Refusal(f"A match swaps two sides, and {system.title} has {len(system.game.seats)}.")
    if terms.thread:
        try:
            caller = await room.in_new_thread(referee, caller, f"{system.title} ({caller.name})")
        except NoThread as cause:
            by_hand = "You can also make a thread yourself and use the command there."
            return Message(sentences(str(cause), by_hand * cause.by_hand))

    async def on_these_terms(sitting: Sitting) -> None:
        sitting.table.leg, sitting.table.own_thread = int(terms.match), terms.thread
        if terms.rated:
            sitting.table.settings[settings.RATED.key] = "yes"
        if prepare:
            await prepare(sitting)

    opened = await lobby.open_game(referee, caller, scenario, terms.pace, prepare=on_these_terms)
    where = f"➡️ It is in {channel_link(caller.channel)}." if terms.thread else ""
    return Message(lines(done or opened.text, where))
