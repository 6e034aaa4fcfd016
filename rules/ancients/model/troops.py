"""What a unit can do. The rules ask for a troop's figures and traits, and never for its type."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rules.ancients.model.faces import Face
from rules.ancients.model.terrain import Terrain


class Arm(StrEnum):
    FOOT = "foot"
    CAVALRY = "cavalry"
    CHARIOT = "chariot"
    ELEPHANT = "elephant"


class Evades(StrEnum):
    """Which attackers a type can evade."""

    NOBODY = "nobody"
    FOOT_AND_ELEPHANTS = "foot_and_elephants"
    FOOT_AND_HEAVY = "foot_and_heavy"
    ANYONE = "anyone"


class Trait(StrEnum):
    """An ability, or a failing, that a type's figures do not tell."""

    ARMOURED = "armoured"
    """It cancels a sword (CC-UNIT-3)."""
    NEVER_RALLIES = "never_rallies"
    CHARGES = "charges"
    """It may take one more hex to reach the enemy, and must then attack (CC-WAR-1)."""
    FIERCE = "fierce"
    """At full strength it has one more die, and may ignore a flag (CC-WAR-2)."""
    PURSUES = "pursues"
    """Foot that makes bonus attacks with no leader (CC-MOM-4)."""
    WOODSMEN = "woodsmen"
    """It may battle on entering a forest, as light foot do (CC-TER-2)."""
    CUMBERSOME = "cumbersome"
    """It never advances, hurries or enters broken ground (CC-HWM-1)."""
    LEFT_BEHIND = "left_behind"
    """Its crew abandon it to evade (CC-HWM-1)."""
    MATCHES_DICE = "matches_dice"
    """It rolls its opponent's dice (CC-ELE-1)."""
    TRAMPLES = "tramples"
    """Its swords are rolled again (CC-ELE-2)."""
    THICK_HIDE = "thick_hide"
    """Swords never hit it (CC-ELE-3)."""
    FRIGHTENS_HORSES = "frightens_horses"
    UNTAMED = "untamed"
    """Leaders and support do nothing for it (CC-ELE-4)."""
    RAMPAGES = "rampages"
    """It harms those around it when it retreats (CC-ELE-5, CC-ELE-6)."""
    PHALANX = "phalanx"
    """The cards for mounted units order it too (CX-OPT-3)."""


class Emblem(StrEnum):
    """The device on a unit's shield. It has no bearing on play."""

    JAVELINS = "javelins"
    BOW = "bow"
    SLING = "sling"
    CRESCENT = "crescent"
    SPEAR = "spear"
    HELMET = "helmet"
    AXE = "axe"
    HOPLON = "hoplon"
    LAMBDA = "lambda"
    CATAPULT = "catapult"
    HORSE = "horse"
    HORSE_AND_BOW = "horse and bow"
    HORSE_AND_LANCE = "horse and lance"
    ARMOURED_HORSE = "armoured horse"
    WHEEL = "wheel"
    ELEPHANT = "elephant"
    CLUB = "club"
    OWL = "owl"
    TRIDENT = "trident"


class Elite(NamedTuple):
    """What sets picked troops apart (CX-OPT-2)."""

    helmets_hit: bool = False
    ignore_flags: int = 0
    cancel_swords: int = 0


_ORDINARY = Elite()


@dataclass(frozen=True, slots=True)
class Troop:
    """A group of like units in one army: a type, with whatever the scenario has changed."""

    code: str
    """What its units, actions and saves know it by: its type, unless that is listed again."""
    type: str
    name: str
    emblem: Emblem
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
    traits: tuple[Trait, ...] = ()
    matched_with: int | None = None
    """The dice that an elephant rolls at it, if they are not its own attack dice (CC-ELE-1)."""
    elite: Elite = _ORDINARY
    banners: int = 1
    """What its loss is worth to the enemy."""
    steady_with_blocks: int | None = None
    """With at least this many blocks it may ignore a flag (TH-GREEK-1)."""
    barred_from: tuple[Terrain, ...] = ()
    """Terrain that it can neither enter nor attack into (TH-GROUND-1)."""
    attacks_across_walls: bool = True
    """False if it cannot attack across a rampart's front, in or out (TH-WALL-4)."""
    mounted: bool = field(init=False, repr=False, compare=False)
    horse: bool = field(init=False, repr=False, compare=False)
    light_foot: bool = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        """Every move asks for these, so they are worked out once."""
        foot = self.arm is Arm.FOOT
        object.__setattr__(self, "mounted", not foot)
        object.__setattr__(self, "horse", self.arm in (Arm.CAVALRY, Arm.CHARIOT))
        object.__setattr__(self, "light_foot", foot and self.weight is Face.LIGHT)

    def can_evade(self, attacker: "Troop") -> bool:
        match self.evades:
            case Evades.FOOT_AND_ELEPHANTS:
                return not attacker.horse
            case Evades.FOOT_AND_HEAVY:
                return not attacker.mounted or attacker.weight is Face.HEAVY
        return self.evades is Evades.ANYONE

    def frightens(self, other: "Troop") -> bool:
        return Trait.FRIGHTENS_HORSES in self.traits and other.horse

    def dice_against(self, other: "Troop | None", attacking: bool = True) -> int:
        """Its own dice in close combat with a unit or, if that is None, with a leader."""
        if Trait.MATCHES_DICE in self.traits:
            return (other.matched_with or other.attack_dice) if other else 1
        return self.attack_dice if attacking else self.battle_back_dice
