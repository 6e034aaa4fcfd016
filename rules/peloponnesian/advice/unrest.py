"""The revolts that a plan could set off, each with its exact chance."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from rules.peloponnesian.advice.odds import revolt_odds
from rules.peloponnesian.model.scenario import RevoltTable
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Cause
from rules.peloponnesian.position.changes import withdraw
from rules.peloponnesian.position.control import capture, end_revolt, revolt
from rules.peloponnesian.position.victory import check_victory
from rules.peloponnesian.revolts import north
from rules.peloponnesian.revolts.rebellion import spread_candidates, suppressible
from rules.peloponnesian.revolts.revolt_tables import table_due


class TableRoll(NamedTuple):
    table: RevoltTable
    chances: Mapping[str | None, Fraction]
    """Where it would strike, after re-rolls. None is nowhere."""
    chains: bool
    """The revolt could count as a loss that brings another roll."""


def rolls_begun(before: War, after: War) -> Iterator[TableRoll]:
    """The roll at which a rehearsal has stopped, if any."""
    for power, table in after.scenario.revolt_tables.items():
        if after.losses[power].rolls > before.losses[power].rolls:
            yield _roll(after, table)


def taken(war: War, space: str, power: str) -> War:
    """The position if a power won a space by arms, and nothing else changed."""
    war = war.copy()
    for enemy in war.enemies_in(space, power):
        withdraw(war, space, enemy, Cause.SIEGE)
    capture(war, space, power, Cause.SIEGE)
    return war


def risen(war: War, space: str, power: str) -> War:
    """The position if a space revolted at a power's call."""
    war = war.copy()
    revolt(war, space, power, Cause.INCITEMENT)
    return war


def roll_due(war: War) -> TableRoll | None:
    """The roll that a position has earned, unless the war ends first."""
    war = war.copy()
    if war.north_trigger:
        north.join(war)
        north.bring_aid(war)
    if check_victory(war) or (table := table_due(war)) is None:
        return None
    losses = war.losses[table.power]
    war.losses[table.power] = losses._replace(rolls=losses.rolls + 1)
    return _roll(war, table)


def _roll(war: War, table: RevoltTable) -> TableRoll:
    chances = revolt_odds(war, table.power)
    chains = any(table_due(risen(war, space, table.favours)) for space in chances if space)
    return TableRoll(table, chances, chains)


def spread_odds(war: War) -> dict[str, Fraction]:
    """Each space's chance of catching a revolt in a Rebellion Phase that began now."""
    if not war.scenario.rebellion_phase:
        return {}
    war = war.copy()
    for space in suppressible(war):
        end_revolt(war, space, Cause.SUPPRESSION)
    return {each.space: each.check.chance for each in spread_candidates(war)}
