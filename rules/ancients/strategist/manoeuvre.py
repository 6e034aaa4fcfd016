"""Whom to order and where to move them: the best step first, then the best that fits with it."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.ancients.combat.targets import targets
from rules.ancients.command.orders import scopes
from rules.ancients.command.scopes import Quota, Scope
from rules.ancients.model import actions
from rules.ancients.model.actions import DONE_MOVES, DONE_ORDERS, Path
from rules.ancients.model.hexes import Hex, distance
from rules.ancients.model.state import Order, Piece, Position, Stage
from rules.ancients.position.movement import (
    is_charge,
    leader_moves,
    unit_moves,
    use_order,
)
from rules.ancients.strategist.duels import Duel
from rules.ancients.strategist.outlook import Outlook
from rules.core import Action

EFFORT = 2500
"""The most moves weighed in one decision."""

_WORTH_AN_ORDER = 0.005
_SECOND_THOUGHTS = 3
"""The shares of effort kept back for thinking again."""
_NEARBY = 2
"""A move makes the pieces this near to it think again."""


class Errand(NamedTuple):
    """The best use of one order."""

    gain: float
    path: Path = ()
    battle: tuple[Hex, Duel] | None = None


class Manoeuvre(NamedTuple):
    """The rest of a turn's orders and moves, and their gain once the battles are fought."""

    gain: float
    actions: list[Action]


def best_manoeuvre(position: Position, outlook: Outlook, effort: int) -> Manoeuvre:
    """Plan the rest of the turn, from any point after the card is played."""
    assert position.play
    ways: list[Scope | None] = [None]
    if position.stack[-1].stage is Stage.ORDER:
        ways = [*scopes(position, position.play)] or [Quota.of(0, ())]
    first_thoughts: dict[Piece, Errand] = {}
    effort //= len(ways)
    plans = [_Planner(position, outlook, effort, first_thoughts).plan(way) for way in ways]
    return max((plan for plan in plans if plan), key=lambda plan: plan.gain)


def links(scope: Scope, busy: Sequence[Piece]) -> list[Piece] | None:
    """The idle pieces that must be ordered too, to join the others. None if none could."""
    idle: list[Piece] = []
    while not scope.allows([*busy, *idle]):
        more = scope.additions([*busy, *idle])
        if not more:
            return None
        idle.append(more[0])
    for link in idle.copy():
        if scope.allows([*busy, *(other for other in idle if other != link)]):
            idle.remove(link)
    return idle


class _Planner:
    """Moves pieces one by one on a board of its own."""

    def __init__(
        self, position: Position, outlook: Outlook, effort: int, errands: dict[Piece, Errand]
    ) -> None:
        assert position.play
        self._board = position.copy_as(Position)
        self._outlook = outlook
        self._effort = effort
        self._errands = errands
        self._picked = position.play.picked
        self._may_battle = position.stack[-1].stage is not Stage.SECOND_MOVE
        self._waiting = [*map(Piece, position.orders)]
        self._waiting += [Piece(at, True) for at in position.leader_orders]
        self._settled: set[Piece] = set()
        self._survival: dict[Hex, float] = {}
        """The chance that a target is still there after the battles planned so far."""
        self._wounds: dict[Hex, float] = {}
        self._gain = 0.0
        self._picks: list[Piece] = []
        self._moves: list[Action] = []

    def plan(self, scope: Scope | None) -> Manoeuvre | None:
        """None if the orders already given do not fit the scope."""
        while True:
            more = scope.additions([*self._picked, *self._picks]) if scope else []
            free = [piece for piece in (*self._waiting, *more) if piece not in self._settled]
            self._think([piece for piece in free if piece not in self._errands])
            piece = max(free, key=lambda piece: self._errands[piece].gain, default=None)
            if piece is None or self._errands[piece].gain < _WORTH_AN_ORDER:
                break
            if piece in more:
                self._picks.append(piece)
            self._carry_out(piece, self._errands[piece])
        idle = links(scope, [*self._picked, *self._picks]) if scope else []
        if idle is None:
            return None
        orders = [*map(actions.order, [*self._picks, *idle]), DONE_ORDERS] if scope else []
        return Manoeuvre(self._gain, [*orders, *self._moves, DONE_MOVES])

    def _think(self, pieces: list[Piece]) -> None:
        """Find each piece's errand. One with more moves than its share of effort tries a spread."""
        for done, piece in enumerate(pieces):
            paths = self._paths(piece)
            share = self._effort // (len(pieces) - done + _SECOND_THOUGHTS)
            if len(paths) > share:
                paths = [paths[n * len(paths) // share] for n in range(share)]
            self._effort -= len(paths)
            think = self._leader_errand if piece.leader else self._unit_errand
            self._errands[piece] = think(piece.at, paths)

    def _paths(self, piece: Piece) -> list[Path]:
        board, start = self._board, piece.at
        if piece.leader:
            # A leader leaves his unit only for another.
            moves = leader_moves(board, start).items()
            return [path for end, path in moves if end in board.units or start not in board.units]
        may_move = board.orders.get(start, Order(start)).may_move
        return list(unit_moves(board, start).values()) if may_move else []

    def _unit_errand(self, start: Hex, paths: list[Path]) -> Errand:
        board, outlook = self._board, self._outlook
        here = outlook.post(board, start)
        best = self._with_battle(self._after(start, ()), start, Errand(0.0))
        for path in paths:
            moved, end = self._after(start, path), path[-1]
            gain = outlook.post(moved, end) - here + outlook.loot(board, board.units[start], path)
            errand = self._with_battle(moved, end, Errand(gain - _WORTH_AN_ORDER, path))
            if errand.gain > best.gain:
                best = errand
        return best

    def _with_battle(self, board: Position, at: Hex, errand: Errand) -> Errand:
        bound = is_charge(board.troop(board.units[at]), len(errand.path))
        battle = self._may_battle and self._outlook.best_duel(board, targets(board, at), bound)
        if not battle:
            return errand
        target, duel = battle
        rolls = max(1, board.card_rules.shots)
        gain = duel.gain * rolls * self._survival.get(target, 1)
        return Errand(errand.gain + gain, errand.path, battle)

    def _leader_errand(self, start: Hex, paths: list[Path]) -> Errand:
        board, outlook = self._board, self._outlook
        here = outlook.leader_post(board, start, start)
        best = Errand(0.0)
        for path in paths:
            gain = outlook.leader_post(board, start, path[-1]) - here - _WORTH_AN_ORDER
            if gain > best.gain:
                best = Errand(gain, path)
        return best

    def _after(self, start: Hex, path: Path) -> Position:
        """The board once a unit has its order and has moved."""
        board = self._board.copy_as(Position)
        if path:
            use_order(board, start, path)
        else:
            board.orders.setdefault(start, Order(start))
        return board

    def _carry_out(self, piece: Piece, errand: Errand) -> None:
        start, end = piece.at, (piece.at, *errand.path)[-1]
        self._gain += errand.gain
        self._settled.add(piece)
        if errand.path:
            self._moves.append(actions.move(start, end, piece.leader))
            self._move(piece, errand.path)
        touched = [start, end]
        if errand.battle:
            self._wear_down(*errand.battle)
            touched.append(errand.battle[0])
        self._errands = {
            other: thought
            for other, thought in self._errands.items()
            if not {start, end}.intersection(thought.path)
            and all(distance(other.at, at) > _NEARBY for at in touched)
            and not (thought.battle and thought.battle[0] in touched)
        }

    def _move(self, piece: Piece, path: Path) -> None:
        start, end = piece.at, path[-1]
        # A leader moves once, with a unit or without, and the unit that he joins stays put.
        self._settled.update((Piece(start, True), Piece(end, True)))
        if piece.leader:
            board = self._board
            board.leaders[end] = board.leaders.pop(start)
            if end in board.units:
                board.orders[end] = board.orders.get(end, Order(end))._replace(may_move=False)
        else:
            self._board = self._after(start, path)

    def _wear_down(self, target: Hex, duel: Duel) -> None:
        """Leave a target as the next attacker can expect to find it, so that blows combine."""
        self._survival[target] = self._survival.get(target, 1) * (1 + duel.toll.holds) / 2
        if unit := self._board.units.get(target):
            wounds = self._wounds.get(target, 0) + duel.toll.blocks
            lost = min(round(wounds), unit.blocks - 1)
            self._board.units[target] = unit._replace(blocks=unit.blocks - lost)
            self._wounds[target] = wounds - lost
