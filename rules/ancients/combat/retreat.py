"""Flags, retreats and evades (CC-FLAG, CC-RETREAT, CC-EVADE)."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.ancients.combat import leader_checks, rampage
from rules.ancients.combat.strikes import fierce
from rules.ancients.model.actions import VIA, Path
from rules.ancients.model.events import Cause, FlagsIgnored, Motion
from rules.ancients.model.hexes import HOMEWARD, NEIGHBOURS, Hex
from rules.ancients.model.state import Battle, Position, Stage, Task
from rules.ancients.model.terrain import GROUND
from rules.ancients.model.troops import Trait, Troop
from rules.ancients.position.losses import abandon, lose_blocks, would_loot
from rules.ancients.position.movement import can_enter, march
from rules.core import Action
from rules.core.agenda import Asking

OPEN_ROAD = 4
"""In an estimate, a unit that can fall back this far has all the room it needs."""

_EVADE_STEPS = 2
_ANY_FLAGS = 9


class Way(NamedTuple):
    """A path homeward, and the hexes owed that it leaves uncovered."""

    path: Path
    shortfall: int
    crushed: tuple[Hex, ...] = ()
    """The pieces that pay for the shortfall, in place of the elephants whom they bar."""

    @property
    def cost(self) -> int:
        """The blocks that the unit itself loses."""
        return 0 if self.crushed else self.shortfall


class Footing(NamedTuple):
    """How a unit would take flags where it stands."""

    steady: int
    """The flags that it may ignore."""
    room: int
    """The hexes that it can fall back."""


def supported(position: Position, at: Hex) -> bool:
    """Whether two hexes beside a unit hold friends."""
    seat = position.units[at].seat
    return list(map(position.holder, NEIGHBOURS[at])).count(seat) >= 2


def ignorable(position: Position, task: Task) -> tuple[str, ...]:
    """A reason for each of the task's flags that its unit may ignore (CC-FLAG-1, TH-GREEK-1)."""
    unit = position.units[task.at]
    troop = position.troop(unit)
    heeds, steady_with = Trait.UNTAMED not in troop.traits, troop.steady_with_blocks
    grounds = {
        "leader": heeds and task.at in position.leaders,
        "support": heeds and supported(position, task.at),
        GROUND[position.terrain(task.at)].name: task.sheltered,
        "steadiness": steady_with is not None and unit.blocks >= steady_with,
        "full strength": task.fierce,
        "shying horses": task.shying and not troop.horse,
    }
    reasons = [reason for reason, holds in grounds.items() if holds]
    return (*reasons, *["elite"] * troop.elite.ignore_flags)[: task.flags]


def pace(troop: Troop, shying: bool) -> int:
    """The hexes of retreat for each flag (CC-RETREAT-1, CC-ELE-3)."""
    return troop.retreat + (shying and troop.horse)


def footing(position: Position, at: Hex) -> Footing:
    unit, led = position.units[at], at in position.leaders
    homeward = HOMEWARD[position.army(unit.seat).home]

    def room(here: Hex, wanted: int) -> int:
        most = 0
        for step in homeward[here]:
            if most < wanted and can_enter(position, unit, led, step):
                most = max(most, 1 + room(step, wanted - 1))
        return most

    flagged = Task(Stage.FLAGS, unit.seat, at, _ANY_FLAGS, fierce=fierce(position, at))
    return Footing(len(ignorable(position, flagged)), room(at, OPEN_ROAD))


def crushes(position: Position, at: Hex, room: int) -> bool:
    """Whether others would pay for a retreat that is longer than a unit has room for."""
    if room >= OPEN_ROAD or not rampage.rampages(position, at):
        return False
    return any(way.crushed for way in _ways(position, at, room + 1) if way.shortfall == 1)


def retreats(position: Position, task: Task, ignored: int = 0) -> dict[Action, Way]:
    """The retreats for a task's flags that leave fewest hexes uncovered (CC-RETREAT-3)."""
    at = task.at
    owed = (task.flags - ignored) * pace(position.troop(position.units[at]), task.shying)
    ways = _ways(position, at, owed)
    least = min(way.shortfall for way in ways)
    return _as_actions(position, "retreat", at, (way for way in ways if way.shortfall == least))


def evades(position: Position, at: Hex) -> dict[Action, Way]:
    """Two steps if it can, or one; or one step to join a lone leader (CC-EVADE-2, CC-EVADE-3)."""
    ways = [way for way in _ways(position, at, _EVADE_STEPS) if way.path]
    if any(len(way.path) == _EVADE_STEPS for way in ways):
        ways = [way for way in ways if not way.shortfall]
    if left_behind(position, at) and at not in position.leaders:
        ways = ways[:1]  # Nobody is left at the end of it, so there is nothing to choose.
    return _as_actions(position, "evade", at, (Way(way.path, 0) for way in ways))


def left_behind(position: Position, at: Hex) -> bool:
    """Whether a unit is abandoned if it evades (CC-HWM-1)."""
    return Trait.LEFT_BEHIND in position.troop(position.units[at]).traits


def _ways(position: Position, start: Hex, owed: int) -> list[Way]:
    """Every way to go homeward as far as it leads, one for each end and set of camps looted."""
    unit = position.units[start]
    led = start in position.leaders
    homeward = HOMEWARD[position.army(unit.seat).home]
    ways: list[Way] = []
    frontier: dict[Path, Path] = {(start,): ()}
    for left in range(owed, 0, -1):
        reached, frontier = frontier, {}
        for (*_, here), path in reached.items():
            steps = [at for at in homeward[here] if can_enter(position, unit, led, at)]
            if not steps:
                ways.append(Way(path, left, rampage.barring(position, start, here)))
            for at in steps:
                if at in position.leaders:  # CC-RETREAT-4
                    ways.append(Way((*path, at), 0))
                else:
                    frontier.setdefault((*_camps(position, unit.seat, path), at), (*path, at))
    return ways + [Way(path, 0) for path in frontier.values()]


def _camps(position: Position, seat: str, path: Path) -> list[Hex]:
    return [at for at in path if would_loot(position, seat, at)]


def _as_actions(position: Position, verb: str, at: Hex, ways: Iterable[Way]) -> dict[Action, Way]:
    options: dict[Action, Way] = {}
    for way in ways:
        end = way.path[-1] if way.path else at
        camps = _camps(position, position.units[at].seat, way.path[:-1])
        options.setdefault(Action(verb, (end, VIA, *camps) if camps else (end,)), way)
    return options


def _flag_options(position: Position, task: Task) -> list[Action]:
    return [Action("ignore", (str(n),)) for n in range(len(ignorable(position, task)), -1, -1)]


def _answer_flags(battle: Battle, task: Task, action: Action) -> None:
    if ignored := int(action.args[0]):
        reasons = ignorable(battle, task)[:ignored]
        battle.tell(FlagsIgnored(task.at, battle.units[task.at], ignored, reasons))
    if task.flags > ignored:
        battle.schedule(task._replace(stage=Stage.RETREAT, flags=task.flags - ignored))
        if rampage.rampages(battle, task.at):
            rampage.begin(battle, task.at)


def _answer_retreat(battle: Battle, task: Task, action: Action) -> None:
    way = retreats(battle, task)[action]
    end = march(battle, Motion.RETREAT, task.at, way.path)
    if end and way.crushed:
        rampage.crush(battle, end, way.crushed, way.shortfall)
    elif end and way.shortfall:
        lose_blocks(battle, end, way.shortfall, Cause.RETREAT)
        leader_checks.after_losses(battle, end, task.checked)


def _answer_evade(battle: Battle, task: Task, action: Action) -> None:
    end = march(battle, Motion.EVADE, task.at, evades(battle, task.at)[action].path)
    if end and left_behind(battle, end):
        abandon(battle, end)


FLAGS = Asking(_flag_options, _answer_flags, order="flags")
RETREAT = Asking(lambda battle, task: list(retreats(battle, task)), _answer_retreat, "retreat")
EVADE = Asking(lambda battle, task: list(evades(battle, task.at)), _answer_evade, "retreat")
