"""`/rules` and `/help`: a game's manual by topic or by rule, and how to use the bot."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.menus import Suggestion
from bot.table.messages import Message, Option, Select
from bot.table.play.panel_message import MOST_OPTIONS
from bot.table.system import PRIMER
from bot.table.watching.rule_search import Findings, search
from bot.table.wording import lines, plain
from rules.core import Refusal, Unreadable
from rules.core.names import Names, fold, listing, quoted

_RULE = re.compile(r"^- \*\*([A-Z]+(?:-[A-Z0-9]+)+[a-z]?)\b.*(?:\n[ \t]+\S.*)*", re.MULTILINE)
LONGEST_TOPIC = 200

HELP = """\
## Keryx runs ancient Greek wargames in this channel
**Set up.** `/game new` opens a table, with you as GM. Take sides, or seat the computer, and \
Start. `/games` lists other tables, and `/game challenge` invites someone.
**Play.** Tap **Play** on the latest message: your move is a private draft until you confirm it. \
Or type it with `/do`, which lists what is legal. `/undo` takes it back, until a die is rolled.
**Think.** `/hint` gives good moves, with reasons. `/sandbox` is a private copy to try things on.
**Look.** `/map`, `/status`, `/inspect`, `/hand`, `/odds`, `/log`, `/recap`, `/rules` and `/dice` \
answer in private. `/watch` pings you at big moments.
**Live elsewhere.** `/me set` takes your time zone and quiet hours. `/orders` answers for you \
while you are away. `/game list` shows what waits for you.
**Put things right.** The GM can overrule any roll or edit the position with `/gm`, in public."""

PAGE_HELP = """\
## Playing on this page
**Play.** Tap what is lit on the map, or listed under Move: it is a private draft until you \
confirm it. Or type it here. `/undo` takes it back, until a die is rolled.
**Think.** `/hint` gives good moves, with reasons. `/sandbox` is a private copy to try things on.
**Look.** Tap anything unlit to inspect it, or a headline in the story to see that position.
**Put things right.** The GM can overrule any roll or edit the position with `/gm`, in public."""


@cache
def _topics(manual: str) -> dict[str, str]:
    sections = (section.partition("\n") for section in manual.split("\n## ")[1:])
    return {title.strip(): _unwrapped(body.strip()) for title, _, body in sections}


def _unwrapped(markdown: str) -> str:
    """Join the lines of each paragraph and item, since a post shows every line break."""
    parts = markdown.split("```")
    parts[::2] = [re.sub(r"(?<=\S)\n[ \t]*(?![-#\s]|\d+\. |$)", " ", part) for part in parts[::2]]
    return "```".join(parts)


class _Book(NamedTuple):
    game: int
    pages: Mapping[str, str]
    unlisted: Mapping[str, str]
    """The pages of other scenarios, whose rules are found only by their ids."""


async def _book(referee: Referee, caller: Caller) -> _Book:
    """The rules of the channel's game; or every manual, if the channel has no game."""
    if await referee.store.games.in_channel(caller.channel) is None:
        every = {
            f"{title} ({system.key})": body
            for system in referee.library.systems
            for title, body in _topics(system.manual).items()
        }
        return _Book(0, every, {})
    sitting = await referee.look(caller)
    system = sitting.system
    pages = {
        **await referee.work_out(sitting.table, lambda: system.pages),
        **_topics(system.manual),
    }
    unlisted = {title: pages.pop(title) for title in system.unused_topics()}
    return _Book(sitting.table.id, pages, unlisted)


def _rules(pages: Mapping[str, str]) -> dict[str, str]:
    return {match[1]: match[0] for page in pages.values() for match in _RULE.finditer(page)}


async def topics(referee: Referee, caller: Caller) -> list[Suggestion]:
    pages = (await _book(referee, caller)).pages
    return [Suggestion(title, title) for title in pages] + [
        Suggestion.of(rule, text.replace("**", "").removeprefix(f"- {rule}").strip())
        for rule, text in _rules(pages).items()
    ]


async def rules(referee: Referee, caller: Caller, topic: str | None = None) -> Message:
    game, pages, unlisted = await _book(referee, caller)
    options = [Option(title, str(index)) for index, title in enumerate(pages)]
    rows = [
        Select(
            "More topics" if start else "Topics", f"topic:{start}", options[start:][:MOST_OPTIONS]
        )
        for start in range(0, min(len(options), 5 * MOST_OPTIONS), MOST_OPTIONS)
    ]
    if topic is None:
        text = lines(pages.get(PRIMER, ""), "Pick a topic, or look a rule up with `/rules`.")
    else:
        text = await asyncio.to_thread(_look_up, pages, unlisted, topic)
    return Message(text, rows=rows, game=game)


def _look_up(pages: Mapping[str, str], unlisted: Mapping[str, str], topic: str) -> str:
    """A page by its number or title, rules by their ids, or the answer to a question."""
    if len(topic) > LONGEST_TOPIC:
        raise Unreadable(f"Ask in at most {LONGEST_TOPIC} characters. A few words do best.")
    if cited := _cited(_rules({**pages, **unlisted}), topic):
        return lines(*cited)
    titles = Names("topic", {title: [title, str(index)] for index, title in enumerate(pages)})
    if title := titles.exactly(topic):
        return _page(pages, title)
    searched = {**pages, "Using Keryx": HELP.partition("\n")[2]}
    found = search(searched, topic)
    if not (found.pages or found.passages) or found.respelled:
        with suppress(Refusal):
            return _page(pages, titles.find(topic))
    if not (found.pages or found.passages):
        raise Unreadable(
            f"The rules say nothing of {quoted(topic)}. Try other words, or /rules alone for a"
            " list of topics."
        )
    return _answer(searched, found)


def _cited(by_id: Mapping[str, str], topic: str) -> list[str]:
    """The rule "PW-SGE-6" or "sge 6", or all of "PW-SGE". Another number never stands in."""
    typed = "-".join(re.findall(r"[a-z]+|\d+[a-z]?", fold(topic).removeprefix("rule ")))
    family, _, number = typed.rpartition("-")
    ids = {"-".join(re.findall(r"[a-z]+|\d+[a-z]?", fold(rule))): rule for rule in by_id}
    if found := [r for key, r in ids.items() if typed in (key, key.rpartition("-")[0])]:
        return [by_id[rule] for rule in found]
    kin = [rule for key, rule in ids.items() if f"-{key}".rpartition("-")[0].endswith(f"-{family}")]
    if not (kin and number[:1].isdigit()):
        return []
    if found := [rule for rule in kin if rule.lower().endswith(f"-{number}")]:
        return [by_id[rule] for rule in found]
    if any(key.startswith(f"{family}-") for key in ids):
        raise Unreadable(f"There is no rule {quoted(topic)}. Those run from {kin[0]} to {kin[-1]}.")
    return []


def _page(pages: Mapping[str, str], title: str) -> str:
    return lines(f"## {plain(title)}", pages[title])


def _answer(pages: Mapping[str, str], found: Findings) -> str:
    text = [f"-# Reading “{typed}” as “{word}”." for typed, word in found.respelled.items()]
    if found.unknown:
        text.append(f"-# No rule mentions {plain(listing(map(quoted, found.unknown), 'or'))}.")
    text += [_page(pages, title) for title in found.pages]
    for title in dict.fromkeys(passage.title for passage in found.passages):
        text.append(f"**{plain(title)}**")
        text += [passage.text for passage in found.passages if passage.title == title]
    return lines(*text)


async def primer(referee: Referee, caller: Caller) -> str:
    """How to play the channel's game, if it has one."""
    return (await _book(referee, caller)).pages.get(PRIMER, "")
