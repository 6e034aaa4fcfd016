"""The part of a page that is one person's own: his hand, his orders and his draft."""

from collections.abc import Iterator

from bot.store.records import Chair
from bot.table.core import settings
from bot.table.core.sitting import Sitting
from bot.table.gm import motions
from bot.table.play import panel, standing_orders
from bot.web.contexts import Live, Order, OrderChoice, Panel, You
from bot.web.markup import html
from bot.web.pictures import draft_url, hand_url
from bot.web.visitors import Visitor

_FIRST_STEPS = 40
"""Someone who has not moved after this step is taken to be new to the game."""


def added_to(live: Live, sitting: Sitting, visitor: Visitor) -> Live:
    table, chair = sitting.table, visitor.chair
    you = You(visitor.caller.name, spectator=False, gm=visitor.gm)
    if request := motions.put_to(table, visitor.user):
        you = you._replace(request=html(request.text), replies=request.rows)
    if chair is None:
        return live._replace(you=you)
    hand = sitting.system.hand(sitting.view(chair.seat)) if table.head else None
    you = you._replace(
        side=next(side for side in live.game.sides if side.seat == chair.seat),
        newcomer=chair.acted <= chair.taken_at + _FIRST_STEPS,
        hints=settings.chosen(table, settings.HINTS) == "on",
        hand=None if hand is None else html(hand),
        hand_picture=None if hand is None else hand_url(table, chair),
        orders=list(_orders(sitting, chair)),
    )
    if not visitor.to_move:
        return live._replace(you=you)
    board = live.board._replace(picture=draft_url(table, chair)) if chair.draft else live.board
    return live._replace(you=you, board=board, panel=laid_out(panel.build(sitting, chair)))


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


def laid_out(built: panel.Panel) -> Panel:
    return Panel(
        control=f"tap:{built.stamp}:",
        warning=html(built.warning),
        preview=html(built.preview),
        glimpse=html(built.glimpse),
        question=html(built.question),
        lists=built.lists,
        buttons=built.buttons,
        steering=built.steering,
        habits=built.habits,
        trails=built.trails,
    )
