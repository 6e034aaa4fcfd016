"""Exact chances, found by putting every face through the code that resolves the roll."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from rules.core import Modifier
from rules.peloponnesian.battle import joined_by, rallying
from rules.peloponnesian.checks import FACES, Check
from rules.peloponnesian.interception import INTERCEPTION, skirmish_result
from rules.peloponnesian.revolt_tables import bar_to_revolt, list_for
from rules.peloponnesian.siege import assault_check, holds_without_a_roll, siege_leader
from rules.peloponnesian.state import War
from rules.peloponnesian.strength import Battle, Sides, Stack, battle_kind, force_stack
from rules.peloponnesian.terms import BattleKind, Duty, Repulse
from rules.peloponnesian.zones import Threat

NEVER, CERTAIN = Fraction(0), Fraction(1)
PAIRS = tuple(product(FACES, FACES))
TOTALS = {total: Fraction(n, len(PAIRS)) for total, n in Counter(map(sum, PAIRS)).items()}
"""The chance of each total of two dice."""


@dataclass(frozen=True, slots=True)
class BattleOdds:
    """Each pair matches `sides`. The chances allow for a landing and for a leader drawn at home."""

    site: str
    kind: BattleKind
    sides: Sides
    modifiers: tuple[tuple[Modifier, ...], tuple[Modifier, ...]]
    """Those of the first roll, before any leader is drawn."""
    wins: tuple[Fraction, Fraction]
    """The chance of holding the field at the end."""
    draw: Fraction
    landing: Fraction
    losses: tuple[Fraction, Fraction]
    """The SPs lost on average."""
    rallies: str | None
    """The power that first draws a leader on its home ground (PW-BAT-4)."""

    def side_of(self, power: str) -> int:
        return int(any(stack.power == power for stack in self.sides[1]))


class _Ending(NamedTuple):
    chance: Fraction
    winner: int | None
    lost: tuple[int, ...]
    landed: bool


def battle_odds(war: War, site: str, sides: Sides) -> BattleOdds | None:
    """None for a null battle. `strength.side_in` gives the side that stands in a space."""
    if (kind := battle_kind(sides)) is None:
        return None
    wins: dict[int | None, Fraction] = dict.fromkeys((0, 1, None), NEVER)
    landing = first_lost = second_lost = NEVER
    for chance, winner, lost, landed in _endings(war, site, kind, sides):
        wins[winner] += chance
        landing += chance * landed
        first_lost += chance * lost[0]
        second_lost += chance * lost[1]
    home_side = rallying(war, site, kind, sides)
    return BattleOdds(
        site=site,
        kind=kind,
        sides=sides,
        modifiers=Battle(war, site, kind, sides).modifiers,
        wins=(wins[0], wins[1]),
        draw=wins[None],
        landing=landing,
        losses=(first_lost, second_lost),
        rallies=home_side.power if home_side else None,
    )


def _endings(war: War, site: str, kind: BattleKind, sides: Sides) -> Iterator[_Ending]:
    line_ups = [sides]
    if home := rallying(war, site, kind, sides):
        line_ups = [joined_by(sides, home, name) for name in war.leaders_on(Duty.CUP, home.power)]
    for line_up in line_ups:
        battle = Battle(war, site, kind, line_up)
        for result, ways in Counter(battle.result(*faces) for faces in PAIRS).items():
            chance = Fraction(ways, len(PAIRS) * len(line_ups))
            lost = tuple(sum(troops.total for troops in side) for side in battle.losses(result))
            if not battle.brings_landing(result):
                yield _Ending(chance, result.winner, lost, landed=False)
                continue
            for ashore in _endings(war, site, BattleKind.LAND, battle.survivors(result)):
                both = tuple(map(sum, zip(lost, ashore.lost, strict=True)))
                yield _Ending(chance * ashore.chance, ashore.winner, both, landed=True)


@dataclass(frozen=True, slots=True)
class InterceptionOdds:
    """What comes of one attempt. Every chance is counted from before its first die."""

    threat: Threat
    caught: Fraction
    battle: Fraction
    stopped: Fraction
    """The Expedition is caught alone, wiped out or beaten, and its operation ends."""
    routed: Fraction
    """The intercepting Force is wiped out or sent home."""
    battle_odds: BattleOdds | None
    """A battle with no skirmish losses, the Expedition first. None if there can be none."""


def interception_odds(war: War, mover: Stack, threat: Threat) -> InterceptionOdds:
    """`mover` is the Expedition, as `strength.expedition_stack` gives it."""
    caught, site = CERTAIN if threat.certain else INTERCEPTION.chance, threat.space
    if not mover.troops:
        return InterceptionOdds(threat, caught, NEVER, caught, NEVER, None)
    stacks = (mover._replace(space=site), force_stack(war, threat.base, threat.power))
    troops = (stacks[0].troops, stacks[1].troops)
    skirmishes = Counter(skirmish_result(war, site, troops, faces) for faces in PAIRS)
    battle = stopped = routed = NEVER
    for (lost, cause), ways in skirmishes.items():
        chance = caught * Fraction(ways, len(PAIRS))
        left = [s._replace(troops=s.troops.minus(n)) for s, n in zip(stacks, lost, strict=True)]
        if cause and (odds := battle_odds(war, site, ((left[0],), (left[1],)))):
            battle += chance
            stopped += chance * (1 - odds.wins[0])
            routed += chance * (1 - odds.wins[1])
        else:
            stopped += chance * (not left[0].troops)
            routed += chance * (not left[1].troops)
    unscathed = battle_odds(war, site, ((stacks[0],), (stacks[1],)))
    return InterceptionOdds(threat, caught, battle, stopped, routed, unscathed)


@dataclass(frozen=True, slots=True)
class SiegeOdds:
    space: str
    power: str
    leader: str
    check: Check
    repulse: Repulse | None
    """Why it will fail with no roll, if it will."""

    @property
    def chance(self) -> Fraction:
        return NEVER if self.repulse else self.check.chance


def siege_odds(war: War, space: str, power: str) -> SiegeOdds:
    """The chance that a power's Army, already in a fortress, storms it."""
    leader = siege_leader(war, space, power)
    repulse = holds_without_a_roll(war, space, power)
    return SiegeOdds(space, power, leader, assault_check(war, leader), repulse)


def revolt_odds(war: War, power: str) -> dict[str | None, Fraction]:
    """Where the next roll on a power's table would strike, after re-rolls. None is nowhere."""
    lists = war.scenario.revolt_tables[power].lists
    chances: dict[str | None, Fraction] = {}
    for face in FACES:
        rows = lists[list_for(face) if len(lists) > 1 else ""]
        able = {total: s for total, s in rows.items() if not bar_to_revolt(war, s, power)}
        weight = sum(TOTALS[total] for total in able)
        shares: list[tuple[str | None, Fraction]] = [
            (s, TOTALS[n] / weight) for n, s in able.items()
        ]
        for space, share in shares or [(None, CERTAIN)]:
            chances[space] = chances.get(space, NEVER) + share / len(FACES)
    return chances
