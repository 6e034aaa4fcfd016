"""Random games of 300 Spartans and of a battle with everything in it, checked at every step.

Run it with `python -m tests.benchmarks.battle_invariants [GAMES]`. A failure names its seed.
"""

import sys
import time
from collections import Counter

from rules.ancients import Ancients
from rules.ancients.model.cards import DECK
from rules.ancients.model.state import Fate, Stage
from rules.ancients.model.terrain import GROUND, Terrain
from rules.ancients.position.movement import passable
from rules.ancients.position.victory import DEAD_HEAT
from rules.core.selfplay import play_out
from scenarios.ancients import load
from scenarios.files import read
from tests.rules.ancients.menagerie import MENAGERIE

GAMES = 1000
TIMED_GAMES = 20


def check_cards(state):
    in_play = [state.play.card] if state.play else []
    held = [card for hand in state.hands.values() for card in hand]
    assert sorted(state.deck + state.discards + held + in_play) == sorted(DECK)
    if state.stack and state.stack[-1].stage is Stage.CARD:
        assert {seat: len(hand) for seat, hand in state.hands.items()} == state.command


def check_stacking(state):
    for at, unit in state.units.items():
        troop = state.troop(unit)
        assert 1 <= unit.blocks <= troop.blocks
        assert passable(troop, state.terrain(at))
    for at, leader in state.leaders.items():
        assert state.holder(at) == leader.seat
        assert not GROUND[state.terrain(at)].impassable
        assert at in state.units or not leader.tied
    assert all(state.units[at].seat == state.active for at in state.orders)


def check_roll_call(state):
    """A hex has room for one unit and one leader, so a second would show as a missing piece."""
    names = [leader.name for leader in state.leaders.values()]
    assert sorted([*names, *state.fates]) == sorted(state.scenario.commanders)
    for seat, army in state.scenario.armies.items():
        fighting = [unit.code for unit in state.units.values() if unit.seat == seat]
        left = [unit.code for unit in state.abandoned if unit.seat == seat]
        accounted_for = [*fighting, *left, *state.lost[seat], *state.reserves[seat]]
        assert sorted(accounted_for) == sorted([*army.units.values(), *army.reserves])


def _camps(tiles):
    return sum(tile.terrain is Terrain.CAMP for tile in tiles.values())


def check_banners(state):
    scenario = state.scenario
    for seat, army in scenario.armies.items():
        due = sum(army.troops[code].banners for code in state.lost[seat])
        for name, fate in state.fates.items():
            leader = scenario.commanders[name]
            if leader.seat == seat and fate is Fate.FLED:
                due += leader.flight_banners
            elif leader.seat == seat and not leader.sudden_death:
                due += leader.banners
        if scenario.looting and scenario.looting.owner == seat:
            due += scenario.looting.banners * (_camps(scenario.tiles) - _camps(state.tiles))
        enemy = scenario.enemy_of(seat)
        assert state.banners[enemy] == due
        if due >= state.army(enemy).banners_to_win:
            assert state.verdict.winners == (enemy,) or state.verdict.condition == DEAD_HEAT


def check(state):
    for invariant in (check_cards, check_stacking, check_roll_call, check_banners):
        invariant(state)


def play_checked(game, seed):
    """The final state of one random game, and how often each special rule came into play."""
    state, special = game.start(), Counter()
    try:
        for _, events in play_out(game, state, seed):
            check(state)
            special.update(game.special_rules(events))
    except Exception as error:
        error.add_note(f"Seed {seed}, turn {state.turn}")
        raise
    return state, special


def actions_a_second(game):
    """Unchecked random play. Only choices between two or more answers are counted."""
    choices, began = 0, time.process_time()
    for seed in range(TIMED_GAMES):
        state = game.start()
        for _ in play_out(game, state, seed):
            asked = game.decision(state)
            choices += bool(asked and len(asked.actions) > 1)
    return choices / (time.process_time() - began)


def report(game, games):
    print(game.scenario.title)
    results, special = Counter(), Counter()
    for seed in range(games):
        state, rules = play_checked(game, seed)
        results[" ".join([*state.verdict.winners, state.verdict.condition])] += 1
        special += rules
    print(f"{games} games finished with every invariant holding: {dict(results)}")
    for rule, times in special.most_common():
        print(f"{times:8} {rule}")
    print(f"{actions_a_second(game):.0f} actions a second of processor time")


def main(games):
    for text in (read("300-spartans"), MENAGERIE):
        report(Ancients(load(text)), games)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else GAMES)
