"""One leg of an operation: its route, and each space entered (PW-MOV, PW-RAV-1)."""

from rules.core import Action, Roll, draw_lot
from rules.core.names import listing
from rules.peloponnesian.model.actions import Question, counted, troops_in
from rules.peloponnesian.model.events import Moved, RouteChosen, RouteCut, Stranded
from rules.peloponnesian.model.state import Operation, Stage, Task, War
from rules.peloponnesian.model.terms import Ending
from rules.peloponnesian.model.troops import LAND, Troops
from rules.peloponnesian.operations.expedition import end_operation, leave_troops
from rules.peloponnesian.operations.interception import intercept
from rules.peloponnesian.operations.routes import Route, Travel, travel, ways
from rules.peloponnesian.position.changes import ravage
from rules.peloponnesian.position.control import settle
from rules.peloponnesian.revolts.consequences import reckon_if_due


def set_out(war: War, goal: str, *, final: bool) -> None:
    march = war.expedition
    march.goal, march.final, march.begun = goal, final, True
    march.watches, march.declined = {}, ()
    war.schedule(Task(Stage.PLOT_ROUTE))


def plot_route(war: War, task: Task) -> None:
    """Draw a route for the rest of the leg, and let the defenders decide on it (PW-MOV-2)."""
    march = war.expedition
    assert march.goal is not None
    if march.space == march.goal:
        _arrive(war)
    elif routes := ways(war, march).routes(march.space, march.goal):
        route, roll = _draw_route(war, routes)
        march.route = route[1:]
        war.tell(RouteChosen(march.power, march.leader, route, march.final, len(routes), roll))
        defenders: dict[str, Task] = {}
        for power in war.order:
            if war.hostile(march.power, power):
                defenders.setdefault(war.seat(power), Task(Question.INTERCEPT, power))
        war.schedule(*defenders.values(), Task(Stage.MOVE))
    elif march.short_of_ships and _could_sail(war, march, march.goal):
        war.schedule(Task(Question.STRAND, march.power))
    elif march.final:
        end_operation(war, Ending.NO_ROUTE)
    else:
        war.tell(RouteCut(march.power, march.leader, march.space, march.goal))
        march.goal = None
        war.schedule(Task(Question.GATHER, march.power))


def _draw_route(war: War, routes: list[Route]) -> tuple[Route, Roll | None]:
    if len(routes) == 1 or war.rehearser:
        return routes[0], None
    shared = set(routes[0]).intersection(*routes)
    names = [
        f"by {listing((war.place_name(s) for s in route if s not in shared), most=len(route))}"
        for route in routes
    ]
    start, goal = routes[0][0], routes[0][-1]
    label = f"route from {war.place_name(start)} to {war.place_name(goal)}"
    index, roll = draw_lot(war.dice, "route", f"{start} {goal}", label, names)
    return routes[index], roll


def move(war: War, task: Task) -> None:
    """Enter the next space: interception first, then ravaging (PW-MOV-10)."""
    march = war.expedition
    origin, space, mode = march.space, march.route[0], travel(march.troops)
    march.space, march.route, march.trail = space, march.route[1:], (*march.trail, space)
    war.tell(Moved(march.power, march.leader, origin, space, march.troops, march.final))
    if march.holding:
        march.holding = False
        settle(war, origin)
        reckon_if_due(war)
    intercepted = not war.verdict and intercept(war)
    if war.verdict or war.operation is None:
        return
    if march.final and not intercepted and open_to_ravage(war, march.power, space):
        ravage(war, space, march.power)
    if march.route and travel(march.troops) is mode:
        war.schedule(task)
    else:
        march.route = ()
        march.short_of_ships = (
            mode is Travel.ABOARD and travel(march.troops) is Travel.ALONG_THE_COAST
        )
        war.schedule(Task(Stage.PLOT_ROUTE))


def open_to_ravage(war: War, power: str, space: str) -> bool:
    return war.hostile(power, war.controller(space)) and not war.enemies_in(space, power)


def _arrive(war: War) -> None:
    march = war.expedition
    if march.final:
        end_operation(war, Ending.ARRIVED)
    else:
        march.goal = None
        war.schedule(Task(Question.ACTIVATE, march.power))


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
    war.schedule(Task(Stage.PLOT_ROUTE))
