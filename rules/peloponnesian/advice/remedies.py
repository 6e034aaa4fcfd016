"""When a seat should be warned, and the best that it could do about it.

Leaders never die in these wars (PW-LDR-6), so what is at risk is a home city or the war itself.
An attack that the enemy has yet to make is a danger only if the seat could not answer it in time.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import inf
from typing import NamedTuple

from rules.core import Action
from rules.peloponnesian.advice.aims import aims, shortfall
from rules.peloponnesian.advice.dangers import Peril, peril
from rules.peloponnesian.advice.reach import (
    Sortie,
    after,
    blows,
    bring_to_an_end,
    crowded,
    reliefs,
    safe_passage,
    strips,
)
from rules.peloponnesian.combat.siege import garrison
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Segment
from rules.peloponnesian.operations.operations import bad_omens
from rules.peloponnesian.position.victory import measure
from rules.peloponnesian.sequence.agenda import AGENDA
from rules.peloponnesian.sequence.home_front import bellicosity

LIKELY = Fraction(1, 2)
"""The chance of losing a city that is worth a warning."""
TOO_LIKELY = Fraction(1, 3)
"""The same for losing the war."""
MOST_TARGETS = 4
MOST_RELIEFS = 30
_WORTH_A_MARCH = 0.05
"""The share of a peril that a relief must be expected to remove."""
_A_UNIT = 0.002
"""What each unit sent weighs against the peril, so that of equal reliefs the smallest is named."""
_A_GARRISON = 0.06
"""The same for each other city or conquest that it leaves open."""


class Remedy(NamedTuple):
    sortie: Sortie
    peril: Peril
    """What remains if it arrives."""
    arrives: float


class Danger(NamedTuple):
    peril: Peril
    blow: Sortie | None
    """The enemy's move that would bring it, or None if it stands already."""


def as_drafted(war: War, seat: str, actions: Sequence[Action]) -> War:
    """The position after a draft, and any march under way, if nobody interfered."""
    war = war.copy()
    for action in actions:
        asked = AGENDA.decision(war)
        if asked is None or asked.seat != seat or action not in asked.actions:
            break
        AGENDA.rehearse(war, action)
    bring_to_an_end(war)
    return war


class Lookout:
    """Watches over what a seat holds in one position, in whatever positions may follow."""

    def __init__(self, war: War, seat: str) -> None:
        self.seat = seat
        self.powers = [power for power in war.order if war.seat(power) == seat]
        states = [war.scenario.powers[power] for power in self.powers]
        self.homes = [s for p in states for s in p.homes if war.controller(s) in war.friends(p.id)]
        self.capitals = [p.capital for p in states if p.capital in self.homes]

    def peril(self, war: War) -> Peril:
        return peril(war, self.seat, self.homes)

    def danger(self, war: War) -> Danger | None:
        fighting = war.segment in (Segment.OPERATIONS, Segment.REGROUPING, Segment.INVESTMENT)
        if not fighting or (war.verdict and self.seat in war.verdict.winners):
            return None
        present = self.peril(war)
        if present.defeat >= TOO_LIKELY:
            return Danger(present, None)
        cities = [city for city in self.capitals if present.falls.get(city, 0) < LIKELY]
        attacks = (self._heaviest(war, enemy, space) for enemy, space in self._targets(war))
        for risk, blow in sorted(filter(None, attacks), key=lambda attack: -attack[0].weight):
            if _grave(risk, cities) and not self._answerable(after(war, blow), blow, risk):
                return Danger(risk, blow)
        return Danger(present, None) if _grave(present, self.homes) else None

    def exposed(self, war: War) -> set[str]:
        """The home cities that one enemy march would probably take, if nobody answered it."""
        attacks = (
            (city, self._heaviest(war, enemy, city))
            for enemy in self._enemies(war)
            for city in self.homes[:MOST_TARGETS]
        )
        return {city for city, worst in attacks if worst and _grave(worst[0], [city])}

    def _heaviest(self, war: War, enemy: str, space: str) -> tuple[Peril, Sortie] | None:
        attacks = ((self.peril(after(war, blow)), blow) for blow in blows(war, enemy, space))
        return max(attacks, key=lambda attack: attack[0].weight, default=None)

    def remedy(self, war: War, danger: Danger, powers: Sequence[str]) -> Remedy | None:
        """The march from `war`, by one of `powers`, that does most to lessen a danger."""
        blow, unaided = danger.blow, danger.peril.weight
        best, least = None, inf
        spaces = (blow.objective,) if blow else ()
        for sortie in self._reliefs(war, (*spaces, *danger.peril.spaces), powers):
            stripped = strips(war, sortie)
            if stripped and danger.peril.defeat < TOO_LIKELY:
                continue  # One city is not worth saving at the price of another.
            relieved = after(war, sortie)
            left = self.peril(after(relieved, blow) if blow else relieved)
            effort = _A_UNIT * (sortie.troops.total + bool(sortie.summons))
            effort += _A_GARRISON * stripped
            if left.weight < unaided and left.weight + effort < least:
                arrives = safe_passage(war, sortie)
                gain = arrives * (unaided - left.weight)
                if gain > _WORTH_A_MARCH * unaided and unaided - gain + effort < least:
                    best, least = Remedy(sortie, left, arrives), unaided - gain + effort
        return best

    def _reliefs(self, war: War, spaces: Sequence[str], powers: Sequence[str]) -> Iterator[Sortie]:
        goals = list(dict.fromkeys(spaces))[: 1 if crowded(war) else 3]
        share = 2 if crowded(war) else MOST_RELIEFS // max(len(goals) * len(powers), 1)
        for space in goals:
            for power in powers:
                yield from islice(reliefs(war, power, space), share)

    def _answerable(self, war: War, blow: Sortie, risk: Peril) -> bool:
        """Whether some relief, omens and interceptions allowed for, leaves it no longer grave."""
        if war.verdict or war.controller(blow.objective) == blow.power:
            return False
        for sortie in self._reliefs(war, (blow.objective, *risk.spaces), self.powers):
            left = self.peril(after(war, sortie))
            if _grave(left, self.capitals):
                continue
            arrives = Fraction(safe_passage(war, sortie))
            if sortie.power in war.operated:
                arrives *= 1 - bad_omens(war, sortie.power).chance
            falls = {s: p + arrives * (left.falls.get(s, 0) - p) for s, p in risk.falls.items()}
            defeat = risk.defeat + arrives * (left.defeat - risk.defeat)
            if max((defeat, *(falls.get(city, 0) for city in self.capitals))) < LIKELY:
                return True
        return False

    def _enemies(self, war: War) -> list[str]:
        return [p for p in war.order if p not in self.powers and war.hostile(self.powers[0], p)]

    def _targets(self, war: War) -> list[tuple[str, str]]:
        return [(enemy, s) for enemy in self._enemies(war) for s in self._prizes(war, enemy)]

    def _prizes(self, war: War, enemy: str) -> list[str]:
        """The capitals, and the weakest of the spaces that could complete an enemy's victory."""
        wanted: list[str] = []
        for aim in (aim for aim in aims(war) if aim.seat == war.seat(enemy)):
            for need in aim.needs:
                part = measure(war, need)
                if need.area and not need.at_most:
                    open_ = [space for space in need.area.spaces if space not in part.spaces]
                    invested = [s for s in open_ if any(war.troops(s, p) for p in need.powers)]
                    wanted += open_ if shortfall(part) <= len(invested) + 1 else ()
                elif need.at_most and not need.area and need.powers[0] in self.powers:
                    wavering = bellicosity(war, need.powers[0]).after <= need.target + 1
                    wanted += _soft_spots(war, need.powers[0], enemy) if wavering else ()
        wanted.sort(key=lambda space: garrison(war, space, enemy).total)
        return list(dict.fromkeys((*self.capitals, *wanted)))[: 1 if crowded(war) else MOST_TARGETS]


def _soft_spots(war: War, power: str, enemy: str) -> list[str]:
    """Two empty fortresses, the fall of either of which would cost a power SCI."""
    empty = [s for s in war.controlled(power) if war.fortified(s) and s not in war.forces]
    roads = war.scenario.board.by_land
    front = {near for space, here in war.forces.items() if enemy in here for near in roads[space]}
    return sorted(empty, key=lambda space: space not in front)[:2]


def _grave(risk: Peril, cities: Sequence[str]) -> bool:
    return risk.defeat >= TOO_LIKELY or any(risk.falls.get(city, 0) >= LIKELY for city in cities)
