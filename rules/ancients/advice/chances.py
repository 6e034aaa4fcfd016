"""The exact chances of a handful of dice, whatever they are thrown at."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

from rules.ancients.combat.combat import unsaved
from rules.ancients.combat.leader_checks import check_dice, fatal
from rules.ancients.combat.scoring import Handful, tally
from rules.core import Faces

Outcomes = Mapping[tuple[int, int], Fraction]
"""The chance of each number of (hits, flags), after any further rolls and saving throws."""


@lru_cache(maxsize=1024)
def rough_outcomes(handful: Handful) -> Sequence[tuple[int, int, float]]:
    """Hits, flags and their chance, for estimates that weigh many rolls."""
    return [(*result, float(p)) for result, p in outcomes(handful).items()]


@lru_cache(maxsize=1024)
def outcomes(handful: Handful) -> Outcomes:
    scoring, count, save_on = handful
    rolled: Counter[tuple[int, int, Handful | None]] = Counter()
    for faces, ways in throws(count):
        readings = scoring.read(faces)
        rolled[*tally(readings), scoring.again(readings)] += ways
    chances: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for (hits, flags, again), ways in rolled.items():
        if save_on is None:
            further = outcomes(again) if again else {(0, 0): Fraction(1)}
            for (more_hits, more_flags), share in further.items():
                chances[hits + more_hits, flags + more_flags] += share * Fraction(ways, 6**count)
            continue
        total = 6 ** (count + hits + flags)
        for (at_hits, p), (at_flags, q) in product(throws(hits), throws(flags)):
            chances[unsaved(at_hits + at_flags, save_on, hits)] += Fraction(ways * p * q, total)
    return dict(sorted(chances.items()))


@cache
def throws(count: int) -> tuple[tuple[Faces, int], ...]:
    """Every throw of so many dice, without regard to their order, with the ways to make it."""
    return tuple(
        (faces, factorial(count) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, 7), count)
    )


@cache
def check_kills(unit_survives: bool) -> Fraction:
    count = check_dice(unit_survives)
    return Fraction(sum(ways for faces, ways in throws(count) if fatal(faces)), 6**count)


def caught(dice: int) -> Fraction:
    """The chance that so many dice kill a leader on his way out (CC-LEAD-7)."""
    return 1 - Fraction(5, 6) ** dice
