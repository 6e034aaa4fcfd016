import os
import subprocess
import sys
from itertools import islice
from random import Random

import pytest

from rules.core import Action
from rules.core.selfplay import play_out, strategist
from rules.peloponnesian import PeloponnesianWar
from rules.peloponnesian.model.actions import DECLINE, Question
from rules.peloponnesian.model.state import Posting
from rules.peloponnesian.model.terms import Duty, Segment
from rules.peloponnesian.model.troops import read_troops
from rules.peloponnesian.strategist.reserves import relieve
from rules.peloponnesian.strategist.search import Fortunes
from scenarios.files import built_in
from scenarios.peloponnesian import load
from tests.rules.peloponnesian.theatre import (
    CORINTH,
    SCENARIOS,
    THEBES_2P,
    THEBES_3P,
    Theatre,
    game_of,
)


def plan_in(theatre, seed=0):
    return theatre.game.strategise(theatre.view, Random(seed))


def carry_out(theatre):
    """Rehearse the strategist's plan, as if nobody interfered."""
    for action in plan_in(theatre):
        assert action in theatre.asked.actions
        theatre.game.rehearse(theatre.war, action)
    return theatre


def opening_moves():
    game = game_of(THEBES_2P)
    steps = play_out(game, game.start(), 7, {seat.id: strategist for seat in game.seats})
    return "; ".join(str(action) for action, _ in islice(steps, 20))


def test_a_seeded_game_repeats_in_another_process():
    module = "tests.rules.peloponnesian.strategist.test_strategist"
    code = f"import {module} as t; print(t.opening_moves())"
    other = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "5"}, text=True
    )
    assert "objective" in other
    assert other.strip() == opening_moves()


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_kind_of_question_gets_a_legal_plan(scenario):
    game, answered = game_of(scenario), set()
    for seed in range(6):
        war = game.start()
        for _ in play_out(game, war, seed):
            asked = game.decision(war)
            if asked is None or (asked.kind, war.turn) in answered:
                continue
            answered.add((asked.kind, war.turn))
            plan, trial = strategist(game, war, asked, Random(seed)), game.copy(war)
            assert plan
            for action in plan:
                assert action in game.decision(trial).actions
                if not game.rehearse(trial, action):
                    break
    common = {"operate", "leader", "gather", "activate", "intercept", "home"}
    assert {kind for kind, _ in answered} >= common


def test_consulting_it_changes_neither_the_game_nor_its_dice():
    game = game_of(THEBES_3P)
    war, undisturbed = game.start(), list(islice(play_out(game, game.start(), 3), 25))
    for step, expected in zip(play_out(game, war, 3), undisturbed, strict=False):
        assert step == expected
        if asked := game.decision(war):
            saved, view = game.dump(war), game.view(war, asked.seat)
            game.strategise(view, Random(0))
            assert game.dump(war) == game.dump(view.war) == saved


def test_it_relieves_its_capital():
    theatre = Theatre(THEBES_2P).place("sparta", "sparta", "3G").place("sparta", "thebes", "9H 1C")
    theatre.war.posts["epaminondas"] = Posting(Duty.USED, "sparta")
    theatre.place("megara", "sparta", "6H", "agesilaus").turn_of("sparta")
    assert carry_out(theatre).war.troops("sparta", "sparta").foot >= 8


def test_it_keeps_its_army_at_home_while_the_enemy_can_strike():
    theatre = Theatre(THEBES_3P).place("thebes", "thebes", "9H 3C", "epaminondas")
    theatre.place("sparta", "sparta", "3G 6H", "agesilaus").turn_of("sparta")
    assert carry_out(theatre).war.troops("sparta", "sparta").hoplites >= 5


def test_it_lays_the_siege_that_wins_the_war():
    theatre = Theatre(CORINTH).hold("sparta", "argos").place("corinth", "alliance", "3aH 1aN")
    theatre.place("thebes", "alliance", "1aH").place("sparta", "sparta", "3G")
    theatre.place("megara", "sparta", "7H", "lysander")
    theatre.war.summoned, theatre.war.passed = ("agesilaus",), ("alliance",)
    carry_out(theatre.turn_of("sparta")).combat(2)
    assert theatre.war.verdict.winners == ("sparta",)


def test_it_marches_on_a_capital_that_nobody_can_relieve():
    theatre = Theatre(CORINTH, opening=True)
    theatre.war.passed = ("sparta",)
    assert carry_out(theatre.turn_of("alliance")).war.troops("sparta", "alliance").foot >= 8


def test_it_imagines_a_relief_of_all_the_sps_that_the_enemy_can_pay_for():
    theatre = Theatre(THEBES_3P).place("thebes", "thebes", "1H").place("delium", "thebes", "5H")
    theatre.place("sparta", "sparta", "1H", "agesilaus").turn_of("sparta")
    theatre.war.tracks["thebes"].treasury = 600
    relieve(theatre.war, "thebes", "sparta")
    assert (theatre.troops("thebes", "thebes"), theatre.troops("delium", "thebes")) == ("4H", "2H")
    assert theatre.war.leaders_in("thebes", "thebes")


def test_it_plays_for_the_victory_that_the_file_gives():
    cities = 'controls = ["Athens", "Thebes", "Corinth", "Argos"], at_least = 2'
    theatre = Theatre(CORINTH)
    theatre.game = PeloponnesianWar(
        load(built_in()[CORINTH].replace(cities, 'controls = ["Stratus"]'))
    )
    theatre.war.scenario, theatre.war.summoned = theatre.game.scenario, ("agesilaus",)
    theatre.place("sparta", "sparta", "3G 2H", "lysander").turn_of("sparta")
    assert plan_in(theatre)[0] == Action.of("objective stratus")


def test_it_summons_its_reinforcements():
    theatre = Theatre(CORINTH, opening=True).turn_of("sparta")
    assert plan_in(theatre) == [Action.of("summon agesilaus")]


@pytest.mark.parametrize(("marching", "tries"), [("1H", True), ("12H 3C", False)])
def test_it_intercepts_only_when_the_odds_favour_it(marching, tries):
    theatre = Theatre(THEBES_3P).place("megara", "sparta", "4H 1C")
    theatre.place("siphae", "thebes", marching, "pelopidas").war.tracks["thebes"].treasury = 5000
    theatre.turn_of("thebes").do("objective pegae; leader pelopidas; take all; march")
    assert theatre.asked.kind == Question.INTERCEPT
    assert (plan_in(theatre) != [DECLINE]) is tries


def test_troops_going_home_are_sent_to_the_city_under_threat():
    theatre = Theatre(THEBES_2P).place("sparta", "sparta", "3G")
    theatre.war.box["thebes"] = read_troops("8H")
    theatre.war.tracks["thebes"].bellicosity = 3
    theatre.place("tanagra", "athens", "1H", "timotheus").play(Segment.REGROUPING)
    assert theatre.asked.kind == Question.HOME
    assert carry_out(theatre).war.troops("tanagra", "thebes")


def test_a_leader_in_exile_joins_the_army():
    theatre = Theatre(THEBES_2P).hold("sparta", "thebes").place("siphae", "thebes", "5H")
    theatre.play(Segment.LEADERS)
    assert plan_in(theatre) == [Action.of("station siphae")]


def test_six_trials_show_every_face_of_a_die():
    fortunes = Fortunes(Random(3))
    assert {int(6 * fortunes.luck(("siege",), trial)) for trial in range(6)} == set(range(6))
