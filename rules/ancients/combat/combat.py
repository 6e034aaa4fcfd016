"""Shots and close combat, from the declaration to the battle back (CC-FIRE, CC-CLOSE, CC-BACK)."""

from rules.ancients.combat import leader_checks
from rules.ancients.combat.rampage import rampages
from rules.ancients.combat.retreat import evades
from rules.ancients.combat.strikes import Strike, fierce, in_words, strike
from rules.ancients.combat.targets import charging, targets
from rules.ancients.combat.throws import throw
from rules.ancients.model.actions import BATTLE_BACK, DONE_BATTLES, EVADE, HOLD, STAND, STRIKE
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.events import (
    AttackDeclared,
    BattleBackDeclined,
    Blow,
    EvadeDeclared,
    FirstStrikePlayed,
    SavesRolled,
)
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Battle, Combat, Position, Stage, Task
from rules.ancients.position.deck import take_from_hand
from rules.core import Action, Faces, Throw
from rules.core.agenda import Asking


def _battle_options(position: Position, task: Task) -> list[Action]:
    options = [
        Action("fire" if planned.blow is Blow.FIRE else "attack", (at, target))
        for at in position.orders
        for target, planned in targets(position, at).items()
    ]
    return options if charging(position) else [*options, DONE_BATTLES]


def _answer_battle(battle: Battle, task: Task, action: Action) -> None:
    if action == DONE_BATTLES:
        if battle.card_rules is CARDS[Card.MOVE_FIRE_MOVE]:
            battle.orders = {
                at: o._replace(may_move=not o.halted) for at, o in battle.orders.items()
            }
            battle.schedule(Task(Stage.SECOND_MOVE, task.seat))
        return
    source, target = action.args
    _spend_order(battle, source)
    battle.schedule(Task(Stage.END_COMBAT, task.seat), task)
    if action.verb == "fire":
        battle.combat = Combat(source, target)
        resolve(battle, strike(battle, Blow.FIRE, source, target))
    else:
        declare(battle, Combat(source, target))


def _spend_order(battle: Battle, source: Hex) -> None:
    """A unit with two shots loses the second once another unit fires (CC-CARD-12)."""
    for at, order in battle.orders.items():
        if at == source:
            battles = order.battles + 1
            done = battles >= battle.card_rules.shots
            battle.orders[at] = order._replace(battles=battles, done=done)
        elif order.battles and not order.done:
            battle.orders[at] = order._replace(done=True)


def end_combat(battle: Battle, task: Task) -> None:
    battle.combat = None


def fight(position: Position) -> Combat:
    """The combat that a pending task belongs to."""
    assert position.combat
    return position.combat


def declared_attack(position: Position, evading: bool = False) -> Strike:
    combat = fight(position)
    blow = Blow.BONUS_ATTACK if combat.bonus else Blow.ATTACK
    return strike(position, blow, combat.attacker, combat.target, evading)


def can_evade(position: Position, source: Hex, target: Hex) -> bool:
    """Whether the unit at `target` could evade an attack from `source` (CC-EVADE-1)."""
    attacker, defender = (position.troop(position.units[at]) for at in (source, target))
    return defender.can_evade(attacker) and bool(evades(position, target))


def declare(battle: Battle, combat: Combat) -> None:
    """Name an attack. A defending unit is always asked, so that no pause betrays First Strike."""
    source, target = combat.attacker, combat.target
    battle.combat = combat._replace(
        fierce=tuple(at for at in (source, target) if at in battle.units and fierce(battle, at))
    )
    defender = battle.units.get(target)
    battle.tell(AttackDeclared(source, target, battle.units[source], defender, combat.bonus))
    if defender:
        battle.schedule(defence(battle))
    else:
        resolve(battle, declared_attack(battle))


def defence(position: Position) -> Task:
    """The question for the target of the declared attack: an open one only if it can evade."""
    combat = fight(position)
    open_ = can_evade(position, combat.attacker, combat.target)
    stage = Stage.DEFEND if open_ else Stage.FIRST_STRIKE
    return Task(stage, position.units[combat.target].seat, combat.target)


def _defence_options(battle: Battle, task: Task) -> list[Action]:
    options = [STAND, EVADE] if task.stage is Stage.DEFEND else [STAND]
    return [*options, STRIKE] if Card.FIRST_STRIKE in battle.hands[task.seat] else options


def _answer_defence(battle: Battle, task: Task, action: Action) -> None:
    combat = fight(battle)
    if action == EVADE:
        battle.tell(EvadeDeclared(task.at, battle.units[task.at]))
        resolve(battle, declared_attack(battle, evading=True))
        return
    battle.schedule(Task(Stage.ATTACK, battle.active))
    if action == STRIKE:
        take_from_hand(battle, task.seat, Card.FIRST_STRIKE)
        battle.discards.append(Card.FIRST_STRIKE)
        battle.combat = combat._replace(struck_first=True)
        battle.tell(FirstStrikePlayed(task.at, battle.units[task.at]))
        resolve(battle, strike(battle, Blow.FIRST_STRIKE, task.at, combat.attacker))


def attack(battle: Battle, task: Task) -> None:
    """Roll the attack, unless a First Strike, or the rampage that it caused, has parted them."""
    combat = fight(battle)
    if combat.attacker in battle.units and combat.target in battle.units:
        battle.schedule(Task(Stage.AFTERMATH, task.seat))
        resolve(battle, declared_attack(battle))


def aftermath(battle: Battle, task: Task) -> None:
    """A defender that held its hex battles back. Otherwise the attacker may advance."""
    combat = fight(battle)
    attacker = battle.units.get(combat.attacker)
    if attacker is None or attacker.seat != task.seat:
        return  # It fell in a rampage, and the elephants may have fled into its hex.
    if combat.target not in battle.units:
        battle.combat = combat._replace(fierce=())
        battle.schedule(Task(Stage.ADVANCE, task.seat, combat.attacker))
    elif not combat.struck_first:
        reply = battle_back(battle)
        if reply.count and rampages(battle, combat.attacker):  # CC-BACK-3
            battle.schedule(Task(Stage.BATTLE_BACK, reply.unit.seat, combat.target))
        else:
            resolve(battle, reply)


def battle_back(position: Position) -> Strike:
    combat = fight(position)
    return strike(position, Blow.BATTLE_BACK, combat.target, combat.attacker)


def _answer_battle_back(battle: Battle, task: Task, action: Action) -> None:
    if action == HOLD:
        battle.tell(BattleBackDeclined(task.at, battle.units[task.at]))
    else:
        resolve(battle, battle_back(battle))


def resolve(battle: Battle, planned: Strike) -> None:
    """Throw a strike and apply it (CC-HIT-2, CC-LEAD-5). Any choices are left on the stack."""
    at, defender = planned.target, planned.defender
    hits, flags = throw(battle, planned)
    if planned.save_on and (hits or flags):
        hits, flags = _save(battle, at, planned.save_on, hits, flags)
    leader_checks.take_hits(battle, at, hits)
    if defender is None or at not in battle.units:
        return
    if planned.evading:
        battle.schedule(Task(Stage.EVADE, defender.seat, at))
    elif flags:
        battle.schedule(planned.flagged(flags, checked=hits > 0))


def unsaved(faces: Faces, save_on: int, hits: int) -> tuple[int, int]:
    """The hits and flags that stand after saving throws, the hits' dice coming first."""
    failed = [face < save_on for face in faces]
    return sum(failed[:hits]), sum(failed[hits:])


def _save(battle: Battle, at: Hex, save_on: int, hits: int, flags: int) -> tuple[int, int]:
    """TH-WALL-5."""
    unit = battle.units[at]
    roll = battle.dice.roll(
        Throw(
            "save",
            at,
            f"Saving throws for {battle.troop(unit).name} {at}",
            unit.seat,
            hits + flags,
            read=lambda faces: in_words(*unsaved(faces, save_on, hits)),
        )
    )
    hits_left, flags_left = unsaved(roll.faces, save_on, hits)
    saved = hits - hits_left, flags - flags_left
    battle.tell(SavesRolled(at, unit, roll, save_on, hits, flags, *saved))
    return hits_left, flags_left


BATTLE = Asking(_battle_options, _answer_battle)
DEFEND = Asking(_defence_options, _answer_defence, "evade", secret=True)
FIRST_STRIKE = Asking(_defence_options, _answer_defence, "first_strike", secret=True, silent=True)
REPLY = Asking(lambda battle, task: [BATTLE_BACK, HOLD], _answer_battle_back, "battle_back")
