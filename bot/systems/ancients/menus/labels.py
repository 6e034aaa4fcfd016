"""Each action in a few words: a label, and the detail that helps to choose it."""

from typing import NamedTuple

from bot.systems.ancients import hand
from bot.systems.ancients.odds import fights
from bot.systems.ancients.words import Words, bearing, dice, ground, hexes, steps
from bot.table.wording import counted, dotted, tenths
from rules.ancients.advice.approaches import as_ordered
from rules.ancients.advice.chances import caught
from rules.ancients.combat import leader_checks, retreat
from rules.ancients.combat.rampage import rampages
from rules.ancients.combat.targets import targets, targets_after
from rules.ancients.model import actions
from rules.ancients.model.actions import LEADER, OFF_BOARD
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.hexes import NEIGHBOURS, Hex, distance
from rules.ancients.model.state import Piece, Stage
from rules.ancients.position.losses import would_loot
from rules.ancients.position.movement import is_charge, may_battle_after, unit_moves
from rules.ancients.view import BattleView
from rules.core import Action
from rules.core.names import capital


class Wording(NamedTuple):
    label: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.detail}" if self.detail else self.label


_FIXED = {
    actions.DONE_ORDERS: "Finish the orders",
    actions.DONE_MOVES: "Finish moving",
    actions.DONE_BATTLES: "No more battles",
    actions.STAND: "Stand and fight",
    actions.EVADE: "Evade",
    actions.STRIKE: "Play First Strike",
    actions.BATTLE_BACK: "Battle back",
    actions.HOLD: "Hold",
    actions.DISCARD_AT_RANDOM: "Discard at random",
}


def piece_of(action: Action) -> Piece:
    """Whom an order, a rally or a move is for."""
    return Piece(action.args[0], LEADER in action.args)


def spelt(piece: Piece) -> str:
    """A piece as a player would type it."""
    return " ".join(actions.order(piece).args)


def label(view: BattleView, action: Action) -> str:
    """In plain text."""
    return str(wording(Words(view.scenario, markdown=False), view, action))


def wording(words: Words, view: BattleView, action: Action) -> Wording:
    if action in _FIXED:
        return Wording(_FIXED[action])
    seat = view.stack[-1].seat
    match action:
        case ("card" | "discard", (card,)):
            held = hand.held(view, seat, Card(card))
            return Wording(CARDS[held.card].title, f"{held.prospect}. {held.effect}")
        case ("place", (code, at)):
            return Wording(f"Bring on {words.troop(seat, code)} at {at}", _company(view, seat, at))
        case ("order" | "rally", _):
            return _order(words, view, piece_of(action))
        case ("move", (_, end, *_)):
            piece = piece_of(action)
            name = capital(words.piece(view, *piece))
            return Wording(f"{name} → {end}", destination(words, view, piece, end))
        case ("attack" | "fire", (source, target)):
            return Wording(
                fights.clash(words, view, source, target),
                fights.with_reply(words, view, source, target),
            )
        case ("ignore", (count,)):
            return _flags(view, int(count))
        case ("trample", (at,)):
            whose = words.side(view.holder(at) or seat)
            return Wording(
                capital(words.piece(view, at)), f"{whose}: {words.strength(view, Piece(at))}"
            )
        case ("escape", _):
            return _escape(words, view, action)
    return _step(view, action)


def _order(words: Words, view: BattleView, piece: Piece) -> Wording:
    reach = (
        "" if piece.leader else hexes(targets(as_ordered(view, piece.at) or view, piece.at), "or")
    )
    detail = words.strength(view, piece) + (f" · can reach {reach}" if reach else "")
    return Wording(capital(words.piece(view, *piece)), detail)


def destination(words: Words, view: BattleView, piece: Piece, end: Hex) -> str:
    """Where a move leads, and what the piece could do there."""
    facts = [f"{steps(distance(piece.at, end))} {bearing(piece.at, end)}"]
    if end in view.tiles:
        facts.append(ground(view, end).partition(" facing")[0])
    if view.holder(end):
        facts.append(f"joins {words.piece(view, end)}")
    if piece.leader:
        return dotted(*facts)
    unit, looting = view.units[piece.at], view.scenario.looting
    if looting and would_loot(view, unit.seat, end):
        if unit.blocks <= looting.blocks:
            return dotted(*facts, "loots it, and is lost")
        facts.append("loots it")
    if view.stack[-1].stage is Stage.MOVE:
        path = unit_moves(view, piece.at)[end]
        if not may_battle_after(view, piece.at, path):
            facts.append("cannot battle after")
        elif reach := targets_after(view, piece.at, end):
            can = "must attack " if is_charge(view.troop(unit), len(path)) else "can battle "
            facts.append(can + ", ".join(f"{at} ({dice(s.count)})" for at, s in reach.items()))
    return dotted(*facts)


def _flags(view: BattleView, ignored: int) -> Wording:
    task = view.stack[-1]
    label = f"Ignore {counted(ignored, 'flag')}" if ignored else "Ignore none"
    if ignored == task.flags:
        return Wording(label, "hold the hex")
    way = next(iter(retreat.retreats(view, task, ignored).values()))
    outcome = ["rampage"] if rampages(view, task.at) else []
    outcome += [f"retreat {steps(len(way.path))}"] if way.path else []
    outcome += [f"lose {counted(way.cost, 'block')}"] if way.cost else []
    outcome += [f"crush {hexes(way.crushed)}"] if way.crushed else []
    return Wording(label, " and ".join(outcome))


def _escape(words: Words, view: BattleView, action: Action) -> Wording:
    end = action.args[0]
    risk = leader_checks.escapes(view, view.stack[-1].at)[action].dice
    facts = [
        f"{tenths(caught(risk))} to be killed on the way, by {dice(risk)}"
        if risk
        else "a safe path"
    ]
    if end == OFF_BOARD:
        commander = view.scenario.commanders[view.leaders[view.stack[-1].at].name]
        costs = {"banner": commander.flight_banners, "card": commander.flight_cards}
        facts += [f"costs {counted(cost, what)}" for what, cost in costs.items() if cost]
        return Wording("Flee the field for good", dotted(*facts))
    facts.append(f"joins {words.piece(view, end)}" if end in view.units else "ends alone")
    return Wording(f"Escape to {end}", dotted(*facts))


def _step(view: BattleView, action: Action) -> Wording:
    """A retreat, an evade, an advance or the cavalry's extra step."""
    task, end = view.stack[-1], action.args[0]
    facts = [_company(view, task.seat, end, task.at)]
    if action.verb == "retreat":
        way = retreat.retreats(view, task)[action]
        facts += [f"loses {counted(way.cost, 'block')}"] if way.cost else []
        facts += [f"crushes {hexes(way.crushed)}"] if way.crushed else []
    if any(would_loot(view, task.seat, at) for at in action.args if at in view.tiles):
        facts.append("loots the camp")
    via = f" via {hexes(action.args[2:])}" if action.args[2:] else ""
    label = f"Stay at {end}" if end == task.at else f"{capital(action.verb)} to {end}{via}"
    return Wording(label, dotted(*facts))


def _company(view: BattleView, seat: str, at: Hex, left: Hex = "") -> str:
    around = [view.holder(near) for near in NEIGHBOURS[at] if near != left]
    foes = around.count(view.scenario.enemy_of(seat))
    friends = around.count(seat)
    company = [counted(friends, "friend")] if friends else []
    company += [counted(foes, "enemy", "enemies")] if foes else []
    return f"beside {' and '.join(company) or 'nobody'}"
