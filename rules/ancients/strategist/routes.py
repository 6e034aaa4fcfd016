"""How far each type of unit is from something worth doing."""

from heapq import heapify, heappop, heappush

from rules.ancients.model.hexes import NEIGHBOURS, Hex, distance
from rules.ancients.model.state import Position
from rules.ancients.model.troops import Troop
from rules.ancients.position.losses import would_loot
from rules.ancients.position.movement import passable

NO_ROUTE = 20.0
_CAMP_HEAD_START = 3.0
_RAIDER_HEAD_START = 1.5
_RAIDING_DISTANCE = 3
_PER_BLOCK = 0.3
_PER_DIE_OUTMATCHED = 0.5


def marches(position: Position, seat: str, troop: Troop) -> dict[Hex, float]:
    """The steps from each hex to the best quarry. A camp, a raider or easy prey seems nearer."""
    own_camps = camps(position, position.scenario.enemy_of(seat))
    quarry = {}
    for at, unit in position.units.items():
        if unit.seat != seat:
            foe = position.troop(unit)
            outmatched = max(0, foe.dice_against(troop, attacking=False) - troop.dice_against(foe))
            fear = 0 if troop.range else _PER_DIE_OUTMATCHED * outmatched
            quarry[at] = _PER_BLOCK * unit.blocks + fear
            if any(distance(at, camp) <= _RAIDING_DISTANCE for camp in own_camps):
                quarry[at] -= _RAIDER_HEAD_START
    for at in camps(position, seat):
        quarry[at] = quarry.get(at, 0) - _CAMP_HEAD_START
    return _steps_from(position, troop, quarry, set())


def camps(position: Position, looter: str) -> list[Hex]:
    """The camps that a side could loot."""
    return [at for at in position.tiles if would_loot(position, looter, at)]


def raids(position: Position, seat: str, troop: Troop) -> dict[Hex, float]:
    """The steps from each hex to an unguarded camp, by a way that no enemy unit blocks."""
    blocked = {at for at, unit in position.units.items() if unit.seat != seat}
    open_camps = {at: 0.0 for at in camps(position, seat) if at not in blocked}
    return _steps_from(position, troop, open_camps, blocked)


def _steps_from(
    position: Position, troop: Troop, starts: dict[Hex, float], blocked: set[Hex]
) -> dict[Hex, float]:
    """Count outwards from some hexes, each with its own first number."""
    steps = dict(starts)
    closed = blocked | {at for at in position.tiles if not passable(troop, position.terrain(at))}
    frontier = [(count, at) for at, count in starts.items()]
    heapify(frontier)
    while frontier:
        count, here = heappop(frontier)
        for at in NEIGHBOURS[here]:
            if at not in steps and at not in closed:
                steps[at] = count + 1
                heappush(frontier, (count + 1, at))
    return steps
