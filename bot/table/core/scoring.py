"""What a game's result means for each person who played in it."""

from bot.store.records import Chair, Result, Table
from bot.store.results import Outcome, Score

FORGOTTEN = "a former member"
_FIRST, _BEHIND, _LEFT = range(3)
_WITH_NO_WINNER = {
    "abandoned": Outcome.NONE,
    "ended-by-gm": Outcome.NONE,
    "resignation": Outcome.LOST,
    "forfeit": Outcome.LOST,
}
"""Under any other condition, a game that nobody won is a draw."""


def scores(table: Table, result: Result) -> list[Score]:
    """One for whoever began each side of a rated game, and for anyone else there at the end."""
    listed = _of_entrants(table, result) if table.rated else []
    holders: dict[tuple[int | None, str], list[Chair]] = {}
    for chair in table.chairs:
        member = None if chair.user is None else table.member(chair.user)
        name = member.name if member else "the computer" if chair.computer else FORGOTTEN
        holders.setdefault((chair.user, name), []).append(chair)
    entrants = {score.user for score in listed} - {None}
    for (user, name), chairs in holders.items():
        if user not in entrants:
            outcome = Outcome.NONE if len(holders) == 1 else _outcome(result, chairs)
            listed.append(Score(user, name, " and ".join(c.name for c in chairs), outcome))
    return listed


def _of_entrants(table: Table, result: Result) -> list[Score]:
    """Whoever has left his side has lost, however it did. One who alone has stayed has won."""
    entrants = [(c, table.members[c.entrant]) for c in table.chairs if c.entrant is not None]
    stayed = [chair for chair, entrant in entrants if chair.user and chair.user == entrant.user]
    if stayed == table.chairs and _outcome(result, stayed) == Outcome.NONE:
        return []
    listed = []
    for chair, entrant in entrants:
        outcome, place = Outcome.LOST, _LEFT
        if chair in stayed:
            outcome = Outcome.WON if len(stayed) == 1 else _outcome(result, [chair])
            place = _FIRST if outcome == Outcome.WON else _BEHIND
        listed.append(Score(entrant.user, entrant.name, chair.name, outcome, place))
    return listed


def _outcome(result: Result, chairs: list[Chair]) -> Outcome:
    if not result.winners:
        return _WITH_NO_WINNER.get(result.condition, Outcome.DREW)
    return Outcome.WON if any(chair.seat in result.winners for chair in chairs) else Outcome.LOST
