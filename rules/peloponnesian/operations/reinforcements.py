"""Leaders who start out of play, and are summoned at a price in VP (PW-CW-6, 7)."""

from rules.core import Action
from rules.peloponnesian.model.actions import Question, naming
from rules.peloponnesian.model.events import Summoned, TroopsRaised
from rules.peloponnesian.model.scenario import Reinforcement
from rules.peloponnesian.model.state import Homecoming, Posting, Stage, Task, War
from rules.peloponnesian.model.terms import Cause, Duty, Track
from rules.peloponnesian.model.troops import FLEET, NO_TROOPS
from rules.peloponnesian.position.changes import adjust, enlist
from rules.peloponnesian.position.control import settle
from rules.peloponnesian.position.going_home import usable
from rules.peloponnesian.revolts.consequences import reckon


def bar_to_summons(war: War, entry: Reinforcement) -> str | None:
    """Why a reinforcement cannot enter now, if it cannot."""
    place = war.place_name(entry.space)
    if entry.leader in war.summoned:
        return "has already been summoned"
    if entry.after and entry.after not in war.summoned:
        return f"can come only after {war.leader_name(entry.after)} has"
    if entry.needs_control:
        return None if war.controller(entry.space) == entry.power else f"needs you to hold {place}"
    if war.enemies_in(entry.space, entry.power):
        return f"cannot come while enemy troops are in {place}"
    return None


def summons(war: War, power: str) -> list[Action]:
    return [
        naming("summon", leader)
        for leader, entry in war.scenario.reinforcements.items()
        if entry.power == power and leader not in war.summoned and not bar_to_summons(war, entry)
    ]


def summon(war: War, leader: str) -> None:
    entry = war.scenario.reinforcements[leader]
    power = entry.power
    war.summoned += (leader,)
    war.posts[leader] = Posting(Duty.READY, entry.space)
    war.tell(Summoned(power, leader, entry.space, entry.troops))
    adjust(war, power, Track.VP, -entry.vp_cost, Cause.REINFORCEMENT)

    ships = entry.troops.only(FLEET) if entry.port else NO_TROOPS
    enlist(war, entry.space, power, entry.troops.minus(ships), Cause.REINFORCEMENT)
    if entry.port and usable(war, power, entry.port):
        enlist(war, entry.port, power, ships, Cause.REINFORCEMENT)
        settle(war, entry.port)
    elif ships:
        war.homecoming = Homecoming(power, ships)
        war.tell(TroopsRaised(power, None, ships, Cause.REINFORCEMENT))
        war.schedule(Task(Question.HOME, power), Task(Stage.SETTLE))
    settle(war, entry.space)
    reckon(war)
