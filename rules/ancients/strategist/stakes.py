"""What each piece is worth, on a scale where an ordinary banner is 1."""

from functools import cache
from math import sqrt
from typing import NamedTuple

from rules.ancients.model.scenario import Commander
from rules.ancients.model.state import Leader, Position, Unit
from rules.ancients.model.troops import Trait

VICTORY = 3.0
"""Added to the banners that would end the battle."""
COMMAND_CARD = 0.6
"""A card lost from the hand for good."""
LEADERSHIP = 0.8
"""What a leader does for his army, apart from the banners on his head."""

_PER_DIE = 0.08
_IN_DICE = {Trait.FIERCE: 1, Trait.TRAMPLES: 1, Trait.THICK_HIDE: 1}
_IN_BLOCKS = 0.75
"""The share of a unit's worth that goes block by block. The rest goes with the last."""
_PATIENT_TURNS = 2
_IMPATIENCE = 0.18


class Worth(NamedTuple):
    block: float
    end: float
    """The further loss when the unit is wiped out."""


class Stakes:
    """Prices as one side sees them. A banner is dearer to the army that needs fewer of them."""

    def __init__(self, position: Position, seat: str) -> None:
        scenario = self._scenario = position.scenario
        self.seat, self.enemy = seat, scenario.enemy_of(seat)
        idle = max(0, position.turn - position.last_banner_turn - _PATIENT_TURNS)
        self.daring = 1 + _IMPATIENCE * idle
        """Grows while no banner falls, until any fight looks better than a stand-off."""
        self._care = {seat: 1 / self.daring, self.enemy: 1.0}
        targets = {side: army.banners_to_win for side, army in scenario.armies.items()}
        self._needed = {side: max(1, targets[side] - position.banners[side]) for side in targets}
        scarcity = {side: 1 / sqrt(self._needed[side] * targets[side]) for side in targets}
        self._price = {side: 2 * scarcity[side] / sum(scarcity.values()) for side in targets}
        self.unit = cache(self._worth)

    def banners_lost(self, seat: str, banners: int) -> float:
        """The cost to a side of giving its enemy so many banners."""
        winner = self._scenario.enemy_of(seat)
        decisive = banners >= self._needed[winner]
        return self._care[seat] * (banners * self._price[winner] + VICTORY * decisive)

    def strength(self, unit: Unit) -> float:
        """What a unit does for its army, apart from the banners on its head."""
        troop = self._scenario.armies[unit.seat].troops[unit.code]
        gifts = sum(troop.elite) + sum(_IN_DICE.get(trait, 0) for trait in troop.traits)
        return self._care[unit.seat] * _PER_DIE * (troop.attack_dice + troop.range + gifts)

    def _worth(self, unit: Unit) -> Worth:
        troop = self._scenario.armies[unit.seat].troops[unit.code]
        strength = self.strength(unit)
        whole = strength + self.banners_lost(unit.seat, troop.banners)
        ordinary = min(whole, strength + troop.banners * self.banners_lost(unit.seat, 1))
        in_blocks = _IN_BLOCKS * ordinary
        return Worth(in_blocks / troop.blocks, whole - in_blocks)

    def blocks(self, unit: Unit, lost: int) -> float:
        """The cost of losing so many blocks for certain."""
        worth = self.unit(unit)
        return min(lost, unit.blocks) * worth.block + (lost >= unit.blocks) * worth.end

    def death(self, leader: Leader) -> float:
        commander = self._scenario.commanders[leader.name]
        needed = self._needed[self._scenario.enemy_of(leader.seat)]
        banners = needed if commander.sudden_death else commander.banners
        return self.banners_lost(leader.seat, banners) + _leadership(commander)

    def flight(self, leader: Leader) -> float:
        commander = self._scenario.commanders[leader.name]
        cards = COMMAND_CARD * commander.flight_cards
        return (
            self.banners_lost(leader.seat, commander.flight_banners)
            + cards
            + _leadership(commander)
        )

    def camp(self) -> float:
        """What its owner loses, and the looters gain, when a camp falls."""
        looting = self._scenario.looting
        if looting is None:
            return 0.0
        return self.banners_lost(looting.owner, looting.banners) + COMMAND_CARD * looting.cards


def _leadership(commander: Commander) -> float:
    return LEADERSHIP + 2 * _PER_DIE * sum(commander.hero)
