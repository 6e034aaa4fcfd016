"""Exact chances for a shot or an attack, from the functions that resolve it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from rules.ancients.advice.chances import Outcomes, check_kills, outcomes
from rules.ancients.combat.combat import can_evade
from rules.ancients.combat.leader_checks import way_out
from rules.ancients.combat.rampage import rampages, strike_in_rampage
from rules.ancients.combat.retreat import Way, evades, ignorable, retreats
from rules.ancients.combat.strikes import Strike, strike
from rules.ancients.model.actions import Path
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import HOMEWARD, NEIGHBOURS, Hex
from rules.ancients.model.state import Position, Stage
from rules.ancients.position.banners import still_needed
from rules.ancients.position.losses import would_loot

_NEVER, _ALWAYS = Fraction(0), Fraction(1)


@dataclass(frozen=True, slots=True)
class Odds:
    """The chances of one roll, if the defender ignores every flag he may and goes the best way."""

    strike: Strike
    outcomes: Outcomes
    destroyed: Fraction
    """The unit is wiped out, by hits or by a retreat that it cannot make."""
    holds: Fraction
    """The unit is still in its hex afterwards, and the battle goes on."""
    leader_killed: Fraction
    """By this roll, by his check, for want of a way out or by the dice thrown as he escapes."""
    leader_fled: Fraction
    """He lives, but only by leaving the board."""
    rampage: Fraction
    """The unit is elephants, and is driven to rampage."""
    reply: "Odds | None" = None
    """The battle back, given that the defender holds."""

    @property
    def hit(self) -> Fraction:
        return sum((p for (hits, _), p in self.outcomes.items() if hits), _NEVER)

    @property
    def flag(self) -> Fraction:
        return sum((p for (_, flags), p in self.outcomes.items() if flags), _NEVER)

    @property
    def expected_hits(self) -> Fraction:
        return sum((hits * p for (hits, _), p in self.outcomes.items()), _NEVER)


def odds(position: Position, source: Hex, target: Hex, evading: bool = False) -> Odds:
    """The chances if the unit at `source` battles `target`. It need not be allowed to."""
    blow = Blow.ATTACK if target in NEIGHBOURS[source] else Blow.FIRE
    combat = position.combat
    if blow is Blow.ATTACK and combat and combat.attacker == source:
        advanced = position.stack and position.stack[-1].stage in (Stage.RIDE_ON, Stage.BONUS)
        blow = Blow.BONUS_ATTACK if advanced or combat.bonus else blow
    evading = evading and blow is not Blow.FIRE
    planned = strike(position, blow, source, target, evading)
    endings = _all_endings(position, planned)
    struck_first = combat and combat.struck_first and combat[:2] == (source, target)
    if blow is Blow.FIRE or planned.defender is None or evading or struck_first:
        return _summed(planned, endings)
    return replace(_summed(planned, endings), reply=_reply(position, planned, endings))


def may_evade(position: Position, source: Hex, target: Hex) -> bool:
    """Whether the piece at `target` has the choice of evading a battle from `source`."""
    close = target in NEIGHBOURS[source] and target in position.units
    return close and can_evade(position, source, target)


def likeliest(position: Position, source: Hex, target: Hex) -> Odds:
    """The chances against a defender who evades if he can, as he has every reason to."""
    return odds(position, source, target, may_evade(position, source, target))


def odds_of(position: Position, planned: Strike) -> Odds:
    return _summed(planned, _all_endings(position, planned))


def _summed(planned: Strike, endings: "_Endings") -> Odds:
    totals = [sum((p * end[n] for p, end in endings), _NEVER) for n in range(len(_Ending._fields))]
    destroyed, killed, fled, holds, rampage = totals
    return Odds(planned, outcomes(planned.handful), destroyed, holds, killed, fled, rampage)


def _reply(position: Position, attack: Strike, endings: "_Endings") -> Odds:
    """A defender whose leader has just fallen battles back without him."""
    source, target = attack.target, attack.source
    led = odds_of(position, strike(position, Blow.BATTLE_BACK, source, target))
    bereft = sum((p * end.leader_killed for p, end in endings if end.holds), _NEVER)
    if not bereft:
        return led
    after = position.copy_as(Position)
    del after.leaders[source]
    unled = odds_of(after, strike(after, Blow.BATTLE_BACK, source, target))
    share = bereft / sum(p for p, end in endings if end.holds)

    def mixed(with_him: Fraction, without: Fraction) -> Fraction:
        return (1 - share) * with_him + share * without

    return Odds(
        led.strike,
        {
            result: mixed(led.outcomes.get(result, _NEVER), unled.outcomes.get(result, _NEVER))
            for result in sorted({*led.outcomes, *unled.outcomes})
        },
        mixed(led.destroyed, unled.destroyed),
        mixed(led.holds, unled.holds),
        mixed(led.leader_killed, unled.leader_killed),
        mixed(led.leader_fled, unled.leader_fled),
        mixed(led.rampage, unled.rampage),
    )


def caught(dice: int) -> Fraction:
    """The chance that so many dice kill a leader on his way out (CC-LEAD-7)."""
    return 1 - Fraction(5, 6) ** dice


def in_flight(position: Position, at: Hex, risk: Fraction = _NEVER) -> tuple[Fraction, Fraction]:
    """The chances that a leader is killed, and that he flees, if he runs a risk and then evades."""
    way = way_out(position, at)
    if way is None:
        return _ALWAYS, _NEVER
    leaves, dice = way
    lives = (1 - risk) * (1 - caught(dice))
    return 1 - lives, lives * leaves


class _Ending(NamedTuple):
    """In the order in which the defender fears them."""

    destroyed: bool
    leader_killed: Fraction = _NEVER
    leader_fled: Fraction = _NEVER
    holds: bool = False
    rampages: bool = False


_Endings = list[tuple[Fraction, _Ending]]


def _all_endings(position: Position, planned: Strike) -> _Endings:
    if planned.defender is None:
        hit = sum((p for (hits, _), p in outcomes(planned.handful).items() if hits), _NEVER)
        return [(_ALWAYS, _Ending(False, *in_flight(position, planned.target, hit)))]
    return [
        (chance * share, ending)
        for (hits, flags), chance in outcomes(planned.handful).items()
        for share, ending in _endings(position, planned, hits, flags)
    ]


def _endings(
    position: Position, planned: Strike, hits: int, flags: int
) -> Iterator[tuple[Fraction, _Ending]]:
    """What a result can lead to, each with its share of that result's chance."""
    at, leader = planned.target, planned.leader
    unit = position.units[at]
    left = unit.blocks - hits
    if left <= 0:
        yield _ALWAYS, _wiped_out(position, at, (), checked=False)
        return
    risk = check_kills(True) if leader and hits else _NEVER
    after = position.copy_as(Position)
    after.units[at] = unit._replace(blocks=left)
    for share, ending in _giving_ground(after, planned, flags, checked=hits > 0):
        yield (1 - risk) * share, ending
    if leader and risk:
        commander = position.scenario.commanders[leader.name]
        if commander.sudden_death or _loses(position, unit.seat, commander.banners):
            yield risk, _Ending(False, _ALWAYS)
            return
        del after.leaders[at]
        for share, ending in _giving_ground(after, planned, flags, checked=True):
            yield risk * share, ending._replace(leader_killed=_ALWAYS)


def _loses(position: Position, seat: str, banners: int) -> bool:
    """Whether giving up so many banners ends the battle, so that no more dice are thrown."""
    return banners >= still_needed(position, position.scenario.enemy_of(seat))


def _giving_ground(position: Position, planned: Strike, flags: int, checked: bool) -> _Endings:
    """The best that a unit can make of its retreat or evade."""
    at = planned.target

    def best(board: Position, ways: Iterable[Way]) -> _Ending:
        return min((_at_the_end_of(board, at, w, checked) for w in ways), default=_Ending(False))

    if planned.evading:
        return [(_ALWAYS, best(position, evades(position, at).values()))]
    task = planned.flagged(flags)
    if not flags or (ignored := len(ignorable(position, task))) == flags:
        return [(_ALWAYS, _Ending(False, holds=True))]
    wild = rampages(position, at)
    return [
        (share, best(board, retreats(board, task, ignored).values())._replace(rampages=wild))
        for share, board in (_after_rampage(position, at) if wild else [(_ALWAYS, position)])
    ]


def _after_rampage(position: Position, at: Hex) -> list[tuple[Fraction, Position]]:
    """A rampage may clear the elephants' way home: a lone leader goes, dead or alive."""
    boards = [(_ALWAYS, position)]
    behind = HOMEWARD[position.army(position.units[at].seat).home][at]
    for there in filter(position.holder, behind):
        blocks = position.units[there].blocks if there in position.units else 0
        rolled = outcomes(strike_in_rampage(position, at, there).handful)
        gone = sum((p for (hits, _), p in rolled.items() if hits >= blocks), _NEVER)
        boards = [
            (share * p, after)
            for share, board in boards
            for p, after in ((1 - gone, board), (gone, _emptied(board, there)))
            if p
        ]
    return boards


def _emptied(position: Position, at: Hex) -> Position:
    after = position.copy_as(Position)
    after.units.pop(at, None)
    after.leaders.pop(at, None)
    return after


def _at_the_end_of(position: Position, at: Hex, way: Way, checked: bool) -> _Ending:
    unit, looting = position.units[at], position.scenario.looting
    camps = sum(would_loot(position, unit.seat, step) for step in way.path)
    left = unit.blocks - (camps * looting.blocks if looting else 0)
    if left <= 0:
        return _Ending(True)
    if way.cost >= left:
        return _wiped_out(position, at, way.path, checked)
    at_risk = at in position.leaders and way.cost and not checked
    return _Ending(False, check_kills(True) if at_risk else _NEVER, holds=not way.path)


def _wiped_out(position: Position, at: Hex, path: Path, checked: bool) -> _Ending:
    """A unit dies at the end of a path, and leaves its leader to his fate."""
    unit = position.units[at]
    if at not in position.leaders or _loses(position, unit.seat, position.troop(unit).banners):
        return _Ending(True)
    after, end = position.copy_as(Position), path[-1] if path else at
    after.leaders[end] = after.leaders.pop(at)
    return _Ending(True, *in_flight(after, end, _NEVER if checked else check_kills(False)))
