"""Exact chances for a shot or an attack, from the functions that resolve it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import NamedTuple

from rules.ancients.actions import Path
from rules.ancients.combat import unsaved
from rules.ancients.events import Blow
from rules.ancients.hexes import NEIGHBOURS, Hex
from rules.ancients.leaders import check_dice, escapes, fatal
from rules.ancients.losses import would_loot
from rules.ancients.retreat import Way, evades, ignorable, retreats
from rules.ancients.state import Position, Step, Task
from rules.ancients.strikes import Scoring, Strike, strike, tally
from rules.core import Faces

Outcomes = Mapping[tuple[int, int], Fraction]
"""The chance of each number of (hits, flags), after any saving throws."""

_NEVER, _ALWAYS = Fraction(0), Fraction(1)


@dataclass(frozen=True, slots=True)
class Odds:
    """The chances of one roll, if the defender ignores every flag he may and goes the best way."""

    strike: Strike
    outcomes: Outcomes
    destroyed: Fraction
    """The unit is wiped out, by hits or by a retreat that it cannot make."""
    holds: Fraction
    """The unit is still in its hex afterwards."""
    leader_killed: Fraction
    """By this roll, by his check or for want of a way out, leaving aside dice as he escapes."""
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
    struck_first = combat and combat.struck_first and combat[:2] == (source, target)
    if blow is not Blow.FIRE and target in position.units and not (evading or struck_first):
        reply = odds_of(position, strike(position, Blow.BATTLE_BACK, target, source))
    return odds_of(position, strike(position, blow, source, target, evading), reply)


def odds_of(position: Position, planned: Strike, reply: Odds | None = None) -> Odds:
    chances = outcomes(planned)
    destroyed = holds = killed = _NEVER
    for (hits, flags), chance in chances.items():
        if planned.defender is None:
            killed += chance * bool(hits or not escapes(position, planned.target))
            continue
        for share, ending in _endings(position, planned, hits, flags):
            destroyed += chance * share * ending.destroyed
            holds += chance * share * ending.holds
            killed += chance * share * ending.leader_killed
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


class _Ending(NamedTuple):
    destroyed: bool
    leader_killed: Fraction
    holds: bool = False


def _endings(
    position: Position, planned: Strike, hits: int, flags: int
) -> Iterator[tuple[Fraction, _Ending]]:
    """What a result can lead to, each with its share of that result's chance."""
    at = planned.target
    unit, led = position.units[at], planned.leader is not None
    left = unit.blocks - hits
    risk = _check_kills(left > 0) if led and hits else _NEVER
    if left <= 0:
        yield _ALWAYS, _Ending(True, _ALWAYS if led and not escapes(position, at) else risk)
        return
    if not flags and not planned.evading:
        yield _ALWAYS, _Ending(False, risk, holds=True)
        return
    after = position.copy_as(Position)
    after.units[at] = unit._replace(blocks=left)
    yield 1 - risk, _giving_ground(after, planned, flags, checked=hits > 0)
    if risk:
        del after.leaders[at]
        yield risk, _giving_ground(after, planned, flags, True)._replace(leader_killed=_ALWAYS)


def _giving_ground(position: Position, planned: Strike, flags: int, checked: bool) -> _Ending:
    """The best that a unit can make of its retreat or evade."""
    at = planned.target
    if planned.evading:
        ways = list(evades(position, at).values())
    else:
        task = Task(Step.FLAGS, position.units[at].seat, at, flags, planned.sheltered)
        ways = list(retreats(position, at, flags - len(ignorable(position, task))).values())
    endings = (_at_the_end_of(position, at, way, checked) for way in ways)
    return min(endings, default=_Ending(False, _NEVER))


def _at_the_end_of(position: Position, at: Hex, way: Way, checked: bool) -> _Ending:
    unit, looting = position.units[at], position.scenario.looting
    camps = sum(would_loot(position, unit.seat, step) for step in way.path)
    left = unit.blocks - (camps * looting.blocks if looting else 0)
    survives = way.shortfall < left
    risk = _NEVER
    if at in position.leaders and way.shortfall and left > 0:
        risk = _NEVER if checked else _check_kills(survives)
        if not survives and _trapped(position, at, way.path):
            risk = _ALWAYS
    return _Ending(not survives, risk, survives and not way.path)


def _trapped(position: Position, at: Hex, path: Path) -> bool:
    """Whether a leader whose unit dies at the end of a path would have nowhere to go."""
    after, end = position.copy_as(Position), path[-1] if path else at
    after.leaders[end] = after.leaders.pop(at)
    return not escapes(after, end)
