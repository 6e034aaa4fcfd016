"""A player's standing orders: listing, giving and withdrawing them."""

from bot.store.records import Chair, Origin, Status
from bot.table import history, seats, settings
from bot.table.messages import Message, lines
from bot.table.referee import Referee
from bot.table.sitting import Caller, Sitting
from bot.table.text import plain
from rules.core import Action, Refusal, StandingOrder
from rules.core.names import Names

WITHDRAW = "withdraw"
_DEEDS_SHOWN = 3


def find(sitting: Sitting, name: str) -> StandingOrder:
    orders = {order.key: order for order in sitting.game.standing_orders}
    return orders[Names("order", {k: [k, order.title] for k, order in orders.items()}).find(name)]


def choices(order: StandingOrder) -> dict[str, str]:
    return {**order.choices, WITHDRAW: "go back to this table's usual order"}


async def give(
    referee: Referee, caller: Caller, name: str, choice: str, place: str | None, side: str | None
) -> Message:
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        chair = seats.own_chair(table, caller, side)
        order = find(sitting, name)
        value = settings.find_choice(choices(order), choice)
        if place and not order.by_place:
            raise Refusal(f"{order.title} is the same everywhere. Leave out the place.")
        key = f"{order.key}:{sitting.system.places.find(place)}" if place else order.key
        if value == WITHDRAW:
            chair.orders.pop(key, None)
        else:
            chair.orders[key] = value
        if table.status == Status.PLAYING:
            sitting.run_on()
    return await _listed(referee, sitting, chair, "✅ Noted.")


async def show(referee: Referee, caller: Caller, side: str | None = None) -> Message:
    sitting = await referee.look(caller)
    return await _listed(referee, sitting, seats.own_chair(sitting.table, caller, side))


async def _listed(referee: Referee, sitting: Sitting, chair: Chair, note: str = "") -> Message:
    table, system = sitting.table, sitting.system
    in_force = sitting.orders(chair)
    steps = await history.line(referee, table.id, table.head)
    deeds = [s for s in steps if s.origin == Origin.ORDERS and s.seat == chair.seat]
    text = [note, f"**Standing orders for {plain(chair.name)}**, which only you can see"]
    for order in sitting.game.standing_orders:
        for key, value in in_force.items():
            name, _, place = key.partition(":")
            if name == order.key:
                where = f" at {plain(system.places.shown(place))}" if place else ""
                own = "" if key in chair.orders else " (the usual)"
                meaning = plain(order.choices[value])
                text.append(f"- {plain(order.title)}{where}: **{value}**{own}: {meaning}")
        for step in [deed for deed in deeds if deed.order == order.key][-_DEEDS_SHOWN:]:
            asked = await referee.store.games.entry(table.id, step.parent)
            view = sitting.game.view(sitting.game.load(asked.state), chair.seat)
            did = system.label(view, Action.of(step.action))
            text.append(f"  - Step {step.number}, {plain(asked.step.moment)}: {plain(did)}")
    text.append("-# `/orders order choice` changes one: `ask` has you asked, `withdraw` resets it.")
    return Message(lines(*text))
