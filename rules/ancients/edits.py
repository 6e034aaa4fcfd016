"""A GM's changes to the position. With `triggers`, a loss or a looting scores as in play."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rules.ancients import combat, flow, leaders, losses, victory
from rules.ancients.hexes import HEXES, INDEX, Direction, Hex, find_hex
from rules.ancients.movement import passable, relocate
from rules.ancients.scene import Scene
from rules.ancients.state import Battle, Fate, Leader, Position, Step, Unit
from rules.ancients.terrain import CLEAR, GROUND, TERRAIN_NAMES, Terrain, Tile
from rules.ancients.troops import TROOP_SPELLINGS
from rules.core import Change, Dice, Edit, EditField, Event, Illegal, Refusal, Unreadable
from rules.core.names import Names, fold, quoted

FIELDS = (
    EditField("unit", "A hex; then a side and type (persians MI), another hex to move to, or none"),
    EditField("blocks", "A unit's hex; then its number of blocks"),
    EditField("leader", "A leader; then his hex, killed or fled"),
    EditField("terrain", "A hex; then its terrain (broken ground, rampart NW NE)"),
    EditField("banners", "A side; then the banners that it has won"),
)
_FIELD_NAMES = Names("field", {field.key: [field.key] for field in FIELDS})
_NOTHING = ("none", "empty", "remove", "nothing")
_MOST_BANNERS = 99

Sequel = Callable[[], None] | None
"""What an edit sets off. It runs once the edit is complete, because it may end the battle."""


def apply(battle: Battle, edit: Edit, dice: Dice) -> tuple[Change, list[Event]]:
    if battle.verdict:
        raise Illegal("The battle is over. Rewind to a step before its end, then make the change.")
    scene = Scene(battle, dice)
    change, sequel = _EDITS[_FIELD_NAMES.find(edit.field)](scene, edit)
    with suppress(victory.BattleOver):
        if sequel:
            sequel()
        _judge(scene)
    _ask_afresh(battle)
    return change, scene.events


def _judge(scene: Scene) -> None:
    scenario = scene.battle.scenario
    for name, fate in scene.battle.fates.items():
        if fate is Fate.KILLED and scenario.commanders[name].sudden_death:
            winner = scenario.enemy_of(scenario.commanders[name].seat)
            victory.end_battle(scene, victory.SUDDEN_DEATH, winner)
    for seat in scenario.armies:
        victory.count_banners(scene, seat)


def _ask_afresh(battle: Battle) -> None:
    battle.pending = None
    for depth, task in enumerate(battle.stack):
        if task.step in (Step.DEFEND, Step.FIRST_STRIKE):
            battle.stack[depth] = combat.defence(battle)
        evading = task.step in (Step.EVADE, Step.ESCAPE)
        if evading and not flow.QUESTIONS[task.step].options(battle, task):
            raise Illegal(
                f"That leaves the piece that is evading from {task.at} with nowhere to go. "
                "Let the combat finish, or rewind to before it."
            )


def _unit(scene: Scene, edit: Edit) -> tuple[Change, Sequel]:
    battle, at = scene.battle, find_hex(edit.target)
    before = _unit_text(battle, at)
    _keep_out_of_combat(battle, at)
    if fold(edit.value) in _NOTHING:
        return Change(f"The unit at {at}", before, "none"), _remove(scene, at, edit.triggers)
    if " " in fold(edit.value) and len(fold(edit.value)) > len("d 10"):
        unit = _named_unit(battle, edit.value)
        _check_room(battle, unit, at)
        _cancel_order(battle, at)
        battle.units[at], end = unit, at
        change = Change(f"The unit at {at}", before, _unit_text(battle, at))
    else:
        unit, end = _unit_at(battle, at), _destination(edit.value)
        _keep_out_of_combat(battle, end)
        if end in battle.units or (end in battle.leaders and at in battle.leaders):
            raise Illegal(f"{end} is occupied. Move or remove what is there first.")
        _check_room(battle, unit, end)
        if battle.stack and battle.stack[-1].step is Step.ORDER:
            for leader in (False, True):
                _cancel_order(battle, at, leader)
        relocate(battle, at, end)
        change = Change(f"The hex of {before}", at, end)
    losses.free_leader(scene, end)
    loots = edit.triggers and losses.would_loot(battle, unit.seat, end)
    return change, (lambda: losses.loot(scene, end)) if loots else None


def _destination(text: str) -> Hex:
    if not any(character.isdigit() for character in text):
        raise Unreadable(
            f"{quoted(text)} is not a unit. Give a side and a type, such as “persians MI”; "
            "a hex to move the unit to; or “none”."
        )
    return find_hex(text)


def _named_unit(position: Position, text: str) -> Unit:
    words = fold(text).split()
    sides = _sides(position)
    # A side's name may have several words, so the longest that fits is taken.
    cuts = [n for n in range(1, len(words)) if sides.exactly(" ".join(words[:n]))]
    cut = max(cuts, default=1)
    seat = sides.find(" ".join(words[:cut]))
    troops = position.army(seat).troops
    spellings = {code: [*names, troops[code].name] for code, names in TROOP_SPELLINGS.items()}
    code = Names("type of unit", spellings).find(" ".join(words[cut:]))
    return Unit(seat, code, troops[code].blocks)


def _remove(scene: Scene, at: Hex, triggers: bool) -> Sequel:
    battle = scene.battle
    _unit_at(battle, at)
    _cancel_order(battle, at)
    if triggers:
        return lambda: losses.destroy(scene, at)
    del battle.units[at]
    losses.free_leader(scene, at)
    return None


def _blocks(scene: Scene, edit: Edit) -> tuple[Change, Sequel]:
    battle, at = scene.battle, find_hex(edit.target)
    unit = _unit_at(battle, at)
    name = battle.troop(unit).name
    blocks = _number(edit.value, battle.troop(unit).blocks, f"The blocks of {name}")
    change = Change(f"The blocks of {name} at {at}", str(unit.blocks), str(blocks))
    if not blocks:
        _keep_out_of_combat(battle, at)
        return change, _remove(scene, at, edit.triggers)
    battle.units[at] = unit._replace(blocks=blocks)
    losses.free_leader(scene, at)
    return change, None


def _leader(scene: Scene, edit: Edit) -> tuple[Change, Sequel]:
    battle = scene.battle
    commander = battle.scenario.commanders[_leaders(battle).find(edit.target)]
    name, seat = commander.name, commander.seat
    start = next((at for at, leader in battle.leaders.items() if leader.name == name), None)
    before = start or battle.fates[name].value
    fate = _FATES.exactly(edit.value)
    after = fate.value if fate else find_hex(edit.value)
    if after == before:
        return Change(name, before, after), None
    if start:
        _keep_out_of_combat(battle, start)
        _cancel_order(battle, start, leader=True)
        if edit.triggers and fate is Fate.KILLED:
            return Change(name, before, after), lambda: leaders.kill(scene, start)
        if edit.triggers and fate is Fate.FLED:
            return Change(name, before, after), lambda: leaders.flee(scene, start, ())
        del battle.leaders[start]
    if fate:
        battle.fates[name] = fate
    else:
        _check_post(battle, seat, after)
        battle.fates.pop(name, None)
        battle.leaders[after] = Leader(seat, name)
    return Change(name, before, after), None


_FATES = Names("fate", {Fate.KILLED: ["killed", "dead", *_NOTHING], Fate.FLED: ["fled", "off"]})


def _check_post(position: Position, seat: str, at: Hex) -> None:
    _keep_out_of_combat(position, at)
    if GROUND[position.terrain(at)].impassable:
        raise Illegal(f"{at} is impassable. Change its terrain first, or pick another hex.")
    if at in position.leaders or position.holder(at) not in (None, seat):
        raise Illegal(f"{at} holds another leader or an enemy. Move that piece first.")


def _terrain(scene: Scene, edit: Edit) -> tuple[Change, Sequel]:
    battle, at = scene.battle, find_hex(edit.target)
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


def _banners(scene: Scene, edit: Edit) -> tuple[Change, Sequel]:
    battle = scene.battle
    seat = _sides(battle).find(edit.target)
    before, battle.banners[seat] = (
        battle.banners[seat],
        _number(edit.value, _MOST_BANNERS, "Banners"),
    )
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
    if fight and at in (fight.attacker, fight.target, *(task.at for task in position.stack)):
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
    if position.play and position.stack[-1].step is Step.ORDER:
        picked = tuple(piece for piece in position.play.picked if piece != (at, leader))
        position.play = position.play._replace(picked=picked)


def _unit_at(position: Position, at: Hex) -> Unit:
    if at not in position.units:
        raise Illegal(f"There is no unit at {at}. To add one, set “unit” to a side and a type.")
    return position.units[at]


def _number(text: str, most: int, what: str) -> int:
    if text.strip() not in map(str, range(most + 1)):
        raise Unreadable(f"{what} must be a number from 0 to {most}, not {quoted(text)}.")
    return int(text)


def _unit_text(position: Position, at: Hex) -> str:
    if (unit := position.units.get(at)) is None:
        return "none"
    side = position.army(unit.seat).name
    return f"{position.troop(unit).name} ({side}, {unit.blocks} block{'s' * (unit.blocks > 1)})"


def _tile_text(tile: Tile) -> str:
    return " ".join([GROUND[tile.terrain].name, *tile.front])


def _sides(position: Position) -> Names[str]:
    armies = position.scenario.armies
    return Names("side", {seat: [seat, army.name] for seat, army in armies.items()})


def _leaders(position: Position) -> Names[str]:
    return Names("leader", {name: [name] for name in position.scenario.commanders})


def targets(position: Position, field: str) -> Sequence[str]:
    occupied = sorted(position.units, key=INDEX.__getitem__)
    choices: dict[str | None, Sequence[str]] = {
        "unit": list(dict.fromkeys([*occupied, *HEXES])),
        "blocks": occupied,
        "leader": list(position.scenario.commanders),
        "terrain": HEXES,
        "banners": list(position.scenario.armies),
    }
    return choices.get(_FIELD_NAMES.exactly(field), ())


def values(position: Position, field: str, target: str) -> Sequence[str]:
    armies = position.scenario.armies
    with suppress(Refusal):
        match _FIELD_NAMES.find(field):
            case "unit":
                return [
                    "none",
                    *(f"{seat} {code}" for seat in armies for code in armies[seat].troops),
                ]
            case "blocks":
                full = position.troop(_unit_at(position, find_hex(target))).blocks
                return [str(blocks) for blocks in range(full, -1, -1)]
            case "leader":
                seat = position.scenario.commanders[_leaders(position).find(target)].seat
                return [*Fate, *(at for at in HEXES if position.holder(at) == seat)]
            case "terrain":
                plain = [ground.name for ground in GROUND.values() if ground.name != "rampart"]
                return [*plain, "rampart NW NE", "rampart SW SE"]
            case "banners":
                needed = armies[_sides(position).find(target)].banners_to_win
                return [str(banners) for banners in range(needed + 1)]
    return ()
