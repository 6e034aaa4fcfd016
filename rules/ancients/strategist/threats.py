"""What the enemy could do to a piece in his next turn."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from rules.ancients.combat.leader_checks import helmet_chance
from rules.ancients.combat.rampage import rampages
from rules.ancients.combat.retreat import footing
from rules.ancients.combat.strikes import inspired, outflanked, strike
from rules.ancients.combat.targets import barred
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import NEIGHBOURS, Hex, distance
from rules.ancients.model.state import Position
from rules.ancients.position.movement import may_battle_after, shifted, unit_moves
from rules.ancients.position.sight import in_sight
from rules.ancients.strategist.duels import duel, havoc
from rules.ancients.strategist.stakes import Stakes

_LIKELIHOODS = (0.55, 0.45, 0.3, 0.2)
"""How much the worst threat counts, then the next: he cannot order everyone at one target."""


class Threat(NamedTuple):
    """The enemy unit at `start` could battle from `source`."""

    start: Hex
    source: Hex
    blow: Blow
    kind: Hashable
    """Threats of one kind throw the same dice, so only one of them is worked out."""


class Threats:
    """The enemy's reach under plain orders, as it is when the decision is taken."""

    def __init__(self, position: Position, stakes: Stakes) -> None:
        self._stakes = stakes
        self._position = position = position.copy_as(Position)
        position.play = None
        self._arrivals: dict[Hex, list[Hex]] = defaultdict(list)
        self._archers: list[Hex] = []
        self._against = cache(self._reaching)
        self._gains: dict[Hashable, float] = {}
        enemies = [at for at, unit in position.units.items() if unit.seat == stakes.enemy]
        self._inspired = {at: inspired(position, at) for at in enemies}
        for at in enemies:
            self._arrivals[at].append(at)
            for end, path in unit_moves(position, at).items():
                if may_battle_after(position, at, path):
                    self._arrivals[end].append(at)
            if position.troop(position.units[at]).range:
                self._archers.append(at)

    def to_unit(self, position: Position, at: Hex) -> float:
        """The loss that a unit must expect for ending the turn where it stands."""
        threats = self._against(at)
        if not threats:
            return 0.0
        target = (
            position.units[at],
            position.leaders.get(at),
            position.tiles.get(at),
            footing(position, at),
            inspired(position, at),
            outflanked(position, at),
            rampages(position, at) and havoc(position, self._stakes, at),
        )
        gains = []
        for threat in threats:
            if threat.source != threat.start and position.holder(threat.source):
                continue
            gain = self._gains.get((threat.kind, target))
            if gain is None:
                gain = self._gains[threat.kind, target] = self._gain(position, threat, at)
            if gain > 0:
                gains.append((gain, threat.start, threat.source))
        worst: list[float] = []
        taken: set[Hex] = set()
        for gain, start, source in sorted(gains, reverse=True):
            if start not in taken and source not in taken:
                taken.update((start, source))
                worst.append(gain)
        return sum(gain * share for gain, share in zip(worst, _LIKELIHOODS, strict=False))

    def to_lone_leader(self, at: Hex) -> float:
        """The chance that a leader left by himself in a hex is killed."""
        position = self._position
        dice = {
            threat.start: position.troop(position.units[threat.start]).dice_against(None)
            for threat in self._against(at)
        }
        return helmet_chance(max(dice.values(), default=0))

    def _gain(self, position: Position, threat: Threat, at: Hex) -> float:
        moved = shifted(position, threat.start, threat.source)
        if threat.blow is Blow.ATTACK and barred(moved, threat.source, at):
            return 0.0
        return duel(moved, self._stakes, strike(moved, threat.blow, threat.source, at)).gain

    def _reaching(self, at: Hex) -> list[Threat]:
        attacks = [
            self._threat(start, source, Blow.ATTACK, at)
            for source in NEIGHBOURS[at]
            for start in self._arrivals.get(source, ())
        ]
        archers = [start for start in self._archers if self._can_shoot(start, at)]
        return attacks + [self._threat(start, start, Blow.FIRE, at) for start in archers]

    def _can_shoot(self, start: Hex, at: Hex) -> bool:
        position = self._position
        in_range = 2 <= distance(start, at) <= position.troop(position.units[start]).range
        return in_range and in_sight(position, start, at)

    def _threat(self, start: Hex, source: Hex, blow: Blow, at: Hex) -> Threat:
        position = self._position
        unit = position.units[start]
        tiles = position.tiles.get(source), position.tiles.get(at)
        angle = (source, at) if any(tile and tile.front for tile in tiles) else None
        kind = (blow, unit, position.leaders.get(start), self._inspired[start], tiles[0], angle)
        return Threat(start, source, blow, kind)
