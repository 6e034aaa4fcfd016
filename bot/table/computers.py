"""Computer players: they think off the event loop, and an answer that comes late is dropped."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from random import Random

from bot.store.records import Origin
from bot.table.clock import turns
from bot.table.faults import report
from bot.table.play import moves
from bot.table.referee import Referee
from bot.table.seats import COMPUTER
from bot.table.sitting import Sitting
from rules.core import Action, Refusal
from rules.core.selfplay import PLAYERS


class Computers:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self.thinking: dict[int, asyncio.Task[None]] = {}
        self._fresh: set[int] = set()
        # One thread: Python would not run two any faster, and the event loop needs its share.
        self._thinker = ThreadPoolExecutor(1, "strategist")

    def wake(self, game: int) -> None:
        self._fresh.add(game)
        if game not in self.thinking:
            self.thinking[game] = asyncio.create_task(self._play(game))

    def stop(self) -> list[asyncio.Task[None]]:
        self._thinker.shutdown(wait=False, cancel_futures=True)
        return list(self.thinking.values())

    async def _play(self, game: int) -> None:
        try:
            while game in self._fresh:
                self._fresh.discard(game)
                seen = await self._referee.look(game)
                if turns.computer_to_move(seen.table):
                    await self._move(seen)
        except Refusal:
            pass  # A fault has been reported already, and the game wakes again if the disk failed.
        except Exception as error:
            report(error, f"moving for the computer in game {game}")
        finally:
            del self.thinking[game]

    async def _move(self, seen: Sitting) -> None:
        plan = await asyncio.get_running_loop().run_in_executor(self._thinker, _think, seen)
        async with self._referee.sitting(seen.table.id) as sitting:
            table = sitting.table
            if table.turn and table.head == seen.table.head and turns.computer_to_move(table):
                actions = plan or [sitting.game.default_action(sitting.state)]
                chair = table.chair(table.turn.seat)
                moves.commit(sitting, chair, [str(action) for action in actions], Origin.COMPUTER)


def _think(sitting: Sitting) -> list[Action]:
    """The computer's plan; none if it failed, so that a safe move is made instead."""
    table = sitting.table
    try:
        decision = sitting.decision()
        assert decision
        player = PLAYERS[table.chair(decision.seat).computer or COMPUTER]
        plan = player(sitting.game, sitting.state, decision, Random(f"{table.key} {table.head}"))
        assert plan[0] in decision.actions
    except Exception as error:
        report(error, f"thinking in game {table.id}")
        return []
    return plan
