"""Taking turns to operate: summons, auguries, the objective and the leader (PW-OPS-1 to 8, 16)."""

from collections.abc import Sequence
from functools import lru_cache

from rules.core import Action
from rules.peloponnesian.model.actions import PASS, PROCEED, Question, naming
from rules.peloponnesian.model.board import Bits, Board
from rules.peloponnesian.model.checks import Check, named
from rules.peloponnesian.model.events import AuguriesTaken, FeudDeclared, OperationBegan, Passed
from rules.peloponnesian.model.house_rules import leaders_burden_auguries
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import MARCHING, Operation, Stage, Task, War
from rules.peloponnesian.model.terms import READY, Duty, North, PassReason
from rules.peloponnesian.operations.costs import can_activate
from rules.peloponnesian.operations.reinforcements import summon, summons
from rules.peloponnesian.position.control import settle_everywhere
from rules.peloponnesian.position.leaders import has_leader_at_home
from rules.peloponnesian.revolts.consequences import reckon_if_due

_CLOSE_SEGMENT = Task(Stage.CLOSE_SEGMENT)


def next_power(war: War, task: Task) -> None:
    """Give the next power that has not passed its turn, as a segment of its own."""
    after = war.order.index(war.active) + 1 if war.active else 0
    for power in war.order[after:] + war.order[:after]:
        if power not in war.passed:
            war.active = power
            break
    else:
        war.active = None
        return
    war.schedule(_CLOSE_SEGMENT, task)
    if power in war.operated or not has_leader_at_home(war, power) or must_pass(war, power):
        war.do_next(Question.SUMMON if war.scenario.reinforcements else Stage.AUGURIES, power)
    else:
        # Nothing is rolled or drawn before the player's choice, so one question does for both.
        war.operated += (power,)
        war.do_next(Question.OPERATE, power)


def summon_options(war: War, task: Task) -> list[Action]:
    actions = summons(war, task.power)
    return [*actions, PROCEED, PASS] if actions else []


def proceed(war: War, task: Task) -> None:
    war.do_next(Stage.AUGURIES, task.power)


def bad_omens(war: War, power: str) -> Check:
    """PW-OPS-3."""
    away = 0
    if leaders_burden_auguries(war):
        away = sum(len(war.leaders_on(duty, power)) for duty in (READY, Duty.USED, Duty.BOX))
    return Check(6, named(leaders=away // 2) if away else ())


def take_auguries(war: War, task: Task) -> None:
    power = task.power
    if power in war.operated:
        omens = bad_omens(war, power)
        label = f"{war.scenario.powers[power].adjective} auguries"
        roll, bad = omens.roll(
            war.dice, ("auguries", power), label, war.seat(power), yes="bad omens", no="good omens"
        )
        war.tell(AuguriesTaken(power, roll, omens.modifiers, omens.needs, not bad))
        if bad:
            _pass(war, power, PassReason.AUGURIES)
            return
    else:
        war.operated += (power,)
    war.do_next(Question.OPERATE, power)
    if not has_leader_at_home(war, power):
        war.do_next(Stage.DRAW_LEADER, power)


def must_pass(war: War, power: str) -> PassReason | None:
    """PW-OPS-5."""
    if not war.leaders_on(READY, power):
        return PassReason.NO_LEADER
    return None if can_activate(war, power) else PassReason.NO_TROOPS


def pass_perforce(war: War, task: Task) -> None:
    _pass(war, task.power, must_pass(war, task.power) or PassReason.CHOICE)


def _pass(war: War, power: str, reason: PassReason) -> None:
    war.passed += (power,)
    war.tell(Passed(power, reason))


def shielded(war: War, power: str) -> dict[str, str]:
    """The spaces that hostages bar to a power, each with the power that holds them (PW-HOS-2)."""
    capitals = {
        h.holder: war.scenario.powers[h.holder].capital for h in war.hostages if h.giver == power
    }
    adjacent = war.scenario.board.adjacent
    return {space: holder for holder, city in capitals.items() for space in (city, *adjacent[city])}


def objectives(war: War, power: str) -> list[str]:
    """PW-OPS-8."""
    barred = _barred(war, power)
    return [space for space, bit in war.scenario.board.bit.items() if not bit & barred]


def _barred(war: War, power: str) -> Bits:
    barred = _closed(war.scenario, power, war.north)
    return barred | war.scenario.board.bits(shielded(war, power)) if war.hostages else barred


@lru_cache(maxsize=256)
def _closed(scenario: Scenario, power: str, north: North) -> Bits:
    closed = [*scenario.passages, *scenario.powers[power].barred]
    if scenario.northern_states and north is not North.JOINED:
        closed += scenario.northern_states.spaces
    return scenario.board.bits(closed)


def rival_partner(war: War, power: str) -> str | None:
    """The partner on whom a power could turn (PW-RT-6)."""
    return war.scenario.partner(power) if war.scenario.partners_may_feud and not war.feud else None


def operate_options(war: War, task: Task) -> Sequence[Action]:
    power, board = task.power, war.scenario.board
    if must_pass(war, power):
        return []
    theirs = 0
    if partner := rival_partner(war, power):
        theirs = war.holdings.controlled[partner] | war.holdings.manned[partner]
    summonses = summons(war, power) if war.scenario.reinforcements else ()
    return _choices(board, _barred(war, power), theirs, *summonses)


@lru_cache(maxsize=256)
def _choices(board: Board, barred: Bits, partners: Bits, *summonses: Action) -> Sequence[Action]:
    """There are about a hundred, and they are often the same as last time."""
    aims = _each(board, "objective", ~barred)
    return *aims, *_each(board, "attack", partners & ~barred), *summonses, PASS


@lru_cache(maxsize=256)
def _each(board: Board, verb: str, spaces: Bits) -> Sequence[Action]:
    return [naming(verb, space) for space, bit in board.bit.items() if bit & spaces]


def choose(war: War, task: Task, action: Action) -> None:
    """Answer either the `summon` or the `operate` question."""
    power = task.power
    if action == PASS:
        _pass(war, power, PassReason.CHOICE)
    elif action == PROCEED:
        proceed(war, task)
    elif action.verb == "summon":
        war.schedule(task)
        summon(war, action.args[0])
    else:
        war.operation = Operation(power, action.args[0])
        war.do_next(Question.LEADER, power)
        if action.verb == "attack" and (partner := rival_partner(war, power)):
            war.feud = True
            war.tell(FeudDeclared(power, partner, action.args[0]))
            settle_everywhere(war)
            reckon_if_due(war)


def leader_options(war: War, task: Task) -> list[Action]:
    return [naming("leader", leader) for leader in war.leaders_on(READY, task.power)]


def name_leader(war: War, task: Task, action: Action) -> None:
    march, leader = war.expedition, action.args[0]
    start = war.posts[leader].space
    assert start is not None
    march.leader, march.space, march.trail = leader, start, (start,)
    war.posts[leader] = MARCHING
    war.tell(OperationBegan(march.power, leader, start, march.objective))
    war.do_next(Question.GATHER, march.power)


def call_off(war: War, task: Task) -> None:
    """The last ready leader was driven off after the objective was named."""
    war.operation = None
    war.do_next(Stage.SETTLE)
