"""How often a game passes from one player to another, at each pace.

    python -m tests.benchmarks.handovers [GAMES]

The strategist chooses for every player. An interruption is a hand-over for a question that a
standing order could have settled.
"""

import asyncio
import sys
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from tests.support.hall import SCENARIOS, choose, opened


async def count(game, random):
    handovers, interruptions, seat = 0, 0, None
    while (sitting := await game.look()).table.turn:
        decision = sitting.decision()
        if seat not in {None, decision.seat}:
            handovers += 1
            interruptions += decision.order is not None
        seat = decision.seat
        await game.do(choose(sitting, random, skilled=True))
    return handovers, interruptions


async def main(games):
    for scenario in SCENARIOS:
        for pace in "correspondence", "live":
            with TemporaryDirectory() as folder:
                async with opened(Path(folder, "keryx.db")) as hall:
                    counts = [
                        await count(await hall.start(scenario, channel, pace), Random(channel))
                        for channel in range(1, games + 1)
                    ]
            handovers, interruptions = map(mean, zip(*counts, strict=True))
            print(
                f"{scenario}, {pace}: {handovers:.0f} hand-overs, {interruptions:.1f} interruptions"
            )


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10))
