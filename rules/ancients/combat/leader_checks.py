"""Leaders in danger: checks, evades, escapes and flight (CC-LEAD)."""

from typing import NamedTuple

from rules.ancients.combat.strikes import strike_at_escaper
from rules.ancients.combat.throws import throw
from rules.ancients.model.actions import OFF_BOARD, Path
from rules.ancients.model.events import (
    Cause,
    LeaderChecked,
    LeaderFled,
    LeaderKilled,
    Motion,
    Prize,
)
from rules.ancients.model.faces import FACE_NAMES, FACES, Face, faces_of
from rules.ancients.model.hexes import HOMEWARD, Hex
from rules.ancients.model.state import Battle, Fate, Position, Stage, Task
from rules.ancients.model.terrain import GROUND
from rules.ancients.position import deck
from rules.ancients.position.losses import lose_blocks
from rules.ancients.position.movement import LEADER_STEPS, walk
from rules.ancients.position.victory import award, judge
from rules.core import Action, Faces, Throw
from rules.core.agenda import Asking


def check_dice(unit_survives: bool) -> int:
    """How many dice a leader's check takes (CC-LEAD-2, CC-LEAD-3)."""
    return 2 if unit_survives else 1


def fatal(faces: Faces) -> bool:
    return all(face is Face.HELMET for face in faces_of(faces))


def helmet_chance(dice: int) -> float:
    """The chance that so many dice kill a lone leader."""
    return 1 - (1 - 1 / len(FACES)) ** dice


def take_hits(battle: Battle, at: Hex, hits: int) -> None:
    """Apply a roll's hits to a unit, with its leader's check, or to a lone leader (CC-LEAD-5)."""
    if at not in battle.units:
        (kill if hits else must_evade)(battle, at)
    elif hits:
        lose_blocks(battle, at, hits, Cause.HITS)
        after_losses(battle, at)


def after_losses(battle: Battle, at: Hex, checked: bool = False) -> None:
    """Check the leader of a unit that lost blocks, once a roll. If it is gone he must evade."""
    leader = battle.leaders.get(at)
    if leader is None:
        return
    if not checked:
        roll = battle.dice.roll(
            Throw(
                "leader_check",
                leader.name,
                f"Leader check for {leader.name}",
                battle.scenario.enemy_of(leader.seat),
                check_dice(at in battle.units),
                face_names=FACE_NAMES,
                read=lambda faces: "leader killed" if fatal(faces) else "leader survives",
            )
        )
        battle.tell(LeaderChecked(at, leader, roll, fatal(roll.faces)))
        if fatal(roll.faces):
            kill(battle, at)
            return
    if at not in battle.units:
        must_evade(battle, at)


def must_evade(battle: Battle, at: Hex) -> None:
    if escapes(battle, at):
        battle.schedule(Task(Stage.ESCAPE, battle.leaders[at].seat, at))
    else:
        kill(battle, at, trapped=True)


def kill(battle: Battle, at: Hex, trapped: bool = False) -> None:
    leader = battle.leaders.pop(at)
    battle.fates[leader.name] = Fate.KILLED
    battle.tell(LeaderKilled(at, leader, trapped))
    commander = battle.scenario.commanders[leader.name]
    if commander.sudden_death:
        judge(battle)
    else:
        award(battle, battle.scenario.enemy_of(leader.seat), commander.banners, Prize.LEADER)


def flee(battle: Battle, start: Hex, path: Path) -> None:
    """Leave the board, at whatever price the scenario sets (TH-WIN-2, TH-CARD-2)."""
    leader = battle.leaders.pop(start)
    battle.fates[leader.name] = Fate.FLED
    battle.tell(LeaderFled(leader, start, path))
    commander = battle.scenario.commanders[leader.name]
    award(battle, battle.scenario.enemy_of(leader.seat), commander.flight_banners, Prize.FLIGHT)
    for _ in range(deck.reduce_command(battle, leader.seat, commander.flight_cards)):
        battle.schedule(Task(Stage.DISCARD, leader.seat))


class Escape(NamedTuple):
    """A leader's way out, and the dice that enemy units on it will throw at him."""

    path: Path
    dice: int


def escapes(position: Position, start: Hex) -> dict[Action, Escape]:
    """Each place where an evading leader could finish, by its safest path (CC-LEAD-6 to 8)."""
    seat = position.leaders[start].seat
    homeward = HOMEWARD[position.army(seat).home]
    best: dict[str, Escape] = {}

    def offer(place: str, escape: Escape) -> None:
        if place not in best or escape.dice < best[place].dice:
            best[place] = escape

    def go_on(here: Hex, so_far: Escape) -> None:
        if len(so_far.path) == LEADER_STEPS:
            return
        if not homeward[here]:
            offer(OFF_BOARD, so_far)
        for at in homeward[here]:
            if GROUND[position.terrain(at)].impassable:
                continue
            barred = _enemy_unit_at(position, seat, at)
            dice = strike_at_escaper(position, at, start).count if barred else 0
            escape = Escape((*so_far.path, at), so_far.dice + dice)
            if not barred and at not in position.leaders:
                offer(at, escape)
            go_on(at, escape)

    go_on(start, Escape((), 0))
    return {Action("escape", (place,)): escape for place, escape in best.items()}


def way_out(position: Position, start: Hex) -> tuple[bool, int] | None:
    """Whether an evading leader leaves the board, and the dice that he faces, if he can go at all.

    He leaves last of all, unless staying risks a death that would lose the battle (CC-ASK-5).
    """
    vital = position.scenario.commanders[position.leaders[start].name].sudden_death
    ways = [(OFF_BOARD in way.args, dice) for way, (_, dice) in escapes(position, start).items()]
    return min(ways, key=lambda way: way[::-1] if vital else way, default=None)


def usual_escape(position: Position, start: Hex) -> Action:
    """Of the ways that `way_out` prefers, to the nearest unit or else the farthest hex."""
    vital = position.scenario.commanders[position.leaders[start].name].sudden_death
    ways = escapes(position, start)

    def drawbacks(action: Action) -> tuple[int, ...]:
        path, dice = ways[action]
        leaves, joins = OFF_BOARD in action.args, action.args[0] in position.units
        risks = (dice, leaves) if vital else (leaves, dice)
        return (*risks, not joins, len(path) if joins else -len(path))

    return min(ways, key=drawbacks)


def _enemy_unit_at(position: Position, seat: str, at: Hex) -> bool:
    return at in position.units and position.units[at].seat != seat


def _answer_escape(battle: Battle, task: Task, action: Action) -> None:
    path = escapes(battle, task.at)[action].path
    for at in path:
        if _enemy_unit_at(battle, task.seat, at):
            hits, _ = throw(battle, strike_at_escaper(battle, at, task.at))
            if hits:
                kill(battle, task.at)
                return
    if OFF_BOARD in action.args:
        flee(battle, task.at, path)
    else:
        walk(battle, Motion.EVADE, task.at, path)


ESCAPE = Asking(
    lambda battle, task: list(escapes(battle, task.at)),
    _answer_escape,
    order="leader",
    # Of two leaders who must evade together, the first may take the last way out.
    otherwise=lambda battle, task: kill(battle, task.at, trapped=True),
)
