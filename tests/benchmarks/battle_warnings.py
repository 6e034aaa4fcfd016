"""How often a battle's warnings speak in games between strategists, and how often they are right.

Run it with `python -m tests.benchmarks.battle_warnings [GAMES]`.
"""

import sys
import time
from collections import defaultdict
from statistics import fmean, median, quantiles

from bot.systems.ancients import AncientsSystem
from bot.systems.ancients.danger import warning
from rules.ancients.advice.dangers import Stake, dangers
from rules.ancients.model import events as ev
from rules.core import GameEnded
from rules.core.selfplay import play_out, strategist
from scenarios import files

GAME = AncientsSystem(files.built_in()["300-spartans"]).game


def turns(seed):
    """Each card turn: the view of the side that must sit through it, and what happened."""
    state, found = GAME.start(), []
    for _, events in play_out(GAME, state, seed, dict.fromkeys(state.hands, strategist)):
        if any(isinstance(event, ev.TurnBegan) for event in events):
            found.append((GAME.view(state, GAME.scenario.enemy_of(state.active)), []))
        elif found:
            found[-1][1].extend(events)
    return found


def lost(seat, events):
    for event in events:
        match event:
            case GameEnded(verdict) if verdict.winners and seat not in verdict.winners:
                yield Stake.BATTLE
            case ev.LeaderKilled(leader=leader) | ev.LeaderFled(leader) if leader.seat == seat:
                if not GAME.scenario.commanders[leader.name].sudden_death:
                    yield Stake.LEADER
            case ev.CampLooted(unit) if unit.seat != seat:
                yield Stake.CAMP


def main(games):
    seconds, spoken, warned, unwarned = [], 0, defaultdict(list), defaultdict(int)
    for seed in range(1, games + 1):
        for view, events in turns(seed):
            start = time.process_time()
            text = warning(view, view.seat, [])
            seconds.append(time.process_time() - start)
            spoken += bool(text)
            chances = {d.stake: d.chance for d in dangers(view, view.seat)} if text else {}
            losses = set(lost(view.seat, events))
            for stake, chance in chances.items():
                warned[stake].append((chance, stake in losses))
            for stake in losses - set(chances):
                unwarned[stake] += 1
    print(f"{games} games, {len(seconds)} card turns, a warning before {spoken}")
    for stake in Stake:
        told = warned[stake]
        mean = fmean(chance for chance, _ in told) if told else 0
        print(
            f"{stake.name.lower()}: {len(told)} warnings at {mean:.0%} on average,"
            f" {sum(came for _, came in told)} came true, {unwarned[stake]} lost unwarned"
        )
    times = median(seconds), quantiles(seconds, n=100)[-1], max(seconds)
    print("processor ms: median {:.0f}, 99% {:.0f}, most {:.0f}".format(*(1000 * t for t in times)))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
