"""The worked examples, each on the real board."""

from dataclasses import replace

import pytest

from rules.core import Illegal, Verdict
from rules.peloponnesian.model import events as e
from rules.peloponnesian.model.board import Board, Link, LinkKind
from rules.peloponnesian.model.roads import Ways
from rules.peloponnesian.model.state import Posting
from rules.peloponnesian.model.terms import Bar, Duty, North, Repulse, Segment
from rules.peloponnesian.model.troops import read_troops
from rules.peloponnesian.operations.routes import roads, travel
from scenarios.peloponnesian.board import greece
from tests.rules.peloponnesian.theatre import CORINTH, THEBES_3P, Theatre

HELOT_SPACES = ("pylos", "asine", "corone", "prasiae", "epidaurus_limera")


def totals(theatre):
    return [[side.total for side in battle.sides] for battle in theatre.told(e.BattleFought)]


def test_pw_ex_1_turn_order():
    assert Theatre(CORINTH, opening=True).step().war.order == ("alliance", "sparta")
    assert Theatre(THEBES_3P, opening=True).step().war.order == ("athens", "sparta", "thebes")
    t = Theatre(CORINTH)
    t.war.order = ("sparta", "alliance")
    t.play(Segment.LEADERS, 3, 3, 2, 5, lots=["Agesipolis", "Timolaus"])
    assert t.war.posts["timolaus"] == Posting(Duty.READY, "corinth")
    assert t.war.order == ("alliance", "sparta")


def test_pw_ex_2_auguries_and_cause_rebellion():
    t = Theatre(CORINTH, opening=True).place("tegea", "sparta", leader="teleutias")
    t.place("elis", "sparta", leader="agesipolis")
    t.war.tracks["sparta"].treasury = 1000
    t.war.operated, t.war.passed = ("sparta",), ("alliance",)
    t.turn_of("sparta").do("proceed; objective tanagra; leader pausanias; incite", 5, 5)
    assert (t.war.rebels, t.track("treasury", "sparta")) == ({}, 900)
    assert t.duty("pausanias") is Duty.READY
    assert "sparta" not in t.war.passed
    assert "sparta" in t.step().do("proceed", 6).war.passed


def test_pw_ex_3_costs():
    t = Theatre(CORINTH, opening=True).turn_of("sparta")
    t.do("objective thebes; leader lysander; take all")
    assert t.track("treasury", "sparta") == 7500

    def conon_at_piraeus(treasury):
        t = Theatre(CORINTH, opening=True)
        t.war.summoned, t.war.tracks["alliance"].treasury = ("agesilaus",), treasury
        t.turn_of("alliance").do("summon conon; objective sunium; leader conon; take 2aH")
        return t.do("gather piraeus")

    assert conon_at_piraeus(2000).do("take 4 ships").track("treasury", "alliance") == 0
    with pytest.raises(Illegal, match=r"cost 1,600 talents, and you have 1,550.*take 3 ships"):
        conon_at_piraeus(1950).do("take 4 ships")


@pytest.mark.parametrize(
    ("troops", "routes"),
    [("3H", {"ABD"}), ("2H 2N", {"ACD"}), ("3H 2N", {"AEFD"}), ("none", {"ABD", "ACD"})],
)
def test_pw_ex_4_routes(troops, routes):
    kinds = {LinkKind.LAND: "AB BD", LinkKind.SEA: "AC CD", LinkKind.COMBINED: "AE EF FD"}
    board = Board(
        (replace(greece().spaces["corinth"], id=letter) for letter in "ABCDEF"),
        (Link(*pair, kind) for kind, pairs in kinds.items() for pair in pairs.split()),
    )
    ways = Ways(roads(board, travel(read_troops(troops))))
    assert {"".join(route) for route in ways.routes("A", "D")} == routes


def test_pw_ex_5_a_skirmish():
    t = Theatre(CORINTH).place("delphi", "sparta", "2H 4aH 1aC", "lysander")
    t.place("thebes", "alliance", "2aH 2aC").turn_of("sparta").do("proceed")
    t.do("objective cytinium; leader lysander; take all; march; intercept all", 4, 1, 3)
    assert t.troops("cytinium", "sparta") == "1H 4aH 1aC"
    assert not t.told(e.BattleFought)
    assert (t.war.ravaged, t.war.hostages) == (("cytinium",), ())


def test_pw_ex_6_a_skirmish_becomes_a_battle():
    t = Theatre(CORINTH).place("argos", "alliance", "3aH 1aC", "timolaus")
    t.place("tegea", "sparta", "2aH 2aC").turn_of("alliance")
    t.do("objective methydrium; leader timolaus; take all; march; intercept all", 6, 2, 4, 5, 2)
    assert totals(t) == [[6, 3]]
    assert (t.troops("tegea", "sparta"), t.box("sparta")) == ("none", "2aC")
    assert t.track("sci", "alliance", "sparta") == (1, -1)
    assert t.track("vp", "alliance", "sparta") == (10, -15)
    assert not t.war.hostages
    assert t.troops("methydrium", "alliance") == "3aH 1aC"


def test_pw_ex_7_a_leader_alone():
    t = Theatre(CORINTH).place("thebes", "alliance", leader="androclidas")
    t.place("panactum", "alliance", "3aH").place("siphae", "sparta", "1aC")
    t.place("megara", "sparta", "1aC").turn_of("alliance")
    plan = "objective megara; leader androclidas; gather panactum; intercept all"
    t.do(plan, 3, 4, lots=["by Plataea"])
    assert t.duty("androclidas") is Duty.BOX
    assert str(t.war.forces["panactum"]["alliance"].available) == "3aH"
    assert (t.track("treasury", "alliance"), t.war.passed) == (5000, ())


def test_pw_ex_8_spartan_bonus_and_hostages():
    t = Theatre(CORINTH)
    sparta, alliance = (
        ("sparta", "2H 2aH 1aC", "lysander"),
        ("alliance", "1H 4aH 2aC", "iphicrates"),
    )
    t.battle("delphi", sparta, alliance, 2, 5)
    assert totals(t) == [[6, 9]]
    assert (t.box("sparta"), t.duty("lysander")) == ("1aH 1aC", Duty.BOX)
    assert t.track("sci", "alliance", "sparta") == (1, -1)
    assert [(held.holder, held.until) for held in t.view.hostages] == [("alliance", 2)]
    t.place("sparta", "sparta", "1H", "pausanias").turn_of("sparta")
    barred = {s for s in t.war.owners if f"objective {s}" not in t.offered}
    assert barred == {"athens", "piraeus", "decelea", "panactum"}


def test_pw_ex_9_heavy_odds():
    t = Theatre(THEBES_3P)
    t.battle("amphissa", ("thebes", "6H 2C", "epaminondas"), ("sparta", "1H 1C"), 1, 6)
    assert (totals(t), t.box("sparta")) == ([[9, 8]], "1C")
    assert t.track("sci", "thebes", "sparta") == (1, 0)
    assert t.track("vp", "sparta") == -15
    assert [held[:2] for held in t.war.hostages] == [("thebes", "sparta")]


def test_pw_ex_10_equal_totals():
    t = Theatre(CORINTH).battle("delphi", ("alliance", "3aH", "ismenias"), ("sparta", "4aH"), 3, 3)
    assert (totals(t), t.box("sparta")) == ([[4, 4]], "3aH")
    assert t.track("sci", "alliance", "sparta") == (1, -1)
    t = Theatre(CORINTH).battle("delphi", ("alliance", "3aH", "cylon"), ("sparta", "3aH"), 4, 4)
    assert (t.box("alliance"), t.box("sparta"), t.duty("cylon")) == ("2aH", "2aH", Duty.BOX)
    assert not t.told(e.TrackChanged)


def test_pw_ex_11_a_landing():
    conon, teleutias = ("alliance", "4N 2aH", "conon"), ("sparta", "2N 1aN 1aH", "teleutias")
    t = Theatre(CORINTH).battle("eupalium", conon, teleutias, 1, 4, 3, 2)
    assert totals(t) == [[6, 4], [6, 2]]
    assert (t.box("sparta"), t.duty("teleutias")) == ("1aN", Duty.BOX)
    assert t.track("sci", "alliance", "sparta") == (1, -1)
    assert t.track("vp", "alliance", "sparta") == (20, -30)


def test_pw_ex_12_battle_in_sparta():
    t = Theatre(THEBES_3P)
    t.battle("sparta", ("thebes", "8H 2C", "pelopidas"), ("sparta", "3G 1H"), 3, 4, lots=["Hieron"])
    assert (totals(t), t.box("sparta")) == ([[10, 8]], "2H")
    assert t.war.verdict == Verdict(("thebes",), "capital-taken")


def test_pw_ex_13_siege_or_battle():
    def meeting(army, defender=None):
        t = Theatre(CORINTH).place("tanagra", "alliance", "2aH", defender)
        return t.place("tanagra", "sparta", army, "lysander").play(Segment.INVESTMENT)

    assert meeting("7aH").war.sieges == {"tanagra": "sparta"}
    assert not meeting("12aH", "ismenias").war.sieges
    t = meeting("6aH").step(6, 1)
    assert t.troops("tanagra", "sparta") == "6aH"
    assert (t.step().box("sparta"), t.war.controller("tanagra")) == ("6aH", "alliance")


def test_pw_ex_14_a_siege():
    def siege(garrison, *faces):
        t = Theatre(CORINTH).place("corinth", "alliance", garrison)
        t.place("corinth", "sparta", "8aH", "teleutias").combat(*faces)
        assert t.war.ravaged == ("corinth",)
        return t

    t = siege("3aH", 4)
    assert (t.troops("corinth", "alliance"), t.box("alliance")) == ("none", "none")
    assert (t.war.captors, t.track("treasury", "sparta")) == ({"corinth": "sparta"}, 8800)
    assert t.track("sci", "sparta", "alliance") == (1, -1)
    assert t.track("vp", "sparta", "alliance") == (10, -15)
    for t in (siege("3aH", 3), siege("2aH 1aN")):
        assert (t.box("sparta"), t.track("sci", "sparta")) == ("8aH", -2)


def test_pw_ex_15_the_long_walls():
    def before_athens():
        t = Theatre(THEBES_3P).place("decelea", "thebes", "6H 2C", "epaminondas")
        t.war.set_captor("decelea", "thebes")
        t.place("athens", "athens", "3H 1C", "iphicrates").turn_of("thebes")
        return t.do("objective athens; leader epaminondas; take all; march; decline")

    t = before_athens().combat()
    assert [siege.repulse for siege in t.told(e.SiegeResolved)] == [Repulse.LONG_WALLS]
    assert (t.track("sci", "thebes"), t.war.ravaged) == (-2, ("athens",))
    t = before_athens().hold("thebes", "piraeus").combat(2)
    assert t.war.verdict == Verdict(("thebes",), "capital-taken")


def test_pw_ex_16_going_home_in_the_corinthian_war():
    def lysander(face):
        t = Theatre(CORINTH).hold("sparta", "tanagra")
        return t.place("tanagra", "sparta", "1H 5aH 1aC", "lysander").play(Segment.GOING_HOME, face)

    assert lysander(4).troops("tanagra", "sparta") == "2H 5aH 1aC"
    t = lysander(3).do("send 3aH mantinea; send 2aH epidaurus")
    places = ("tanagra", "sparta", "mantinea", "epidaurus")
    assert [t.troops(space, "sparta") for space in places] == ["1H", "1H", "3aH 1aC", "2aH"]

    t = Theatre(CORINTH).hold("sparta", "corinth")
    t.war.box["alliance"] = read_troops("7aH")
    t.play(Segment.REGROUPING).do("send 3aH athens")
    with pytest.raises(Illegal, match="shared evenly, so Thebes can take 2 more"):
        t.do("send 3aH thebes")
    t.do("send 2aH thebes; send 2aH argos")
    assert [t.troops(s, "alliance") for s in ("athens", "thebes", "argos")] == ["3aH", "2aH", "2aH"]


def test_pw_ex_17_first_conquest_in_the_rise_of_thebes():
    t = Theatre(THEBES_3P).place("sicyon", "thebes", "6H", "epaminondas")
    t.place("tegea", "sparta", "1H").war.tracks["thebes"].treasury = 400
    t.combat(6, 4, 3, 4, 3, 5)
    assert t.track("treasury", "thebes") == 2200
    assert (t.troops("larissa", "thebes"), t.troops("magnesia", "thebes")) == ("2aC", "2aH 3aC")
    [rolled] = t.told(e.RevoltRolled)
    attempts = [(attempt.space, attempt.bar) for attempt in rolled.attempts]
    assert attempts == [("tegea", Bar.GARRISONED), ("orchomenus", None)]
    assert (t.war.rebels, t.war.losses["sparta"].total) == ({"orchomenus": "thebes"}, 2)
    t.play(Segment.TURN_END, 3)
    assert (t.war.north, t.war.controller("larissa")) == (North.LEFT, None)
    assert sum(lost.troops.total for lost in t.told(e.TroopsLost)) == 7
    assert (t.troops("sicyon", "thebes"), t.track("treasury", "thebes")) == ("6H", 2200)


def test_pw_ex_18_spread():
    def rising(garrison):
        t = Theatre(THEBES_3P).place("ambracia", "thebes", "1C").place("olpae", "sparta", garrison)
        t.war.set_rebels("amphilochia", "thebes")
        return t.play(Segment.SUPPRESSION)

    t = rising("1H").step(5, 4)
    [spread] = t.told(e.SpreadRolled)
    assert [(r.space, r.revolts) for r in spread.rolls] == [("aetolia", False), ("idomene", True)]
    assert t.war.rebels == {"amphilochia": "thebes", "idomene": "thebes"}
    assert not rising("1C").step().war.rebels


def test_pw_ex_19_helots():
    t = Theatre(THEBES_3P).hold("thebes", *HELOT_SPACES, "elis", "olympia")
    t.place("sparta", "sparta", "3G 1H").play(Segment.HELOTS, times=3)
    assert t.troops("sparta", "sparta") == "3G"
    assert (t.track("treasury", "sparta"), t.track("bellicosity", "sparta")) == (6000 + 2300, 5)


def test_pw_ex_20_end_of_a_corinthian_war_turn():
    t = Theatre(CORINTH).hold("alliance", "elis", "olympia", "pheia", "cyllene")
    spartan, allied = (t.war.controlled(power) for power in ("sparta", "alliance"))
    t.war.ravaged = (
        *spartan[:6],
        "elis",
        "olympia",
        *[s for s in allied if s not in t.war.captors][:9],
    )
    t.war.tracks["sparta"].sci, t.war.tracks["alliance"].sci = 3, -3
    t.war.tracks["alliance"].bellicosity = 3
    t.play(Segment.REVENUE, times=3)
    assert t.track("treasury", "sparta") == 8500 + 1950
    assert t.track("bellicosity", "sparta", "alliance") == (8, 0)
    assert t.war.verdict == Verdict(("sparta",), "surrender")
