"""What elephants do to those around them when they are driven back (CC-ELE-5, CC-ELE-6)."""

from collections.abc import Sequence

from rules.ancients.combat import leader_checks
from rules.ancients.combat.scoring import AT_A_LEADER, Scoring, class_faces
from rules.ancients.combat.strikes import Strike
from rules.ancients.combat.throws import throw
from rules.ancients.model.events import Blow, Cause, RampageBegan, RetreatBarred
from rules.ancients.model.faces import Reading
from rules.ancients.model.hexes import HOMEWARD, NEIGHBOURS, Hex
from rules.ancients.model.state import Battle, Position, Stage, Task
from rules.ancients.model.troops import Trait
from rules.ancients.position.banners import still_needed
from rules.ancients.position.losses import lose_blocks
from rules.ancients.position.victory import at_once
from rules.core import Action, Modifier
from rules.core.agenda import Asking

_DICE = (Modifier("rampage", 2),)


def rampages(position: Position, at: Hex) -> bool:
    return Trait.RAMPAGES in position.troop(position.units[at]).traits


def victims(position: Position, at: Hex) -> tuple[Hex, ...]:
    """The hexes that a rampage would reach, those of the elephants' own side first."""
    seat, held = position.units[at].seat, filter(position.holder, NEIGHBOURS[at])
    return tuple(sorted(held, key=lambda near: position.holder(near) != seat))


def strike_in_rampage(position: Position, at: Hex, target: Hex) -> Strike:
    victim, leader, scoring = position.units.get(target), position.leaders.get(target), AT_A_LEADER
    if victim:
        scoring = Scoring((*class_faces(position.troop(victim)), *[Reading.IN_A_RAMPAGE] * 3))
    return Strike(Blow.RAMPAGE, at, target, position.units[at], victim, leader, _DICE, scoring)


def begin(battle: Battle, at: Hex) -> None:
    unit, hexes = battle.units[at], victims(battle, at)
    battle.tell(RampageBegan(at, unit, hexes))
    battle.schedule(Task(Stage.RAMPAGE, battle.scenario.enemy_of(unit.seat), at, hexes=hexes))


def _order_matters(position: Position, hexes: Sequence[Hex]) -> bool:
    """Whether a leader may have to run, or the battle may end before all have been rolled for."""
    if any(at in position.leaders for at in hexes):
        return True
    units = [position.units[at] for at in hexes]
    return any(
        sum(position.troop(unit).banners for unit in units if unit.seat != seat)
        >= still_needed(position, seat)
        for seat in position.scenario.armies
    )


def _options(position: Position, task: Task) -> list[Action]:
    hexes = task.hexes if _order_matters(position, task.hexes) else task.hexes[:1]
    return [Action("trample", (at,)) for at in hexes]


def _answer(battle: Battle, task: Task, action: Action) -> None:
    target = action.args[0]
    battle.schedule(task._replace(hexes=tuple(at for at in task.hexes if at != target)))
    hits, _ = throw(battle, strike_in_rampage(battle, task.at, target))
    leader_checks.take_hits(battle, target, hits)


def barring(position: Position, start: Hex, end: Hex) -> tuple[Hex, ...]:
    """The pieces that a unit from `start` would crush, if its retreat were stopped at `end`."""
    if not rampages(position, start):
        return ()
    seat = position.units[start].seat
    return tuple(
        at
        for at in HOMEWARD[position.army(seat).home][end]
        if at in position.units or position.holder(at) not in (None, seat)
    )


def crush(battle: Battle, at: Hex, hexes: tuple[Hex, ...], blocks: int) -> None:
    battle.tell(RetreatBarred(at, battle.units[at], hexes))
    with at_once(battle):
        for there in hexes:
            if there in battle.units:
                lose_blocks(battle, there, blocks, Cause.CRUSHED)
            else:
                leader_checks.kill(battle, there)
    for there in hexes:
        leader_checks.after_losses(battle, there)


RAMPAGE = Asking(_options, _answer, order="rampage")
