"""A match: two games with sides swapped. Its result is worked out from the games in force."""

from typing import NamedTuple

from bot.store.records import Status, Table
from bot.table.core import endings, seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.messages import Button, Row
from bot.table.wording import plain

_NO_RESULT = {endings.ABANDONED, endings.ENDED_BY_GM}


class Share(NamedTuple):
    """What one player took from a game, or from both. Each field breaks a tie in the one before."""

    halves: int
    """Two for a win, and one for a draw."""
    played_out: int
    """Games that he did not concede, or else he could keep a lead by resigning the second."""
    tally: int


def _share(sitting: Sitting, seat: str) -> Share | None:
    """None if the game has no result."""
    result = sitting.head.step.result if sitting.table.status == Status.OVER else None
    if result is None or (not result.winners and result.condition in _NO_RESULT):
        return None
    won = seat in result.winners
    conceded = not won and result.condition in {endings.RESIGNATION, endings.FORFEIT}
    halves = 1 if len(result.winners) != 1 else 2 * won
    return Share(halves, int(not conceded), sitting.system.tally(sitting.view())[1][seat])


async def _score(referee: Referee, first: Table, second: Table) -> str:
    earlier, later = await referee.open(first), await referee.open(second)
    totals: list[tuple[Share, str]] = []
    for before, chair in zip(reversed(first.chairs), second.chairs, strict=True):
        if (before.user, before.computer) != (chair.user, chair.computer):
            return "The match has no result, as the same two did not finish it with sides swapped."
        one, two = _share(earlier, before.seat), _share(later, chair.seat)
        if one is None or two is None:
            return "The match has no result, as one of its games has none."
        total = Share(*(a + b for a, b in zip(one, two, strict=True)))
        totals.append((total, plain(seats.holder(second, chair))))
    (best, winner), (other, loser) = sorted(totals, reverse=True)
    games = f"{_points(best.halves)} to {_points(other.halves)}"
    tally = f"{later.system.tally(later.view())[0]}, {best.tally} to {other.tally}"
    if best.halves > other.halves:
        return f"The match goes to **{winner}**, {games}."
    if best.played_out > other.played_out:
        return f"The match goes to **{winner}**: it stands {games}, and {loser} conceded a game."
    if best.tally > other.tally:
        return f"The match goes to **{winner}**: it stands {games}, and is decided on {tally}."
    return f"The match is drawn, {games}, and level on {tally}."


def _points(halves: int) -> str:
    return ("0", "½", "1", "1½", "2")[halves]


async def after_the_verdict(referee: Referee, table: Table) -> tuple[str, list[Row]]:
    """How its match stands, and the button for playing again."""
    games = referee.store.games
    again: list[Row] = [[Button("Rematch", "rematch", "main")]] if table.players else []
    if table.leg == 2 and table.follows and (first := await games.by_id(table.follows)):
        return f"🏆 {await _score(referee, first, table)}", again
    if table.leg != 1:
        return "", again
    # An overrule can end the first game anew after the second.
    if (second := await games.rematch_of(table.id)) and second.status == Status.OVER:
        return f"🏆 {await _score(referee, table, second)}", []
    text = "🏆 That was the first game of a match. `/game rematch` swaps sides for the second."
    return text, [[Button("Play the second game", "rematch", "main")]]
