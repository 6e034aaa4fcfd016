"""Forces boiled down to what decides a fight, and their odds, quick enough to search with."""

from functools import lru_cache
from typing import NamedTuple

from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.troops import Troops, combined

Parts = tuple[tuple[str, Troops], ...]
"""Each power's SPs: one power's, or two partners'."""

_SHAME = 3  # PW-BAT-9


class Host(NamedTuple):
    powers: tuple[str, ...]
    foot: int
    horse: int
    fleet: int
    tactics: int
    led: bool
    ashore: int
    """What it adds on land, whoever it meets."""
    afloat: int
    citizens: bool
    """It has national hoplites, who could be taken hostage."""

    @property
    def land(self) -> int:
        return self.foot + self.horse

    @property
    def total(self) -> int:
        return self.foot + self.horse + self.fleet


class Duel(NamedTuple):
    """A battle and any landing after it, as the first side sees them (PW-BAT)."""

    wins: float
    loses: float
    shames: float
    """The chance that the enemy loses SCI."""
    shamed: float
    kills: float
    """The SPs that the enemy loses on average."""
    losses: float


@lru_cache(maxsize=8192)
def host_of(scenario: Scenario, parts: Parts, tactics: int | None, space: str = "") -> Host:
    """`tactics` is its commander's, if it has one."""
    troops = combined(each for _, each in parts)
    ashore = afloat = home = 0
    for name, own in parts:
        power = scenario.powers[name]
        if 0 < troops.foot <= 2 * (own.hoplites + own.guard):
            ashore = max(ashore, power.hoplite_bonus)
        if 0 < troops.fleet <= 2 * own.ships:
            afloat = max(afloat, power.naval_bonus)
        if space == power.capital:
            home = power.home_bonus
    return Host(
        tuple(name for name, _ in parts),
        troops.foot,
        troops.horse,
        troops.fleet,
        tactics or 0,
        tactics is not None,
        ashore + home + (tactics or 0),
        afloat + (tactics or 0),
        citizens=bool(troops.hoplites or troops.guard),
    )


@lru_cache(maxsize=8192)
def duel(ours: Host, theirs: Host) -> Duel | None:
    """None for a null battle."""
    if not (ours.fleet and theirs.fleet):
        return _on_land(ours, theirs) if ours.land and theirs.land else None
    more, edge = ours.fleet - theirs.fleet, ours.tactics - theirs.tactics
    wins, kills = _prevails(more + ours.afloat - theirs.afloat, edge, theirs.fleet, ours.fleet)
    loses, losses = _prevails(theirs.afloat - ours.afloat - more, -edge, ours.fleet, theirs.fleet)
    landing = 0.0
    if ours.foot >= max(theirs.foot, 1) and theirs.land:
        landing, wins = wins, 0.0
    if theirs.foot >= max(ours.foot, 1) and ours.land:
        landing, loses = landing + loses, 0.0
    at_sea = Duel(wins, loses, wins * (more < _SHAME), loses * (-more < _SHAME), kills, losses)
    if not landing:
        return at_sea
    ashore = _on_land(ours, theirs)
    return Duel._make(sea + landing * land for sea, land in zip(at_sea, ashore, strict=True))


def outstays(ours: Host, theirs: Host, *, native: bool) -> bool:
    """Whether it keeps a space in a null battle (PW-BAT-2)."""
    return native if ours.led == theirs.led else theirs.led


def _on_land(ours: Host, theirs: Host) -> Duel:
    more, horse = ours.foot - theirs.foot, ours.horse - theirs.horse
    lead = more + (horse > 0) - (horse < 0) + ours.ashore - theirs.ashore
    edge = ours.tactics - theirs.tactics
    wins, kills = _prevails(lead, edge, theirs.land, ours.land, ours.foot, max(-horse, 0))
    loses, losses = _prevails(-lead, -edge, ours.land, theirs.land, theirs.foot, max(horse, 0))
    return Duel(wins, loses, wins * (more < _SHAME), loses * (-more < _SHAME), kills, losses)


@lru_cache(maxsize=8192)
def _prevails(
    lead: int, edge: int, victims: int, own: int, spears: int | None = None, screen: int = 0
) -> tuple[float, float]:
    """A side's chance of winning one roll, and the SPs that it kills on average.

    On land the toll is held to the winner's `spears`, and the loser's cavalry is a `screen`.
    """
    wins = kills = 0.0
    for gap in range(-5, 6):
        chance, margin = (6 - abs(gap)) / 36, lead + gap
        if margin > 0 or (margin == 0 and edge > 0):
            toll = min(margin, own) if spears is None else max(min(margin, spears) - screen, 1)
            wins, kills = wins + chance, kills + chance * min(toll, victims)
        elif margin == edge == 0 and not victims == own == 1:
            kills += chance
    return wins, kills
