"""Autocomplete for the shortcuts."""

import re
from collections.abc import Mapping
from contextlib import suppress

from bot.systems.ancients import hand, labels
from bot.systems.ancients.labels import piece_of, spelt
from bot.systems.ancients.rehearsal import Rehearsal, ends_turn
from bot.systems.ancients.shortcuts import (
    ALL,
    NONE,
    ORDERING,
    STEPS_ASIDE,
    order_for,
    play_card,
    reach_a_battle,
    reach_a_move,
    read_pieces,
)
from bot.systems.ancients.words import Words, capital
from bot.table.menus import Suggestion
from rules.ancients.cards import CARDS
from rules.ancients.state import Step
from rules.core import Refusal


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
        if plan.step in ORDERING and view.play and view.play.faces:
            return [Suggestion(f"{CARDS[view.play.card].title}: in play", view.play.card.value)]
        cards = hand.cards_of(view) if plan.step in (Step.CARD, Step.DISCARD) else []
        offers = (Suggestion(f"{CARDS[c.card].title}: {c.prospect}", c.card.value) for c in cards)
        return list(dict.fromkeys(offers))
    if option == "reserves":
        return [
            Suggestion(labels.wording(words, view, action).label, " ".join(action.args))
            for action in plan.offered("place")
        ]
    play_card(plan, options)
    if plan.step not in ORDERING:
        return []
    whole = [Suggestion("All that the card can order", ALL)] if hand.everyone(plan.view) else []
    return [*whole, *_more_units(plan, words, options.get("units", "")), Suggestion("Nobody", NONE)]


def _more_units(plan: Rehearsal, words: Words, typed: str) -> list[Suggestion]:
    """The pieces typed so far, followed by each that could join them."""
    picked: list[str] = []
    with suppress(Refusal):
        for piece in read_pieces(plan.view, re.sub(r"(?i)\b[a-z]$", "", typed)):
            if plan.step in ORDERING:
                plan.take(order := order_for(plan, piece))
                picked += order.args
    view, so_far = plan.view, " ".join(picked)
    offers = [Suggestion(so_far, so_far)] if picked else []
    for action in plan.offered("order", "rally"):
        value = " ".join([*picked, *action.args])
        offers.append(Suggestion(f"{value} · {labels.wording(words, view, action)}", value))
    return offers


def _for_move(
    plan: Rehearsal, words: Words, option: str, options: Mapping[str, str]
) -> list[Suggestion]:
    if plan.step in STEPS_ASIDE and plan.decision:
        view = plan.view
        at = view.stack[-1].at
        if option == "unit":
            return [Suggestion(capital(words.piece(view, at)), at)]
        return [
            Suggestion(str(labels.wording(words, view, action)), " ".join(action.args) or at)
            for action in plan.decision.actions
        ]
    reach_a_move(plan)
    view, moves = plan.view, plan.offered("move")
    if option == "unit":
        movers = dict.fromkeys(map(piece_of, moves))
        return [Suggestion(capital(words.piece(view, *piece)), spelt(piece)) for piece in movers]
    piece = read_pieces(view, options.get("unit", ""))[0]
    ends = [move.args[1] for move in moves if piece_of(move) == piece]
    return [Suggestion(f"{to} · {labels.destination(words, view, piece, to)}", to) for to in ends]


def _for_attack(
    plan: Rehearsal, words: Words, option: str, options: Mapping[str, str]
) -> list[Suggestion]:
    reach_a_battle(plan)
    view, battles = plan.view, plan.offered("attack", "fire")
    if option == "unit":
        sources = dict.fromkeys(battle.args[0] for battle in battles)
        units = [Suggestion(capital(words.piece(view, at)), at) for at in sources]
        can_end = plan.offered("done", "hold") or ends_turn(view)
        return [*units, Suggestion("None: play my draft and end my turn", NONE)] if can_end else []
    source = read_pieces(view, options.get("unit", ""))[0].at
    return [
        Suggestion(
            f"{words.piece(view, a.args[1])}: {labels.wording(words, view, a).detail}", a.args[1]
        )
        for a in battles
        if a.args[0] == source
    ]
