"""Many games between computer players, and what they add up to."""

import math
import multiprocessing
import signal
import statistics
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

from bot.table.library import System
from rules.core import Game, SegmentEnded, Verdict
from rules.core.selfplay import PLAYERS, play_out

MOST_GAMES = 1_000_000
NOBODY = "nobody"

_Z = statistics.NormalDist().inv_cdf(0.975)


class Outcome(NamedTuple):
    """What is kept of one game."""

    verdict: Verdict
    turns: int
    actions: int
    special_rules: Counter[str]
    players: tuple[str, ...] = ()
    """The kind of player in each seat."""


@dataclass(frozen=True)
class Match:
    """All that another process needs to play a game: it loads the scenario for itself."""

    system: type[System]
    scenario: str
    players: Mapping[str, str] = field(default_factory=dict)
    """The kind of player in each seat. Any other seat plays at random."""
    house_rules: Mapping[str, str] = field(default_factory=dict)
    swaps: bool = False
    """Each seed is played once for each seat, and the players move on by one seat every time."""

    def play(self, first_seed: int, number: int) -> Outcome:
        game = _game(self.system, self.scenario)
        state = game.start(self.house_rules)
        later, moved = divmod(number, len(game.seats) if self.swaps else 1)
        kinds = deque(self.players.get(seat.id, "random") for seat in game.seats)
        kinds.rotate(moved)
        players = {seat.id: PLAYERS[kind] for seat, kind in zip(game.seats, kinds, strict=True)}
        turns, actions, special_rules = 1, 0, Counter[str]()
        for action, events in play_out(game, state, first_seed + later, players):
            actions += action is not None
            special_rules.update(game.special_rules(events))
            if events and isinstance(last := events[-1], SegmentEnded):
                turns = last.turn + last.closes_turn
        verdict = game.verdict(state)
        assert verdict is not None
        return Outcome(verdict, turns, actions, special_rules, tuple(kinds))


@lru_cache(maxsize=1)
def _game(system: type[System], scenario: str) -> Game[Any, Any]:
    return system(scenario).game


@contextmanager
def playing(match: Match, games: int, seed: int, jobs: int) -> Iterator[Iterator[Outcome]]:
    """Outcomes as they come. Each game has a seed of its own, so `jobs` changes only the order."""
    play = partial(match.play, seed * MOST_GAMES)
    if min(jobs, games) == 1:
        yield map(play, range(games))
        return
    # Ctrl-C is left to this process, which ends the others on its way out.
    with multiprocessing.Pool(
        min(jobs, games), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        yield pool.imap_unordered(play, range(games))


class Share(NamedTuple):
    """So many games out of those played, with the 95% interval of the true rate."""

    games: int
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, games: int, played: int) -> "Share":
        """Wilson's interval, which stays honest near 0% and 100%."""
        scale = played + _Z**2
        centre = (games + _Z**2 / 2) / scale
        reach = _Z * math.sqrt(games * (played - games) / played + _Z**2 / 4) / scale
        return cls(games, games / played, max(centre - reach, 0.0), min(centre + reach, 1.0))


class Length(NamedTuple):
    mean: float
    median: float
    least: int
    most: int

    @classmethod
    def of(cls, lengths: Sequence[int]) -> "Length":
        return cls(
            statistics.fmean(lengths), statistics.median(lengths), min(lengths), max(lengths)
        )


@dataclass(frozen=True)
class Balance:
    """The sums over some games. None depends on the order in which they finished."""

    seats: Sequence[str]
    outcomes: Sequence[Outcome]

    @property
    def actions(self) -> int:
        return sum(outcome.actions for outcome in self.outcomes)

    def results(self) -> dict[str, int]:
        """Each game counted once: under its winner, `a+b` for a joint win, or `NOBODY`."""
        counts = Counter(self._result(outcome.verdict) for outcome in self.outcomes)
        joint = sorted(counts.keys() - {*self.seats, NOBODY})
        return {result: counts[result] for result in (*self.seats, *joint, NOBODY)}

    def wins(self) -> dict[str, Share]:
        """By seat, and `NOBODY`. A joint win counts for each of its winners."""
        counts = Counter(seat for o in self.outcomes for seat in o.verdict.winners or (NOBODY,))
        return {seat: self._share(counts[seat]) for seat in (*self.seats, NOBODY)}

    def wins_by_player(self) -> dict[str, tuple[Share, dict[str, int]]]:
        """For each kind of player: the games that it won, and how many in each seat."""
        winners = [
            {s: kind for s, kind in zip(self.seats, o.players, strict=True) if s in won}
            for o in self.outcomes
            if (won := o.verdict.winners)
        ]
        return {
            kind: (
                self._share(sum(kind in each.values() for each in winners)),
                {seat: sum(each.get(seat) == kind for each in winners) for seat in self.seats},
            )
            for kind in sorted(set(self.outcomes[0].players))
        }

    def conditions(self) -> dict[tuple[str, str], Share]:
        """By result and the condition that brought it, the commonest first."""
        counts = Counter((self._result(o.verdict), o.verdict.condition) for o in self.outcomes)
        return {
            ending: self._share(counts[ending])
            for ending in sorted(counts, key=lambda ending: (-counts[ending], ending))
        }

    def lengths(self) -> dict[str, Length]:
        return {
            "turns": Length.of([outcome.turns for outcome in self.outcomes]),
            "actions": Length.of([outcome.actions for outcome in self.outcomes]),
        }

    def special_rules(self) -> dict[str, tuple[Share, int]]:
        """For each rule that came into play: in how many games, and how many times in all."""
        games, times = Counter[str](), Counter[str]()
        for outcome in self.outcomes:
            games.update(outcome.special_rules.keys())
            times.update(outcome.special_rules)
        return {rule: (self._share(games[rule]), times[rule]) for rule in sorted(games)}

    def _result(self, verdict: Verdict) -> str:
        return "+".join(seat for seat in self.seats if seat in verdict.winners) or NOBODY

    def _share(self, games: int) -> Share:
        return Share.of(games, len(self.outcomes))
