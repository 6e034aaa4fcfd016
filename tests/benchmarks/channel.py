"""What a player's turn costs someone who reads the channel on a phone.

python -m tests.benchmarks.channel [GAMES]

The strategist chooses for people, at the usual settings. All that is left in the channel between
the opening map and the verdict is counted, and divided by the players' turns. The last figure of
scrolling also counts the lobby, the opening, the verdict and the replay.
"""

import asyncio
import re
import sys
import textwrap
from collections import Counter
from io import BytesIO
from itertools import chain
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image

from bot.app import LIBRARY
from bot.chat.markup import parts
from bot.table.messages import PICTURE
from bot.table.posting import finale
from tests.benchmarks import taps
from tests.support.hall import SCENARIOS, opened

WIDTH = 350
BODY = 46, 22
"""Characters to a line, and its height: 16 px type."""
STYLES = {"-# ": (57, 18), "### ": (41, 26), "## ": (35, 32), "# ": (29, 38)}
CODE_LINE, BUTTON_ROW, AROUND_A_MESSAGE, AROUND_A_PICTURE = 18, 40, 16, 8
EMOJI = re.compile("[\u2300-\u23ff\u25b6\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?")
NAME = "Penelope"
ROW = (
    "| `{}` | {turns:.0f} | {messages:.2f} | {sent:.1f} | {maps:.2f} | {MB:.2f} | {px:,.0f} |"
    " {whole:,.0f} |"
)


def text_height(text):
    height, fenced = 0, False
    for line in text.split("\n") if text else ():
        if line.startswith("```"):
            fenced = not fenced
        elif fenced:
            height += CODE_LINE
        elif line != PICTURE:
            height += line_height(line)
    return height


def line_height(line):
    """An emoji is as wide as three letters, and a quotation or a list is indented by two."""
    mark = next((mark for mark in STYLES if line.removeprefix("> ").startswith(mark)), "")
    columns, height = STYLES.get(mark, BODY)
    indent = 2 * line.startswith(("> ", "- "))
    seen = re.sub(r"\*\*|`|\\|^- ", "", line.removeprefix("> ").removeprefix(mark))
    seen = EMOJI.sub("mmm", re.sub(r"<@\d+>|\w+ player\b", NAME, seen))
    return height * max(len(textwrap.wrap(seen, columns - indent)), 1)


def picture_height(message):
    """Pictures fill the width, unless several are attached together: those are cropped in pairs."""
    pictures = message.pictures
    if pictures[1:] and PICTURE not in message.text:
        return -(-len(pictures) // 2) * (WIDTH // 2 + AROUND_A_PICTURE)
    sizes = (Image.open(BytesIO(picture.data)).size for picture in pictures)
    return sum(WIDTH * height / width + AROUND_A_PICTURE for width, height in sizes)


def height(message):
    rows = BUTTON_ROW * len(message.rows)
    return AROUND_A_MESSAGE + text_height(message.text) + picture_height(message) + rows


def players_turns(steps):
    """The segments in which someone chose more than a standing order could have."""
    return len({step.segment_after for step in steps if step.origin.chosen and not step.order})


async def played(scenario, seed):
    """The messages that a game's play leaves, those round it, how many it sent, and its steps."""
    # A replay is as tall with two frames as with thirty.
    with TemporaryDirectory() as folder, patch.object(finale, "MOST_FRAMES", 2):
        async with opened(Path(folder) / "keryx.db", LIBRARY, seed) as hall:
            game = await hall.start(scenario)
            opening = next(n for n, (_, post) in hall.wall.posts.items() if post.pictures)
            await game.play(Random(seed), skilled=True)
            while (await game.table()).chores:  # noqa: ASYNC110
                await asyncio.sleep(0)
            posts = {n: parts(post) for n, (_, post) in hall.wall.posts.items()}
            verdict = next(n for n, post in posts.items() if "## 🏁" in post[0].text)
            assert "How it went" in game.story
            play = [posts.pop(n) for n in range(opening + 1, verdict) if n in posts]
            left, ends = [*chain(*play)], [*chain(*posts.values())]
            return left, ends, len(left) + verdict - opening - 1 - len(play), await game.steps()


async def measure(scenario, games):
    total = Counter()
    for seed in range(1, games + 1):
        left, ends, sent, steps = await played(scenario, seed)
        pictures = [picture for message in left for picture in message.pictures]
        total.update(
            turns=players_turns(steps),
            messages=len(left),
            sent=sent,
            maps=len(pictures),
            MB=sum(len(picture.data) for picture in pictures) / 1e6,
            px=sum(map(height, left)),
            whole=sum(map(height, left + ends)),
        )
    return {name: value / total["turns"] for name, value in total.items()} | {
        "turns": total["turns"] / games
    }


def main(games=2):
    print(
        "| Scenario | Turns | Messages | Sent | Maps | MB | Scrolling, px | With the ends | Taps |"
    )
    for scenario in SCENARIOS:
        cost = asyncio.run(measure(scenario, games))
        tapped = fmean(asyncio.run(taps.measure(scenario)))
        print(ROW.format(scenario, **cost), f"{tapped:.1f} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
