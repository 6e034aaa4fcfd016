"""Which links and spaces an Expedition may use (PW-MOV-1, 3, 5, 7, 8)."""

from enum import StrEnum, auto
from functools import lru_cache

from rules.peloponnesian.model.board import Bits, Board
from rules.peloponnesian.model.roads import Roads, Ways
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.troops import Troops


class Travel(StrEnum):
    ALONE = auto()
    ON_FOOT = auto()
    ABOARD = auto()
    ALONG_THE_COAST = auto()
    """With ships, but too few to carry everyone."""


_ALONE = Travel.ALONE  # On Python 3.11 an enum is slow to give up a member.


@lru_cache(maxsize=4096)
def travel(troops: Troops) -> Travel:
    if not troops.fleet:
        return Travel.ON_FOOT if troops else Travel.ALONE
    return Travel.ABOARD if troops.land <= troops.fleet else Travel.ALONG_THE_COAST


def ways(war: War, march: Operation, troops: Troops | None = None) -> Ways:
    """The ways open to an Expedition with its present SPs, or with `troops` instead."""
    scenario, friends = war.scenario, war.friends(march.power)
    friendly = war.holdings.controlled_by(friends)
    mode = travel(march.troops if troops is None else troops)
    aim = march.objective if march.objective in scenario.chokepoints else None
    open_ways = _ways(scenario, march.power, mode, friendly & scenario.gates, aim)
    if mode is not _ALONE:
        return open_ways
    # A lone leader shuns enemy troops and land. In what his friends have taken he may stop.
    barred, foreign = open_ways.barred, 0
    for power in war.order:
        if power not in friends:
            barred |= war.holdings.manned[power]
            foreign |= war.holdings.natural[power]
    return _shared(open_ways.roads, barred | (foreign & ~friendly), foreign & friendly)


@lru_cache(maxsize=512)
def _ways(scenario: Scenario, power: str, mode: Travel, friendly: Bits, aim: str | None) -> Ways:
    """The ways that are left by the chokepoints, the Isthmus and a power's forbidden land."""
    board = scenario.board
    barred = board.bits(space for space in scenario.chokepoints if space != aim) & ~friendly
    barred |= board.bits(scenario.powers[power].barred)
    with_ships = mode in (Travel.ABOARD, Travel.ALONG_THE_COAST)
    hauling = with_ships and not board.bits(scenario.isthmus) & ~friendly
    return _shared(roads(board, mode, scenario.isthmus if hauling else ()), barred, 0)


_shared = lru_cache(maxsize=1024)(Ways)


@lru_cache(maxsize=64)
def roads(board: Board, mode: Travel, portage: tuple[str, ...] = ()) -> Roads:
    """`portage` is the ends of the Isthmus, if ships can be hauled across."""
    links = {
        Travel.ALONE: board.adjacent,
        Travel.ON_FOOT: board.by_land,
        Travel.ABOARD: board.by_sea,
        Travel.ALONG_THE_COAST: board.by_coast,
    }[mode]
    crossings = zip(portage, reversed(portage), strict=True)
    hauls = {a: (*links[a], b) for a, b in crossings if b not in links[a]}
    return Roads(board, {**links, **hauls})
