"""The battle die (CC-DICE-1), and what a face can come to."""

from collections.abc import Iterable
from enum import StrEnum


class Face(StrEnum):
    """In the order of their numbers, 1 to 6. The first three are also the classes of unit."""

    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    SWORD = "sword"
    FLAG = "flag"
    HELMET = "helmet"


FACES = tuple(Face)
FACE_NAMES = tuple(face.value for face in Face)


def faces_of(numbers: Iterable[int]) -> tuple[Face, ...]:
    """The symbols on a roll's dice."""
    return tuple([FACES[number - 1] for number in numbers])


class Reading(StrEnum):
    """Why one die hit or missed."""

    CLASS_HIT = "class_hit"
    SWORD_HIT = "sword_hit"
    HELMET_HIT = "helmet_hit"
    """A leader is with the roller or beside it."""
    ELITE_HIT = "elite_hit"
    """A helmet from picked troops, who need no leader."""
    LEADER_HIT = "leader_hit"
    """A helmet against a lone or escaping leader."""
    FLAG = "flag"
    WRONG_CLASS = "wrong_class"
    NOT_AT_RANGE = "not_at_range"
    """A sword or helmet among missiles."""
    EVADED = "evaded"
    """A sword, helmet or flag against an evading unit."""
    TOO_LIGHT = "too_light"
    """A sword from a type of unit that never scores with them."""
    ARMY_SWORDS_MISS = "army_swords_miss"
    """A sword from an army whose swords never hit."""
    CHARIOT_ARMOUR = "chariot_armour"
    """The one sword that a chariot cancels."""
    SHELTERED = "sheltered"
    """The one sword that a printed-rules rampart or a fortified camp cancels."""
    PARRIED = "parried"
    """A sword that picked troops cancel."""
    THICK_HIDE = "thick_hide"
    """A sword against elephants."""
    HORSES_SHY = "horses_shy"
    """The one class face that elephants cancel from cavalry or chariots."""
    UNTAMED = "untamed"
    """A helmet from elephants."""
    IN_A_RAMPAGE = "in_a_rampage"
    """A sword, helmet or flag against a unit beside rampaging elephants."""
    NO_LEADER = "no_leader"
    HELMET_LIMIT = "helmet_limit"
    OUTFLANKED = "outflanked"
    """A helmet from an outflanked unit that battles back."""
    NOT_A_HELMET = "not_a_helmet"
    """Any other face against a leader."""


HELMET_HITS = frozenset({Reading.HELMET_HIT, Reading.ELITE_HIT})
HITS = HELMET_HITS | {Reading.CLASS_HIT, Reading.SWORD_HIT, Reading.LEADER_HIT}
