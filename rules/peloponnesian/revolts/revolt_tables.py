"""The revolts that a power's losses set off (PW-RT-10 to 12, 15, 16)."""

from collections.abc import Mapping

from rules.core import Roll, Throw
from rules.peloponnesian.model.events import RevoltRolled
from rules.peloponnesian.model.scenario import RevoltTable
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Attempt, Bar, Cause
from rules.peloponnesian.position.control import present, revolt


def table_due(war: War) -> RevoltTable | None:
    """The first table on which a roll has been earned and not yet made."""
    for power, table in war.scenario.revolt_tables.items():
        _, total, rolls = war.losses[power]
        if rolls < total and rolls < table.rolls_earned(total):
            return table
    return None


def garrison_bar(war: War, space: str, owner: str) -> Bar | None:
    """Neither the owner's SPs nor its partner's let a space revolt."""
    powers = present(war, space)
    if owner in powers:
        return Bar.GARRISONED
    return None if set(powers).isdisjoint(war.friends(owner)) else Bar.PARTNER_GARRISON


def bar_to_revolt(war: War, space: str, power: str) -> Bar | None:
    """Why a space on a power's table would be re-rolled, if it would."""
    if space in war.rebels:
        return Bar.IN_REBELLION
    if war.owners.get(space) != power or war.controller(space) != power:
        return Bar.NOT_HELD
    return garrison_bar(war, space, power)


def list_for(face: int) -> str:
    return "Odd" if face % 2 else "Even"


def roll_on_table(war: War, table: RevoltTable) -> None:
    losses = war.losses[table.power]
    loss = table.loss_for_roll(losses.rolls) or losses.total
    war.losses[table.power] = losses._replace(rolls=losses.rolls + 1)
    # A GM may have set the count, so the spaces are matched to it from the latest back.
    index = len(losses.spaces) - 1 - (losses.total - loss)
    trigger = losses.spaces[index] if index >= 0 else None

    list_roll = _choose_list(war, table)
    list_name = list_for(list_roll.total) if list_roll else ""
    attempts = _find_rebels(war, table, table.lists[list_name])
    space = attempts[-1].space if attempts else None
    war.tell(
        RevoltRolled(
            table.power, table.favours, loss, trigger, list_name, list_roll, attempts, space
        )
    )
    if space:
        revolt(war, space, table.favours, Cause.REVOLT_TABLE)


def _choose_list(war: War, table: RevoltTable) -> Roll | None:
    if len(table.lists) == 1:
        return None
    label, seat = f"{table.title}: which list", war.seat(table.power)
    return war.dice.roll(
        Throw("revolt list", table.power, label, seat, read=lambda f: list_for(f[0]))
    )


def _find_rebels(war: War, table: RevoltTable, rows: Mapping[int, str]) -> tuple[Attempt, ...]:
    """Roll two dice until they name a space that can revolt, if any can."""
    bars = {space: bar_to_revolt(war, space, table.power) for space in rows.values()}
    if all(bars.values()):
        return ()
    throw = Throw(
        "revolt",
        table.power,
        f"{table.title}: which space",
        war.seat(table.power),
        count=2,
        read=lambda faces: war.place_name(rows[sum(faces)]),
    )
    attempts: list[Attempt] = []
    while not attempts or attempts[-1].bar:
        roll = war.dice.roll(throw)
        attempts.append(Attempt(roll, rows[roll.total], bars[rows[roll.total]]))
    return tuple(attempts)
