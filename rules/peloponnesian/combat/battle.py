"""Fighting a battle: its dice, losses, hostages and score (PW-BAT, PW-HOS-1)."""

from rules.core import Faces, Roll, Throw
from rules.peloponnesian.combat.strength import Engagement, Result, Side, Sides, Stack, leader_of
from rules.peloponnesian.model.events import BattleFought, HostagesTaken, LeaderDrawn, TroopsLost
from rules.peloponnesian.model.house_rules import freed_after
from rules.peloponnesian.model.state import Hostages, Posting, War
from rules.peloponnesian.model.terms import (
    BattleCause,
    BattleKind,
    Cause,
    Contingent,
    Duty,
    Fighter,
    Track,
)
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import VP_FOR_A_DEFEAT, VP_FOR_A_WIN, adjust, eliminate
from rules.peloponnesian.position.leaders import draw_from


def fight(war: War, site: str, kind: BattleKind, sides: Sides, cause: BattleCause) -> list[Stack]:
    """Fight a battle and any landing after it. Returns the stacks that must go to the box."""
    if home_side := rallying(war, site, kind, sides):
        cup = war.leaders_on(Duty.CUP, home_side.power)
        leader, roll = draw_from(war, home_side.power, cup)
        war.posts[leader] = Posting(Duty.USED, site)
        war.tell(LeaderDrawn(home_side.power, leader, site, roll))
        sides = joined_by(sides, home_side, leader)

    battle = Engagement(war, site, kind, sides)
    rolls = _roll(war, battle)
    result = battle.result(rolls[0].total, rolls[1].total)
    losses, landing = battle.losses(result), battle.brings_landing(result)
    first, second = (_fighter(war, battle, side, rolls[side], losses[side]) for side in (0, 1))
    war.tell(BattleFought(site, kind, cause, (first, second), *result, landing))

    for side, lost in zip(sides, losses, strict=True):
        for stack, troops in zip(side, lost, strict=True):
            bleed(war, stack, troops, Cause.BATTLE)
    if result.winner is None:
        return [*sides[0], *sides[1]]
    _score(war, battle, result.winner, decisive=not landing)
    _take_hostages(war, sides[result.winner], sides[1 - result.winner], losses[1 - result.winner])
    if landing:
        return fight(war, site, BattleKind.LAND, battle.survivors(result), BattleCause.LANDING)
    return list(sides[1 - result.winner])


def rallying(war: War, site: str, kind: BattleKind, sides: Sides) -> Stack | None:
    """The Force that draws a leader before a land battle on its home ground (PW-BAT-4, 11)."""
    for stack in (*sides[0], *sides[1]):
        power = war.scenario.powers[stack.power]
        at_home = power.home_bonus and site == power.capital == stack.space and not stack.marching
        if at_home and kind is BattleKind.LAND and war.leaders_on(Duty.CUP, stack.power):
            return stack
    return None


def joined_by(sides: Sides, stack: Stack, leader: str) -> Sides:
    led = stack._replace(leaders=(*stack.leaders, leader))
    first, second = (tuple(led if each == stack else each for each in side) for side in sides)
    return first, second


def bleed(war: War, stack: Stack, lost: Troops, cause: Cause) -> None:
    """Take losses from a Force or from the Expedition."""
    if not stack.marching:
        eliminate(war, stack.space, stack.power, lost, cause)
    elif lost:
        war.expedition.troops = war.expedition.troops.minus(lost)
        war.tell(TroopsLost(stack.power, stack.space, lost, cause))


def _roll(war: War, battle: Engagement) -> tuple[Roll, Roll]:
    names = [war.power_name(side[0].power) for side in battle.sides]

    def outcome(result: Result) -> str:
        return (
            "a draw" if result.winner is None else f"{names[result.winner]} wins by {result.margin}"
        )

    def read_first(faces: Faces) -> str:
        return f"total {faces[0] + battle.bonuses[0]}"

    def read_second(faces: Faces) -> str:
        return outcome(battle.result(first.total, faces[0]))

    def throw(side: int) -> Throw:
        power = battle.sides[side][0].power
        label = f"{battle.kind} battle at {war.place_name(battle.site)}: {names[side]}"
        read = read_second if side else read_first
        return Throw(
            f"{battle.kind} battle", f"{battle.site} {power}", label, war.seat(power), read=read
        )

    first = war.dice.roll(throw(0))
    return first, war.dice.roll(throw(1))


def _fighter(war: War, battle: Engagement, index: int, roll: Roll, lost: list[Troops]) -> Fighter:
    side = battle.sides[index]
    contingents = tuple(
        Contingent(stack.power, stack.space, stack.troops, troops)
        for stack, troops in zip(side, lost, strict=True)
    )
    total = roll.total + battle.bonuses[index]
    return Fighter(contingents, leader_of(war, side), roll, battle.modifiers[index], total)


def _score(war: War, battle: Engagement, winner: int, *, decisive: bool) -> None:
    """PW-BAT-9. When a landing follows, only that decides SCI."""
    for stack in battle.sides[winner]:
        adjust(war, stack.power, Track.SCI, int(decisive), Cause.BATTLE)
        adjust(war, stack.power, Track.VP, VP_FOR_A_WIN, Cause.BATTLE)
    shamed = decisive and battle.shames_loser(winner)
    for stack in battle.sides[1 - winner]:
        adjust(war, stack.power, Track.SCI, -shamed, Cause.BATTLE)
        adjust(war, stack.power, Track.VP, VP_FOR_A_DEFEAT, Cause.BATTLE)


def _take_hostages(war: War, winners: Side, losers: Side, losses: list[Troops]) -> None:
    holder = max(winners, key=lambda stack: stack.troops.total).power
    for stack, lost in zip(losers, losses, strict=True):
        if lost.hoplites or lost.guard:
            hold_hostages(war, Hostages(holder, stack.power, war.turn))


def hold_hostages(war: War, hostages: Hostages) -> None:
    others = (held for held in war.hostages if held[:2] != hostages[:2])
    war.hostages = (*others, hostages)
    war.tell(HostagesTaken(hostages.holder, hostages.giver, freed_after(war, hostages)))
