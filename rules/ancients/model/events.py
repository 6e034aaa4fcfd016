"""What happens in a battle. A `path` lists the hexes entered, without the one left."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from rules.ancients.model.cards import Card
from rules.ancients.model.faces import Reading
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Leader, Unit
from rules.core import Event, GameEnded, Modifier, Roll, SegmentEnded


class Blow(StrEnum):
    """The kinds of roll that one piece makes at another."""

    FIRE = "fire"
    ATTACK = "attack"
    BONUS_ATTACK = "bonus_attack"
    BATTLE_BACK = "battle_back"
    FIRST_STRIKE = "first_strike"
    ESCAPE = "escape"
    """At a leader who slips through the unit's hex."""


class Motion(StrEnum):
    MOVE = "move"
    ADVANCE = "advance"
    RIDE_ON = "ride_on"
    EVADE = "evade"
    RETREAT = "retreat"


class Cause(StrEnum):
    """Why blocks were lost."""

    HITS = "hits"
    RETREAT = "retreat"
    LOOTING = "looting"


class Prize(StrEnum):
    """What banners were won for."""

    UNIT = "unit"
    LEADER = "leader"
    FLIGHT = "flight"
    CAMP = "camp"


# Cards and orders


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    rule: ClassVar[str] = "CC-TURN-3"

    seat: str
    turn: int


@dataclass(frozen=True, slots=True)
class CardsDrawn(Event):
    rule: ClassVar[str] = "CC-TURN-6"
    reveals: ClassVar[bool] = True

    seat: str
    count: int


@dataclass(frozen=True, slots=True)
class Reshuffled(Event):
    """The discards went back into the deck."""

    rule: ClassVar[str] = "CC-TURN-7"


@dataclass(frozen=True, slots=True)
class ReservePlaced(Event):
    rule: ClassVar[str] = "TH-RESERVE-1"

    unit: Unit
    at: Hex


@dataclass(frozen=True, slots=True)
class CardPlayed(Event):
    """`acts_as` differs from `card` for a Counter Attack, and is None if it had nothing to copy."""

    rule: ClassVar[str] = "CC-TURN-3"
    reveals: ClassVar[bool] = True

    seat: str
    card: Card
    acts_as: Card | None
    fallback: bool


@dataclass(frozen=True, slots=True)
class CommandRolled(Event):
    """The dice of I Am Spartacus or Rally."""

    rule: ClassVar[str] = "CC-TURN-2"

    seat: str
    card: Card
    roll: Roll


@dataclass(frozen=True, slots=True)
class Ordered(Event):
    """A unit, with its leader if it has one; or a leader by himself, when `unit` is None."""

    rule: ClassVar[str] = "CC-ORDER-1"

    at: Hex
    unit: Unit | None
    leader: Leader | None


@dataclass(frozen=True, slots=True)
class Rallied(Event):
    """`unit` is shown with the block that it got back."""

    rule: ClassVar[str] = "CC-CARD-19"

    at: Hex
    unit: Unit


@dataclass(frozen=True, slots=True)
class CommandReduced(Event):
    rule: ClassVar[str] = "TH-CARD-3"

    seat: str
    command: int


@dataclass(frozen=True, slots=True)
class CardDiscarded(Event):
    rule: ClassVar[str] = "TH-CARD-3"
    reveals: ClassVar[bool] = True

    seat: str
    card: Card
    at_random: bool


# Movement


@dataclass(frozen=True, slots=True)
class UnitMoved(Event):
    """`leader` went with it. `joined` is a lone leader whom it met at the end."""

    rule: ClassVar[str] = "CC-MOVE-1"

    motion: Motion
    unit: Unit
    start: Hex
    path: tuple[Hex, ...]
    leader: Leader | None
    joined: Leader | None


@dataclass(frozen=True, slots=True)
class LeaderMoved(Event):
    """By his own order (MOVE) or to save himself (EVADE). `joined` is the unit at the end."""

    rule: ClassVar[str] = "CC-MOVE-3"

    motion: Motion
    leader: Leader
    start: Hex
    path: tuple[Hex, ...]
    joined: Unit | None


@dataclass(frozen=True, slots=True)
class CampLooted(Event):
    rule: ClassVar[str] = "TH-CAMP-2"
    headline: ClassVar[bool] = True

    unit: Unit
    at: Hex


# Combat


@dataclass(frozen=True, slots=True)
class AttackDeclared(Event):
    """Close combat, before the defender answers. `defender` is None against a lone leader."""

    rule: ClassVar[str] = "CC-CLOSE-2"

    source: Hex
    target: Hex
    unit: Unit
    defender: Unit | None
    bonus: bool


@dataclass(frozen=True, slots=True)
class EvadeDeclared(Event):
    rule: ClassVar[str] = "CC-EVADE-1"

    at: Hex
    unit: Unit


@dataclass(frozen=True, slots=True)
class FirstStrikePlayed(Event):
    rule: ClassVar[str] = "CC-CARD-14"
    reveals: ClassVar[bool] = True

    at: Hex
    unit: Unit


@dataclass(frozen=True, slots=True)
class DiceRolled(Event):
    """Battle dice, thrown by `unit` at `defender` or, if that is None, at `leader`.

    `dice` adds up to the number thrown, the unit's own number first. `readings` has an entry
    for each face. `hits` and `flags` are counted before any saving throw.
    """

    rule: ClassVar[str] = "CC-HIT-1"

    blow: Blow
    source: Hex
    target: Hex
    unit: Unit
    defender: Unit | None
    leader: Leader | None
    dice: tuple[Modifier, ...]
    roll: Roll
    readings: tuple[Reading, ...]
    hits: int
    flags: int
    evading: bool
    outflanked: bool


@dataclass(frozen=True, slots=True)
class SavesRolled(Event):
    """Plain dice for a unit behind a wall: one for each of `hits`, then one for each of `flags`."""

    rule: ClassVar[str] = "TH-WALL-5"

    at: Hex
    unit: Unit
    roll: Roll
    save_on: int
    hits: int
    flags: int
    hits_saved: int
    flags_saved: int


@dataclass(frozen=True, slots=True)
class BlocksLost(Event):
    """`unit` is shown with the blocks that it has left."""

    rule: ClassVar[str] = "CC-HIT-2"

    at: Hex
    unit: Unit
    blocks: int
    cause: Cause


@dataclass(frozen=True, slots=True)
class UnitDestroyed(Event):
    rule: ClassVar[str] = "CC-WIN-1"
    headline: ClassVar[bool] = True

    at: Hex
    unit: Unit


@dataclass(frozen=True, slots=True)
class FlagsIgnored(Event):
    """`reasons` has one for each flag ignored: "leader", "support", "steadiness" or a terrain."""

    rule: ClassVar[str] = "CC-FLAG-1"

    at: Hex
    unit: Unit
    flags: int
    reasons: tuple[str, ...]


# Leaders and banners


@dataclass(frozen=True, slots=True)
class LeaderChecked(Event):
    """Two dice, or one if his unit is gone. He dies if every die shows a helmet."""

    rule: ClassVar[str] = "CC-LEAD-2"

    at: Hex
    leader: Leader
    roll: Roll
    killed: bool


@dataclass(frozen=True, slots=True)
class LeaderKilled(Event):
    """`trapped`: he had to evade and had nowhere to go."""

    rule: ClassVar[str] = "CC-WIN-1"
    headline: ClassVar[bool] = True

    at: Hex
    leader: Leader
    trapped: bool


@dataclass(frozen=True, slots=True)
class LeaderFled(Event):
    """He left the board over his own edge. `path` is empty if he stood on it."""

    rule: ClassVar[str] = "CC-LEAD-8"
    headline: ClassVar[bool] = True

    leader: Leader
    start: Hex
    path: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class LeaderFreed(Event):
    rule: ClassVar[str] = "TH-XERX-1"

    at: Hex
    leader: Leader


@dataclass(frozen=True, slots=True)
class BannersWon(Event):
    rule: ClassVar[str] = "CC-WIN-1"

    seat: str
    banners: int
    total: int
    prize: Prize


EVENT_TYPES: tuple[type[Event], ...] = (
    TurnBegan, CardsDrawn, Reshuffled, ReservePlaced, CardPlayed, CommandRolled, Ordered, Rallied,
    CommandReduced, CardDiscarded, UnitMoved, LeaderMoved, CampLooted, AttackDeclared,
    EvadeDeclared, FirstStrikePlayed, DiceRolled, SavesRolled, BlocksLost, UnitDestroyed,
    FlagsIgnored, LeaderChecked, LeaderKilled, LeaderFled, LeaderFreed, BannersWon, SegmentEnded,
    GameEnded,
)  # fmt: skip
