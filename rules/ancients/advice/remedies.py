"""What a side could still do about a danger, with the cards that it holds or the one in play."""

from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

from rules.ancients.advice.dangers import Danger, Stake, dangers, enemy_is_playing
from rules.ancients.advice.reach import Reach, Turn
from rules.ancients.model.cards import Card
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Position, Stage
from rules.ancients.position.losses import would_loot
from rules.ancients.position.movement import leader_moves, unit_moves
from rules.ancients.view import BattleView

_RELIEF = 0.1


class Means(NamedTuple):
    """The hexes are those of the position as drafted."""

    guard: Hex | None = None
    """An empty camp that one of its units can enter."""
    movable: tuple[Hex, ...] = ()
    """Its pieces in danger that can move."""
    assailable: tuple[Hex, ...] = ()
    """The threatening units that it can battle."""
    cards: tuple[Card, ...] = ()
    """The cards that allow the first of these, if none is played yet and not all of them do."""
    block: bool = False
    """It has moves still to make, with some unit or other."""


def means(
    view: BattleView, drafted: BattleView, seat: str, danger: Danger, struck: Container[Hex] = ()
) -> Means:
    """`view` is the committed position: whatever is only drafted can be done otherwise.

    `struck` is where the draft already attacks.
    """
    if enemy_is_playing(view, seat) or not _has_the_move(view, seat):
        return Means()
    enemy = view.scenario.enemy_of(seat)
    foes = list(dict.fromkeys(onset.start for onset in danger.onsets))
    camps = [at for at in danger.targets if not drafted.holder(at) and would_loot(view, enemy, at)]
    friends = [at for at, unit in view.units.items() if unit.seat == seat]
    reach = Reach(view, seat, [*foes, *camps])
    turns: dict[Card | None, Turn] = {None: reach.rest_of_turn()} if view.play else {}
    turns = turns or {card: reach.with_card(card) for card in view.hand}
    guarding = {at: [c for c, turn in turns.items() if _can_guard(view, turn, at)] for at in camps}
    moving = {
        at: [card for card, turn in turns.items() if _can_move(view, drafted, turn, at)]
        for at in dict.fromkeys([*filter(None, [danger.at]), *danger.targets])
        if at not in camps
        and not would_loot(view, enemy, at)
        and _relieves(drafted, seat, danger, at)
    }
    striking = {
        at: [card for card, turn in turns.items() if at in turn.onsets]
        for at in foes
        if at not in struck
    }
    guards, movable, assailable = (
        tuple(at for at, cards in way.items() if cards) for way in (guarding, moving, striking)
    )
    first = next(filter(None, [*guarding.values(), *moving.values(), *striking.values()]), [])
    cards = tuple(filter(None, first)) if len(first) < len(turns) else ()
    block = any(_can_move(view, view, turn, at) for turn in turns.values() for at in friends)
    return Means(next(iter(guards), None), movable, assailable, cards, block)


def _relieves(drafted: BattleView, seat: str, danger: Danger, at: Hex) -> bool:
    """Whether the danger would be clearly less with the pieces in a hex out of harm's way."""
    if danger.stake is not Stake.BATTLE:
        return True
    units = {other: unit for other, unit in drafted.units.items() if other != at}
    leaders = {other: leader for other, leader in drafted.leaders.items() if other != at}
    left = dangers(replace(drafted, units=units, leaders=leaders), seat, danger.chance - _RELIEF)
    return all(other.stake is not Stake.BATTLE for other in left)


def _has_the_move(position: Position, seat: str) -> bool:
    return any(
        task.seat == seat and task.stage in (Stage.BEGIN_TURN, Stage.END_TURN)
        for task in position.stack
    )


def _can_guard(view: BattleView, turn: Turn, camp: Hex) -> bool:
    return camp in turn.onsets or camp in view.units


def _can_move(view: BattleView, drafted: BattleView, turn: Turn, at: Hex) -> bool:
    """Whether the piece that the draft leaves at `at` can end the turn anywhere else."""
    lone = at not in drafted.units
    if lone:
        start = next(h for h, one in view.leaders.items() if one.name == drafted.leaders[at].name)
    else:
        order = drafted.orders.get(at)
        start = at if order is None else _where(view, order.start)
    if start != at or (lone and start in view.units):
        return True
    board = view.copy_as(Position)
    board.play = turn.play
    if not lone and start not in view.units:
        return False
    if not (leader_moves(board, start) if lone else unit_moves(board, start)):
        return False
    if view.play is None or view.awaits(Stage.ORDER):
        return turn.can_order(frozenset(), start, lone)
    if not view.awaits(Stage.MOVE, Stage.SECOND_MOVE):
        return False
    return (
        start in view.leader_orders
        if lone
        else start in view.orders and view.orders[start].may_move
    )


def _where(position: Position, ordered_at: Hex) -> Hex:
    """Where the unit that was ordered in a hex now stands."""
    return next((at for at, o in position.orders.items() if o.start == ordered_at), ordered_at)
