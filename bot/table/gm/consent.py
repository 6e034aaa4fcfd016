"""In a rated game, a GM with something to gain changes nothing alone.

Every ruling goes through `record.announce`, which stops his, so that none of it is saved. An act
marked `by_consent` then puts it to the others, and is run again if they agree. Any other is
simply refused.
"""

import inspect
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from pydantic import TypeAdapter

from bot.store.records import Motion
from bot.table.core import fair_play, seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.gm import motions
from bot.table.gm.record import NeedsConsent, change_made
from bot.table.messages import Message
from bot.table.wording import lines, plain

P = ParamSpec("P")
Act = Callable[Concatenate[Referee, Caller, P], Awaitable[Message]]

KIND = "ruling"
_acts: dict[str, Act[...]] = {}


def by_consent(
    asks: str, of_players: bool = False, shows_change: bool = True
) -> Callable[[Act[P]], Act[P]]:
    """A neutral GM is asked in place of the players, unless the matter is one `of_players`."""

    def mark(act: Act[P]) -> Act[P]:
        @wraps(act)
        async def guarded(
            referee: Referee, caller: Caller, /, *args: P.args, **kwargs: P.kwargs
        ) -> Message:
            try:
                return await act(referee, caller, *args, **kwargs)
            except NeedsConsent as needed:
                _, _, *named = inspect.signature(act).bind(0, 0, *args, **kwargs).arguments.items()
                terms = {name: _type(act, name).dump_json(value).decode() for name, value in named}
                motion = Motion(kind=KIND, asks=asks, terms={KIND: act.__name__} | terms)
                change = change_made(needed.table, needed.ruling) if shows_change else ""
                return await _ask(referee, caller, needed, motion, change, of_players)

        _acts[act.__name__] = act
        return guarded

    return mark


def _type(act: Act[...], parameter: str) -> TypeAdapter[Any]:
    return TypeAdapter(act.__annotations__[parameter])


async def _ask(
    referee: Referee,
    caller: Caller,
    needed: NeedsConsent,
    motion: Motion,
    change: str,
    of_players: bool,
) -> Message:
    tried, ruling = needed.table, needed.ruling
    reason = ruling.reason and f"Reason: {plain(ruling.reason)}"
    detail = lines(change, needed.caveat, reason)
    async with referee.sitting(tried.id) as sitting:
        table = sitting.table
        # Whoever the motion names is a member, so that `/me forget` finds it.
        for named in tried.members:
            if named.user is not None and table.member(named.user) is None:
                seats.enrol(table, named.user, named.name)
        # One to whom it would give a side is no longer neutral.
        deciders = [] if of_players else fair_play.neutral_gms(tried)[:1]
        return motions.put(sitting, caller, motion, detail, of=deciders or None)


async def carry_out(referee: Referee, asker: Caller, motion: Motion) -> Message:
    terms = dict(motion.terms)
    act = _acts[terms.pop(KIND)]
    given = {name: _type(act, name).validate_json(text) for name, text in terms.items()}
    return await act(referee, asker, **given)
