"""A shortlist of plans worth playing out, chosen by rule of thumb."""

from collections.abc import Iterator
from dataclasses import replace
from math import prod
from typing import NamedTuple

from rules.core import Action
from rules.peloponnesian.advice.aims import stakes
from rules.peloponnesian.combat.strength import Stack, battle_kind, side_in, troops_of
from rules.peloponnesian.model.actions import DIVIDE_EVENLY, DIVIDE_TOGETHER, INCITE, MARCH, PASS
from rules.peloponnesian.model.house_rules import victories
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.terms import Duty, North
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.operations.gathering import bar_to_incitement
from rules.peloponnesian.operations.operations import objectives, rival_partner
from rules.peloponnesian.operations.routes import ways
from rules.peloponnesian.position.going_home import next_share
from rules.peloponnesian.position.zones import threats
from rules.peloponnesian.strategist.estimates import chance_to_beat, chance_to_take, defenders
from rules.peloponnesian.strategist.musters import Muster, musters

Plan = tuple[Action, ...]

ONE_HOPLITE = Troops(hoplites=1)

TARGETS = 18
SHORTLIST = 10
_ANOTHER_FOR_THE_SAME_TARGET = 0.6

# Rough worth, as shares of a victory. It only decides which plans get a trial.
_ENEMY_FORCE = 0.15
_BATTLE = 0.12
_ENEMY_SP = 0.015
_FORTRESS = 0.1
_OPEN_COUNTRY = 0.03
_NEW_ALLIES = 0.3
_SP_COMMITTED = 0.006
_SP_OFF_GUARD = 0.005
_TALENTS_TO_A_VICTORY = 50_000
_SAFE_PASSAGE = 0.98
"""The chance of coming through each space on the way."""


class Proposal(NamedTuple):
    appeal: float
    plan: Plan


def operations(war: War, power: str) -> list[Plan]:
    """Whole operations, or ways to finish the one under way. The most appealing come first."""
    staff = Staff(war, power)
    by_target: dict[str, list[Proposal]] = {space: [] for space in staff.targets}
    for march in staff.expeditions():
        for muster in musters(war, march, staff.stakes):
            for space, proposal in staff.marches(march, muster):
                by_target[space].append(proposal)
    ranked = [
        Proposal(appeal * _ANOTHER_FOR_THE_SAME_TARGET**rank, plan)
        for proposals in by_target.values()
        for rank, (appeal, plan) in enumerate(sorted(proposals, reverse=True)[:4])
        if appeal > 0 or war.operation
    ]
    plans = [plan for _, plan in sorted(ranked, reverse=True)[:SHORTLIST]]
    return [*plans, *staff.incitement(), (MARCH,) if war.operation else (PASS,)]


class Staff:
    """Weighs one power's objectives against the armies that could be sent."""

    def __init__(self, war: War, power: str) -> None:
        self.war, self.power = war, power
        self.stakes = stakes(war, war.seat(power))
        spaces = [war.operation.objective] if war.operation else objectives(war, power)
        self.prizes = {space: self._prize(space) for space in spaces}
        capital = war.scenario.powers[power].capital
        distance = ways(war, Operation(power, capital), ONE_HOPLITE).distances(capital)
        self.targets = sorted(
            spaces, key=lambda s: self.prizes[s] / (10 + distance.get(s, 10)), reverse=True
        )[:TARGETS]
        self.neighbours = {
            space: [
                side_in(war, t.base, t.power) for t in threats(war, power, space) if t.base != space
            ]
            for space in self.targets
        }

    def _prize(self, space: str) -> float:
        """What there is to gain by taking a space, or to save by holding it."""
        war, power = self.war, self.power
        holder, prize = war.controller(space), self.stakes[space]
        if war.enemies_in(space, power):
            return prize + _ENEMY_FORCE
        if holder in war.friends(power):
            exposed = space in war.scenario.homes or space in war.captors
            return prize / 2 if exposed or self._is_betrayal(space) else 0.0
        if war.troops(space, power):
            return prize / 4
        north = war.scenario.northern_states
        if north and north.joins == power and war.north is North.WAITING:
            calls = any(c.victim == holder and space in c.area.spaces for c in north.after)
            prize += _NEW_ALLIES * calls
        return prize + (_FORTRESS if war.fortified(space) else _OPEN_COUNTRY) * (
            1 if holder else 0.3
        )

    def _is_betrayal(self, space: str) -> bool:
        """Whether a partner holds a space that this power must have for itself."""
        war, partner = self.war, rival_partner(self.war, self.power)
        needs = (n for v in victories(war) if v.seat == war.seat(self.power) for n in v.needs)
        return (
            partner is not None
            and war.controller(space) == partner
            and any(n.area and not n.at_most and space in n.area.spaces for n in needs)
        )

    def expeditions(self) -> Iterator[Operation]:
        """The Expedition under way, or one for each ready leader."""
        march = self.war.operation or Operation(self.power, "")
        if march.leader:
            yield march
            return
        for leader in self.war.leaders_on(Duty.READY, self.power):
            yield replace(march, leader=leader, space=self.war.posts[leader].space or "")

    def marches(self, march: Operation, muster: Muster) -> Iterator[tuple[str, Proposal]]:
        """A proposal for each target that an army could reach."""
        war = self.war
        if not muster.troops:
            return
        army = Stack(self.power, "", muster.troops, (march.leader,))
        exposure = sum(self.stakes[s] * n for s, n in muster.drawn if s in war.scenario.homes)
        outlay = _SP_COMMITTED * muster.troops.total + muster.talents / _TALENTS_TO_A_VICTORY
        outlay += _SP_OFF_GUARD * exposure
        distance = ways(war, march, muster.troops).distances(muster.space)
        for space in self.targets:
            if space in war.scenario.chokepoints:
                way = ways(war, replace(march, objective=space), muster.troops)
                links = way.distances(muster.space).get(space)
            else:
                links = distance.get(space)
            if links is not None:
                arrives = _SAFE_PASSAGE ** (links + len(muster.drawn))
                gain = self._gain(space, army, muster) * arrives
                plan = (*self._opening(space, march.leader), *muster.actions, MARCH)
                yield space, Proposal(gain - outlay, plan)

    def _gain(self, space: str, army: Stack, muster: Muster) -> float:
        war, prize = self.war, self.prizes[space]
        enemy = defenders(war, space, self.power)
        staying = war.troops(space, self.power)
        moved = muster.troops.total - sum(n for s, n in muster.drawn if s == space)
        if not any(s == space for s, _ in muster.drawn):
            army = army._replace(troops=army.troops.plus(staying))
        if enemy:
            rout = chance_to_beat(war, space, army, enemy)
            spoils = _BATTLE + _ENEMY_SP * min(troops_of(enemy).total, army.troops.foot)
            return prize * chance_to_take(war, space, army) + spoils * (2 * rout - 1)
        if war.controller(space) in war.friends(self.power) and not self._is_betrayal(space):
            return prize * moved / (moved + staying.total + 3)
        return prize * chance_to_take(war, space, army) * self._chance_to_stay(space, army)

    def _chance_to_stay(self, space: str, army: Stack) -> float:
        """An army must also beat every Force that has it in its zone (PW-CMB-2)."""
        able = (side for side in self.neighbours[space] if battle_kind(((army,), side)))
        return prod(chance_to_beat(self.war, space, army, side) for side in able)

    def _opening(self, space: str, leader: str) -> Plan:
        """The actions that name an objective and a leader, as far as that is still to be done."""
        naming = Action("leader", (leader,))
        if march := self.war.operation:
            return () if march.leader else (naming,)
        return Action("attack" if self._is_betrayal(space) else "objective", (space,)), naming

    def incitement(self) -> list[Plan]:
        """Stirring up the best space that could revolt, which spends neither leader nor troops."""
        war = self.war
        spaces = (
            space
            for space in self.targets
            if war.hostile(self.power, war.controller(space))
            and not bar_to_incitement(war, self.power, space)
        )
        space = next(spaces, None)
        march = next(self.expeditions())
        return [(*self._opening(space, march.leader), INCITE)] if space else []


def homecomings(war: War) -> list[Plan]:
    """Ways to place the troops going home: by the table's own two, or all in one place."""
    plans: list[Plan] = [(DIVIDE_TOGETHER,), (DIVIDE_EVENLY,)]
    share = next_share(war)
    if share and not share.evenly:
        plans += (
            tuple(Action("send", (str(n), unit.value, space)) for unit, n in share.troops.units())
            for space in share.destinations[1:]
        )
    return plans
