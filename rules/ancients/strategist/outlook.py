"""How good a hex is for a piece: safe, in line, on good ground and on its way to the enemy."""

from functools import cache, cached_property

from rules.ancients.combat.strikes import Strike, behind_wall, inspired
from rules.ancients.model.actions import Path
from rules.ancients.model.hexes import HOMEWARD, NEIGHBOURS, Hex, distance
from rules.ancients.model.state import Leader, Position, Unit
from rules.ancients.model.terrain import Terrain
from rules.ancients.model.troops import Trait
from rules.ancients.position.losses import would_loot
from rules.ancients.position.movement import unit_moves
from rules.ancients.strategist.duels import Duel, duel
from rules.ancients.strategist.routes import NO_ROUTE, camps, marches, raids
from rules.ancients.strategist.stakes import Stakes
from rules.ancients.strategist.threats import Threats

_PER_STEP = 0.06
_PER_FRIEND = 0.06
_BESIDE_LEADER = 0.05
_WALL = 0.2
_HIGH_GROUND = 0.08
_CAMP_ALARM = (0.7, 0.7, 0.5, 0.3, 0.16, 0.1, 0.05)
"""The share of a camp's worth that its guard saves, by the distance of the nearest enemy."""
_CAMP_LURE = 0.3
_LURE_STEPS = 7
_ALONE = 0.3
_PER_DIE_LED = 0.03
_HEROIC = 4
"""A hero's own die is worth the helmets of this many."""
_ROYAL_DISTANCE = 4
_PER_STEP_TOO_NEAR = 0.15


class Outlook:
    """One side's judgement during one decision, in which the enemy is taken to stay put."""

    def __init__(self, position: Position, seat: str) -> None:
        self.seat = seat
        self.stakes = Stakes(position, seat)
        self._position = position
        self._enemies = [at for at, unit in position.units.items() if unit.seat != seat]
        troops = position.army(seat).troops
        self._marches = cache(lambda code: marches(position, seat, troops[code]))
        self._raids = cache(lambda code: raids(position, seat, troops[code]))

    @cached_property
    def _threats(self) -> Threats:
        return Threats(self._position, self.stakes)

    @cached_property
    def _ground(self) -> dict[Hex, float]:
        """The hexes worth holding for their own sake."""
        position = self._position
        ground = {}
        for at, tile in position.tiles.items():
            if tile.terrain in (Terrain.HILL, Terrain.FORTIFIED_CAMP):
                ground[at] = _HIGH_GROUND / self.stakes.daring
            elif tile.front and self._faces_enemy(at):
                ground[at] = _WALL / self.stakes.daring
        for at in camps(position, self.stakes.enemy):
            near = 0 if self._within_a_move(at) else self._nearest_enemy(at)
            alarm = self.stakes.camp() * _CAMP_ALARM[near] if near < len(_CAMP_ALARM) else 0
            if at not in position.units:
                ground |= dict.fromkeys(NEIGHBOURS[at], alarm / 3)
            ground[at] = alarm
        return ground

    def post(self, position: Position, at: Hex) -> float:
        """The worth of a unit's ending the turn where it stands, with any leader it has."""
        unit, seat = position.units[at], self.seat
        friends = sum([position.holder(near) == seat for near in NEIGHBOURS[at]])
        in_line = _PER_FRIEND * min(friends, 2) + _BESIDE_LEADER * inspired(position, at)
        in_line *= Trait.UNTAMED not in position.troop(unit).traits
        worth = in_line / self.stakes.daring + self._progress(unit, at)
        worth += self._ground.get(at, 0) - self._threats.to_unit(position, at)
        if leader := position.leaders.get(at):
            worth -= self._exposure(leader, at)
        return worth

    def leader_post(self, position: Position, start: Hex, at: Hex) -> float:
        """The worth of a leader's going by himself from `start` to `at`, which may be the same."""
        position = position.copy_as(Position)
        leader = position.leaders.pop(start)
        worth = -self._exposure(leader, at) - _PER_STEP / 2 * self._nearest_enemy(at)
        heroics = _HEROIC * position.scenario.commanders[leader.name].hero.dice
        for near in (at, *NEIGHBOURS[at]):
            unit = position.units.get(near)
            if unit and unit.seat == self.seat and self._nearest_enemy(near) <= 2:
                troop = position.troop(unit)
                if Trait.UNTAMED not in troop.traits:
                    worth += _PER_DIE_LED * (troop.attack_dice + (near == at) * heroics)
        if at not in position.units:
            return worth - _ALONE - self._threats.to_lone_leader(at) * self.stakes.death(leader)
        unled = self._threats.to_unit(position, at)
        position.leaders[at] = leader
        return worth + unled - self._threats.to_unit(position, at)

    def loot(self, position: Position, unit: Unit, path: Path) -> float:
        """What a unit gains from any camp on its path."""
        looting = position.scenario.looting
        if looting and any(would_loot(position, self.seat, at) for at in path):
            return self.stakes.camp() - self.stakes.blocks(unit, looting.blocks)
        return 0.0

    def best_duel(
        self, position: Position, strikes: dict[Hex, Strike], bound: bool = False
    ) -> tuple[Hex, Duel] | None:
        """The target most worth battling, if any is, or if the unit is `bound` to attack."""
        duels = [(at, duel(position, self.stakes, planned)) for at, planned in strikes.items()]
        open_ = (each for each in duels if bound or each[1].gain > 0)
        return max(open_, key=lambda each: each[1], default=None)

    def _progress(self, unit: Unit, at: Hex) -> float:
        """The worth of being near the enemy, and near a camp that lies open."""
        troop = self._position.troop(unit)
        steps = max(self._marches(unit.code).get(at, NO_ROUTE), troop.range + 1)
        # A battered unit has more to lose than to gain by pressing on.
        eagerness = _PER_STEP * self.stakes.daring * unit.blocks / troop.blocks
        to_camp = self._raids(unit.code).get(at, NO_ROUTE)
        lure = _CAMP_LURE * max(0, 1 - to_camp / _LURE_STEPS)
        return lure * self.stakes.camp() - eagerness * steps

    def _exposure(self, leader: Leader, at: Hex) -> float:
        """A leader whose death loses the battle keeps clear of what a good card could bring."""
        if not self._position.scenario.commanders[leader.name].sudden_death:
            return 0.0
        too_near = max(0, _ROYAL_DISTANCE - self._nearest_enemy(at))
        return _PER_STEP_TOO_NEAR * too_near / self.stakes.daring

    def _nearest_enemy(self, at: Hex) -> int:
        return min((distance(at, enemy) for enemy in self._enemies), default=0)

    def _within_a_move(self, at: Hex) -> bool:
        """Whether an enemy unit could enter a hex next turn, if it were left empty."""
        board = self._position.copy_as(Position)
        board.play = None
        board.units.pop(at, None)
        return any(at in unit_moves(board, enemy) for enemy in self._enemies if enemy != at)

    def _faces_enemy(self, at: Hex) -> bool:
        """Whether a wall has its back to our home edge, and the nearest enemy in front."""
        position = self._position
        behind = HOMEWARD[position.army(self.seat).home][at]
        if not self._enemies or (behind and all(behind_wall(position, at, b) for b in behind)):
            return False
        return behind_wall(position, at, min(self._enemies, key=lambda e: distance(at, e)))
