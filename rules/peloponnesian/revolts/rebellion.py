"""The Rebellion Phase: suppression, spread and the helots (PW-REB-4 to 8, PW-RT-13)."""

from typing import NamedTuple

from rules.core import Roll, draw_lot
from rules.peloponnesian.model.checks import Check, named
from rules.peloponnesian.model.events import HelotsRose, SpreadRolled
from rules.peloponnesian.model.state import Task, War
from rules.peloponnesian.model.terms import Cause, HelotRevolt, SpreadRoll
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import eliminate
from rules.peloponnesian.position.control import end_revolt, revolt, settle
from rules.peloponnesian.position.zones import powers_covering
from rules.peloponnesian.revolts.consequences import reckon
from rules.peloponnesian.revolts.revolt_tables import garrison_bar

HELOT_TALENTS = {HelotRevolt.NEW: 500, HelotRevolt.CONTINUING: 1000}
HELOT_BELLICOSITY = -2
_HELOT_VICTIMS = Troops(hoplites=2)


def _enemy_near(war: War, space: str, owner: str) -> bool:
    return any(war.hostile(owner, power) for power in powers_covering(war, space))


def suppressible(war: War) -> list[str]:
    """Rebel spaces in their owner's zone and in none of its enemies'."""
    return [
        space
        for space in war.rebels
        if (owner := war.owners.get(space))
        and owner in powers_covering(war, space)
        and not _enemy_near(war, space, owner)
    ]


def suppress(war: War) -> None:
    for space in suppressible(war):
        end_revolt(war, space, Cause.SUPPRESSION)
    reckon(war)


def quell(war: War, task: Task) -> None:
    """With no Rebellion Phase, a revolt ends when its owner holds the space by arms (PW-CW-8)."""
    for space in list(war.rebels):
        if space in war.owners and war.captors.get(space) == war.owners[space]:
            end_revolt(war, space, Cause.SUPPRESSION)


class Candidate(NamedTuple):
    """A space to which rebellion could spread from its neighbours, `sources`."""

    space: str
    owner: str
    sources: tuple[str, ...]
    check: Check


def spread_candidates(war: War) -> list[Candidate]:
    sources: dict[str, list[str]] = {}
    for rebel in war.rebels:
        for space in war.scenario.board.adjacent[rebel]:
            if rebel in war.owners and war.owners.get(space) == war.owners[rebel]:
                sources.setdefault(space, []).append(rebel)
    candidates = []
    for space, rebels in sources.items():
        owner = war.owners[space]
        if not (
            space in war.rebels or space in war.scenario.homes or garrison_bar(war, space, owner)
        ):
            check = Check(6, named(enemy_nearby=2 * _enemy_near(war, space, owner)))
            candidates.append(Candidate(space, owner, tuple(rebels), check))
    return candidates


def spread(war: War) -> None:
    """Roll for every candidate before placing any marker, and only then count the losses."""
    rolls, rising = [], {}
    for space, owner, sources, check in spread_candidates(war):
        label = f"spread to {war.place_name(space)}"
        roll, revolts = check.roll(
            war.dice, ("spread", space), label, None, yes="revolts", no="stays loyal"
        )
        lot = None
        if revolts:
            rising[space], lot = _favoured(war, space, sources)
        rolls.append(
            SpreadRoll(space, owner, sources, roll, check.modifiers, check.needs, revolts, lot)
        )
    if rolls:
        war.tell(SpreadRolled(tuple(rolls)))
    for space, favours in rising.items():
        revolt(war, space, favours, Cause.SPREAD)
    reckon(war)


def _favoured(war: War, space: str, sources: tuple[str, ...]) -> tuple[str, Roll | None]:
    """The power that its sources favour. The one that the revolt tables favour comes first."""
    powers = list(dict.fromkeys(war.rebels[source] for source in sources))
    liberators = {table.favours for table in war.scenario.revolt_tables.values()}
    powers = [power for power in powers if power in liberators] or powers
    label = f"whom the rebels of {war.place_name(space)} join"
    return draw_lot(war.dice, "allegiance", space, label, powers, war.power_name)


def rouse_helots(war: War) -> None:
    if (helots := war.scenario.helots) is None:
        return
    already = war.helots is not HelotRevolt.NONE
    if not all(war.troops(space, helots.roused_by) for space in helots.spaces):
        war.helots = HelotRevolt.SMOULDERING if already else HelotRevolt.NONE
        return
    war.helots = HelotRevolt.CONTINUING if already else HelotRevolt.NEW
    war.tell(HelotsRose(helots.power, war.helots, HELOT_TALENTS[war.helots], HELOT_BELLICOSITY))
    if not already:
        capital = war.scenario.powers[helots.power].capital
        victims = war.troops(capital, helots.power).common(_HELOT_VICTIMS)
        eliminate(war, capital, helots.power, victims, Cause.HELOTS)
        settle(war, capital)
        reckon(war)


def helot_penalty(war: War, power: str) -> int:
    """The talents that the helots cost a power this turn."""
    helots = war.scenario.helots
    return HELOT_TALENTS.get(war.helots, 0) if helots and helots.power == power else 0
