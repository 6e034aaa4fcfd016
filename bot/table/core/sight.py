"""Keeping out of every list the games in channels that its reader cannot see."""

import asyncio
from collections.abc import Sequence
from typing import Protocol, TypeVar

from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller


class Placed(Protocol):
    @property
    def server(self) -> int: ...

    @property
    def channel(self) -> int: ...


P = TypeVar("P", bound=Placed)


async def seen(referee: Referee, caller: Caller, games: Sequence[P], own: bool = False) -> list[P]:
    """Those that the caller can see. A channel may take a request, so ask a page at a time.

    If a channel is gone, nobody knows who could see it: its game is kept only if it is his `own`.
    """
    elsewhere: dict[int, set[int]] = {}
    for game in games:
        if game.channel != caller.channel:
            elsewhere.setdefault(game.server, set()).add(game.channel)
    asking = (referee.medium.sight(s, caller.user, channels) for s, channels in elsewhere.items())
    sight = {caller.channel: True}
    for answer in await asyncio.gather(*asking):
        sight |= answer
    return [game for game in games if sight.get(game.channel, own)]
