"""The arithmetic of a battle, with no dice and no side effects (PW-BAT, PW-LOSS, PW-RT-4)."""

from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple

from rules.core import Modifier
from rules.peloponnesian.model.board import Terrain
from rules.peloponnesian.model.checks import named
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.terms import BattleKind
from rules.peloponnesian.model.troops import FLEET, FOOT, HORSE, NO_TROOPS, Arm, Troops, combined


class Stack(NamedTuple):
    """One power's SPs and leaders in a fight: a Force, or the Expedition if `marching`."""

    power: str
    space: str
    troops: Troops
    leaders: tuple[str, ...] = ()
    marching: bool = False


Side = tuple[Stack, ...]
Sides = tuple[Side, Side]


def force_stack(war: War, space: str, power: str) -> Stack:
    return Stack(power, space, war.troops(space, power), tuple(war.leaders_in(space, power)))


def expedition_stack(march: Operation) -> Stack:
    return Stack(march.power, march.space, march.troops, (march.leader,), marching=True)


def side_in(war: War, space: str, power: str) -> Side:
    """A power's Force in a space, with its partner's if that is there too."""
    friends = war.friends(power)
    return tuple(force_stack(war, space, p) for p in war.forces.get(space, ()) if p in friends)


def troops_of(side: Side) -> Troops:
    return side[0].troops if len(side) == 1 else combined(stack.troops for stack in side)


def leader_of(war: War, side: Side) -> str | None:
    return war.commander([leader for stack in side for leader in stack.leaders])


def tactics_of(war: War, side: Side) -> int:
    leader = leader_of(war, side)
    return war.scenario.leaders[leader].tactics if leader else 0


def battle_kind(sides: Sides) -> BattleKind | None:
    """None for a null battle (PW-BAT-1)."""
    first, second = map(troops_of, sides)
    if first.fleet and second.fleet:
        return BattleKind.NAVAL
    return BattleKind.LAND if first.land and second.land else None


def loss_order(war: War, site: str, kind: BattleKind | None = None) -> tuple[Arm, ...]:
    """The arms in the order in which they take losses: those that fought, if it is a battle."""
    if kind is BattleKind.NAVAL:
        return (FLEET,)
    if war.scenario.board.spaces[site].terrain is Terrain.ISLAND:
        return (HORSE, FOOT) if kind else (FLEET, HORSE, FOOT)
    return (FOOT, HORSE) if kind else (FOOT, HORSE, FLEET)


def modifiers(
    war: War, site: str, kind: BattleKind, side: Side, enemy: Side
) -> tuple[Modifier, ...]:
    """PW-BAT-3. A national bonus needs those nationals to be at least half of their arm."""
    ours, theirs = troops_of(side), troops_of(enemy)
    powers = [(war.scenario.powers[stack.power], stack.troops) for stack in side]
    if kind is BattleKind.NAVAL:
        return named(
            ships=max(ours.fleet - theirs.fleet, 0),
            seamanship=max(p.naval_bonus * _at_least_half(t.ships, ours.fleet) for p, t in powers),
            tactics=tactics_of(war, side),
        )
    return named(
        hoplites=max(ours.foot - theirs.foot, 0),
        cavalry=int(ours.horse > theirs.horse),
        elite_hoplites=max(
            p.hoplite_bonus * _at_least_half(t.hoplites + t.guard, ours.foot) for p, t in powers
        ),
        home_ground=max(p.home_bonus * (site == p.capital) for p, _ in powers),
        tactics=tactics_of(war, side),
    )


def _at_least_half(part: int, whole: int) -> bool:
    return part > 0 and 2 * part >= whole


class Result(NamedTuple):
    """`winner` indexes the sides, and is None in a draw."""

    winner: int | None
    margin: int


class Engagement:
    """One roll of the dice between two sides, before it is made."""

    def __init__(self, war: War, site: str, kind: BattleKind, sides: Sides) -> None:
        first, second = sides
        self.site, self.kind, self.sides = site, kind, sides
        self.modifiers = (
            modifiers(war, site, kind, first, second),
            modifiers(war, site, kind, second, first),
        )
        self.bonuses = [sum(modifier.value for modifier in side) for side in self.modifiers]
        self._edge = tactics_of(war, first) - tactics_of(war, second)
        self._troops = (troops_of(first), troops_of(second))
        self._arms = loss_order(war, site, kind)

    def result(self, first_die: int, second_die: int) -> Result:
        """The higher total wins, and then the better leader (PW-BAT-3, 5)."""
        lead = first_die + self.bonuses[0] - second_die - self.bonuses[1]
        decider = lead or self._edge
        return Result(int(decider < 0) if decider else None, abs(lead))

    def losses(self, result: Result) -> list[list[Troops]]:
        """What each stack of each side loses."""
        tolls = self.tolls(result)
        return [
            _share(side, toll, self._arms) for side, toll in zip(self.sides, tolls, strict=True)
        ]

    def survivors(self, result: Result) -> Sides:
        first, second = map(less, self.sides, self.losses(result))
        return first, second

    def brings_landing(self, result: Result) -> bool:
        """PW-BAT-10."""
        if self.kind is BattleKind.LAND or result.winner is None:
            return False
        winner, loser = self._troops[result.winner], self._troops[1 - result.winner]
        return winner.foot >= max(loser.foot, 1) and loser.land > 0

    def shames_loser(self, winner: int) -> bool:
        """A defeat by 3 or more extra hoplites, or ships, costs no SCI (PW-BAT-9)."""
        won, lost = self._troops[winner], self._troops[1 - winner]
        return (
            won.fleet - lost.fleet if self.kind is BattleKind.NAVAL else won.foot - lost.foot
        ) < 3

    def tolls(self, result: Result) -> tuple[int, int]:
        """How many SPs each side loses (PW-BAT-5 to 7)."""
        naval = self.kind is BattleKind.NAVAL
        if result.winner is None:
            last_ones = all(
                (troops.fleet if naval else troops.land) == 1 for troops in self._troops
            )
            return (0, 0) if last_ones else (1, 1)
        winner, loser = self._troops[result.winner], self._troops[1 - result.winner]
        if naval:
            toll = min(result.margin, winner.fleet, loser.fleet)
        else:
            screen = max(loser.horse - winner.horse, 0)
            toll = min(max(1, min(result.margin, winner.foot) - screen), loser.land)
        return (toll, 0) if result.winner else (0, toll)


def less(stacks: Iterable[Stack], lost: Iterable[Troops]) -> Side:
    return tuple(s._replace(troops=s.troops.minus(n)) for s, n in zip(stacks, lost, strict=True))


def less_ships(side: Side, sunk: int) -> Side:
    return less(side, _share(side, sunk, (FLEET,)))


def _share(side: Side, toll: int, arms: tuple[Arm, ...]) -> list[Troops]:
    """Partners lose each arm by turns, beginning with the one that has more of it."""
    lost = [NO_TROOPS] * len(side)
    for arm in arms:
        if not toll:
            break
        counts = [stack.troops.number(*arm) for stack in side]
        due = min(toll, sum(counts))
        toll -= due
        turns = cycle(sorted(range(len(side)), key=counts.__getitem__, reverse=True))
        while due:
            index = next(turns)
            if fallen := side[index].troops.minus(lost[index]).first(arm):
                lost[index] = lost[index].plus(fallen)
                due -= 1
    return lost
