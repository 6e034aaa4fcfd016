"""What a roll can come to for the piece at which it is thrown, with the exact chance of each."""

from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules.ancients.advice.chances import caught, check_kills, outcomes
from rules.ancients.advice.rampages import MOST_BOARDS, Havoc, Rampage
from rules.ancients.combat.leader_checks import way_out
from rules.ancients.combat.rampage import rampages
from rules.ancients.combat.retreat import Way, evades, ignorable, retreats
from rules.ancients.combat.strikes import Strike, fierce
from rules.ancients.model.actions import Path
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Combat, Fate, Position, Task
from rules.ancients.position.banners import still_needed
from rules.ancients.position.losses import would_loot

NEVER, ALWAYS = Fraction(0), Fraction(1)


class Ending(NamedTuple):
    """The first three are in the order in which the defender fears them."""

    destroyed: bool = False
    leader_killed: Fraction = NEVER
    leader_fled: Fraction = NEVER
    stand: Position | None = None
    """The position, if the unit holds its hex against an enemy who is still there."""
    havoc: Havoc | None = None
    """What its rampage did, if there was one."""


Endings = list[tuple[Fraction, Ending]]


def in_flight(position: Position, at: Hex, risk: Fraction = NEVER) -> tuple[Fraction, Fraction]:
    """The chances that a leader is killed, and that he flees, if he runs a risk and then evades."""
    way = way_out(position, at)
    if way is None:
        return ALWAYS, NEVER
    leaves, dice = way
    lives = (1 - risk) * (1 - caught(dice))
    return 1 - lives, lives * leaves


def endings(
    position: Position, planned: Strike, counted: Collection[Hex] = (), most: int = MOST_BOARDS
) -> Endings:
    """`counted` and `most` are for a `Rampage`."""
    results = outcomes(planned.handful).items()
    if planned.defender is None:
        hit = sum((p for (hits, _), p in results if hits), NEVER)
        return [(ALWAYS, Ending(False, *in_flight(position, planned.target, hit)))]
    target = _Target(position, planned, partial(Rampage, counted=counted, most=most))
    return [
        (chance * share, ending)
        for (hits, flags), chance in results
        for share, ending in target.after(hits, flags)
    ]


class _Target:
    """A unit that ignores every flag it may, and gives ground in the least costly way."""

    def __init__(
        self, position: Position, planned: Strike, rampage: Callable[[Position, Hex], Rampage]
    ) -> None:
        self._position, self._planned, self._at = position, planned, planned.target
        self._rampage = rampage
        self._rampages: dict[bool, Rampage] = {}
        pair = planned.source, planned.target
        if planned.blow is not Blow.FIRE and (whole := [h for h in pair if fierce(position, h)]):
            self._position = position.copy_as(Position)
            self._position.combat = Combat(*pair, fierce=tuple(whole))

    def after(self, hits: int, flags: int) -> Iterator[tuple[Fraction, Ending]]:
        """What a result can lead to, each with its share of that result's chance."""
        if hits >= self._position.units[self._at].blocks:
            yield ALWAYS, _wiped_out(self._position, self._at, (), checked=False)
            return
        risk = check_kills(True) if self._planned.leader and hits else NEVER
        led = _weakened(self._position, self._at, hits)
        for share, ending in self._giving_ground(led, flags, checked=hits > 0):
            yield (1 - risk) * share, ending
        if risk:
            unled = _bereft(led, self._at)
            rest = (
                self._giving_ground(unled, flags, checked=True) if unled else [(ALWAYS, Ending())]
            )
            yield from ((risk * p, ending._replace(leader_killed=ALWAYS)) for p, ending in rest)

    def _giving_ground(self, board: Position, flags: int, checked: bool) -> Endings:
        at = self._at
        if self._planned.evading:
            return [(ALWAYS, _best(board, at, evades(board, at).values(), checked))]
        task = self._planned.flagged(flags, checked)
        if not flags or (ignored := len(ignorable(board, task))) == flags:
            return [(ALWAYS, Ending(stand=board))]
        if rampages(board, at):
            return list(self._rampaging(board, task._replace(flags=flags - ignored)))
        ending = _best(board, at, retreats(board, task, ignored).values(), checked)
        if not (ending.stand and (risk := ending.leader_killed)):
            return [(ALWAYS, ending)]
        fallen = Ending(leader_killed=ALWAYS, stand=_bereft(ending.stand, at))
        return [(1 - risk, Ending(stand=ending.stand)), (risk, fallen)]

    def _rampaging(self, board: Position, retreat: Task) -> Iterator[tuple[Fraction, Ending]]:
        at, source, leader = self._at, self._planned.source, board.leaders.get(self._at)
        if (led := leader is not None) not in self._rampages:
            self._rampages[led] = self._rampage(board, at)
        for share, sequel in self._rampages[led].sequels(retreat, board.units[at].blocks):
            after = sequel.board
            fate = after.fates.get(leader.name) if leader else None
            killed, fled = (ALWAYS if fate is f else NEVER for f in (Fate.KILLED, Fate.FLED))
            goes_on = sequel.stayed and source in after.units and not after.verdict
            yield (
                share,
                Ending(sequel.destroyed, killed, fled, after if goes_on else None, sequel.havoc),
            )


def _weakened(position: Position, at: Hex, blocks: int) -> Position:
    after, unit = position.copy_as(Position), position.units[at]
    after.units[at] = unit._replace(blocks=unit.blocks - blocks)
    return after


def _bereft(position: Position, at: Hex) -> Position | None:
    """The position once a leader has fallen, unless that ends the battle."""
    leader = position.leaders[at]
    commander = position.scenario.commanders[leader.name]
    if commander.sudden_death or _loses(position, leader.seat, commander.banners):
        return None
    after = position.copy_as(Position)
    del after.leaders[at]
    after.banners[position.scenario.enemy_of(leader.seat)] += commander.banners
    return after


def _loses(position: Position, seat: str, banners: int) -> bool:
    """Whether giving up so many banners ends the battle, so that no more dice are thrown."""
    return banners >= still_needed(position, position.scenario.enemy_of(seat))


def _best(position: Position, at: Hex, ways: Iterable[Way], checked: bool) -> Ending:
    ends = (_at_the_end_of(position, at, way, checked) for way in ways)
    return min(ends, key=lambda ending: ending[:3], default=Ending())


def _at_the_end_of(position: Position, at: Hex, way: Way, checked: bool) -> Ending:
    unit, looting = position.units[at], position.scenario.looting
    camps = sum(would_loot(position, unit.seat, step) for step in way.path)
    left = unit.blocks - (camps * looting.blocks if looting else 0)
    if left <= 0:
        return Ending(True)
    if way.cost >= left:
        return _wiped_out(position, at, way.path, checked)
    at_risk = at in position.leaders and way.cost and not checked
    stand = None if way.path else _weakened(position, at, way.cost)
    return Ending(False, check_kills(True) if at_risk else NEVER, stand=stand)


def _wiped_out(position: Position, at: Hex, path: Path, checked: bool) -> Ending:
    """A unit dies at the end of a path, and leaves its leader to his fate."""
    unit = position.units[at]
    if at not in position.leaders or _loses(position, unit.seat, position.troop(unit).banners):
        return Ending(True)
    after, end = position.copy_as(Position), path[-1] if path else at
    after.leaders[end] = after.leaders.pop(at)
    return Ending(True, *in_flight(after, end, NEVER if checked else check_kills(False)))
