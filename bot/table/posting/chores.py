"""Keeps posted messages right, in the background: the pinned standing, and old prompts."""

import asyncio
import logging

from bot.store.records import Chore, Post, Table
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.medium import Unreachable
from bot.table.messages import Message, mention
from bot.table.posting import prompts
from rules.core import Refusal

log = logging.getLogger(__name__)

_NO_PIN = (
    "-# Keryx could not pin the standing, so `/status` has it. To try again, allow Keryx to Pin"
    " Messages here, make room among the pins, and have the GM use `/gm resume`."
)


class Chores:
    """A chore that fails stays with its game, which the timekeeper wakes a minute later."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._medium = referee.medium
        self.doing: dict[int, asyncio.Task[None]] = {}
        self._fresh: set[int] = set()

    def wake(self, game: int) -> None:
        self._fresh.add(game)
        if game not in self.doing:
            self.doing[game] = asyncio.create_task(self._work(game))

    async def _work(self, game: int) -> None:
        try:
            while game in self._fresh:
                self._fresh.discard(game)
                await self._round(await self._referee.look(game))
        except Refusal as refusal:
            log.warning("The old posts of game %s are not yet tidied: %s", game, refusal)
        except Exception as error:
            report(error, f"tidying the posts of game {game}")
        finally:
            del self.doing[game]

    async def _round(self, seen: Sitting) -> None:
        chores = seen.table.chores
        standing = prompts.standing(seen) if any(c.kind == "update" for c in chores) else ""
        outcomes = await asyncio.gather(*(self._do(seen.table, c, standing) for c in chores))
        done = [(c, ok) for c, ok in zip(chores, outcomes, strict=True) if ok is not None]
        if not done:
            return
        async with self._referee.sitting(seen.table.id) as sitting:
            table = sitting.table
            for chore, succeeded in done:
                # If play went on meanwhile, the standing is to be written again.
                if not (chore.kind == "update" and succeeded and table.head != seen.table.head):
                    table.chores = [other for other in table.chores if other != chore]
                if chore.kind in {"update", "pin"} and chore.message == table.pinned_message:
                    if not succeeded:
                        _drop_standing(sitting, chore)
                    elif chore.kind == "update":
                        table.pinned_text = standing
        if len(done) < len(chores):
            self._fresh.discard(table.id)

    async def _do(self, table: Table, chore: Chore, standing: str) -> bool | None:
        """Whether it succeeded; None if it is to be tried again."""
        medium, where = self._medium, (chore.channel, chore.message)
        try:
            match chore.kind:
                case "update":
                    return await medium.edit(*where, Message(standing))
                case "pin":
                    return await medium.pin(*where)
                case "archive":
                    latest = await self._referee.store.games.in_channel(chore.channel)
                    if latest and latest.id == table.id:
                        await medium.archive(chore.channel)
                    return True
                case "disarm" if (user := table.members[chore.member].user) is not None:
                    call = Message(f"-# {mention(user)} was called to move.", pings=[user])
                    if await medium.edit(*where, call):
                        return True
            await medium.delete(*where)
        except Unreachable:
            return None
        return True


def _drop_standing(sitting: Sitting, chore: Chore) -> None:
    """One that cannot be kept right and in sight is taken down. The next prompt brings another."""
    table = sitting.table
    table.chores.append(Chore(kind="delete", channel=chore.channel, message=chore.message))
    table.pinned_message, table.pinned_text, sitting.wants_prompt = None, "", True
    if chore.kind == "pin":
        table.may_pin = False
        sitting.post(Post(kind="notice", text=_NO_PIN))
