"""What each seat is playing for, and what that makes each space worth."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.peloponnesian.model.house_rules import surrender_gives_the_win, victories
from rules.peloponnesian.model.scenario import Measure, Requirement, Scenario, Victory
from rules.peloponnesian.model.state import War
from rules.peloponnesian.position.victory import Part, measure
from rules.peloponnesian.sequence.turn import opening

_A_RIVALS_AIM = 0.7
"""What thwarting it is worth, beside reaching one's own."""


class Aim(NamedTuple):
    """One way for a seat to win."""

    seat: str
    needs: tuple[Requirement, ...]


def aims(war: War) -> tuple[Aim, ...]:
    """The scenario's victories, and an enemy's surrender where that wins the war."""
    by_surrender = war.scenario.surrender and surrender_gives_the_win(war)
    return _aims(war.scenario, victories(war), by_surrender)


@lru_cache(maxsize=64)
def _aims(scenario: Scenario, in_force: tuple[Victory, ...], by_surrender: bool) -> tuple[Aim, ...]:
    found = [Aim(victory.seat, victory.needs) for victory in in_force]
    for loser in scenario.powers.values() if by_surrender else ():
        broken = Requirement(Measure.BELLICOSITY, (loser.id,), None, 0, True, "")
        enemies = (p for p in scenario.powers.values() if p.id != scenario.partner(loser.id))
        seats = dict.fromkeys(power.seat for power in enemies if power.seat != loser.seat)
        found += (Aim(seat, (broken,)) for seat in seats)
    return tuple(found)


def shortfall(part: Part) -> int:
    """How far a requirement is from being met. Negative if there is some to spare."""
    excess = part.value - part.requirement.target
    return excess if part.requirement.at_most else -excess


def headway(war: War, aim: Aim) -> Fraction:
    """The share of the way to an aim that has been covered since the war began."""
    start = opening(war.scenario, war.house_rules)
    shares = []
    for need in aim.needs:
        was, now = (max(shortfall(measure(each, need)), 0) for each in (start, war))
        if was or now:
            shares.append(Fraction(max(was - now, 0), max(was, 1)))
    return sum(shares, Fraction(0)) / max(len(shares), 1)


def decisive(war: War, seat: str) -> set[str]:
    """The spaces that would each win the war for a seat, if it took just that one."""
    spaces: set[str] = set()
    for aim in aims(war):
        match [part for need in aim.needs if not (part := measure(war, need)).met]:
            case [part] if aim.seat == seat and shortfall(part) == 1:
                if (area := part.requirement.area) and not part.requirement.at_most:
                    spaces.update(space for space in area.spaces if space not in part.spaces)
    return spaces


def stakes(war: War, seat: str) -> defaultdict[str, float]:
    """The share of a victory, a seat's own or a rival's, that hangs on each space."""
    worth: defaultdict[str, float] = defaultdict(float)
    for aim in aims(war):
        parts = [measure(war, need) for need in aim.needs]
        steps = sum(
            not p.met if p.requirement.area is None else max(shortfall(p), 0) for p in parts
        )
        share = (1.0 if aim.seat == seat else _A_RIVALS_AIM) / max(steps, 1)
        for need in aim.needs:
            for space in need.area.spaces if need.area else ():
                if not need.at_most or (aim.seat == seat and war.controller(space) in need.powers):
                    worth[space] += share
    if walls := war.scenario.long_walls:
        worth[walls.port] += worth[walls.city] / 2
    return worth
