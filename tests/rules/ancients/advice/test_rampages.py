"""The odds of a rampage and of what follows it, against playing every throw through the engine."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from rules.ancients.advice.endings import endings
from rules.ancients.advice.odds import odds
from rules.ancients.advice.rampages import Havoc
from rules.ancients.model import events as ev
from rules.ancients.model.state import Fate
from rules.ancients.standing_orders import DEFAULTS
from rules.core import Action, DiceNeeded, ScriptedDice
from tests.rules.ancients.advice.test_odds_by_type import sets_of
from tests.rules.ancients.field import GREEKS, PERSIANS, Field

ORDERS = {**DEFAULTS, "evade": "never"}


def results_of(throw):
    """A set of faces for each result. Only an elephant's swords mean more than their result."""
    found = {}
    for faces, ways in sets_of(throw.count).items():
        swords = faces.count(4) if throw.kind in ("attack", "battle_back", "trample") else 0
        found.setdefault((throw.read(faces), swords), [faces, 0])[1] += ways
    return [(faces, Fraction(ways, 6**throw.count)) for faces, ways in found.values()]


def futures(game, before, action, events=(), chance=Fraction(1), faces=()):
    """The chance and events of each way that a combat can go."""
    if action is None:
        yield chance, events
        return
    state = game.copy(before)
    try:
        told = game.advance(state, action, ScriptedDice(faces))
    except DiceNeeded as needed:
        for more, share in results_of(needed.throw):
            yield from futures(game, before, action, events, chance * share, faces + more)
    else:
        yield from futures(game, state, game.follow_orders(state, ORDERS), (*events, *told), chance)


def count(seen, chance, events, unit, leader):
    """Add up what one roll's events did to its target, and what a rampage did to others."""

    def every(kind):
        return [event for event in events if isinstance(event, kind)]

    def is_target(event):
        return event.unit[:2] == unit[:2]

    fates = {(e.leader.name, Fate.KILLED) for e in every(ev.LeaderKilled)}
    fates |= {(e.leader.name, Fate.FLED) for e in every(ev.LeaderFled)}
    seen["destroyed"] += chance * any(map(is_target, every(ev.UnitDestroyed)))
    seen["killed"] += chance * ((leader, Fate.KILLED) in fates)
    seen["all"] += chance
    if every(ev.RampageBegan):
        for_want_of_room = any(e.cause is ev.Cause.RETREAT for e in every(ev.BlocksLost))
        ends = [e.verdict.winners for e in events if hasattr(e, "verdict") and not for_want_of_room]
        destroyed = frozenset(e.at for e in every(ev.UnitDestroyed) if not is_target(e))
        others = frozenset(fate for fate in fates if fate[0] != leader)
        seen[Havoc(destroyed, others, ends[0] if ends else None)] += chance


def as_counted(told, share):
    chances = {"destroyed": told.destroyed, "killed": told.leader_killed, "all": 1, **told.havocs}
    return Counter({what: chance * share for what, chance in chances.items()})


CASES = {
    "it weakens the attacker, or destroys him": ("H6 AX 2", "I7 EL", {}),
    "it crushes the attacker": ("F7 LI 3", "E7 EL, F6 MI 1", {}),
    "it drives off the attacker's leader": ("H6 LI 1, H7 Leonidas", "I7 EL", {}),
    "it leaves the attacker's leader alone": ("H6 LI 1 Leonidas", "I7 EL, G6 LI, G7 LI", {}),
    "it takes away the attacker's support": ("H6 LI 2, H7 LI 1, G6 MI", "I7 EL", {}),
    "a leader runs into the way home": ("D6 LI", "E7 EL 1 Hydarnes, E8 Mardonius, F6 MI 1", {}),
    "a leader runs to the elephants": ("G6 LI", "H6 EL, G7 Mardonius, I6 LI 1, I7 LI 1", {}),
    "it wins the battle": ("H6 LI", "I7 EL 1, I8 LI 1", {GREEKS: 1}),
    "it loses the battle": ("H6 LI 1", "I7 EL Mardonius", {PERSIANS: 1}),
    "both win under its feet": ("D6 LI, F6 LI 1", "E7 EL, F7 LI 1", {GREEKS: 1, PERSIANS: 1}),
    "wounded warriors keep their fury": ("H6 WA", "I7 EL", {}),
    "the battle back sets it off": ("D6 EL, C6 LI 1", "E7 LI 2, E6 Mardonius", {GREEKS: 1}),
}


@pytest.mark.parametrize(("south", "north", "needed"), CASES.values(), ids=CASES)
def test_the_odds_follow_a_rampage_and_the_battle_back(south, north, needed):
    source, target = south[:2], north[:2]
    field = Field(f"{south}, A1 MI", f"{north}, I1 MI").ready(source)
    state, attack, reply = field.state, Counter(), Counter()
    for seat, banners in needed.items():
        state.banners[seat] = state.army(seat).banners_to_win - banners
    for chance, events in futures(field.game, state, Action("attack", (source, target))):
        blows = [getattr(event, "blow", None) for event in events]
        back = blows.index(ev.Blow.BATTLE_BACK) if ev.Blow.BATTLE_BACK in blows else len(events)
        count(attack, chance, events[:back], state.units[target], field.leader(target))
        if events[back:]:
            count(reply, chance, events[back:], state.units[source], field.leader(source))
    told = odds(field.game.view(state, None), source, target)
    assert told.rampage or told.reply.rampage
    assert as_counted(told, 1) == attack
    assert as_counted(told.reply, told.holds) == reply


def test_a_sample_of_a_crowded_rampage_is_near_to_the_whole():
    state = Field("D6 LI 2 Leonidas, D7 MI 2", "E7 EL, E6 MI 2, E8 MI 2 Mardonius, F6 LI 2").state
    told = odds(state, "D6", "E7")
    whole = replace(told, endings=endings(state, told.strike, most=10_000))
    assert len(whole.havocs) > len(told.havocs)
    assert told.rampage == whole.rampage
    for harm in lambda h: "D6" in h.destroyed, lambda h: "F6" in h.destroyed, lambda h: h.leaders:
        assert told.havoc(harm) == pytest.approx(whole.havoc(harm), abs=0.001)
