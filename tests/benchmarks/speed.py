"""Keryx against the `diplomacy` package: drawing a map, and playing at random.

    uv run --group benchmarks python -m tests.benchmarks.speed [maps | play [SCENARIO ...]]

Each pair takes turns, round by round, so that a busy machine slows both alike. Times are
processor time. The exit status is 1 if any target is missed.
"""

import sys
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import count, islice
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
from rules.peloponnesian import PeloponnesianWar, WarView
from rules.peloponnesian.model.events import ControlChanged
from rules.peloponnesian.model.state import War
from scenarios import ancients, files, peloponnesian

WARS = ("corinthian-war", "thebes-2p", "thebes-3p")
WIDTH, LARGEST_MAP = 2000, 1_500_000
MAP_TARGET, SEGMENT_TARGET, PLAY_TARGET = 6, 15, 4
FIRST_MAP, HEAVIEST_SEGMENT = 3, 200_000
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


def segments(game: PeloponnesianWar, seed: int) -> Iterator[tuple[WarView, list[Event], War]]:
    """A random game's segments, but for the idle. The state is good until the next is asked for."""
    state, segment = game.start(), []
    before = game.view(state, None)
    for _, events in play_out(game, state, seed):
        segment += events
        if events and isinstance(ended := events[-1], SegmentEnded):
            if not ended.idle:
                yield before, segment, state
            before, segment = game.view(state, None), []


def conquests(game: PeloponnesianWar) -> Iterator[tuple[WarView, list[Event], War]]:
    """From each game, the first segment after turn 1 in which a space changed hands."""
    for seed in count():
        for before, events, state in segments(game, seed):
            if state.turn > 1 and any(isinstance(e, ControlChanged) for e in events):
                yield before, events, state
                break


def timed(draw: Callable[..., Any], *what: Any) -> tuple[float, Any]:
    """The milliseconds that a picture takes, and the picture."""
    start = process_time()
    drawn = draw(*what)
    return 1000 * (process_time() - start), drawn


def compare_maps(scenario: str) -> bool:
    """Every map is of a game not drawn before, after the warming up that the bot does at start."""
    game, peer, random = war(scenario), diplomacy.Game(), Random(1)

    def draw_whole(_: WarView, events: list[Event], state: War) -> bytes:
        return greece.draw_map(game.view(state, None), events).data

    def draw_segment(before: WarView, events: list[Event], state: War) -> bytes:
        return greece.draw_segment(before, events, game.view(state, None)).data

    def draw_theirs() -> bytes:
        return resvg_py.svg_to_bytes(svg_string=peer.render(), width=WIDTH)

    for _ in range(10):
        random_orders(peer, random)
        peer.process()
    random_orders(peer, random)
    assert Image.open(BytesIO(draw_theirs())).width == WIDTH
    warming, _ = timed(greece.warm_up, game.view(game.start(), None))

    wholes, parts, peers = [], [], []
    for position in islice(conquests(game), MAPS):
        parts.append(timed(draw_segment, *position))
        wholes.append(timed(draw_whole, *position))
        peers.append(timed(draw_theirs)[0])
    assert Image.open(BytesIO(wholes[0][1])).width == WIDTH
    every = [timed(draw_segment, *position) for position in segments(game, seed=100)]
    print(f"Maps  {scenario:15} warmed up in {warming:.0f} ms; diplomacy {median(peers):.0f} ms")
    met = [
        report("whole map", wholes, median(peers), MAP_TARGET, LARGEST_MAP),
        report("a conquest", parts, median(peers), SEGMENT_TARGET, HEAVIEST_SEGMENT),
        report("every segment", every, median(peers), SEGMENT_TARGET, HEAVIEST_SEGMENT),
    ]
    return all(met) and wholes[0][0] <= FIRST_MAP * median(spent for spent, _ in wholes)


def report(
    kind: str, drawn: list[tuple[float, bytes]], theirs: float, target: int, heaviest: int
) -> bool:
    times, sizes = [spent for spent, _ in drawn], [len(data) for _, data in drawn]
    print(
        f"      {kind:15} {median(times):7.0f} ms: {theirs / median(times):4.1f} times as fast"
        f" (first {times[0]:.0f} ms, slowest {max(times):.0f} ms;"
        f" {median(sizes) / 1e3:.0f} kB, largest {max(sizes) / 1e3:.0f} kB)"
    )
    return theirs / median(times) >= target and max(sizes) <= heaviest


def compare_play(scenario: str, game: Game[Any, Any]) -> bool:
    plays = keryx_play(game), diplomacy_play()
    rounds = [[rate(play) for play in plays] for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(
        f"Play  {scenario:15} {ours:7,.0f} /s against {theirs:5,.0f}: {ours / theirs:4.1f} times"
        " as fast"
    )
    return ours / theirs >= PLAY_TARGET


def any_game(scenario: str) -> Game[Any, Any]:
    return war(scenario) if scenario in WARS else Ancients(ancients.load(files.read(scenario)))


def main(part: str = "", *scenarios: str) -> int:
    if part not in ("", "maps", "play"):
        sys.exit(__doc__)
    met = []
    if part != "play":
        met += [compare_maps(scenario) for scenario in WARS]
    if part != "maps":
        played = scenarios or files.built_in()
        met += [compare_play(scenario, any_game(scenario)) for scenario in played]
    print(
        f"Targets (maps {MAP_TARGET} times, segments {SEGMENT_TARGET}, play {PLAY_TARGET}):",
        "met" if all(met) else "MISSED",
    )
    return not all(met)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
