"""The search for a whole turn: draft its orders in two tempers, then revise them one by one."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from rules.ancients.command.orders import scopes
from rules.ancients.command.scopes import Quota, Scope
from rules.ancients.general.hunches import Errand, Hunch, Hunches, paths, terms
from rules.ancients.general.judge import Appraisal, Judge
from rules.ancients.model import actions
from rules.ancients.model.actions import DONE_MOVES, DONE_ORDERS
from rules.ancients.model.cards import Card
from rules.ancients.model.hexes import NEIGHBOURS
from rules.ancients.model.state import Order, Piece, Position, Stage
from rules.ancients.position.movement import use_order
from rules.ancients.strategist.manoeuvre import links
from rules.core import Action

EFFORT = 260
"""The most positions weighed in one decision, once each card has had its first draft."""

_BREADTH = 3
"""How many other pieces' errands are weighed for each order."""
_UNTRIED = 0.04
"""Added to a hunch, so that errands which have not been weighed get their turn."""
_PER_MOVE = 0.003
_ROOM_TO_IMPROVE = (0.3, 0.12, 0.05)
"""What each revision of a draft may still add."""


class Plan(NamedTuple):
    errands: tuple[Errand, ...]
    board: Position
    """As they leave it."""
    takings: float
    """Any loot, less a trifle for each move."""


class Staff:
    """What the drafts of one decision share, so that none repeats another's work."""

    def __init__(self, position: Position, judge: Judge) -> None:
        self.judge, self.hunches = judge, Hunches(position, judge)
        self.promise: dict[tuple[Hashable, Errand], float] = {}
        """What each errand added, when it was last weighed."""
        self._appraisals: dict[Hashable, Appraisal] = {}

    @property
    def spent(self) -> bool:
        return len(self._appraisals) >= EFFORT

    def appraise(self, board: Position) -> Appraisal:
        pieces = board.units.items(), board.leaders.items(), board.orders.items()
        key = terms(board), *map(frozenset, pieces)
        if (known := self._appraisals.get(key)) is None:
            known = self._appraisals[key] = self.judge.appraise(self.judge.foray(board).fought())
        return known

    def revise(self, drafts: Iterable["Draft"]) -> None:
        """Spend the effort that is left on whichever draft may yet prove the best."""
        hopeful = list(drafts)
        while not self.spent and hopeful:
            leader = max(draft.worth for draft in hopeful)
            draft = max(hopeful, key=lambda draft: (draft.hope > draft.worth, draft.hope))
            if draft.hope <= leader:
                return
            draft.revise()


class Brief:
    """What can be ordered in one of the ways that a card allows."""

    def __init__(
        self, position: Position, scope: Scope | None, staff: Staff, spent: Card | None
    ) -> None:
        assert position.play
        self.staff, self._position, self._scope, self._spent = staff, position, scope, spent
        self._terms, self._picked = terms(position), position.play.picked
        self._ordered = [*map(Piece, position.orders)]
        self._ordered += [Piece(at, True) for at in position.leader_orders]
        self._shortlist = cache(lambda piece: staff.hunches.shortlist(position, piece))
        self.plan = cache(self._plan)

    def worth(self, plan: Plan) -> float:
        return plan.takings + self.staff.judge.worth(self.staff.appraise(plan.board), self._spent)

    def best_with_one_more(self, plan: Plan, again: Piece | None = None) -> Plan:
        """Weigh the likeliest errands, and all those of a piece that is thinking `again`."""
        promise, errands = self.staff.promise, self._errands(plan)

        def hope(errand: Errand) -> float:
            return promise.get((self._terms, errand), errands[errand].wary + _UNTRIED)

        best, others = plan, _BREADTH
        before = most = self.worth(plan)
        for errand in sorted(errands, key=hope, reverse=True):
            if (others or errand.piece == again) and (more := self.plan((*plan.errands, errand))):
                others -= errand.piece != again
                worth = self.worth(more)
                promise[self._terms, errand] = worth - before
                if worth > most:
                    best, most = more, worth
        return best

    def on_a_hunch(self, bold: bool) -> Plan:
        """Orders that are not weighed at all."""
        plan = self.without((), None)
        while True:
            hunches = {errand: hunch[bold] for errand, hunch in self._errands(plan).items()}
            good = sorted((e for e in hunches if hunches[e] > 0), key=lambda e: -hunches[e])
            more = next(filter(None, (self.plan((*plan.errands, e)) for e in good)), None)
            if more is None:
                return plan
            plan = more

    def without(self, errands: Sequence[Errand], piece: Piece | None) -> Plan:
        """A plan less one piece's errand, and any others that it made way for."""
        plan = self.plan(())
        assert plan
        for errand in errands:
            if errand.piece != piece:
                plan = self.plan((*plan.errands, errand)) or plan
        return plan

    def actions(self, plan: Plan) -> list[Action]:
        moves = [actions.move(p.at, end, p.leader) for p, end in plan.errands if end != p.at]
        if self._scope is None:
            return [*moves, DONE_MOVES]
        picks = self._picks(plan)
        picks += links(self._scope, [*self._picked, *picks]) or []
        return [*map(actions.order, picks), DONE_ORDERS, *moves, DONE_MOVES]

    def _picks(self, plan: Plan) -> list[Piece]:
        return [piece for piece, _ in plan.errands if piece not in self._ordered]

    def _errands(self, plan: Plan) -> dict[Errand, Hunch]:
        """Those on the shortlists of the pieces still free, and steps into hexes left empty."""
        position, busy = self._position, {piece for piece, _ in plan.errands}
        more = self._scope.additions([*self._picked, *self._picks(plan)]) if self._scope else []
        emptied = [p.at for p, _ in plan.errands if p.at not in plan.board.units]
        errands: dict[Errand, Hunch] = {}
        for piece in (*self._ordered, *more):
            if piece not in busy:
                errands |= self._shortlist(piece)
                for end in () if piece.leader else emptied:
                    if end in NEIGHBOURS[piece.at]:
                        hunch = self.staff.hunches.of_unit(position, piece.at, (end,))
                        errands[Errand(piece, end)] = hunch
        return errands

    def _plan(self, errands: tuple[Errand, ...]) -> Plan | None:
        """None if the last errand cannot follow the others."""
        if not errands:
            return Plan((), self._position, 0.0)
        before, (piece, end) = self.plan(errands[:-1]), errands[-1]
        assert before
        board, start = before.board.copy_as(Position), piece.at
        if end == start:
            if start not in self._position.orders:
                board.orders[start] = Order(start)
            return Plan(errands, board, before.takings)
        if piece.leader and not self._yet_to_move(board, piece):
            return None
        if not (path := paths(board, piece).get(end)):
            return None
        takings = before.takings - _PER_MOVE
        if piece.leader:
            board.leaders[end] = board.leaders.pop(start)
            if end in board.units:  # CC-MOVE-4
                idle = Order(end, done=True)
                board.orders[end] = board.orders.get(end, idle)._replace(may_move=False)
        else:
            takings += self.staff.judge.loot(board, board.units[start], path)
            use_order(board, start, path)
        return Plan(errands, board, takings)

    def _yet_to_move(self, board: Position, leader: Piece) -> bool:
        """A leader moves once, with a unit or without, and not after one has joined him."""
        at = leader.at
        joined = board.orders.get(at, Order(at)).start != at
        return board.leaders.get(at) == self._position.leaders[at] and not joined


class Draft:
    """A turn's orders, as far as they have been thought out."""

    def __init__(self, brief: Brief, plan: Plan, premium: float) -> None:
        self._brief, self._plan, self._premium, self._revisions = brief, plan, premium, 0
        self.worth = brief.worth(plan) + premium

    @property
    def hope(self) -> float:
        return self.worth + sum(_ROOM_TO_IMPROVE[self._revisions : self._revisions + 1])

    @property
    def actions(self) -> list[Action]:
        return self._brief.actions(self._plan)

    def revise(self) -> None:
        """Think again about each order in turn, and then about any that are left over."""
        brief = self._brief
        for piece, _ in self._plan.errands:
            if not brief.staff.spent:
                rest = brief.without(self._plan.errands, piece)
                self._take(brief.best_with_one_more(rest, piece))
        while not brief.staff.spent and self._take(brief.best_with_one_more(self._plan)):
            pass
        self._revisions += 1

    def _take(self, plan: Plan) -> bool:
        worth = self._brief.worth(plan) + self._premium
        if better := worth > self.worth:
            self._plan, self.worth = plan, worth
        return better


def drafts(
    position: Position, staff: Staff, spent: Card | None = None, premium: float = 0.0
) -> list[Draft]:
    """First drafts for the rest of a turn, from any point after its card is played."""
    assert position.play
    ways: list[Scope | None] = [None]
    if position.stack[-1].stage is Stage.ORDER:
        picked = position.play.picked
        fitting = (way for way in scopes(position, position.play))
        ways = [way for way in fitting if links(way, picked) is not None] or [Quota.of(0, ())]
    found = []
    for way in ways:
        brief = Brief(position, way, staff, spent)
        plans = {plan.errands: plan for plan in map(brief.on_a_hunch, (False, True))}
        distinct = {frozenset(errands): plan for errands, plan in plans.items()}
        found += [Draft(brief, plan, premium) for plan in distinct.values()]
    return found
