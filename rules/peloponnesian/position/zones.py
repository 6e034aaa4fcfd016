"""Zones of influence, and who could intercept where (PW-ZOI, PW-INT-1, 4)."""

from collections.abc import Sequence
from functools import lru_cache

from rules.core.records import record
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.troops import Troops


@record
class Threat:
    """A Force in `base` that could intercept in `space`; `certain` if it needs no roll."""

    space: str
    power: str
    base: str
    troops: Troops
    certain: bool


def covers(war: War, power: str, base: str, space: str, *, in_combat: bool = False) -> bool:
    """Whether a power's Force in `base` has `space` in its zone."""
    return base == space or reaches(
        war, power, war.forces[base][power].troops, base, space, in_combat=in_combat
    )


def reaches(
    war: War, power: str, troops: Troops, base: str, space: str, *, in_combat: bool
) -> bool:
    """Whether these SPs in `base` would have another space in their zone."""
    return space in zone(war, power, troops, base, in_combat=in_combat)


def zone(war: War, power: str, troops: Troops, base: str, *, in_combat: bool) -> frozenset[str]:
    """The spaces that these SPs in `base` would reach: cavalry by land, and ships by sea."""
    return zone_of(war.scenario, war.friends(power), troops, base, in_combat)


@lru_cache(maxsize=2048)
def zone_of(
    scenario: Scenario, friends: tuple[str, ...], troops: Troops, base: str, in_combat: bool
) -> frozenset[str]:
    board, walls = scenario.board, scenario.long_walls
    by_horse = frozenset(board.by_land[base] if troops.horse else ())
    by_fleet = board.within_two_by_sea[base] if troops.fleet else frozenset()
    if walls:
        inside = {walls.city, walls.port}
        if walls.power not in friends:
            return (by_horse | by_fleet) - inside
        if in_combat and base in inside:
            return by_fleet
    return by_horse | by_fleet


def bases_near(war: War, space: str) -> list[str]:
    return list(filter(war.scenario.board.within_reach[space].__contains__, war.forces))


def powers_covering(war: War, space: str) -> set[str]:
    board, covering = war.scenario.board, set()
    for power, manned in war.holdings.manned.items():
        for base in board.among(manned & board.within_reach_bits[space]):
            if covers(war, power, base, space):
                covering.add(power)
    return covering


def threats(war: War, mover: str, space: str) -> list[Threat]:
    """Every Force that could intercept `mover`'s Expedition as it enters a space."""
    friends = war.friends(mover)
    return _threats(war, [power for power in war.order if power not in friends], (space,))


def open_threats(war: War, seat: str) -> list[Threat]:
    """A seat's chances to intercept on this leg that it has not yet decided on, in route order."""
    march = war.expedition
    spaces: Sequence[str] = march.route
    if march.watches or march.declined:
        spaces = [s for s in spaces if s not in march.watches and (seat, s) not in march.declined]
    return _threats(war, _foes(war.scenario, seat, war.friends(march.power)), spaces)


@lru_cache(maxsize=256)
def _foes(scenario: Scenario, seat: str, friends: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(p.id for p in scenario.powers.values() if p.seat == seat and p.id not in friends)


def _threats(war: War, foes: Sequence[str], spaces: Sequence[str]) -> list[Threat]:
    board, near, manned = war.scenario.board, 0, 0
    for space in spaces:
        near |= board.within_reach_bits[space]
    for power in foes:
        manned |= war.holdings.manned[power]
    if not (bases := near & manned):
        return []
    found = []
    for base, here in war.forces.items():
        if board.bit[base] & bases:
            for power in here:
                if power in foes:
                    found += _threats_from(war, power, base, spaces)
    if len(found) > 1:
        found.sort(key=lambda threat: spaces.index(threat.space))
    return found


def _threats_from(war: War, power: str, base: str, spaces: Sequence[str]) -> list[Threat]:
    scenario, troops, found = war.scenario, war.forces[base][power].troops, []
    covered = zone_of(scenario, war.friends(power), troops, base, False)
    across = scenario.isthmus if base in scenario.isthmus and troops.land else ()
    for space in spaces:
        certain = space in across and space != base and space in scenario.board.within_reach[base]
        if certain or space in covered or space == base:
            found.append(Threat(space, power, base, troops, certain))
    return found
