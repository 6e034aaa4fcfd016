"""The three scenarios start as their sheet says."""

import csv
from importlib import resources

import pytest

from tests.rules.peloponnesian.theatre import CORINTH, THEBES_2P, THEBES_3P, Theatre

both_counts = pytest.mark.parametrize("scenario", [THEBES_2P, THEBES_3P])


def opening(scenario):
    return Theatre(scenario, opening=True).view


def standing(view):
    return {p.id: (p.spaces, p.treasury, p.bellicosity, p.sci) for p in view.powers.values()}


def forces(view, power):
    stacks = (force for force in view.forces if force.power == power)
    return {force.space: " ".join((str(force.troops), *force.leaders)) for force in stacks}


def held_by(view, power):
    spaces = view.board.spaces.keys() - view.scenario.passages
    return {space for space in spaces if view.war.controller(space) == power}


def ratings(view, power):
    leaders = (leader for leader in view.scenario.leaders.values() if leader.power == power)
    return " ".join(sorted(f"{each.name}:{each.tactics}/{each.strategy}" for each in leaders))


def test_the_corinthian_war():
    view = opening(CORINTH)
    assert standing(view) == {"sparta": (43, 8500, 8, 0), "alliance": (36, 5000, 6, 0)}
    assert (len(view.board.spaces), len(view.board.links)) == (86, 150)
    assert held_by(view, None) == {"thermopylae", "oeta", "aeniania", "aetolia", "dolopia"}
    assert forces(view, "sparta") == {
        "sparta": "1H 3G pausanias",
        "amphissa": "2H 4aH 1aC lysander",
        "mantinea": "2aH 2aC",
        "gythium": "2N 1aH",
        "epidaurus": "1aH 1aN",
        "megara": "1aH",
    }
    assert forces(view, "alliance") == {
        "thebes": "2aH 2aC ismenias",
        "athens": "1H 1C",
        "corinth": "3aH 1aN",
        "argos": "2aH 1aN",
        "heraclea": "2aH 1aC",
        "pharsalus": "1aC",
    }
    assert ratings(view, "sparta") == (
        "Agesilaus:2/2 Agesipolis:1/1 Aristodemus:1/1 Lysander:2/2 Pausanias:1/-1 Teleutias:0/0"
    )
    assert ratings(view, "alliance") == (
        "Androclidas:1/1 Conon:2/1 Cylon:0/2 Iphicrates:2/1 Ismenias:1/0 Timolaus:0/1"
    )


def test_sparta_holds_the_red_spaces_less_the_exceptions_and_all_achaea():
    view = opening(CORINTH)
    spaces = [space for space in view.board.spaces.values() if not space.passage_only]
    table = resources.files("scenarios").joinpath("boards/greece-spaces.csv").read_text("utf-8")
    colours = {row["id"]: row["league"] for row in csv.DictReader(table.splitlines())}
    red = {space.id for space in spaces if colours[space.id] == "peloponnesian"}
    less = "corinth cenchreae tanagra delium thebes chaeronea cytinium heraclea oeniadae astacus"
    less += " sollium anactorium ambracia"
    also = "teichos dyme patrae panormus erineus aegitium amphissa delphi eupalium"
    assert held_by(view, "sparta") == red - set(less.split()) | set(also.split())

    [twelve] = view.goals[-1].parts
    peloponnese = {space.id for space in spaces if space.in_peloponnese}
    assert set(twelve.requirement.area.spaces) == red & peloponnese - {"corinth"}
    assert (len(twelve.requirement.area.spaces), twelve.spaces) == (32, ("cenchreae",))


@both_counts
def test_the_rise_of_thebes(scenario):
    view = opening(scenario)
    assert standing(view) == {
        "thebes": (9, 2500, 10, 0),
        "sparta": (63, 6000, 7, 0),
        "athens": (23, 3500, 6, 0),
    }
    assert (len(view.board.spaces), len(view.board.links)) == (105, 185)
    north = "dolopia pharsalus larissa magnesia pydna pella macedonia methone"
    assert held_by(view, None) == set(north.split())
    assert forces(view, "thebes") == {
        "thebes": "6H 2C epaminondas",
        "plataea": "2H 1C pelopidas",
        "delium": "1C",
        "tanagra": "1H",
    }
    assert forces(view, "sparta") == {
        "sparta": "5H 3G cleombrotos",
        "heraclea": "1H",
        "gythium": "2N",
        "megara": "1H 1C",
    }
    assert forces(view, "athens") == {"athens": "3H 1C iphicrates", "piraeus": "4N", "scione": "2H"}
    assert ratings(view, "thebes") == (
        "Daiphantos:1/2 Diogeiton:1/0 Epaminondas:2/0 Hypatos:0/2 "
        "Kleomenes:2/1 Malekidas:0/1 Pammenes:1/1 Pelopidas:2/1"
    )
    assert ratings(view, "sparta") == (
        "Agesilaus:2/2 Archidamus:1/-1 Cleombrotos:1/1 Hieron:0/0 Isidas:2/1"
    )
    assert ratings(view, "athens") == "Chabrias:1/2 Iphicrates:2/2 Timotheus:1/1"


def test_with_two_players_one_runs_sparta_and_athens():
    t = Theatre(THEBES_2P, opening=True).step()
    assert [tuple(s) for s in t.game.seats] == [
        ("thebes", "Thebes"),
        ("sparta", "Sparta and Athens"),
    ]
    assert (t.view.asked, t.asked.seat) == ("athens", "sparta")
