"""Whom each card can order (CC-ORDER, CC-CARD)."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from rules.ancients.command.rally import can_rally, die_for
from rules.ancients.command.scopes import Linked, Quota, Scope
from rules.ancients.model import actions
from rules.ancients.model.actions import DONE_ORDERS, LEADER
from rules.ancients.model.cards import CARDS, Card, Family, mirrored
from rules.ancients.model.events import Ordered
from rules.ancients.model.faces import FACES, Face
from rules.ancients.model.hexes import INDEX, STRIPS, Edge, Hex, Section, strip_of
from rules.ancients.model.state import Battle, Order, Piece, Play, Position, Task
from rules.core import Action
from rules.core.agenda import Asking

ORDERS_ALL = (Card.CLASH_OF_SHIELDS, Card.DARKEN_THE_SKY)
"""The cards that leave no choice of units."""
_UNIT_AT = {at: Piece(at) for at in INDEX}
_LEADER_AT = {at: Piece(at, True) for at in INDEX}
_RANK = {
    piece: rank for rank, piece in enumerate(Piece(at, b) for at in INDEX for b in (False, True))
}


def as_played(position: Position, seat: str, card: Card) -> Play:
    """What a card would be if a side played it now."""
    play = Play(seat, card, card, position.command[seat])
    if card is Card.COUNTER_ATTACK:
        last = next((p for p in (position.play, position.last_play) if p and p.seat != seat), None)
        if last and last.acts_as and last.acts_as is not Card.FIRST_STRIKE:
            play = play._replace(acts_as=mirrored(last.acts_as), confined=last.led_from)
        else:
            return play._replace(acts_as=None)
    return play._replace(fallback=True) if _falls_back(position, play) else play


def _falls_back(position: Position, play: Play) -> bool:
    """Whether the side has none of the pieces that the card names (CC-CARD-2)."""
    rules = play.rules
    if rules.sections:
        return rules.family is Family.LEADERSHIP and not _anchors(position, play)
    if play.acts_as is Card.RALLY:
        return not _leaders(position, play.seat)
    if play.acts_as is Card.MOUNTED and _free_leaders(position, play.seat):
        return False
    return rules.kind is not None and not _named_units(position, play)


def _units(position: Position, seat: str) -> list[Piece]:
    return [_UNIT_AT[at] for at, unit in position.units.items() if unit.seat == seat]


def _named_units(position: Position, play: Play) -> list[Piece]:
    kind, seat = play.rules.kind, play.seat
    assert kind
    units = {at: unit.code for at, unit in position.units.items() if unit.seat == seat}
    troops = position.army(seat).troops
    codes = {code for code in set(units.values()) if kind.covers(troops[code])}
    return [_UNIT_AT[at] for at, code in units.items() if code in codes]


def _leaders(position: Position, seat: str) -> list[Hex]:
    return [at for at, leader in position.leaders.items() if leader.seat == seat]


def _free_leaders(position: Position, seat: str) -> list[Piece]:
    leaders = position.leaders.items()
    return [_LEADER_AT[at] for at, leader in leaders if leader.seat == seat and not leader.tied]


def _anchors(position: Position, play: Play) -> list[Hex]:
    """The leaders on whom a leadership card can be played."""
    home = position.army(play.seat).home
    strips = play.confined or [strip_of(section, home) for section in play.rules.sections]
    return [at for at in _leaders(position, play.seat) if any(s in strips for s in STRIPS[at])]


def scopes(position: Position, play: Play) -> list[Scope]:
    """The ways in which a card's orders can be given. Those picked must all fit one of them."""
    seat, rules = play.seat, play.rules
    if play.fallback:
        return [_any_one(position, seat)]
    if rules.family is Family.SECTION and play.acts_as:
        return [_by_section(position, play)]
    if rules.family is Family.LEADERSHIP:
        lone = [_LEADER_AT[at] for at in _leaders(position, seat) if at not in position.units]
        led = Linked(_units(position, seat) + lone, _anchors(position, play), rules.pieces)
        return [led, _any_one(position, seat)]
    match play.acts_as:
        case None | Card.FIRST_STRIKE:
            return []
        case Card.CLASH_OF_SHIELDS:
            units = _units(position, seat)
            return [Quota.of(len(units), (p for p in units if position.in_contact(p.at, seat)))]
        case Card.DARKEN_THE_SKY:
            return [Quota.of(len(position.units), _named_units(position, play))]
        case Card.DOUBLE_TIME | Card.LINE_COMMAND:
            foot = _named_units(position, play)
            return [Linked(foot, (piece.at for piece in foot), rules.pieces)]
        case Card.MOUNTED | Card.MOUNTED_CHARGE:
            named = _named_units(position, play)
            leaders = _free_leaders(position, seat) if play.acts_as is Card.MOUNTED else []
            quota = Quota.of(play.command, named + leaders)
            mounted = any(position.troop(position.units[piece.at]).mounted for piece in named)
            return [quota] if mounted else [quota, _any_one(position, seat)]
        case Card.SPARTACUS:
            return [_by_dice(position, play)]
        case Card.RALLY:
            return [Quota.of(play.command, map(Piece, can_rally(position, seat)))]
    return [Quota.of(play.command, _named_units(position, play))]


def _any_one(position: Position, seat: str) -> Quota:
    return Quota.of(1, _units(position, seat))


def _by_section(position: Position, play: Play) -> Quota:
    seat, rules = play.seat, play.rules
    sorts = _sections_by_hex(rules.sections, position.army(seat).home)
    units = position.units.items()
    suits = {_UNIT_AT[at]: sorts[at] for at, unit in units if at in sorts and unit.seat == seat}
    for piece in _free_leaders(position, seat):
        if piece.at in sorts:
            suits[piece] = sorts[piece.at]
    return Quota((rules.pieces,) * len(rules.sections), suits)


@cache
def _sections_by_hex(sections: tuple[Section, ...], home: Edge) -> dict[Hex, int]:
    """For each hex in any of a card's sections, a bit for each that it lies in."""
    bit = {strip_of(section, home): 1 << n for n, section in enumerate(sections)}
    sorts = {at: sum(bit.get(strip, 0) for strip in strips) for at, strips in STRIPS.items()}
    return {at: bits for at, bits in sorts.items() if bits}


def _by_dice(position: Position, play: Play) -> Quota:
    """A class face orders a unit of its class, and a helmet any piece (CC-CARD-15)."""
    sorts = (*FACES[:3], Face.HELMET)
    helmet = 1 << sorts.index(Face.HELMET)
    suits = dict.fromkeys(_free_leaders(position, play.seat), helmet)
    for piece in _units(position, play.seat):
        suits[piece] = helmet | 1 << sorts.index(position.troop(position.units[piece.at]).weight)
    return Quota(tuple(play.faces.count(face) for face in sorts), suits)


def in_board_order(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    return tuple(sorted(set(pieces), key=_RANK.__getitem__))


class Prospect(NamedTuple):
    """What a card could order: up to `most` of `pieces`. For dice cards that is at best."""

    acts_as: Card | None
    fallback: bool
    pieces: tuple[Piece, ...]
    most: int


def prospect(position: Position, seat: str, card: Card) -> Prospect:
    """What a card could order now, leaving aside a fall-back that is only an alternative."""
    play = as_played(position, seat, card)
    ways = scopes(position, play._replace(faces=(Face.HELMET,) * play.command))
    pieces, most = (ways[0].additions(()), ways[0].room(())) if ways else ([], 0)
    return Prospect(play.acts_as, play.fallback, in_board_order(pieces), most)


def orders_left(position: Position) -> int:
    """The most pieces that the card in play could still order, or units it could still rally."""
    play = position.play
    if play is None:
        return 0
    if play.rules is CARDS[Card.RALLY]:
        weights = {Face.HELMET, *(die_for(position, at) for at in can_rally(position, play.seat))}
        return sum(face in weights for face in play.faces)
    return max((scope.room(play.picked) for scope in scopes(position, play)), default=0)


def give_order(battle: Battle, piece: Piece) -> None:
    assert battle.play
    battle.play = battle.play._replace(picked=(*battle.play.picked, piece))
    if piece.leader:
        battle.leader_orders.append(piece.at)
    else:
        battle.orders[piece.at] = Order(piece.at, may_move=battle.card_rules.most_move != 0)
    unit = None if piece.leader else battle.units[piece.at]
    battle.tell(Ordered(piece.at, unit, battle.leaders.get(piece.at)))


def _options(position: Position, task: Task) -> list[Action]:
    play = position.play
    assert play
    ways = scopes(position, play)
    pieces = in_board_order([piece for way in ways for piece in way.additions(play.picked)])
    options = list(map(actions.order, pieces))
    if not pieces or not play.picked or any(way.allows(play.picked) for way in ways):
        options.append(DONE_ORDERS)
    return options


def _answer(battle: Battle, task: Task, action: Action) -> None:
    if action != DONE_ORDERS:
        give_order(battle, Piece(action.args[0], LEADER in action.args))
        battle.schedule(task)
        return
    play = battle.play
    if play and play.acts_as is Card.LEADERSHIP and play.picked:  # CC-CARD-11
        hexes, anchors = [piece.at for piece in play.picked], _anchors(battle, play)
        led_by = next((at for at in hexes if at in anchors), hexes[0])
        battle.play = play._replace(led_from=STRIPS[led_by])


ORDER = Asking(_options, _answer)
