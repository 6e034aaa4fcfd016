"""What may have become of a piece after any run of rolls at it.

A search meets the same few runs over and over, so each plight remembers those that follow it.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules.ancients.advice.chances import check_kills, rough_outcomes
from rules.ancients.combat.retreat import Footing, pace
from rules.ancients.combat.scoring import Handful
from rules.ancients.combat.strikes import Strike
from rules.ancients.model.events import Blow
from rules.ancients.model.state import Leader, Unit
from rules.ancients.model.troops import Troop

_CHECKED, _ORPHANED = (float(check_kills(survives)) for survives in (True, False))
_RETURNS = 0.5
"""The chance that a unit which gave ground is back in the fight by the next turn."""
_GROUND_GIVEN = 0.04
_SHARES = 8
"""The chance that a roll is made at all is rounded to eighths, so that runs repeat."""


class Fighter(NamedTuple):
    """All about the pieces in a hex that decides the dice thrown by them, and at them."""

    unit: Unit | None
    """At full strength, unless wounds change its dice."""
    leader: Leader | None
    inspired: bool


@dataclass(slots=True, eq=False)
class Volley:
    """One roll, wherever it is made."""

    handful: Handful
    steadying: int
    shying: bool
    evading: bool
    close: bool


_volley = lru_cache(maxsize=4096)(Volley)


def volley(planned: Strike, more_dice: int = 0) -> Volley:
    """Like rolls are one object, and so share what is remembered of them."""
    handful = Handful(planned.scoring, planned.count + more_dice, planned.save_on)
    close = planned.blow is not Blow.FIRE
    return _volley(handful, planned.steadying, planned.shying, planned.evading, close)


class Effect(NamedTuple):
    """What a roll does to a unit of a known strength."""

    cost: float
    stays: tuple[tuple[int, float], ...]
    leaves: tuple[tuple[int, float], ...]
    """Like `stays`, the chance of each number of blocks."""


@dataclass(slots=True, eq=False)
class Stance:
    """How the pieces in a hex would take a roll, and the price of each thing that it may do."""

    fighter: Fighter
    troop: Troop | None
    worth: tuple[float, ...]
    """By the blocks left."""
    death: float = 0.0
    footing: Footing = field(default=Footing(0, 0))
    pays: bool = True
    """It loses blocks for a retreat that it has no room for."""
    havoc: float = 0.0
    abandonment: float = 0.0
    camp: float = 0.0
    decisive: bool = False
    """Its loss loses the battle."""
    _effects: dict[tuple[Volley, int], Effect] = field(default_factory=dict)

    def effect(self, volley: Volley, blocks: int) -> Effect:
        if (known := self._effects.get((volley, blocks))) is None:
            known = self._effects[volley, blocks] = self._work_out(volley, blocks)
        return known

    def _work_out(self, volley: Volley, blocks: int) -> Effect:
        if (troop := self.troop) is None:
            hit = sum(p for hits, _, p in rough_outcomes(volley.handful) if hits)
            return Effect(hit * self.death, (), ((1, 1 - hit),))
        steady, room = self.footing
        needs = troop.steady_with_blocks or 0
        results = _results(
            volley.handful,
            blocks,
            Footing(steady + volley.steadying, room),
            pace(troop, volley.shying),
            self.pays,
            needs if needs < len(self.worth) else 0,
        )
        camp = self.camp if volley.close and not volley.evading else 0.0
        flight = self.abandonment if volley.evading else self.havoc + camp
        cost, stays, leaves = 0.0, [], []
        for left, holds, chance in results:
            loss = self.worth[blocks] - self.worth[left]
            if not left:
                loss += _ORPHANED * self.death + camp
            elif holds and not volley.evading:
                stays.append((left, chance))
            else:
                leaves.append((left, chance))
                loss += flight + _GROUND_GIVEN
            cost += chance * (loss + _CHECKED * self.death * (0 < left < blocks))
        return Effect(cost, tuple(stays), tuple(leaves))


@lru_cache(maxsize=8192)
def _results(
    handful: Handful, blocks: int, footing: Footing, stride: int, pays: bool, shaken_under: int
) -> tuple[tuple[int, bool, float], ...]:
    """The blocks left, whether the unit holds its hex, and the chance of it."""
    chances: dict[tuple[int, bool], float] = {}
    for hits, flags, chance in rough_outcomes(handful):
        steady = footing.steady - (blocks - hits < shaken_under)
        owed = max(0, flags - steady) * stride
        left = max(0, blocks - hits - pays * max(0, owed - footing.room))
        result = left, bool(left) and not (owed and footing.room)
        chances[result] = chances.get(result, 0) + chance
    return tuple((*result, chance) for result, chance in chances.items())


class Plight:
    """The chance of each strength that a piece may have, in its hex or driven from it."""

    __slots__ = ("_after", "_away", "_later", "_staying", "here", "loss", "stance")

    def __init__(self, stance: Stance, staying: list[float], away: list[float], loss: float):
        self.stance, self._staying, self._away = stance, staying, away
        self.here = sum(staying)
        self.loss = loss
        """What its side must expect to have lost."""
        self._after: dict[tuple[Volley, int], Plight] = {}
        self._later = None if any(away) else self

    @classmethod
    def unhurt(cls, stance: Stance) -> "Plight":
        blocks = len(stance.worth) - 1
        return cls(stance, [0.0] * blocks + [1.0], [0.0] * (blocks + 1), 0.0)

    @property
    def destroyed(self) -> float:
        return 1 - self.here - sum(self._away)

    def after(self, volley: Volley, chance: float) -> "Plight":
        """Once a roll has been made at it, or may have been."""
        if not (shares := round(chance * _SHARES)):
            return self
        if (known := self._after.get((volley, shares))) is None:
            known = self._after[volley, shares] = self._work_out(volley, shares / _SHARES)
        return known

    def later(self) -> "Plight":
        """In the next turn."""
        if self._later is None:
            staying = [p + _RETURNS * q for p, q in zip(self._staying, self._away, strict=True)]
            self._later = Plight(self.stance, staying, [0.0] * len(staying), self.loss)
        return self._later

    def _work_out(self, volley: Volley, share: float) -> "Plight":
        staying, away, loss = [p * (1 - share) for p in self._staying], self._away.copy(), self.loss
        for blocks, chance in enumerate(self._staying):
            if chance := chance * share:
                cost, stays, leaves = self.stance.effect(volley, blocks)
                loss += chance * cost
                for left, p in stays:
                    staying[left] += chance * p
                for left, p in leaves:
                    away[left] += chance * p
        return Plight(self.stance, staying, away, loss)
