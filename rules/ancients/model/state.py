"""A battle at a stop, as plain data. Whatever sits inside its lists and dicts is immutable."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeVar

from rules.ancients.model.cards import CARDS, PLAIN_ORDER, Card, CardRules, Kind
from rules.ancients.model.faces import Face
from rules.ancients.model.hexes import NEIGHBOURS, Hex, Strip
from rules.ancients.model.scenario import NO_HERO, Army, Hero, Scenario
from rules.ancients.model.terrain import CLEAR, Terrain, Tile
from rules.ancients.model.troops import Troop
from rules.core import Verdict
from rules.core.agenda import InPlay

T = TypeVar("T")

_MOUNTED = Kind.MOUNTED


class Unit(NamedTuple):
    seat: str
    code: str
    """Its group, in its army's `troops`."""
    blocks: int


class Leader(NamedTuple):
    seat: str
    name: str
    tied: bool = False
    """He cannot yet leave his unit (TH-XERX-1)."""


class Piece(NamedTuple):
    """What can take an order: the unit in a hex, or the leader there."""

    at: Hex
    leader: bool = False


class Fate(StrEnum):
    KILLED = "killed"
    FLED = "fled"


class Play(NamedTuple):
    """The card played for a turn."""

    seat: str
    card: Card
    acts_as: Card | None
    """The card itself, or what a Counter Attack became: None if it had nothing to copy."""
    command: int
    fallback: bool = False
    """The side has none of the pieces that the card names, and orders any one unit instead."""
    confined: tuple[Strip, ...] = ()
    """Where the leader of a copied Leadership Any Section must stand."""
    faces: tuple[Face, ...] = ()
    """The dice of I Am Spartacus, or those of Rally that are still unspent."""
    picked: tuple[Piece, ...] = ()
    """The pieces ordered so far, where they stood at the time."""
    led_from: tuple[Strip, ...] = ()
    """Where a leadership card was used, for a Counter Attack to follow."""

    @property
    def rules(self) -> CardRules:
        """What the ordered units may do."""
        return PLAIN_ORDER if self.fallback or self.acts_as is None else CARDS[self.acts_as]


class Order(NamedTuple):
    """What an ordered unit has done with its order."""

    start: Hex
    """Where it stood when it was ordered."""
    may_move: bool = True
    moved: int = 0
    halted: bool = False
    """Terrain ended its move."""
    battles: int = 0
    done: bool = False
    """It can battle no more this turn."""


class Combat(NamedTuple):
    """The shot or attack being fought out. `attacker` follows the unit as it advances."""

    attacker: Hex
    target: Hex
    bonus: bool = False
    struck_first: bool = False
    fierce: tuple[Hex, ...] = ()
    """Those of the two that began it with the fury of full strength (CC-WAR-2)."""


class Stage(StrEnum):
    """Something that remains to be done. Those down to DISCARD are the kinds of decision."""

    CARD = "card"
    ORDER = "order"
    RALLY = "rally"
    MOVE = "move"
    BATTLE = "battle"
    SECOND_MOVE = "second_move"
    DEFEND = "defend"
    FIRST_STRIKE = "first_strike"
    EVADE = "evade"
    FLAGS = "flags"
    RAMPAGE = "rampage"
    RETREAT = "retreat"
    ESCAPE = "escape"
    BATTLE_BACK = "battle_back"
    ADVANCE = "advance"
    RIDE_ON = "ride_on"
    BONUS = "bonus"
    DISCARD = "discard"
    DEAL = "deal"
    BEGIN_TURN = "begin_turn"
    ATTACK = "attack"
    AFTERMATH = "aftermath"
    END_COMBAT = "end_combat"
    END_TURN = "end_turn"


class Task(NamedTuple):
    """A stage, with the seat that takes it and the hex of the piece concerned."""

    stage: Stage
    seat: str
    at: Hex = ""
    flags: int = 0
    """The flags rolled (FLAGS), or those that were not ignored (RETREAT)."""
    sheltered: bool = False
    """Terrain lets the unit ignore a flag from this roll."""
    checked: bool = False
    """Its leader has had his check for this roll (CC-LEAD-4)."""
    fierce: bool = False
    """The unit met this roll with the fury of full strength (CC-WAR-2)."""
    shying: bool = False
    """The roll was between elephants and horses, in close combat (CC-ELE-3)."""
    hexes: tuple[Hex, ...] = ()
    """Those that a RAMPAGE has yet to reach."""


@dataclass(slots=True)
class Position:
    """All that everyone may know. The rules' questions take this, so they also answer for views."""

    scenario: Scenario
    outflanking: bool
    tiles: dict[Hex, Tile]
    units: dict[Hex, Unit]
    leaders: dict[Hex, Leader]
    banners: dict[str, int]
    command: dict[str, int]
    """Each side's hand limit."""
    reserves: dict[str, tuple[str, ...]]
    """The types still off the board."""
    lost: dict[str, tuple[str, ...]]
    """The types of the units wiped out."""
    fates: dict[str, Fate]
    """The leaders who are gone, by name."""
    discards: list[Card]
    turn: int
    """Both sides play once in a turn."""
    active: str
    """Whose card turn it is or, at the stop after one, was."""
    last_banner_turn: int
    play: Play | None
    last_play: Play | None
    orders: dict[Hex, Order]
    """The ordered units, by where they now stand."""
    leader_orders: list[Hex]
    """The leaders who have an order of their own and have not moved yet."""
    combat: Combat | None
    stack: list[Task]
    """What remains to be done, last first."""
    verdict: Verdict | None
    looted: tuple[Hex, ...] | None = field(default=None, kw_only=True)
    """The camps looted. None in a battle saved without it: ask `banners.camps_looted`."""
    abandoned: tuple[Unit, ...] = field(default=(), kw_only=True)
    """The units that are gone, but gave no banner (CC-HWM-1)."""

    def army(self, seat: str) -> Army:
        return self.scenario.armies[seat]

    def troop(self, unit: Unit) -> Troop:
        return self.scenario.armies[unit.seat].troops[unit.code]

    def hero(self, at: Hex) -> Hero:
        """What the leader in a hex, if any, does for his unit."""
        leader = self.leaders.get(at)
        return self.scenario.commanders[leader.name].hero if leader else NO_HERO

    def terrain(self, at: Hex) -> Terrain:
        return self.tiles.get(at, CLEAR).terrain

    def holder(self, at: Hex) -> str | None:
        """The seat that has a piece in a hex."""
        piece = self.units.get(at) or self.leaders.get(at)
        return piece.seat if piece else None

    def in_contact(self, at: Hex, seat: str) -> bool:
        """Whether a unit of the other side is beside a hex."""
        units = self.units
        for near in NEIGHBOURS[at]:  # noqa: SIM110 - any() takes twice as long
            if near in units and units[near].seat != seat:
                return True
        return False

    def awaits(self, *stages: Stage) -> bool:
        """Whether any of these stages is still to come."""
        return any(task.stage in stages for task in self.stack)

    @property
    def card_rules(self) -> CardRules:
        return self.play.rules if self.play else PLAIN_ORDER

    def card_for(self, troop: Troop) -> CardRules:
        """What an ordered unit may do. It may be the fall-back that its side chose (CX-OPT-20)."""
        rules = self.play.rules if self.play else PLAIN_ORDER
        return PLAIN_ORDER if rules.kind is _MOUNTED and not _MOUNTED.covers(troop) else rules

    def copy_as(self, kind: Callable[..., T], *more: object) -> T:
        """A position, state or view made of a copy of each public field, and then `more`."""
        return kind(
            self.scenario,
            self.outflanking,
            self.tiles.copy(),
            self.units.copy(),
            self.leaders.copy(),
            self.banners.copy(),
            self.command.copy(),
            self.reserves.copy(),
            self.lost.copy(),
            self.fates.copy(),
            self.discards.copy(),
            self.turn,
            self.active,
            self.last_banner_turn,
            self.play,
            self.last_play,
            self.orders.copy(),
            self.leader_orders.copy(),
            self.combat,
            self.stack.copy(),
            self.verdict,
            *more,
            looted=self.looted,
            abandoned=self.abandoned,
        )


@dataclass(slots=True)
class Battle(Position, InPlay[Task]):
    """The whole truth."""

    hands: dict[str, tuple[Card, ...]]
    deck: list[Card]
    """Kept sorted: it has no order, because each draw is a secret roll."""
    at_once: bool = field(default=False, compare=False, repr=False, kw_only=True)
    """Simultaneous losses are being taken, so nobody has won yet."""

    @property
    def tasks(self) -> list[Task]:
        return self.stack

    def seat_for(self, task: Task) -> str:
        return task.seat
