"""Rules of thumb for what troops are worth in a space. They only choose what is looked into."""

from collections import defaultdict
from math import sqrt
from typing import NamedTuple

from rules.peloponnesian.advice.aims import shortfall
from rules.peloponnesian.combat.siege import PLUNDER
from rules.peloponnesian.general.chances import FEAR, UNRELIEVED, Chances
from rules.peloponnesian.general.field import Blow, Camp, Walls, camp_of, worse
from rules.peloponnesian.general.hosts import Duel, Host, Parts, duel, outstays
from rules.peloponnesian.model.house_rules import failed_siege_cost
from rules.peloponnesian.model.scenario import Measure
from rules.peloponnesian.model.terms import North
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.operations.costs import cost
from rules.peloponnesian.position.victory import measure

_SP = 0.012
_TALENTS_TO_AN_SP = 500
_NEW_ALLIES = 0.25
_VICTORY = 3.0
"""A win on the spot, which no other march may outweigh."""
_SACKED_AGAIN = 0.3
_A_GAIN = 0.6
"""What a point of SCI gained is worth beside one lost, since a positive SCI is halved."""
_STRIKES = 0.6
"""The chance that the enemy makes the blow that he threatens, and that it goes unanswered."""


class Weights:
    """What things are worth to one power, as shares of a victory."""

    def __init__(self, chances: Chances, power: str) -> None:
        war = chances.war
        self.scenario, self.power, self.friends = war.scenario, power, war.friends(power)
        self.owners, self.failed_siege = war.owners, failed_siege_cost(war)
        self.sp = _SP * (0.1 + min(chances.turns_left, 2) / 2)
        bills = cost(war, power, chances.means[power].troops) * (chances.turns_left + 1)
        self.talent = self.sp / _TALENTS_TO_AN_SP * min(bills / (war.tracks[power].treasury + 1), 2)
        self.sci = {p: 0.002 if p in self.friends else -0.002 for p in war.order}
        self.spaces: defaultdict[str, float] = defaultdict(float)
        for aim, prospect in chances.prospects.items():
            steps = sum(
                max(shortfall(measure(war, need)), 0) / (500, 1)[need.measure != Measure.TREASURY]
                for need in aim.needs
            )
            likely = 1 if steps <= 2 else min(0.1 + 2 * sqrt(prospect.ever), 1)
            share = likely / max(steps, 1) * (1 if aim.seat == war.seat(power) else -FEAR)
            for need in aim.needs:
                if need.measure is Measure.BELLICOSITY:
                    for each in need.powers:
                        self.sci[each] += -share if need.at_most else share
                elif need.area and not need.at_most:
                    ours = need.powers[0] in self.friends
                    for space in need.area.spaces:
                        self.spaces[space] += max(share if ours else -share, 0)
        if walls := war.scenario.long_walls:
            self.spaces[walls.port] += self.spaces[walls.city] / 4
        self.calls: set[str] = set()
        """The spaces whose capture would bring it the northern states."""
        north = war.scenario.northern_states
        if north and north.joins == power and war.north is North.WAITING:
            for call in north.after:
                self.calls.update(s for s in call.area.spaces if war.controller(s) == call.victim)

    def battle(self, odds: Duel, enemy: str) -> float:
        ours, theirs = self.sci[self.power], self.sci[enemy]
        return (
            ours * (_A_GAIN * odds.wins - odds.shamed)
            + theirs * (_A_GAIN * odds.loses - odds.shames)
            + self.sp * (odds.kills - odds.losses)
        )

    def siege(self, besieger: str, holder: str | None, prize: float, falls: float) -> float:
        """`holder` is whoever would lose SCI by it."""
        won = prize + _A_GAIN * self.sci[besieger] - (self.sci[holder] if holder else 0)
        return falls * won - (1 - falls) * self.failed_siege * self.sci[besieger]


class Foe(NamedTuple):
    camp: Camp
    harm: float
    """What he will cost if he is left alone."""
    walls: Walls | None
    """Those that he stands before."""


class Ground(NamedTuple):
    """All that bears on a power's troops in one space."""

    space: str
    foreign: bool
    """It takes troops to hold it."""
    holder: str | None
    """Whoever would lose SCI by its fall."""
    walls: Walls | None
    decisive: bool
    """Whoever does not hold it would win the war by taking it."""
    stormed: bool
    """It is a fortress that the power has taken, and could leave in order to storm it again."""
    rallies: bool
    """Its capture would bring in the northern states."""
    partner: Parts
    partners_tactics: int | None
    foe: Foe | None
    neighbours: tuple[Foe, ...]
    relief: Host | None
    """Whom it would meet, if the enemy sent all that he has in hand."""
    menace: Blow | None
    """The army that the enemy could still send against it."""


class Site:
    """What any Force would be worth on some ground, against having none there."""

    def __init__(self, weights: Weights, ground: Ground) -> None:
        self.weights, self.ground = weights, ground
        space, roads = ground.space, weights.scenario.board.by_land[ground.space]
        near = any(space in n.camp.reach or n.camp.space in roads for n in ground.neighbours)
        self.quiet = not (ground.foe or ground.menace or near)
        """A large army could do no more here than a small one."""
        self._known: dict[tuple[Troops, int | None], float] = {}

    def worth(self, troops: Troops, tactics: int | None) -> float:
        if (known := self._known.get((troops, tactics))) is None:
            known = self._known[troops, tactics] = self._work_out(troops, tactics)
        return known

    def _work_out(self, troops: Troops, tactics: int | None) -> float:
        weights, ground = self.weights, self.ground
        parts = (*ground.partner, (weights.power, troops)) if troops else ground.partner
        if not parts:
            return -self._exposure(None)
        tactics = worse(tactics, ground.partners_tactics)
        camp = camp_of(weights.scenario, weights.friends, ground.space, parts, tactics)
        host, foe, walls = camp.host, ground.foe, ground.walls
        garrison = foe and foe.camp.host
        if foe and foe.walls and foe.walls.invested(foe.camp.host, host):
            if falls := foe.walls.fall(foe.camp.host, host):
                return -falls * weights.sp * host.total
            return foe.harm + weights.siege(foe.camp.power, None, 0, 0)
        besieges = walls is not None and walls.invested(host, garrison)
        worth, standing = -self._exposure(host), 1.0
        if foe and not besieges:
            odds = duel(host, foe.camp.host)
            standing = (
                odds.wins if odds else outstays(host, foe.camp.host, native=not ground.foreign)
            )
            # Even if he wins, a battle is no siege (PW-SGE-4).
            worth += foe.harm * (1 if foe.walls else standing)
            worth += weights.battle(odds, foe.camp.power) if odds else 0
        for near in ground.neighbours:
            if camp.faces(near.camp) and (odds := duel(host, near.camp.host)):
                worth += standing * (weights.battle(odds, near.camp.power) + odds.wins * near.harm)
                standing *= odds.wins
        prize = weights.spaces[ground.space] + weights.talent * weights.scenario.revenue
        if ground.relief and (odds := duel(host, ground.relief)):
            prize *= UNRELIEVED + (1 - UNRELIEVED) * odds.wins
            worth += _STRIKES * min(weights.battle(odds, ground.relief.powers[0]), 0)
        if walls and besieges:
            prize += weights.talent * PLUNDER + weights.sp * (garrison.total if garrison else 0)
            prize += _NEW_ALLIES / 4 * ground.rallies
            falls = walls.fall(host, garrison)
            return worth + standing * weights.siege(weights.power, ground.holder, prize, falls)
        if ground.stormed and (owner := weights.owners.get(ground.space)):
            prize += _SACKED_AGAIN * weights.sci[owner]
        if ground.foreign and not walls:
            at_once = _NEW_ALLIES * ground.rallies + _VICTORY * ground.decisive
            return worth + standing * prize + (0 if foe else at_once)
        return worth

    def _exposure(self, garrison: Host | None) -> float:
        ground = self.ground
        if ground.menace is None or (ground.foreign and garrison is None):
            return 0.0
        if ground.decisive and garrison is None and ground.menace.walls is None:
            return _VICTORY
        falls = ground.menace.chance(garrison)
        return _STRIKES * falls * self.weights.spaces[self.ground.space]
