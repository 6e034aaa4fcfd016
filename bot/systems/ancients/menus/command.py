"""The panels that begin a turn: reserves and the card, and then its orders."""

from collections import defaultdict
from dataclasses import replace

from bot.systems.ancients import hand, rolls
from bot.systems.ancients.goals import goal
from bot.systems.ancients.menus.choices import asking, choice, gap
from bot.systems.ancients.menus.labels import piece_of
from bot.systems.ancients.words import Words
from bot.systems.menus import MOST_PICKERS, MOST_TOGETHER, Numbers, in_number_order, offered
from bot.systems.rehearsal import Rehearsal
from bot.table.menus import Choice, Menu, Picker
from rules.ancients import Ancients
from rules.ancients.command.orders import orders_left
from rules.ancients.model import actions
from rules.ancients.model.cards import Card, Family
from rules.ancients.view import BattleView
from rules.core import Action, Decision
from rules.core.names import capital

_FIRST_STRIKE = "-# ⚡ A standing order plays your First Strike in defence: see `/orders`."


def cards(view: BattleView, decision: Decision) -> Menu:
    words, order = Words(view.scenario), hand.numbers(view)
    plays = [
        replace(_card(view, action), number=order[Card(action.args[0])])
        for action in offered(decision, "card")
    ]
    numbers = Numbers(first=len(plays) + 1)
    reserves: dict[str, list[Choice]] = defaultdict(list)
    for action in offered(decision, "place"):
        reserves[action.args[0]] += numbers.by_place([choice(view, action)])
    bare = Words(view.scenario, markdown=False)
    pickers = [
        Picker(f"First bring on {bare.troop(decision.seat, code)} at…", in_number_order(places))
        for code, places in reserves.items()
    ]
    if len(pickers) >= MOST_PICKERS:
        pickers = [Picker("First bring on a reserve…", [c for p in pickers for c in p.entries])]
    text = asking(
        view,
        f"-# You {goal(words, decision.seat)}" if view.turn == 1 else "",
        "-# Gold marks the pieces that a card could order. Nothing is played until you confirm.",
    )
    pickers.append(Picker("Play a card…", in_number_order(plays)))
    return Menu(text, pickers, of_orders=_FIRST_STRIKE if Card.FIRST_STRIKE in view.hand else "")


def _card(view: BattleView, card: Action) -> Choice:
    """If it can order all whom it could name, it does: an ordered piece need not move or fight."""
    played = Rehearsal(Ancients(view.scenario), view, view.seat, [card])
    able, taken = played.offered("order"), [card]
    if able and {*able} == {*map(actions.order, hand.everyone(played.view))}:
        taken += [*able, actions.DONE_ORDERS]
    return replace(choice(view, card), actions=tuple(map(str, taken)))


def orders(view: BattleView, decision: Decision) -> Menu:
    play, bare = view.play, Words(view.scenario, markdown=False)
    assert play
    answers, room, linked = offered(decision, "order"), orders_left(view), hand.named(view)
    answers.sort(
        key=lambda a: (piece_of(a) not in linked, piece_of(a).leader, gap(view, a.args[0]))
    )
    choices = Numbers().by_place(
        choice(view, action)
        if piece_of(action) in linked
        else choice(view, action, f"{capital(bare.piece(view, action.args[0]))} (alone)")
        for action in answers
    )
    picker = Picker("Order a piece…", choices)
    if len(choices) <= MOST_TOGETHER:
        done = str(actions.DONE_ORDERS)
        asked = f"Choose up to {room} pieces…" if room > 1 else picker.placeholder
        picker = Picker(asked, choices, room, (done,))
    buttons = []
    if len(everyone := hand.everyone(view)) > 1:
        taken = [*map(actions.order, everyone)]
        buttons.append(choice(view, actions.DONE_ORDERS, f"Order all {len(taken)}", after=taken))
    if closes := actions.DONE_ORDERS in decision.actions:
        buttons.append(choice(view, actions.DONE_ORDERS, "" if play.picked else "Order nobody"))
    led = ", with a leader in it" if play.rules.family is Family.LEADERSHIP else ""
    does = hand.effect(view, decision.seat, play.acts_as or play.card)
    text = asking(
        view,
        "Order any one unit." if play.fallback else does,
        _dice(view),
        "" if closes else f"⚠️ These must form one unbroken group{led}. Add the missing links.",
    )
    return Menu(text, [picker], buttons)


def rally(view: BattleView, decision: Decision) -> Menu:
    units = Numbers().by_place(choice(view, action) for action in offered(decision, "rally"))
    buttons = [choice(view, action, "Finish") for action in offered(decision, "done")]
    return Menu(asking(view, _dice(view)), [Picker("Give a block back to…", units)], buttons)


def _dice(view: BattleView) -> str:
    faces = view.play.faces if view.play else ()
    return f"Your dice: {', '.join(map(rolls.named, faces))}." if faces else ""
