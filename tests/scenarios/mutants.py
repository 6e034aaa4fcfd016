"""Scenario files with one thing changed. Each must be refused, or else work to the end."""

import copy
import json
from collections import Counter, defaultdict
from functools import cache, reduce
from operator import getitem
from random import Random

from bot.app import LIBRARY
from bot.table.system import Passage
from rules.core import SegmentEnded
from rules.core.selfplay import play_out
from scenarios import files
from scenarios.mistakes import ScenarioError
from tests.support.hall import SCENARIOS
from tests.support.stories import narrated

SAMPLES = {name: files.built_in()[name] for name in SCENARIOS}
"""The wars and one battle, which are enough for the slow tests."""
MOST_STEPS = 100_000
DROPPED = "(left out)"

_parse = cache(files.parse)


def tables_of(text):
    return copy.deepcopy(_parse(text))


def as_toml(tables):
    def inline(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{inline(k)} = {inline(v)}" for k, v in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(inline, value)) + "]"
        return json.dumps(value, ensure_ascii=False)

    return "".join(f"{key} = {inline(value)}\n" for key, value in tables.items())


def walk(value, place=()):
    """Every value under `value`, with its place."""
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*place, step), inner
            yield from walk(inner, (*place, step))


def keys_of(place):
    return tuple(step for step in place if isinstance(step, str))


def at(tables, place):
    return reduce(getitem, place, tables)


def mutations(text):
    """Each place in the file, with each thing to be put there.

    They are shuffled so that every key has its turn before any has a second.
    """
    random = Random(0)
    values = list(walk(_parse(text)))
    words = [value for _, value in values if isinstance(value, str)]
    alike = defaultdict(list)
    for place, value in values:
        alike[keys_of(place)[-1]].append(value)
    changes = []
    for place, value in values:
        others = [other for other in alike[keys_of(place)[-1]] if other != value]
        swaps = random.sample(others, min(len(others), 2))
        news = DROPPED, *swaps, *_extremes(value, random.choice(words))
        changes += [(place, new) for new in news if repr(new) != repr(value)]
    random.shuffle(changes)
    turns = Counter()

    def turn(change):
        turns[keys := keys_of(change[0])] += 1
        return turns[keys]

    return sorted(changes, key=turn)


def _extremes(value, word):
    match value:
        case bool():
            return not value, "maybe"
        case int():
            return -1, 0, 1, value + 1, value * 3, 999_999_999, True, "many"
        case str():
            return "", "?", word, "nobody", 7, [value]
        case list():
            return [], value[:1], value * 2, value[::-1], word
        case _:
            return {}, [], word


def mutant(text, place, new):
    tables = tables_of(text)
    if new == DROPPED:
        del at(tables, place[:-1])[place[-1]]
    else:
        at(tables, place[:-1])[place[-1]] = new
    return as_toml(tables)


def fate(text, seed):
    """Whether a file is "refused" as it should be, or "played" to its end. Else it raises."""
    try:
        system = LIBRARY.load(text)
    except ScenarioError as error:
        refusal = error
    else:
        assert system.draw(system.game.view(system.game.start(), None)).data
        assert all(isinstance(words, str) for words in telling(system, seed))
        return "played"
    assert refusal.place, refusal
    assert refusal.cause.endswith((".", "?")), refusal
    assert "\n" not in str(refusal), refusal
    return "refused"


def telling(system, seed, look_every=100):
    """All the Markdown of a random game, with a look around every so many steps."""
    game = system.game
    state = game.start()
    opening = before = game.view(state, None)
    yield from (system.briefing(), system.primer(), *system.scenario_rules().values())
    story, told = [], 0
    for steps, (_, events) in enumerate(play_out(game, state, seed)):
        assert steps < MOST_STEPS
        story += events
        if steps % look_every == 0:
            yield from _looking(system, state)
        if events and isinstance(events[-1], SegmentEnded):
            after = game.view(state, None)
            yield narrated(system, Passage(before, story[told:], after))
            before, told = after, len(story)
    end = game.view(state, None)
    yield narrated(system, Passage(before, story[told:], end))
    yield system.summarise(Passage(opening, story, end))
    yield system.verdict(end, game.verdict(state))


def _looking(system, state):
    public = system.game.view(state, None)
    yield from (system.standing(public), system.status(public), system.describe(public))
    if decision := system.game.decision(state):
        own = system.game.view(state, decision.seat)
        yield from (system.prompt(public), system.odds(own, ""), system.hand(own) or "")
        yield system.menu(own, decision).text
        yield system.preview(own, decision.actions[-1:])
