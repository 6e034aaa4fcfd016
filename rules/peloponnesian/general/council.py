"""Choosing an operation: a shortlist is tried against the enemy's replies, and its best again."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core import Action, Course, Decision
from rules.peloponnesian.advice.outcomes import eve_of_battle
from rules.peloponnesian.advice.reach import reinforced
from rules.peloponnesian.combat.siege import garrison
from rules.peloponnesian.general.armies import Army, Passage
from rules.peloponnesian.general.lines import Line
from rules.peloponnesian.general.staff import March
from rules.peloponnesian.model.actions import MARCH, PASS
from rules.peloponnesian.model.roads import Route
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.terms import Duty
from rules.peloponnesian.model.troops import NO_TROOPS
from rules.peloponnesian.operations.operations import rival_partner
from rules.peloponnesian.operations.reinforcements import summons
from rules.peloponnesian.operations.routes import ways
from rules.peloponnesian.position.changes import put
from rules.peloponnesian.position.control import settle_everywhere

SHORTLIST = 12
ROUNDS = ((SHORTLIST + 2, 1, 1), (4, 2, 3))
"""In each, how many marches are tried, and the further operations of each side: ours, theirs."""
COURSES = 3
_TROUBLE = 0.002
"""An operation must promise this much more than a pass."""
_A_SLIP = 0.01
"""On the last turn, what it is worth to wait for a slip that the enemy is not expected to make."""
_FIRST_LOOK = 0.35
"""The weight that a shorter line keeps, since one stray march can sway a long one."""
_FORLORN = 0.15
"""A march that is less likely to arrive does no harm, but is no alternative to offer a person."""
_FOR_EACH_TARGET = 3
_ANOTHER = 0.6
"""The appeal of a second army for the same objective, beside what it would have as the first."""


class Option(NamedTuple):
    march: March
    line: Line
    plan: tuple[Action, ...]
    trouble: float = _TROUBLE
    """What it must promise beyond a pass."""


def operations(war: War, asked: Decision, power: str) -> list[Course]:
    """The best few operations, or ways to finish the one under way, from the best down."""
    march, origin = war.operation, Line(_between_operations(war, power))
    options = [o for o in _options(war, origin, power, march) if o.plan[0] in asked.actions]
    seat, courses = asked.seat, []
    earlier: dict[Option | None, float] = {}

    def weigh(option: Option | None, worth: float) -> float:
        earlier[option] = worth + _FIRST_LOOK * (earlier.get(option, worth) - worth)
        return earlier[option]

    for places, ours, theirs in ROUNDS:
        left = {p: theirs if war.hostile(power, p) else ours for p in war.order}
        choosers = frozenset(war.order)
        passing = origin.passing(power).value(power, left, choosers)[seat]
        worths = {}
        for option in options[:places]:
            arrives, toll, _ = option.march.passage
            worth = option.line.value(power, left, choosers)[seat]
            worth -= option.trouble + toll + (1 - arrives) * max(worth - passing, 0)
            worths[option] = weigh(option, worth)
        options = sorted(worths, key=worths.__getitem__, reverse=True)
        courses = [Course(option.plan, worths[option]) for option in options]
        if PASS in asked.actions:
            courses.insert(0, Course((PASS,), weigh(None, passing)))
    different: dict[object, Course] = {}
    forlorn = {option.plan for option in options if option.march.passage.arrives < _FORLORN}
    for course in sorted(courses, key=lambda course: course.worth, reverse=True):
        if not (different and course.plan in forlorn):
            different.setdefault(course.plan if march else course.plan[0], course)
    return list(different.values())[:COURSES]


def _between_operations(war: War, mover: str) -> War:
    """The position without its Expedition, and with all who are sure to come before the combat."""
    war = war.copy()
    war.operation = None
    settle_everywhere(war)
    for power in war.order:
        for action in summons(war, power) if power not in (mover, *war.passed) else ():
            war = reinforced(war, action.args[0])
    for space, here in eve_of_battle(war).forces.items():
        # An open city whose garrison has been routed can be walked into before it is back.
        if space in war.forces or war.fortified(space):
            for power, force in here.items():
                put(war, space, power, force.troops.minus(war.troops(space, power)), activated=True)
    war.box = {}
    return war


def _options(war: War, origin: Line, power: str, march: Operation | None) -> Iterator[Option]:
    staff = origin.staff(power)
    spaces = [march.objective] if march else list(staff.objectives)
    marches = _shortlist(staff.survey(origin.field, spaces, march))
    reserves = origin.field.reserves
    in_hand = power in reserves and reserves[power].troops.land > 1
    troubles = dict.fromkeys(marches, _TROUBLE)
    if not march and in_hand and any(war.hostile(power, other) for other in reserves):
        troubles[_waiting(war, power)] = -_A_SLIP if war.turn == war.scenario.turns else _TROUBLE
    if march and not march.troops:
        troubles = {each: _TROUBLE for each in marches if not _futile(war, power, each)}
        troubles[_empty_handed(war, march)] = 0.0
    for each, trouble in troubles.items():
        yield Option(each, origin.after(power, each), _plan(war, power, each, "objective"), trouble)
    if not march and (partner := rival_partner(war, power)):
        wanted = [s for s in spaces if war.controller(s) == partner and staff.weights.spaces[s]]
        if wanted := [s for s in wanted if s in war.captors]:
            feud = Line(origin.war.copy())
            feud.war.feud = True
            for each in feud.staff(power).survey(feud.field, wanted, None)[:1]:
                yield Option(each, feud.after(power, each), _plan(war, power, each, "attack"))


def _shortlist(marches: list[March]) -> list[March]:
    """The most appealing, but of each objective only a few armies, and of different sizes."""
    chosen: dict[str, list[March]] = {}
    for march in marches:
        rivals, size = chosen.setdefault(march.objective, []), march.army.troops.total
        if all(abs(size - rival.army.troops.total) > 1 for rival in rivals):
            rivals.append(march)
    ranked = sorted(
        (
            (march.appeal * (_ANOTHER**rank if march.appeal > 0 else 1), march)
            for rivals in chosen.values()
            for rank, march in enumerate(rivals[: _FOR_EACH_TARGET if len(chosen) > 1 else None])
        ),
        key=lambda pair: pair[0],
        reverse=True,
    )
    return [march for _, march in ranked[:SHORTLIST]]


def _waiting(war: War, power: str) -> March:
    """The worst ready leader holds his post, so that the army stays in hand (PW-OPS-8, 14)."""
    leader = min(war.leaders_on(Duty.READY, power), key=lambda n: war.scenario.leaders[n].tactics)
    return _alone(leader, (war.posts[leader].space or "",))


def _futile(war: War, power: str, march: March) -> bool:
    """Ships alone cannot fight land troops, and would only go home (PW-BAT-2)."""
    troops, defenders = march.army.troops, garrison(war, march.objective, power)
    return bool(troops.fleet and not troops.land and defenders.land and not defenders.fleet)


def _empty_handed(war: War, march: Operation) -> March:
    """An objective that is worth no troops: he goes there alone, or stays if he cannot."""
    leader = march.leader or _waiting(war, march.power).leader
    post = march.space or war.posts[leader].space or ""
    return _alone(leader, next(iter(ways(war, march).routes(post, march.objective)), (post,)))


def _alone(leader: str, route: Route) -> March:
    return March(0.0, leader, Army(route[0], (), NO_TROOPS, 0), route[-1], Passage(1.0, 0.0, route))


def _plan(war: War, power: str, march: March, verb: str) -> tuple[Action, ...]:
    """The actions, as far as they are still to be taken."""
    opening = [Action(verb, (march.objective,)), Action("leader", (march.leader,))]
    if war.operation:
        opening = [] if war.operation.leader else opening[1:]
    return *opening, *march.army.actions(war, power), MARCH
