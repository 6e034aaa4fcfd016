"""Keryx against the `diplomacy` package: drawing a map, and playing at random.

    uv run --group benchmarks python -m tests.benchmarks.speed

Each pair takes turns, round by round, so that a busy machine slows both alike. Times are
processor time. The exit status is 1 if any target is missed.
"""

import sys
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import count
from random import Random
from statistics import median
from time import process_time
from typing import Any

import diplomacy
import resvg_py
from PIL import Image

from renders import greece
from rules.ancients import Ancients
from rules.core import Event, Game, SegmentEnded
from rules.core.dice import RandomDice
from rules.core.selfplay import play_out
from rules.peloponnesian import PeloponnesianWar
from rules.peloponnesian.model.events import ControlChanged
from rules.peloponnesian.model.state import War
from scenarios import ancients, files, peloponnesian

WARS = ("corinthian-war", "thebes-2p", "thebes-3p")
WIDTH, LARGEST_MAP = 2000, 1_500_000
MAP_TARGET, PLAY_TARGET = 3, 1
MAPS, ROUNDS, ROUND_SECONDS = 9, 5, 0.6


def war(scenario: str) -> PeloponnesianWar:
    return PeloponnesianWar(peloponnesian.load(files.read(scenario)))


def random_orders(game: diplomacy.Game, random: Random) -> int:
    """Give every unit a random legal order, and say how many there were."""
    legal = game.get_all_possible_orders()
    given = 0
    for power in game.powers:
        places = game.get_orderable_locations(power)
        orders = [random.choice(legal[place]) for place in places if legal[place]]
        game.set_orders(power, orders)
        given += len(orders)
    return given


def diplomacy_play() -> Iterator[int]:
    """Twenty-year games without end, yielding the orders in each phase."""
    random = Random(1)
    while True:
        game = diplomacy.Game()
        while not game.is_game_done and game.get_current_phase() != "S1921M":
            given = random_orders(game, random)
            game.process()
            yield given


def keryx_play(game: Game[Any, Any]) -> Iterator[int]:
    """Games without end, yielding the actions in each step. Automatic steps count for none."""
    random, dice = Random(1), RandomDice(Random(2))
    while True:
        state = game.start()
        while game.verdict(state) is None:
            decision = game.decision(state)
            game.advance(state, decision and random.choice(decision.actions), dice)
            yield decision is not None


def rate(play: Iterator[int]) -> float:
    start, made = process_time(), 0
    while (spent := process_time() - start) < ROUND_SECONDS:
        made += next(play)
    return made / spent


def conquests(game: PeloponnesianWar) -> Iterator[tuple[War, list[Event]]]:
    """From each game, the first segment after turn 1 in which a space changed hands."""
    for seed in count():
        state, segment = game.start(), []
        for _, events in play_out(game, state, seed):
            segment += events
            if events and isinstance(events[-1], SegmentEnded):
                if state.turn > 1 and any(isinstance(e, ControlChanged) for e in segment):
                    yield state, segment
                    break
                segment = []


def timed(draw: Callable[..., bytes], *what: Any) -> tuple[float, int]:
    """The milliseconds and bytes that a picture takes."""
    start = process_time()
    data = draw(*what)
    spent = process_time() - start
    assert Image.open(BytesIO(data)).width == WIDTH
    return 1000 * spent, len(data)


def compare_maps(scenario: str) -> bool:
    """Every map is of a game not drawn before. The first, which loads the art, is not counted."""
    game, peer, random = war(scenario), diplomacy.Game(), Random(1)

    def draw_ours(state: War, events: list[Event]) -> bytes:
        return greece.draw(game.view(state, None), events).data

    def draw_theirs() -> bytes:
        return resvg_py.svg_to_bytes(svg_string=peer.render(), width=WIDTH)

    for _ in range(10):
        random_orders(peer, random)
        peer.process()
    random_orders(peer, random)
    positions = conquests(game)
    (first, _), _ = timed(draw_ours, *next(positions)), timed(draw_theirs)
    rounds = [(*timed(draw_ours, *next(positions)), timed(draw_theirs)[0]) for _ in range(MAPS)]
    times, sizes, their_times = zip(*rounds, strict=True)
    ours, theirs = median(times), median(their_times)
    print(
        f"Map   {scenario:15} {ours:7.0f} ms against {theirs:5.0f}: {theirs / ours:4.1f} times"
        f" as fast (first {first:.0f} ms, slowest after {max(times):.0f} ms,"
        f" largest {max(sizes) / 1e6:.2f} MB)"
    )
    return theirs / ours >= MAP_TARGET and max(sizes) <= LARGEST_MAP


def compare_play(scenario: str, game: Game[Any, Any]) -> bool:
    plays = keryx_play(game), diplomacy_play()
    rounds = [[rate(play) for play in plays] for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(
        f"Play  {scenario:15} {ours:7,.0f} /s against {theirs:5,.0f}: {ours / theirs:4.1f} times"
        " as fast"
    )
    return ours / theirs >= PLAY_TARGET


def main() -> int:
    met = [compare_maps(scenario) for scenario in WARS]
    met += [compare_play(scenario, war(scenario)) for scenario in WARS]
    met.append(compare_play("300-spartans", Ancients(ancients.load(files.read("300-spartans")))))
    print(
        f"Targets ({MAP_TARGET} times for maps, {PLAY_TARGET} for play):",
        "met" if all(met) else "MISSED",
    )
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
