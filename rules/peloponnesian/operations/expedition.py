"""The ways in which an operation ends (PW-OPS-12, PW-MOV-9, 12, PW-INT-5, 8)."""

from rules.peloponnesian.model.events import OperationEnded
from rules.peloponnesian.model.state import Force, Operation, Posting, War
from rules.peloponnesian.model.terms import Cause, Duty, Ending
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import put, to_box
from rules.peloponnesian.position.control import settle
from rules.peloponnesian.revolts.consequences import reckon

_WHY_BOXED = {
    Ending.CAUGHT_ALONE: Cause.UNESCORTED,
    Ending.WIPED_OUT: Cause.SKIRMISH,
    Ending.BEATEN: Cause.BATTLE,
}


def leave_troops(war: War, march: Operation, troops: Troops) -> None:
    """Some of the Expedition's SPs stop where it stands, or go home if nobody may."""
    if war.closed(march.space):
        to_box(war, march.space, march.power, troops, [], Cause.NO_STOPPING)
    else:
        put(war, march.space, march.power, troops, activated=True)


def disperse(war: War, ending: Ending) -> None:
    """End the operation: the Expedition joins the Force in its space, or goes to the box."""
    march, war.operation = war.expedition, None
    power, leader, space, troops = march.power, march.leader, march.space, march.troops
    war.tell(OperationEnded(power, leader, space, march.objective, troops, ending))
    if ending in _WHY_BOXED or war.closed(space):
        to_box(war, space, power, troops, [leader], _WHY_BOXED.get(ending, Cause.NO_STOPPING))
        return
    still_ready = ending is Ending.INCITEMENT_FAILED
    war.posts[leader] = Posting(Duty.READY if still_ready else Duty.USED, space)
    put(war, space, power, troops, activated=True)
    if ending is Ending.ARRIVED and (force := war.forces.get(space, {}).get(power)):
        war.forces[space][power] = Force(force.troops, force.activated, aimed=True)
    settle(war, space)


def end_operation(war: War, ending: Ending) -> None:
    disperse(war, ending)
    reckon(war)
