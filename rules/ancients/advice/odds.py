"""Exact chances for a shot or an attack, from the functions that resolve it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from rules.ancients.advice.chances import Outcomes, outcomes
from rules.ancients.advice.endings import NEVER, Endings, endings
from rules.ancients.advice.rampages import MOST_BOARDS, Havoc, merged, wake
from rules.ancients.combat.combat import can_evade
from rules.ancients.combat.rampage import rampages
from rules.ancients.combat.strikes import Strike, strike
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import NEIGHBOURS, Hex
from rules.ancients.model.state import Position, Stage


@dataclass(frozen=True)
class Odds:
    """The chances of one roll, if the defender ignores every flag he may and goes the best way."""

    strike: Strike
    outcomes: Outcomes
    endings: Endings
    before: Position | None = None
    """The position before the roll, if a battle back can follow it."""

    @cached_property
    def back(self) -> Strike | None:
        """That battle back, as the two units stand now."""
        return _battle_back(self.before, self.strike) if self.before else None

    @property
    def hit(self) -> Fraction:
        return _total(p for (hits, _), p in self.outcomes.items() if hits)

    @property
    def flag(self) -> Fraction:
        return _total(p for (_, flags), p in self.outcomes.items() if flags)

    @property
    def expected_hits(self) -> Fraction:
        return _total(hits * p for (hits, _), p in self.outcomes.items())

    @cached_property
    def destroyed(self) -> Fraction:
        """The unit is wiped out, by hits or by a retreat that it cannot make."""
        return _total(p for p, end in self.endings if end.destroyed)

    @cached_property
    def holds(self) -> Fraction:
        """Both units are still in their hexes afterwards, and the battle goes on."""
        return _total(p for p, end in self.endings if end.stand)

    @cached_property
    def leader_killed(self) -> Fraction:
        """By this roll, by his check, for want of a way out or by the dice thrown as he escapes."""
        return _total(p * end.leader_killed for p, end in self.endings if end.leader_killed)

    @cached_property
    def leader_fled(self) -> Fraction:
        """He lives, but only by leaving the board."""
        return _total(p * end.leader_fled for p, end in self.endings if end.leader_fled)

    @cached_property
    def havocs(self) -> dict[Havoc, Fraction]:
        """The chance of each thing that a rampage could come to, harmless ones included."""
        chances: dict[Havoc, Fraction] = defaultdict(Fraction)
        for p, end in self.endings:
            if end.havoc is not None:
                chances[end.havoc] += p
        return dict(chances)

    @property
    def rampage(self) -> Fraction:
        """The unit is elephants, and is driven to rampage."""
        return _total(self.havocs.values())

    def havoc(self, counts: Callable[[Havoc], object]) -> Fraction:
        """The chance that the roll leads to a rampage of some kind."""
        return _total(p for havoc, p in self.havocs.items() if counts(havoc))

    @cached_property
    def reply(self) -> "Odds | None":
        """The battle back, given that the defender holds, after all that the roll has done."""
        if not (self.before and self.back):
            return None
        results: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        ends: Endings = []
        for share, board in self._stands(self.before):
            planned = _battle_back(board, self.strike)
            # Elephants against elephants: a rarer position needs less care over a second rampage.
            most = max(MOST_BOARDS // 10, min(MOST_BOARDS, int(4 * share * MOST_BOARDS)))
            ends += [(share * p, end) for p, end in endings(board, planned, most=most)]
            for result, p in outcomes(planned.handful).items():
                results[result] += share * p
        return Odds(self.back, dict(sorted(results.items())), ends)

    def _stands(self, before: Position) -> list[tuple[Fraction, Position]]:
        """The positions from which the defender may battle back, each with its share."""
        source, ends = self.strike.source, self.endings
        counted = {source, *(wake(before, source) if rampages(before, source) else ())}
        if any(end.stand and end.havoc for _, end in ends):
            ends = endings(before, self.strike, counted)
        stands = merged(((p, end.stand) for p, end in ends if end.stand), counted, MOST_BOARDS // 2)
        holds = _total(p for p, _ in stands)
        return [(p / holds, board) for p, board in stands]


def _battle_back(position: Position, attack: Strike) -> Strike:
    return strike(position, Blow.BATTLE_BACK, attack.target, attack.source)


def _total(chances: Iterable[Fraction]) -> Fraction:
    return sum(chances, NEVER)


def odds(position: Position, source: Hex, target: Hex, evading: bool = False) -> Odds:
    """The chances if the unit at `source` battles `target`. It need not be allowed to."""
    blow = Blow.ATTACK if target in NEIGHBOURS[source] else Blow.FIRE
    combat = position.combat
    if blow is Blow.ATTACK and combat and combat.attacker == source:
        advanced = position.stack and position.stack[-1].stage in (Stage.RIDE_ON, Stage.BONUS)
        blow = Blow.BONUS_ATTACK if advanced or combat.bonus else blow
    evading = evading and blow is not Blow.FIRE
    planned = strike(position, blow, source, target, evading)
    struck_first = combat and combat.struck_first and combat[:2] == (source, target)
    if blow is Blow.FIRE or planned.defender is None or evading or struck_first:
        return odds_of(position, planned)
    return replace(odds_of(position, planned), before=position.copy_as(Position))


def may_evade(position: Position, source: Hex, target: Hex) -> bool:
    """Whether the piece at `target` has the choice of evading a battle from `source`."""
    close = target in NEIGHBOURS[source] and target in position.units
    return close and can_evade(position, source, target)


def likeliest(position: Position, source: Hex, target: Hex) -> Odds:
    """The chances against a defender who evades if he can, as he has every reason to."""
    return odds(position, source, target, may_evade(position, source, target))


def odds_of(position: Position, planned: Strike) -> Odds:
    return Odds(planned, outcomes(planned.handful), endings(position, planned))
