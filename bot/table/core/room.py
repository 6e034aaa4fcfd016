"""Whether a channel, a server and a person have room for one more unfinished game."""

from dataclasses import replace

from bot.store.records import Status
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from rules.core import Refusal

MOST_FOR_A_PERSON = 100
MOST_ON_A_SERVER = 1000
"""Unfinished games, lobbies among them."""


def require_fit(caller: Caller) -> None:
    """Refuse a channel that could not hold any game."""
    if not caller.server:
        raise Refusal("A game needs a channel on a server, so that everyone sees the dice.")
    if caller.unfit:
        raise Refusal(caller.unfit)


async def require_usable(referee: Referee, caller: Caller) -> None:
    require_fit(caller)
    await require_free(referee, caller.channel)


async def require_free(referee: Referee, channel: int) -> None:
    table = await referee.store.games.in_channel(channel)
    if table and table.status != Status.OVER:
        raise Refusal(
            f"Another game is in the way: the channel already has a game of {table.title}. Use"
            " another channel or a thread, or have its GM /gm end or /gm relocate it."
        )


async def in_new_thread(referee: Referee, caller: Caller, name: str) -> Caller:
    """The caller, as he would be in a thread made for a game. It can raise `NoThread`."""
    require_fit(caller)
    await require_room(referee, caller.server, caller.user)
    return replace(
        caller, channel=await referee.medium.open_thread(caller.channel, name), game=None
    )


async def require_room(referee: Referee, server: int, opener: int | None) -> None:
    """Refuse one more unfinished game, past the limits for a server or for whoever opened it."""
    on_server, opened = await referee.store.games.count_open(server, opener)
    if opened >= MOST_FOR_A_PERSON:
        raise Refusal(
            f"One person may have opened at most {MOST_FOR_A_PERSON} unfinished games. Finish or"
            " /gm end one first: /game list shows yours."
        )
    if on_server >= MOST_ON_A_SERVER:
        raise Refusal(
            f"A server may have at most {MOST_ON_A_SERVER:,} unfinished games, and this one is"
            " full. Their GMs, or someone who manages the server, can /gm end the idle ones."
        )
