"""Shots and close combat, from the declaration to the battle back (CC-FIRE, CC-CLOSE, CC-BACK)."""

from rules.ancients.combat import leader_checks
from rules.ancients.combat.retreat import evades
from rules.ancients.combat.strikes import Strike, in_words, strike, throw
from rules.ancients.combat.targets import targets
from rules.ancients.model.actions import DONE_BATTLES, EVADE, STAND, STRIKE
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.events import (
    AttackDeclared,
    Blow,
    Cause,
    EvadeDeclared,
    FirstStrikePlayed,
    SavesRolled,
)
from rules.ancients.model.hexes import Hex
from rules.ancients.model.scene import Question, Scene
from rules.ancients.model.state import Battle, Combat, Position, Stage, Task
from rules.ancients.position.deck import take_from_hand
from rules.ancients.position.losses import lose_blocks
from rules.core import Action, Faces, Throw


def _battle_options(position: Position, task: Task) -> list[Action]:
    options = [
        Action("fire" if planned.blow is Blow.FIRE else "attack", (at, target))
        for at in position.orders
        for target, planned in targets(position, at).items()
    ]
    return [*options, DONE_BATTLES]


def _answer_battle(scene: Scene, task: Task, action: Action) -> None:
    battle = scene.battle
    if action == DONE_BATTLES:
        if battle.card_rules is CARDS[Card.MOVE_FIRE_MOVE]:
            battle.orders = {
                at: o._replace(may_move=not o.halted) for at, o in battle.orders.items()
            }
            scene.then(Task(Stage.SECOND_MOVE, task.seat))
        return
    source, target = action.args
    _spend_order(battle, source)
    scene.then(Task(Stage.END_COMBAT, task.seat), task)
    if action.verb == "fire":
        battle.combat = Combat(source, target)
        resolve(scene, strike(battle, Blow.FIRE, source, target))
    else:
        declare(scene, Combat(source, target))


def _spend_order(battle: Battle, source: Hex) -> None:
    """A unit with two shots loses the second once another unit fires (CC-CARD-12)."""
    for at, order in battle.orders.items():
        if at == source:
            battles = order.battles + 1
            done = battles >= battle.card_rules.shots
            battle.orders[at] = order._replace(battles=battles, done=done)
        elif order.battles and not order.done:
            battle.orders[at] = order._replace(done=True)


def end_combat(scene: Scene, task: Task) -> None:
    scene.battle.combat = None


def fight(position: Position) -> Combat:
    """The combat that a pending step belongs to."""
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


def declare(scene: Scene, combat: Combat) -> None:
    """Name an attack. A defending unit is always asked, so that no pause betrays First Strike."""
    battle = scene.battle
    battle.combat = combat
    source, target = combat.attacker, combat.target
    defender = battle.units.get(target)
    scene.tell(AttackDeclared(source, target, battle.units[source], defender, combat.bonus))
    if defender:
        scene.then(defence(battle))
    else:
        resolve(scene, declared_attack(battle))


def defence(position: Position) -> Task:
    """The question for the target of the declared attack: an open one only if it can evade."""
    combat = fight(position)
    step = (
        Stage.DEFEND if can_evade(position, combat.attacker, combat.target) else Stage.FIRST_STRIKE
    )
    return Task(step, position.units[combat.target].seat, combat.target)


def _defence_options(battle: Battle, task: Task) -> list[Action]:
    options = [STAND, EVADE] if task.stage is Stage.DEFEND else [STAND]
    return [*options, STRIKE] if Card.FIRST_STRIKE in battle.hands[task.seat] else options


def _answer_defence(scene: Scene, task: Task, action: Action) -> None:
    battle = scene.battle
    combat = fight(battle)
    if action == EVADE:
        scene.tell(EvadeDeclared(task.at, battle.units[task.at]))
        resolve(scene, declared_attack(battle, evading=True))
        return
    scene.then(Task(Stage.ATTACK, battle.active))
    if action == STRIKE:
        take_from_hand(battle, task.seat, Card.FIRST_STRIKE)
        battle.discards.append(Card.FIRST_STRIKE)
        battle.combat = combat._replace(struck_first=True)
        scene.tell(FirstStrikePlayed(task.at, battle.units[task.at]))
        resolve(scene, strike(battle, Blow.FIRST_STRIKE, task.at, combat.attacker))


def attack(scene: Scene, task: Task) -> None:
    """Roll the attack, unless a First Strike has seen the attacker off."""
    if fight(scene.battle).attacker in scene.battle.units:
        scene.then(Task(Stage.AFTERMATH, task.seat))
        resolve(scene, declared_attack(scene.battle))


def aftermath(scene: Scene, task: Task) -> None:
    """A defender that held its hex battles back. Otherwise the attacker may advance."""
    battle = scene.battle
    combat = fight(battle)
    if combat.target not in battle.units:
        scene.then(Task(Stage.ADVANCE, task.seat, combat.attacker))
    elif not combat.struck_first:
        resolve(scene, strike(battle, Blow.BATTLE_BACK, combat.target, combat.attacker))


def resolve(scene: Scene, planned: Strike) -> None:
    """Throw a strike and apply it (CC-HIT-2, CC-LEAD-5). Any choices are left on the stack."""
    at, defender = planned.target, planned.defender
    hits, flags = throw(scene, planned)
    if defender is None:
        if hits:
            leader_checks.kill(scene, at)
        else:
            leader_checks.must_evade(scene, at)
        return
    if planned.save_on and (hits or flags):
        hits, flags = _save(scene, at, planned.save_on, hits, flags)
    if hits:
        lose_blocks(scene, at, hits, Cause.HITS)
        leader_checks.after_losses(scene, at)
    if at not in scene.battle.units:
        return
    if planned.evading:
        scene.then(Task(Stage.EVADE, defender.seat, at))
    elif flags:
        scene.then(Task(Stage.FLAGS, defender.seat, at, flags, planned.sheltered, checked=hits > 0))


def unsaved(faces: Faces, save_on: int, hits: int) -> tuple[int, int]:
    """The hits and flags that stand after saving throws, the hits' dice coming first."""
    failed = [face < save_on for face in faces]
    return sum(failed[:hits]), sum(failed[hits:])


def _save(scene: Scene, at: Hex, save_on: int, hits: int, flags: int) -> tuple[int, int]:
    """TH-WALL-5."""
    unit = scene.battle.units[at]
    roll = scene.dice.roll(
        Throw(
            "save",
            at,
            f"Saving throws for {scene.battle.troop(unit).name} {at}",
            unit.seat,
            hits + flags,
            read=lambda faces: in_words(*unsaved(faces, save_on, hits)),
        )
    )
    hits_left, flags_left = unsaved(roll.faces, save_on, hits)
    saved = hits - hits_left, flags - flags_left
    scene.tell(SavesRolled(at, unit, roll, save_on, hits, flags, *saved))
    return hits_left, flags_left


BATTLE = Question(_battle_options, _answer_battle)
DEFEND = Question(_defence_options, _answer_defence, "evade", secret=True)
FIRST_STRIKE = Question(_defence_options, _answer_defence, "first_strike", secret=True, silent=True)
