"""A game in progress, as plain data, and the simplest questions that can be asked of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from rules.core import Event, Verdict
from rules.core.agenda import InPlay
from rules.peloponnesian.model.actions import Question
from rules.peloponnesian.model.holdings import Holdings
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.terms import Duty, HelotRevolt, North, Segment
from rules.peloponnesian.model.troops import NO_TROOPS, UNITS, Troops, Unit

_MOBILE = tuple(unit for unit in UNITS if unit is not Unit.GUARD)
_remembered = lru_cache(maxsize=2048)


class Stage(StrEnum):
    """Work that the engine does by itself."""

    OPEN_SEGMENT = auto()
    CLOSE_SEGMENT = auto()
    DRAW_LEADER = auto()
    SET_ORDER = auto()
    NEXT_POWER = auto()
    AUGURIES = auto()
    MOVE = auto()
    NEXT_BATTLE = auto()
    NEXT_SIEGE = auto()
    EMPTY_BOX = auto()
    SETTLE = auto()
    QUELL = auto()
    NORTH_LEAVES = auto()
    CLOSE_TURN = auto()


class Task(NamedTuple):
    """Something that remains to be done or asked."""

    stage: Stage | Question
    power: str = ""
    detail: str = ""


to_do = lru_cache(maxsize=1024)(Task)
"""The same as `Task`, but quicker for one that has been made before."""


class Force(NamedTuple):
    """All of one power's SPs in one space (PW-PCS-5)."""

    troops: Troops
    activated: Troops = NO_TROOPS
    aimed: bool = False
    """An Expedition came here as its objective this turn (PW-SGE-3)."""

    @property
    def available(self) -> Troops:
        """The SPs that can still be activated."""
        fresh = self.troops if self.activated is NO_TROOPS else self.troops.minus(self.activated)
        return fresh.only(_MOBILE) if fresh.guard else fresh

    @_remembered
    def plus(self, troops: Troops, activated: bool) -> "Force":
        spent = self.activated.plus(troops) if activated else self.activated
        return Force(self.troops.plus(troops), spent, self.aimed)

    @_remembered
    def minus(self, troops: Troops, fresh: bool) -> "Force | None":
        """What is left, if anything. Activated SPs go first (PW-PCS-8), unless only `fresh` do."""
        spent = self.activated if fresh else self.activated.minus(self.activated.common(troops))
        return Force(left, spent, self.aimed) if (left := self.troops.minus(troops)) else None


class Posting(NamedTuple):
    """A leader's duty, and his space if he is standing on the map."""

    duty: Duty
    space: str | None = None


IN_THE_CUP, IN_THE_BOX, MARCHING = map(Posting, (Duty.CUP, Duty.BOX, Duty.MARCHING))


class Hostages(NamedTuple):
    holder: str
    giver: str
    taken: int
    """The turn in which they were last taken."""


class Losses(NamedTuple):
    """A power's progress along its revolt table."""

    spaces: tuple[str, ...] = ()
    total: int = 0
    """The number of `spaces`, unless a GM has set it."""
    rolls: int = 0


class Watch(NamedTuple):
    """A seat's intention to intercept in one space: with a named Force, or its strongest."""

    seat: str
    power: str | None = None
    base: str | None = None


@dataclass(slots=True)
class Tracks:
    treasury: int
    bellicosity: int
    sci: int
    vp: int = 0


@dataclass(slots=True)
class Operation:
    """The operation under way and its Expedition. `leader` and `space` are "" at first."""

    power: str
    objective: str
    leader: str = ""
    space: str = ""
    troops: Troops = NO_TROOPS
    begun: bool = False
    """Something has been done since naming the leader, so it is too late to incite."""
    holding: bool = False
    """It activated SPs in its present space, and they hold it until it leaves (PW-CTL-11)."""
    goal: str | None = None
    """Where the present leg ends, or None while it is halted."""
    final: bool = False
    route: tuple[str, ...] = ()
    """The spaces still to be entered on this leg."""
    short_of_ships: bool = False
    """A loss in its present space has left it with more land SPs than it can carry."""
    trail: tuple[str, ...] = ()
    """Every space it has been in, from its start."""
    watches: dict[str, Watch] = field(default_factory=dict)
    declined: tuple[tuple[str, str], ...] = ()
    """The seats that will let it through a space on this leg, each with the space."""

    def copy(self) -> "Operation":
        return replace(self, watches=self.watches.copy())


class Homecoming(NamedTuple):
    """SPs being placed by the going-home table, and the places given one from the present row."""

    power: str
    troops: Troops
    sent: tuple[str, ...] = ()


@dataclass(slots=True, kw_only=True)
class Position:
    """Everything that is saved."""

    house_rules: dict[str, str]
    turn: int = 1
    segment: Segment = Segment.OPERATIONS
    agenda: list[Task]
    """What remains to be done. The last task is the next."""
    eventful: bool = False
    """Something has happened in this segment."""
    verdict: Verdict | None = None

    tracks: dict[str, Tracks]
    order: tuple[str, ...]
    active: str | None = None
    """The power whose turn to operate it is."""
    operated: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()

    owners: Mapping[str, str]
    rebels: Mapping[str, str] = field(default_factory=dict)
    captors: Mapping[str, str] = field(default_factory=dict)
    ravaged: tuple[str, ...] = ()
    sieges: dict[str, str] = field(default_factory=dict)

    forces: dict[str, dict[str, Force]]
    """By space, then by power in order of arrival. Neither level holds anything empty."""
    box: dict[str, Troops] = field(default_factory=dict)
    posts: dict[str, Posting]
    operation: Operation | None = None
    homecoming: Homecoming | None = None

    hostages: tuple[Hostages, ...] = ()
    feud: bool = False
    summoned: tuple[str, ...] = ()
    losses: dict[str, Losses]
    helots: HelotRevolt = HelotRevolt.NONE
    north: North = North.WAITING
    north_trigger: str | None = None
    """A conquest that is about to bring the northern states in."""
    north_owed: Troops = NO_TROOPS
    """What must still be disbanded as they leave."""


@dataclass(slots=True, kw_only=True)
class War(Position, InPlay[Task]):
    """A position with its scenario."""

    scenario: Scenario = field(repr=False)
    holdings: Holdings = field(default_factory=Holdings, compare=False, repr=False)
    """Kept true by the `set_` methods, and by `put` and `lift`."""

    def __post_init__(self) -> None:
        if self.holdings.controlled:  # A copy brings its own.
            return
        board = self.scenario.board
        for power in self.scenario.powers:
            manned = board.bits(space for space, here in self.forces.items() if power in here)
            self.holdings.add(power, manned)
        for space in board.spaces:
            self.holdings.assign(board.bit[space], self.controller(space), self.natural_side(space))

    tasks = property(attrgetter("agenda"))  # Every step reads it, and this needs no Python call.

    def schedule(self, *tasks: Task) -> None:
        self.agenda += tasks[::-1]

    def do_next(self, stage: Stage | Question, power: str = "") -> None:
        self.agenda.append(to_do(stage, power))

    def seat_for(self, task: Task) -> str:
        return self.scenario.powers[task.power].seat

    def tell(self, event: Event) -> None:
        self.log.append(event)
        self.eventful = True

    @property
    def expedition(self) -> Operation:
        assert self.operation is not None
        return self.operation

    def seat(self, power: str) -> str:
        return self.scenario.powers[power].seat

    def place_name(self, space: str) -> str:
        return self.scenario.board.spaces[space].name

    def power_name(self, power: str | None) -> str:
        """As it reads inside a sentence."""
        return self.scenario.powers[power].phrase if power else "nobody"

    def leader_name(self, leader: str) -> str:
        return self.scenario.leaders[leader].name

    # Friends and enemies (PW-RT-3, 6)

    def friends(self, power: str) -> tuple[str, ...]:
        """The power itself, and its partner unless they are feuding."""
        partners = self.scenario.partners
        return partners if power in partners and not self.feud else (power,)

    def hostile(self, power: str, other: str | None) -> bool:
        return other is not None and other != power and other not in self.friends(power)

    # Spaces (PW-CTL-1 to 3, 9)

    def natural_side(self, space: str) -> str | None:
        owner = self.owners.get(space)
        return owner and self.rebels.get(space, owner)

    def controller(self, space: str) -> str | None:
        if space in self.captors:
            return self.captors[space]
        return self.natural_side(space) if space in self.rebels else self.owners.get(space)

    def controlled(self, power: str) -> list[str]:
        return self.scenario.board.among(self.holdings.controlled[power])

    def set_owner(self, space: str, power: str | None) -> None:
        self.owners = _marked(self.owners, space, power)
        self._reassign(space)

    def set_rebels(self, space: str, favoured: str | None) -> None:
        self.rebels = _marked(self.rebels, space, favoured)
        self._reassign(space)

    def set_captor(self, space: str, power: str | None) -> None:
        self.captors = _marked(self.captors, space, power)
        self._reassign(space)

    def _reassign(self, space: str) -> None:
        bit = self.scenario.board.bit[space]
        self.holdings.release(bit)
        self.holdings.assign(bit, self.controller(space), self.natural_side(space))

    def fortified(self, space: str) -> bool:
        rebel_neutral = space in self.rebels and space not in self.owners
        return self.scenario.board.spaces[space].fortress and not rebel_neutral

    def closed(self, space: str) -> bool:
        """Whether it can only be crossed (PW-MOV-12)."""
        north = self.scenario.northern_states
        if north and space in north.spaces and self.north is not North.JOINED:
            return True
        return space in self.scenario.passages

    # Forces and leaders

    def troops(self, space: str, power: str) -> Troops:
        here = self.forces.get(space)
        return here[power].troops if here and power in here else NO_TROOPS

    def enemies_in(self, space: str, power: str) -> list[str]:
        enemies = []
        for other in self.forces.get(space, ()):
            if other != power and other not in self.friends(power):
                enemies.append(other)
        return enemies

    def leaders_in(self, space: str, power: str) -> list[str]:
        found = []
        for name in self.scenario.leaders_of[power]:
            if self.posts[name].space == space:
                found.append(name)
        return found

    def leaders_on(self, duty: Duty, power: str) -> list[str]:
        found = []
        for name in self.scenario.leaders_of[power]:
            if self.posts[name].duty is duty:
                found.append(name)
        return found

    def commander(self, leaders: Sequence[str]) -> str | None:
        """Of several leaders together, the worst tactician commands (PW-LDR-4)."""
        if len(leaders) < 2:
            return leaders[0] if leaders else None
        return min(leaders, key=lambda name: self.scenario.leaders[name].tactics)

    def copy(self) -> "War":
        return War(
            scenario=self.scenario,
            house_rules=self.house_rules.copy(),
            turn=self.turn,
            segment=self.segment,
            agenda=self.agenda.copy(),
            eventful=self.eventful,
            verdict=self.verdict,
            tracks={
                p: Tracks(t.treasury, t.bellicosity, t.sci, t.vp) for p, t in self.tracks.items()
            },
            order=self.order,
            active=self.active,
            operated=self.operated,
            passed=self.passed,
            owners=self.owners,
            rebels=self.rebels,
            captors=self.captors,
            holdings=self.holdings.copy(),
            ravaged=self.ravaged,
            sieges=self.sieges.copy(),
            forces={space: here.copy() for space, here in self.forces.items()},
            box=self.box.copy(),
            posts=self.posts.copy(),
            operation=self.operation and self.operation.copy(),
            homecoming=self.homecoming,
            hostages=self.hostages,
            feud=self.feud,
            summoned=self.summoned,
            losses=self.losses.copy(),
            helots=self.helots,
            north=self.north,
            north_trigger=self.north_trigger,
            north_owed=self.north_owed,
        )


def _marked(markers: Mapping[str, str], space: str, power: str | None) -> Mapping[str, str]:
    """They are replaced and never changed, so that copies of a war can share them."""
    if markers.get(space) == power:
        return markers
    changed = dict(markers)
    if power:
        changed[space] = power
    else:
        changed.pop(space, None)
    return changed
