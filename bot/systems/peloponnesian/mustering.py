"""Turning "everything" or a list of troops into the actions that activate them."""

from bot.systems.peloponnesian.targets import fresh_troops
from rules.peloponnesian.actions import TAKE_ALL
from rules.peloponnesian.routes import ways
from rules.peloponnesian.troops import FLEET, LAND, NO_TROOPS, Troops
from rules.peloponnesian.view import WarView


def within_means(view: WarView, power: str, troops: Troops) -> Troops:
    """As many of them as a power can pay for, hoplites first and ships last."""
    taken = NO_TROOPS
    for unit in (*LAND, *FLEET):
        for _ in range(troops.number(unit)):
            more = taken.plus(Troops.of(unit))
            if view.cost(power, more) <= view.powers[power].treasury:
                taken = more
    return taken


def useful(view: WarView, space: str) -> Troops:
    """All that the Expedition can pay for in a space, less any that would bar its way on."""
    march = view.war.expedition
    fresh = fresh_troops(view, march.power, space)
    choices = [
        within_means(view, march.power, t) for t in (fresh, fresh.only(LAND), fresh.only(FLEET))
    ]

    def can_arrive(troops: Troops) -> bool:
        return march.objective in ways(view.war, march, march.troops.plus(troops)).distances(space)

    return next((troops for troops in choices if troops and can_arrive(troops)), choices[0])


def takes(view: WarView, space: str, troops: Troops) -> tuple[str, ...]:
    if troops and troops == fresh_troops(view, view.war.expedition.power, space):
        return (str(TAKE_ALL),)
    return tuple(f"take {number} {unit}" for unit, number in troops.units())
