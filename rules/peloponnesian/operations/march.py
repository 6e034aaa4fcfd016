"""One leg of an operation: its route, and each space entered (PW-MOV, PW-RAV-1)."""

from collections.abc import Sequence
from functools import lru_cache

from rules.core import Action, Faces, Roll, Throw
from rules.core.names import listing
from rules.peloponnesian.model.actions import Question, counted, troops_in
from rules.peloponnesian.model.events import Moved, RouteChosen, RouteCut, Stranded
from rules.peloponnesian.model.roads import Route
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import Operation, Stage, Task, War, to_do
from rules.peloponnesian.model.terms import Ending
from rules.peloponnesian.model.troops import LAND, Troops
from rules.peloponnesian.operations.expedition import end_operation, leave_troops
from rules.peloponnesian.operations.interception import intercept
from rules.peloponnesian.operations.routes import Travel, travel, ways
from rules.peloponnesian.position.changes import ravage
from rules.peloponnesian.position.control import settle
from rules.peloponnesian.revolts.consequences import reckon_if_due


def set_out(war: War, march: Operation, goal: str, *, final: bool) -> None:
    march.goal, march.final, march.begun = goal, final, True
    march.watches, march.declined = {}, ()
    _plot_route(war, march)


def _plot_route(war: War, march: Operation) -> None:
    """Draw a route for the rest of the leg, and let the defenders decide on it (PW-MOV-2)."""
    assert march.goal is not None
    if march.space == march.goal:
        _arrive(war, march)
    elif routes := ways(war, march).routes(march.space, march.goal):
        route, roll = _draw_route(war, routes)
        march.route = route[1:]
        war.tell(RouteChosen(march.power, march.leader, route, march.final, len(routes), roll))
        war.schedule(*_leg(war.scenario, war.order, war.friends(march.power)))
    elif march.short_of_ships and _could_sail(war, march, march.goal):
        war.do_next(Question.STRAND, march.power)
    elif march.final:
        end_operation(war, Ending.NO_ROUTE)
    else:
        war.tell(RouteCut(march.power, march.leader, march.space, march.goal))
        march.goal = None
        war.do_next(Question.GATHER, march.power)


@lru_cache(maxsize=256)
def _leg(scenario: Scenario, order: tuple[str, ...], friends: tuple[str, ...]) -> tuple[Task, ...]:
    """Each defending seat is asked once, and then the Expedition moves."""
    defenders: dict[str, Task] = {}
    for power in order:
        if power not in friends:
            defenders.setdefault(scenario.powers[power].seat, to_do(Question.INTERCEPT, power))
    return *defenders.values(), to_do(Stage.MOVE)


def _draw_route(war: War, routes: Sequence[Route]) -> tuple[Route, Roll | None]:
    if len(routes) == 1 or war.rehearser:
        return routes[0], None

    def read(faces: Faces) -> str:
        route, shared = routes[faces[0] - 1], set(routes[0]).intersection(*routes)
        names = (war.place_name(space) for space in route if space not in shared)
        return f"by {listing(names, most=len(route))}"

    start, goal = routes[0][0], routes[0][-1]
    label = f"route from {war.place_name(start)} to {war.place_name(goal)}"
    roll = war.dice.roll(
        Throw("route", f"{start} {goal}", label, sides=len(routes), lot=True, read=read)
    )
    return routes[roll.faces[0] - 1], roll


def move(war: War, task: Task) -> None:
    """Enter each space in turn: interception first, then ravaging (PW-MOV-10)."""
    march = war.expedition
    power, troops = march.power, march.troops
    while march.route:
        origin, space = march.space, march.route[0]
        march.space, march.route = space, march.route[1:]
        march.trail += (space,)
        war.tell(Moved(power, march.leader, origin, space, troops, march.final))
        if march.holding:
            march.holding = False
            settle(war, origin)
            reckon_if_due(war)
        intercepted = space in march.watches and not war.verdict and intercept(war)
        if war.verdict or war.operation is None:
            return
        if march.final and not intercepted and open_to_ravage(war, power, space):
            ravage(war, space, power)
        if march.troops is not troops and travel(march.troops) is not travel(troops):
            march.route = ()
            march.short_of_ships = (
                travel(troops) is Travel.ABOARD and travel(march.troops) is Travel.ALONG_THE_COAST
            )
        elif not march.route:
            march.short_of_ships = False
        troops = march.troops
    _plot_route(war, march)


def open_to_ravage(war: War, power: str, space: str) -> bool:
    hostile = war.hostile(power, war.controller(space))
    return hostile and not (space in war.forces and war.enemies_in(space, power))


def _arrive(war: War, march: Operation) -> None:
    if march.final:
        end_operation(war, Ending.ARRIVED)
    else:
        march.goal = None
        war.do_next(Question.ACTIVATE, march.power)


# Too few ships after a loss (PW-MOV-6)


def _could_sail(war: War, march: Operation, goal: str) -> bool:
    return goal in ways(war, march, Troops(ships=1)).distances(march.space)


def strand_options(war: War, task: Task) -> list[Action]:
    troops = war.expedition.troops
    surplus = troops.land - troops.fleet
    ashore = troops.only(LAND).units()
    return [action for unit, n in ashore for action in counted("leave", unit, min(n, surplus))]


def strand(war: War, task: Task, action: Action) -> None:
    march, troops = war.expedition, troops_in(action)
    march.troops = march.troops.minus(troops)
    war.tell(Stranded(march.power, march.space, troops))
    leave_troops(war, march, troops)
    war.schedule(task)
    settle(war, march.space)
    reckon_if_due(war)


def sail_on(war: War, task: Task) -> None:
    _plot_route(war, war.expedition)
