"""Why an action is against the rules, and what could be done instead.

Nothing here looks at a hand, or lists the answers to a secret decision.
"""

from collections.abc import Iterable

from rules.ancients.combat.targets import barred_by_ground, barred_by_wall, charging
from rules.ancients.command.orders import in_board_order, scopes
from rules.ancients.command.reserves import eligible
from rules.ancients.model import actions
from rules.ancients.model.actions import LEADER
from rules.ancients.model.cards import CARDS, Card, Family
from rules.ancients.model.hexes import INDEX, NEIGHBOURS, Hex, distance
from rules.ancients.model.state import Piece, Position, Stage
from rules.ancients.model.terrain import GROUND
from rules.ancients.position.movement import LEADER_STEPS, allowance, is_charge, passable
from rules.ancients.position.sight import in_sight
from rules.core import Action, Decision
from rules.core.names import listing

_MOVE = "Move with “move D7 E7”, or end the moves with “done moves”."
ANSWERS = {
    Stage.CARD: "Play a card from your hand with “card” and its name.",
    Stage.ORDER: "Order a unit with “order D7”, or end the orders with “done orders”.",
    Stage.RALLY: "Give a block back with “rally D7”, or finish with “done orders”.",
    Stage.MOVE: _MOVE,
    Stage.SECOND_MOVE: _MOVE,
    Stage.BATTLE: "Battle with “attack D7 E8” or “fire F8 D8”, or finish with “done battles”.",
    Stage.DEFEND: "Meet the attack with “stand” or “evade”.",
    Stage.FIRST_STRIKE: "Meet the attack with “stand”.",
    Stage.EVADE: "Say where the unit goes, with “evade” and a hex.",
    Stage.FLAGS: "Say how many flags the unit ignores, with “ignore” and a number.",
    Stage.RAMPAGE: "Say which piece the elephants reach next, with “trample” and its hex.",
    Stage.RETREAT: "Say where the unit goes, with “retreat” and a hex.",
    Stage.ESCAPE: "Say where the leader goes, with “escape” and a hex.",
    Stage.BATTLE_BACK: "Say “battle back”, or “hold” to leave the elephants be.",
    Stage.ADVANCE: "Take the empty hex with “advance”, or say “hold”.",
    Stage.RIDE_ON: "Take one more step with “ride” and a hex, or say “hold”.",
    Stage.BONUS: "Make a bonus attack with “attack” and the target's hex, or say “hold”.",
    Stage.DISCARD: "Give up a card with “discard” and its name, or say “discard random”.",
}
"""How to answer each kind of decision."""

_WAYS_BACK = {
    Stage.EVADE: "An evade is two hexes towards your own edge, or one if two cannot be made.",
    Stage.RETREAT: "A retreat goes towards your own edge, by a path that costs the fewest blocks.",
    Stage.ESCAPE: "A leader goes one to three hexes towards his own edge, and not to an enemy.",
    Stage.FLAGS: "The unit cannot ignore that many flags.",
    Stage.RAMPAGE: "A rampage reaches each piece beside the elephants, once.",
    Stage.ADVANCE: "A unit advances only into the hex that it has won.",
    Stage.RIDE_ON: "The extra step is into an open hex beside the cavalry.",
}


def objection(position: Position, asked: Decision, action: Action) -> str:
    stage, seat = Stage(asked.kind), asked.seat
    match stage, action:
        case (Stage.CARD, ("card", (card,))) | (Stage.DISCARD, ("discard", (card,))):
            return f"You do not hold {CARDS[Card(card)].title}. Look at your hand and pick another."
        case Stage.CARD, ("place", (code, at)):
            return _to_placing(position, seat, code, at)
        case Stage.DEFEND | Stage.FIRST_STRIKE, actions.STRIKE:
            return f"You do not hold First Strike. {ANSWERS[stage]}"
        case Stage.FIRST_STRIKE, actions.EVADE:
            return f"That unit cannot evade this attack. {ANSWERS[stage]}"
        case Stage.ORDER, actions.DONE_ORDERS:
            more = _hexes(a.args[0] for a in asked.actions)
            return f"The ordered pieces must form one linked group{_led(position)}. Add {more}."
        case Stage.BATTLE, actions.DONE_BATTLES:
            at = charging(position)[0]
            owed = _possible(a for a in asked.actions if a.args[0] == at)
            return f"The unit at {at} has charged, so it must attack. {owed}"
        case Stage.ORDER, ("order", (at,) | (at, "leader")):
            cause = _to_ordering(position, seat, Piece(at, LEADER in action.args))
            return f"{cause} {_can('order', asked)}"
        case Stage.RALLY, ("rally", (at,)):
            return (
                f"{at} needs a weakened unit, a leader with it or beside it, and an unspent die of "
                f"its class or a helmet. {_can('rally', asked)}"
            )
        case Stage.MOVE | Stage.SECOND_MOVE, ("move", (start, end) | (start, end, "leader")) if (
            end != LEADER
        ):
            return _to_moving(position, asked, Piece(start, LEADER in action.args), end)
        case Stage.BATTLE | Stage.BONUS, ("attack" | "fire", (source, target)):
            cause = _to_battling(position, asked, source, target)
            mine = [a for a in asked.actions if a.args[:1] == (source,)]
            return f"{cause} {_possible(mine or asked.actions)}"
        case Stage.BATTLE | Stage.BONUS, ("attack" | "fire", (target,)):
            return f"No unit of yours can battle an enemy at {target}. {_possible(asked.actions)}"
        case _, (verb, _) if stage in _WAYS_BACK and verb == asked.actions[0].verb:
            return f"{_WAYS_BACK[stage]} {_possible(asked.actions)}"
        case _, ("done", (phase,)):
            return f"This is not the phase for {phase}. {ANSWERS[stage]}"
        case Stage.ORDER, ("order", (_, _, *_)):
            return "Give one order at a time, as in “order D7; order D8”."
        case _, (verb, _) if any(legal.verb == verb for legal in asked.actions):
            return f"That names too few hexes, or too many. {ANSWERS[stage]}"
    return f"You cannot {_NOW.get(action.verb, action.verb)} now. {ANSWERS[stage]}"


_NOW = {
    "card": "play a card",
    "done": "pass",
    "place": "place a reserve",
    "order": "give orders",
    "battle": "battle back",
}


def _hexes(hexes: Iterable[Hex]) -> str:
    return listing(sorted(set(hexes), key=INDEX.__getitem__), "or") or "none"


def _can(verb: str, asked: Decision) -> str:
    pieces = {Piece(a.args[0], LEADER in a.args) for a in asked.actions if a.verb == verb}
    names = [f"{at} {LEADER}" if leader else at for at, leader in in_board_order(pieces)]
    return f"You can {verb} {listing(names, 'or')}." if names else _possible(asked.actions)


def _possible(options: Iterable[Action]) -> str:
    return f"You can say {listing((f'“{action}”' for action in options), 'or', most=8)}."


def _led(position: Position) -> str:
    return " that includes the leader" if position.card_rules.family is Family.LEADERSHIP else ""


def _absent(position: Position, seat: str, piece: Piece) -> str | None:
    there = (position.leaders if piece.leader else position.units).get(piece.at)
    if there is None or there.seat != seat:
        return f"You have no {'leader' if piece.leader else 'unit'} at {piece.at}."
    return None


def _to_placing(position: Position, seat: str, code: str, at: Hex) -> str:
    army = position.army(seat)
    name = army.troops[code].name
    if code not in position.reserves[seat]:
        waiting = listing(dict.fromkeys(position.reserves[seat])) or "none"
        return f"You have no {name} off the board. Your reserves: {waiting}."
    if position.turn < army.reserves_from_turn:
        return f"Reserves may come on from turn {army.reserves_from_turn}. Play a card."
    if code not in eligible(position, seat):
        return (
            f"A reserve only replaces a lost unit of its type, and you have no {name} to replace."
        )
    vacant = _hexes(entry for entry in army.reserve_hexes if not position.holder(entry))
    return f"Reserves cannot enter at {at}. They need a vacant entry hex that suits them: {vacant}."


def _to_ordering(position: Position, seat: str, piece: Piece) -> str:
    play = position.play
    assert play
    if absent := _absent(position, seat, piece):
        return absent
    if piece in play.picked:
        return f"{piece.at} already has its order."
    title = CARDS[play.acts_as or play.card].title
    if play.acts_as in (None, Card.FIRST_STRIKE):
        return f"{title} orders nothing this turn."
    if piece.leader and (leader := position.leaders[piece.at]).tied:
        blocks = position.scenario.commanders[leader.name].tied_until_blocks
        return f"{leader.name} cannot leave his unit until it has {blocks} blocks or fewer."
    if any(piece in scope.additions(()) for scope in scopes(position, play)):
        return f"{title} cannot order {piece.at} as well as the pieces already picked."
    if play.rules.family is Family.SECTION and not play.fallback:
        sections = listing(play.rules.sections, "or")
        return f"{piece.at} is not in your {sections} section."
    if piece.leader:
        return f"{title} gives this leader no order of his own."
    return f"{title} cannot order the unit at {piece.at}."


def _to_moving(position: Position, asked: Decision, piece: Piece, end: Hex) -> str:
    start = piece.at
    moves = [a for a in asked.actions if a.verb == "move"]
    ends = [a.args[1] for a in moves if a.args[0] == start and (LEADER in a.args) == piece.leader]
    if not ends:
        cause = _absent(position, asked.seat, piece) or _stuck(position, piece)
        return f"{cause} {_can('move', asked)}"
    terrain = position.terrain(end)
    reach = LEADER_STEPS if piece.leader else allowance(position, start)[0]
    if GROUND[terrain].impassable:
        cause = f"{end} is impassable {GROUND[terrain].name}."
    elif not piece.leader and not passable(position.troop(position.units[start]), terrain):
        cause = f"That unit cannot enter {GROUND[terrain].name}."
    elif distance(start, end) > reach:
        cause = f"{end} is {distance(start, end)} hexes from {start}, which can move {reach}."
    elif end in position.leaders or (end in position.units and not piece.leader):
        cause = f"{end} is occupied."
    elif not piece.leader and _idle_charge(position, start, end):
        cause = "That unit goes so far only to charge, and must end beside an enemy unit."
    else:
        cause = f"Pieces or terrain bar the way from {start} to {end}."
    return f"{cause} From {start} you can reach {_hexes(ends)}."


def _idle_charge(position: Position, start: Hex, end: Hex) -> bool:
    unit = position.units[start]
    charge = is_charge(position.troop(unit), distance(start, end))
    return charge and not position.in_contact(end, unit.seat)


def _stuck(position: Position, piece: Piece) -> str:
    if piece.leader:
        if piece.at in position.leader_orders:
            return f"The leader at {piece.at} is hemmed in."
        return f"The leader at {piece.at} has no order of his own left to use."
    order = position.orders.get(piece.at)
    if order is None:
        return f"The unit at {piece.at} has no order."
    if order.may_move:
        return f"The unit at {piece.at} is hemmed in."
    if order.moved:
        return f"The unit at {piece.at} has made its move."
    if position.card_rules.most_move == 0:
        return f"{position.card_rules.title} allows no movement."
    return f"The unit at {piece.at} cannot move once a leader has joined it."


def _to_battling(position: Position, asked: Decision, source: Hex, target: Hex) -> str:
    seat = asked.seat
    if absent := _absent(position, seat, Piece(source)):
        return absent
    if position.holder(target) in (None, seat):
        return f"There is no enemy at {target}."
    order = position.orders.get(source)
    if asked.kind == Stage.BONUS:
        if source != position.stack[-1].at or target not in NEIGHBOURS[source]:
            return "A bonus attack is made by the unit that advanced, on an enemy beside it."
    elif order is None:
        return f"The unit at {source} has no order."
    elif order.done and order.battles:
        return f"The unit at {source} has had its battle this turn."
    elif order.done:
        return f"The unit at {source} moved too far, or into ground too rough, to battle."
    if target in NEIGHBOURS[source]:
        return _to_attacking(position, source, target)
    return _to_firing(position, source, target)


def _to_attacking(position: Position, source: Hex, target: Hex) -> str:
    if not position.card_rules.attacks:
        return f"{position.card_rules.title} allows no close combat."
    if barred_by_ground(position, source, target):
        return f"That unit cannot attack into {GROUND[position.terrain(target)].name}."
    if barred_by_wall(position, source, target):
        return "That unit cannot attack across the front of a rampart."
    return "That attack would have no dice."


def _to_firing(position: Position, source: Hex, target: Hex) -> str:
    unit = position.units[source]
    reach = position.troop(unit).range
    if not reach:
        return f"{target} is not beside {source}, and that unit has no missiles."
    if not position.card_for(position.troop(unit)).shots:
        return f"{position.card_rules.title} allows no shooting."
    if position.orders[source].moved > position.troop(unit).move_and_battle:
        return f"The unit at {source} moved too far to shoot."
    if distance(source, target) > reach:
        return f"{target} is {distance(source, target)} hexes away, and the range is {reach}."
    if position.in_contact(source, unit.seat):
        return "A unit cannot shoot while an enemy unit is beside it."
    if not in_sight(position, source, target):
        return f"{source} has no line of sight to {target}."
    return "That shot would have no dice."
