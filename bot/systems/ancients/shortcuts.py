"""`/card`, `/move` and `/attack`: typed ways through a turn, which close the phases they pass."""

import re
from collections.abc import Sequence
from itertools import takewhile

from bot.systems.ancients import hand
from bot.systems.ancients.menus.labels import piece_of
from bot.systems.ancients.menus.prompts import ends_turn
from bot.systems.ancients.pieces import read_piece, read_pieces
from bot.systems.rehearsal import Rehearsal
from bot.systems.shortcuts import Options, unremarked
from bot.table.menus import Expansion, Shortcut, ShortcutOption
from rules.ancients import Ancients
from rules.ancients.model import actions
from rules.ancients.model.actions import LEADER
from rules.ancients.model.cards import CARD_NAMES
from rules.ancients.model.hexes import find_hex
from rules.ancients.model.state import Piece, Stage
from rules.ancients.view import BattleView
from rules.core import Action, Illegal, Unreadable
from rules.core.names import fold

Plan = Rehearsal[BattleView]
ALL, NONE = "all", "none"

SHORTCUTS = (
    Shortcut(
        "card",
        "Start your turn's private draft: a command card, and the pieces it orders",
        (
            ShortcutOption("card", "A card in your hand"),
            ShortcutOption("units", "Whom it orders: hexes such as D7 D8, all, or none", False),
            ShortcutOption("reserves", "Reserves to bring on first, such as levies I7", False),
        ),
    ),
    Shortcut(
        "move",
        "Add a move to your draft, or say where a piece advances or retreats",
        (
            ShortcutOption("unit", "The unit's hex, or a leader's name"),
            ShortcutOption("to", "The hex it goes to"),
        ),
    ),
    Shortcut(
        "attack",
        "Play your draft and roll for a shot or an attack, or end your turn",
        (
            ShortcutOption("unit", "The hex of the unit that battles, or none to end your turn"),
            ShortcutOption("target", "The enemy's hex, if there is a choice", False),
        ),
    ),
)

ORDERING = (Stage.ORDER, Stage.RALLY)
STEPS_ASIDE = {
    Stage.ADVANCE: "advance",
    Stage.RIDE_ON: "ride",
    Stage.RETREAT: "retreat",
    Stage.EVADE: "evade",
    Stage.ESCAPE: "escape",
}


def expand(
    view: BattleView, shortcut: str, options: Options, drafted: Sequence[Action] = ()
) -> Expansion:
    work = {"card": _card, "move": _move, "attack": _attack}[shortcut]
    return work(Plan(Ancients(view.scenario), view, view.seat, drafted), options)


def _card(whole: Plan, options: Options) -> Expansion:
    if whole.until(0).asks(Stage.DISCARD):
        if extra := [name for name in ("units", "reserves") if name in options]:
            raise Illegal(f"You are giving up a card, not playing one. Leave out “{extra[0]}”.")
        plan = whole.until(0)
        plan.take(f"discard {options.get('card', '')}")
        return Expansion(plan.actions, commits=False)
    plan = with_card(whole, options)
    # The same card again spares what was drafted under it.
    rest = whole.taken[len(plan.taken) :] if whole.taken[: len(plan.taken)] == plan.taken else []
    if units := options.get("units"):
        if plan.asks(*ORDERING):
            _order(plan, units)
            plan.take(actions.DONE_ORDERS)
        elif plan.decision is None:
            raise Illegal("That card rolls for them first. Leave out “units” until it has.")
        elif fold(units) != ALL:
            raise Illegal("That card orders its own units. Leave out “units”.")
        rest = [action for action in rest if action.verb == "move"]
    return Expansion(plan.actions, commits=False, rest=rest)


def before_card(whole: Plan) -> Plan:
    """A draft as far as its reserves."""
    return whole.until(len(list(takewhile(lambda action: action.verb == "place", whole.taken))))


def with_card(whole: Plan, options: Options) -> Plan:
    """A draft with its reserves and card, unless that is in play and waiting for its orders."""
    plan, card = before_card(whole), CARD_NAMES.find(options.get("card", ""))
    placings = read_placings(options.get("reserves", ""))
    if options.get("reserves"):
        plan = whole.until(0)
    plan.take(*placings)
    play = plan.view.play
    if not (plan.asks(*ORDERING) and play and play.card is card):
        plan.take(f"card {card}")
    return plan


def read_placings(text: str) -> list[str]:
    """An action for each reserve in "levies I7, archers at I8"."""
    parts = re.split(r"[,;]|\band\b|(?<=[0-9])\s", unremarked(text), flags=re.IGNORECASE)
    return [f"place {part.strip()}" for part in parts if fold(part) not in ("", NONE)]


def _order(plan: Plan, units: str) -> None:
    if fold(units) != ALL:
        pieces = [] if fold(units) == NONE else read_pieces(plan.view, units)
    elif not (pieces := hand.everyone(plan.view)) and plan.offered("order", "rally"):
        raise Illegal("That card cannot order them all. Name the hexes of those you want.")
    for piece in pieces:
        plan.take(order_for(plan, piece))


def order_for(plan: Plan, piece: Piece) -> Action:
    """A leader who can take no order of his own stands for his unit."""
    if plan.asks(Stage.RALLY):
        return Action("rally", (piece.at,))
    own, units = actions.order(piece), actions.order(Piece(piece.at))
    return units if plan.offers(units) and not plan.offers(own) else own


def _reach_moves(plan: Plan) -> list[str]:
    """Close the orders, giving them first if there is no choice to make. Say so if it does."""
    play, guesses = plan.view.play, []
    if plan.asks(Stage.CARD):
        raise Illegal("Play a card first, with /card or the Play button.")
    if not plan.asks(*ORDERING) or play is None:
        return []
    if not play.picked:
        if not hand.everyone(plan.view):
            raise Illegal("First say whom the card orders, with “units” in /card or in the panel.")
        _order(plan, ALL)
        guesses.append("You named no units, so the card orders all that it can.")
    plan.take(actions.DONE_ORDERS)
    return guesses


def reach_a_move(plan: Plan) -> list[str]:
    guesses = _reach_moves(plan)
    if plan.asks(Stage.BATTLE) and not plan.view.card_rules.attacks:
        plan.take(actions.DONE_BATTLES)
    return guesses


def reach_a_battle(plan: Plan) -> list[str]:
    guesses = _reach_moves(plan)
    if plan.asks(Stage.MOVE):
        plan.take(actions.DONE_MOVES)
    return guesses


def _move(plan: Plan, options: Options) -> Expansion:
    if plan.decision is None and plan.taken and plan.until(-1).asks(*STEPS_ASIDE):
        plan = plan.until(-1)
    view, to = plan.view, options.get("to", "")
    if plan.asks(*STEPS_ASIDE):
        if read_piece(view, options.get("unit", "")).at != (asked := view.stack[-1].at):
            raise Illegal(f"First say where the piece at {asked} goes.")
        stays = plan.offers(actions.HOLD) and fold(to) in (fold(asked), "hold", "stay")
        plan.take(actions.HOLD if stays else f"{STEPS_ASIDE[view.stack[-1].stage]} {to}")
        return Expansion(plan.actions, commits=True)
    drafted = plan.taken
    plan, piece, rest, guesses = before_move(plan, read_piece(view, options.get("unit", "")))
    end = find_hex(to)
    # To send a piece back where it began is to take its move out.
    if end != piece.at or not _moves_of(drafted[len(plan.taken) :], piece):
        move, with_unit = actions.move(piece.at, end, piece.leader), actions.move(piece.at, end)
        plan.take(with_unit if plan.offers(with_unit) and not plan.offers(move) else move)
    return Expansion(plan.actions, False, guesses, rest)


def _moves_of(drafted: Sequence[Action], piece: Piece) -> list[int]:
    """Where a draft moves a piece, named by where it is going or else by where it was."""
    moves = [(n, action) for n, action in enumerate(drafted) if action.verb == "move"]
    for side in (1, 0):
        there = [(n, action) for n, action in moves if action.args[side] == piece.at]
        own = [n for n, action in there if (LEADER in action.args) == piece.leader]
        if there:
            return own or [n for n, _ in there]
    return []


def before_move(whole: Plan, piece: Piece) -> tuple[Plan, Piece, Sequence[Action], list[str]]:
    """A draft as far as a piece's move, the piece as it stands there, the rest, and any guesses."""
    drafted, plan = whole.taken, whole.until(len(whole.taken))
    guesses = reach_a_move(plan)
    if any(move.args[0] == piece.at for move in plan.offered("move")):
        return plan, piece, (), guesses
    if earlier := _moves_of(drafted, piece):
        cut = earlier[-1]
        return whole.until(cut), piece_of(drafted[cut]), drafted[cut + 1 :], []
    if closes := [n for n, action in enumerate(drafted) if action == actions.DONE_MOVES]:
        return whole.until(closes[0]), piece, drafted[closes[0] :], []
    return plan, piece, (), guesses


def before_battle(whole: Plan) -> Plan:
    """A draft without the battle, or the end of its battles, with which it may close."""
    last = whole.taken[-1] if whole.taken and whole.decision is None else None
    ends = last and (last.verb in actions.BATTLES or last in (actions.DONE_BATTLES, actions.HOLD))
    return whole.until(len(whole.taken) - bool(ends))


def _attack(whole: Plan, options: Options) -> Expansion:
    unit, target = options.get("unit", ""), options.get("target", "")
    if fold(unit) in (NONE, "done", "pass"):
        if target:
            raise Illegal("“none” ends your turn, and has no target. Name a unit, or leave it out.")
        _end_turn(whole)
        return Expansion(whole.actions, commits=True)
    plan = before_battle(whole)
    source, *targets = (piece.at for piece in read_pieces(plan.view, f"{unit} {target}"))
    if targets[1:]:
        raise Unreadable("A battle is between two hexes. Name one unit and one target.")
    guesses = reach_a_battle(plan)
    left = [a.args[1] for a in plan.taken if a.verb == "move" and piece_of(a) == Piece(source)]
    if left and source not in plan.view.units:
        raise Illegal(
            f"Your draft moves that unit from {source} to {left[-1]}. Name it by its new hex, or"
            " change its move first."
        )
    if plan.decision is None:
        raise Illegal("No ordered unit could battle now. End your turn with “none” as the unit.")
    own = [battle.args[1] for battle in plan.offered(*actions.BATTLES) if battle.args[0] == source]
    if not targets and len(own) != 1:
        choice = f"{source} can battle {', '.join(own)}." if own else f"{source} has no battle now."
        raise Illegal(f"{choice} Pick a unit and a target from the lists.")
    plan.take(f"attack {source} {(targets or own)[0]}")
    return Expansion(plan.actions, True, guesses)


def _end_turn(plan: Plan) -> None:
    if plan.decision is None and not ends_turn(plan.view):
        raise Illegal("Your draft ends in a roll. Confirm it in the panel, or take a step back.")
    if plan.asks(Stage.CARD):
        raise Illegal("A card must be played every turn. Pick one with /card.")
    while plan.decision:
        plan.take("done")
