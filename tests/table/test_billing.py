import re

import pytest

from bot.app import LIBRARY
from bot.store.records import Listing
from bot.table.billing import easiest_first, summary
from bot.table.club.picker import IN_A_LIST
from scenarios.mistakes import ScenarioError

WAR = LIBRARY.built_in["corinthian-war"]


def listing(title="A war", sides=2, **said):
    return Listing(id="war", title=title, sides=sides, **said)


def with_line(line):
    return re.sub(rf"(?mi)^{line.split()[0]} = .*", line, WAR, count=1)


@pytest.mark.parametrize(
    ("wins", "words"),
    [
        ((60, 40), "even"),
        ((39, 61), "favours Sparta"),
        ((90, 10), "favours Athens"),
        ((91, 9), "heavily favours Athens"),
        ((34, 34), "even"),
        ((34, 33), "even, often drawn"),
        ((0, 0), "even, often drawn"),
        ((40, 30, 30), "even"),
        ((30, 29, 41), "favours Thebes"),
    ],
)
def test_balance_is_put_in_words(wins, words):
    sides = dict(zip(["Athens", "Sparta", "Thebes"], wins, strict=False))
    assert summary(listing(wins=sides)) == words


def test_what_a_file_does_not_say_is_not_made_up():
    assert summary(listing(minutes=119, difficulty="hard")) == "119 min · hard"
    assert summary(listing(minutes=145)) == "2.5 hours"
    silent = re.sub(r"(?m)^(minutes|difficulty|wins) = .*", "", LIBRARY.built_in["thebes-3p"])
    assert summary(LIBRARY.listing(silent)) == "3 sides"


def test_the_easiest_comes_first_and_the_unknown_last():
    ordered = [
        listing("Z", difficulty="easy", minutes=10),
        listing("A", difficulty="easy", minutes=30),
        listing("A", difficulty="easy"),
        listing("A", difficulty="hard", minutes=75),
        listing("A", difficulty="hard", minutes=5, sides=3),
        listing("a"),
        listing("B"),
    ]
    assert easiest_first(reversed(ordered)) == ordered


def test_every_built_in_scenario_says_all_three_and_they_fit_one_list():
    assert sorted(each.id for each in LIBRARY.listings) == sorted(LIBRARY.built_in)
    assert all(each.minutes and each.difficulty and each.wins for each in LIBRARY.listings)
    assert len(LIBRARY.listings) <= IN_A_LIST


@pytest.mark.parametrize(
    "line", ['Minutes = "60"', 'difficulty = " MEDIUM"', 'wins = { Alliance = 13, SPARTA = "48" }']
)
def test_the_keys_are_read_as_people_type_them(line):
    assert LIBRARY.listing(with_line(line)) == LIBRARY.listing(WAR)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("minutes = 0", "The least is 1"),
        ('difficulty = "tricky"', "easy, medium or hard"),
        ("wins = { sparta = 48, aliance = 13 }", "Did you mean Alliance"),
        ("wins = { sparta = 48 }", "one figure each for Sparta and Alliance"),
        ("wins = { sparta = 51, alliance = 51 }", "add up to 102"),
        ("wins = { sparta = 0.48, alliance = 0.13 }", "whole number"),
    ],
)
def test_a_mistake_in_them_is_refused_at_its_line(line, cause):
    text = with_line(line)
    with pytest.raises(ScenarioError, match=cause) as caught:
        LIBRARY.load(text)
    assert text.splitlines()[caught.value.line - 1] == line
