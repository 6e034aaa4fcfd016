"""What an author is told about a mistake, tried on a small schema of the test's own."""

from enum import StrEnum
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import AfterValidator, Field

from rules.core.names import Names
from scenarios import files
from scenarios.files import Section
from scenarios.mistakes import ScenarioError

CITIES = Names("city", {city: [city.title()] for city in ("sparta", "thebes", "corinth")})


class Edge(StrEnum):
    NORTH = "north"
    SOUTH = "south"


class Leader(Section):
    name: str
    tactics: int = Field(0, ge=0, le=3)


class Side(Section):
    name: str = Field(max_length=20)
    home_edge: Edge = Edge.NORTH
    cities: tuple[Annotated[str, AfterValidator(CITIES.find)], ...] = Field((), max_length=3)
    leaders: tuple[Leader, ...] = ()


class Campaign(Section):
    format: int = 1
    title: str
    treasury: int = 0
    surrender: bool = False
    sides: tuple[Side, ...] = ()


CLEAN = """\
format = 1
title = "War" # [not] a = "key"
treasury = 8500
surrender = true

[[sides]]
name = "Sparta"

[[sides]]
name = "Thebes"
home_edge = "south"
cities = [
    "thebes",  # the capital
    "corinth",
]

[[sides.leaders]]
name = "Pelopidas"

[[sides.leaders]]
name = "Epaminondas"
tactics = 2
"""


def edited(old, new):
    assert CLEAN.count(old) == 1
    return CLEAN.replace(old, new)


def refusal(text):
    with pytest.raises(ScenarioError) as caught:
        files.validate(Campaign, text)
    return str(caught.value)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("home_edge", "Home Edge"),
        ("home_edge", "HOME-EDGE"),
        ("home_edge", '" home_edge "'),
        ("true", "TRUE"),
        ("8500", "08_500"),
        ("8500", '"8500"'),
        ('"War"', "'''War'''"),
        ('[[sides]]\nname = "Thebes"', '[[ SIDES ]]\nName = "Thebes"'),
        ('[[sides.leaders]]\nname = "Epa', '[[Sides . Leaders]]\nname = "Epa'),
        ('name = "Sparta"', 'name = "Sparta"\nleaders = []'),
        ("tactics = 2", "'TACTICS' = +02 # 1,000 = “many”"),
    ],
)
def test_what_can_mean_only_one_thing_is_read_as_meant(old, new):
    assert files.validate(Campaign, edited(old, new)) == files.validate(Campaign, CLEAN)


def test_a_table_in_braces_may_run_over_several_lines():
    assert files.parse("a = {\n  B = 1, # one\n  C = 2\n}") == {"a": {"b": 1, "c": 2}}


def test_parse_mends_keys_and_leaves_text_alone():
    text = 'TITLE = "A = TRUE # 007"\n[Wall]\nRow = {A = −1, B = False,}'
    assert files.parse(text) == {"title": "A = TRUE # 007", "wall": {"row": {"a": -1, "b": False}}}


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        # The schema
        ("tactics", "tactic", "22, sides #2, leaders #2, tactic", "Did you mean tactics?"),
        ("treasury", "gold", "3, gold", "Choose from format, title, treasury, surrender or sides"),
        ("title", "titel", "2, titel", "Did you mean title?"),
        ('name = "Pelopidas"', "", "17, sides #2, leaders #1, name", "missing"),
        ('"corinth"', '"Korinth"', "12, sides #2, cities", "Did you mean Corinth?"),
        ('"south"', '"suoth"', "11, sides #2, home_edge", "'south', not “suoth”"),
        ("tactics = 2", "tactics = 7", "22, sides #2, leaders #2, tactics", "The most is 3."),
        ("tactics = 2", "tactics = -1", "22, sides #2, leaders #2, tactics", "The least is 0."),
        ("8500", '"lots"', "3, treasury", "a whole number, not “lots”"),
        ("8500", "true", "3, treasury", "a whole number, not true"),
        ("8500", '"5.000"', "3, treasury", "a whole number, not “5.000”"),
        ('"War"', "300", "2, title", "text in quotes, not 300"),
        ("true", "[]", "4, surrender", "true or false, not a list"),
        ('"Sparta"', f'"{"a" * 21}"', "7, sides #1, name", "The most is 20 characters."),
        ('"corinth",', '"corinth",' * 3, "12, sides #2, cities", "The most is 3."),
        ("format = 1", "format = 2\nnovelty = 1", "1, format", "Upgrade Keryx."),
        # The typing
        ('"War"', "“War”", "2, title", "curly quote"),
        ('"Sparta"', '"Sparta”', "7, sides #1, name", "curly quote"),
        ('"corinth"', "‘corinth’", "14, sides #2, cities #2", "curly quote"),
        ('"Sparta"', "Sparta", "7, sides #1, name", "“Sparta” needs quotes"),
        ('"Sparta"', '"Sparta', "7, sides #1, name", "no closing quote"),
        ('"Sparta"', '"""Sparta', "7, sides #1, name", 'needs """ at its end'),
        ('"Sparta"', '"The "Lion""', "7, sides #1, name", "one inside the text"),
        ("8500", "8,500", "3, treasury", "plain digits"),
        ("8500", "5.000", "3, treasury", "plain digits"),
        ("8500", "8 500", "3, treasury", "plain digits"),
        ("8500", "", "3, treasury", "The value is missing."),
        ("true", "yes", "4, surrender", "true or false"),
        ("treasury =", "treasury:", "3, treasury", "needs = and a value"),
        ("surrender = true", "// a note", "4", "A comment starts with #."),
        ('"Sparta"', '"Sparta";', "7, sides #1, name", "“;” should not be here"),
        ('"thebes",', '"thebes"', "13, sides #2, cities #1", "A comma is missing"),
        ('"corinth",\n]', '"corinth",', "12, sides #2, cities", "needs ] at its end"),
        ("surrender = true", "x = {a = 1,", "4, x", "needs } at its end"),
        ("surrender = true", 'x = {a = "b" c = 1}', "4, x.a", "A comma or } is missing"),
        ("surrender = true", "x = {a = 8,500}", "4, x.a", "plain digits"),
        ('"corinth",\n]', '"corinth]', "14, sides #2, cities #2", "no closing quote"),
        ('"thebes",', '"thebes";', "13, sides #2, cities #1", "A comma is missing"),
        ('"War"', "War: part 2", "2, title", "“War: part 2” needs quotes"),
        ("tactics = 2", "[[rules]", "22, rules #1", "needs ]] at its end"),
        ("title =", "'title =", "2", "never closed"),
        ("title =", "“title” =", "2", "curly quote"),
        ("8500\nsurrender = true", '"8500";\nsurrender = yes', "3, treasury", "should not be here"),
        ("tactics = 2", "[rules", "22, rules", "needs ] at its end"),
        ("surrender = true", "Treasury = 1", "4, treasury", "already given on line 3"),
        ("tactics = 2", "[Sides]", "22, sides", "already given on line 6"),
        ("surrender = true", "treasury.gold = 1", "4, treasury.gold", "already given"),
        ('"Sparta"', r'"C:\maps"', "7, sides #1, name", "backslash"),
    ],
)
def test_a_mistake_is_told_with_its_place_and_cause(old, new, place, cause):
    message = refusal(edited(old, new))
    assert message.startswith(f"Line {place}: ")
    assert cause in message


def test_a_check_made_after_validation_gets_its_line():
    with (
        pytest.raises(ScenarioError, match=r"^Line 14, sides #2, cities #2: Taken\.$"),
        files.located(CLEAN),
    ):
        raise ScenarioError("Taken.", ("sides", 1, "cities", 1))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a = " + "[" * 100_000, "10 deep"),
        ("a = " + "{a = " * 40_000, "10 deep"),
        ("a." * 100_000 + "a = 1", "10 deep"),
        ("a = " + "9" * 200_000, "9 digits"),
        ("a = [" + "1," * 100_000 + "]", "10,000 values"),
        ("[[a]]\n" * 40_000, "10,000 values"),
        (f'a = "{"a" * 200_000}"', "5,000 characters"),
        ("a" * 200_000 + " = 1", "100 characters"),
        ("#" * 300_000, "256 KB"),
    ],
    ids=lambda value: value[:16],
)
def test_a_file_beyond_a_limit_is_told_the_limit_in_a_short_message(text, limit):
    message = refusal(text)
    assert limit in message
    assert len(message) < 200


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    start=st.integers(0, len(CLEAN)),
    cut=st.integers(0, 5),
    typed=st.text("\"'[]{}=.,#\\\n \t-_09aé“\x7f\x00😀", max_size=4),
)
def test_any_slip_of_the_fingers_is_read_or_refused_in_one_line(start, cut, typed):
    try:
        outcome = files.validate(Campaign, CLEAN[:start] + typed + CLEAN[start + cut :]).title
    except ScenarioError as error:
        outcome = str(error).endswith((".", "?")) and "\n" not in str(error)
    assert outcome is not False
