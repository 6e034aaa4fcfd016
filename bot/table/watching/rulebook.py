"""`/rules` and `/help`: a game's manual by topic or by rule, and how to use the bot."""

import re
from collections.abc import Mapping
from functools import cache

from bot.table.menus import Suggestion
from bot.table.messages import Message, Option, Select, lines
from bot.table.play.panel import MOST_OPTIONS
from bot.table.referee import Referee
from bot.table.sitting import Caller
from bot.table.text import plain
from rules.core import Refusal
from rules.core.names import Names, fold

_RULE = re.compile(r"^- \*\*([A-Z]+(?:-[A-Z0-9]+)+[a-z]?)\b.*(?:\n[ \t]+\S.*)*", re.MULTILINE)
_MOST_MATCHES = 6

HELP = """\
## Keryx runs ancient Greek wargames in this channel
**Set up.** `/game new` opens a table, with you as GM. Take sides, or seat the computer, and Start.
**Play.** Tap **Play** on the latest message: your move is a private draft until you confirm it. \
Or type it with `/do`, which lists what is legal. `/undo` takes it back, until a die is rolled.
**Look.** `/map`, `/status`, `/inspect`, `/hand`, `/odds`, `/log`, `/recap`, `/rules` and `/dice` \
answer in private. `/watch` pings you at big moments.
**Live elsewhere.** `/me set` takes your time zone and quiet hours. `/orders` answers for you \
while you are away. `/game list` shows what waits for you.
**Put things right.** The GM can overrule any roll or edit the position with `/gm`, in public."""


@cache
def _topics(manual: str) -> dict[str, str]:
    sections = (section.partition("\n") for section in manual.split("\n## ")[1:])
    return {title.strip(): _unwrapped(body.strip()) for title, _, body in sections}


def _unwrapped(markdown: str) -> str:
    """Join the lines of each paragraph and item, since Discord shows every line break."""
    parts = markdown.split("```")
    parts[::2] = [re.sub(r"(?<=\S)\n[ \t]*(?![-#\s]|\d+\. |$)", " ", part) for part in parts[::2]]
    return "```".join(parts)


async def _pages(referee: Referee, caller: Caller) -> tuple[int, dict[str, str]]:
    """The rules of the channel's game; or every manual, if the channel has no game."""
    if await referee.store.games.in_channel(caller.channel) is None:
        return 0, {
            f"{title} ({system.key})": body
            for system in referee.library.systems
            for title, body in _topics(system.manual).items()
        }
    sitting = await referee.look(caller)
    system = sitting.system
    pages = {"How to play": system.primer(), **system.scenario_rules(), **_topics(system.manual)}
    return sitting.table.id, pages


def _rules(pages: Mapping[str, str]) -> dict[str, str]:
    return {match[1]: match[0] for page in pages.values() for match in _RULE.finditer(page)}


async def topics(referee: Referee, caller: Caller) -> list[Suggestion]:
    _, pages = await _pages(referee, caller)
    return [Suggestion(title, title) for title in pages] + [
        Suggestion(text.removeprefix("- ").replace("**", ""), rule)
        for rule, text in _rules(pages).items()
    ]


async def rules(referee: Referee, caller: Caller, topic: str | None = None) -> Message:
    game, pages = await _pages(referee, caller)
    options = [Option(title, str(index)) for index, title in enumerate(pages)]
    rows = [
        Select(
            "More topics" if start else "Topics", f"topic:{start}", options[start:][:MOST_OPTIONS]
        )
        for start in range(0, min(len(options), 5 * MOST_OPTIONS), MOST_OPTIONS)
    ]
    if topic is None:
        text = lines(pages.get("How to play", ""), "Pick a topic, or look a rule up with `/rules`.")
    else:
        text = _look_up(pages, topic)
    return Message(text, rows=rows, game=game)


def _look_up(pages: Mapping[str, str], topic: str) -> str:
    """A page by its number or title, a rule by its id, or the rules that mention some words."""
    by_id = _rules(pages)
    if rule := Names("rule", {rule: [rule] for rule in by_id}).exactly(topic):
        return by_id[rule]
    try:
        title = Names("topic", {t: [t, str(i)] for i, t in enumerate(pages)}).find(topic)
    except Refusal:
        words = fold(topic).split()
        found = [text for text in by_id.values() if all(word in fold(text) for word in words)]
        if not (words and found):
            raise
        more = f"-# And {len(found) - _MOST_MATCHES} more." if len(found) > _MOST_MATCHES else ""
        return lines(*found[:_MOST_MATCHES], more)
    return lines(f"## {plain(title)}", pages[title])


async def show_help(referee: Referee, caller: Caller) -> Message:
    _, pages = await _pages(referee, caller)
    return Message(lines(HELP, pages.get("How to play", "")))
