"""What a side's units could do to a few enemy hexes in one card turn, under each card."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rules.ancients.combat.combat import declared_attack
from rules.ancients.combat.strikes import Strike, strike
from rules.ancients.combat.targets import barred
from rules.ancients.command.orders import as_played, scopes
from rules.ancients.command.scopes import Scope
from rules.ancients.model.actions import Path
from rules.ancients.model.cards import Card
from rules.ancients.model.events import Blow
from rules.ancients.model.faces import FACES, HITS, Face
from rules.ancients.model.hexes import NEIGHBOURS, Hex, distance
from rules.ancients.model.state import Order, Piece, Play, Position, Stage
from rules.ancients.model.troops import Trait
from rules.ancients.position.movement import allowance, may_battle_after, shifted, unit_moves
from rules.ancients.position.sight import in_sight

_TYPICAL_FACES = (Face.HELMET, Face.LIGHT, Face.MEDIUM, Face.HEAVY, Face.SWORD, Face.FLAG)
"""Stands for the dice of I Am Spartacus, which are not thrown yet."""


class Onset(NamedTuple):
    """The unit at `start` goes to `source` and battles `target`. With no strike, it walks in."""

    start: Hex
    source: Hex
    target: Hex
    strike: Strike | None
    harm: float = 0.0
    """The hits to expect, by which a target's onsets are ranked."""


def _onset(start: Hex, planned: Strike) -> Onset:
    hitting = sum(reading in HITS for reading in planned.scoring.meanings) / len(FACES)
    return Onset(start, planned.source, planned.target, planned, planned.count * hitting)


class Turn:
    """What one card allows: every onset, and which of them can be ordered together."""

    def __init__(self, play: Play, ways: Sequence[Scope] = (), given: Iterable[Hex] = ()) -> None:
        """It can still give orders in one of the `ways`, or has `given` them all."""
        self.play, self._ways, self._given = play, ways, set(given)
        self.onsets: dict[Hex, list[Onset]] = {}
        """By target, the most harmful first."""
        self._open = cache(self._orderable)

    def taking(self, onsets: Iterable[Onset]) -> "Turn":
        for onset in sorted(onsets, key=lambda onset: -onset.harm):
            self.onsets.setdefault(onset.target, []).append(onset)
        return self

    def can_order(self, starts: frozenset[Hex], another: Hex, leader: bool = False) -> bool:
        if not self._ways:
            return another in self._given
        return (another, leader) in self._open(starts)

    def _orderable(self, starts: frozenset[Hex]) -> set[Piece]:
        picked = list({*self.play.picked, *map(Piece, starts)})
        return set(picked).union(*(way.additions(picked) for way in self._ways))


class Reach:
    """Each unit is moved by itself: none makes way for another, or fights on after a win."""

    def __init__(self, position: Position, seat: str, targets: Sequence[Hex]) -> None:
        self._position, self._seat, self._targets = position, seat, targets
        self._board = position.copy_as(Position)
        self._gaps = {
            at: min(distance(at, target) for target in targets)
            for at, unit in position.units.items()
            if unit.seat == seat
        }
        self._near = [at for at, gap in self._gaps.items() if gap <= self._farthest(at)]
        self._moves: dict[Hashable, dict[Hex, Path]] = {}
        self._onsets: dict[Hashable, list[Onset]] = {}

    def with_card(self, card: Card) -> Turn:
        """The side's next turn, if it plays this card."""
        play = as_played(self._position, self._seat, card)
        if play.acts_as is Card.RALLY and not play.fallback:
            return Turn(play)
        if play.acts_as is Card.SPARTACUS:
            play = play._replace(faces=(_TYPICAL_FACES * play.command)[: play.command])
        return self._with_orders_to_give(play)

    def rest_of_turn(self) -> Turn:
        """What is left of the turn that the side is now playing."""
        position, play = self._position, self._position.play
        assert play
        if position.awaits(Stage.ORDER):
            return self._with_orders_to_give(play)
        self._board.play = play
        moving = position.awaits(Stage.MOVE, Stage.SECOND_MOVE)
        onsets = []
        for at, order in position.orders.items():
            spent = order.done or not position.awaits(Stage.BATTLE)
            onsets += self._of(at, order._replace(may_move=order.may_move and moving, done=spent))
        combat = position.combat
        if combat and position.stack[-1].stage in (Stage.DEFEND, Stage.FIRST_STRIKE):
            onsets.append(_onset(combat.attacker, declared_attack(position)))
        return Turn(play, given=position.orders).taking(onsets)

    def _farthest(self, at: Hex) -> int:
        """How far off a unit could strike under any card."""
        troop = self._position.troop(self._position.units[at])
        charges = Trait.CHARGES in troop.traits
        return max(troop.move, 3 if troop.mounted else 2) + charges + max(troop.range, 1)

    def _with_orders_to_give(self, play: Play) -> Turn:
        self._board.play = play
        may_move = play.rules.most_move != 0
        turn, nobody = Turn(play, scopes(self._position, play)), frozenset[Hex]()
        ordered = [at for at in self._near if turn.can_order(nobody, at)]
        return turn.taking(onset for at in ordered for onset in self._of(at, Order(at, may_move)))

    def _of(self, start: Hex, order: Order) -> list[Onset]:
        """Most cards let a unit do just the same, so that is worked out once."""
        board = self._board
        troop = board.troop(board.units[start])
        card = board.card_for(troop)
        far, and_battle = allowance(board, start) if order.may_move else (0, 0)
        shoots = troop.range if card.shots else 0
        if self._gaps[start] > max(far, min(far, and_battle) + max(shoots, 1)):
            return []
        going = start, far, card.light_foot_pass and troop.light_foot
        key = going, order, and_battle, shoots, card.attacks, card.attack_bonus, card.fire_bonus
        if key not in self._onsets:
            if going not in self._moves:
                self._moves[going] = unit_moves(board, start) if far else {}
            self._onsets[key] = list(self._work_out(start, order, self._moves[going], shoots))
        return self._onsets[key]

    def _work_out(
        self, start: Hex, order: Order, moves: dict[Hex, Path], shoots: int
    ) -> Iterator[Onset]:
        board = self._board
        yield from (Onset(start, at, at, None) for at in self._targets if at in moves)
        if order.done:
            return
        posts = [start, *(at for at, path in moves.items() if may_battle_after(board, start, path))]
        held = [at for at in self._targets if board.holder(at) not in (None, self._seat)]
        shot_at, troop = set(), board.troop(board.units[start])
        for source in posts:
            near = [at for at in held if at in NEIGHBOURS[source] and board.card_rules.attacks]
            far = []
            steps = len(moves[source]) if source != start else order.moved
            if (
                shoots
                and steps <= troop.move_and_battle
                and not board.in_contact(source, self._seat)
            ):
                far = [
                    at for at in held if at not in shot_at and 1 < distance(source, at) <= shoots
                ]
            if not near and not far:
                continue
            after = shifted(board, start, source)
            after.orders = {source: order if source == start else order._replace(moved=1)}
            for at in near:
                if not barred(after, source, at):
                    yield _onset(start, strike(after, Blow.ATTACK, source, at))
            for at in far:
                if in_sight(after, source, at):
                    shot_at.add(at)
                    yield _onset(start, strike(after, Blow.FIRE, source, at))
