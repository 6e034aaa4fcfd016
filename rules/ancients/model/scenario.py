"""A battle's set-up and special rules, as `scenarios.ancients` reads them from a file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.ancients.model.cards import Card
from rules.ancients.model.hexes import Edge, Hex
from rules.ancients.model.terrain import Tile
from rules.ancients.model.troops import Trait, Troop


class Hero(NamedTuple):
    """What a great captain does for the unit that he is with (CX-OPT-7)."""

    dice: int = 0
    march: bool = False
    """Foot may go two hexes with him, and attack."""


NO_HERO = Hero()


@dataclass(frozen=True, slots=True)
class Commander:
    """A leader, with the special rules that hang on him."""

    name: str
    seat: str
    start: Hex
    banners: int = 1
    """What his death is worth to the enemy."""
    sudden_death: bool = False
    """His death loses the battle (TH-WIN-3)."""
    flight_banners: int = 0
    """What his leaving the board is worth to the enemy (TH-WIN-2)."""
    flight_cards: int = 0
    """The cards that his leaving the board costs his own hand for good (TH-CARD-2)."""
    tied_until_blocks: int | None = None
    """He cannot leave his first unit until it is down to this many blocks (TH-XERX-1)."""
    hero: Hero = NO_HERO


@dataclass(frozen=True, slots=True)
class Army:
    """One side."""

    seat: str
    name: str
    home: Edge
    cards: int
    banners_to_win: int
    troops: Mapping[str, Troop]
    """Every type and group by its code, with this army's names and special rules."""
    units: Mapping[Hex, str]
    opening_cards: tuple[Card, ...] = ()
    """Cards that its first hand is sure to hold (TH-CARD-1)."""
    swords_hit: bool = True
    """False if no sword that it rolls ever hits (TH-PERS-1)."""
    helmet_limit: int | None = None
    """The most helmets that hit in one roll (TH-PERS-2)."""
    reserves: tuple[str, ...] = ()
    """Units off the board, each of which can replace a lost one of its type (TH-RESERVE)."""
    reserve_hexes: tuple[Hex, ...] = ()
    reserves_from_turn: int = 1


@dataclass(frozen=True, slots=True)
class Wall:
    """Rules for ramparts that replace the printed ones (TH-WALL)."""

    attack_penalty: int
    save_on: int
    """The least on a plain die that cancels a hit or flag from missiles."""
    saves_for: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Looting:
    """What happens when an enemy of `owner` enters a camp (TH-CAMP)."""

    owner: str
    banners: int
    cards: int
    blocks: int


@dataclass(frozen=True, slots=True)
class Scenario:
    id: str
    title: str
    briefing: str
    epilogues: Mapping[str, str]
    """By the winner's seat, or "nobody". Any may be missing."""
    armies: Mapping[str, Army]
    """By seat. The first moves first."""
    commanders: Mapping[str, Commander]
    """By name."""
    tiles: Mapping[Hex, Tile]
    """Every hex that is not clear."""
    wall: Wall | None = None
    looting: Looting | None = None
    leaders_cross_broken_ground: bool = False
    outflanking: bool = False
    stalemate_turns: int = 200
    """The battle is drawn after this many turns without a banner (CC-WIN-3)."""

    def fields(self, trait: Trait) -> bool:
        """Whether either army brings units with a trait."""
        return any(
            trait in army.troops[code].traits
            for army in self.armies.values()
            for code in (*army.units.values(), *army.reserves)
        )

    def enemy_of(self, seat: str) -> str:
        first, second = self.armies
        return second if seat == first else first
