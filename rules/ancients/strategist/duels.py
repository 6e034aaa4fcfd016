"""What a shot or an attack is worth on average, from the engine's exact odds."""

from functools import lru_cache
from typing import NamedTuple

from rules.ancients.advice.chances import rough_outcomes
from rules.ancients.combat.leader_checks import check_dice, helmet_chance
from rules.ancients.combat.rampage import rampages, strike_in_rampage, victims
from rules.ancients.combat.retreat import OPEN_ROAD, Footing, crushes, footing, left_behind, pace
from rules.ancients.combat.scoring import Handful
from rules.ancients.combat.strikes import Strike, strike
from rules.ancients.model.events import Blow
from rules.ancients.model.faces import FACES
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Position
from rules.ancients.position.losses import would_loot
from rules.ancients.strategist.stakes import Stakes

_GROUND_GIVEN = 0.05


class Toll(NamedTuple):
    """What one roll does to its target on average."""

    blocks: float
    destroyed: float
    holds: float
    leader_killed: float


class Duel(NamedTuple):
    gain: float
    """To the side that starts it, after any battle back."""
    toll: Toll


def duel(position: Position, stakes: Stakes, planned: Strike) -> Duel:
    """A shot or an attack, against a defender who evades if that serves him better."""
    if planned.defender is None:
        assert planned.leader
        killed = helmet_chance(planned.count)
        return Duel(killed * stakes.death(planned.leader), Toll(0, 0, 0, killed))
    if planned.blow is Blow.FIRE:
        return blow(position, stakes, planned)
    source, target = planned.source, planned.target
    stance = footing(position, target)
    stood = stand(position, stakes, planned, stance)
    if stance.room and position.troop(planned.defender).can_evade(position.troop(planned.unit)):
        evading = strike(position, planned.blow, source, target, evading=True)
        return min(stood, blow(position, stakes, evading, stance))
    return stood


def stand(
    position: Position, stakes: Stakes, planned: Strike, stance: Footing | None = None
) -> Duel:
    """An attack on a unit that stands, and battles back if it holds its hex."""
    gain, toll = blow(position, stakes, planned, stance)
    reply = strike(position, Blow.BATTLE_BACK, planned.target, planned.source)
    return Duel(gain - toll.holds * max(0, blow(position, stakes, reply).gain), toll)


def blow(
    position: Position, stakes: Stakes, planned: Strike, stance: Footing | None = None
) -> Duel:
    """One roll at a unit, with no reply."""
    unit, at = planned.defender, planned.target
    assert unit
    steady, room = stance or footing(position, at)
    troop, steady = position.troop(unit), steady + planned.steadying
    pays = room < OPEN_ROAD and not crushes(position, at, room)
    toll = _toll(planned.handful, unit.blocks, steady, room, pace(troop, planned.shying), pays)
    if planned.evading:
        toll = toll._replace(holds=0.0)
    worth = stakes.unit(unit)
    gain = toll.blocks * worth.block + toll.destroyed * worth.end
    if planned.evading and left_behind(position, at):  # It is lost either way, but not its banner.
        whole = stakes.blocks(unit, unit.blocks)
        gain = toll.destroyed * whole + (1 - toll.destroyed) * min(whole, stakes.strength(unit))
    if planned.leader:
        gain += toll.leader_killed * stakes.death(planned.leader)
    if rampages(position, at):
        results = rough_outcomes(planned.handful)
        driven = sum(p for hits, flags, p in results if hits < unit.blocks and flags > steady)
        gain += driven * havoc(position, stakes, at)
    opens_camp = planned.blow is not Blow.FIRE and would_loot(position, planned.unit.seat, at)
    ground = stakes.camp() if opens_camp and not planned.evading else _GROUND_GIVEN
    return Duel(gain + (1 - toll.holds) * ground, toll)


def havoc(position: Position, stakes: Stakes, at: Hex) -> float:
    """What a rampage would cost the elephants' own side, less what it would cost the other."""
    seat, cost = position.units[at].seat, 0.0
    for near in victims(position, at):
        planned = strike_in_rampage(position, at, near)
        if unit := planned.defender:
            results = rough_outcomes(planned.handful)
            loss = sum(p * stakes.blocks(unit, hits) for hits, _, p in results)
        else:
            loss = helmet_chance(planned.count) * stakes.death(position.leaders[near])
        cost += loss if position.holder(near) == seat else -loss
    return cost


@lru_cache(maxsize=16384)
def _toll(handful: Handful, blocks: int, steady: int, room: int, stride: int, pays: bool) -> Toll:
    lost = destroyed = holds = killed = 0.0
    for hits, flags, chance in rough_outcomes(handful):
        owed = max(0, flags - steady) * stride
        shortfall = max(0, owed - room) if pays else 0
        loss = min(blocks, hits + shortfall)
        lost += chance * loss
        if loss == blocks:
            destroyed += chance
        elif not (owed and room):
            holds += chance
        if loss:
            killed += chance / len(FACES) ** check_dice(loss < blocks)
    return Toll(lost, destroyed, holds, killed)
