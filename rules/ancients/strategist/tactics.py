"""The small decisions in and around a combat. Each function scores one answer."""

from collections.abc import Callable

from rules.ancients.combat.combat import battle_back, declared_attack, fight
from rules.ancients.combat.leader_checks import escapes, helmet_chance
from rules.ancients.combat.momentum import bonus_attacks
from rules.ancients.combat.rampage import rampages
from rules.ancients.combat.retreat import Way, evades, retreats
from rules.ancients.combat.strikes import strike
from rules.ancients.combat.targets import charging
from rules.ancients.model.actions import (
    DISCARD_AT_RANDOM,
    DONE_BATTLES,
    EVADE,
    HOLD,
    OFF_BOARD,
    STRIKE,
)
from rules.ancients.model.cards import Card
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Position, Stage
from rules.ancients.position.movement import shifted
from rules.ancients.strategist.duels import blow, duel, havoc, stand
from rules.ancients.strategist.hand import worth_keeping
from rules.ancients.strategist.outlook import Outlook
from rules.core import Action

Score = Callable[[Position, Outlook, Action], float]

_SHOOT_FIRST = 1.0
"""Missiles risk nothing, and what they weaken is less likely to battle back."""


def _battle(position: Position, outlook: Outlook, action: Action) -> float:
    if action in (DONE_BATTLES, HOLD):
        return 0.0
    source, target = action.args
    if action.verb == "fire":
        kind = Blow.FIRE
    else:
        kind = Blow.BONUS_ATTACK if position.stack[-1].stage is Stage.BONUS else Blow.ATTACK
    gain = duel(position, outlook.stakes, strike(position, kind, source, target)).gain
    if gain < 0 and kind is Blow.ATTACK and source not in charging(position):
        return float("-inf")  # An attack that a charge has made compulsory may be worse still.
    return gain + _SHOOT_FIRST * (kind is Blow.FIRE)


def _defend(position: Position, outlook: Outlook, action: Action) -> float:
    stakes, combat = outlook.stakes, fight(position)
    if action == EVADE:
        return -blow(position, stakes, declared_attack(position, evading=True)).gain
    attack = declared_attack(position)
    if action != STRIKE:
        return -stand(position, stakes, attack).gain
    first = strike(position, Blow.FIRST_STRIKE, combat.target, combat.attacker)
    gain, toll = blow(position, stakes, first)
    spent = worth_keeping(position, outlook.seat, Card.FIRST_STRIKE)
    return gain - toll.holds * blow(position, stakes, attack).gain - spent


def _flags(position: Position, outlook: Outlook, action: Action) -> float:
    task, ignored = position.stack[-1], int(action.args[0])
    ways = retreats(position, task, ignored)
    wild = ignored < task.flags and rampages(position, task.at)
    cost = havoc(position, outlook.stakes, task.at) if wild else 0
    return max(_fall_back(position, outlook, way) for way in ways.values()) - cost


def _trample(position: Position, outlook: Outlook, action: Action) -> float:
    return position.holder(action.args[0]) != outlook.seat


def _battle_back(position: Position, outlook: Outlook, action: Action) -> float:
    return 0.0 if action == HOLD else blow(position, outlook.stakes, battle_back(position)).gain


def _retreat(position: Position, outlook: Outlook, action: Action) -> float:
    return _fall_back(position, outlook, retreats(position, position.stack[-1])[action])


def _evade(position: Position, outlook: Outlook, action: Action) -> float:
    return _fall_back(position, outlook, evades(position, position.stack[-1].at)[action])


def _fall_back(position: Position, outlook: Outlook, way: Way) -> float:
    start = position.stack[-1].at
    unit, end = position.units[start], (start, *way.path)[-1]
    worth = outlook.post(shifted(position, start, end), end)
    worth += outlook.loot(position, unit, way.path) - outlook.stakes.blocks(unit, way.cost)
    for at in way.crushed:
        victim, stakes = position.units.get(at), outlook.stakes
        loss = (
            stakes.blocks(victim, way.shortfall) if victim else stakes.death(position.leaders[at])
        )
        worth += -loss if position.holder(at) == unit.seat else loss
    return worth if way.path else worth + _holding(position, outlook, start)


def _holding(position: Position, outlook: Outlook, at: Hex) -> float:
    """The roll that a unit keeps by staying: its battle back, or an attack that was forestalled."""
    combat, following = fight(position), position.stack[-2].stage
    if following is Stage.ATTACK:
        return blow(position, outlook.stakes, declared_attack(position)).gain
    if following is Stage.AFTERMATH and not combat.struck_first:
        reply = strike(position, Blow.BATTLE_BACK, at, combat.attacker)
        return blow(position, outlook.stakes, reply).gain
    return 0.0


def _escape(position: Position, outlook: Outlook, action: Action) -> float:
    start, end = position.stack[-1].at, action.args[0]
    leader, stakes = position.leaders[start], outlook.stakes
    worth = (
        -stakes.flight(leader) if end == OFF_BOARD else outlook.leader_post(position, start, end)
    )
    caught = helmet_chance(escapes(position, start)[action].dice)
    return (1 - caught) * worth - caught * stakes.death(leader)


def _press_on(position: Position, outlook: Outlook, action: Action) -> float:
    """An advance or the cavalry's extra step, with any bonus attack that it allows."""
    task = position.stack[-1]
    unit, end = position.units[task.at], task.at if action == HOLD else action.args[0]
    moved = shifted(position, task.at, end)
    worth = outlook.post(moved, end) + outlook.loot(position, unit, action.args)
    advanced = action != HOLD or task.stage is Stage.RIDE_ON
    if advanced and not fight(position).bonus:
        bonus = outlook.best_duel(moved, bonus_attacks(moved, end))
        worth += bonus[1].gain if bonus else 0
    return worth


def _discard(position: Position, outlook: Outlook, action: Action) -> float:
    if action == DISCARD_AT_RANDOM:
        return float("-inf")
    return -worth_keeping(position, outlook.seat, Card(action.args[0]))


SCORES: dict[Stage, Score] = {
    Stage.BATTLE: _battle,
    Stage.BONUS: _battle,
    Stage.DEFEND: _defend,
    Stage.FIRST_STRIKE: _defend,
    Stage.FLAGS: _flags,
    Stage.RAMPAGE: _trample,
    Stage.RETREAT: _retreat,
    Stage.BATTLE_BACK: _battle_back,
    Stage.EVADE: _evade,
    Stage.ESCAPE: _escape,
    Stage.ADVANCE: _press_on,
    Stage.RIDE_ON: _press_on,
    Stage.DISCARD: _discard,
}
