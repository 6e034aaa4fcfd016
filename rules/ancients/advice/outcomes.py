"""What several shots and attacks, one after another, would probably do to the pieces in a hex."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rules.ancients.advice.chances import check_kills, rough_outcomes
from rules.ancients.advice.endings import in_flight
from rules.ancients.advice.rampages import Havoc, Rampage
from rules.ancients.advice.reach import Onset
from rules.ancients.combat.rampage import rampages
from rules.ancients.combat.retreat import OPEN_ROAD, crushes, footing, pace
from rules.ancients.combat.strikes import Strike, fierce, strike
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Fate, Position, Stage, Task
from rules.ancients.position.losses import would_loot
from rules.ancients.position.movement import passable


class Loss(NamedTuple):
    unit: bool = False
    leader: Fate | None = None
    camp: bool = False
    stampede: int = 0
    """The flags that drove elephants to rampage. Several rampages are taken as one."""


class _Holding(NamedTuple):
    """A unit that is still in its hex."""

    blocks: int
    leader: Fate | None = None
    stampede: int = 0


_LONGEST_STAMPEDE = 4
_ORPHANED = float(check_kills(unit_survives=False))
_CHECKED: list[tuple[float, Fate | None]] = [
    (float(1 - check_kills(unit_survives=True)), None),
    (float(check_kills(unit_survives=True)), Fate.KILLED),
]

Tolls = dict[Loss, float]
_Results = list[tuple[float, _Holding | Loss]]


class Quarry:
    """One hex under attack. Its unit evades if it can, and is safe once it has left the hex."""

    def __init__(self, position: Position, at: Hex, enemy: str) -> None:
        self._position, self._at = position, at
        self._unit, self._led = position.units.get(at), at in position.leaders
        self._camp = would_loot(position, enemy, at)
        self._killed, self._fled = map(float, in_flight(position, at)) if self._led else (0.0, 0.0)
        self._steady, self._room = footing(position, at) if self._unit else (0, 0)
        self._pays = self._room < OPEN_ROAD and not (
            self._unit and crushes(position, at, self._room)
        )
        self._fierce = self._unit is not None and fierce(position, at)
        self._wild = self._unit is not None and rampages(position, at)
        self._havocs: dict[int, dict[Havoc, float]] = {0: {Havoc(): 1.0}}
        self._results: dict[Hashable, _Results] = {}
        self._tolls: dict[Hashable, Tolls] = {}

    def tolls(self, onsets: Sequence[Onset]) -> Tolls:
        """The chance of each loss, if the onsets come in this order."""
        kinds = tuple(map(self._kind, onsets))
        if kinds not in self._tolls:
            self._tolls[kinds] = self._work_out(onsets, kinds)
        return self._tolls[kinds]

    def havocs(self, loss: Loss) -> dict[Havoc, float]:
        """The chance of each harm that its elephants do to others, given a loss."""
        if loss.stampede not in self._havocs:
            assert self._unit
            chances = self._havocs[loss.stampede] = defaultdict(float)
            retreat = Task(Stage.RETREAT, self._unit.seat, self._at, loss.stampede)
            for chance, sequel in self._rampage.sequels(retreat, self._unit.blocks):
                chances[sequel.havoc] += float(chance)
        return self._havocs[loss.stampede]

    @cached_property
    def _rampage(self) -> Rampage:
        return Rampage(self._position, self._at)

    def _kind(self, onset: Onset) -> Hashable:
        """All that decides what an onset does."""
        if (planned := onset.strike) is None:
            return None
        return planned.handful, planned.blow, planned.unit.code, planned.sheltered

    def _work_out(self, onsets: Sequence[Onset], kinds: Sequence[Hashable]) -> Tolls:
        tolls: Tolls = defaultdict(float)
        holding = {_Holding(self._unit.blocks if self._unit else 0): 1.0}
        for onset, kind in zip(onsets, kinds, strict=True):
            before, holding = holding, defaultdict(float)
            for state, chance in before.items():
                if (kind, state) not in self._results:
                    self._results[kind, state] = self._merged(onset.strike, state)
                for share, result in self._results[kind, state]:
                    if isinstance(result, Loss):
                        tolls[result] += chance * share
                    else:
                        holding[result] += chance * share
        for state, chance in holding.items():
            tolls[Loss(leader=state.leader, stampede=state.stampede)] += chance
        return tolls

    def _merged(self, planned: Strike | None, state: _Holding) -> _Results:
        if planned is None:
            return [(1.0, Loss(camp=self._camp))]
        merged: dict[_Holding | Loss, float] = defaultdict(float)
        for share, result in self._after(planned, state):
            merged[result] += share
        return [(share, result) for result, share in merged.items() if share]

    def _after(self, planned: Strike, state: _Holding) -> Iterator[tuple[float, _Holding | Loss]]:
        position, at = self._position, self._at
        if self._unit is None:
            hit = sum(p for hits, _, p in rough_outcomes(planned.handful) if hits)
            yield from ((share, Loss(leader=fate)) for share, fate in self._evading(hit))
            return
        troop, attacker = position.troop(self._unit), position.troop(planned.unit)
        close = planned.blow is not Blow.FIRE
        evades = close and self._room > 0 and troop.can_evade(attacker)
        if evades:
            planned = self._at_an_evader(planned)
        loots = self._camp and close and not evades and passable(attacker, position.terrain(at))
        led = self._led and not state.leader
        spent = self._fierce and state.blocks < self._unit.blocks
        for hits, flags, chance in rough_outcomes(planned.handful):
            left = state.blocks - hits
            steady = self._steady + planned.steadying - self._shaken(left) - spent
            driven = max(0, flags - steady)
            stampede = state.stampede + (driven if self._wild and left > 0 else 0)
            stampede = min(stampede, _LONGEST_STAMPEDE)
            owed = driven * pace(troop, planned.shying)
            left -= max(0, owed - self._room) if self._pays else 0
            if left <= 0:
                for share, fate in self._evading(_ORPHANED) if led else [(1.0, state.leader)]:
                    yield chance * share, Loss(True, fate, loots, stampede)
                continue
            gone = evades or (owed > 0 and self._room > 0)
            for share, fate in _CHECKED if led and left < state.blocks else [(1.0, state.leader)]:
                held = _Holding(left, fate, stampede)
                yield chance * share, Loss(False, fate, loots, stampede) if gone else held

    def _shaken(self, left: int) -> bool:
        """Whether its losses have cost the unit the steadiness that it began with (TH-GREEK-1)."""
        assert self._unit
        needs = self._position.troop(self._unit).steady_with_blocks
        return needs is not None and left < needs <= self._unit.blocks

    def _at_an_evader(self, planned: Strike) -> Strike:
        board = self._position.copy_as(Position)
        board.units[planned.source] = planned.unit
        evading = strike(board, planned.blow, planned.source, self._at, evading=True)
        evading.dice = planned.dice
        return evading

    def _evading(self, risk: float) -> list[tuple[float, Fate | None]]:
        """The fates of a leader who runs a risk, and must evade if he survives it."""
        killed, fled = risk + (1 - risk) * self._killed, (1 - risk) * self._fled
        return [(killed, Fate.KILLED), (fled, Fate.FLED), (1 - killed - fled, None)]
