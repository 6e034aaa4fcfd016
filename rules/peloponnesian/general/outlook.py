"""What the Combat Phase promises, if nobody moves again."""

from collections import defaultdict
from itertools import combinations

from rules.peloponnesian.combat.siege import PLUNDER, must_besiege
from rules.peloponnesian.general.field import Camp, Field
from rules.peloponnesian.general.hosts import duel, outstays
from rules.peloponnesian.model.house_rules import failed_siege_cost
from rules.peloponnesian.model.terms import Track
from rules.peloponnesian.position.changes import clamp

Conquests = dict[str, dict[str, float]]
"""By space, the chance that a power holds it by arms. The rest is its natural side's."""


class Outlook:
    """Each fight is weighted by the chance that both sides are still there to fight it."""

    def __init__(self, field: Field) -> None:
        self.field, self.war = field, field.war
        self.losses: defaultdict[str, float] = defaultdict(float)
        self.plunder: defaultdict[str, float] = defaultdict(float)
        self.hostages: defaultdict[tuple[str, str], float] = defaultdict(float)
        """The chance that the first power takes some from the second."""
        self.conquests: Conquests = {}
        self._swings: defaultdict[str, list[tuple[float, float, int]]] = defaultdict(list)
        """For each fight, a power's chance of gaining 1 SCI, and of losing so many."""
        self._standing = {camp: 1.0 for camps in field.camps.values() for camp in camps}

        for space, camps in field.camps.items():
            if len(camps) > 1 and space not in field.sieges:
                self._fight(camps[0], camps[1])
        self.seized = self._held()
        """As `conquests`, but before the zones' battles: the war may be won by then (PW-SC-7)."""
        for one, other in combinations(field.in_the_open, 2):
            facing = one.faces(other) and one.space != other.space
            if facing and self.war.hostile(one.power, other.power):
                self._fight(one, other)
        for camp, chance in field.sieges.values():
            self._assault(camp, chance)
        for space, captors in self._held().items():
            self.conquests.setdefault(space, {}).update(captors)

    def _held(self) -> Conquests:
        """The foreign spaces that are held, or can be taken without a siege."""
        war = self.war
        held: Conquests = {}
        for camp, standing in self._standing.items():
            space, power = camp.space, camp.power
            foreign = war.natural_side(space) not in war.friends(power)
            if foreign and not must_besiege(war, space, power):
                held.setdefault(space, {})[power] = standing
        return held

    def _fight(self, one: Camp, other: Camp) -> None:
        met = self._standing[one] * self._standing[other]
        if (odds := duel(one.host, other.host)) is None:
            if one.space == other.space:
                native = self.war.natural_side(one.space) in self.war.friends(one.power)
                self._standing[other if outstays(one.host, other.host, native=native) else one] = 0
            return
        for camp, enemy, wins, loses, shamed, losses in (
            (one, other, odds.wins, odds.loses, odds.shamed, odds.losses),
            (other, one, odds.loses, odds.wins, odds.shames, odds.kills),
        ):
            self._standing[camp] -= met * (1 - wins)
            self.losses[camp.power] += met * losses
            for power in camp.host.powers:
                self._swings[power].append((met * wins, met * shamed, 1))
            if camp.host.citizens:
                self.hostages[enemy.power, camp.power] += met * loses

    def _assault(self, camp: Camp, chance: float) -> None:
        war, space, standing = self.war, camp.space, self._standing[camp]
        falls = standing * chance
        if (blockade := self.field.blockade) and camp is blockade[0]:
            falls *= self._standing[blockade[1]]
        self._swings[camp.power].append((falls, standing - falls, failed_siege_cost(war)))
        self.plunder[camp.power] += falls * PLUNDER
        self.conquests[space] = {camp.power: falls}
        if space in war.owners and space not in war.rebels and (holder := war.controller(space)):
            self._swings[holder].append((0.0, falls, 1))
        if garrison := self.field.opposing(camp):
            self.losses[garrison.power] += falls * garrison.host.total
            self._standing[garrison] *= 1 - falls

    def holds(self, space: str, powers: tuple[str, ...], conquests: Conquests) -> float:
        """The chance that one of some powers controls a space."""
        natural = self.war.natural_side(space) in powers
        if (captors := conquests.get(space)) is None:
            return natural
        theirs = sum(chance for power, chance in captors.items() if power not in powers)
        return max(1 - theirs, 0) if natural else sum(captors.values()) - theirs

    def bellicosity(self, power: str) -> dict[int, float]:
        """The chance of each level as the turn ends (PW-END-1)."""
        war = self.war
        confidence = {war.tracks[power].sci: 1.0}
        for up, down, points in self._swings[power]:
            before, confidence = confidence, defaultdict(float)
            for sci, chance in before.items():
                confidence[sci + 1] += chance * up
                confidence[sci - points] += chance * down
                confidence[sci] += chance * (1 - up - down)
        troubled = {*war.ravaged, *war.rebels, *war.captors, *self.field.sieges}
        weary = sum(war.owners.get(space) == power for space in troubled) // 10
        found: dict[int, float] = defaultdict(float)
        for sci, chance in confidence.items():
            if chance > 0.001:
                held = clamp(Track.SCI, sci)
                after = war.tracks[power].bellicosity + min(held, held // 2) - weary
                found[clamp(Track.BELLICOSITY, after)] += chance
        return found
