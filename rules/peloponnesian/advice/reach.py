"""Operations that a power could make next, and the positions that they would leave."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from rules.core import DiceNeeded
from rules.peloponnesian.advice.odds import interceptions, passage
from rules.peloponnesian.combat.siege import garrison
from rules.peloponnesian.combat.strength import Stack
from rules.peloponnesian.model.state import Operation, Posting, War
from rules.peloponnesian.model.terms import Duty, Ending, Segment
from rules.peloponnesian.model.troops import FLEET, FOOT, HORSE, LAND, NO_TROOPS, Troops, combined
from rules.peloponnesian.operations.costs import EVERYONE, cost, hire
from rules.peloponnesian.operations.expedition import disperse
from rules.peloponnesian.operations.gathering import depots
from rules.peloponnesian.operations.operations import objectives
from rules.peloponnesian.operations.reinforcements import summon, summons
from rules.peloponnesian.operations.routes import ways
from rules.peloponnesian.position.changes import lift
from rules.peloponnesian.position.control import settle
from rules.peloponnesian.position.leaders import could_be_drawn, has_leader_at_home, middling

HOME_GARRISON = 2
CROWD = 40
"""On a map with more Forces than this, fewer operations are tried."""

Stops = tuple[tuple[str, Troops], ...]


class Sortie(NamedTuple):
    power: str
    leader: str
    start: str
    objective: str
    stops: Stops = ()
    """Where he gathers, in order, and whom."""
    summons: str | None = None
    """The reinforcement to be summoned first."""
    drawn: bool = False
    """The leader is still in the cup, and stands for whoever comes out."""

    @property
    def troops(self) -> Troops:
        return combined(troops for _, troops in self.stops)


def crowded(war: War) -> bool:
    return len(war.forces) > CROWD


def may_operate(war: War, power: str) -> bool:
    """Whether it has a leader and troops for another operation this turn."""
    if war.segment is not Segment.OPERATIONS or power in war.passed or war.verdict:
        return False
    led = war.leaders_on(Duty.READY, power) or war.leaders_on(Duty.CUP, power)
    return bool(summons(war, power)) or bool(led and depots(war, power))


def spare(war: War, power: str, space: str) -> Troops:
    """The fresh SPs that can go, and leave a garrison in a home city or a conquest."""
    force = war.forces.get(space, {}).get(power)
    if force is None:
        return NO_TROOPS
    home = space in war.scenario.powers[power].homes
    needed = HOME_GARRISON if home else int(war.captors.get(space) == power)
    going = force.available.only(LAND) if home else force.available  # One ship foils most sieges.
    while going.land and force.troops.land - going.land < needed:
        going = going.minus(going.first(FOOT + HORSE if going.foot > 1 else HORSE + FOOT))
    return going


def strips(war: War, sortie: Sortie) -> int:
    """How many home cities and conquests it leaves short of a garrison."""
    war = reinforced(war, sortie.summons)
    return sum(t.total > spare(war, sortie.power, space).total for space, t in sortie.stops)


def blows(war: War, power: str, objective: str) -> Iterator[Sortie]:
    """The heaviest attacks on a space: everyone in reach and, if it has ships, with or by ships."""
    help_ = next((action.args[0] for action in summons(war, power)), None)
    ships = garrison(war, objective, power).fleet
    for sortie, ready in _leaders(war, power, objective, help_, drawing=True):
        pool = {s: ready.forces[s][power].available for s in depots(ready, power) if s != objective}
        musters = [_muster(ready, sortie, pool)]
        if ships:
            musters += (_muster(ready, sortie, pool, ships), _fleet(ready, sortie, pool))
        for stops in dict.fromkeys(musters):
            army = sortie._replace(stops=stops)
            if army.troops and has_a_way(ready, army):
                yield army


def reliefs(war: War, power: str, objective: str) -> Iterator[Sortie]:
    """Ways to strengthen a space, the largest first, down to a leader with one SP or none."""
    found: dict[Sortie, None] = {}
    for help_ in (*(action.args[0] for action in summons(war, power)[:1]), None):
        for sortie, ready in _leaders(war, power, objective, help_, drawing=False):
            spaces = [space for space in depots(ready, power) if space != objective]
            everyone = _muster(ready, sortie, {s: ready.forces[s][power].available for s in spaces})
            spares = {space: spare(ready, power, space) for space in spaces}
            stops, fleet = _muster(ready, sortie, spares), _fleet(ready, sortie, spares)
            one = tuple((space, troops.first(LAND)) for space, troops in stops[:1])
            for each in (stops, stops[:2], stops[:1], one, everyone, fleet, ()):
                army = sortie._replace(stops=each)
                needs_help = not help_ or help_ == army.leader or _calls_on(war, army)
                if needs_help and army not in found and has_a_way(ready, army):
                    found[army] = None
                    yield army


def _calls_on(war: War, sortie: Sortie) -> bool:
    """Whether it takes troops from where its reinforcement arrives."""
    return war.scenario.reinforcements[sortie.summons or ""].space in dict(sortie.stops)


def _leaders(
    war: War, power: str, objective: str, help_: str | None, *, drawing: bool
) -> Iterator[tuple[Sortie, War]]:
    """The best few who could lead, each with the position in which he would set out.

    One still to be drawn counts if nobody is ready, or if `drawing` and one is due (PW-OPS-4).
    """
    if not may_operate(war, power) or objective not in objectives(war, power):
        return
    ready, leaders = reinforced(war, help_), war.scenario.leaders
    starts = {name: ready.posts[name].space or "" for name in ready.leaders_on(Duty.READY, power)}
    cup = could_be_drawn(war, power)
    if cup and (drawing or not starts) and not has_leader_at_home(war, power):
        drawn = middling(war, cup)
        starts[drawn] = leaders[drawn].city
    ranked = sorted(starts, key=lambda name: (-leaders[name].tactics, name in cup))
    for name in ranked[: 1 if crowded(war) else 2 if drawing else 3]:
        yield Sortie(power, name, starts[name], objective, (), help_, name in cup), ready


def reinforced(war: War, leader: str | None) -> War:
    war = war.copy()
    if leader and leader not in war.summoned:
        with suppress(DiceNeeded):
            summon(war, leader)
    return war


def _muster(war: War, sortie: Sortie, pool: dict[str, Troops], ships: int = 0) -> Stops:
    """The land SPs that can be paid for, from the nearest space each time, and then ships."""
    power, at, march = sortie.power, sortie.start, Operation(sortie.power, sortie.objective)
    port = max(pool, key=lambda space: pool[space].fleet, default="")
    talents = war.tracks[power].treasury
    fleet = hire(war, power, pool.get(port, NO_TROOPS), talents, FLEET, ships)
    talents -= cost(war, power, fleet)
    left = [
        space for space, troops in pool.items() if troops.land and not (fleet and space == port)
    ]
    stops: dict[str, Troops] = {}
    while len(stops) < (2 if crowded(war) else 8):
        distance = ways(war, march, combined(stops.values())).distances(at)
        if not (within := [space for space in left if space in distance]):
            break
        left.remove(space := min(within, key=distance.__getitem__))
        if troops := hire(war, power, pool[space], talents):
            stops[space], at, talents = troops, space, talents - cost(war, power, troops)
    if fleet:
        stops[port] = fleet.plus(hire(war, power, pool[port], talents))
    return tuple(stops.items())


def _fleet(war: War, sortie: Sortie, pool: dict[str, Troops]) -> Stops:
    """The ships of the port that has most."""
    return _muster(war, sortie, {space: t.only(FLEET) for space, t in pool.items()}, EVERYONE)


def _legs(sortie: Sortie) -> Iterator[tuple[str, str, Troops]]:
    places = (sortie.start, *dict(sortie.stops), sortie.objective)
    for done, (start, goal) in enumerate(pairwise(places)):
        yield start, goal, combined(troops for _, troops in sortie.stops[:done])


def has_a_way(war: War, sortie: Sortie) -> bool:
    march = Operation(sortie.power, sortie.objective)
    return all(goal in ways(war, march, t).distances(start) for start, goal, t in _legs(sortie))


def safe_passage(war: War, sortie: Sortie) -> float:
    """About the chance of arriving, against an enemy who intercepts wherever he can."""
    march, chance = Operation(sortie.power, sortie.objective), 1.0
    for start, goal, troops in _legs(sortie):
        mover = Stack(sortie.power, start, troops, (sortie.leader,), marching=True)
        routes = ways(war, march, troops).routes(start, goal)
        entered = dict.fromkeys(space for route in routes for space in route[1:])
        chance *= passage(routes, interceptions(war, mover, entered))
    return chance


def after(war: War, sortie: Sortie) -> War:
    """The position if it arrived whole."""
    war, power = reinforced(war, sortie.summons), sortie.power
    for space, troops in sortie.stops:
        lift(war, space, power, troops, fresh=True)
        settle(war, space)
    war.tracks[power].treasury -= cost(war, power, sortie.troops)
    war.operation = Operation(
        power, sortie.objective, sortie.leader, sortie.objective, sortie.troops
    )
    disperse(war, Ending.ARRIVED)
    return war


def bring_to_an_end(war: War) -> None:
    """Put an Expedition at its objective, or call it off if it has no troops or no way there."""
    if (march := war.operation) is None:
        return
    origin = march.space
    if not march.troops:
        war.operation = None
        if march.leader:
            war.posts[march.leader] = Posting(Duty.READY, origin)
    elif march.objective in ways(war, march).distances(origin):
        march.space = march.objective
        disperse(war, Ending.ARRIVED)
        settle(war, origin)
    else:
        disperse(war, Ending.NO_ROUTE)
