"""The standing orders of a player who has given none, and the news that they have changed."""

from collections.abc import Sequence

from bot.store.records import Chair, Status, Table
from bot.table.core import settings
from bot.table.wording import lines, plain
from rules.core import ASK, StandingOrder

WHEN_PRESENT = (
    "When you have just moved, a question in your own turn is put to you, unless you have given"
    " that order yourself."
)


def choice(table: Table, chair: Chair, order: StandingOrder, present: bool = False) -> str:
    """What an order does for a seat. A player who is `present` can answer for himself."""
    if chair.computer and order.for_computer:
        return order.for_computer
    default = order.formerly if order.formerly and unannounced(table) else order.default
    asks = present or chair.computer is not None or _live(table)
    return ASK if asks and ASK in order.choices and not order.defers(default) else default


def unannounced(table: Table) -> bool:
    """A game keeps the usual orders that it began with until its players are told of the new."""
    return table.status != Status.LOBBY and not table.orders_told


def announcement(table: Table, orders: Sequence[StandingOrder]) -> str:
    changes = []
    for order in orders:
        if order.formerly:
            dormant = _live(table) and ASK in order.choices and not order.defers(order.default)
            changes.append(
                f"- {plain(order.title)}{', at correspondence pace' if dormant else ''}: now"
                f" **{order.default}** ({plain(order.choices[order.default])}). For the old way,"
                f" `/orders {order.key} {order.formerly}`."
            )
    return lines(
        "📜 **The usual standing orders change from now on.** Any that you gave yourself stay.",
        *changes,
        WHEN_PRESENT,
    )


def _live(table: Table) -> bool:
    return settings.chosen(table, settings.PACE) == "live"


def listed(table: Table, orders: Sequence[StandingOrder]) -> str:
    """The standing orders of a player who has given none."""
    usual = [(order, choice(table, Chair(seat="", name=""), order)) for order in orders]
    rows = [f"-# {plain(o.title)}: {plain(o.choices[made])}" for o, made in usual if made != ASK]
    heading = (
        "**Standing orders** answer for you when someone else's move would wait for you. `/orders`"
        " changes any of them in private, or sets it back to asking you."
    )
    return lines(heading, *rows) if rows else ""
