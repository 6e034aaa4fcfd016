"""A quick guess at each piece's best moves, so that only those need to be weighed in full."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from rules.ancients.general.judge import Judge
from rules.ancients.general.masks import BESIDE, BIT
from rules.ancients.model.actions import Path
from rules.ancients.model.hexes import NEIGHBOURS, Hex
from rules.ancients.model.state import Order, Piece, Position, Stage
from rules.ancients.position.movement import leader_moves, may_battle_after, unit_moves

_SHORTLIST = 4
_LIKELIHOODS = (0.45, 0.3, 0.15)
"""How much the worst threat to a hex counts, then the next."""
_CONTACT = 0.05
_PER_DIE_LED = 0.015


class Errand(NamedTuple):
    """An order for a piece, and where it goes, which may be where it is."""

    piece: Piece
    end: Hex


class Hunch(NamedTuple):
    wary: float
    bold: float
    """With no thought for the enemy's reply, since a whole line may dare what one unit cannot."""


def paths(board: Position, piece: Piece) -> dict[Hex, Path]:
    """Where a piece may go, if it has an order or is given one."""
    if piece.leader:
        return leader_moves(board, piece.at)
    may_move = board.orders.get(piece.at, Order(piece.at, board.card_rules.most_move != 0)).may_move
    return unit_moves(board, piece.at) if may_move else {}


def terms(board: Position) -> Hashable:
    """All about the card in play that bears on a unit's battles."""
    rules = board.card_rules
    return rules.attacks, rules.shots, rules.attack_bonus, rules.fire_bonus


class Hunches:
    """Each piece is moved by itself, on the board as it stands."""

    def __init__(self, position: Position, judge: Judge) -> None:
        self._judge, self._survey = judge, judge.survey(position)
        self._enemies = self._survey.posts(judge.stakes.enemy)
        self._danger = cache(self._work_out_danger)
        self._known: dict[Hashable, Hunch] = {}

    def shortlist(self, board: Position, piece: Piece) -> dict[Errand, Hunch]:
        """The likeliest errands for a piece under the card in play."""
        start, ends = piece.at, paths(board, piece)
        if piece.leader:  # He leaves his unit only for another.
            hosts = [end for end in ends if end in board.units or start not in board.units]
            hunches = {end: self._of_leader(start, end) for end in hosts}
        else:
            hunches = {end: self.of_unit(board, start, path) for end, path in ends.items()}
        wary = sorted(hunches, key=lambda end: -hunches[end].wary)[:_SHORTLIST]
        bold = sorted(hunches, key=lambda end: -hunches[end].bold)[: _SHORTLIST // 2]
        chosen = {Errand(piece, end): hunches[end] for end in (*wary, *bold)}
        if not piece.leader and (stays := self.of_unit(board, start, ())).bold:
            chosen[Errand(piece, start)] = stays
        return chosen

    def of_unit(self, board: Position, start: Hex, path: Path) -> Hunch:
        end = path[-1] if path else start
        battles = board.awaits(Stage.BATTLE) and (not path or may_battle_after(board, start, path))
        key = start, end, battles and terms(board)
        if key not in self._known:
            gain = self._place(start, end) - self._place(start, start)
            gain += self._judge.loot(board, board.units[start], path)
            blow = self._blow(board, start, end) if battles else None
            wary = gain + max(0, blow or 0) - self._danger(start, end) + self._danger(start, start)
            self._known[key] = Hunch(wary, gain if blow is None else gain + blow + _CONTACT)
        return self._known[key]

    def _place(self, start: Hex, at: Hex) -> float:
        survey = self._survey
        unit, leader = survey.board.units[start], survey.board.leaders.get(start)
        friends = (survey.held[unit.seat] & BESIDE[at] & ~BIT[start]).bit_count()
        inspired = leader is not None or survey.inspired[unit.seat] & BIT[at] > 0
        return self._judge.standing(at, unit, leader, friends, inspired)

    def _blow(self, board: Position, start: Hex, end: Hex) -> float | None:
        survey, card = self._survey, board.card_for(board.troop(board.units[start]))
        hemmed = survey.hemmed(self._judge.seat, BIT[end])
        openings = survey.openings(start, BIT[end], card, hemmed) if card.attacks else []
        if card.shots:
            openings += survey.shots(start, end, start == end, card.fire_bonus)
        found = survey.best(start, openings, survey.plights)
        return found[0].gain if found else None

    def _work_out_danger(self, start: Hex, at: Hex) -> float:
        gains = [
            self._survey.threat(enemy, posts, start, at)
            for enemy, posts in self._enemies.items()
            if posts & BESIDE[at]
        ]
        worst = sorted(gains, reverse=True)
        return sum(gain * share for gain, share in zip(worst, _LIKELIHOODS, strict=False))

    def _of_leader(self, start: Hex, end: Hex) -> Hunch:
        gain = self._leading(end) - self._leading(start)
        return Hunch(gain, gain - _CONTACT)

    def _leading(self, at: Hex) -> float:
        """What a leader does for the fighting units around a hex, less what he risks there."""
        board, seat = self._survey.board, self._judge.seat
        if at not in board.units:
            return -1 / 2
        dice = sum(
            board.troop(board.units[near]).attack_dice
            for near in (at, *NEIGHBOURS[at])
            if near in board.units and board.units[near].seat == seat
            if any(posts & BESIDE[near] for posts in self._enemies.values())
        )
        return _PER_DIE_LED * dice - self._danger(at, at) / board.units[at].blocks
