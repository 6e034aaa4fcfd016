"""The northern states, who join a war once and may leave it at any turn's end (PW-RT-8, 9, 17)."""

from rules.core import Action
from rules.peloponnesian.model.actions import Question, counted, troops_in
from rules.peloponnesian.model.checks import Check
from rules.peloponnesian.model.events import NorthJoined, NorthLeft, NorthRolled
from rules.peloponnesian.model.house_rules import north_marches_at_once
from rules.peloponnesian.model.scenario import NorthernStates
from rules.peloponnesian.model.state import Stage, Task, War
from rules.peloponnesian.model.terms import Cause, North, Track
from rules.peloponnesian.model.troops import FLEET, FOOT, HORSE, NO_TROOPS, Troops, Unit
from rules.peloponnesian.position.changes import adjust, eliminate, enlist, withdraw
from rules.peloponnesian.position.control import resettle, settle


def states(war: War) -> NorthernStates:
    assert war.scenario.northern_states is not None
    return war.scenario.northern_states


def join(war: War) -> None:
    """Their spaces change hands."""
    north = states(war)
    war.tell(NorthJoined(north.joins, north.spaces, war.north_trigger))
    war.north, war.north_trigger = North.JOINED, None
    for space in north.spaces:
        war.set_owner(space, north.joins)
        resettle(war, space, None, Cause.NORTH)


def bring_aid(war: War) -> None:
    north = states(war)
    adjust(war, north.joins, Track.TREASURY, north.talents, Cause.NORTH)
    resting = not north_marches_at_once(war)
    for space, troops in north.forces.items():
        enlist(war, space, north.joins, troops, Cause.NORTH, activated=resting)


def roll_for_loyalty(war: War) -> None:
    north = states(war)
    roll, leaves = Check(north.leaves_on).roll(
        war.dice,
        ("north", north.joins),
        f"loyalty of {north.name}",
        war.seat(north.joins),
        yes="they leave",
        no="they stay",
    )
    war.tell(NorthRolled(north.joins, roll, north.leaves_on, leaves))
    if leaves:
        war.north_owed = north.withdraws
        war.schedule(Task(Question.DISBAND, north.joins), Task(Stage.NORTH_LEAVES))


def leave(war: War) -> None:
    """Their spaces turn neutral, and everyone in them goes to the box."""
    north = states(war)
    war.north = North.LEFT
    war.tell(NorthLeft(north.joins, north.spaces))
    war.ravaged = tuple(space for space in war.ravaged if space not in north.spaces)
    for space in north.spaces:
        before = war.controller(space)
        for power in war.order:
            withdraw(war, space, power, Cause.NORTH)
        war.set_owner(space, None)
        war.set_rebels(space, None)
        war.set_captor(space, None)
        war.sieges.pop(space, None)
        resettle(war, space, before, Cause.NORTH)


def _next_to_go(war: War, power: str) -> tuple[Unit, int, dict[str, int]] | None:
    """The unit to disband next, allied before national, with how many and where they stand."""
    for national, allied, *_ in (FOOT, HORSE, FLEET):
        if owed := war.north_owed.number(national):
            for unit in (allied, national):
                stacks = {s: n for s in war.forces if (n := war.troops(s, power).number(unit))}
                if stacks:
                    return unit, owed, stacks
    return None


def disband_options(war: War, task: Task) -> list[Action]:
    if (going := _next_to_go(war, task.power)) is None:
        return []
    unit, owed, stacks = going
    if len(stacks) == 1 or sum(stacks.values()) <= owed:
        return []
    return [a for space, n in stacks.items() for a in counted("disband", unit, min(n, owed), space)]


def disband(war: War, task: Task, action: Action) -> None:
    _disband(war, action.args[2], troops_in(action))
    war.schedule(task)


def disband_without_choice(war: War, task: Task) -> None:
    if _disband_from_largest(war):
        war.schedule(task)


def disband_at_once(war: War) -> None:
    """Withdraw their troops without asking which."""
    war.north_owed = states(war).withdraws
    while _disband_from_largest(war):
        pass


def _disband_from_largest(war: War) -> bool:
    """Returns whether there was anything left to disband."""
    if going := _next_to_go(war, states(war).joins):
        unit, owed, stacks = going
        space = max(stacks, key=stacks.__getitem__)
        _disband(war, space, Troops.of(unit, min(stacks[space], owed)))
    else:
        war.north_owed = NO_TROOPS
    return going is not None


def _disband(war: War, space: str, troops: Troops) -> None:
    eliminate(war, space, states(war).joins, troops, Cause.NORTH)
    war.north_owed = war.north_owed.minus(Troops(troops.foot, troops.horse, troops.fleet))
    settle(war, space)
