"""A GM's changes to the position. With `triggers`, a loss or a looting scores as in play."""

from collections.abc import Callable

from rules.ancients.combat import combat, leader_checks
from rules.ancients.edits.fields import (
    FATES,
    FIELD_NAMES,
    NOTHING,
    hex_in,
    leader_names,
    named_unit,
    number,
    side_names,
    unit_at,
)
from rules.ancients.model.hexes import Direction, Hex, find_hex
from rules.ancients.model.state import Battle, Fate, Leader, Position, Stage, Unit
from rules.ancients.model.terrain import CLEAR, GROUND, TERRAIN_NAMES, Terrain, Tile
from rules.ancients.position import losses, victory
from rules.ancients.position.movement import passable, relocate
from rules.ancients.sequence import agenda
from rules.core import Change, Dice, Edit, Event, Illegal, Unreadable
from rules.core.agenda import one_step
from rules.core.names import fold, quoted

_MOST_BANNERS = 99

Sequel = Callable[[], None] | None
"""What an edit sets off. It runs once the edit is complete, because it may end the battle."""


def apply(battle: Battle, edit: Edit, dice: Dice) -> tuple[Change, list[Event]]:
    if battle.verdict:
        raise Illegal("The battle is over. Rewind to a step before its end, then make the change.")
    with one_step(battle, dice) as events:
        change, sequel = _EDITS[FIELD_NAMES.find(edit.field)](battle, edit)
        if sequel:
            sequel()
        victory.judge(battle)
    _ask_afresh(battle)
    return change, events


def _ask_afresh(battle: Battle) -> None:
    for depth, task in enumerate(battle.stack):
        if task.stage in (Stage.DEFEND, Stage.FIRST_STRIKE):
            battle.stack[depth] = combat.defence(battle)
        evading = task.stage in (Stage.EVADE, Stage.ESCAPE)
        if evading and not agenda.QUESTIONS[task.stage].options(battle, task):
            raise Illegal(
                f"That leaves the piece that is evading from {task.at} with nowhere to go. "
                "Let the combat finish, or rewind to before it."
            )


def _unit(battle: Battle, edit: Edit) -> tuple[Change, Sequel]:
    at = find_hex(edit.target)
    before = _unit_text(battle, at)
    _keep_out_of_combat(battle, at)
    if fold(edit.value) in NOTHING:
        return Change(f"The unit at {at}", before, "none"), _remove(battle, at, edit.triggers)
    if end := hex_in(edit.value):
        _shift(battle, at, end)
        change = Change(f"The hex of {before}", at, end)
    else:
        unit, end = named_unit(battle, edit.value), at
        _check_room(battle, unit, at)
        _cancel_order(battle, at)
        battle.units[at] = unit
        change = Change(f"The unit at {at}", before, _unit_text(battle, at))
    losses.free_leader(battle, end)
    loots = edit.triggers and losses.would_loot(battle, battle.units[end].seat, end)
    return change, (lambda: losses.loot(battle, end)) if loots else None


def _shift(position: Position, start: Hex, end: Hex) -> None:
    unit = unit_at(position, start)
    _keep_out_of_combat(position, end)
    if end in position.units or (end in position.leaders and start in position.leaders):
        raise Illegal(f"{end} is occupied. Move or remove what is there first.")
    _check_room(position, unit, end)
    if position.awaits(Stage.ORDER):
        _cancel_order(position, start)
        _cancel_order(position, start, leader=True)
    relocate(position, start, end)


def _remove(battle: Battle, at: Hex, triggers: bool) -> Sequel:
    unit_at(battle, at)
    _cancel_order(battle, at)
    if triggers:
        return lambda: losses.destroy(battle, at)
    del battle.units[at]
    losses.free_leader(battle, at)
    return None


def _blocks(battle: Battle, edit: Edit) -> tuple[Change, Sequel]:
    at = find_hex(edit.target)
    unit = unit_at(battle, at)
    name = battle.troop(unit).name
    blocks = number(edit.value, unit.blocks, battle.troop(unit).blocks, f"The blocks of {name}")
    change = Change(f"The blocks of {name} at {at}", str(unit.blocks), str(blocks))
    if not blocks:
        _keep_out_of_combat(battle, at)
        return change, _remove(battle, at, edit.triggers)
    battle.units[at] = unit._replace(blocks=blocks)
    losses.free_leader(battle, at)
    return change, None


def _leader(battle: Battle, edit: Edit) -> tuple[Change, Sequel]:
    commander = battle.scenario.commanders[leader_names(battle).find(edit.target)]
    name, seat = commander.name, commander.seat
    start = next((at for at, leader in battle.leaders.items() if leader.name == name), None)
    before = start or battle.fates[name].value
    fate = FATES.exactly(edit.value)
    after = fate.value if fate else hex_in(edit.value)
    if after is None:
        raise Unreadable(f"Give a hex for {name}, “killed” or “fled”, not {quoted(edit.value)}.")
    if after == before:
        return Change(name, before, after), None
    if start:
        _keep_out_of_combat(battle, start)
        _cancel_order(battle, start, leader=True)
        if edit.triggers and fate is Fate.KILLED:
            return Change(name, before, after), lambda: leader_checks.kill(battle, start)
        if edit.triggers and fate is Fate.FLED:
            return Change(name, before, after), lambda: leader_checks.flee(battle, start, ())
        del battle.leaders[start]
    if fate:
        battle.fates[name] = fate
    else:
        _check_post(battle, seat, after)
        battle.fates.pop(name, None)
        battle.leaders[after] = Leader(seat, name)
    return Change(name, before, after), None


def _check_post(position: Position, seat: str, at: Hex) -> None:
    _keep_out_of_combat(position, at)
    if GROUND[position.terrain(at)].impassable:
        raise Illegal(f"{at} is impassable. Change its terrain first, or pick another hex.")
    if at in position.leaders or position.holder(at) not in (None, seat):
        raise Illegal(f"{at} holds another leader or an enemy. Move that piece first.")


def _terrain(battle: Battle, edit: Edit) -> tuple[Change, Sequel]:
    at = find_hex(edit.target)
    words = fold(edit.value).split()
    front = tuple(way for way in Direction if way.lower() in words)
    terrain = TERRAIN_NAMES.find(" ".join(w for w in words if w.upper() not in front))
    if (terrain is Terrain.RAMPART) != bool(front):
        raise Unreadable("A rampart, and nothing else, needs its walled sides: “rampart NW NE”.")
    unit = battle.units.get(at)
    if (unit and not passable(battle.troop(unit), terrain)) or (
        at in battle.leaders and GROUND[terrain].impassable
    ):
        raise Illegal(f"The piece at {at} cannot stand on {GROUND[terrain].name}. Move it first.")
    before = _tile_text(battle.tiles.pop(at, CLEAR))
    if terrain is not Terrain.CLEAR:
        battle.tiles[at] = Tile(terrain, front)
    return Change(f"The terrain at {at}", before, _tile_text(Tile(terrain, front))), None


def _banners(battle: Battle, edit: Edit) -> tuple[Change, Sequel]:
    seat = side_names(battle).find(edit.target)
    before = battle.banners[seat]
    battle.banners[seat] = number(edit.value, before, _MOST_BANNERS, "Banners")
    what = f"The banners of {battle.army(seat).name}"
    return Change(what, str(before), str(battle.banners[seat])), None


_EDITS = {
    "unit": _unit,
    "blocks": _blocks,
    "leader": _leader,
    "terrain": _terrain,
    "banners": _banners,
}


def _keep_out_of_combat(position: Position, at: Hex) -> None:
    fight = position.combat
    pending = [there for task in position.stack for there in (task.at, *task.hexes)]
    if fight and at in (fight.attacker, fight.target, *pending):
        raise Illegal(
            f"{at} is in the middle of a combat. Let the combat finish, overrule one of its rolls, "
            "or rewind to before it."
        )


def _check_room(position: Position, unit: Unit, at: Hex) -> None:
    troop, terrain = position.troop(unit), position.terrain(at)
    if not passable(troop, terrain):
        raise Illegal(
            f"{at} is {GROUND[terrain].name}, where {troop.name} cannot stand. "
            "Change its terrain first, or pick another hex."
        )
    if at in position.leaders and position.leaders[at].seat != unit.seat:
        raise Illegal(f"{position.leaders[at].name} is at {at}. Move him first.")


def _cancel_order(position: Position, at: Hex, leader: bool = False) -> None:
    if leader:
        position.leader_orders = [each for each in position.leader_orders if each != at]
    else:
        position.orders.pop(at, None)
    if position.play and position.awaits(Stage.ORDER):
        picked = tuple(piece for piece in position.play.picked if piece != (at, leader))
        position.play = position.play._replace(picked=picked)


def _unit_text(position: Position, at: Hex) -> str:
    if (unit := position.units.get(at)) is None:
        return "none"
    side = position.army(unit.seat).name
    return f"{position.troop(unit).name} ({side}, {unit.blocks} block{'s' * (unit.blocks > 1)})"


def _tile_text(tile: Tile) -> str:
    return " ".join([GROUND[tile.terrain].name, *tile.front])
