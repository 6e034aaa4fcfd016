"""What a scenario fixes: the board, the powers, the special rules and how to win.

Spaces, powers, seats and leaders are referred to by id. Names and texts are an author's own words.
"""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from rules.core import Seat, Verdict
from rules.core.names import Names
from rules.peloponnesian.model.board import Bits, Board
from rules.peloponnesian.model.troops import Troops, Unit

# A verdict's condition is one of these, or the id of a `Victory`.
STALEMATE = "stalemate"
SURRENDER = "surrender"
MUTUAL_SURRENDER = "mutual-surrender"


class Area(NamedTuple):
    """Some spaces, with a name that fits a sentence: "the Peloponnese"."""

    name: str
    spaces: tuple[str, ...]
    bits: Bits


@dataclass(frozen=True, slots=True)
class Leader:
    id: str
    name: str
    aliases: tuple[str, ...]
    power: str
    tactics: int
    strategy: int
    city: str
    """Where he is placed when drawn."""
    starts_at: str | None


@dataclass(frozen=True, slots=True)
class HomeRoute:
    """A row of a power's going-home table (PW-HOME-5 to 7)."""

    units: tuple[Unit, ...]
    to: tuple[str, ...]
    evenly: bool
    """What the destinations receive may differ by at most 1. Otherwise the player is free."""
    otherwise: tuple[str, ...]
    """If no destination is usable, the first of these that is."""
    nationals_to: str | None
    """Where national SPs may go instead, before the rest are shared."""


@dataclass(frozen=True, slots=True)
class Power:
    id: str
    name: str
    """As a heading: "Sparta", "Alliance"."""
    phrase: str
    """Inside a sentence: "Sparta", "the Alliance"."""
    adjective: str
    nationals: str
    """What its national SPs are called: the Alliance's are "Athenian"."""
    seat: str
    colour: str | None
    """As "#rrggbb", if the author chose one."""
    treasury: int
    bellicosity: int
    sci: int
    homes: tuple[str, ...]
    coalition: tuple[str, ...]
    spaces: tuple[str, ...]
    forces: Mapping[str, Troops]
    first_leader: str
    """His strategic rating sets the order of the first turn."""
    going_home: tuple[HomeRoute, ...]
    land_cost: int
    """Talents to activate one national hoplite or cavalry SP."""
    hoplite_bonus: int
    naval_bonus: int
    home_bonus: int
    """Added in a land battle at its capital, before which it also draws a leader."""
    refuge: tuple[str, ...]
    """Where its leaders may appear while an enemy holds its capital (PW-RT-18)."""
    forbidden: Area | None
    """Where it may not go (PW-RT-5)."""

    @property
    def capital(self) -> str:
        return self.homes[0]

    @property
    def barred(self) -> tuple[str, ...]:
        return self.forbidden.spaces if self.forbidden else ()


@dataclass(frozen=True, slots=True)
class LongWalls:
    power: str
    city: str
    port: str


@dataclass(frozen=True, slots=True)
class Reinforcement:
    """A leader who starts out of play and can be summoned once (PW-CW-6, 7)."""

    leader: str
    power: str
    vp_cost: int
    space: str
    port: str | None
    """Where his ships appear, if not with him."""
    troops: Troops
    after: str | None
    """The leader who must have been summoned first."""
    needs_control: bool
    """His power must control the space. Otherwise it need only be free of enemy SPs."""


class Conquest(NamedTuple):
    """Taking by arms any space in `area` that `victim` controls."""

    victim: str
    area: Area


@dataclass(frozen=True, slots=True)
class NorthernStates:
    """Neutrals who join a power once, and may leave at the end of any turn (PW-RT-8, 9)."""

    name: str
    spaces: tuple[str, ...]
    joins: str
    after: tuple[Conquest, ...]
    talents: int
    forces: Mapping[str, Troops]
    leaves_on: int
    """The lowest die on which they leave."""
    withdraws: Troops


@dataclass(frozen=True, slots=True)
class RevoltTable:
    """Revolts that a power's losses set off (PW-RT-10 to 12). A power has at most one table."""

    power: str
    title: str
    favours: str
    area: Area
    at: tuple[int, ...] | None
    """The counts of losses that each bring a roll, or None for every loss."""
    lists: Mapping[str, Mapping[int, str]]
    """The space for each total of two dice: under "Even" and "Odd", or in one list under ""."""

    def rolls_earned(self, losses: int) -> int:
        return losses if self.at is None else bisect(self.at, losses)

    def loss_for_roll(self, rolls_made: int) -> int | None:
        """The count of losses that brings the next roll, if there is to be one."""
        if self.at is None:
            return rolls_made + 1
        return self.at[rolls_made] if rolls_made < len(self.at) else None


@dataclass(frozen=True, slots=True)
class Helots:
    """The revolt of `power`'s serfs when `roused_by` occupies all their spaces (PW-REB-7)."""

    power: str
    roused_by: str
    spaces: tuple[str, ...]


class Measure(StrEnum):
    SPACES = "spaces"
    TREASURY = "treasury"
    BELLICOSITY = "bellicosity"


@dataclass(frozen=True, slots=True)
class Requirement:
    """One part of a victory condition: a measure of some powers, added up, against a target."""

    measure: Measure
    powers: tuple[str, ...]
    area: Area | None
    target: int
    at_most: bool
    gains_advice: str
    """If set, why a table might count only the spaces gained since the start (PW-RT-14)."""

    def is_met_by(self, value: int) -> bool:
        return value <= self.target if self.at_most else value >= self.target


@dataclass(frozen=True, slots=True)
class Victory:
    id: str
    seat: str
    title: str
    needs: tuple[Requirement, ...]
    epilogue: str


class Balance(NamedTuple):
    """More ways to win, for a table that chooses the house rule (PW-RT-19)."""

    advice: str
    victories: tuple[Victory, ...]


@dataclass(frozen=True, eq=False)
class Scenario:
    id: str
    title: str
    briefing: str
    turns: int
    first_year: int | None
    """The year BC in which the first turn opens. A turn is three years."""
    board: Board
    seats: tuple[Seat, ...]
    powers: Mapping[str, Power]
    leaders: Mapping[str, Leader]
    victories: tuple[Victory, ...]
    """As written. `house_rules.victories` gives those in force."""
    balance: Balance | None
    epilogues: Mapping[str, str]
    """For `STALEMATE`, `SURRENDER` and `MUTUAL_SURRENDER`."""
    bystanders: str
    """Who gains when nobody wins: "Persia"."""
    revenue: int
    """Talents a turn for each space controlled."""
    surrender: bool
    rebellion_phase: bool
    partners: tuple[str, ...]
    """Two powers in a loose alliance, or none. On separate seats they may attack each other."""
    isthmus: tuple[str, ...]
    """Its two ends, if they are in play (PW-MOV-7, PW-INT-4)."""
    chokepoints: tuple[str, ...]
    long_walls: LongWalls | None
    helots: Helots | None
    northern_states: NorthernStates | None
    reinforcements: Mapping[str, Reinforcement]
    """By leader."""
    revolt_tables: Mapping[str, RevoltTable]
    """By the power whose spaces revolt."""

    def epilogue(self, verdict: Verdict) -> str:
        for victory in self.every_victory:
            if victory.id == verdict.condition:
                return victory.epilogue
        if verdict.winners or verdict.condition == MUTUAL_SURRENDER:
            return self.epilogues.get(verdict.condition, "")
        return self.epilogues[STALEMATE]

    def partner(self, power: str) -> str | None:
        if power not in self.partners:
            return None
        return self.partners[1 - self.partners.index(power)]

    @cached_property
    def every_victory(self) -> tuple[Victory, ...]:
        return self.victories + (self.balance.victories if self.balance else ())

    @cached_property
    def power_names(self) -> Names[str]:
        powers = self.powers.values()
        return Names("power", {p.id: (p.name, p.id, p.phrase, p.adjective) for p in powers})

    @cached_property
    def leader_names(self) -> Names[str]:
        return Names("leader", {n.id: (n.name, *n.aliases) for n in self.leaders.values()})

    @cached_property
    def partners_may_feud(self) -> bool:
        return len({self.powers[power].seat for power in self.partners}) > 1

    @cached_property
    def sharing_a_seat(self) -> frozenset[str]:
        seats = [power.seat for power in self.powers.values()]
        return frozenset(power.id for power in self.powers.values() if seats.count(power.seat) > 1)

    @cached_property
    def homes(self) -> frozenset[str]:
        return frozenset(space for power in self.powers.values() for space in power.homes)

    @cached_property
    def coalition(self) -> frozenset[str]:
        return frozenset(space for power in self.powers.values() for space in power.coalition)

    @cached_property
    def gates(self) -> Bits:
        """The spaces whose control opens or closes a way for troops."""
        return self.board.bits(self.chokepoints + self.isthmus)

    @cached_property
    def passages(self) -> frozenset[str]:
        return frozenset(s.id for s in self.board.spaces.values() if s.passage_only)

    @cached_property
    def leaders_of(self) -> Mapping[str, tuple[str, ...]]:
        return {
            power: tuple(leader.id for leader in self.leaders.values() if leader.power == power)
            for power in self.powers
        }
