"""What a game's result means for each person who played in it."""

from bot.store.records import Chair, Result, Table
from bot.store.results import Outcome, Score

FORGOTTEN = "a former member"
_FIRST, _BEHIND, _GAVE_UP = range(3)
_WITH_NO_WINNER = {
    "abandoned": Outcome.NONE,
    "ended-by-gm": Outcome.NONE,
    "resignation": Outcome.LOST,
    "forfeit": Outcome.LOST,
}
"""Under any other condition, a game that nobody won is a draw."""


def scores(table: Table, result: Result) -> list[Score]:
    """One for whoever holds each side at the end, and for anyone who began it rated and left."""
    holders: dict[tuple[int | None, str], list[Chair]] = {}
    for chair in table.chairs:
        member = None if chair.user is None else table.member(chair.user)
        name = member.name if member else "the computer" if chair.computer else FORGOTTEN
        holders.setdefault((chair.user, name), []).append(chair)
    counts = table.rated and _outcome(result, table.chairs) != Outcome.NONE
    listed = []
    for chair in table.chairs if counts else ():
        assert chair.entrant is not None
        entrant = table.members[chair.entrant]
        outcome, place = Outcome.LOST, _GAVE_UP
        if entrant.user is not None and entrant.user == chair.user:
            outcome = _outcome(result, [chair])
            place = _FIRST if outcome == Outcome.WON else _BEHIND
        listed.append(Score(entrant.user, entrant.name, chair.name, outcome, place))
    entrants = {score.user for score in listed} - {None}
    for (user, name), chairs in holders.items():
        if user not in entrants:
            outcome = Outcome.NONE if len(holders) == 1 else _outcome(result, chairs)
            listed.append(Score(user, name, " and ".join(c.name for c in chairs), outcome))
    return listed


def _outcome(result: Result, chairs: list[Chair]) -> Outcome:
    if not result.winners:
        return _WITH_NO_WINNER.get(result.condition, Outcome.DREW)
    return Outcome.WON if any(chair.seat in result.winners for chair in chairs) else Outcome.LOST
