"""The armies that a leader could gather, from a single SP to everything in reach."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.core import Action
from rules.peloponnesian.model.actions import TAKE_ALL
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.troops import FLEET, FOOT, HORSE, LAND, Arm, Troops
from rules.peloponnesian.operations.costs import EVERYONE, cost, hire
from rules.peloponnesian.operations.gathering import depots
from rules.peloponnesian.operations.routes import ways

_CALLS: tuple[tuple[Arm, int], ...] = (
    *((LAND, size) for size in (1, 2, 3, 4, 6, 8, 10, EVERYONE)),
    (HORSE + FOOT, 1),
    (FLEET, 1),
    (FLEET, EVERYONE),
)
"""The units to call up, in order of preference, and how many SPs."""


class Muster(NamedTuple):
    """The actions that gather an army, and the army as it then stands."""

    actions: tuple[Action, ...]
    troops: Troops
    space: str
    talents: int
    drawn: tuple[tuple[str, int], ...]
    """How many SPs it took from each space."""


def musters(war: War, march: Operation, stakes: Mapping[str, float]) -> list[Muster]:
    """Different armies for an Expedition, the one that it already has first."""
    found = [Muster((), march.troops, march.space, 0, ())]
    for pool in _pools(war, march.power, stakes):
        found += (_gather(war, march, pool, arms, size, found[0]) for arms, size in _CALLS)
        marines = _gather(war, march, pool, LAND, sum(t.fleet for t in pool.values()), found[0])
        found.append(_gather(war, march, pool, FLEET, EVERYONE, marines))
    return list({muster.actions: muster for muster in found}.values())


def _pools(war: War, power: str, stakes: Mapping[str, float]) -> Iterator[dict[str, Troops]]:
    """The SPs to draw on: those not needed where they are, then more, then all."""
    fresh = {s: war.forces[s][power].available for s in depots(war, power)}
    spare = dict(fresh)
    for space, troops in fresh.items():
        if space in war.captors and troops == war.troops(space, power):
            spare[space] = troops.minus(troops.first(LAND + FLEET))
    homes = war.scenario.powers[power].homes
    yield {
        s: t for s, t in spare.items() if not (s in homes and stakes[s]) and len(war.forces[s]) == 1
    }
    yield spare
    if spare != fresh:
        yield fresh


def _gather(
    war: War, march: Operation, pool: Mapping[str, Troops], arms: Arm, size: int, muster: Muster
) -> Muster:
    """Add up to `size` SPs to a muster, always calling at the nearest assembly space next."""
    power = march.power
    left = [space for space, troops in pool.items() if troops.number(*arms)]
    while left and size:
        distance = ways(war, march, muster.troops).distances(muster.space)
        space = min(left, key=lambda s: distance.get(s, EVERYONE))
        left.remove(space)
        talents = war.tracks[power].treasury - muster.talents
        troops = hire(war, power, pool[space], talents, arms, size)
        if troops and space in distance:
            size -= troops.total
            travel = () if space == muster.space else (Action("gather", (space,)),)
            muster = Muster(
                (*muster.actions, *travel, *_take(war, power, space, troops)),
                muster.troops.plus(troops),
                space,
                muster.talents + cost(war, power, troops),
                (*muster.drawn, (space, troops.total)),
            )
    return muster


def _take(war: War, power: str, space: str, troops: Troops) -> list[Action]:
    if troops == war.forces[space][power].available:
        return [TAKE_ALL]
    return [Action("take", (str(number), unit.value)) for unit, number in troops.units()]
