"""`keryx simulate`, and the sums behind it."""

import json
import multiprocessing
import re
from collections import Counter

import pytest

from bot.cli import simulate
from bot.cli.balance import Balance, Outcome, Share
from bot.cli.report import with_progress
from rules.core import Verdict
from tests.cli.keryx import keryx, refusal


def report(words):
    figures = json.loads(keryx("simulate", *words.split(), "--json"))
    assert figures.pop("seconds") > 0
    return figures


@pytest.mark.parametrize(
    ("name", "sides"),
    [
        ("corinthian-war", ["sparta", "alliance"]),
        ("thebes-2p", ["thebes", "sparta"]),
        ("thebes-3p", ["thebes", "sparta", "athens"]),
        ("300-spartans", ["greeks", "persians"]),
    ],
)
def test_the_json_accounts_for_every_game(name, sides):
    figures = report(f"{name} --games 2 --seed 1 --jobs 1")
    assert list(figures["results"]) == list(figures["wins"]) == [*sides, "nobody"]
    assert figures["games"] == sum(figures["results"].values()) == 2
    assert sum(ending["games"] for ending in figures["conditions"]) == 2
    assert figures["actions"] == 2 * figures["length"]["actions"]["mean"] > 0
    assert figures["players"] == dict.fromkeys(sides, "random")
    assert figures["special_rules"]


def test_it_uses_every_core_and_the_figures_depend_on_the_seed_alone(monkeypatch):
    pools, real_pool = [], multiprocessing.Pool

    def pool(processes, *setup):
        pools.append(processes)
        return real_pool(processes, *setup)

    monkeypatch.setattr(multiprocessing, "Pool", pool)
    monkeypatch.setattr(simulate, "_cores", lambda: 2)
    alone = report("thebes-3p --games 6 --seed 5 --jobs 1")
    assert pools == []
    assert report("thebes-3p --games 6 --seed 5") == alone
    assert pools == [2]
    assert report("thebes-3p --games 6 --seed 6 --jobs 1")["actions"] != alone["actions"]


def test_a_side_named_overrules_all_and_the_strategist_plays_it():
    figures = report("300-spartans --games 1 --player GREEKS=strat --player all=random")
    assert figures["players"] == {"greeks": "strategist", "persians": "random"}
    assert figures["results"]["greeks"] == 1
    assert figures["actions"] != report("300-spartans --games 1")["actions"]


def test_swapped_players_meet_the_same_dice_from_each_side(monkeypatch):
    played = []

    def play_out(game, state, seed, players):
        played.append((seed, players["sparta"].__name__))
        state.verdict = Verdict(("alliance",) if len(played) < 4 else (), "test")
        return ()

    monkeypatch.setattr("bot.cli.balance.play_out", play_out)
    words = "corinthian-war --games 4 --seed 0 --jobs 1 --player sparta=general --swap"
    figures = report(words)
    assert played == [(0, "general"), (0, "random_player"), (1, "general"), (1, "random_player")]
    assert figures["wins_by_player"]["general"]["sides"] == {"sparta": 0, "alliance": 1}
    assert figures["wins_by_player"]["random"]["rate"] == 0.5
    played.clear()
    assert re.search(r"general +0 +1 +1 +25.0%", keryx("simulate", *words.split()))


def test_a_house_rule_reaches_the_games():
    usual = report("corinthian-war --games 4 --jobs 1")
    changed = report("corinthian-war --games 4 --jobs 1 --rule Auguries=2019")
    assert changed["house_rules"] == usual["house_rules"] | {"auguries": "2019"}
    assert changed["actions"] != usual["actions"]


def test_the_tables_for_people_hold_the_same_figures():
    words = "corinthian-war --games 4 --jobs 1"
    figures, tables = report(words), keryx("simulate", *words.split())
    games, rate, low, high = figures["wins"]["nobody"].values()
    assert re.search(rf"Nobody +{games} +{rate:.1%} +{low * 100:.1f}–{high:.1%}", tables)
    assert re.search(rf"Turns +{figures['length']['turns']['mean']:.1f}", tables)
    assert all(ending["condition"] in tables for ending in figures["conditions"])
    assert all(rule in tables for rule in figures["special_rules"])


def test_progress_shows_in_a_terminal_and_on_standard_error_only(monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert list(with_progress(iter("abc"), 3)) == ["a", "b", "c"]
    out, err = capsys.readouterr()
    assert out == ""
    assert "100%" in err


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ("--player spatra=random", "Did you mean sparta?"),
        ("--player sparta=genius", "Choose from strategist, general, random or passive."),
        ("--rule auguries", "Write it like --rule KEY=VALUE."),
        ("--rule augries=2019", "Did you mean auguries?"),
        ("--rule auguries=1066", "1991"),
        ("--swap", "two kinds of player"),
        ("--swap --player sparta --games 3", "multiple of 2"),
        ("--games 0", "--games"),
        ("--games many", "--games"),
        ("--jobs 0", "--jobs"),
        ("--gmaes 3", "--games"),
    ],
)
def test_a_mistake_gets_one_line_on_standard_error(options, answer):
    assert answer in refusal("simulate", "corinthian-war", *options.split())


@pytest.mark.parametrize(
    ("games", "played", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (10, 10, 0.7225, 1), (81, 263, 0.2553, 0.3662)],
)
def test_the_interval_is_wilsons(games, played, low, high):
    assert Share.of(games, played) == pytest.approx((games, games / played, low, high), abs=5e-5)


def test_a_joint_win_is_one_result_and_a_win_for_each():
    outcomes = [
        Outcome(Verdict(("b", "a"), "surrender"), 1, 10, Counter(revolt=3)),
        Outcome(Verdict(("a",), "capital"), 2, 20, Counter(revolt=1, helots=1)),
        Outcome(Verdict((), "stalemate"), 6, 30, Counter()),
    ]
    balance = Balance(["a", "b"], outcomes)
    assert balance.results() == {"a": 1, "b": 0, "a+b": 1, "nobody": 1}
    assert [share.games for share in balance.wins().values()] == [2, 1, 1]
    assert balance.lengths()["turns"] == (3, 2, 1, 6)
    assert balance.special_rules() == {"helots": (Share.of(1, 3), 1), "revolt": (Share.of(2, 3), 4)}
