"""A position as the general sees it: who is camped where, who besieges, and who can still move."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.peloponnesian.combat.siege import ODDS_TO_INVEST, ODDS_TO_SALLY, must_besiege
from rules.peloponnesian.general.hosts import Host, Parts, duel, host_of
from rules.peloponnesian.model.board import Terrain
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Duty
from rules.peloponnesian.model.troops import FLEET, LAND, NO_TROOPS, Troops, combined
from rules.peloponnesian.operations.costs import hire
from rules.peloponnesian.operations.operations import shielded
from rules.peloponnesian.position.leaders import middling
from rules.peloponnesian.position.zones import zone_of

_WITH_SHIPS = 0.6
"""The chance that an army can bring its ships along."""


class Camp(NamedTuple):
    """One side's troops in a space."""

    space: str
    host: Host
    reach: frozenset[str]
    """Its zone in the Combat Phase."""
    watch: frozenset[str]
    """Where it could intercept."""
    across: tuple[str, ...]
    """The other end of the Isthmus, if it would need no roll there (PW-INT-4)."""

    @property
    def power(self) -> str:
        return self.host.powers[0]

    def faces(self, other: "Camp") -> bool:
        return other.space in self.reach or self.space in other.reach


@lru_cache(maxsize=8192)
def camp_of(
    scenario: Scenario, friends: tuple[str, ...], space: str, parts: Parts, tactics: int | None
) -> Camp:
    troops = combined(each for _, each in parts)
    across = scenario.isthmus if space in scenario.isthmus and troops.land else ()
    return Camp(
        space,
        host_of(scenario, parts, tactics, space),
        zone_of(scenario, friends, troops, space, in_combat=True),
        zone_of(scenario, friends, troops, space, in_combat=False).union(across, [space]),
        tuple(end for end in across if end != space),
    )


def worse(tactics: int | None, other: int | None) -> int | None:
    """Of two leaders, either of whom may be missing, the one who commands (PW-LDR-4)."""
    if tactics is None or other is None:
        return other if tactics is None else tactics
    return min(tactics, other)


class Walls(NamedTuple):
    """A fortress, as it stands against one power (PW-SGE-2, 3, 6, 7, PW-SC-5)."""

    long: bool
    supplied: bool
    """It cannot fall while its port is held."""

    def invested(self, army: Host, garrison: Host | None) -> bool:
        if not army.led or garrison is None:
            return army.led
        if self.long and garrison.land - army.land < ODDS_TO_SALLY:
            return True
        return not garrison.led and army.total - garrison.total >= ODDS_TO_INVEST

    def fall(self, army: Host, garrison: Host | None) -> float:
        """The chance that a siege succeeds."""
        if self.supplied or (garrison and garrison.fleet > army.fleet):
            return 0.0
        return min(max(3 + army.tactics, 0), 6) / 6


def walls_against(war: War, space: str, power: str) -> Walls | None:
    """None if the space can be won without a siege."""
    if not must_besiege(war, space, power):
        return None
    walls = war.scenario.long_walls
    if walls is None or space not in (walls.city, walls.port):
        return Walls(long=False, supplied=False)
    held = war.controller(walls.port) in war.friends(walls.power)
    return Walls(long=True, supplied=held and space == walls.city)


class Reserve(NamedTuple):
    """What a power can still do this turn."""

    troops: Troops
    operations: int


class Blow(NamedTuple):
    """A power's whole reserve, as it would fall on one space."""

    army: Host
    walls: Walls | None
    coastal: bool

    def chance(self, garrison: Host | None) -> float:
        """Of taking the space."""
        overland = self._takes(self.army._replace(fleet=0), garrison)
        if garrison and garrison.fleet and self.army.fleet and self.coastal:
            return max(overland, _WITH_SHIPS * self._takes(self.army, garrison))
        return overland

    def _takes(self, army: Host, garrison: Host | None) -> float:
        if self.walls:
            return self.walls.invested(army, garrison) * self.walls.fall(army, garrison)
        if garrison is None:
            return float(army.total > 0)
        return odds.wins if (odds := duel(army, garrison)) else 0.0


class Field:
    def __init__(self, war: War) -> None:
        self.war, scenario = war, war.scenario
        self.leaders: dict[tuple[str, str], list[str]] = {}
        """By space and power."""
        self.unused: dict[str, list[str]] = {power: [] for power in war.order}
        for name, (duty, space) in war.posts.items():
            if space:
                self.leaders.setdefault((space, scenario.leaders[name].power), []).append(name)
            if duty is Duty.READY or duty is Duty.CUP:
                self.unused[scenario.leaders[name].power].append(name)
        self.rallies = {
            (power.capital, power.id): scenario.leaders[middling(war, cup)].tactics
            for power in scenario.powers.values()
            if power.home_bonus and (cup := war.leaders_on(Duty.CUP, power.id))
        }
        """The tactics of the leader that a capital would draw before a battle (PW-BAT-4)."""
        self.camps = {space: self._camps(space) for space in war.forces}

    def tactics(self, space: str, power: str, without: str = "") -> int | None:
        """Those of whoever would command a power's Force in a space."""
        tactics = self.rallies.get((space, power))
        for name in self.leaders.get((space, power), ()):
            if name != without:
                tactics = worse(tactics, self.war.scenario.leaders[name].tactics)
        return tactics

    def _camps(self, space: str) -> list[Camp]:
        war = self.war
        sides: dict[tuple[str, ...], tuple[Parts, int | None]] = {}
        for power, force in war.forces[space].items():
            parts, tactics = sides.get(friends := war.friends(power), ((), None))
            tactics = worse(tactics, self.tactics(space, power))
            sides[friends] = (*parts, (power, force.troops)), tactics
        return [camp_of(war.scenario, friends, space, *side) for friends, side in sides.items()]

    def opposing(self, camp: Camp) -> Camp | None:
        """The enemy who shares its space."""
        for other in self.camps[camp.space]:
            if other is not camp:
                return other
        return None

    def blow(self, power: str, space: str) -> Blow | None:
        """None if a power cannot march on the space this turn."""
        war, scenario = self.war, self.war.scenario
        if power not in self.reserves or space in scenario.powers[power].barred:
            return None
        if war.hostages and space in shielded(war, power):
            return None
        tactics = scenario.leaders[middling(war, self.unused[power])].tactics
        return Blow(
            host_of(scenario, ((power, self.reserves[power].troops),), tactics),
            walls_against(war, space, power),
            scenario.board.spaces[space].terrain is not Terrain.LAND,
        )

    def relief(self, space: str, attacker: str) -> Host | None:
        """A space's garrison, if its natural side sent all that it has in hand."""
        war, power = self.war, self.war.natural_side(space)
        if not power or power not in self.reserves or not war.hostile(attacker, power):
            return None
        here = war.forces.get(space, {}).get(power)
        staying = here.troops.minus(here.available) if here else NO_TROOPS
        troops = staying.plus(self.reserves[power].troops.only(LAND))
        tactics = war.scenario.leaders[middling(war, self.unused[power])].tactics
        return host_of(war.scenario, ((power, troops),), tactics, space)

    @cached_property
    def sieges(self) -> dict[str, tuple[Camp, float]]:
        """Each besieger, and his chance if he is not driven off first."""
        sieges = {}
        for space, camps in self.camps.items():
            for camp in camps:
                if camp.host.led and (walls := walls_against(self.war, space, camp.power)):
                    garrison = (enemy := self.opposing(camp)) and enemy.host
                    if walls.invested(camp.host, garrison):
                        sieges[space] = camp, walls.fall(camp.host, garrison)
        return sieges

    @cached_property
    def blockade(self) -> tuple[Camp, Camp] | None:
        """Who besieges the Long Walls' city, and who holds the port without which he must fail."""
        walls = self.war.scenario.long_walls
        if walls is None or walls.city not in self.sieges:
            return None
        captor = self.war.captors.get(walls.port)
        held = (camp for camp in self.camps.get(walls.port, ()) if camp.power == captor)
        return (self.sieges[walls.city][0], port) if (port := next(held, None)) else None

    @cached_property
    def in_the_open(self) -> list[Camp]:
        """Every camp but the besieged."""
        return [
            camp
            for space, camps in self.camps.items()
            for camp in camps
            if space not in self.sieges or self.sieges[space][0] is camp
        ]

    @cached_property
    def reserves(self) -> dict[str, Reserve]:
        """Those of the powers that can still operate."""
        war, reserves = self.war, {}
        fresh = {p: NO_TROOPS for p in war.order if p not in war.passed and self.unused[p]}
        for here in war.forces.values():
            for power, force in here.items():
                if power in fresh:
                    fresh[power] = fresh[power].plus(force.available)
        for power, troops in fresh.items():
            if paid := hire(war, power, troops, war.tracks[power].treasury, LAND + FLEET):
                reserves[power] = Reserve(paid, min(len(self.unused[power]), paid.total))
        return reserves
