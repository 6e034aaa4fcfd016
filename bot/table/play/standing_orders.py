"""A player's standing orders: listing, giving and withdrawing them."""

from collections.abc import Sequence

from bot.store.records import Chair, Origin, Status, Step
from bot.table.core import history, seats, settings, usual_orders
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.library import System
from bot.table.messages import Message
from bot.table.wording import lines, plain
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
    now = "withdrawn" if value == WITHDRAW else f"**{value}**"
    note = f"✅ Noted. {_title(sitting.system, order, key)}: {now}."
    return await _listed(referee, sitting, chair, note)


async def show(referee: Referee, caller: Caller, side: str | None = None) -> Message:
    sitting = await referee.look(caller)
    return await _listed(referee, sitting, seats.own_chair(sitting.table, caller, side))


async def _listed(referee: Referee, sitting: Sitting, chair: Chair, note: str = "") -> Message:
    table, system = sitting.table, sitting.system
    in_force = sitting.orders(chair)
    deeds = [
        step
        for step in await history.line(referee, table.id, table.head)
        if (step.origin, step.seat) == (Origin.ORDERS, chair.seat)
        and (step.told_as or step.number) > chair.taken_at
    ]
    text = [note, f"**Standing orders for {plain(chair.name)}**, which only you can see"]
    for order in sitting.game.standing_orders:
        for key, value in in_force.items():
            if key.partition(":")[0] == order.key:
                own = "" if key in chair.orders else " (the usual)"
                meaning = plain(order.choices[value])
                text.append(f"- {_title(system, order, key)}: **{value}**{own}: {meaning}")
        if not order.defers(in_force[order.key]):
            done = [step for step in deeds if _doer(sitting, step) == order.key]
            text += await _receipts(referee, sitting, done)
    text += [
        "-# `/orders order choice` changes one: `ask` has you asked, `withdraw` resets it.",
        f"-# {usual_orders.WHEN_PRESENT}",
    ]
    return Message(lines(*text))


def _title(system: System, order: StandingOrder, key: str) -> str:
    place = key.partition(":")[2]
    return plain(f"{order.title} at {system.places.shown(place)}" if place else order.title)


def _doer(sitting: Sitting, step: Step) -> str | None:
    orders = sitting.game.standing_orders
    return next((order.key for order in orders if order.plays == step.action), step.order)


async def _receipts(referee: Referee, sitting: Sitting, steps: Sequence[Step]) -> list[str]:
    """The latest of these deeds, apart from any in which there was nothing to choose."""
    game, receipts = sitting.game, []
    for step in reversed(steps):
        asked = await referee.store.games.entry(sitting.table.id, step.parent)
        state = game.load(asked.state)
        if (decision := game.decision(state)) and len(decision.actions) > 1:
            did = sitting.system.receipt(game.view(state, step.seat), Action.of(step.action))
            receipts.append(f"  - Step {step.number}, {plain(asked.step.moment)}: {plain(did)}")
        if len(receipts) == _DEEDS_SHOWN:
            break
    return receipts[::-1]
