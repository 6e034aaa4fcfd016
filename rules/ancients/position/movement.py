"""Where pieces can go, and moving them (CC-MOVE)."""

from collections.abc import Callable

from rules.ancients.model import actions
from rules.ancients.model.actions import DONE_MOVES, LEADER, Path
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.events import LeaderMoved, Motion, UnitMoved
from rules.ancients.model.faces import Face
from rules.ancients.model.hexes import NEIGHBOURS, Hex
from rules.ancients.model.state import Battle, Order, Position, Task, Unit
from rules.ancients.model.terrain import GROUND, Terrain
from rules.ancients.model.troops import Trait, Troop
from rules.ancients.position.losses import loot, would_loot
from rules.core import Action
from rules.core.agenda import Asking

LEADER_STEPS = 3

_DOUBLE_TIME = CARDS[Card.DOUBLE_TIME]
_MOUNTED_CHARGE = CARDS[Card.MOUNTED_CHARGE]
_ORDER_MOUNTED = CARDS[Card.MOUNTED]
_BROKEN, _FOREST, _CHARGES = Terrain.BROKEN, Terrain.FOREST, Trait.CHARGES


def passable(troop: Troop, terrain: Terrain) -> bool:
    if terrain is _BROKEN and Trait.CUMBERSOME in troop.traits:
        return False
    return not GROUND[terrain].impassable and terrain not in troop.barred_from


def halts(troop: Troop, terrain: Terrain) -> bool:
    return GROUND[terrain].halts_mounted if troop.mounted else GROUND[terrain].halts_foot


def may_battle_on_entering(troop: Troop, terrain: Terrain) -> bool:
    """CC-TER-2 and CC-TER-3."""
    if terrain is _FOREST:
        return troop.light_foot or Trait.WOODSMEN in troop.traits
    return not (terrain is _BROKEN and troop.mounted)


def can_enter(position: Position, unit: Unit, led: bool, at: Hex) -> bool:
    """Whether a unit can step into a hex. A unit without a leader may join a lone one."""
    if at in position.units:
        return False
    if (leader := position.leaders.get(at)) and (led or leader.seat != unit.seat):
        return False
    return at not in position.tiles or passable(position.troop(unit), position.tiles[at].terrain)


def allowance(position: Position, at: Hex) -> tuple[int, int]:
    """How far a unit may move under the card in play, and how far if it is to battle."""
    troop = position.troop(position.units[at])
    card, charges = position.card_for(troop), _CHARGES in troop.traits
    most, hurried = card.most_move, 0
    if troop.mounted:
        hurried = 3 if card is _MOUNTED_CHARGE and troop.weight is Face.HEAVY else 0
    elif card is _MOUNTED_CHARGE or card is _ORDER_MOUNTED:  # CX-OPT-3
        most = 1
    elif card is _DOUBLE_TIME or (at in position.leaders and position.hero(at).march):
        hurried = 0 if Trait.CUMBERSOME in troop.traits else 2 + (charges and card is _DOUBLE_TIME)
    move = max(troop.move + charges, hurried)
    and_battle = max(troop.move_and_battle + charges, hurried)
    return (move if most is None else min(move, most)), and_battle


def is_charge(troop: Troop, steps: int) -> bool:
    """Whether a move is one that must end in an attack (CC-WAR-1)."""
    return steps > troop.move and _CHARGES in troop.traits


def may_battle_after(position: Position, at: Hex, path: Path) -> bool:
    """Whether a unit could still battle at the end of a move."""
    troop = position.troop(position.units[at])
    in_time = len(path) <= allowance(position, at)[1]
    return in_time and may_battle_on_entering(troop, position.terrain(path[-1]))


def unit_moves(position: Position, start: Hex) -> dict[Hex, Path]:
    """Each hex that a unit could move to under the card in play, by a shortest path."""
    units, leaders, tiles = position.units, position.leaders, position.tiles
    unit = units[start]
    troop = position.troop(unit)
    led = start in leaders
    passes_friends = troop.light_foot and position.card_rules.light_foot_pass

    def enter(at: Hex) -> tuple[bool, bool]:
        if at in units:
            stops, goes_on = False, passes_friends and units[at].seat == unit.seat
        elif at in leaders:
            stops, goes_on = not led and leaders[at].seat == unit.seat, False
        else:
            stops = goes_on = True
        if at in tiles and (stops or goes_on):
            terrain = tiles[at].terrain
            if not passable(troop, terrain):
                return False, False
            return stops, goes_on and not halts(troop, terrain)
        return stops, goes_on

    paths = _paths(position, start, allowance(position, start)[0], enter)
    if _CHARGES not in troop.traits:
        return paths
    return {
        end: path
        for end, path in paths.items()
        if not is_charge(troop, len(path))
        or (position.in_contact(end, unit.seat) and may_battle_after(position, start, path))
    }


def leader_moves(position: Position, start: Hex) -> dict[Hex, Path]:
    """Each hex that a leader could move to by himself (CC-MOVE-3, TH-GROUND-2)."""
    seat = position.leaders[start].seat
    sure_footed = position.scenario.leaders_cross_broken_ground

    def enter(at: Hex) -> tuple[bool, bool]:
        terrain = position.terrain(at)
        if GROUND[terrain].impassable or position.holder(at) not in (None, seat):
            return False, False
        goes_on = not GROUND[terrain].halts_leaders or (sure_footed and terrain is _BROKEN)
        return at not in position.leaders, goes_on

    return _paths(position, start, LEADER_STEPS, enter)


def _paths(
    position: Position, start: Hex, steps: int, enter: Callable[[Hex], tuple[bool, bool]]
) -> dict[Hex, Path]:
    """Shortest paths.

    `enter` says whether a piece may stop in a hex that is not clear and empty, and whether it may
    go on.
    """
    units, leaders, tiles = position.units, position.leaders, position.tiles
    paths: dict[Hex, Path] = {}
    seen = {start}
    frontier: list[tuple[Hex, Path]] = [(start, ())]
    for _ in range(steps):
        reached, frontier = frontier, []
        for here, path in reached:
            for at in NEIGHBOURS[here]:
                if at in seen:
                    continue
                seen.add(at)
                stops = goes_on = True
                if at in units or at in tiles or at in leaders:
                    stops, goes_on = enter(at)
                onward = (*path, at)
                if stops:
                    paths[at] = onward
                if goes_on:
                    frontier.append((at, onward))
    return paths


def relocate(position: Position, start: Hex, end: Hex) -> None:
    """Put a unit in another hex, with its leader and its order."""
    position.units[end] = position.units.pop(start)
    if start in position.leaders:
        position.leaders[end] = position.leaders.pop(start)
    if start in position.orders:
        position.orders[end] = position.orders.pop(start)
    # A leader who has moved with a unit, or been joined by one, moves no more (CC-ORDER-3).
    if position.leader_orders:
        position.leader_orders = [at for at in position.leader_orders if at not in (start, end)]


def shifted(position: Position, start: Hex, end: Hex) -> Position:
    """A copy of a position, with one unit in another hex."""
    moved = position.copy_as(Position)
    if end != start:
        relocate(moved, start, end)
    return moved


def use_order(position: Position, start: Hex, path: Path) -> None:
    """Suppose that a unit has made its move, in a position that is only being tried."""
    position.orders[start] = _order_after(position, start, path)
    relocate(position, start, path[-1])


def march(battle: Battle, motion: Motion, start: Hex, path: Path) -> Hex | None:
    """Take a unit along a path, looting any camp on it. Returns its hex, if it is still there."""
    while path:
        unit, leader = battle.units[start], battle.leaders.get(start)
        camps = battle.scenario.looting and [
            step for step, at in enumerate(path, 1) if would_loot(battle, unit.seat, at)
        ]
        steps = camps[0] if camps else len(path)
        end = path[steps - 1]
        battle.tell(UnitMoved(motion, unit, start, path[:steps], leader, battle.leaders.get(end)))
        relocate(battle, start, end)
        if camps:
            loot(battle, end)
        if end not in battle.units:
            return None
        start, path = end, path[steps:]
    return start


def walk(battle: Battle, motion: Motion, start: Hex, path: Path) -> None:
    """Take a leader along a path by himself."""
    battle.leaders[path[-1]] = leader = battle.leaders.pop(start)
    battle.tell(LeaderMoved(motion, leader, start, path, battle.units.get(path[-1])))


def _move_options(position: Position, task: Task) -> list[Action]:
    options = []
    for at, order in position.orders.items():
        if order.may_move:
            options += [actions.move(at, end) for end in unit_moves(position, at)]
    for at in position.leader_orders:
        options += [actions.move(at, end, True) for end in leader_moves(position, at)]
    return [*options, DONE_MOVES]


def _answer_move(battle: Battle, task: Task, action: Action) -> None:
    if action == DONE_MOVES:
        battle.leader_orders = []
        return
    battle.schedule(task)
    start, end = action.args[:2]
    if LEADER in action.args:
        battle.leader_orders.remove(start)
        walk(battle, Motion.MOVE, start, leader_moves(battle, start)[end])
        if end in battle.orders:  # CC-MOVE-4
            battle.orders[end] = battle.orders[end]._replace(may_move=False)
        return
    path = unit_moves(battle, start)[end]
    battle.orders[start] = _order_after(battle, start, path)
    march(battle, Motion.MOVE, start, path)


def _order_after(position: Position, start: Hex, path: Path) -> Order:
    """What is left of a unit's order once it has moved along a path."""
    halted = halts(position.troop(position.units[start]), position.terrain(path[-1]))
    ordered_at = position.orders[start].start if start in position.orders else start
    spent = not may_battle_after(position, start, path)
    return Order(ordered_at, False, len(path), halted, done=spent)


MOVE = Asking(_move_options, _answer_move)
