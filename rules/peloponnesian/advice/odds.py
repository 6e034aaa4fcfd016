"""Exact chances, found by putting every face through the code that resolves the roll."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod
from statistics import fmean
from typing import NamedTuple

from rules.core import Modifier
from rules.peloponnesian.combat import strength
from rules.peloponnesian.combat.battle import joined_by, rallying
from rules.peloponnesian.combat.strength import Engagement, Sides, Stack, battle_kind, force_stack
from rules.peloponnesian.model.checks import FACES
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import BattleKind, Duty
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.operations.interception import HIGH_DICE, INTERCEPTION, skirmish_result
from rules.peloponnesian.position.zones import Threat, threats
from rules.peloponnesian.revolts.revolt_tables import bar_to_revolt, list_for

NEVER, CERTAIN = Fraction(0), Fraction(1)
PAIRS = tuple(product(FACES, FACES))
TOTALS = {total: Fraction(n, len(PAIRS)) for total, n in Counter(map(sum, PAIRS)).items()}
"""The chance of each total of two dice."""
_GAPS = Counter((max(a - b, 0) + 1, max(b - a, 0) + 1) for a, b in PAIRS)
"""A battle turns only on the gap between its dice: a throw for each gap, and its ways."""
_SKIRMISHES = Counter(
    pair if min(pair) == 1 or sum(pair) >= HIGH_DICE else (2, 2) for pair in PAIRS
)
"""One throw stands for all that bring neither a loss nor a battle."""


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


class Fate(NamedTuple):
    """How a battle and any landing end, as far as it matters to the fights that follow."""

    winner: int | None
    shamed: bool = False
    """The loser loses SCI."""
    drawn: str | None = None
    """The leader who joined the winner on his home ground, or one as good."""
    sunk: int = 0
    """The ships that the winner lost at sea, before he won ashore."""
    landed: bool = False


class Tally(NamedTuple):
    """Fates in whole numbers of equally likely ways, which add faster than fractions."""

    ways: Counter[Fate]
    lost: list[int]
    """The SPs that each side loses, summed over all the ways."""

    def wins(self, side: int | None) -> Fraction:
        won = sum(ways for fate, ways in self.ways.items() if fate.winner == side)
        return Fraction(won, self.ways.total())


def battle_odds(war: War, site: str, sides: Sides) -> BattleOdds | None:
    """None for a null battle. `strength.side_in` gives the side that stands in a space."""
    if (kind := battle_kind(sides)) is None:
        return None
    fates = tally(war, site, kind, sides)
    total = fates.ways.total()
    home_side = rallying(war, site, kind, sides)
    return BattleOdds(
        site=site,
        kind=kind,
        sides=sides,
        modifiers=Engagement(war, site, kind, sides).modifiers,
        wins=(fates.wins(0), fates.wins(1)),
        draw=fates.wins(None),
        landing=Fraction(sum(ways for fate, ways in fates.ways.items() if fate.landed), total),
        losses=(Fraction(fates.lost[0], total), Fraction(fates.lost[1], total)),
        rallies=home_side.power if home_side else None,
    )


def tally(war: War, site: str, kind: BattleKind, sides: Sides) -> Tally:
    return _on_land(war, site, sides) if kind is BattleKind.LAND else _at_sea(war, site, sides)


def _on_land(war: War, site: str, sides: Sides) -> Tally:
    found = Tally(Counter(), [0, 0])
    home = rallying(war, site, BattleKind.LAND, sides)
    alike: dict[int, list[str]] = {}
    present = {name for stack in (*sides[0], *sides[1]) for name in stack.leaders}
    for name in war.leaders_on(Duty.CUP, home.power) if home else ():
        if name not in present:
            alike.setdefault(war.scenario.leaders[name].tactics, []).append(name)
    draws: list[tuple[str | None, int]] = [(names[0], len(names)) for names in alike.values()]
    for leader, lots in draws or [(None, 1)]:
        line_up = joined_by(sides, home, leader) if home and leader else sides
        battle = Engagement(war, site, BattleKind.LAND, line_up)
        fates: dict[int | None, Fate] = {None: Fate(None)}
        for side in (0, 1):
            fates[side] = Fate(
                side, battle.shames_loser(side), leader if home in sides[side] else None
            )
        for faces, ways in _GAPS.items():
            result = battle.result(*faces)
            found.ways[fates[result.winner]] += ways * lots
            for side, toll in enumerate(battle.tolls(result)):
                found.lost[side] += toll * ways * lots
    return found


def _at_sea(war: War, site: str, sides: Sides) -> Tally:
    """Ships count for nothing ashore, so one land battle serves for every landing."""
    battle = Engagement(war, site, BattleKind.NAVAL, sides)
    results = [(battle.result(*faces), ways) for faces, ways in _GAPS.items()]
    landings = {result for result, _ in results if battle.brings_landing(result)}
    found = Tally(Counter(), [0, 0])
    ashore = _on_land(war, site, sides) if landings else Tally(Counter(), [0, 0])
    scale = ashore.ways.total() or 1
    for result, ways in results:
        tolls, winner = battle.tolls(result), result.winner
        for side in (0, 1):
            found.lost[side] += ways * (
                tolls[side] * scale + ashore.lost[side] * (result in landings)
            )
        if result not in landings:
            found.ways[Fate(winner, winner is not None and battle.shames_loser(winner))] += (
                ways * scale
            )
            continue
        for (winner, shamed, drawn, *_), more in ashore.ways.items():
            sunk = 0 if winner is None else tolls[winner]
            found.ways[Fate(winner, shamed, drawn, sunk, landed=True)] += ways * more
    return found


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
    sides: Sides
    """As they would meet before any skirmish losses, the Expedition first."""


def interception_odds(war: War, mover: Stack, threat: Threat) -> InterceptionOdds:
    """`mover` is the Expedition, as `strength.expedition_stack` gives it."""
    caught, site = CERTAIN if threat.certain else INTERCEPTION.chance, threat.space
    stacks = (mover._replace(space=site), force_stack(war, threat.base, threat.power))
    sides = ((stacks[0],), (stacks[1],))
    if not mover.troops:
        return InterceptionOdds(threat, caught, NEVER, caught, NEVER, sides)
    troops = (stacks[0].troops, stacks[1].troops)
    skirmishes: Counter[tuple[tuple[Troops, Troops], bool]] = Counter()
    for faces, ways in _SKIRMISHES.items():
        lost, cause = skirmish_result(war, site, troops, faces)
        skirmishes[lost, cause is not None] += ways
    battles = 0
    stopped = routed = NEVER
    for (lost, fought), ways in skirmishes.items():
        first, second = strength.less(stacks, lost)
        if fought and (kind := battle_kind(((first,), (second,)))):
            fates = tally(war, site, kind, ((first,), (second,)))
            battles += ways
            stopped += ways * (1 - fates.wins(0))
            routed += ways * (1 - fates.wins(1))
        elif not (first.troops and second.troops):
            stopped += ways * (not first.troops)
            routed += ways * (not second.troops)
    each = caught / len(PAIRS)
    return InterceptionOdds(threat, caught, each * battles, each * stopped, each * routed, sides)


def interceptions(war: War, mover: Stack, spaces: Iterable[str]) -> list[InterceptionOdds]:
    """Every attempt that could be made in some spaces. Like attempts are worked out once."""
    capitals = {power.capital for power in war.scenario.powers.values()}
    known: dict[tuple[object, ...], InterceptionOdds] = {}
    found = []
    for space in spaces:
        ground = space if space in capitals else war.scenario.board.spaces[space].terrain
        for threat in threats(war, mover.power, space):
            force = force_stack(war, threat.base, threat.power)
            like = ground, threat.base == space, threat.certain, force._replace(space="")
            if like not in known:
                known[like] = interception_odds(war, mover, threat)
            sides = ((mover._replace(space=space),), (force,))
            found.append(replace(known[like], threat=threat, sides=sides))
    return found


def passage(routes: Sequence[Sequence[str]], tries: Iterable[InterceptionOdds]) -> float:
    """About the chance of finishing a leg, if the enemy makes his best attempt in every space.

    Each route is as likely as the next. Skirmish losses are not carried from space to space.
    """
    best = {
        odds.threat.space: (odds.threat.base, float(odds.stopped), float(odds.routed))
        for odds in sorted(tries, key=lambda odds: odds.stopped)
    }

    def along(route: Sequence[str]) -> float:
        past: dict[str, float] = {}
        for base, stopped, routed in (best[s] for s in reversed(route[1:]) if s in best):
            # A Force that has been routed tries no more.
            past[base] = min(routed, 1 - stopped) + max(1 - stopped - routed, 0) * past.get(base, 1)
        return prod(past.values())

    return fmean(map(along, routes)) if routes else 1.0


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
