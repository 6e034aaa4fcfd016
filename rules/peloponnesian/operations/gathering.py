"""What a halted Expedition can do: incite, activate SPs, gather elsewhere or march (PW-OPS-7)."""

from collections.abc import Sequence

from rules.core import Action
from rules.peloponnesian.model.actions import (
    INCITE,
    MARCH,
    TAKE_ALL,
    Question,
    naming,
    troops_in,
)
from rules.peloponnesian.model.checks import Check
from rules.peloponnesian.model.events import Activated, RebellionIncited
from rules.peloponnesian.model.state import Operation, Task, War
from rules.peloponnesian.model.terms import Cause, Ending, Track
from rules.peloponnesian.operations.costs import INCITEMENT_COST, cost, takes, within_means
from rules.peloponnesian.operations.expedition import end_operation
from rules.peloponnesian.operations.march import set_out
from rules.peloponnesian.operations.routes import ways
from rules.peloponnesian.position.changes import adjust, lift
from rules.peloponnesian.position.control import revolt
from rules.peloponnesian.revolts.consequences import reckon

INCITEMENT = Check(6)


def _takes_in(war: War, power: str, space: str) -> Sequence[Action]:
    """PW-OPS-9, 17 and PW-RT-15."""
    return takes(war, power, space) if war.controller(space) in war.friends(power) else ()


def can_assemble(war: War, power: str, space: str) -> bool:
    return bool(_takes_in(war, power, space))


def depots(war: War, power: str) -> list[str]:
    """Every space where a power could activate SPs."""
    friends = war.friends(power)
    return [space for space in within_means(war, power) if war.controller(space) in friends]


def bar_to_incitement(war: War, power: str, space: str) -> str | None:
    """Why a power cannot try to cause a rebellion in a space, if it cannot (PW-REB-1, 2)."""
    owner = war.owners.get(space)
    if owner in war.friends(power):
        return "belongs to your own side"
    if space in war.rebels:
        return "is already in rebellion"
    if war.enemies_in(space, power):
        return "holds enemy troops"
    for enemy in war.scenario.powers.values():
        if (space in enemy.homes or space in enemy.coalition) and war.hostile(power, enemy.id):
            return "is one of the enemy's home or coalition spaces"
    if war.tracks[power].treasury < INCITEMENT_COST:
        return f"would cost {INCITEMENT_COST} talents to stir up, which you do not have"
    return None


def take_options(war: War, task: Task) -> Sequence[Action]:
    return _takes_in(war, task.power, war.expedition.space)


def options(war: War, task: Task) -> list[Action]:
    march, bit = war.expedition, war.scenario.board.bit
    friendly = war.holdings.controlled_by(war.friends(march.power))
    actions = [*takes(war, march.power, march.space)] if bit[march.space] & friendly else []
    if musters := within_means(war, march.power):
        in_reach = friendly & ways(war, march).reach(march.space)
        for space in musters:
            if bit[space] & in_reach:
                actions.append(naming("gather", space))
    actions.append(MARCH)
    if not march.begun and not bar_to_incitement(war, march.power, march.objective):
        actions.append(INCITE)
    return actions


def act(war: War, task: Task, action: Action) -> None:
    march, verb = war.expedition, action.verb
    if verb == "take":
        _activate(war, march, action)
        halt(war, task)
    elif verb == "march":
        set_out(war, march, march.objective, final=True)
    elif verb == "gather":
        set_out(war, march, action.args[0], final=False)
    else:
        _incite(war, task)


def halt(war: War, task: Task) -> None:
    war.do_next(Question.GATHER, task.power)


def _activate(war: War, march: Operation, action: Action) -> None:
    power, space = march.power, march.space
    troops = war.forces[space][power].available if action == TAKE_ALL else troops_in(action)
    talents = cost(war, power, troops)
    lift(war, space, power, troops, fresh=True)
    march.troops, march.holding, march.begun = march.troops.plus(troops), True, True
    war.tell(Activated(power, march.leader, space, troops, talents))
    adjust(war, power, Track.TREASURY, -talents, Cause.ACTIVATION)


def _incite(war: War, task: Task) -> None:
    march = war.expedition
    power, space = march.power, march.objective
    roll, succeeded = INCITEMENT.roll(
        war.dice,
        ("incitement", space),
        f"inciting {war.place_name(space)} to revolt",
        war.seat(power),
        yes="revolts",
        no="stays quiet",
    )
    war.tell(RebellionIncited(power, space, roll, INCITEMENT.needs, succeeded))
    adjust(war, power, Track.TREASURY, -INCITEMENT_COST, Cause.INCITEMENT)
    if succeeded:
        march.begun = True
        halt(war, task)
        revolt(war, space, power, Cause.INCITEMENT)
        reckon(war)
    else:
        end_operation(war, Ending.INCITEMENT_FAILED)
