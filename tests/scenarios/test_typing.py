"""However an author types a scenario's names, it is the same game, and his text stays text."""

import re

import pytest

from bot.app import LIBRARY
from rules.core.selfplay import play_out
from scenarios.decoding import decode
from tests.scenarios.mutants import SAMPLES, as_toml, at, keys_of, tables_of, telling, walk
from tests.support.hall import opened

SHOWN_AS_TYPED = {
    *("adjective", "advice", "aliases", "briefing", "bystanders", "called"),
    *("epilogue", "epilogues"),
    *("gains_advice", "name", "nationals", "phrase", "title"),
}
ON_THE_SHEETS = {
    "Amphissa": "Amphisa",
    "Atalante": "Atlante",
    "Carystus": "Carystos",
    "Cenchreae": "Cenchrae",
    "Cytinium": "Cythinium",
    "Histiaea": "Histiea",
    "Larissa": "Larisa",
    "Plataea": "Platea",
    "Sicyon": "Sycion",
    "Sollium": "Sollum",
    "all Peloponnese": "all Peloponnesus",
    'leader = "Agesilaus"': 'leader = "Agesilaos"',
    "2 hoplites, 4 allied hoplites, 1 allied cavalry": "2H, 4H (Allied), 1C (Allied)",
    "2 hoplites, 5 allied hoplites": "2H (Spartan), 5H (Spartan allied)",
    "4 ships, 2 allied hoplites": "4N (Athenian) and 2H (Allied)",
    "3 Home Guard, 5 hoplites": "3 Spartan Guard, 5H",
    "3 Home Guard, 1 hoplite": "3H (home guard), 1H",
    "Leadership Any Section": "Leadership in Any Section",
    '"AX"': '"Auxillia"',
    '"HI"': '"Heavy Infantry"',
    '"rampart"': '"Ramparts"',
}

every_scenario = pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)


def retyped(text, names=str, prose=str):
    """The file with every text changed: those that are looked up, and those that are shown."""
    tables = tables_of(text)
    for place, value in list(walk(tables)):
        if isinstance(value, str):
            change = names if SHOWN_AS_TYPED.isdisjoint(keys_of(place)) else prose
            at(tables, place[:-1])[place[-1]] = change(value)
    return as_toml(tables)


def as_on_the_sheets(text):
    for ours, theirs in ON_THE_SHEETS.items():
        text = text.replace(ours, theirs)
    return text


def spaced(words):
    return f"  {words.replace(' ', '  ')}\t"


TYPINGS = {
    "capitals": lambda text: retyped(text, names=str.upper),
    "small letters": lambda text: retyped(text, names=str.lower),
    "stray spaces": lambda text: retyped(text, names=spaced, prose=" {} ".format),
    "the sheets' spellings": as_on_the_sheets,
}


def game_of(text):
    """Everything that the scenario fixes, and the opening of a seeded game."""
    game = LIBRARY.load(text).game
    steps = zip(range(100), play_out(game, game.start(), seed=1), strict=False)
    fixed = {key: getattr(game.scenario, key) for key in game.scenario.__dataclass_fields__}
    if board := fixed.get("board"):
        fixed["board"] = board.spaces
    return fixed, list(steps)


@pytest.mark.parametrize("typing", TYPINGS)
@every_scenario
def test_it_is_the_same_game_however_it_is_typed_and_saved(text, typing):
    typed = TYPINGS[typing](text)
    assert typed != text
    from_notepad = typed.replace("\n", "\r\n").encode("utf-16")
    assert game_of(decode(from_notepad, pytest.fail)) == game_of(text)


def marked_up(text):
    """Marks only, so that every name still matches wherever the file refers to it."""
    return retyped(text, prose="~~<@{}>~~\a\n#".format)


def live_markup(posts):
    """The lines in which those marks were left unescaped, or were escaped twice."""
    marks = re.compile(r"~~|<@(?![\d\N{ZERO WIDTH SPACE}])|\a|\\\\")
    return [line for post in posts for line in post.split("\n") if marks.search(line)]


@every_scenario
def test_an_authors_text_cannot_format_or_ping_in_any_post(text):
    posts = list(telling(LIBRARY.load(marked_up(text)), seed=1, look_every=13))
    assert r"\~\~\<@" in posts[0]
    assert live_markup(posts) == []


@every_scenario
def test_an_authors_text_is_not_escaped_in_a_picture(text):
    system = LIBRARY.load(marked_up(text))
    view = system.game.view(system.game.start(), None)
    alt = system.draw(view, caption=system.when(view)).alt
    assert "~~<@" in alt
    assert not re.search(r"[\\\a]", alt)


async def test_an_authors_text_cannot_format_or_ping_in_the_channel(database, random):
    async with opened(database) as hall:
        game = await hall.start(marked_up(SAMPLES["corinthian-war"]))
        await game.play(random)
        assert await game.over()
    assert r"\~\~\<@" in game.story
    assert live_markup([game.story]) == []
