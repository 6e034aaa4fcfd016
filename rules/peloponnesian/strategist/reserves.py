"""What a power can still put in the field, and how it would answer a march on its last bastion."""

from typing import NamedTuple

from rules.peloponnesian.combat.strength import Stack
from rules.peloponnesian.model.state import Posting, War
from rules.peloponnesian.model.terms import Duty, Segment
from rules.peloponnesian.model.troops import combined
from rules.peloponnesian.operations.costs import hire
from rules.peloponnesian.position.changes import lift, put
from rules.peloponnesian.position.leaders import middling


class Reserve(NamedTuple):
    """The land SPs that a power can still activate this turn, under a leader it may expect."""

    army: Stack
    operations: int


def reserve(war: War, power: str, outside: str = "") -> Reserve | None:
    """None if the power can do no more. SPs already in the space `outside` are not counted."""
    ready, cup = war.leaders_on(Duty.READY, power), war.leaders_on(Duty.CUP, power)
    if war.segment is not Segment.OPERATIONS or power in war.passed or not (ready or cup):
        return None
    forces = (here[power] for s, here in war.forces.items() if power in here and s != outside)
    fresh = combined(force.available for force in forces)
    troops = hire(war, power, fresh, war.tracks[power].treasury)
    army = Stack(power, "", troops, (middling(war, ready or cup),))
    return Reserve(army, min(len(ready) + len(cup), troops.total)) if troops else None


def relief(war: War, space: str, attacker: str) -> Stack | None:
    """The army that could still come to the aid of a space."""
    holder = war.controller(space)
    if holder and war.hostile(attacker, holder) and (aid := reserve(war, holder, outside=space)):
        return aid.army
    return None


def relieve(war: War, space: str, attacker: str) -> None:
    """Suppose that the relief has come, without the trouble of marching it there."""
    if (army := relief(war, space, attacker)) is None:
        return
    wanted = army.troops
    for base, here in list(war.forces.items()):
        if base != space and army.power in here:
            troops = here[army.power].available.common(wanted)
            lift(war, base, army.power, troops, fresh=True)
            wanted = wanted.minus(troops)
    put(war, space, army.power, army.troops, activated=True)
    war.posts[army.leaders[0]] = Posting(Duty.USED, space)
