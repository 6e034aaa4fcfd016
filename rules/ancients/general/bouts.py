"""One shot or attack between two plights, with the dice that the rules would give it."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from rules.ancients.combat.strikes import behind_wall, strike
from rules.ancients.combat.targets import barred
from rules.ancients.general.masks import BIT, Mask
from rules.ancients.general.plights import Fighter, Plight, Volley, volley
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import NEIGHBOURS, Hex, distance
from rules.ancients.model.state import Leader, Order, Position
from rules.ancients.model.troops import Trait

_MOMENTUM = 0.03
"""What a bonus attack is worth, for each of its dice."""

Site = tuple[Hex, Hex]
"""A source and a target, which stand for every pair with the same ground."""

Manner = tuple[Site, bool, bool, int]
"""The site, whether it is a shot, whether it is helped, and the card's dice.

A shot is helped by standing still, and an attack by outflanking.
"""


class Bout(NamedTuple):
    gain: float
    """To the side that starts it, after any battle back."""
    per_die: float
    """About what one more die would add."""
    attacker: Plight
    target: Plight


class _Rolls(NamedTuple):
    first: Volley
    at_an_evader: Volley | None = None
    back: Volley | None = None
    momentum: float = 0.0


class Bouts:
    """Remembers every bout that it has worked out in one decision."""

    def __init__(self, position: Position) -> None:
        self._stage = position.copy_as(Position)
        self._stage.play = self._stage.combat = None
        self._sites: dict[Hashable, Site] = {}
        self.site = cache(self._site)
        self.sides = cache(self._sides)
        self.between = cache(self._between)
        self._rolls = cache(self._work_out_rolls)

    def _site(self, source: Hex, target: Hex) -> Site:
        stage = self._stage
        ground = (
            stage.terrain(source),
            stage.terrain(target),
            behind_wall(stage, source, target),
            behind_wall(stage, target, source),
            target in NEIGHBOURS[source],
            stage.outflanking and len(NEIGHBOURS[target]),
        )
        return self._sites.setdefault(ground, (source, target))

    def _sides(self, target: Hex) -> list[tuple[Site, Mask]]:
        """The hexes from which a target can be attacked, with those that are alike together."""
        sides: dict[Site, Mask] = {}
        for source in NEIGHBOURS[target]:
            site = self.site(source, target)
            sides[site] = sides.get(site, 0) | BIT[source]
        return list(sides.items())

    def _between(self, attacker: Plight, target: Plight, manner: Manner) -> Bout | None:
        """None if the rules forbid it. The target evades if that serves it better."""
        rolls = self._rolls(attacker.stance.fighter, target.stance.fighter, manner)
        if rolls is None:
            return None
        made, dice = attacker.here, rolls.first.handful.dice
        struck, striker = target.after(rolls.first, made), attacker
        harm = struck.loss - target.loss
        driven = target.here - struck.here
        if rolls.back:
            striker = attacker.after(rolls.back, target.after(rolls.first, 1).here)
        gain = harm + driven * rolls.momentum - (striker.loss - attacker.loss)
        if rolls.at_an_evader and target.stance.footing.room:
            evaded = target.after(rolls.at_an_evader, made)
            if (harm_in_flight := evaded.loss - target.loss) < gain:
                return Bout(harm_in_flight, harm_in_flight / dice, attacker, evaded)
        return Bout(gain, harm / dice, striker, struck)

    def _work_out_rolls(self, ours: Fighter, theirs: Fighter, manner: Manner) -> _Rolls | None:
        """Stage the fight on an empty board, and ask the rules."""
        assert ours.unit
        (source, target), shot, helped, more_dice = manner
        stage = self._stage
        stage.units, stage.leaders = {}, {}
        stage.orders = {source: Order(source, moved=not helped)}
        if helped and not shot:
            stage.units = dict.fromkeys(NEIGHBOURS[target], ours.unit)
        self._put(ours, source, target)
        self._put(theirs, target, source)
        planned = strike(stage, Blow.FIRE if shot else Blow.ATTACK, source, target)
        if not planned.count + more_dice or (not shot and barred(stage, source, target)):
            return None
        first = volley(planned, more_dice)
        if shot or theirs.unit is None:
            return _Rolls(first)
        troop, at_an_evader = stage.troop(ours.unit), None
        if stage.troop(theirs.unit).can_evade(troop):
            at_an_evader = volley(strike(stage, Blow.ATTACK, source, target, True), more_dice)
        back = volley(strike(stage, Blow.BATTLE_BACK, target, source))
        presses_on = troop.mounted or Trait.PURSUES in troop.traits or ours.leader is not None
        return _Rolls(first, at_an_evader, back, presses_on * _MOMENTUM * planned.count)

    def _put(self, fighter: Fighter, at: Hex, foe: Hex) -> None:
        stage, (unit, leader, inspired) = self._stage, fighter
        if unit:
            stage.units[at] = unit
        if leader:
            stage.leaders[at] = leader
        elif unit and inspired:
            near = max(NEIGHBOURS[at], key=lambda near: distance(near, foe))
            stage.leaders[near] = Leader(unit.seat, "")
