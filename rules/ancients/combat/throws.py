"""Throwing a strike's dice in public."""

from dataclasses import replace

from rules.ancients.combat.scoring import tally
from rules.ancients.combat.strikes import Strike, in_words
from rules.ancients.model.events import Blow, DiceRolled
from rules.ancients.model.faces import FACE_NAMES, Face, faces_of
from rules.ancients.model.state import Battle
from rules.core import Faces, Modifier, Throw

_VERBS = {
    Blow.FIRE: "shooting at",
    Blow.ATTACK: "attacking",
    Blow.BONUS_ATTACK: "making a bonus attack on",
    Blow.BATTLE_BACK: "battling back at",
    Blow.FIRST_STRIKE: "striking first at",
    Blow.ESCAPE: "trying to catch",
    Blow.TRAMPLE: "trampling",
    Blow.RAMPAGE: "rampaging through",
}


def throw(battle: Battle, planned: Strike) -> tuple[int, int]:
    """Roll in public, and count the hits and flags. A unit with no dice does not roll."""
    if not (count := planned.count):
        return 0, 0
    source, target = planned.source, planned.target
    unit, defender, leader = planned.unit, planned.defender, planned.leader

    def outcome(faces: Faces) -> str:
        if defender:
            return in_words(*tally(planned.scoring.read(faces)))
        return "leader killed" if Face.HELMET in faces_of(faces) else "leader survives"

    victim = f"{battle.troop(defender).name} {target}" if defender else leader and leader.name
    label = f"{battle.troop(unit).name} {source} {_VERBS[planned.blow]} {victim}"
    roll = battle.dice.roll(
        Throw(
            planned.blow.value,
            f"{source}-{target}",
            label,
            unit.seat,
            count,
            face_names=FACE_NAMES,
            read=outcome,
        )
    )
    readings = planned.scoring.read(roll.faces)
    hits, flags = tally(readings)
    battle.tell(
        DiceRolled(
            planned.blow,
            source,
            target,
            unit,
            defender,
            leader,
            planned.dice,
            roll,
            readings,
            hits,
            flags,
            planned.evading,
            planned.outflanked,
        )
    )
    if again := planned.scoring.again(readings):
        dice = (Modifier("swords", again.dice),)
        more = throw(battle, replace(planned, blow=Blow.TRAMPLE, dice=dice, scoring=again.scoring))
        return hits + more[0], flags + more[1]
    return hits, flags
