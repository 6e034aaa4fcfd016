"""What one decision needs to know of each piece in each hex. It is worked out when first asked."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from rules.ancients.combat.rampage import rampages
from rules.ancients.combat.retreat import OPEN_ROAD, crushes, footing, left_behind
from rules.ancients.combat.strikes import inspired
from rules.ancients.general.masks import BESIDE, BIT, BOARD, Mask, behind, mask_of, spread
from rules.ancients.general.plights import Fighter, Plight, Stance
from rules.ancients.general.prices import Prices
from rules.ancients.model.cards import Card
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Leader, Play, Position, Unit
from rules.ancients.model.troops import Trait
from rules.ancients.position.losses import would_loot
from rules.ancients.position.movement import allowance, halts, may_battle_on_entering, passable
from rules.ancients.strategist.duels import havoc


class Gait(NamedTuple):
    """How a unit gets about."""

    move: int
    to_battle: int
    hurried: int
    """How far it can go to attack under Double Time."""
    shoots: bool
    sway: int
    """No enemy who is farther off than this need fear it."""
    enters: Mask
    crosses: Mask
    battles_in: Mask

    def reach(self, at: Hex, steps: int, empty: Mask) -> Mask:
        """Where it could be after so many steps, if it moves at all."""
        empty &= self.enters
        reached = BESIDE[at] & empty if steps else 0
        for _ in range(steps - 1):
            reached |= spread(reached & self.crosses) & empty
        return reached


class Ground:
    def __init__(self, position: Position, prices: Prices) -> None:
        self._position, self._prices = position, prices
        self._plights: dict[Hashable, Plight] = {}
        self._alike: dict[Hashable, Plight] = {}
        self.gait = cache(self._gait)
        self.bearing = cache(self._bearing)

    def plight(self, board: Position, at: Hex, surroundings: Hashable) -> Plight:
        """The unhurt pieces in a hex. `surroundings` must tell apart all that `bearing` names."""
        if (known := self._plights.get(surroundings)) is None:
            stance = self._stance(board, at)
            likeness = (
                stance.fighter,
                stance.worth,
                stance.footing,
                stance.pays,
                stance.havoc,
                stance.camp,
            )
            if (known := self._alike.get(likeness)) is None:
                known = self._alike[likeness] = Plight.unhurt(stance)
            self._plights[surroundings] = known
        return known

    def _bearing(self, at: Hex, unit: Unit) -> Mask:
        """The hexes whose pieces may bar a unit's retreat, or suffer by it."""
        troop = self._position.troop(unit)
        road = behind(at, self._position.army(unit.seat).home, 2 if troop.retreat == 1 else 3)
        return road | BESIDE[at] if Trait.RAMPAGES in troop.traits else road

    def _stance(self, board: Position, at: Hex) -> Stance:
        prices, unit, leader = self._prices, board.units.get(at), board.leaders.get(at)
        death = prices.death(leader) if leader else 0.0
        if unit is None:
            return Stance(Fighter(None, leader, False), None, (0.0, 0.0), death)
        troop, stands = board.troop(unit), footing(board, at)
        dicing = unit if Trait.FIERCE in troop.traits else Unit(unit.seat, unit.code, troop.blocks)
        fighter = Fighter(dicing, leader, inspired(board, at))
        stance = Stance(fighter, troop, prices.by_blocks(*unit), death, stands)
        stance.pays = stands.room < OPEN_ROAD and not crushes(board, at, stands.room)
        stance.decisive = prices.decides(unit.seat, troop.banners)
        if rampages(board, at):
            stance.havoc = havoc(board, prices, at)
        if left_behind(board, at):
            stance.abandonment = prices.strength(unit)
        if would_loot(board, board.scenario.enemy_of(unit.seat), at):
            stance.camp = prices.camp()
        return stance

    def _gait(self, unit: Unit, leader: Leader | None) -> Gait:
        board, at = self._position.copy_as(Position), next(iter(BIT))
        board.units, board.leaders = {at: unit}, {at: leader} if leader else {}
        board.play = None
        move, to_battle = allowance(board, at)
        board.play = Play(unit.seat, Card.DOUBLE_TIME, Card.DOUBLE_TIME, 0)
        troop, tiles = board.troop(unit), board.tiles.items()
        hurried = allowance(board, at)[1]
        return Gait(
            move,
            to_battle,
            hurried,
            troop.range > 0,
            max(hurried + 1, troop.range),
            BOARD ^ mask_of(at for at, tile in tiles if not passable(troop, tile.terrain)),
            BOARD ^ mask_of(at for at, tile in tiles if halts(troop, tile.terrain)),
            BOARD ^ mask_of(at for at, t in tiles if not may_battle_on_entering(troop, t.terrain)),
        )
