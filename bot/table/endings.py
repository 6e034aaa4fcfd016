"""Games that end by someone's word rather than by the rules."""

from bot.store.records import Chair, Origin, Result
from bot.table import seats
from bot.table.messages import Message
from bot.table.referee import Referee
from bot.table.seats import COMPUTER
from bot.table.sitting import Caller, Sitting
from bot.table.text import plain

RESIGNATION = "resignation"
FORFEIT = "forfeit"
ENDED_BY_GM = "ended-by-gm"


def end(sitting: Sitting, winners: tuple[str, ...], condition: str) -> None:
    sitting.repeat(Origin.ENDING, result=Result(winners=winners, condition=condition))
    sitting.conclude()


def concede(sitting: Sitting, chair: Chair, condition: str) -> None:
    """Give up a seat. While two or more others play on, the computer takes it over."""
    table = sitting.table
    others = [other for other in table.chairs if other is not chair]
    gives_up = f"🏳️ **{plain(chair.name)}** " + (
        "resigns" if condition == RESIGNATION else "forfeits"
    )
    if len(others) == 1:
        sitting.notice(f"{gives_up}.")
        end(sitting, (others[0].seat,), condition)
    elif all(other.user is None for other in others):
        sitting.notice(f"{gives_up}, and only the computer is left.")
        end(sitting, (), condition)
    else:
        sitting.notice(f"{gives_up}. The computer takes over, unless the GM seats a substitute.")
        seats.fill(chair, computer=COMPUTER)
        sitting.run_on()


async def resign(referee: Referee, caller: Caller, side: str | None = None) -> Message:
    async with referee.sitting(caller) as sitting:
        seats.require_running(sitting.table)
        chair = seats.own_chair(sitting.table, caller, side)
        concede(sitting, chair, RESIGNATION)
    return Message(f"You have resigned as **{plain(chair.name)}**.")
