"""Autocomplete for the shortcuts."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.systems.ancients import hand
from bot.systems.ancients.menus import labels
from bot.systems.ancients.menus.labels import piece_of, spelt
from bot.systems.ancients.menus.prompts import ends_turn
from bot.systems.ancients.pieces import read_pieces
from bot.systems.ancients.shortcuts import (
    ALL,
    NONE,
    ORDERING,
    STEPS_ASIDE,
    Plan,
    before_battle,
    before_card,
    before_move,
    order_for,
    reach_a_battle,
    reach_a_move,
    read_placings,
    with_card,
)
from bot.systems.ancients.words import Words
from bot.systems.shortcuts import Options, remarked
from bot.table.menus import Suggestion
from rules.ancients import Ancients, BattleView
from rules.ancients.model.actions import BATTLES
from rules.ancients.model.cards import CARDS
from rules.ancients.model.state import Piece, Stage
from rules.core import Action, Refusal


def suggest(
    view: BattleView, shortcut: str, option: str, options: Options, drafted: Sequence[Action] = ()
) -> list[Suggestion]:
    suggester = {"card": _for_card, "move": _for_move, "attack": _for_attack}[shortcut]
    words = Words(view.scenario, markdown=False)
    with suppress(Refusal):
        return suggester(
            Plan(Ancients(view.scenario), view, view.seat, drafted), words, option, options
        )
    return []


def _for_card(whole: Plan, words: Words, option: str, options: Options) -> list[Suggestion]:
    if option == "reserves":
        return _more_reserves(whole.until(0), words, options.get("reserves", ""))
    if option == "card":
        plan = before_card(whole)
        view = plan.view
        if plan.asks(*ORDERING) and view.play:
            return [Suggestion.of(view.play.card.value, "in play", CARDS[view.play.card].title)]
        cards = hand.cards_of(view) if plan.asks(Stage.CARD, Stage.DISCARD) else []
        offers = (Suggestion.of(c.card.value, c.prospect, CARDS[c.card].title) for c in cards)
        return list(dict.fromkeys(offers))
    plan = with_card(whole, options)
    if not plan.asks(*ORDERING):
        return []
    every = [Suggestion.of(ALL, "all that the card can order")] if hand.everyone(plan.view) else []
    more = _more_units(plan, options.get("units", ""))
    return [*every, *more, Suggestion.of(NONE, "order nobody")]


def _more_reserves(plan: Plan, words: Words, typed: str) -> list[Suggestion]:
    """The reserves typed so far, followed by each that could come on too."""
    with suppress(Refusal):
        plan.take(*read_placings(typed))
    view, placed = plan.view, [" ".join(action.args) for action in plan.taken]
    offers = [Suggestion(", ".join(placed), ", ".join(placed))] if placed else []
    for action in plan.offered("place"):
        value = ", ".join([*placed, " ".join(action.args)])
        offers.append(remarked(value, labels.wording(words, view, action).label))
    return offers


def _more_units(plan: Plan, typed: str) -> list[Suggestion]:
    """The pieces typed so far, followed by each that could join them."""
    picked: list[str] = []
    with suppress(Refusal):
        for piece in read_pieces(plan.view, re.sub(r"(?i)\b[a-z]$", "", typed)):
            if plan.asks(*ORDERING):
                plan.take(order := order_for(plan, piece))
                picked += order.args
    view, so_far = plan.view, " ".join(picked)
    offers = [Suggestion(so_far, so_far)] if picked else []
    for action in plan.offered("order", "rally"):
        value = " ".join([*picked, *action.args])
        offers.append(remarked(value, labels.label(view, action)))
    return offers


def _for_move(whole: Plan, words: Words, option: str, options: Options) -> list[Suggestion]:
    view = whole.view
    if whole.asks(*STEPS_ASIDE) and whole.decision:
        at = view.stack[-1].at
        if option == "unit":
            return [Suggestion.of(at, words.piece(view, at))]
        return [
            Suggestion.of(" ".join(action.args) or at, labels.label(view, action))
            for action in whole.decision.actions
        ]
    if option == "unit":
        moved = [Piece(a.args[1], piece_of(a).leader) for a in whole.taken if a.verb == "move"]
        plan = whole.until(len(whole.taken))
        reach_a_move(plan)
        movers = dict.fromkeys(map(piece_of, plan.offered("move")), "")
        movers |= {piece: " (change its move)" for piece in moved if piece not in movers}
        return [
            Suggestion.of(spelt(piece), words.piece(view, *piece) + note)
            for piece, note in movers.items()
        ]
    plan, piece, *_ = before_move(whole, read_pieces(view, options.get("unit", ""))[0])
    ends = [move.args[1] for move in plan.offered("move") if piece_of(move) == piece]
    view = plan.view
    return [Suggestion.of(to, labels.destination(words, view, piece, to)) for to in ends]


def _for_attack(whole: Plan, words: Words, option: str, options: Options) -> list[Suggestion]:
    plan = before_battle(whole)
    reach_a_battle(plan)
    view, battles = plan.view, plan.offered(*BATTLES)
    if option == "unit":
        sources = dict.fromkeys(battle.args[0] for battle in battles)
        units = [Suggestion.of(at, words.piece(view, at)) for at in sources]
        can_end = ends_turn(whole.view) or (whole.decision and plan.offered("done", "hold"))
        return [*units, Suggestion.of(NONE, "play my draft and end my turn")] if can_end else units
    source = read_pieces(view, options.get("unit", ""))[0].at
    return [
        Suggestion.of(
            a.args[1], f"{words.piece(view, a.args[1])}: {labels.wording(words, view, a).detail}"
        )
        for a in battles
        if a.args[0] == source
    ]
