import pickle
from itertools import islice
from random import Random

import pytest

from rules.core import Action
from rules.core.selfplay import play_out
from rules.peloponnesian import PeloponnesianWar
from rules.peloponnesian.advice.odds import battle_odds
from rules.peloponnesian.combat.strength import side_in
from rules.peloponnesian.general import council
from rules.peloponnesian.general.field import Field
from rules.peloponnesian.general.hosts import duel
from rules.peloponnesian.general.lines import Line
from rules.peloponnesian.model.actions import INCITE, PASS
from rules.peloponnesian.model.state import Posting
from rules.peloponnesian.model.terms import Duty, North
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import put
from scenarios.files import built_in
from scenarios.peloponnesian import load
from tests.rules.peloponnesian.theatre import (
    CORINTH,
    SCENARIOS,
    THEBES_2P,
    THEBES_3P,
    Theatre,
    game_of,
    vacate,
)


def courses_in(theatre):
    return theatre.game.consider(theatre.view, Random(0))


def carry_out(theatre):
    """Rehearse the general's plan, as if nobody interfered."""
    for action in courses_in(theatre)[0].plan:
        assert action in theatre.asked.actions
        theatre.game.rehearse(theatre.war, action)
    return theatre


def without_reinforcements(theatre):
    theatre.war.summoned = ("agesilaus", "conon")
    return theatre


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_kind_of_question_gets_legal_courses_that_no_dice_can_sway(scenario, monkeypatch):
    """A war hides nothing but its dice, and those of play are in no view."""
    monkeypatch.setattr(council, "ROUNDS", ((3, 1, 1),))
    monkeypatch.setattr(council, "SHORTLIST", 3)
    game, answered = game_of(scenario), set()
    for seed in range(4):
        war = game.start()
        for _ in play_out(game, war, seed):
            asked = game.decision(war)
            if asked is None or asked.kind in answered or war.turn < 2:
                continue
            answered.add(asked.kind)
            saved, view = game.dump(war), game.view(war, asked.seat)
            courses = game.consider(view, Random(1))
            assert game.dump(war) == game.dump(view.war) == saved
            assert courses == game.consider(game.view(game.load(saved), None), Random(2))
            assert courses == sorted(courses, key=lambda course: -course.worth)
            for plan, _ in courses:
                assert INCITE not in plan
                trial = game.copy(war)
                for action in plan:
                    assert action in game.decision(trial).actions
                    if not game.rehearse(trial, action):
                        break
    assert answered >= {"operate", "leader", "gather", "activate", "intercept", "home"}


def test_a_pickled_game_gives_three_different_courses_and_the_same_ones():
    game = game_of(THEBES_3P)
    war = game.start()
    list(islice(play_out(game, war, 0), 1))
    courses = game.consider(game.view(war, None), Random(0))
    assert len({course.plan[0] for course in courses}) == 3
    other = pickle.loads(pickle.dumps(game))
    assert other.consider(other.view(other.load(game.dump(war)), None), Random(0)) == courses


def test_its_quick_odds_are_the_exact_ones():
    random = Random(5)
    for _ in range(150):
        t = Theatre(CORINTH)
        for power, leader in (("sparta", "lysander"), ("alliance", "ismenias")):
            troops = Troops(*(random.choice((0, 0, 1, 2, 4)) for _ in range(6)))
            put(t.war, "argos", power, troops or Troops(1))
            if random.random() < 0.5:
                t.war.posts[leader] = Posting(Duty.USED, "argos")
        sides = side_in(t.war, "argos", "sparta"), side_in(t.war, "argos", "alliance")
        exact = battle_odds(t.war, "argos", sides)
        quick = duel(*(camp.host for camp in Field(t.war).camps["argos"]))
        assert (exact is None) == (quick is None)
        if exact:
            chances = quick.wins, quick.loses, quick.losses, quick.kills
            assert chances == pytest.approx([float(x) for x in (*exact.wins, *exact.losses)])


def test_it_relieves_its_capital():
    t = Theatre(THEBES_2P).place("sparta", "sparta", "3G").place("sparta", "thebes", "9H 1C")
    t.war.posts["epaminondas"] = Posting(Duty.USED, "sparta")
    t.place("megara", "sparta", "6H 1C", "agesilaus").turn_of("sparta")
    assert carry_out(t).war.troops("sparta", "sparta").foot >= 8


def test_it_saves_athens_by_retaking_the_piraeus():
    t = Theatre(THEBES_2P).hold("thebes", "piraeus").place("sparta", "sparta", "3G")
    t.place("athens", "athens", "2H 1C", "timotheus").place("oropus", "athens", "1H")
    put(t.war, "athens", "thebes", Troops(hoplites=5), activated=True)
    t.war.forces["athens"]["thebes"] = t.war.forces["athens"]["thebes"]._replace(aimed=True)
    t.war.posts["kleomenes"] = Posting(Duty.USED, "athens")
    t.turn_of("athens").war.passed = ("thebes", "sparta")
    carry_out(t).combat(3, 3)
    assert (t.war.controller("piraeus"), t.war.controller("athens")) == ("athens", "athens")


def test_it_sends_no_more_ships_than_a_siege_needs():
    t = Theatre(THEBES_2P).place("sparta", "sparta", "3G").place("thebes", "thebes", "1H")
    t.place("piraeus", "athens", "4N").place("athens", "athens", leader="iphicrates")
    t.turn_of("athens").war.passed = ("thebes", "sparta")
    assert carry_out(t).war.troops("piraeus", "athens").fleet == 3


def test_it_keeps_its_army_at_home_while_the_enemy_can_strike():
    t = Theatre(THEBES_3P).place("thebes", "thebes", "9H 3C", "epaminondas")
    t.place("sparta", "sparta", "3G 6H", "agesilaus").turn_of("sparta")
    assert carry_out(t).war.troops("sparta", "sparta").hoplites >= 5


def test_it_does_not_leave_open_a_city_that_would_lose_the_war():
    t = without_reinforcements(Theatre(CORINTH)).hold("sparta", "thebes")
    t.place("sparta", "sparta", "3G 1H", "lysander").place("argos", "alliance", "8aH 2aC", "cylon")
    t.place("corinth", "alliance", "2aN").war.turn = 3
    assert carry_out(t.turn_of("alliance")).war.troops("argos", "alliance")


def test_it_marches_on_a_capital_only_when_nobody_can_relieve_it():
    t = Theatre(CORINTH, opening=True).turn_of("alliance")
    assert Action.of("objective sparta") not in courses_in(t)[0].plan
    t.war.passed = ("sparta",)
    assert carry_out(t).war.troops("sparta", "alliance").foot >= 8


def test_it_lays_the_siege_that_wins_the_war():
    t = without_reinforcements(Theatre(CORINTH)).hold("sparta", "argos")
    t.place("corinth", "alliance", "3aH 1aN").place("thebes", "alliance", "1aH")
    t.place("sparta", "sparta", "3G").place("megara", "sparta", "7H", "lysander")
    t.war.passed = ("alliance",)
    carry_out(t.turn_of("sparta")).combat(2)
    assert t.war.verdict.winners == ("sparta",)


def test_it_sends_no_lone_leader_through_an_enemy_zone_for_a_small_prize():
    t = Theatre(THEBES_2P).place("thebes", "thebes", leader="epaminondas")
    t.place("delphi", "thebes", "1H").place("siphae", "sparta", "1C")
    t.place("sparta", "sparta", "3G").turn_of("thebes")
    t.war.passed = ("sparta", "athens")
    assert courses_in(t)[0].plan == (PASS,)
    vacate(t.war, "siphae")
    assert Action.of("gather delphi") in courses_in(t)[0].plan


def test_it_sees_no_gain_in_a_rescue_of_troops_that_it_can_hardly_reach():
    t = without_reinforcements(Theatre(CORINTH)).place("sparta", "sparta", "3G 1H")
    t.place("delphi", "sparta", "2H 5aH 1aC", "agesilaus").place("amphissa", "sparta", "4aH 1aC")
    t.place("heraclea", "alliance", "2aH 1aC").place("pharsalus", "alliance", "1aC")
    t.place("argos", "alliance", "1aN").place("argos", "sparta", "2N", "pausanias")
    t.place("larissa", "sparta", "2H", "lysander").place("mantinea", "sparta", "2aH 2aC")
    t.place("corinth", "alliance", "3aH", "timolaus").turn_of("alliance")
    line = Line(t.war)
    staff = line.staff("alliance")
    marches = staff.survey(line.field, staff.objectives, None)
    assert max(march.appeal for march in marches if march.passage.arrives < 0.1) < 0


def test_on_the_last_turn_it_waits_for_a_slip_rather_than_pass_with_its_army_in_hand():
    t = Theatre(THEBES_2P).place("thebes", "thebes", "8H 3C", "pammenes")
    t.place("sparta", "sparta", "3G 5H", "agesilaus").place("megara", "sparta", "1H 1C")
    t.place("heraclea", "sparta", "1H").war.tracks["thebes"].treasury = 2150
    t.war.tracks["thebes"].bellicosity = 7
    t.place("athens", "athens", "3H 1C").place("piraeus", "athens", "4N")
    t.war.turn, t.war.north = 3, North.LEFT
    t.turn_of("thebes").war.passed = ("athens",)
    assert courses_in(t)[0].plan[0] == Action.of("objective thebes")


def test_it_plays_for_the_victory_that_the_file_gives():
    cities = 'controls = ["Athens", "Thebes", "Corinth", "Argos"], at_least = 2'
    t = without_reinforcements(Theatre(CORINTH))
    t.game = PeloponnesianWar(load(built_in()[CORINTH].replace(cities, 'controls = ["Stratus"]')))
    t.war.scenario = t.game.scenario
    t.place("sparta", "sparta", "3G 2H", "lysander").turn_of("sparta")
    assert courses_in(t)[0].plan[0] == Action.of("objective stratus")


@pytest.mark.parametrize(("at_corinth", "fetches"), [("1aN", True), ("1aH", False)])
def test_it_sends_no_lone_leader_where_the_isthmus_is_sure_to_catch_him(at_corinth, fetches):
    t = without_reinforcements(Theatre(CORINTH)).hold("sparta", "cenchreae")
    t.place("sparta", "sparta", leader="lysander").place("piraeus", "alliance", "3N")
    t.place("corinth", "alliance", at_corinth).turn_of("sparta")
    line = Line(t.war)
    marches = line.staff("sparta").survey(line.field, ["cleonae"], None)
    assert any(march.passage.arrives for march in marches if march.army.troops) == fetches


def test_a_march_that_will_hardly_arrive_is_not_among_its_other_courses(monkeypatch):
    t = without_reinforcements(Theatre(THEBES_2P, opening=True)).turn_of("thebes")
    best, *others = courses_in(t)
    assert any(course.plan != (PASS,) for course in others)
    monkeypatch.setattr(council, "_FORLORN", 1.1)
    first, *left = courses_in(t)
    assert (first, [course for course in left if course.plan != (PASS,)]) == (best, [])
