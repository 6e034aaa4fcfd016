"""How a unit could come to battle a target, so that odds are given for the roll it would make."""

from enum import Enum, auto
from typing import NamedTuple

from rules.ancients.combat.momentum import bonus_attacks
from rules.ancients.combat.targets import targets, targets_after
from rules.ancients.command.orders import scopes
from rules.ancients.model.cards import Card
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Order, Piece, Position, Stage, Task
from rules.ancients.position.movement import can_enter, relocate, unit_moves, use_order
from rules.ancients.view import BattleView

_UNROLLED = (Stage.DEFEND, Stage.FIRST_STRIKE, Stage.ATTACK)


class When(Enum):
    NOW = auto()
    IF_ORDERED = auto()
    """The card in play could still order the unit."""
    AFTER_ADVANCE = auto()
    LATER = auto()
    """Under a plain order, in a turn that has not begun."""


class Approach(NamedTuple):
    """In `view`, the unit that stood at `start` is at `source` and ready to battle `target`."""

    view: BattleView
    start: Hex
    source: Hex
    target: Hex
    when: When


def declared(position: Position) -> tuple[Hex, Hex] | None:
    """The battle whose dice are next. A rehearsal that stopped for them has emptied the stack."""
    combat = position.combat
    if not combat or (position.stack and not position.awaits(*_UNROLLED)):
        return None
    unit = position.units.get(combat.attacker)
    opposed = unit and position.holder(combat.target) not in (None, unit.seat)
    return (combat.attacker, combat.target) if opposed else None


def as_ordered(view: BattleView, at: Hex) -> BattleView | None:
    """The view once the card in play has ordered a unit, if it still can."""
    play = view.play
    if play is None or at in view.orders or view.units[at].seat != play.seat:
        return None
    unrolled = play.acts_as is Card.SPARTACUS and not (play.faces or view.stack)
    ordering = view.awaits(Stage.ORDER)
    if not unrolled and not (
        ordering and any(Piece(at) in way.additions(play.picked) for way in scopes(view, play))
    ):
        return None
    ordered = view.copy()
    ordered.orders[at] = Order(at)
    ordered.stack = [Task(Stage.BATTLE, play.seat), Task(Stage.MOVE, play.seat)]
    return ordered


def approach(view: BattleView, start: Hex, target: Hex) -> Approach | None:
    """The soonest way to the battle: from where the unit stands, or else after its best move."""
    if declared(view) == (start, target):
        return Approach(view, start, start, target, When.NOW)
    if found := _by_momentum(view, start, target) or _by_order(view, start, target, When.NOW):
        return found
    ordered = as_ordered(view, start)
    if ordered and (found := _by_order(ordered, start, target, When.IF_ORDERED)):
        return found
    later, seat = view.copy(), view.units[start].seat
    later.play, later.combat, later.orders = None, None, {start: Order(start)}
    later.stack = [Task(Stage.BATTLE, seat), Task(Stage.MOVE, seat)]
    return _by_order(later, start, target, When.LATER)


def _by_order(view: BattleView, start: Hex, target: Hex, when: When) -> Approach | None:
    order = view.orders.get(start)
    if order is None or not view.awaits(Stage.BATTLE):
        return None
    if target in targets(view, start):
        return Approach(view, start, start, target, when)
    moves = unit_moves(view, start) if order.may_move and view.awaits(Stage.MOVE) else {}
    counts = {
        end: planned.count
        for end in moves
        if (planned := targets_after(view, start, end).get(target))
    }
    if not counts:
        return None
    end, moved = max(counts, key=counts.__getitem__), view.copy()
    use_order(moved, start, moves[end])
    return Approach(moved, start, end, target, when)


def _by_momentum(view: BattleView, start: Hex, target: Hex) -> Approach | None:
    task, combat = view.stack[-1] if view.stack else None, view.combat
    if task is None or combat is None or task.at != start or combat.bonus:
        return None
    if task.stage in (Stage.RIDE_ON, Stage.BONUS):
        found = Approach(view, start, start, target, When.NOW)
    elif task.stage is Stage.ADVANCE and can_enter(
        view, view.units[start], start in view.leaders, end := combat.target
    ):
        moved = view.copy()
        relocate(moved, start, end)
        moved.combat = combat._replace(attacker=end)
        moved.stack[-1] = Task(Stage.BONUS, task.seat, end)
        found = Approach(moved, start, end, target, When.AFTER_ADVANCE)
    else:
        return None
    return found if target in bonus_attacks(found.view, found.source) else None
