"""The war as anyone may see it. This game has no secrets, so every seat gets the same view.

Exact chances are in `odds`, and the look ahead for a drafted operation is in `forecast`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.core import Decision
from rules.peloponnesian.model.actions import Question
from rules.peloponnesian.model.house_rules import freed_after
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import SEGMENT_NAMES, Duty
from rules.peloponnesian.model.troops import NO_TROOPS, Troops
from rules.peloponnesian.operations.costs import cost
from rules.peloponnesian.position.victory import Goal, goals
from rules.peloponnesian.position.zones import Threat, open_threats, powers_covering


@dataclass(frozen=True, slots=True)
class ForceView:
    """One power's SPs and leaders in one space. A leader can stand there with no SPs."""

    space: str
    power: str
    troops: Troops
    available: Troops
    """The SPs that can still be activated this turn."""
    leaders: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SpaceView:
    id: str
    owner: str | None
    controller: str | None
    captor: str | None
    in_rebellion: bool
    rebels_favour: str | None
    fortified: bool
    ravaged: bool
    besieger: str | None
    closed: bool
    """It can only be crossed: a passage, or a northern state while neutral."""
    forces: tuple[ForceView, ...]


@dataclass(frozen=True, slots=True)
class PowerView:
    id: str
    treasury: int
    bellicosity: int
    sci: int
    vp: int
    spaces: int
    passed: bool
    box: Troops
    """Its SPs that are off the map, going home."""


@dataclass(frozen=True, slots=True)
class HostagesView:
    holder: str
    giver: str
    until: int | None
    """The turn at whose end they are freed, or None for never."""


@dataclass(frozen=True, slots=True)
class RevoltView:
    """A power's progress along its revolt table."""

    power: str
    lost: tuple[str, ...]
    count: int
    rolls: int
    losses_to_next_roll: int | None


class WarView:
    """A snapshot. `war` is its own copy of the position, to be read and never changed."""

    def __init__(self, war: War, decision: Decision | None) -> None:
        self.war = war
        self.scenario = war.scenario
        self.board = war.scenario.board
        self.verdict = war.verdict

        self.turn = war.turn
        self.segment = war.segment
        self.segment_name = SEGMENT_NAMES[war.segment]
        self.order = war.order
        self.active = war.active
        """The power whose turn to operate it is, in the Operations segment."""

        self.decision = decision
        self.asked = war.agenda[-1].power if decision else None
        """The power that the decision is for."""
        self.operation = war.operation
        self.homecoming = war.homecoming
        self.disbanding = war.north_owed
        """What must still be disbanded: the numbers are in its national fields."""

        self.leaders = war.posts
        """A marching leader has no space here: he is at `operation.space`."""
        self.summoned = war.summoned
        self.feud = war.feud
        self.north = war.north
        self.helots = war.helots

    def __reduce__(self) -> tuple[type["WarView"], tuple[War, Decision | None]]:
        """All the rest is quicker to work out again than to send."""
        return WarView, (self.war, self.decision)

    @cached_property
    def powers(self) -> Mapping[str, PowerView]:
        return {power: self._power(power) for power in self.scenario.powers}

    @cached_property
    def spaces(self) -> Mapping[str, SpaceView]:
        return {space: self._space(space) for space in self.board.spaces}

    @cached_property
    def forces(self) -> tuple[ForceView, ...]:
        """Every stack on the map, apart from the Expedition."""
        return tuple(force for space in self.spaces.values() for force in space.forces)

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        return goals(self.war)

    @cached_property
    def hostages(self) -> tuple[HostagesView, ...]:
        war = self.war
        return tuple(HostagesView(h.holder, h.giver, freed_after(war, h)) for h in war.hostages)

    @cached_property
    def revolts(self) -> Mapping[str, RevoltView]:
        return {power: self._revolts(power) for power in self.scenario.revolt_tables}

    @cached_property
    def threats(self) -> tuple[Threat, ...]:
        """The chances to intercept that the pending decision is about, in route order."""
        if self.decision and self.decision.kind == Question.INTERCEPT:
            return tuple(open_threats(self.war, self.decision.seat))
        return ()

    @property
    def stationing(self) -> str | None:
        """The leader whom the pending decision is to place."""
        if self.decision and self.decision.kind == Question.STATION:
            return self.war.agenda[-1].detail
        return None

    def ready_leaders(self, power: str) -> list[str]:
        return self.war.leaders_on(Duty.READY, power)

    def hostile(self, power: str, other: str | None) -> bool:
        return self.war.hostile(power, other)

    def covering(self, space: str) -> list[str]:
        """The powers that have a space in their zone of influence."""
        covering = powers_covering(self.war, space)
        return [power for power in self.scenario.powers if power in covering]

    def cost(self, power: str, troops: Troops) -> int:
        """The talents needed to activate these SPs."""
        return cost(self.war, power, troops)

    def _power(self, power: str) -> PowerView:
        war, tracks = self.war, self.war.tracks[power]
        box = war.box.get(power, NO_TROOPS)
        if war.homecoming and war.homecoming.power == power:
            box = box.plus(war.homecoming.troops)
        return PowerView(
            id=power,
            treasury=tracks.treasury,
            bellicosity=tracks.bellicosity,
            sci=tracks.sci,
            vp=tracks.vp,
            spaces=len(war.controlled(power)),
            passed=power in war.passed,
            box=box,
        )

    def _space(self, space: str) -> SpaceView:
        war = self.war
        return SpaceView(
            id=space,
            owner=war.owners.get(space),
            controller=war.controller(space),
            captor=war.captors.get(space),
            in_rebellion=space in war.rebels,
            rebels_favour=war.natural_side(space) if space in war.rebels else None,
            fortified=war.fortified(space),
            ravaged=space in war.ravaged,
            besieger=war.sieges.get(space),
            closed=war.closed(space),
            forces=self._forces(space),
        )

    @cached_property
    def _leading(self) -> dict[str | None, list[str]]:
        """The powers that have a leader in each space."""
        powers: dict[str | None, list[str]] = {}
        for leader, post in self.war.posts.items():
            powers.setdefault(post.space, []).append(self.scenario.leaders[leader].power)
        return powers

    def _forces(self, space: str) -> tuple[ForceView, ...]:
        war, here = self.war, self.war.forces.get(space, {})
        led = self._leading.get(space, ())
        if not here and not led:
            return ()
        return tuple(
            ForceView(
                space,
                power,
                war.troops(space, power),
                here[power].available if power in here else NO_TROOPS,
                tuple(war.leaders_in(space, power)) if power in led else (),
            )
            for power in dict.fromkeys((*here, *led))
        )

    def _revolts(self, power: str) -> RevoltView:
        spaces, total, rolls = self.war.losses[power]
        due_at = self.scenario.revolt_tables[power].loss_for_roll(rolls)
        return RevoltView(power, spaces, total, rolls, due_at and max(due_at - total, 0))
