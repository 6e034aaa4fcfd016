"""The types of unit (CC-UNIT-1)."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules.ancients.model.faces import Face
from rules.ancients.model.terrain import Terrain
from rules.core.names import Names


class Arm(StrEnum):
    FOOT = "foot"
    CAVALRY = "cavalry"
    CHARIOT = "chariot"


class Evades(StrEnum):
    """Which attackers a type can evade."""

    NOBODY = "nobody"
    FOOT = "foot"
    FOOT_AND_HEAVY = "foot_and_heavy"
    ANYONE = "anyone"


@dataclass(frozen=True, slots=True)
class Troop:
    """A type of unit, as one army fields it: a scenario may change any of its numbers."""

    code: str
    name: str
    weight: Face
    """Its class, which is the face that hits it."""
    arm: Arm
    blocks: int
    move: int
    move_and_battle: int
    """The farthest it can move and still battle."""
    range: int
    """0 if it has no missiles."""
    attack_dice: int
    battle_back_dice: int
    swords_hit: bool
    retreat: int
    """Hexes for each flag."""
    evades: Evades
    banners: int = 1
    """What its loss is worth to the enemy."""
    steady_with_blocks: int | None = None
    """With at least this many blocks it may ignore a flag (TH-GREEK-1)."""
    barred_from: tuple[Terrain, ...] = ()
    """Terrain that it can neither enter nor attack into (TH-GROUND-1)."""
    attacks_across_walls: bool = True
    """False if it cannot attack across a rampart's front, in or out (TH-WALL-4)."""

    @property
    def mounted(self) -> bool:
        return self.arm is not Arm.FOOT

    @property
    def light_foot(self) -> bool:
        return self.weight is Face.LIGHT and self.arm is Arm.FOOT

    def can_evade(self, attacker: "Troop") -> bool:
        match self.evades:
            case Evades.FOOT:
                return not attacker.mounted
            case Evades.FOOT_AND_HEAVY:
                return not attacker.mounted or attacker.weight is Face.HEAVY
        return self.evades is Evades.ANYONE


_L, _M, _H = Face.LIGHT, Face.MEDIUM, Face.HEAVY
_FOOT, _HORSE, _CAR = Arm

# Blocks, move, move and battle, range, attack dice, battle-back dice, swords, hexes per flag.
_TABLE = (
    Troop("LI", "light infantry", _L, _FOOT, 4, 2, 2, 2, 2, 2, False, 2, Evades.ANYONE),
    Troop("LB", "light bowmen", _L, _FOOT, 4, 2, 2, 3, 2, 2, False, 2, Evades.ANYONE),
    Troop("LS", "light slingers", _L, _FOOT, 4, 2, 2, 3, 2, 2, False, 2, Evades.ANYONE),
    Troop("AX", "auxilia", _L, _FOOT, 4, 2, 1, 2, 3, 3, True, 1, Evades.NOBODY),
    Troop("MI", "medium infantry", _M, _FOOT, 4, 1, 1, 0, 4, 4, True, 1, Evades.NOBODY),
    Troop("HI", "heavy infantry", _H, _FOOT, 4, 1, 1, 0, 5, 5, True, 1, Evades.NOBODY),
    Troop("LC", "light cavalry", _L, _HORSE, 3, 4, 4, 2, 2, 2, False, 4, Evades.ANYONE),
    Troop("MC", "medium cavalry", _M, _HORSE, 3, 3, 3, 0, 3, 3, True, 3, Evades.FOOT_AND_HEAVY),
    Troop("HC", "heavy cavalry", _H, _HORSE, 3, 2, 2, 0, 4, 4, True, 2, Evades.FOOT),
    Troop("HCH", "heavy chariots", _H, _CAR, 2, 2, 2, 0, 4, 3, True, 2, Evades.FOOT),
)
TROOPS = {troop.code: troop for troop in _TABLE}

_OTHER_NAMES = {
    "LB": ["light bow", "archers"],
    "LS": ["light sling", "slingers"],
    "AX": ["auxillia", "auxilla"],
    "HCH": ["heavy chariot", "chariots", "chariot"],
}


def troop_names(troops: Mapping[str, Troop]) -> Names[str]:
    """Finds a type's code by its usual names, or by what one army calls it."""
    spellings = {
        code: [code, TROOPS[code].name, *_OTHER_NAMES.get(code, []), troop.name]
        for code, troop in troops.items()
    }
    return Names("type of unit", spellings)


TROOP_NAMES = troop_names(TROOPS)
