"""Each seat's chance of winning the war: when this turn ends, or in the turns to come."""

from collections.abc import Iterable
from functools import cached_property
from math import prod, sqrt
from typing import NamedTuple

from rules.peloponnesian.advice.aims import Aim, aims
from rules.peloponnesian.combat.siege import ODDS_TO_INVEST
from rules.peloponnesian.general.field import Field, walls_against
from rules.peloponnesian.general.hosts import duel
from rules.peloponnesian.general.outlook import Conquests, Outlook
from rules.peloponnesian.model.house_rules import freed_after
from rules.peloponnesian.model.scenario import Measure, Requirement
from rules.peloponnesian.model.terms import North
from rules.peloponnesian.model.troops import NO_TROOPS, Troops
from rules.peloponnesian.operations.costs import cost, hire
from rules.peloponnesian.position.victory import measure
from rules.peloponnesian.strategist.estimates import logistic

FEAR = 0.8
"""What a rival's win weighs against one's own. If nobody wins, all have lost anyway."""
HOPE = 0.85
"""A win in hand is better than the best of chances."""
WEAR = 1.35
"""The Bellicosity that a power loses in a turn to an enemy as strong as itself."""
AN_OPERATION = 0.12
"""What an operation still in hand is worth, as a share of a turn."""
GAINS_A_TURN = 2.0
"""The ordinary spaces that a side wins from an equal."""
KEEPS = 0.7
"""The chance that a conquest survives a turn."""
FOLLOWS_UP = 0.55
"""The chance that an army still in hand makes a given march, and arrives."""
UNRELIEVED = 0.35
"""The chance that no relief comes to a home space, though it could."""
OPENING = 0.33
"""The chance in a turn of a fair blow at a home space."""
MATERIAL = 0.15
"""What it is worth, beside a win, to have all the strength for a turn."""
HEADWAY = 0.04
"""The same for the whole way to an aim, which keeps a seat working at one that is far off."""
_FEW = 3


class Means(NamedTuple):
    """What a power will have for the turns to come."""

    troops: Troops
    """At the start of the fighting, which costs it `losses`."""
    losses: float
    income: int
    talents: float
    strength: float


class Prospect(NamedTuple):
    """The chances of meeting a requirement, or a whole aim."""

    now: float
    ever: float
    headway: float


class Chances:
    def __init__(self, field: Field) -> None:
        self.field, self.war = field, field.war
        self.turns_left = self.war.scenario.turns - self.war.turn
        self.outlook = Outlook(field)
        self.means = {power: self._means(power) for power in self.war.order}
        self.shares = {power: self._share(power) for power in self.war.order}

    def worths(self) -> dict[str, float]:
        """For each seat, from about -1 for a sure defeat to 1 for a sure win."""
        seats = {power.seat: power.id for power in self.war.scenario.powers.values()}
        # Land is won in the Combat Phase, before Bellicosity is counted.
        stages = [dict.fromkeys(seats, 1.0) for _ in range(3)]
        headway = dict.fromkeys(seats, 0.0)
        for aim, (now, ever, covered) in self.prospects.items():
            stages[any(need.area is None for need in aim.needs)][aim.seat] *= 1 - now
            stages[2][aim.seat] *= (1 - ever) / (1 - now) if now < 0.999 else 0
            headway[aim.seat] += HEADWAY * covered
        wins, undecided = dict.fromkeys(seats, 0.0), 1.0
        for misses, weight in zip(stages, (1, 1, HOPE), strict=True):
            nobody = prod(misses.values())
            if hits := len(misses) - sum(misses.values()):
                for seat, miss in misses.items():
                    wins[seat] += weight * undecided * (1 - nobody) * (1 - miss) / hits
            going_on, undecided = undecided, undecided * nobody
        for seat, power in seats.items() if self.turns_left else ():
            material = MATERIAL * (self.shares[power] - 0.5) * min(self.turns_left, 2)
            wins[seat] += (going_on + undecided) / 2 * (material + headway[seat])
        total = sum(wins.values())
        return {seat: won - FEAR * (total - won) for seat, won in wins.items()}

    @cached_property
    def prospects(self) -> dict[Aim, Prospect]:
        found = {}
        for aim in aims(self.war):
            now, ever, headway = zip(*map(self._prospect, aim.needs), strict=True)
            found[aim] = Prospect(prod(now), prod(ever), min(headway))
        return found

    def _prospect(self, need: Requirement) -> Prospect:
        if need.measure is Measure.BELLICOSITY and need.at_most:
            return self._weariness(need)
        if need.area and not need.at_most:
            return self._conquest(need)
        part = measure(self.war, need)
        if need.measure is Measure.TREASURY and not need.at_most:
            income = sum(self.means[power].income for power in need.powers)
            spare = part.value + income - need.target
            later = logistic(spare + income * (self.turns_left - 1), 500) * bool(self.turns_left)
            return Prospect(spare >= 0, max(spare >= 0, later), part.value / max(need.target, 1))
        return Prospect(part.met, part.met, part.met)

    def _weariness(self, need: Requirement) -> Prospect:
        war, (power, *others) = self.war, need.powers
        target = need.target - sum(war.tracks[other].bellicosity for other in others)
        time = self.turns_left + self._time_in_hand(p for p in war.order if war.hostile(power, p))
        wear = WEAR * time * min(sqrt(1 / self.shares[power] - 1), 1.6)
        now = later = mean = 0.0
        for level, chance in self.outlook.bellicosity(power).items():
            mean += chance * max(level - target, 0)
            if level <= target:
                now += chance
            elif time:
                later += chance * logistic(wear - (level - target) + 0.5, 0.1 + 1.1 * sqrt(time))
        return Prospect(now, now + later, 1 - mean / 8)

    def _conquest(self, need: Requirement) -> Prospect:
        assert need.area is not None
        spaces, powers = need.area.spaces, need.powers
        held = self._held(need, self.outlook.conquests)
        now = _at_least(need.target, held)
        if need.target <= _FEW:
            now = max(now, _at_least(need.target, self._held(need, self.outlook.seized)))
        time = self.turns_left + self._time_in_hand(powers) / 2
        rate = min(2 * self.shares[powers[0]] * GAINS_A_TURN / max(len(spaces), 1), 0.4)
        keeps, ordinary = KEEPS ** (self.turns_left / 2), 1 - (1 - rate) ** time
        homes = self.war.scenario.homes
        later = [
            holds * keeps
            + (1 - holds) * (self._falls(space, powers) if space in homes else ordinary)
            for space, holds in zip(spaces, held, strict=True)
        ]
        # What is won by itself ends the war at once, and so is not counted twice.
        if need.target == 1:
            later = [(chance - holds * keeps) for chance, holds in zip(later, held, strict=True)]
        ever = now + (1 - now) * _at_least(need.target, later) * bool(time)
        return Prospect(now, ever, sum(held) / max(need.target, 1))

    def _held(self, need: Requirement, conquests: Conquests) -> list[float]:
        """The chance of holding each of its spaces, allowing for the relief of the homes."""
        assert need.area is not None
        field, power, held = self.field, need.powers[0], []
        for space in need.area.spaces:
            chance = self.outlook.holds(space, need.powers, conquests)
            if chance and space in self.war.scenario.homes and (aid := field.relief(space, power)):
                army = next((c for c in field.camps.get(space, ()) if c.power in need.powers), None)
                odds = duel(army.host, aid) if army and space not in field.sieges else None
                chance = _relieved(chance, odds.wins if odds else 0)
            held.append(chance)
        return held

    def _falls(self, home: str, powers: tuple[str, ...]) -> float:
        """The chance of taking a home space that the fights now standing do not win."""
        now = max(self._struck(home, power) for power in powers)
        return now + (1 - now) * self._storms(home, powers)

    def _struck(self, home: str, power: str) -> float:
        """The chance that a power's reserve takes it this turn, whatever is sent to its relief."""
        war, field = self.war, self.field
        holder = war.controller(home)
        if not holder or not war.hostile(power, holder) or not (blow := field.blow(power, home)):
            return 0.0
        camps = (camp for camp in field.camps.get(home, ()) if war.hostile(power, camp.power))
        chance = blow.chance(next((camp.host for camp in camps), None))
        if chance and (relief := field.relief(home, power)):
            chance = _relieved(chance, blow.chance(relief))
        return FOLLOWS_UP * chance

    def _storms(self, home: str, powers: tuple[str, ...]) -> float:
        """The chance of taking a home space in the turns to come."""
        war, missed = self.war, 1.0
        if not self.turns_left or (owner := war.owners.get(home)) is None:
            return 0.0
        state, defence = war.scenario.powers[owner], self.means[owner]
        for power in powers:
            if home in war.scenario.powers[power].barred or not war.hostile(power, owner):
                continue
            means = self.means[power]
            army = hire(war, power, means.troops._replace(guard=0), int(means.talents))
            lead = defence.losses - means.losses
            if walls := walls_against(war, home, power):
                garrison = defence.troops.land * (0.4 + 1 / len(state.homes))
                chance = logistic(lead + army.total - ODDS_TO_INVEST - garrison, 3)
                chance *= 0.1 if walls.supplied else 0.5 if war.troops(home, owner).fleet else 0.8
            else:
                lead += army.foot - 0.75 * defence.troops.foot + (army.horse > defence.troops.horse)
                chance = logistic(lead - state.home_bonus - state.hoplite_bonus, 2)
            shield = self._shielded(owner, power) if home == state.capital else 0
            missed *= (1 - OPENING * chance) ** (self.turns_left - shield)
        return 1 - missed

    def _shielded(self, holder: str, giver: str) -> float:
        """For how many of the turns to come hostages will shield a capital."""
        war, last = self.war, self.war.scenario.turns
        held = (h for h in war.hostages if (h.holder, h.giver) == (holder, giver))
        turns = max((min(freed_after(war, h) or last, last) - war.turn for h in held), default=0)
        return max(turns, min(self.outlook.hostages[holder, giver], 1))

    def _time_in_hand(self, powers: Iterable[str]) -> float:
        reserves = self.field.reserves
        return AN_OPERATION * min(sum(reserves[p].operations for p in powers if p in reserves), 4)

    def _means(self, power: str) -> Means:
        war, troops = self.war, NO_TROOPS
        for here in war.forces.values():
            if power in here:
                troops = troops.plus(here[power].troops)
        losses, north = self.outlook.losses[power], war.scenario.northern_states
        strength = troops.foot + 0.6 * troops.horse + 0.5 * troops.fleet - losses
        if north and north.joins == power and war.north is North.JOINED:
            losses += north.withdraws.foot * (7 - north.leaves_on) / 6
            strength -= 0.7 * north.withdraws.total * (7 - north.leaves_on) / 6
        income = war.scenario.revenue * war.holdings.controlled[power].bit_count()
        talents = war.tracks[power].treasury + self.outlook.plunder[power] + income
        turns = max(self.turns_left, 1)
        purse, bill = talents + income * (turns - 1), cost(war, power, troops) * turns
        paid = min(purse / bill, 1) if bill else 1
        return Means(troops, losses, income, talents, max(strength, 0.1) * (0.55 + 0.45 * paid))

    def _share(self, power: str) -> float:
        """Its side's share of all the strength in the war."""
        ours = sum(self.means[friend].strength for friend in self.war.friends(power))
        return min(ours / sum(means.strength for means in self.means.values()), 1)


def _relieved(chance: float, if_relieved: float) -> float:
    return UNRELIEVED * chance + (1 - UNRELIEVED) * min(if_relieved, chance)


def _at_least(wanted: int, chances: list[float]) -> float:
    """The chance that so many of some independent things come about."""
    possible = [chance for chance in chances if chance]
    if len(possible) < wanted or sum(possible) < wanted / 3 - 1:
        return 0.0
    exactly = [1.0] + [0.0] * (wanted - 1) if wanted > 0 else []
    for chance in possible:
        fewer = 0.0
        for count, before in enumerate(exactly):
            exactly[count], fewer = before * (1 - chance) + fewer * chance, before
    return max(1 - sum(exactly), 0.0)
