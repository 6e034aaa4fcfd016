"""Turning "everything" or a list of troops into the actions that activate them."""

from bot.systems.peloponnesian.targets import fresh_troops
from rules.peloponnesian.actions import TAKE_ALL
from rules.peloponnesian.routes import ways
from rules.peloponnesian.troops import FLEET, FOOT, HORSE, LAND, NO_TROOPS, Troops
from rules.peloponnesian.view import WarView

HOME_GARRISON = 2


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
    return _able(view, space, fresh_troops(view, view.war.expedition.power, space))


def advised(view: WarView, space: str) -> Troops:
    """The default muster: what is useful, less a garrison for a home city or a conquest."""
    march = view.war.expedition
    troops = fresh_troops(view, march.power, space)
    if space != march.objective:
        troops = spare(view, march.power, space)
    advice = _able(view, space, troops)
    return advice if advice and _can_arrive(view, space, advice) else useful(view, space)


def spare(view: WarView, power: str, space: str) -> Troops:
    """The fresh SPs that can leave a space and still have it held. One can always go."""
    fresh = fresh_troops(view, power, space)
    home = space in view.scenario.powers[power].homes
    needed = HOME_GARRISON if home else int(view.spaces[space].captor == power)
    going = fresh.only(LAND) if home and fresh.land else fresh  # One ship defeats most sieges.
    while going.total > 1 and view.war.troops(space, power).minus(going).land < needed:
        order = FOOT + HORSE if going.foot > 1 else HORSE + FOOT
        if not (stays := going.first(order)):
            break
        going = going.minus(stays)
    return going


def _can_arrive(view: WarView, space: str, troops: Troops) -> bool:
    march = view.war.expedition
    return march.objective in ways(view.war, march, march.troops.plus(troops)).distances(space)


def _able(view: WarView, space: str, fresh: Troops) -> Troops:
    march = view.war.expedition
    choices = [
        within_means(view, march.power, t) for t in (fresh, fresh.only(LAND), fresh.only(FLEET))
    ]
    return next((t for t in choices if t and _can_arrive(view, space, t)), choices[0])


def takes(view: WarView, space: str, troops: Troops) -> tuple[str, ...]:
    if troops and troops == fresh_troops(view, view.war.expedition.power, space):
        return (str(TAKE_ALL),)
    return tuple(f"take {number} {unit}" for unit, number in troops.units())
