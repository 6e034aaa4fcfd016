"""Drawing leaders, and the turn order that follows from them (PW-LDR, PW-2P-2)."""

from collections.abc import Sequence
from itertools import groupby

from rules.core import Action, Roll, Throw, draw_lot
from rules.peloponnesian.model.actions import Question
from rules.peloponnesian.model.events import LeaderDrawn, LeaderStationed, TurnOrderSet
from rules.peloponnesian.model.state import Posting, Stage, Task, War
from rules.peloponnesian.model.terms import READY, Duty, TieBreak
from rules.peloponnesian.position.control import settle


def draw_from(war: War, power: str, cup: Sequence[str]) -> tuple[str, Roll | None]:
    label = f"{war.scenario.powers[power].adjective} leader"
    return draw_lot(war.dice, "leader", power, label, cup, war.leader_name)


def could_be_drawn(war: War, power: str) -> list[str]:
    """The leaders in the cup whose cities no enemy holds."""
    cup, leaders = war.leaders_on(Duty.CUP, power), war.scenario.leaders
    return [name for name in cup if not war.hostile(power, war.controller(leaders[name].city))]


def middling(war: War, leaders: Sequence[str]) -> str:
    """The one who stands for whoever will come out of the cup."""
    return sorted(leaders, key=lambda name: war.scenario.leaders[name].tactics)[len(leaders) // 2]


def _in_exile(war: War, power: str) -> bool:
    """Whether its leaders must appear in its refuge (PW-RT-18)."""
    state = war.scenario.powers[power]
    return bool(state.refuge) and war.hostile(power, war.controller(state.capital))


def _refuges(war: War, power: str) -> list[str]:
    return [space for space in war.scenario.powers[power].refuge if war.controller(space) == power]


def has_leader_at_home(war: War, power: str) -> bool:
    homes = _refuges(war, power) if _in_exile(war, power) else war.scenario.powers[power].homes
    for name in war.leaders_on(READY, power):
        if war.posts[name].space in homes:
            return True
    return False


def draw_leader(war: War, task: Task) -> None:
    """Draw until a leader can take his post or the cup is empty (PW-LDR-2, 7, PW-CW-3)."""
    power = task.power
    exiled = _in_exile(war, power)
    if not (cup := war.leaders_on(Duty.CUP, power)) or (exiled and not _refuges(war, power)):
        return
    leader, roll = draw_from(war, power, cup)
    city = war.scenario.leaders[leader].city
    if exiled:
        war.posts[leader] = Posting(Duty.ASIDE)
        war.tell(LeaderDrawn(power, leader, None, roll, exiled=True))
        war.schedule(Task(Question.STATION, power, leader))
    elif war.hostile(power, war.controller(city)):
        war.posts[leader] = Posting(Duty.ASIDE)
        war.tell(LeaderDrawn(power, leader, None, roll))
        war.schedule(task)
    else:
        war.tell(LeaderDrawn(power, leader, city, roll))
        _take_post(war, power, leader, city)


def _take_post(war: War, power: str, leader: str, space: str) -> None:
    war.posts[leader] = Posting(READY, space)
    if war.enemies_in(space, power):
        settle(war, space)
        if war.posts[leader].duty is Duty.BOX:
            war.do_next(Stage.DRAW_LEADER, power)


def station_options(war: War, task: Task) -> list[Action]:
    refuges = _refuges(war, task.power)
    return [Action("station", (space,)) for space in refuges] if len(refuges) > 1 else []


def station(war: War, task: Task, action: Action) -> None:
    war.tell(LeaderStationed(task.power, task.detail, action.args[0]))
    _take_post(war, task.power, task.detail, action.args[0])


def station_without_choice(war: War, task: Task) -> None:
    for space in _refuges(war, task.power):
        station(war, task, Action("station", (space,)))


def set_order(war: War, task: Task) -> None:
    """The higher strategic rating goes first, and a power with no leader last."""
    leaders = {power: _figurehead(war, power) for power in war.scenario.powers}

    def rank(power: str) -> tuple[bool, int]:
        leader = leaders[power]
        return (False, -war.scenario.leaders[leader].strategy) if leader else (True, 0)

    rolls: list[TieBreak] = []
    ranks = groupby(sorted(leaders, key=rank), key=rank)
    war.order = tuple(p for _, tied in ranks for p in _break_tie(war, list(tied), rolls))
    war.tell(TurnOrderSet(war.order, tuple(leaders[power] for power in war.order), tuple(rolls)))


def _figurehead(war: War, power: str) -> str | None:
    if war.turn == 1:
        return war.scenario.powers[power].first_leader
    return next(iter(war.leaders_on(READY, power)), None)


def _break_tie(war: War, tied: list[str], rolls: list[TieBreak]) -> list[str]:
    if len(tied) == 1:
        return tied
    faces = {}
    for power in tied:
        label = f"turn order: {war.power_name(power)}"
        roll = war.dice.roll(
            Throw("order", power, label, war.seat(power), read=lambda f: str(f[0]))
        )
        rolls.append(TieBreak(power, roll))
        faces[power] = roll.total
    ranks = groupby(sorted(tied, key=faces.__getitem__, reverse=True), key=faces.__getitem__)
    return [power for _, still in ranks for power in _break_tie(war, list(still), rolls)]
