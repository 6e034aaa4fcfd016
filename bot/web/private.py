"""The part of a page that is one person's own: his hand, his orders and his draft."""

from collections.abc import Iterator

from bot.store.records import Chair
from bot.table.core.sitting import Sitting
from bot.table.menus import Choice, Folder
from bot.table.play import danger, panel, standing_orders
from bot.table.play.drafts import Draft
from bot.web.contexts import Live, Offer, OfferList, Order, OrderChoice, Panel, You
from bot.web.markup import html
from bot.web.pictures import draft_url, hand_url
from bot.web.visitors import Visitor
from rules.core import Action

_FIRST_STEPS = 40
"""Someone who has not moved after this step is taken to be new to the game."""


def added_to(live: Live, sitting: Sitting, visitor: Visitor) -> Live:
    table, chair = sitting.table, visitor.chair
    you = You(visitor.caller.name, spectator=False, gm=visitor.gm)
    if chair is None:
        return live._replace(you=you)
    hand = sitting.system.hand(sitting.view(chair.seat)) if table.head else None
    you = you._replace(
        side=next(side for side in live.game.sides if side.seat == chair.seat),
        newcomer=chair.acted <= chair.taken_at + _FIRST_STEPS,
        hand=None if hand is None else html(hand),
        hand_picture=None if hand is None else hand_url(table, chair),
        orders=list(_orders(sitting, chair)),
    )
    if not visitor.to_move:
        return live._replace(you=you)
    board = live.board._replace(picture=draft_url(table, chair)) if chair.draft else live.board
    return live._replace(you=you, board=board, panel=_panel(sitting, chair))


def _orders(sitting: Sitting, chair: Chair) -> Iterator[Order]:
    in_force = sitting.orders(chair)
    for order in sitting.game.standing_orders:
        for key, chosen in in_force.items():
            kind, _, place = key.partition(":")
            if kind != order.key:
                continue
            own, name = key in chair.orders, place and sitting.system.places.shown(place)
            where = f" place: {name}" if place else ""
            line = f"/orders order: {kind}{where} side: {chair.seat} choice: "
            meanings = standing_orders.choices(order) if own else order.choices
            yield Order(
                f"{order.title} at {name}" if place else order.title,
                not own,
                [OrderChoice(v, meaning, v == chosen, line + v) for v, meaning in meanings.items()],
            )


def _panel(sitting: Sitting, chair: Chair) -> Panel:
    system, draft = sitting.system, Draft(sitting, chair.seat, chair.draft)
    menu, known = panel.menu_for(sitting, draft), set(system.places)

    def offer(path: str, entry: Choice | Folder) -> Offer:
        if isinstance(entry, Folder):
            inside = [offer(f"{path}.{i}", c) for i, c in enumerate(entry.choices)]
            return Offer(path, entry.label, entry.detail, inside=inside)
        at = [arg for arg in Action.of(entry.actions[0]).args if arg in known]
        place, origin = at[-1] if at else None, at[0] if len(at) > 1 else None
        return Offer(path, entry.label, entry.detail, place, origin, entry.commits)

    steering = [Offer("confirm", "Confirm")] if draft.decision is None else []
    steering += [Offer("back", "Back")] if draft.taps else []
    steering += [Offer("clear", "Start again")] if len(draft.taps) > 1 else []
    actions = [Action.of(text) for text in draft.actions]
    return Panel(
        f"tap:{panel.stamp_of(sitting.table)}:",
        html(danger.after(sitting, chair.seat, draft.actions)),
        html(system.preview(sitting.view(chair.seat), actions) if actions else ""),
        html(menu.text),
        [
            OfferList(
                p.placeholder, [offer(f"c{n}.{i}", e) for i, e in enumerate(p.entries)], p.most
            )
            for n, p in enumerate(menu.pickers)
        ],
        [offer(f"b{i}", choice) for i, choice in enumerate(menu.buttons)],
        steering,
        []
        if draft.taps
        else [Offer(o.token, o.label, o.detail) for o in panel.habits(sitting, draft)],
        [],
    )
