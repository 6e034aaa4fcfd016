"""`/card`, `/move` and `/attack`: typed ways through a turn, which close the phases they pass."""

import re
from collections.abc import Mapping
from contextlib import suppress

from bot.systems.ancients import hand, labels
from bot.systems.ancients.labels import piece_of, spelt
from bot.systems.ancients.rehearsal import Rehearsal
from bot.systems.ancients.words import Words, capital
from bot.table.menus import Expansion, Shortcut, ShortcutOption, Suggestion
from rules.ancients import actions
from rules.ancients.actions import LEADER
from rules.ancients.cards import CARD_NAMES, CARDS
from rules.ancients.hexes import find_hex
from rules.ancients.orders import scopes
from rules.ancients.state import Piece, Step
from rules.ancients.view import BattleView
from rules.core import Action, Illegal, Refusal, Unreadable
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

_ORDERING = (Step.ORDER, Step.RALLY)
_STEPS_ASIDE = {
    Step.ADVANCE: "advance",
    Step.RIDE_ON: "ride",
    Step.RETREAT: "retreat",
    Step.EVADE: "evade",
    Step.ESCAPE: "escape",
}
_DECLINES = (actions.DONE_ORDERS, actions.DONE_MOVES, actions.DONE_BATTLES, actions.HOLD)


def expand(plan: Rehearsal, shortcut: str, options: Mapping[str, str]) -> Expansion:
    commits = {"card": _card, "move": _move, "attack": _attack}[shortcut](plan, options)
    return Expansion(plan.actions, commits)


def _card(plan: Rehearsal, options: Mapping[str, str]) -> bool:
    if plan.step is Step.DISCARD:
        plan.take(f"discard {options.get('card', '')}")
        return False
    _play(plan, options)
    if units := options.get("units", "").strip():
        if plan.decision and plan.step not in _ORDERING and fold(units) not in (ALL, NONE):
            raise Illegal("That card leaves no choice of units now. Leave out “units”.")
        _order(plan, units)
        _close_orders(plan)
    return False


def _play(plan: Rehearsal, options: Mapping[str, str]) -> None:
    """Play the card, unless it is already in play and waiting for its orders."""
    card, play = CARD_NAMES.find(options.get("card", "")), plan.view.play
    if plan.step in _ORDERING and play and play.card is card and not options.get("reserves"):
        return
    for placing in re.findall(r"[^,;]+?[0-9]+", options.get("reserves", "") + " "):
        plan.take(f"place {placing}")
    if options.get("reserves", "").strip() and not plan.actions:
        raise Unreadable("Name each reserve's type and then its hex, as in “levies I7”.")
    plan.take(f"card {card}")


def _order(plan: Rehearsal, units: str) -> None:
    if plan.step not in _ORDERING:
        return
    if fold(units) == ALL:
        if not (everyone := _everyone(plan)):
            raise Illegal("That card cannot order them all. Name the hexes of those you want.")
        pieces = everyone
    else:
        pieces = [] if fold(units) == NONE else _pieces(plan.view, units)
    for piece in pieces:
        if plan.actions and plan.step not in _ORDERING:
            raise Illegal(f"That card has no order left for {piece.at}. Name fewer, or others.")
        plan.take(_order_for(plan, piece))


def _order_for(plan: Rehearsal, piece: Piece) -> Action:
    """A leader who can take no order of his own stands for his unit."""
    if plan.step is Step.RALLY:
        return Action("rally", (piece.at,))
    own, units = actions.order(piece), actions.order(Piece(piece.at))
    return units if plan.offers(units) and not plan.offers(own) else own


def _everyone(plan: Rehearsal) -> list[Piece]:
    """All whom the card could still order, if it can order them together."""
    view = plan.view
    if plan.step is not Step.ORDER or view.play is None:
        return []
    scope = scopes(view, view.play)[0]
    pieces = scope.additions(view.play.picked)
    return pieces if scope.allows([*view.play.picked, *pieces]) else []


def _pieces(view: BattleView, text: str) -> list[Piece]:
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


def _close_orders(plan: Rehearsal) -> None:
    if plan.step in _ORDERING:
        plan.take(actions.DONE_ORDERS)


def _reach_moves(plan: Rehearsal) -> None:
    """Close the orders, giving them first if there is no choice to make."""
    play = plan.view.play
    if plan.step is Step.CARD:
        raise Illegal("Play a card first, with /card or the Play button.")
    if plan.step in _ORDERING and play and not play.picked:
        if not _everyone(plan):
            raise Illegal("First say whom the card orders, with “units” in /card or in the panel.")
        _order(plan, ALL)
    _close_orders(plan)


def _reach_a_move(plan: Rehearsal) -> None:
    _reach_moves(plan)
    if plan.step is Step.BATTLE and not plan.view.card_rules.attacks:
        plan.take(actions.DONE_BATTLES)


def _reach_a_battle(plan: Rehearsal) -> None:
    _reach_moves(plan)
    if plan.step is Step.MOVE:
        plan.take(actions.DONE_MOVES)


def _move(plan: Rehearsal, options: Mapping[str, str]) -> bool:
    view, end = plan.view, options.get("to", "")
    piece = _pieces(view, options.get("unit", ""))[0]
    if plan.step in _STEPS_ASIDE:
        if piece.at != (asked := view.stack[-1].at):
            raise Illegal(f"First say where the piece at {asked} goes.")
        stays = plan.offers(actions.HOLD) and fold(end) in (fold(asked), "hold", "stay")
        plan.take(actions.HOLD if stays else f"{_STEPS_ASIDE[plan.step]} {end}")
        return True
    _reach_a_move(plan)
    move = actions.move(piece.at, find_hex(end), piece.leader)
    with_unit = actions.move(piece.at, find_hex(end))
    plan.take(with_unit if plan.offers(with_unit) and not plan.offers(move) else move)
    return False


def _attack(plan: Rehearsal, options: Mapping[str, str]) -> bool:
    unit, target = options.get("unit", ""), options.get("target", "").strip()
    if fold(unit) in (NONE, "done", "pass"):
        _end_turn(plan)
        return True
    source, *rest = (piece.at for piece in _pieces(plan.view, f"{unit} {target}"))
    _reach_a_battle(plan)
    if plan.decision is None:
        raise Illegal("No ordered unit could battle now. End your turn with “none” as the unit.")
    own = [battle.args[1] for battle in _battles(plan) if battle.args[0] == source]
    if not rest and len(own) != 1:
        choice = f"{source} can battle {', '.join(own)}." if own else f"{source} has no battle now."
        raise Illegal(f"{choice} Pick a unit and a target from the lists.")
    plan.take(f"attack {source} {(rest or own)[0]}")
    return True


def _end_turn(plan: Rehearsal) -> None:
    if plan.decision is None and plan.view.play:
        raise Illegal("Your draft ends in a roll. Confirm it in the panel, or take a step back.")
    if plan.step is Step.CARD:
        raise Illegal("A card must be played every turn. Pick one with /card.")
    while plan.decision:
        plan.take(next(filter(plan.offers, _DECLINES), actions.DONE_ORDERS))


def _offered(plan: Rehearsal, *verbs: str) -> list[Action]:
    return [a for a in plan.decision.actions if a.verb in verbs] if plan.decision else []


def _battles(plan: Rehearsal) -> list[Action]:
    return _offered(plan, "attack", "fire")


def suggest(
    plan: Rehearsal, words: Words, shortcut: str, option: str, options: Mapping[str, str]
) -> list[Suggestion]:
    suggester = {"card": _for_card, "move": _for_move, "attack": _for_attack}[shortcut]
    with suppress(Refusal):
        return suggester(plan, words, option, options)
    return []


def _for_card(
    plan: Rehearsal, words: Words, option: str, options: Mapping[str, str]
) -> list[Suggestion]:
    view = plan.view
    if option == "card":
        if plan.step in _ORDERING and view.play and view.play.faces:
            return [Suggestion(f"{CARDS[view.play.card].title}: in play", view.play.card.value)]
        cards = hand.cards_of(view) if plan.step in (Step.CARD, Step.DISCARD) else []
        offers = (Suggestion(f"{CARDS[c.card].title}: {c.prospect}", c.card.value) for c in cards)
        return list(dict.fromkeys(offers))
    if option == "reserves":
        return [
            Suggestion(labels.wording(words, view, action).label, " ".join(action.args))
            for action in _offered(plan, "place")
        ]
    _play(plan, options)
    if plan.step not in _ORDERING:
        return []
    whole = [Suggestion("All that the card can order", ALL)] if _everyone(plan) else []
    return [*whole, *_more_units(plan, words, options.get("units", "")), Suggestion("Nobody", NONE)]


def _more_units(plan: Rehearsal, words: Words, typed: str) -> list[Suggestion]:
    """The pieces typed so far, followed by each that could join them."""
    picked: list[str] = []
    with suppress(Refusal):
        for piece in _pieces(plan.view, re.sub(r"(?i)\b[a-z]$", "", typed)):
            if plan.step in _ORDERING:
                plan.take(order := _order_for(plan, piece))
                picked += order.args
    view, so_far = plan.view, " ".join(picked)
    offers = [Suggestion(so_far, so_far)] if picked else []
    for action in _offered(plan, "order", "rally"):
        value = " ".join([*picked, *action.args])
        offers.append(Suggestion(f"{value} · {labels.wording(words, view, action)}", value))
    return offers


def _for_move(
    plan: Rehearsal, words: Words, option: str, options: Mapping[str, str]
) -> list[Suggestion]:
    if plan.step in _STEPS_ASIDE and plan.decision:
        view = plan.view
        at = view.stack[-1].at
        if option == "unit":
            return [Suggestion(capital(words.piece(view, at)), at)]
        return [
            Suggestion(str(labels.wording(words, view, action)), " ".join(action.args) or at)
            for action in plan.decision.actions
        ]
    _reach_a_move(plan)
    view, moves = plan.view, _offered(plan, "move")
    if option == "unit":
        movers = dict.fromkeys(map(piece_of, moves))
        return [Suggestion(capital(words.piece(view, *piece)), spelt(piece)) for piece in movers]
    piece = _pieces(view, options.get("unit", ""))[0]
    ends = [move.args[1] for move in moves if piece_of(move) == piece]
    return [Suggestion(f"{to} · {labels.destination(words, view, piece, to)}", to) for to in ends]


def _for_attack(
    plan: Rehearsal, words: Words, option: str, options: Mapping[str, str]
) -> list[Suggestion]:
    _reach_a_battle(plan)
    view, battles = plan.view, _battles(plan)
    if option == "unit":
        sources = dict.fromkeys(battle.args[0] for battle in battles)
        units = [Suggestion(capital(words.piece(view, at)), at) for at in sources]
        can_end = any(map(plan.offers, _DECLINES)) or view.play is None
        return [*units, Suggestion("None: play my draft and end my turn", NONE)] if can_end else []
    source = _pieces(view, options.get("unit", ""))[0].at
    return [
        Suggestion(
            f"{words.piece(view, a.args[1])}: {labels.wording(words, view, a).detail}", a.args[1]
        )
        for a in battles
        if a.args[0] == source
    ]
