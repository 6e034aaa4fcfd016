"""A league's table, worked out afresh from the results in force."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.store.leagues import Fixture, League
from bot.store.results import Outcome, Score

Decided = tuple[Outcome, Outcome]

_POINTS = {Outcome.WON: 1, Outcome.DREW: 0.5}


class Standing(NamedTuple):
    rank: int
    player: int
    """His place in `League.players`."""
    points: float
    won: int
    drew: int
    lost: int


def decided(
    league: League, fixture: Fixture, scores: Mapping[int, Sequence[Score]]
) -> Decided | None:
    """How a fixture came out for each of its players; None while it is still to be settled."""
    if fixture.game is None:
        first, second = (league.players[place].withdrawn for place in fixture.players)
        if first or second:
            return Outcome.LOST if first else Outcome.WON, Outcome.LOST if second else Outcome.WON
        return (Outcome.NONE, Outcome.NONE) if league.stopped else None
    if fixture.game not in scores:
        return None
    match [score.place for score in scores[fixture.game] if score.place is not None]:
        case [one, other] if one == other:
            return Outcome.DREW, Outcome.DREW
        case [one, other]:
            return (Outcome.WON, Outcome.LOST) if one < other else (Outcome.LOST, Outcome.WON)
    return Outcome.NONE, Outcome.NONE


def table(league: League, results: Sequence[Decided | None]) -> list[Standing]:
    """By points, and then by points among those who are level. Whoever withdrew comes last."""
    met: list[list[tuple[int, Outcome]]] = [[] for _ in league.players]
    for fixture, result in zip(league.fixtures, results, strict=True):
        if result:
            first, second = fixture.players
            met[first].append((second, result[0]))
            met[second].append((first, result[1]))
    points = [sum(_POINTS.get(outcome, 0) for _, outcome in his) for his in met]
    level = [(not player.withdrawn, points[place]) for place, player in enumerate(league.players)]
    merit = [
        (*own, sum(_POINTS.get(outcome, 0) for other, outcome in his if level[other] == own))
        for own, his in zip(level, met, strict=True)
    ]
    standings = []
    for place, his in enumerate(met):
        count = [outcome for _, outcome in his].count
        rank = 1 + sum(other > merit[place] for other in merit)
        tally = count(Outcome.WON), count(Outcome.DREW), count(Outcome.LOST)
        standings.append(Standing(rank, place, points[place], *tally))
    return sorted(standings)


def champions(league: League, standings: Sequence[Standing]) -> list[int]:
    leaders = (each.player for each in standings if each.rank == 1 and each.points)
    return [place for place in leaders if not league.players[place].withdrawn]
