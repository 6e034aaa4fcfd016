"""What the private picture of a draft points out."""

from collections.abc import Iterable

from bot.systems.ancients import hand
from bot.systems.ancients.menus.labels import piece_of, spelt
from bot.systems.ancients.menus.panel import RESERVES
from bot.systems.ancients.words import Words
from bot.systems.menus import offered
from bot.table.wording import capital, dotted
from renders.battlefield import Arrow, Guide, Marks
from rules.ancients.advice.odds import odds
from rules.ancients.combat.rampage import strike_in_rampage
from rules.ancients.combat.strikes import Strike
from rules.ancients.combat.targets import targets, targets_after
from rules.ancients.model.actions import OFF_BOARD
from rules.ancients.model.cards import CARDS
from rules.ancients.model.hexes import Hex, distance
from rules.ancients.model.state import Stage
from rules.ancients.position.movement import may_battle_after, unit_moves
from rules.ancients.view import BattleView
from rules.core import Action, Decision

_TARGETS = "Orange: a target, with your dice"


def guide(before: BattleView, after: BattleView, focus: str | None) -> Guide | None:
    """None while a card is to be chosen, when the hand is the better picture."""
    decision = after.decision
    marks = Marks(paths=[(Arrow.MOVE, journey) for journey in _journeys(before, after)])
    ordered = [*after.orders, *after.leader_orders]
    if decision is None or decision.seat != after.seat:
        _mark_combat(after, marks)
        return Guide("Ready to confirm", ordered=ordered, marks=marks)
    match Stage(decision.kind):
        case Stage.CARD if focus == RESERVES:
            places = [action.args[1] for action in offered(decision, "place")]
            return Guide("Bring on a reserve", "Green: where it can enter", open=set(places))
        case Stage.CARD | Stage.DISCARD:
            return None
        case Stage.ORDER | Stage.RALLY:
            return _orders(after, decision, ordered)
        case Stage.MOVE | Stage.SECOND_MOVE:
            return _moves(after, decision, focus, marks)
        case Stage.BATTLE | Stage.BONUS:
            return _battles(after, decision, marks)
        case Stage.DEFEND | Stage.FIRST_STRIKE | Stage.FLAGS | Stage.BATTLE_BACK:
            _mark_combat(after, marks)
            return Guide("Under attack", ordered=[after.stack[-1].at], marks=marks)
        case Stage.RAMPAGE:
            at, hexes = after.stack[-1].at, after.stack[-1].hexes
            reached = _most_dice(strike_in_rampage(after, at, near) for near in hexes)
            return Guide("Rampage", "Orange: in its way", [at], targets=reached, marks=marks)
    ends = {action.args[0] for action in decision.actions if action.args} - {OFF_BOARD}
    return Guide("Where to?", "Green: where it can go", [after.stack[-1].at], ends, marks=marks)


def _mark_combat(view: BattleView, marks: Marks) -> None:
    if view.combat:
        ends = view.combat.attacker, view.combat.target
        if apart := distance(*ends):
            marks.blows.append((Arrow.FIRE if apart > 1 else Arrow.ATTACK, *ends))


def _orders(view: BattleView, decision: Decision, ordered: list[Hex]) -> Guide:
    assert view.play
    able = {action.args[0] for action in offered(decision, "order", "rally")}
    named = {piece.at for piece in hand.named(view)}
    alone = able - named if decision.kind == Stage.ORDER else set()
    note = "Green: can be ordered" + (" · White: only alone" if alone else "")
    return Guide(CARDS[view.play.card].title, note, ordered, able - alone, alone)


def _moves(view: BattleView, decision: Decision, focus: str | None, marks: Marks) -> Guide:
    moves = offered(decision, "move")
    moves = [move for move in moves if spelt(piece_of(move)) == focus] or moves
    movers = list(dict.fromkeys(map(piece_of, moves)))
    caption = "Move your pieces"
    if len(movers) == 1:
        caption = f"Move {Words(view.scenario, markdown=False).piece(view, *movers[0])}"
    ends, ordered = {move.args[1] for move in moves}, [piece.at for piece in movers]
    if decision.kind == Stage.SECOND_MOVE:
        return Guide(caption, "Green: in reach", ordered, ends, marks=marks)
    fresh = {move.args[1] for move in moves if _can_battle_after(view, move)}
    standing = [piece.at for piece in movers if not piece.leader] if focus else view.orders
    strikes = [planned for at in standing for planned in targets(view, at).values()]
    for move in moves:
        if not piece_of(move).leader:
            strikes += targets_after(view, move.args[0], move.args[1]).values()
    note = dotted(
        "Green: in reach" if fresh else "",
        "White: no battle after" if ends - fresh else "",
        "Orange: target" if strikes else "",
    )
    return Guide(capital(caption), note, ordered, fresh, ends - fresh, _most_dice(strikes), marks)


def _can_battle_after(view: BattleView, move: Action) -> bool:
    start, end, *leader = move.args
    return bool(leader) or may_battle_after(view, start, unit_moves(view, start)[end])


def _battles(view: BattleView, decision: Decision, marks: Marks) -> Guide:
    pairs = [action.args for action in offered(decision, "attack", "fire")]
    strikes = [odds(view, source, target).strike for source, target in pairs]
    sources = {planned.source for planned in strikes}
    return Guide("Shoot or attack", _TARGETS, sources, targets=_most_dice(strikes), marks=marks)


def _most_dice(strikes: Iterable[Strike]) -> dict[Hex, int]:
    return {s.target: s.count for s in sorted(strikes, key=lambda planned: planned.count)}


def _journeys(before: BattleView, after: BattleView) -> list[tuple[Hex, Hex]]:
    """Where the draft has taken each piece."""
    was = {leader.name: at for at, leader in before.leaders.items()}
    journeys = [(was[leader.name], at) for at, leader in after.leaders.items()]
    now = {order.start: at for at, order in before.orders.items()}
    journeys += [(now.get(order.start, order.start), at) for at, order in after.orders.items()]
    return [(start, end) for start, end in dict.fromkeys(journeys) if start != end]
