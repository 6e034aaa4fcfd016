"""Editing a space: its control and its markers."""

from rules.core import Change, Edit, Illegal
from rules.peloponnesian.edits.fields import (
    YES_OR_NO,
    Field,
    always,
    every_space,
    open_space,
    power_or_nobody,
    powers_or,
)
from rules.peloponnesian.model.events import RebellionEnded
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Cause
from rules.peloponnesian.position.control import (
    end_revolt,
    note_conquest,
    present,
    resettle,
    revolt,
)


def set_control(war: War, edit: Edit) -> Change:
    """A power with troops there holds it by arms. One with none becomes its owner."""
    space, power = open_space(war, edit.target), power_or_nobody(war, edit.value)
    name, before = war.place_name(space), war.controller(space)
    if power != before:
        war.set_captor(space, None)
        if power in present(war, space) and war.natural_side(space) not in war.friends(power):
            war.set_captor(space, power)
        elif power != war.natural_side(space):
            _change_owner(war, space, power)
        resettle(war, space, before, Cause.GM)
        if (holder := war.controller(space)) != power:
            raise Illegal(
                f"{name} has no walls, so the troops of {war.power_name(holder)} there would take "
                "it at once. Move them with “troops” first."
            )
        note_conquest(war, space, before, power)
    return Change(f"Control of {name}", war.power_name(before), war.power_name(power))


def _change_owner(war: War, space: str, power: str | None) -> None:
    if space in war.rebels:
        war.set_rebels(space, None)
        war.tell(RebellionEnded(space, war.owners.get(space), Cause.GM))
    war.set_owner(space, power)


def set_rebellion(war: War, edit: Edit) -> Change:
    space, favours = open_space(war, edit.target), power_or_nobody(war, edit.value)
    name, before = war.place_name(space), war.rebels.get(space)
    if favours and favours == war.owners.get(space):
        raise Illegal(f"{name} cannot rebel in favour of its owner. To end a revolt, give none.")
    if favours:
        revolt(war, space, favours, Cause.GM)
    elif before:
        end_revolt(war, space, Cause.GM)
    states = (f"for {war.power_name(power)}" if power else "none" for power in (before, favours))
    return Change(f"Rebellion in {name}", *states)


def set_ravaged(war: War, edit: Edit) -> Change:
    space, ravaged = open_space(war, edit.target), YES_OR_NO.find(edit.value)
    states = ["ravaged" if each else "unravaged" for each in (space in war.ravaged, ravaged)]
    war.ravaged = tuple(other for other in war.ravaged if other != space) + (space,) * ravaged
    return Change(war.place_name(space), *states)


FIELDS = (
    Field(
        "control", "a space → a power, or neutral", every_space, powers_or("neutral"), set_control
    ),
    Field(
        "rebellion",
        "a space → the power that its rebels favour, or none",
        every_space,
        powers_or("none"),
        set_rebellion,
        ("revolt",),
    ),
    Field("ravaged", "a space → yes or no", every_space, always("yes", "no"), set_ravaged),
)
