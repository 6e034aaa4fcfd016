"""Quick guesses at what an army could do, for where exact odds would take too long."""

from functools import cache
from math import exp

from rules.peloponnesian.combat.battle import rallying
from rules.peloponnesian.combat.siege import (
    ODDS_TO_INVEST,
    ODDS_TO_SALLY,
    assault_check,
    must_besiege,
)
from rules.peloponnesian.combat.strength import (
    Side,
    Stack,
    battle_kind,
    leader_of,
    modifiers,
    side_in,
    troops_of,
)
from rules.peloponnesian.model.checks import Check
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.troops import NO_TROOPS

TWO_DICE = 1.4
"""The logistic curve of this width is close to the odds of one die against another."""


def logistic(lead: float, width: float) -> float:
    return 1 / (1 + exp(min(-lead / width, 50)))


def defenders(war: War, space: str, power: str) -> Side:
    enemies = war.enemies_in(space, power)
    return side_in(war, space, enemies[0]) if enemies else ()


def chance_to_beat(war: War, site: str, army: Stack, enemy: Side, width: float = TWO_DICE) -> float:
    if (kind := battle_kind(((army,), enemy))) is None:
        return 0.0
    ours = sum(modifier.value for modifier in modifiers(war, site, kind, (army,), enemy))
    theirs = sum(modifier.value for modifier in modifiers(war, site, kind, enemy, (army,)))
    rallies = not leader_of(war, enemy) and rallying(war, site, kind, ((), enemy)) is not None
    return logistic(ours - theirs - rallies, width)


def chance_to_take(war: War, space: str, army: Stack, width: float = TWO_DICE) -> float:
    """The chance that an Army which ends its march in a space holds it after the combat."""
    if not army.troops:
        return 0.0
    enemy = defenders(war, space, army.power)
    if not must_besiege(war, space, army.power):
        return chance_to_beat(war, space, army, enemy, width) if enemy else 1.0
    walls, held = war.scenario.long_walls, troops_of(enemy) if enemy else NO_TROOPS
    walled = walls is not None and space in (walls.city, walls.port)
    if walls and space == walls.city and war.hostile(army.power, war.controller(walls.port)):
        return 0.0
    if held.fleet > army.troops.fleet:
        return 0.0
    if walled:
        invested = held.land - army.troops.land < ODDS_TO_SALLY
    else:
        overawed = army.troops.total - held.total >= ODDS_TO_INVEST
        invested = not enemy or (overawed and not leader_of(war, enemy))
    return invested * _chance(assault_check(war, army.leaders[0]))


@cache
def _chance(check: Check) -> float:
    return float(check.chance)
