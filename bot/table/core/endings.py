"""Games that end by someone's word rather than by the rules."""

from bot.store.records import Chair, Origin, Result, Status, Table
from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.seats import COMPUTER
from bot.table.core.sitting import Caller, Sitting
from bot.table.messages import Message
from bot.table.wording import plain

RESIGNATION = "resignation"
FORFEIT = "forfeit"
ENDED_BY_GM = "ended-by-gm"
AGREED_DRAW = "agreed-draw"
ABANDONED = "abandoned"
"""It stalled and was given up. Unlike a draw, that is no result."""
WITHOUT_A_WINNER = {AGREED_DRAW: "ended in a draw", ABANDONED: "ended unfinished"}
"""As the record words them, which `keryx verify` reads."""


def end(sitting: Sitting, winners: tuple[str, ...], condition: str) -> None:
    sitting.repeat(Origin.ENDING, result=Result(winners=winners, condition=condition))
    sitting.conclude()


def abandon(sitting: Sitting) -> None:
    """Free the channel of a game that has lost its last player and GM."""
    sitting.notice("🏳️ Nobody is left to play or run this game. `/game new` opens another.")
    if sitting.table.status == Status.LOBBY:
        sitting.table.status = Status.OVER
    else:
        end(sitting, (), RESIGNATION)


def _winners_without(table: Table, chair: Chair) -> tuple[str, ...] | None:
    """Who wins if a side is given up; None if the game goes on."""
    others = [other for other in table.chairs if other is not chair]
    people = [other for other in others if other.user is not None]
    if len(others) == 1 or (table.rated and len(people) == 1):
        return ((people or others)[0].seat,)
    return None if people else ()


def after_conceding(table: Table, chair: Chair) -> str:
    winners = _winners_without(table, chair)
    if winners is None:
        return "The computer takes over, unless the GM seats a substitute."
    if winners:
        return f"The game ends in victory for {plain(table.chair(winners[0]).name)}."
    return "Only the computer is left, so the game ends with no winner."


def concede(sitting: Sitting, chair: Chair, condition: str) -> None:
    """Give up a seat. While two or more others play on, the computer takes it over."""
    table = sitting.table
    # A side's name may be singular or plural, so it is never the subject.
    gives_up = "resigns" if condition == RESIGNATION else "forfeits"
    winners = _winners_without(table, chair)
    follows = "" if winners else f" {after_conceding(table, chair)}"
    sitting.notice(f"🏳️ The player of **{plain(chair.name)}** {gives_up}.{follows}")
    if winners is None:
        seats.fill(table, chair, computer=COMPUTER)
        sitting.run_on()
    else:
        end(sitting, winners, condition)


async def resign(referee: Referee, caller: Caller, side: str | None = None) -> Message:
    async with referee.sitting(caller) as sitting:
        seats.require_running(sitting.table)
        chair = seats.own_chair(sitting.table, caller, side)
        concede(sitting, chair, RESIGNATION)
    return Message(f"You have resigned as **{plain(chair.name)}**.")
