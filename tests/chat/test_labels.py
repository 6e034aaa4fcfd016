"""Discord often sends a suggestion's label in place of its value."""

import re

import pytest

from bot.table.core.sandboxes import Sandboxes

_THREAD = re.compile(r"<#\d+>")  # Each challenge opens another.


async def _unsaved(*_):
    """Lets the same command be used twice on the same game."""


async def _answer(server, person, command, options):
    server.referee.sandboxes = Sandboxes(server.referee.clock)
    return _THREAD.sub("", await server.say(person, command, **options))


async def _try_every_label(server, person, random):
    """Use each command with a few of each option's labels, and with their values."""
    tried = set()
    for command in server.env.bot.tree.walk_commands():
        name, parameters = command.qualified_name, getattr(command, "parameters", ())
        given = {"reason": "a test", "opponent": server.spectator}
        earlier = {p.name: given.get(p.name, "1") for p in parameters if p.required}
        earlier_labels = dict(earlier)
        for option in (p.name for p in parameters if p.autocomplete):
            others = {k: v for k, v in earlier_labels.items() if k != option}
            offers = list((await server.suggestions(person, name, option, **others)).items())
            longest = sorted(offers, key=lambda offer: len(offer[1]))[-1:]
            for value, label in [*random.sample(offers, min(len(offers), 1)), *longest]:
                server.env.bot.floods.forgive([person.id])
                by_value = await _answer(server, person, name, earlier | {option: value})
                by_label = await _answer(server, person, name, earlier_labels | {option: label})
                assert by_label == by_value, (name, option, label)
                tried.add(f"{name} {option}")
            if offers:
                earlier[option], earlier_labels[option] = offers[0]
    return tried


@pytest.mark.parametrize(
    ("scenario", "line", "expected"),
    [
        ("thebes-3p", "", "operate objective, operate leader, operate troops, operate gather"),
        ("300-spartans", "", "card card, card units"),
        ("300-spartans", "card light-troops; order C4; order B5; done", "move unit, move to"),
        (
            "300-spartans",
            "card light-troops; order C4; done; move C4 D3; done",
            "attack unit, attack target",
        ),
    ],
)
async def test_every_option_takes_its_own_labels(server, random, scenario, line, expected):
    await server.start(scenario)
    if line:
        await server.do(line)
    elif scenario == "thebes-3p":
        await server.play(random, until=lambda sitting: sitting.head.step.turn_after)
    mover = await server.mover()
    await server.say(server.gm, "gm appoint", member=mover)
    store = server.referee.store
    store.games.save = store.people.save = store.leagues.in_channel = _unsaved
    tried = await _try_every_label(server, mover, random)
    assert tried >= {*expected.split(", "), "inspect subject", "do action", "rules topic"}
