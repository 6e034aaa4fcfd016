"""How long a very long game's requests hold up the event loop.

    python -m tests.benchmarks.long_game [STEPS]

A delay is the processor time that the whole process spends between two turns of the loop. So it
counts any thread that holds Python's lock, and not a busy machine.
"""

import asyncio
import gc
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from bot.store.records import Origin
from bot.table.core.dice import TableDice
from bot.table.gm import desk, overrule, rewind
from bot.table.watching import export, position, story
from tests.support.hall import opened

BLOWS = {"attack", "fire"}
"""Battles last long when few blows are struck."""


async def lengthen(game, steps, random):
    async with game.referee.sitting(game.gm) as sitting:
        rules, table = sitting.game, sitting.table
        while table.head < steps or rules.decision(sitting.state) is None:
            action, origin = None, Origin.RULES
            if decision := rules.decision(sitting.state):
                calm = [a for a in decision.actions if a.verb not in BLOWS]
                action = random.choice(decision.actions if random.random() < 0.3 else calm)
                origin = Origin.FORCED if decision.forced else Origin.PLAYER
                if ordered := not decision.forced and sitting.follow_orders(decision):
                    action, origin = ordered, Origin.ORDERS
            sitting.advance(decision, action, origin, TableDice(table))
            assert not sitting.head.step.result, f"The battle ended at step {table.head}."
        sitting.run_on()


async def timed(name, request):
    longest = 0

    async def watch():
        nonlocal longest
        while True:
            before = time.process_time()
            await asyncio.sleep(0.001)
            longest = max(longest, time.process_time() - before)

    watcher, began = asyncio.create_task(watch()), time.process_time()
    answer = await request
    watcher.cancel()
    print(f"{name:22} {time.process_time() - began:5.2f} s, longest delay {longest * 1000:4.0f} ms")
    return answer


async def harmless_faces(game):
    """An early roll, and other faces with the same outcome, so that all later play is kept."""
    for roll in await game.rolls():
        if roll.kind == "attack" and roll.faces != roll.faces[::-1]:
            return str(roll.number), " ".join(map(str, roll.faces[::-1]))
    raise LookupError("Nobody attacked.")


async def main(steps):
    with tempfile.TemporaryDirectory() as folder:
        async with opened(Path(folder) / "keryx.db") as hall:
            game = await hall.start("300-spartans")
            gc.freeze()  # as the bot does once it has started
            await lengthen(game, steps, Random(1))
            ask, gm = game.ask, game.gm
            roll, faces = await harmless_faces(game)
            await timed("suggest rolls", game.suggestions(gm, "gm roll", "roll"))
            await timed("suggest steps", game.suggestions(gm, "gm rewind", "step"))
            preview = await timed("preview", ask(gm, overrule.preview, roll, faces, None, ""))
            print(preview.text)
            await timed("overrule", game.press(gm, preview, "Confirm"))
            await timed("/log", ask(gm, story.log))
            await timed("/recap", ask(gm, story.recap))
            await timed("/dice", ask(gm, position.dice))
            await timed("/map at", ask(gm, position.show_map, None, "9"))
            await timed("rewind", game.confirm(rewind.preview, f"{steps} before an override", ""))
            await timed("verdict", ask(gm, desk.end, None, ""))
            await timed("export", ask(gm, export.export))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 4600))
