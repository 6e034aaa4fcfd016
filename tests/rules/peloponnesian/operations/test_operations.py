"""Taking turns, marching and intercepting, beyond the worked examples."""

import pytest

from rules.core import Action
from rules.peloponnesian.model import events as e
from rules.peloponnesian.model.state import Hostages, Posting
from rules.peloponnesian.model.terms import Duty, Ending, PassReason, Segment
from rules.peloponnesian.model.troops import read_troops
from tests.rules.peloponnesian.theatre import CORINTH, THEBES_2P, THEBES_3P, Theatre


def route(t):
    return t.told(e.RouteChosen)[-1].route


def test_agesilaus_costs_thirty_vp_and_lets_conon_come():
    t = Theatre(CORINTH, opening=True).step()
    assert "summon conon" not in t.offered
    t.do("objective thebes; leader ismenias; march").step().do("summon agesilaos")
    assert t.troops("delphi", "sparta") == "2H 5aH 1aC"
    assert "summon agesilaus" not in t.offered
    t.do("pass").step().do("summon conon", 1)
    assert (t.troops("athens", "alliance"), t.troops("piraeus", "alliance")) == ("1H 1C 2aH", "4N")
    assert t.track("vp", "sparta", "alliance") == (-30, -15)


def test_conons_ships_go_to_other_ports_if_piraeus_is_lost():
    t = Theatre(CORINTH, opening=True).hold("sparta", "piraeus")
    t.war.summoned = ("agesilaus",)
    t.turn_of("alliance").do("summon conon")
    assert [t.war.troops(port, "alliance").ships for port in ("corinth", "argos")] == [2, 2]


def test_a_leader_whose_city_is_lost_is_set_aside():
    t = Theatre(CORINTH).hold("sparta", "corinth")
    t.play(Segment.LEADERS, lots=["Timolaus"])
    assert (t.duty("timolaus"), t.duty("ismenias")) == (Duty.ASIDE, Duty.READY)


def test_theban_leaders_appear_in_boeotia_while_thebes_is_held():
    t = Theatre(THEBES_3P).hold("sparta", "thebes").play(Segment.LEADERS)
    assert len(t.offered) == 5
    assert t.do("station tanagra").war.posts["epaminondas"] == Posting(Duty.READY, "tanagra")


def test_a_power_that_can_afford_nobody_must_pass():
    t = Theatre(CORINTH, opening=True)
    t.war.tracks["alliance"].treasury = 199
    assert t.step().told(e.Passed) == [e.Passed("alliance", PassReason.NO_TROOPS)]


@pytest.mark.parametrize(("rule", "good"), [("1991", True), ("2019", False)])
def test_the_house_rule_on_auguries(rule, good):
    t = Theatre(CORINTH, opening=True, house_rules={"auguries": rule})
    t.war.operated = ("sparta",)
    assert t.turn_of("sparta").do("proceed", 5).told(e.AuguriesTaken)[0].good == good


@pytest.mark.parametrize(("rule", "sci"), [("2", -2), ("1", -1)])
def test_the_house_rule_on_failed_sieges(rule, sci):
    t = Theatre(CORINTH, house_rules={"failed-siege": rule})
    assert t.place("tanagra", "sparta", "1H", "teleutias").combat(1).track("sci", "sparta") == sci


@pytest.mark.parametrize(
    ("rule", "turn", "freed"),
    [("next-turn", 1, False), ("next-turn", 2, True), ("never", 2, False)],
)
def test_the_house_rule_on_hostages(rule, turn, freed):
    t = Theatre(CORINTH, house_rules={"hostages": rule})
    t.war.turn, t.war.hostages = turn, (Hostages("alliance", "sparta", 1),)
    assert (not t.play(Segment.TURN_END).war.hostages) == freed


def test_ships_cross_the_isthmus_only_when_both_ends_are_held():
    def voyage(t):
        t.place("corinth", "alliance", "1aN", "timolaus").turn_of("alliance")
        return route(t.do("objective cenchreae; leader timolaus; take all; march"))

    assert voyage(Theatre(CORINTH)) == ("corinth", "cenchreae")
    t = Theatre(CORINTH)
    t.war.set_rebels("cenchreae", "sparta")
    assert len(voyage(t)) == 1 + 23


def test_naupactus_is_closed_to_a_power_that_does_not_hold_it():
    def march(objective):
        t = Theatre(CORINTH).place("eupalium", "sparta", "1H", "lysander").turn_of("sparta")
        return route(t.do(f"proceed; objective {objective}; leader lysander; take all; march"))

    assert "naupactus" not in march("panormus")
    assert march("naupactus") == ("eupalium", "naupactus")


def test_an_operation_with_no_route_ends_where_it_stands():
    t = (
        Theatre(CORINTH, opening=True)
        .step()
        .do("objective chalcis; leader ismenias; take all; march")
    )
    assert t.told(e.OperationEnded)[0].ending is Ending.NO_ROUTE
    assert (t.duty("ismenias"), t.view.spaces["thebes"].forces[0].available.total) == (Duty.USED, 0)


def test_after_losing_a_ship_the_surplus_is_left_behind():
    t = Theatre(THEBES_3P).place("sollium", "sparta", "1H 1C 2N", "isidas")
    t.place("leucas", "thebes", "1H").turn_of("sparta")
    t.do("objective corcyra; leader isidas; take all; march", lots=["by Leucas"])
    t.do("intercept all", 4, 1, 2)
    assert t.game.upsets(t.events, "sparta")
    assert not t.game.upsets(t.events, "thebes")
    assert t.offered == ["leave 1 hoplites", "leave 1 cavalry"]
    t.do("leave 1 cavalry")
    assert (t.troops("leucas", "sparta"), t.troops("corcyra", "sparta")) == ("1C", "1H 1N")


def test_a_defender_is_asked_once_for_a_whole_leg():
    t = Theatre(CORINTH, opening=True).step()
    t.do("objective sparta; leader ismenias; take all; march")
    assert len({threat.space for threat in t.view.threats}) > 1
    assert t.do("decline").told(e.OperationEnded)[0].space == "sparta"


def test_interception_across_the_isthmus_needs_no_roll():
    t = Theatre(CORINTH).place("corinth", "alliance", "1aH")
    t.place("epidaurus", "sparta", "2H", "lysander").turn_of("sparta")
    t.do("proceed; objective cenchreae; leader lysander; take all; march; intercept all", 2, 2)
    assert [(tried.roll, tried.succeeded) for tried in t.told(e.InterceptionTried)] == [
        (None, True)
    ]


def test_no_enemy_zone_reaches_inside_the_long_walls():
    t = Theatre(CORINTH).place("panactum", "sparta", "1aC").place("epidaurus", "sparta", "1aN")
    covered = [s for s in ("athens", "piraeus", "plataea", "megara") if t.view.covering(s)]
    assert covered == ["plataea", "megara"]


def test_forces_in_each_others_zone_fight_without_moving():
    t = Theatre(CORINTH).place("siphae", "sparta", "1aH").place("plataea", "alliance", "1aH 1aC")
    [battle] = t.combat(6, 1).told(e.BattleFought)
    assert (battle.site, t.troops("plataea", "alliance")) == ("siphae", "1aH 1aC")
    assert "siphae" not in t.war.forces


@pytest.mark.parametrize(
    ("site", "ships_leader", "army_leader", "leaves"),
    [
        ("thermopylae", None, "lysander", "alliance"),
        ("delium", None, "lysander", "sparta"),
        ("eupalium", "cylon", "lysander", "alliance"),
        ("delium", None, None, "sparta"),
    ],
)
def test_who_gives_way_when_ships_meet_an_army(site, ships_leader, army_leader, leaves):
    t = Theatre(CORINTH)
    t.battle(site, ("alliance", "1aN", ships_leader), ("sparta", "1H", army_leader))
    assert list(t.war.box) == [leaves]


def test_partners_defend_together_and_lose_by_turns():
    t = Theatre(THEBES_2P).place("amphissa", "athens", "3H")
    t.battle("amphissa", ("thebes", "6H", "epaminondas"), ("sparta", "2H"), 2, 2)
    assert (t.box("athens"), t.box("sparta")) == ("1H", "1H")
    assert t.track("sci", "thebes", "sparta", "athens") == (1, -1, -1)


def test_partners_are_never_asked_about_each_other():
    t = Theatre(THEBES_3P, opening=True).step()
    t.do("objective megara; leader iphicrates; take all; march")
    assert t.asked.seat == "thebes"
    t.do("decline")
    assert (t.war.ravaged, t.war.controller("megara")) == ((), "sparta")


def test_with_three_players_each_partner_keeps_out_of_the_others_home_region():
    assert "objective sparta" in Theatre(THEBES_2P, opening=True).step().offered
    assert "objective sparta" not in Theatre(THEBES_3P, opening=True).step().offered
    t = Theatre(THEBES_3P).place("megara", "sparta", "1H", "isidas").turn_of("sparta")
    assert "panactum" not in route(t.do("objective tanagra; leader isidas; take all; march"))


def test_an_attack_makes_partners_enemies_until_the_turn_ends():
    t = Theatre(THEBES_3P).place("athens", "athens", "1H", "iphicrates").turn_of("athens")
    t.do("attack megara; leader iphicrates; take all; march").combat(6)
    assert t.view.hostile("athens", "sparta")
    t.play(Segment.TURN_END)
    assert (t.war.feud, t.war.controller("megara")) == (False, "athens")


def test_spartan_ships_fall_back_on_piraeus_and_homeless_troops_are_lost():
    t = Theatre(THEBES_2P).hold("thebes", "gythium")
    t.war.box["sparta"] = read_troops("2N")
    assert t.play(Segment.REGROUPING).troops("piraeus", "sparta") == "2N"
    t = Theatre(THEBES_2P).hold("thebes", "piraeus")
    t.war.box["athens"] = read_troops("2N")
    assert [str(lost.troops) for lost in t.play(Segment.REGROUPING).told(e.TroopsLost)] == ["2N"]


def test_a_rehearsal_plans_past_lots_and_interceptions_and_stops_at_a_die():
    t = Theatre(CORINTH, opening=True).step()
    plan = [
        "objective sparta",
        "leader ismenias",
        "take all",
        "gather corinth",
        "take 3 allied-hoplites",
        "march",
    ]
    war = t.game.copy(t.war)
    assert [t.game.rehearse(war, Action.of(text)) for text in plan] == [True] * 5 + [False]
    assert str(war.troops("sparta", "alliance")) == "5aH 2aC"
    plan = ["objective elis", "leader ismenias", "incite"]
    assert [t.game.rehearse(t.war, Action.of(text)) for text in plan] == [True, True, False]
    assert t.view.decision is None


def test_a_ship_lost_at_an_assembly_space_does_not_maroon_the_whole_expedition():
    t = Theatre(THEBES_3P).place("sollium", "sparta", "1H 1C 2N", "isidas")
    t.place("leucas", "sparta", "1H").place("ithaca", "thebes", "1N").turn_of("sparta")
    t.do("objective corcyra; leader isidas; take all; gather leucas")
    t.do("intercept leucas; decline", 4, 1, 2).do("take all; march")
    assert t.offered == ["leave 1 hoplites", "leave 2 hoplites", "leave 1 cavalry"]
    t.do("leave 2 hoplites; decline")
    assert (t.troops("leucas", "sparta"), t.troops("corcyra", "sparta")) == ("2H", "1C 1N")
