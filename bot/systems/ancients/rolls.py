"""Battle dice in words: each face, and why it hit or missed."""

from bot.table.wording import shown
from rules.ancients.model.faces import FACES, Face, Reading, faces_of
from rules.core import Roll

SYMBOLS = dict(zip(FACES, ["🟢", "🔷", "🟥", "🗡️", "🚩", "🪖"], strict=True))
NAMES = [f"{symbol} {face}" for face, symbol in SYMBOLS.items()]

REASONS = {
    Reading.CLASS_HIT: "hit: the target's class",
    Reading.SWORD_HIT: "hit: swords score",
    Reading.HELMET_HIT: "hit: a leader is near",
    Reading.ELITE_HIT: "hit: picked troops need no leader",
    Reading.LEADER_HIT: "hit: a helmet kills a leader",
    Reading.FLAG: "retreat",
    Reading.WRONG_CLASS: "miss: wrong class",
    Reading.NOT_AT_RANGE: "miss: no use at range",
    Reading.EVADED: "miss: the target evades",
    Reading.TOO_LIGHT: "miss: too lightly armed",
    Reading.ARMY_SWORDS_MISS: "miss: this army's swords never hit",
    Reading.CHARIOT_ARMOUR: "miss: chariots cancel one sword",
    Reading.SHELTERED: "miss: the defences cancel one sword",
    Reading.PARRIED: "miss: parried by picked troops",
    Reading.THICK_HIDE: "miss: swords never hit elephants",
    Reading.HORSES_SHY: "miss: horses shy from elephants",
    Reading.UNTAMED: "miss: elephants heed no leader",
    Reading.IN_A_RAMPAGE: "miss: only its class hits in a rampage",
    Reading.NO_LEADER: "miss: no leader is near",
    Reading.HELMET_LIMIT: "miss: over this army's helmet limit",
    Reading.OUTFLANKED: "miss: outflanked",
    Reading.NOT_A_HELMET: "miss: only a helmet harms a leader",
}


def faces(roll: Roll) -> str:
    """As the dice show them. Each has a shape of its own, and a screen reader names it."""
    return shown(roll, list(SYMBOLS.values()), between="")


def reasons(roll: Roll, readings: tuple[Reading, ...]) -> str:
    """The dice of a roll, grouped by what came of them, hits first."""
    groups = dict.fromkeys(REASONS, "")
    for face, reading in zip(faces_of(roll.faces), readings, strict=True):
        groups[reading] += SYMBOLS[face]
    return " · ".join(f"{dice} {REASONS[reading]}" for reading, dice in groups.items() if dice)


def named(face: Face) -> str:
    return NAMES[FACES.index(face)]
