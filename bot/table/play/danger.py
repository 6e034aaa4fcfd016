"""Telling a player, in private, what is about to go badly wrong for him."""

from collections.abc import Sequence

from bot.store.records import Status
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.play.drafts import Draft
from bot.table.wording import lines, plain
from rules.core import Action


def after(sitting: Sitting, seat: str, actions: Sequence[str]) -> str:
    """A seat's warnings, if these actions were played."""
    return sitting.system.danger(sitting.view(seat), seat, [Action.of(text) for text in actions])


async def for_caller(referee: Referee, sitting: Sitting, caller: Caller) -> str:
    """The warnings for each of the caller's sides, with any draft of his."""
    table = sitting.table
    chairs = (
        table.chairs_of(caller.user) if table.status == Status.PLAYING and not caller.shares else []
    )

    def warnings() -> str:
        told = []
        for chair in chairs:
            if warning := after(
                sitting, chair.seat, Draft(sitting, chair.seat, chair.draft).actions
            ):
                told += [f"**For {plain(chair.name)}**" if len(chairs) > 1 else "", warning]
        return lines(*told)

    return await referee.work_out(table, warnings) if chairs else ""
