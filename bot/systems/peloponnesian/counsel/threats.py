"""What the enemy could do to a side in the wars, even if it is too slight for a warning."""

from collections.abc import Iterator
from fractions import Fraction
from heapq import nlargest
from math import prod

from bot.systems.peloponnesian import danger
from bot.systems.peloponnesian.odds.fights import BEFORE_COMBAT
from bot.systems.peloponnesian.words import Words, strength
from bot.systems.words import about, percent
from bot.table.wording import sentences
from rules.peloponnesian import WarView
from rules.peloponnesian.advice.aims import decisive, stakes
from rules.peloponnesian.advice.forecast import outlook
from rules.peloponnesian.advice.reach import (
    Sortie,
    after,
    blows,
    crowded,
    may_operate,
    safe_passage,
)
from rules.peloponnesian.advice.remedies import Lookout, as_drafted
from rules.peloponnesian.combat.siege import garrison, must_besiege
from rules.peloponnesian.model.state import War

_MOST_TARGETS = 8
_WALLS = 4
"""The troops that even an empty place is as hard to take as."""
_ANY_PLACE = 0.05
"""What a place is worth to the enemy, beside a victory, if none hangs on it."""


def threats(view: WarView, seat: str) -> str:
    if view.segment not in BEFORE_COMBAT:
        return "Nobody can march until the next turn's operations."
    last = view.turn == view.scenario.turns
    return sentences(_threat(view, seat), danger.LAST_TURN if last else "")


def _threat(view: WarView, seat: str) -> str:
    """The ways out are left to the hints, so that a player is not given two sorts of advice."""
    war, words = as_drafted(view.war, seat, ()), Words(view.scenario)
    if grave := Lookout(view.war, seat).danger(war):
        return f"⚠️ {danger.threat(view, seat, (), grave)}"
    ours = words.powers_of(seat)[0]
    enemies = [power for power in war.order if war.hostile(ours, power)]
    return sentences(*_standing(words, war, ours), _next_march(words, war, ours, enemies))


def _standing(words: Words, war: War, ours: str) -> Iterator[str]:
    """The two likeliest losses among the places where the enemy stands, or is marching."""
    risks = {
        (space, enemy): _chance_to_take(war, space, enemy)
        for space in war.forces
        if war.controller(space) in war.friends(ours)
        for enemy in war.forces[space]
        if war.hostile(ours, enemy) and war.troops(space, enemy)
    }
    for space, enemy in sorted(risks, key=lambda each: -risks[each])[:2]:
        chance = risks[space, enemy]
        odds = f": {percent(chance)} that it falls" if chance else ", but cannot take it"
        yield (
            f"{words.subject(enemy)} is at **{words.place(space)}** with"
            f" {strength(war.troops(space, enemy))}{odds}, as things stand."
        )


def _next_march(words: Words, war: War, ours: str, enemies: list[str]) -> str:
    if not (able := [enemy for enemy in enemies if may_operate(war, enemy)]):
        return "No enemy can march again this turn."
    found = [each for enemy in able for each in _marches(war, ours, enemy)]
    harm, chance, blow = max(found, key=lambda each: each[0], default=(0.0, 0.0, None))
    if not (harm and blow):
        return "No one march of the enemy's is likely to take a place that matters to you."
    summons = f"summon {words.leader(blow.summons)} and " if blow.summons else ""
    odds = about(chance) if chance < 1 else "sure"
    wins = " and win the war" if blow.objective in decisive(war, war.seat(blow.power)) else ""
    holder = war.controller(blow.objective) or ours
    whose = "" if war.seat(holder) == war.seat(ours) else ", which your partner holds,"
    return (
        f"{words.subject(blow.power)} could {summons}march on **{words.place(blow.objective)}**"
        f"{whose} with {strength(blow.troops)}: {odds} to take it{wins}, if you sent no relief."
    )


def _marches(war: War, ours: str, enemy: str) -> Iterator[tuple[float, float, Sortie]]:
    """His heaviest attacks on what he most wants, each with its expected harm and its chance."""
    worth = stakes(war, war.seat(enemy))
    held = [s for power in war.order if power in war.friends(ours) for s in war.controlled(power)]
    appeal = {
        space: (worth[space] + _ANY_PLACE) / (_WALLS + garrison(war, space, enemy).total)
        for space in held
        if not war.troops(space, enemy)
    }
    for space in nlargest(2 if crowded(war) else _MOST_TARGETS, appeal, key=appeal.__getitem__):
        for blow in blows(war, enemy, space):
            if chance := float(_chance_to_take(after(war, blow), space, enemy)):
                chance *= safe_passage(war, blow)
                yield chance * (worth[space] + _ANY_PLACE), chance, blow


def _chance_to_take(war: War, space: str, power: str) -> Fraction:
    ahead = outlook(war, space)
    for siege in ahead.sieges:
        if siege.power == power:
            return siege.chance
    if must_besiege(war, space, power) or power in ahead.null_battles.get(space, ()):
        return Fraction(0)
    return prod((each.wins[each.side_of(power)] for each in ahead.battles), start=Fraction(1))
