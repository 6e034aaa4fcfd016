"""Exact chances for a shot or an attack, from the functions that resolve it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

from rules.ancients.combat import unsaved
from rules.ancients.events import Blow
from rules.ancients.hexes import NEIGHBOURS, Hex
from rules.ancients.leaders import check_dice, fatal
from rules.ancients.retreat import ignorable, retreats
from rules.ancients.state import Position, Step, Task
from rules.ancients.strikes import Scoring, Strike, strike, tally
from rules.core import Faces

Outcomes = Mapping[tuple[int, int], Fraction]
"""The chance of each number of (hits, flags), after any saving throws."""

_NEVER, _ALWAYS = Fraction(0), Fraction(1)


@dataclass(frozen=True, slots=True)
class Odds:
    """The chances of one roll, if the defender ignores every flag that he may."""

    strike: Strike
    outcomes: Outcomes
    destroyed: Fraction
    """The unit is wiped out, by hits or by a retreat that it cannot make."""
    holds: Fraction
    """The unit is still in its hex afterwards."""
    leader_killed: Fraction
    """By this roll or by his check, leaving aside any escape through the enemy."""
    reply: "Odds | None"
    """The battle back that follows if the defender holds, with the pieces as they stand now."""

    @property
    def hit(self) -> Fraction:
        return sum((p for (hits, _), p in self.outcomes.items() if hits), _NEVER)

    @property
    def flag(self) -> Fraction:
        return sum((p for (_, flags), p in self.outcomes.items() if flags), _NEVER)

    @property
    def expected_hits(self) -> Fraction:
        return sum((hits * p for (hits, _), p in self.outcomes.items()), _NEVER)


def odds(position: Position, source: Hex, target: Hex, evading: bool = False) -> Odds:
    """The chances if the unit at `source` battles `target`. It need not be allowed to."""
    blow = Blow.ATTACK if target in NEIGHBOURS[source] else Blow.FIRE
    combat = position.combat
    if blow is Blow.ATTACK and combat and combat.attacker == source:
        advanced = position.stack and position.stack[-1].step in (Step.RIDE_ON, Step.BONUS)
        blow = Blow.BONUS_ATTACK if advanced or combat.bonus else blow
    evading = evading and blow is not Blow.FIRE
    reply = None
    if blow is not Blow.FIRE and not evading and target in position.units:
        reply = odds_of(position, strike(position, Blow.BATTLE_BACK, target, source))
    return odds_of(position, strike(position, blow, source, target, evading), reply)


def odds_of(position: Position, planned: Strike, reply: Odds | None = None) -> Odds:
    chances = outcomes(planned)
    destroyed = holds = killed = _NEVER
    for (hits, flags), chance in chances.items():
        if planned.defender is None:
            killed += chance * bool(hits)
            continue
        for share, gone, stays, dies in _endings(position, planned, hits, flags):
            destroyed += chance * share * gone
            holds += chance * share * stays
            killed += chance * share * dies
    return Odds(planned, chances, destroyed, holds, killed, reply)


def outcomes(planned: Strike) -> Outcomes:
    return _outcomes(planned.scoring, planned.count, planned.save_on)


@lru_cache(maxsize=1024)
def _outcomes(scoring: Scoring, count: int, save_on: int | None) -> Outcomes:
    chances: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for faces, chance in _throws(count):
        hits, flags = tally(scoring.read(faces))
        if save_on is None:
            chances[hits, flags] += chance
            continue
        for (at_hits, p), (at_flags, q) in product(_throws(hits), _throws(flags)):
            chances[unsaved(at_hits + at_flags, save_on, hits)] += chance * p * q
    return dict(sorted(chances.items()))


def _throws(count: int) -> Iterator[tuple[Faces, Fraction]]:
    """Every throw of so many dice, without regard to their order, with its chance."""
    for faces in combinations_with_replacement(range(1, 7), count):
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        yield faces, Fraction(orders, 6**count)


@lru_cache(maxsize=2)
def _check_kills(unit_survives: bool) -> Fraction:
    return sum((p for faces, p in _throws(check_dice(unit_survives)) if fatal(faces)), _NEVER)


def _endings(
    position: Position, planned: Strike, hits: int, flags: int
) -> Iterator[tuple[Fraction, bool, bool, Fraction]]:
    """What a result can lead to: (share, unit destroyed, unit holds, chance leader dies)."""
    at = planned.target
    unit, led = position.units[at], planned.leader is not None
    left = unit.blocks - hits
    risk = _check_kills(left > 0) if led and hits else _NEVER
    if left <= 0 or not flags:
        yield _ALWAYS, left <= 0, left > 0 and not planned.evading, risk
        return
    after = position.copy_as(Position)
    after.units[at] = unit._replace(blocks=left)
    task = Task(Step.FLAGS, unit.seat, at, flags, planned.sheltered)
    for share, dead in [(1 - risk, False), (risk, True)]:
        if not share:
            continue
        if dead:
            del after.leaders[at]
        way = next(iter(retreats(after, at, flags - len(ignorable(after, task))).values()))
        survives = way.shortfall < left
        dies = _check_kills(survives) if led and not hits and way.shortfall else Fraction(dead)
        yield share, not survives, survives and not way.path, dies
