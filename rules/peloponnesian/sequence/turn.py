"""The sequence of a turn, from the opening position to the last segment (PW-SEQ-1, PW-END-4)."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from rules.core import SegmentEnded, Verdict
from rules.peloponnesian.combat import siege
from rules.peloponnesian.model.events import FeudEnded, HostagesFreed, RavagesCleared
from rules.peloponnesian.model.house_rules import freed_after
from rules.peloponnesian.model.scenario import STALEMATE, Leader, Scenario
from rules.peloponnesian.model.state import (
    IN_THE_CUP,
    Force,
    Losses,
    Posting,
    Stage,
    Task,
    Tracks,
    War,
)
from rules.peloponnesian.model.terms import SEGMENT_NAMES, Cause, Duty, North, Segment, Track
from rules.peloponnesian.model.troops import NO_TROOPS
from rules.peloponnesian.position import going_home
from rules.peloponnesian.position.changes import adjust
from rules.peloponnesian.position.control import settle_everywhere
from rules.peloponnesian.revolts import north, rebellion
from rules.peloponnesian.revolts.consequences import reckon
from rules.peloponnesian.sequence import home_front

_LAST = Segment.TURN_END  # On Python 3.11 an enum is slow to give up a member.


def opening(scenario: Scenario, house_rules: dict[str, str]) -> War:
    """The first turn starts at its operations (PW-SC-2)."""
    war = _opening(scenario).copy()
    war.house_rules = house_rules
    return war


@lru_cache(maxsize=16)
def _opening(scenario: Scenario) -> War:
    powers = scenario.powers.values()
    forces: dict[str, dict[str, Force]] = {}
    for power in powers:
        for space, troops in power.forces.items():
            forces.setdefault(space, {})[power.id] = Force(troops)

    def post(leader: Leader) -> Posting:
        if leader.starts_at:
            return Posting(Duty.READY, leader.starts_at)
        return Posting(Duty.ABSENT if leader.id in scenario.reinforcements else Duty.CUP)

    ranked = sorted(powers, key=lambda power: -scenario.leaders[power.first_leader].strategy)
    return War(
        scenario=scenario,
        house_rules={},
        agenda=[Task(Stage.OPEN_SEGMENT, detail=Segment.OPERATIONS.value), Task(Stage.SET_ORDER)],
        tracks={power.id: Tracks(power.treasury, power.bellicosity, power.sci) for power in powers},
        order=tuple(power.id for power in ranked),
        owners={space: power.id for power in powers for space in power.spaces},
        forces=forces,
        posts={leader.id: post(leader) for leader in scenario.leaders.values()},
        losses=dict.fromkeys(scenario.revolt_tables, Losses()),
    )


@lru_cache(maxsize=256)
def _programme(scenario: Scenario, name: str) -> tuple[Segment, tuple[Task, ...]]:
    """A segment, and what follows its own work."""
    in_use = {
        Segment.SUPPRESSION: scenario.rebellion_phase,
        Segment.SPREAD: scenario.rebellion_phase,
        Segment.HELOTS: scenario.helots is not None,
        Segment.SURRENDER: scenario.surrender,
    }
    segment, sequence = Segment(name), [each for each in Segment if in_use.get(each, True)]
    after = sequence[(sequence.index(segment) + 1) % len(sequence)]
    opening = Task(Stage.OPEN_SEGMENT, detail=after.value)
    if segment is Segment.OPERATIONS:  # where each operation closes a segment of its own
        return segment, (opening,)
    return segment, (Task(Stage.CLOSE_SEGMENT), opening)


def open_segment(war: War, task: Task) -> None:
    war.segment, following = _programme(war.scenario, task.detail)
    war.schedule(*following)
    _OPENINGS[war.segment](war)


def close_segment(war: War, task: Task) -> None:
    name = SEGMENT_NAMES[war.segment]
    if war.active:
        power = war.scenario.powers[war.active]
        name = f"{power.name} passes" if power.id in war.passed else f"{power.adjective} operation"
    war.log.append(SegmentEnded(war.turn, name, not war.eventful, war.segment is _LAST))
    war.eventful = False


def settle_all(war: War, task: Task) -> None:
    settle_everywhere(war)
    reckon(war)


def _choose_leaders(war: War) -> None:
    war.turn += 1
    war.schedule(*(Task(Stage.DRAW_LEADER, power) for power in war.order), Task(Stage.SET_ORDER))


def _reset_confidence(war: War) -> None:
    for power in war.order:
        adjust(war, power, Track.SCI, -war.tracks[power].sci, Cause.NEW_TURN)


def _resolve_sieges(war: War) -> None:
    war.do_next(Stage.NEXT_SIEGE)
    siege.clear_the_lines(war)


def _go_home(war: War) -> None:
    going_home.break_up_armies(war)
    if not war.scenario.rebellion_phase:
        war.do_next(Stage.QUELL)
    going_home.bring_everyone_home(war)


def _end_turn(war: War) -> None:
    if war.ravaged:
        war.tell(RavagesCleared(war.ravaged))
        war.ravaged = ()
    war.do_next(Stage.CLOSE_TURN)
    if war.north is North.JOINED:
        north.roll_for_loyalty(war)


def north_leaves(war: War, task: Task) -> None:
    north.leave(war)
    going_home.bring_everyone_home(war)


def close_turn(war: War, task: Task) -> None:
    if war.turn == war.scenario.turns:  # PW-SC-9
        war.verdict = Verdict((), STALEMATE)
        return
    freed = [h for h in war.hostages if (last := freed_after(war, h)) and last <= war.turn]
    war.hostages = tuple(hostages for hostages in war.hostages if hostages not in freed)
    for hostages in freed:
        war.tell(HostagesFreed(hostages.holder, hostages.giver))
    if war.feud:
        war.feud = False
        war.tell(FeudEnded(war.scenario.partners))
    absent = Duty.ABSENT
    for leader, post in war.posts.items():
        if post.duty is not absent:
            war.posts[leader] = IN_THE_CUP
    for here in war.forces.values():
        for power, force in here.items():
            if force.aimed or force.activated is not NO_TROOPS:
                here[power] = Force(force.troops)
    war.operated = war.passed = ()


_OPENINGS: Mapping[Segment, Callable[[War], None]] = {
    Segment.LEADERS: _choose_leaders,
    Segment.PLANNING: _reset_confidence,
    Segment.OPERATIONS: lambda war: war.do_next(Stage.NEXT_POWER),
    Segment.REGROUPING: going_home.bring_everyone_home,
    Segment.INVESTMENT: siege.lay_sieges,
    Segment.BATTLES: lambda war: war.do_next(Stage.NEXT_BATTLE),
    Segment.SIEGES: _resolve_sieges,
    Segment.GOING_HOME: _go_home,
    Segment.SUPPRESSION: rebellion.suppress,
    Segment.SPREAD: rebellion.spread,
    Segment.HELOTS: rebellion.rouse_helots,
    Segment.REVENUE: home_front.collect_revenue,
    Segment.BELLICOSITY: home_front.adjust_bellicosity,
    Segment.SURRENDER: home_front.offer_surrender,
    Segment.TURN_END: _end_turn,
}
