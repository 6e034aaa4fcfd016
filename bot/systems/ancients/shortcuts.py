"""`/card`, `/move` and `/attack`: typed ways through a turn, which close the phases they pass."""

import re
from collections.abc import Mapping

from bot.systems.ancients import hand
from bot.systems.ancients.rehearsal import Rehearsal, ends_turn
from bot.table.menus import Expansion, Shortcut, ShortcutOption
from rules.ancients import actions
from rules.ancients.actions import LEADER
from rules.ancients.cards import CARD_NAMES
from rules.ancients.hexes import find_hex
from rules.ancients.state import Piece, Step
from rules.ancients.view import BattleView
from rules.core import Action, Illegal, Unreadable
from rules.core.names import fold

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

ORDERING = (Step.ORDER, Step.RALLY)
STEPS_ASIDE = {
    Step.ADVANCE: "advance",
    Step.RIDE_ON: "ride",
    Step.RETREAT: "retreat",
    Step.EVADE: "evade",
    Step.ESCAPE: "escape",
}


def expand(plan: Rehearsal, shortcut: str, options: Mapping[str, str]) -> Expansion:
    commits = {"card": _card, "move": _move, "attack": _attack}[shortcut](plan, options)
    return Expansion(plan.actions, commits)


def _card(plan: Rehearsal, options: Mapping[str, str]) -> bool:
    if plan.step is Step.DISCARD:
        plan.take(f"discard {options.get('card', '')}")
        return False
    play_card(plan, options)
    units = options.get("units", "").strip()
    if units and plan.step in ORDERING:
        _order(plan, units)
        plan.take(actions.DONE_ORDERS)
    elif units and fold(units) != ALL:
        raise Illegal("That card orders its own units, or rolls for them first. Leave out “units”.")
    return False


def play_card(plan: Rehearsal, options: Mapping[str, str]) -> None:
    """Play the card, unless it is already in play and waiting for its orders."""
    card, play = CARD_NAMES.find(options.get("card", "")), plan.view.play
    if plan.step in ORDERING and play and play.card is card and not options.get("reserves"):
        return
    for placing in re.findall(r"[^,;]+?[0-9]+", options.get("reserves", "") + " "):
        plan.take(f"place {placing}")
    if options.get("reserves", "").strip() and not plan.actions:
        raise Unreadable("Name each reserve's type and then its hex, as in “levies I7”.")
    plan.take(f"card {card}")


def _order(plan: Rehearsal, units: str) -> None:
    if fold(units) != ALL:
        pieces = [] if fold(units) == NONE else read_pieces(plan.view, units)
    elif not (pieces := hand.everyone(plan.view)) and plan.offered("order", "rally"):
        raise Illegal("That card cannot order them all. Name the hexes of those you want.")
    for piece in pieces:
        plan.take(order_for(plan, piece))


def order_for(plan: Rehearsal, piece: Piece) -> Action:
    """A leader who can take no order of his own stands for his unit."""
    if plan.step is Step.RALLY:
        return Action("rally", (piece.at,))
    own, units = actions.order(piece), actions.order(Piece(piece.at))
    return units if plan.offers(units) and not plan.offers(own) else own


def read_pieces(view: BattleView, text: str) -> list[Piece]:
    """The pieces in "D7, d8 leader, Leonidas"."""
    words = fold(text)
    for at, leader in view.leaders.items():
        words = re.sub(rf"\b{re.escape(fold(leader.name))}\b", f"{at.lower()} {LEADER}", words)
    pieces: list[Piece] = []
    for word in re.findall(r"\b[a-z] [0-9]+|[a-z][0-9]+|\S+", words):
        if word == LEADER and pieces:
            pieces[-1] = pieces[-1]._replace(leader=True)
        elif word != "and":
            at = find_hex(word)
            pieces.append(Piece(at, at in view.leaders and at not in view.units))
    if not pieces:
        raise Unreadable("Name a piece by its hex, such as D7.")
    return pieces


def _reach_moves(plan: Rehearsal) -> None:
    """Close the orders, giving them first if there is no choice to make."""
    play = plan.view.play
    if plan.step is Step.CARD:
        raise Illegal("Play a card first, with /card or the Play button.")
    if plan.step not in ORDERING or play is None:
        return
    if not play.picked:
        if not hand.everyone(plan.view):
            raise Illegal("First say whom the card orders, with “units” in /card or in the panel.")
        _order(plan, ALL)
    plan.take(actions.DONE_ORDERS)


def reach_a_move(plan: Rehearsal) -> None:
    _reach_moves(plan)
    if plan.step is Step.BATTLE and not plan.view.card_rules.attacks:
        plan.take(actions.DONE_BATTLES)


def reach_a_battle(plan: Rehearsal) -> None:
    _reach_moves(plan)
    if plan.step is Step.MOVE:
        plan.take(actions.DONE_MOVES)


def _move(plan: Rehearsal, options: Mapping[str, str]) -> bool:
    view, end = plan.view, options.get("to", "")
    piece = read_pieces(view, options.get("unit", ""))[0]
    if plan.step in STEPS_ASIDE:
        if piece.at != (asked := view.stack[-1].at):
            raise Illegal(f"First say where the piece at {asked} goes.")
        stays = plan.offers(actions.HOLD) and fold(end) in (fold(asked), "hold", "stay")
        plan.take(actions.HOLD if stays else f"{STEPS_ASIDE[plan.step]} {end}")
        return True
    reach_a_move(plan)
    move = actions.move(piece.at, find_hex(end), piece.leader)
    with_unit = actions.move(piece.at, find_hex(end))
    plan.take(with_unit if plan.offers(with_unit) and not plan.offers(move) else move)
    return False


def _attack(plan: Rehearsal, options: Mapping[str, str]) -> bool:
    unit, target = options.get("unit", ""), options.get("target", "").strip()
    if fold(unit) in (NONE, "done", "pass"):
        _end_turn(plan)
        return True
    source, *rest = (piece.at for piece in read_pieces(plan.view, f"{unit} {target}"))
    reach_a_battle(plan)
    if plan.decision is None:
        raise Illegal("No ordered unit could battle now. End your turn with “none” as the unit.")
    own = [battle.args[1] for battle in plan.offered("attack", "fire") if battle.args[0] == source]
    if not rest and len(own) != 1:
        choice = f"{source} can battle {', '.join(own)}." if own else f"{source} has no battle now."
        raise Illegal(f"{choice} Pick a unit and a target from the lists.")
    plan.take(f"attack {source} {(rest or own)[0]}")
    return True


def _end_turn(plan: Rehearsal) -> None:
    if plan.decision is None and not ends_turn(plan.view):
        raise Illegal("Your draft ends in a roll. Confirm it in the panel, or take a step back.")
    if plan.step is Step.CARD:
        raise Illegal("A card must be played every turn. Pick one with /card.")
    while plan.decision:
        plan.take("done")
