"""Lost blocks, lost units and the looted camp."""

from rules.ancients.model.events import (
    BlocksLost,
    CampLooted,
    Cause,
    LeaderFreed,
    Prize,
    UnitAbandoned,
    UnitDestroyed,
)
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Battle, Position
from rules.ancients.model.terrain import Terrain
from rules.ancients.position import deck
from rules.ancients.position.banners import camps_looted
from rules.ancients.position.victory import award


def lose_blocks(battle: Battle, at: Hex, blocks: int, cause: Cause) -> None:
    """Take blocks from a unit, and give its banners if none is left. Its leader stays put."""
    unit = battle.units[at]
    blocks = min(blocks, unit.blocks)
    if not blocks:
        return
    battle.units[at] = unit = unit._replace(blocks=unit.blocks - blocks)
    battle.tell(BlocksLost(at, unit, blocks, cause))
    free_leader(battle, at)
    if not unit.blocks:
        destroy(battle, at)


def free_leader(battle: Battle, at: Hex) -> None:
    """A leader tied to his guard may leave it for good once it is weak enough (TH-XERX-1)."""
    leader = battle.leaders.get(at)
    if not leader or not leader.tied:
        return
    blocks = battle.units[at].blocks if at in battle.units else 0
    if blocks <= (battle.scenario.commanders[leader.name].tied_until_blocks or 0):
        battle.leaders[at] = leader = leader._replace(tied=False)
        if blocks:
            battle.tell(LeaderFreed(at, leader))


def destroy(battle: Battle, at: Hex) -> None:
    unit = battle.units.pop(at)
    battle.orders.pop(at, None)
    battle.lost[unit.seat] += (unit.code,)
    free_leader(battle, at)
    battle.tell(UnitDestroyed(at, unit))
    award(battle, battle.scenario.enemy_of(unit.seat), battle.troop(unit).banners, Prize.UNIT)


def abandon(battle: Battle, at: Hex) -> None:
    """Take a unit off the board for no banner. Its leader stays put (CC-HWM-1)."""
    unit = battle.units.pop(at)
    battle.abandoned += (unit,)
    free_leader(battle, at)
    battle.tell(UnitAbandoned(at, unit))


def would_loot(position: Position, seat: str, at: Hex) -> bool:
    """Whether a unit of this side loots a camp by entering a hex."""
    looting = position.scenario.looting
    return looting is not None and looting.owner != seat and position.terrain(at) is Terrain.CAMP


def loot(battle: Battle, at: Hex) -> None:
    """The camp is gone, and with it banners, a card and the looters who wander off (TH-CAMP-4)."""
    looting = battle.scenario.looting
    assert looting
    unit = battle.units[at]
    battle.looted = (*camps_looted(battle), at)
    del battle.tiles[at]
    battle.tell(CampLooted(unit, at))
    award(battle, unit.seat, looting.banners, Prize.CAMP)
    for _ in range(deck.reduce_command(battle, looting.owner, looting.cards)):
        deck.discard_at_random(battle, looting.owner)
    lose_blocks(battle, at, looting.blocks, Cause.LOOTING)
