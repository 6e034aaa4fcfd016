"""Turning "everything" or a list of troops into the actions that activate them."""

from bot.systems.peloponnesian.advice.objectives import fresh_troops
from rules.peloponnesian.advice.reach import spare
from rules.peloponnesian.model.actions import TAKE_ALL
from rules.peloponnesian.model.troops import FLEET, LAND, NO_TROOPS, Troops
from rules.peloponnesian.operations.costs import hire
from rules.peloponnesian.operations.routes import ways
from rules.peloponnesian.view import WarView


def within_means(view: WarView, power: str, troops: Troops) -> Troops:
    """As many of them as a power can pay for, hoplites first and ships last."""
    return hire(view.war, power, troops, view.powers[power].treasury, LAND + FLEET)


def useful(view: WarView, space: str) -> Troops:
    """All that the Expedition can pay for in a space, less any that would bar its way on."""
    return _able(view, space, fresh_troops(view, view.war.expedition.power, space))


def advised(view: WarView, space: str) -> Troops:
    """The default muster: what is useful, less a garrison for a home city or a conquest."""
    march = view.war.expedition
    if space == march.objective:
        # A leader who stays to guard his own space has its troops without paying for them.
        staying = march.trail == (space,) and not march.begun
        return NO_TROOPS if staying else useful(view, space)
    advice = _able(view, space, default_muster(view, march.power, space))
    return advice if advice and _can_arrive(view, space, advice) else useful(view, space)


def default_muster(view: WarView, power: str, space: str) -> Troops:
    """Those who can be spared and paid for, or a single unit if nobody can be spared."""
    troops = spare(view.war, power, space) or fresh_troops(view, power, space).first(LAND)
    return within_means(view, power, troops)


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
