"""What happens in a battle. A `path` lists the hexes entered, without the one left."""

from enum import StrEnum

from rules.ancients.model.cards import Card
from rules.ancients.model.faces import Reading
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Leader, Unit
from rules.core import Event, Modifier, Roll
from rules.core.events import event_types


class Blow(StrEnum):
    """The kinds of roll that one piece makes at another."""

    FIRE = "fire"
    ATTACK = "attack"
    BONUS_ATTACK = "bonus_attack"
    BATTLE_BACK = "battle_back"
    FIRST_STRIKE = "first_strike"
    ESCAPE = "escape"
    """At a leader who slips through the unit's hex."""
    TRAMPLE = "trample"
    """The swords that have just scored for elephants, rolled again. It adds to the last roll."""
    RAMPAGE = "rampage"
    """At a piece of either side, beside elephants that are about to retreat."""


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
    CRUSHED = "crushed"


class Prize(StrEnum):
    """What banners were won for."""

    UNIT = "unit"
    LEADER = "leader"
    FLIGHT = "flight"
    CAMP = "camp"


# Cards and orders


class TurnBegan(Event):
    rule = "CC-TURN-3"
    seat: str
    turn: int


class CardsDrawn(Event):
    rule = "CC-TURN-6"
    reveals = True
    seat: str
    count: int


class Reshuffled(Event):
    """The discards went back into the deck."""

    rule = "CC-TURN-7"


class ReservePlaced(Event):
    rule = "TH-RESERVE-1"
    unit: Unit
    at: Hex


class CardPlayed(Event):
    """`acts_as` differs from `card` for a Counter Attack, and is None if it had nothing to copy."""

    rule = "CC-TURN-3"
    reveals = True
    seat: str
    card: Card
    acts_as: Card | None
    fallback: bool


class CommandRolled(Event):
    """The dice of I Am Spartacus or Rally."""

    rule = "CC-TURN-2"
    seat: str
    card: Card
    roll: Roll


class Ordered(Event):
    """A unit, with its leader if it has one; or a leader by himself, when `unit` is None."""

    rule = "CC-ORDER-1"
    at: Hex
    unit: Unit | None
    leader: Leader | None


class Rallied(Event):
    """`unit` is shown with the block that it got back."""

    rule = "CC-CARD-19"
    at: Hex
    unit: Unit


class CommandReduced(Event):
    rule = "TH-CARD-3"
    seat: str
    command: int


class CardDiscarded(Event):
    rule = "TH-CARD-3"
    reveals = True
    seat: str
    card: Card
    at_random: bool


# Movement


class UnitMoved(Event):
    """`leader` went with it. `joined` is a lone leader whom it met at the end."""

    rule = "CC-MOVE-1"
    motion: Motion
    unit: Unit
    start: Hex
    path: tuple[Hex, ...]
    leader: Leader | None
    joined: Leader | None


class LeaderMoved(Event):
    """By his own order (MOVE) or to save himself (EVADE). `joined` is the unit at the end."""

    rule = "CC-MOVE-3"
    motion: Motion
    leader: Leader
    start: Hex
    path: tuple[Hex, ...]
    joined: Unit | None


class CampLooted(Event):
    rule = "TH-CAMP-2"
    headline = True
    unit: Unit
    at: Hex


# Combat


class AttackDeclared(Event):
    """Close combat, before the defender answers. `defender` is None against a lone leader."""

    rule = "CC-CLOSE-2"
    source: Hex
    target: Hex
    unit: Unit
    defender: Unit | None
    bonus: bool


class EvadeDeclared(Event):
    rule = "CC-EVADE-1"
    at: Hex
    unit: Unit


class FirstStrikePlayed(Event):
    rule = "CC-CARD-14"
    reveals = True
    at: Hex
    unit: Unit


class DiceRolled(Event):
    """Battle dice, thrown by `unit` at `defender` or, if that is None, at `leader`.

    `dice` adds up to the number thrown, the unit's own number first. `readings` has an entry
    for each face. `hits` and `flags` are counted before any saving throw.
    """

    rule = "CC-HIT-1"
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


class SavesRolled(Event):
    """Plain dice for a unit behind a wall: one for each of `hits`, then one for each of `flags`."""

    rule = "TH-WALL-5"
    at: Hex
    unit: Unit
    roll: Roll
    save_on: int
    hits: int
    flags: int
    hits_saved: int
    flags_saved: int


class BlocksLost(Event):
    """`unit` is shown with the blocks that it has left."""

    rule = "CC-HIT-2"
    at: Hex
    unit: Unit
    blocks: int
    cause: Cause


class UnitDestroyed(Event):
    rule = "CC-WIN-1"
    headline = True
    at: Hex
    unit: Unit


class UnitAbandoned(Event):
    """A war machine has evaded, and is gone for no banner."""

    rule = "CC-HWM-1"
    at: Hex
    unit: Unit


class RampageBegan(Event):
    """A roll follows for each of `hexes`, which may be none."""

    rule = "CC-ELE-5"
    at: Hex
    unit: Unit
    hexes: tuple[Hex, ...]


class RetreatBarred(Event):
    """Elephants crush the pieces in `hexes`, which stand in their way."""

    rule = "CC-ELE-6"
    at: Hex
    unit: Unit
    hexes: tuple[Hex, ...]


class BattleBackDeclined(Event):
    rule = "CC-BACK-3"
    at: Hex
    unit: Unit


class FlagsIgnored(Event):
    """`reasons` has one for each flag ignored.

    It is "leader", "support", "steadiness", "full strength", "elite", "shying horses" or a terrain.
    """

    rule = "CC-FLAG-1"
    at: Hex
    unit: Unit
    flags: int
    reasons: tuple[str, ...]


# Leaders and banners


class LeaderChecked(Event):
    """Two dice, or one if his unit is gone. He dies if every die shows a helmet."""

    rule = "CC-LEAD-2"
    at: Hex
    leader: Leader
    roll: Roll
    killed: bool


class LeaderKilled(Event):
    """`trapped`: he had to evade and had nowhere to go."""

    rule = "CC-WIN-1"
    headline = True
    at: Hex
    leader: Leader
    trapped: bool


class LeaderFled(Event):
    """He left the board over his own edge. `path` is empty if he stood on it."""

    rule = "CC-LEAD-8"
    headline = True
    leader: Leader
    start: Hex
    path: tuple[Hex, ...]


class LeaderFreed(Event):
    rule = "TH-XERX-1"
    at: Hex
    leader: Leader


class BannersWon(Event):
    rule = "CC-WIN-1"
    seat: str
    banners: int
    total: int
    prize: Prize


EVENT_TYPES = event_types(__name__)
