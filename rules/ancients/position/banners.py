"""Who is nearer to victory, and where each side's banners came from."""

from fractions import Fraction
from typing import NamedTuple

from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Fate, Position
from rules.ancients.model.terrain import Terrain


class Account(NamedTuple):
    """A side's banners, by what they were won for. The four parts add up to its score."""

    units: dict[str, int]
    """By the type of enemy unit destroyed."""
    leaders: dict[str, int]
    """By the name of the enemy leader who was killed or fled."""
    camps: dict[Hex, int]
    ruled: int
    """What the GM gave, or took away."""


def still_needed(position: Position, seat: str) -> int:
    return position.army(seat).banners_to_win - position.banners[seat]


def progress(position: Position, seat: str) -> Fraction:
    """The share that a side has of the banners it needs. The two targets may differ."""
    return Fraction(position.banners[seat], position.army(seat).banners_to_win)


def account(position: Position, seat: str) -> Account:
    units, leaders = _for_units(position, seat), _for_leaders(position, seat)
    looting = position.scenario.looting
    camps = {}
    if looting and looting.owner != seat and looting.banners:
        camps = dict.fromkeys(camps_looted(position), looting.banners)
    won = sum([*units.values(), *leaders.values(), *camps.values()])
    return Account(units, leaders, camps, position.banners[seat] - won)


def camps_looted(position: Position) -> tuple[Hex, ...]:
    """Where a save does not list them, they are the camps that are gone and were paid for."""
    scenario, looting = position.scenario, position.scenario.looting
    if position.looted is not None or looting is None:
        return position.looted or ()
    looter = scenario.enemy_of(looting.owner)
    otherwise = [*_for_units(position, looter).values(), *_for_leaders(position, looter).values()]
    paid_in_banners = position.banners[looter] - sum(otherwise) >= looting.banners
    paid_in_cards = position.command[looting.owner] < position.army(looting.owner).cards
    return tuple(
        at
        for at, tile in scenario.tiles.items()
        if tile.terrain is Terrain.CAMP and position.terrain(at) is not Terrain.CAMP
        if paid_in_banners or paid_in_cards
    )


def _for_units(position: Position, seat: str) -> dict[str, int]:
    enemy = position.scenario.enemy_of(seat)
    lost, troops = position.lost[enemy], position.army(enemy).troops
    return {code: worth for code in lost if (worth := lost.count(code) * troops[code].banners)}


def _for_leaders(position: Position, seat: str) -> dict[str, int]:
    won = {}
    for name, fate in position.fates.items():
        commander = position.scenario.commanders[name]
        for_death = 0 if commander.sudden_death else commander.banners
        worth = for_death if fate is Fate.KILLED else commander.flight_banners
        if worth and commander.seat != seat:
            won[name] = worth
    return won
