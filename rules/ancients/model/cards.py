"""The 60 command cards (CC-CARD), as data. `orders` works out whom each can order."""

from dataclasses import dataclass
from enum import StrEnum

from rules.ancients.model.hexes import Section
from rules.ancients.model.troops import Trait, Troop
from rules.core.names import Names


class Card(StrEnum):
    TWO_LEFT = "two-left"
    TWO_CENTER = "two-center"
    TWO_RIGHT = "two-right"
    THREE_LEFT = "three-left"
    THREE_CENTER = "three-center"
    THREE_RIGHT = "three-right"
    FOUR_LEFT = "four-left"
    FOUR_CENTER = "four-center"
    FOUR_RIGHT = "four-right"
    COORDINATED_ATTACK = "coordinated-attack"
    OUT_FLANKED = "out-flanked"
    LIGHT_TROOPS = "light-troops"
    MEDIUM_TROOPS = "medium-troops"
    HEAVY_TROOPS = "heavy-troops"
    MOUNTED = "mounted"
    LEADERSHIP = "leadership"
    INSPIRED_LEFT = "inspired-left"
    INSPIRED_CENTER = "inspired-center"
    INSPIRED_RIGHT = "inspired-right"
    CLASH_OF_SHIELDS = "clash-of-shields"
    COUNTER_ATTACK = "counter-attack"
    DARKEN_THE_SKY = "darken-the-sky"
    DOUBLE_TIME = "double-time"
    FIRST_STRIKE = "first-strike"
    SPARTACUS = "spartacus"
    LINE_COMMAND = "line-command"
    MOUNTED_CHARGE = "mounted-charge"
    MOVE_FIRE_MOVE = "move-fire-move"
    RALLY = "rally"


class Family(StrEnum):
    SECTION = "section"
    TROOP = "troop"
    LEADERSHIP = "leadership"
    TACTIC = "tactic"


class Kind(StrEnum):
    """The units that a card names."""

    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    FOOT = "foot"
    MOUNTED = "mounted"
    MISSILE = "missile"

    def covers(self, troop: Troop) -> bool:
        if self == "foot":
            return not troop.mounted
        if self == "mounted":
            return troop.mounted or Trait.PHALANX in troop.traits
        return troop.range > 0 if self == "missile" else troop.weight == str(self)


@dataclass(frozen=True, slots=True)
class CardRules:
    """What is printed on a card."""

    title: str
    family: Family
    copies: int
    rule: str
    sections: tuple[Section, ...] = ()
    pieces: int = 0
    """Orders in each of its sections, or the size of its linked group. 0: no fixed number."""
    kind: Kind | None = None
    """A side with no such unit takes the fall-back (CC-CARD-2)."""
    most_move: int | None = None
    attacks: bool = True
    shots: int = 1
    attack_bonus: int = 0
    bonus_attack_bonus: int = 0
    fire_bonus: int = 0
    light_foot_pass: bool = False
    """Light foot may cross friendly units (CC-MOVE-5)."""


PLAIN_ORDER = CardRules("a plain order", Family.SECTION, 0, "CC-CARD-2")
"""What the fall-back allows."""

_LEFT, _CENTER, _RIGHT = Section


def _section(title: str, copies: int, pieces: int, *sections: Section) -> CardRules:
    return CardRules(title, Family.SECTION, copies, "CC-CARD-3", sections, pieces)


def _leadership(title: str, copies: int, pieces: int, *sections: Section) -> CardRules:
    return CardRules(title, Family.LEADERSHIP, copies, "CC-CARD-7", sections, pieces)


_TROOP, _TACTIC = Family.TROOP, Family.TACTIC

CARDS = {
    Card.TWO_LEFT: _section("Order Two Units Left", 3, 2, _LEFT),
    Card.TWO_CENTER: _section("Order Two Units Center", 4, 2, _CENTER),
    Card.TWO_RIGHT: _section("Order Two Units Right", 3, 2, _RIGHT),
    Card.THREE_LEFT: _section("Order Three Units Left", 3, 3, _LEFT),
    Card.THREE_CENTER: _section("Order Three Units Center", 4, 3, _CENTER),
    Card.THREE_RIGHT: _section("Order Three Units Right", 3, 3, _RIGHT),
    Card.FOUR_LEFT: _section("Order Four Units Left", 1, 4, _LEFT),
    Card.FOUR_CENTER: _section("Order Four Units Center", 1, 4, _CENTER),
    Card.FOUR_RIGHT: _section("Order Four Units Right", 1, 4, _RIGHT),
    Card.COORDINATED_ATTACK: _section("Coordinated Attack", 2, 1, *Section),
    Card.OUT_FLANKED: _section("Out Flanked", 2, 2, _LEFT, _RIGHT),
    Card.LIGHT_TROOPS: CardRules(
        "Order Light Troops", _TROOP, 4, "CC-CARD-4", kind=Kind.LIGHT, light_foot_pass=True
    ),
    Card.MEDIUM_TROOPS: CardRules("Order Medium Troops", _TROOP, 3, "CC-CARD-4", kind=Kind.MEDIUM),
    Card.HEAVY_TROOPS: CardRules("Order Heavy Troops", _TROOP, 2, "CC-CARD-4", kind=Kind.HEAVY),
    Card.MOUNTED: CardRules("Order Mounted", _TROOP, 1, "CC-CARD-5", kind=Kind.MOUNTED),
    Card.LEADERSHIP: _leadership("Leadership Any Section", 3, 4, *Section),
    Card.INSPIRED_LEFT: _leadership("Inspired Left Leadership", 1, 5, _LEFT),
    Card.INSPIRED_CENTER: _leadership("Inspired Center Leadership", 1, 5, _CENTER),
    Card.INSPIRED_RIGHT: _leadership("Inspired Right Leadership", 1, 5, _RIGHT),
    Card.CLASH_OF_SHIELDS: CardRules(
        "Clash of Shields", _TACTIC, 1, "CC-CARD-9", most_move=0, shots=0, attack_bonus=2
    ),
    Card.COUNTER_ATTACK: CardRules("Counter Attack", _TACTIC, 2, "CC-CARD-10"),
    Card.DARKEN_THE_SKY: CardRules(
        "Darken the Sky",
        _TACTIC,
        1,
        "CC-CARD-12",
        kind=Kind.MISSILE,
        most_move=0,
        attacks=False,
        shots=2,
    ),
    Card.DOUBLE_TIME: CardRules(
        "Double Time", _TACTIC, 2, "CC-CARD-13", pieces=4, kind=Kind.FOOT, shots=0
    ),
    Card.FIRST_STRIKE: CardRules("First Strike", _TACTIC, 1, "CC-CARD-14"),
    Card.SPARTACUS: CardRules(
        "I Am Spartacus",
        _TACTIC,
        1,
        "CC-CARD-15",
        attack_bonus=1,
        bonus_attack_bonus=1,
        fire_bonus=1,
    ),
    Card.LINE_COMMAND: CardRules(
        "Line Command", _TACTIC, 4, "CC-CARD-16", kind=Kind.FOOT, most_move=1
    ),
    Card.MOUNTED_CHARGE: CardRules(
        "Mounted Charge",
        _TACTIC,
        2,
        "CC-CARD-17",
        kind=Kind.MOUNTED,
        shots=0,
        attack_bonus=1,
        bonus_attack_bonus=1,
    ),
    Card.MOVE_FIRE_MOVE: CardRules(
        "Move-Fire-Move",
        _TACTIC,
        2,
        "CC-CARD-18",
        kind=Kind.LIGHT,
        attacks=False,
        light_foot_pass=True,
    ),
    Card.RALLY: CardRules("Rally", _TACTIC, 1, "CC-CARD-19"),
}

DECK = tuple(card for card, rules in CARDS.items() for _ in range(rules.copies))


def mirrored(card: Card) -> Card:
    """The same card with left and right exchanged (CC-CARD-10)."""
    stem, _, side = card.rpartition("-")
    other = {"left": "right", "right": "left"}.get(side)
    return Card(f"{stem}-{other}") if other else card


def _spellings(card: Card) -> list[str]:
    title = CARDS[card].title
    names = [title, card.value, title.removeprefix("Order "), title.replace(" Units", "")]
    if card is Card.LEADERSHIP:
        names.append("Leadership in Any Section")
    for word, other in [("center", "centre"), ("two", "2"), ("three", "3"), ("four", "4")]:
        names += [name.lower().replace(word, other) for name in names]
    return [*names, title.replace(" ", "")]


CARD_NAMES = Names("card", {card: _spellings(card) for card in Card})
