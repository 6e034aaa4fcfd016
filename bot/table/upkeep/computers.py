"""Computer players: they think off the event loop, and an answer that comes late is dropped."""

import asyncio
from functools import partial
from random import Random

from bot.store.records import Origin, Table
from bot.table.core import turns
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.seats import COMPUTER
from bot.table.core.sitting import Sitting
from bot.table.core.threads import urgency_of
from bot.table.play import moves
from bot.table.wording import plain
from rules.core import Action, Refusal
from rules.core.selfplay import PLAYERS, plan_from


def may_think(table: Table) -> bool:
    """A game of computers alone goes no faster than its channel can be told."""
    waits = table.orphaned is not None or (table.prompt_queued and not table.players)
    return turns.computer_to_move(table) and not waits


class Computers:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self.thinking: dict[int, asyncio.Task[None]] = {}
        self._fresh: set[int] = set()

    def wake(self, game: int) -> None:
        self._fresh.add(game)
        if game not in self.thinking:
            self.thinking[game] = asyncio.create_task(self._play(game))

    async def _play(self, game: int) -> None:
        try:
            while game in self._fresh:
                self._fresh.discard(game)
                seen = await self._referee.look(game)
                if may_think(seen.table):
                    await self._move(seen)
        except Refusal:
            pass  # A fault has been reported already, and the game wakes again if the disk failed.
        except Exception as error:
            report(error, f"moving for the computer in game {game}")
        finally:
            del self.thinking[game]

    async def _move(self, seen: Sitting) -> None:
        referee, plan, reference = self._referee, [], ""
        try:
            plan = await _think(referee, seen)
        except Exception as error:
            stands_in = any(chair.stand_in for chair in seen.table.chairs)
            if seen.table.faulted_at == seen.table.head and not stands_in:
                return
            reference = report(error, f"thinking in game {seen.table.id}")
        async with referee.sitting(seen.table.id) as sitting:
            table = sitting.table
            if table.turn and table.head == seen.table.head and turns.computer_to_move(table):
                chair = table.chair(table.turn.seat)
                if plan:
                    moves.commit(sitting, chair, [str(action) for action in plan], Origin.COMPUTER)
                    return
                table.faulted_at, chair.stand_in = table.head, False
                sitting.notice(
                    f"⚠️ The computer could not find a move for **{plain(chair.name)}** (reference"
                    f" `{reference}`), so the game waits. The GM can have it try again with"
                    " `/gm resume`, move for it with `/gm act`, or `/gm seat` someone else.",
                    table.gms or table.players,
                    "the computer could not move",
                )


async def _think(referee: Referee, sitting: Sitting) -> list[Action]:
    table = sitting.table
    assert table.turn
    player = PLAYERS[table.chair(table.turn.seat).computer or COMPUTER]
    random = Random(f"{table.key} {table.head}")
    search = partial(plan_from, sitting.game, sitting.head.state, player, random)
    return await referee.think(table, search, urgency_of(table))
