"""What each piece is worth, from what its loss does to the race for banners."""

from functools import cache, lru_cache
from math import atanh, tanh

from rules.ancients.model.state import Position, Unit
from rules.ancients.strategist.stakes import Stakes, Worth

_PATIENT_TURNS = 4
_IMPATIENCE = 0.1
_DEAREST = 20.0
_LAST_BANNER = 0.5
"""Added to the banners that end the battle, since wounds and ground then count for nothing."""
_USUAL_BLOCKS = 4
_WOUNDS = 0.7
"""1 would make all blocks alike, and 0 would put a unit's whole worth in its last."""
_SURE = 0.999


@lru_cache(maxsize=65536)
def _race(ours: int, theirs: int, share: float) -> float:
    """The chance to win `ours` banners before the enemy wins `theirs`, with a `share` of each."""
    if ours <= 0 or theirs <= 0:
        return float(ours <= 0)
    return share * _race(ours - 1, theirs, share) + (1 - share) * _race(ours, theirs - 1, share)


class Prices(Stakes):
    """An ordinary banner is still 1. The scenario is taken to be fair at its start."""

    def __init__(self, position: Position, seat: str) -> None:
        super().__init__(position, seat)
        idle = max(0, position.turn - position.last_banner_turn - _PATIENT_TURNS)
        self.daring = 1 + _IMPATIENCE * idle
        self._care = {seat: 1 / self.daring, self.enemy: 1.0}
        targets = {side: army.banners_to_win for side, army in position.scenario.armies.items()}
        self._share = {side: target / sum(targets.values()) for side, target in targets.items()}
        self._banner = sum(self._swing(side, 1) for side in targets) / 2
        self.by_blocks = cache(self._by_blocks)

    def banners_lost(self, seat: str, banners: int) -> float:
        price = min(self._swing(seat, banners) / self._banner, _DEAREST)
        return self._care[seat] * (price + _LAST_BANNER * self.decides(seat, banners))

    def decides(self, seat: str, banners: int) -> bool:
        """Whether a side loses the battle by giving its enemy so many banners."""
        return banners >= self._needed[self._scenario.enemy_of(seat)]

    def prospects(self, lead: float) -> float:
        """From -1 for a sure defeat to 1 for a sure win, with a lead that is not yet in banners."""
        chance = _race(self._needed[self.seat], self._needed[self.enemy], self._share[self.seat])
        now = max(-_SURE, min(2 * chance - 1, _SURE))
        return tanh(atanh(now) + lead * 2 * self._banner / (1 - now**2))

    def blocks(self, unit: Unit, lost: int) -> float:
        worth = self.by_blocks(unit.seat, unit.code, unit.blocks)
        return worth[unit.blocks] - worth[max(0, unit.blocks - lost)]

    def _swing(self, seat: str, banners: int) -> float:
        """How far a side's chance of winning falls. The smaller chance is the more exact."""
        enemy = self._scenario.enemy_of(seat)
        ours, theirs = self._needed[seat], self._needed[enemy]
        if (chance := _race(ours, theirs, self._share[seat])) < 1 / 2:
            return chance - _race(ours, theirs - banners, self._share[seat])
        share = self._share[enemy]
        return _race(theirs - banners, ours, share) - _race(theirs, ours, share)

    def _by_blocks(self, seat: str, code: str, most: int) -> tuple[float, ...]:
        """A unit's worth with each number of blocks. Wounds matter less as the end draws near."""
        troop = self._scenario.armies[seat].troops[code]
        whole = self.strength(Unit(seat, code, most)) + self.banners_lost(seat, troop.banners)
        needed = self._needed[self._scenario.enemy_of(seat)]
        power = _WOUNDS * needed / (needed + 1)
        return tuple(whole * (blocks / _USUAL_BLOCKS) ** power for blocks in range(most + 1))

    def _worth(self, unit: Unit) -> Worth:
        """The nearest straight line, for the strategist's sums."""
        block = self.blocks(unit, unit.blocks - 1) / max(1, unit.blocks - 1)
        return Worth(block, self.blocks(unit, unit.blocks) - block * unit.blocks)
