"""What the pictures of a rebellion share: the position as it then stood, and what comes next."""

from collections.abc import Sequence
from dataclasses import replace

from renders.greece.art.sides import side_name
from renders.lettering import legible
from rules.core import Event
from rules.core.names import nth
from rules.peloponnesian.model import events as happened
from rules.peloponnesian.view import SpaceView, WarView


def later_rolls(events: Sequence[Event], event: Event) -> Sequence[Event]:
    """The events from the next roll on a table, if there is one."""
    start = events.index(event) + 1
    rolls = (n for n in range(start, len(events)) if isinstance(events[n], happened.RevoltRolled))
    return events[next(rolls, len(events)) :]


def rewind(view: WarView, later: Sequence[Event]) -> dict[str, SpaceView]:
    """The spaces as they were before `later` events, so that a picture gives nothing away."""
    spaces: dict[str, SpaceView] = {}
    for event in reversed(later):
        match event:
            case happened.ControlChanged(space=space):
                now = spaces.get(space, view.spaces[space])
                spaces[space] = replace(now, controller=event.before)
            case happened.Revolted(space=space):
                now, walled = (
                    spaces.get(space, view.spaces[space]),
                    view.board.spaces[space].fortress,
                )
                spaces[space] = replace(now, in_rebellion=False, fortified=walled)
    return spaces


def in_suspense(
    events: Sequence[Event], view: WarView, roll: happened.RevoltRolled
) -> tuple[list[Event], WarView]:
    """The events and the position without the revolts that this roll and later ones bring."""
    start = events.index(roll)
    rebels = {e.space for e in events[start:] if isinstance(e, happened.RevoltRolled)}
    war = view.war.copy()
    for space in filter(None, rebels):
        war.set_rebels(space, None)
    rest = (
        event
        for event in events[start:]
        if not (isinstance(event, happened.Revolted) and event.space in rebels)
        if not (isinstance(event, happened.ControlChanged) and event.space in rebels)
    )
    return [*events[:start], *rest], WarView(war, None)


def set_off(view: WarView, roll: happened.RevoltRolled) -> str:
    """The loss that brought a roll."""
    side, table = side_name(view.scenario, roll.power), view.scenario.revolt_tables[roll.power]
    lost = f"{side} has lost {view.board.name(roll.trigger)}" if roll.trigger else side
    area = legible(table.area.name, "its lands")
    return f"{lost}: its {nth(roll.loss)} loss in {area}"


def next_roll(view: WarView, power: str, later: Sequence[Event]) -> str:
    """When a table will be rolled again."""
    if later and isinstance(roll := later[0], happened.RevoltRolled):
        whose = side_name(view.scenario, roll.power)
        place = view.board.name(roll.trigger) if roll.trigger else "That"
        return f"{place} is {whose}’s {nth(roll.loss)} loss, and now the dice must roll…"
    to_go = view.revolts[power].losses_to_next_roll
    if to_go is None:
        return "That was the last roll on this table"
    side, area = side_name(view.scenario, power), view.scenario.revolt_tables[power].area
    losses = f"{to_go} more losses" if to_go > 1 else "One more loss"
    return f"{losses} in {legible(area.name, 'its lands')}, and {side} must roll again"
