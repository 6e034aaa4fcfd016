"""What the enemy's next turn could cost a side: the battle, a leader or its camp.

It is an estimate from what that side may know. The enemy is dealt every hand that the unseen cards
allow, plays its best card for the purpose, and sets on his targets whoever that card can order.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import Enum, auto
from functools import cache, partial
from itertools import combinations, product
from math import comb, prod
from typing import NamedTuple

from rules.ancients.advice.outcomes import Loss, Quarry, Tolls
from rules.ancients.advice.rampages import Havoc, wake
from rules.ancients.advice.reach import Onset, Reach, Turn
from rules.ancients.combat.rampage import rampages
from rules.ancients.model.cards import Card
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import INDEX, Hex
from rules.ancients.model.state import Fate
from rules.ancients.position.banners import still_needed
from rules.ancients.position.losses import would_loot
from rules.ancients.view import BattleView

SERIOUS = 1 / 3
"""A smaller chance is the ordinary risk of a battle."""

_MOST_TARGETS = 3
_MOST_CONSIDERED = 4


class Stake(Enum):
    BATTLE = auto()
    LEADER = auto()
    CAMP = auto()
    UNIT = auto()


class Danger(NamedTuple):
    stake: Stake
    chance: float
    onsets: tuple[Onset, ...]
    """How it would most likely come about."""
    at: Hex = ""
    """The leader, camp or unit. The onsets may be at elephants who would trample him."""

    @property
    def targets(self) -> list[Hex]:
        return list(dict.fromkeys(onset.target for onset in self.onsets))


class _Plan(NamedTuple):
    chance: float = 0.0
    onsets: tuple[Onset, ...] = ()


class _Assault(NamedTuple):
    """The onsets at one hex, with the chance of each loss and of each number of banners."""

    onsets: tuple[Onset, ...]
    tolls: Tolls
    banners: dict[int, float]


def dangers(view: BattleView, seat: str, least: float = SERIOUS) -> list[Danger]:
    """The gravest first. In the enemy's own turn, they are those of what remains of it."""
    return [] if view.verdict else _Reckoning(view, seat, least).dangers()


def weakest_point(view: BattleView, seat: str) -> Danger | None:
    """The unit that he is likeliest to destroy, if he could destroy any."""
    return None if view.verdict else _Reckoning(view, seat, 0).weakest_point()


def enemy_is_playing(view: BattleView, seat: str) -> bool:
    return view.play is not None and view.play.seat != seat


class _Reckoning:
    def __init__(self, view: BattleView, seat: str, least: float) -> None:
        self._view, self._seat, self._least = view, seat, least
        self._enemy = enemy = view.scenario.enemy_of(seat)
        self._needed, self._unseen = still_needed(view, enemy), view.unseen
        units = [at for at, unit in view.units.items() if unit.seat == seat]
        self._last_unit = len(units) == 1 and not view.reserves[seat]
        self._leaders = [at for at, leader in view.leaders.items() if leader.seat == seat]
        self._camps = [at for at in view.tiles if would_loot(view, enemy, at)]
        held = sorted({*units, *self._leaders, *self._camps}, key=INDEX.__getitem__)
        self._worth = {at: self._cost(at, Loss(True, Fate.KILLED, True)) for at in held}
        self._wakes = {at: wake(view, at).intersection(held) for at in units if rampages(view, at)}
        self._worth |= {
            at: min(self._needed, sum(self._worth[near] for near in (at, *trampled)))
            for at, trampled in self._wakes.items()
        }
        self._decisive = self._could_decide()
        self._quarry = cache(lambda at: Quarry(view, at, enemy))
        self._all_on = cache(lambda turn, at: self._set_on(turn, [at])[0])

    def _could_decide(self) -> list[Hex]:
        """The hexes whose loss would end the battle, alone or with that of a few more."""
        lesser = sorted((w for w in self._worth.values() if w < self._needed), reverse=True)
        short = self._needed - sum(lesser[: _MOST_TARGETS - 1])
        return [at for at, worth in self._worth.items() if worth >= short]

    def dangers(self) -> list[Danger]:
        view = self._view
        beasts = [at for leader in self._leaders for at in self._could_trample(leader)]
        targets = dict.fromkeys([*self._decisive, *self._leaders, *beasts, *self._camps])
        turns = self._turns(list(targets))
        found = []
        # Sharing his orders out among targets is slow, so first see whether it could matter.
        if self._serious(self._weighed(Stake.BATTLE, turns, self._at_most)):
            found.append(self._weighed(Stake.BATTLE, turns, self._to_win))
        found += [
            self._weighed(Stake.LEADER, turns, partial(self._to_fell, at))._replace(at=at)
            for at in self._leaders
            if not view.scenario.commanders[view.leaders[at].name].sudden_death
        ]
        found += [
            self._weighed(Stake.CAMP, turns, partial(self._to_loot, at))._replace(at=at)
            for at in self._camps
        ]
        return list(filter(self._serious, found))

    def weakest_point(self) -> Danger | None:
        units = [at for at, unit in self._view.units.items() if unit.seat == self._seat]
        turns = self._turns(units)
        found = (
            self._weighed(Stake.UNIT, turns, partial(self._to_destroy, at))._replace(at=at)
            for at in units
        )
        return max(filter(self._serious, found), key=lambda danger: danger.chance, default=None)

    def _serious(self, danger: Danger) -> bool:
        return danger.chance > 0 and danger.chance >= self._least

    def _turns(self, targets: Sequence[Hex]) -> dict[Card | None, Turn]:
        """What he could do with each card that he may hold, or with the one that he has played."""
        if not targets:
            return {}
        reach = Reach(self._view, self._enemy, targets)
        if enemy_is_playing(self._view, self._seat):
            return {None: reach.rest_of_turn()}
        return {card: reach.with_card(card) for card in self._unseen}

    def _weighed(
        self, stake: Stake, turns: dict[Card | None, Turn], aim: Callable[[Turn], _Plan]
    ) -> Danger:
        plans = {card: aim(turn) for card, turn in turns.items()}
        ranked = sorted(plans, key=lambda card: -plans[card].chance)
        shares = dict(zip(ranked, self._best_held(ranked), strict=True))
        weights = {card: shares[card] * plans[card].chance for card in ranked}
        likeliest = max(ranked, key=weights.__getitem__, default=None)
        return Danger(stake, sum(weights.values()), plans.get(likeliest, _Plan()).onsets)

    def _best_held(self, ranked: Sequence[Card | None]) -> Iterator[float]:
        """For each card, the chance that he holds it and none that is ranked before it."""
        left = self._unseen.total()
        size = min(left, self._view.command[self._enemy])
        hands = comb(left, size)
        for card in ranked:
            without = left - self._unseen[card] if card else 0
            yield (comb(left, size) - comb(without, size)) / hands if card else 1.0
            left = without

    def _to_loot(self, at: Hex, turn: Turn) -> _Plan:
        return self._to_inflict(at, turn, lambda loss: loss.camp)

    def _to_destroy(self, at: Hex, turn: Turn) -> _Plan:
        return self._to_inflict(at, turn, lambda loss: loss.unit)

    def _to_inflict(self, at: Hex, turn: Turn, counts: Callable[[Loss], bool]) -> _Plan:
        if at not in turn.onsets:
            return _Plan()
        onsets, tolls, _ = self._all_on(turn, at)
        return _Plan(sum(p for loss, p in tolls.items() if counts(loss)), onsets)

    def _could_trample(self, at: Hex) -> list[Hex]:
        return [beasts for beasts, trampled in self._wakes.items() if at in trampled]

    def _to_fell(self, at: Hex, turn: Turn) -> _Plan:
        """He sets on the leader, on elephants near him, or on both."""
        reached = [each for each in (at, *self._could_trample(at)) if each in turn.onsets]
        ways = [[self._all_on(turn, each)] for each in reached]
        ways += [self._set_on(turn, reached)] if reached[1:] else []
        plans = (
            _Plan(1 - prod(1 - self._felling(at, each) for each in way), _onsets_of(way))
            for way in ways
        )
        return max(plans, key=lambda plan: plan.chance, default=_Plan())

    def _felling(self, at: Hex, assault: _Assault) -> float:
        """The chance that an assault costs the leader in a hex."""
        if not assault.onsets:
            return 0.0
        target, name = assault.onsets[0].target, self._view.leaders[at].name
        if target == at:
            return sum(p for loss, p in assault.tolls.items() if loss.leader)
        return sum(
            p * share
            for loss, p in assault.tolls.items()
            for havoc, share in self._quarry(target).havocs(loss).items()
            if name in dict(havoc.leaders)
        )

    def _prospects(self, turn: Turn) -> list[_Assault]:
        """The few best targets, each as if it were his only one."""
        reached = [at for at in self._decisive if at in turn.onsets]
        if sum(self._worth[at] for at in reached) < self._needed:
            return []
        assaults = [assault for at in reached if (assault := self._all_on(turn, at)).onsets]
        assaults.sort(key=lambda assault: -sum(won * p for won, p in assault.banners.items()))
        return assaults[:_MOST_CONSIDERED]

    def _at_most(self, turn: Turn) -> _Plan:
        return self._winning(self._prospects(turn))

    def _to_win(self, turn: Turn) -> _Plan:
        prospects, best = self._prospects(turn), _Plan()
        hopes = [
            (self._winning(chosen).chance, [assault.onsets[0].target for assault in chosen])
            for count in range(1, _MOST_TARGETS + 1)
            for chosen in combinations(prospects, count)
        ]
        for hope, targets in sorted(hopes, key=lambda each: -each[0]):
            if hope <= best.chance:
                break
            plan = self._winning(self._set_on(turn, targets))
            best = plan if plan.chance > best.chance else best
        return best

    def _winning(self, assaults: Sequence[_Assault]) -> _Plan:
        banners = {0: 1.0}
        for assault in assaults:
            before, banners = banners, defaultdict(float)
            for (won, chance), (more, share) in product(before.items(), assault.banners.items()):
                banners[won + more] += chance * share
        chance = sum(p for won, p in banners.items() if won >= self._needed)
        return _Plan(chance, _onsets_of(assaults))

    def _set_on(self, turn: Turn, targets: Sequence[Hex]) -> list[_Assault]:
        """Give each target in turn the most harmful onset that is still open."""
        waiting = {at: iter(turn.onsets[at]) for at in targets}
        chosen: dict[Hex, list[Onset]] = {at: [] for at in targets}
        starts, sources = frozenset[Hex](), set[Hex]()
        while waiting:
            for at, onsets in list(waiting.items()):
                free = (o for o in onsets if o.start not in starts and o.source not in sources)
                onset = next((o for o in free if turn.can_order(starts, o.start)), None)
                if onset:
                    starts, sources = starts | {onset.start}, {*sources, onset.source}
                    chosen[at] += [onset] * (turn.play.rules.shots if _is_shot(onset) else 1)
                if not onset or at not in self._view.units:
                    del waiting[at]
        # A piece can be lost only once: to its own attackers, or else to the first elephants.
        assaults, spoken_for = [], set(targets)
        for at, its_onsets in chosen.items():
            trampled = self._wakes.get(at, set()) - spoken_for
            assaults.append(self._assault(at, tuple(its_onsets), trampled))
            spoken_for |= trampled
        return assaults

    def _assault(self, at: Hex, onsets: tuple[Onset, ...], trampled: Collection[Hex]) -> _Assault:
        quarry = self._quarry(at)
        tolls = quarry.tolls(onsets)
        banners: dict[int, float] = defaultdict(float)
        for loss, chance in tolls.items():
            cost = self._cost(at, loss)
            for havoc, share in quarry.havocs(loss).items():
                more = sum(self._cost(near, self._loss_in(havoc, near)) for near in trampled)
                banners[min(cost + more, self._needed)] += chance * share
        return _Assault(onsets, tolls, banners)

    def _loss_in(self, havoc: Havoc, at: Hex) -> Loss:
        leader = self._view.leaders.get(at)
        return Loss(at in havoc.destroyed, dict(havoc.leaders).get(leader.name) if leader else None)

    def _cost(self, at: Hex, loss: Loss) -> int:
        """The banners for a loss. One that ends the battle is worth all that he needs."""
        view, cost = self._view, 0
        if loss.unit and at in view.units and view.units[at].seat == self._seat:
            cost += self._needed if self._last_unit else view.troop(view.units[at]).banners
        if loss.leader and at in self._leaders:
            commander = view.scenario.commanders[view.leaders[at].name]
            for_death = self._needed if commander.sudden_death else commander.banners
            cost += for_death if loss.leader is Fate.KILLED else commander.flight_banners
        if loss.camp and at in self._camps and view.scenario.looting:
            cost += view.scenario.looting.banners
        return min(cost, self._needed)


def _onsets_of(assaults: Sequence[_Assault]) -> tuple[Onset, ...]:
    return tuple(onset for assault in assaults for onset in assault.onsets)


def _is_shot(onset: Onset) -> bool:
    return onset.strike is not None and onset.strike.blow is Blow.FIRE
