"""The revolt tables, the Rebellion Phase and the northern states."""

import pytest

from rules.core.agenda import one_step
from rules.peloponnesian.model import events as e
from rules.peloponnesian.model.state import Losses
from rules.peloponnesian.model.terms import Bar, HelotRevolt, North, Segment
from rules.peloponnesian.revolts.north import join
from tests.rules.peloponnesian.test_examples import HELOT_SPACES
from tests.rules.peloponnesian.theatre import CORINTH, THEBES_2P, THEBES_3P, Theatre

# As the sheet spells them, from 2 to 12.
EVEN = "Elis Lepreum Nemea Prasiae Corone Tegea Orchomenus Asine Mantinea Olympia Corinth"
ODD = "Leucas Stratus Olpae Naupactus Astacus Ambracia Sollum Oeniadae Amphilochia Sycion Mycenae"
ATHENIAN = (
    "Zacynthus Corcyra Olynthus Histiea Eretria Chalcis Carystos Torone Scione Potidaea Amphipolis"
)
ROWS = [
    (fortress, list_die, total, name)
    for fortress, list_die, names in (
        ("dyme", [2], EVEN),
        ("dyme", [5], ODD),
        ("sunium", [], ATHENIAN),
    )
    for total, name in enumerate(names.split(), 2)
]


def storm(t, fortress, *faces):
    return t.place(fortress, "thebes", "1H", "epaminondas").combat(6, *faces)


def with_losses(total, rolls):
    t = Theatre(THEBES_3P)
    t.war.losses["sparta"] = Losses((), total, rolls)
    return t


@pytest.mark.parametrize("scenario", [THEBES_2P, THEBES_3P])
@pytest.mark.parametrize(("fortress", "list_die", "total", "name"), ROWS)
def test_each_row_of_the_tables(scenario, fortress, list_die, total, name):
    t = storm(Theatre(scenario), fortress, *list_die, total // 2, total - total // 2)
    space = t.war.scenario.board.names.exactly(name)
    assert (t.war.rebels, t.war.controller(space)) == ({space: "thebes"}, "thebes")


@pytest.mark.parametrize("loss", range(1, 11))
def test_sparta_rolls_at_its_first_third_fifth_and_seventh_loss(loss):
    faces = (1, 1, 1) if loss in (1, 3, 5, 7) else ()
    t = storm(with_losses(loss - 1, min(loss // 2, 4)), "dyme", *faces)
    assert [(r.loss, r.trigger) for r in t.told(e.RevoltRolled)] == [(loss, "dyme")] * bool(faces)
    assert t.view.revolts["sparta"].losses_to_next_roll == (None if loss >= 7 else 1 + loss % 2)


def test_athens_rolls_at_every_loss_in_attica_but_once_for_each_space():
    t = storm(storm(Theatre(THEBES_3P), "sunium", 1, 1), "decelea", 1, 2)
    assert list(t.war.rebels) == ["zacynthus", "corcyra"]
    t.edit("troops", "sunium thebes", "none")
    assert t.war.controller("sunium") == "athens"
    assert not storm(t, "sunium").told(e.RevoltRolled)


def test_a_loss_outside_the_peloponnese_sets_off_nothing():
    t = storm(Theatre(THEBES_3P), "megara")
    assert (t.war.losses["sparta"].total, t.war.north) == (0, North.WAITING)


def test_a_revolt_can_be_the_loss_that_brings_the_next_roll():
    t = with_losses(1, 1)
    t.war.set_rebels("cyllene", "thebes")
    t.play(Segment.SPREAD, 6, 6, 6, 2, 3, 4, 1, 1, 1)
    assert [(r.loss, r.space) for r in t.told(e.RevoltRolled)] == [(3, "tegea"), (5, "leucas")]
    assert t.war.north is North.WAITING


def test_each_reason_for_a_re_roll():
    t = Theatre(THEBES_2P).hold("thebes", "elis").place("nemea", "athens", "1H")
    t.war.set_rebels("lepreum", "thebes")
    [rolled] = storm(t, "dyme", 2, 1, 1, 1, 2, 2, 2, 3, 4).told(e.RevoltRolled)
    bars = [Bar.NOT_HELD, Bar.IN_REBELLION, Bar.PARTNER_GARRISON, None]
    assert [attempt.bar for attempt in rolled.attempts] == bars


def test_nothing_happens_if_no_space_on_the_list_can_revolt():
    t = Theatre(THEBES_3P)
    for space in t.war.scenario.revolt_tables["athens"].lists[""].values():
        t.place(space, "athens", "1H")
    [rolled] = storm(t, "sunium").told(e.RevoltRolled)
    assert (rolled.attempts, rolled.space) == ((), None)


def test_a_fortress_that_revolts_to_its_besieger_needs_no_storming():
    t = Theatre(THEBES_3P).place("dyme", "thebes", "1H", "pelopidas")
    t.place("tegea", "thebes", "1H", "epaminondas").combat(6, 2, 3, 4, lots=["Dyme"])
    assert [lifted.space for lifted in t.told(e.SiegeLifted)] == ["tegea"]
    assert (t.troops("tegea", "thebes"), t.track("sci", "thebes")) == ("1H", 1)


def test_an_enemy_zone_keeps_a_revolt_alive():
    t = Theatre(THEBES_3P).place("sparta", "sparta", "1C").place("mantinea", "thebes", "1C")
    for space in "tegea", "corone", "elis":
        t.war.set_rebels(space, "thebes")
    assert list(t.play(Segment.SUPPRESSION).war.rebels) == ["tegea", "elis"]


def test_rebellion_never_spreads_to_a_home_space():
    t = Theatre(THEBES_3P)
    t.war.set_rebels("tegea", "thebes")
    [spread] = t.play(Segment.SPREAD, 5).told(e.SpreadRolled)
    assert [roll.space for roll in spread.rolls] == ["mantinea"]


def test_a_helot_revolt_continues_smoulders_and_ends():
    t = Theatre(THEBES_3P).hold("thebes", *HELOT_SPACES).play(Segment.HELOTS)
    t.play(Segment.HELOTS, times=2)
    assert t.track("treasury", "sparta") == 6000 + 58 * 50 - 1000
    t.edit("rebellion", "pylos", "thebes")
    t.edit("troops", "pylos", "none")
    assert t.play(Segment.HELOTS, times=2).war.helots is HelotRevolt.SMOULDERING
    assert not any(revenue.penalty for revenue in t.told(e.RevenueCollected))
    t.edit("troops", "asine", "none")
    assert t.war.helots is HelotRevolt.NONE


def test_in_the_corinthian_war_a_revolt_lasts_until_its_owner_storms_the_space():
    t = Theatre(CORINTH, opening=True).turn_of("alliance")
    t.do("objective elis; leader ismenias; incite", 6)
    assert t.war.controller("elis") == "alliance"
    t = Theatre(CORINTH).place("elis", "sparta", "1H", "lysander")
    t.war.set_rebels("elis", "alliance")
    assert t.combat(6).war.rebels
    assert (t.step(1).war.rebels, t.war.captors) == ({}, {})
    assert t.step().war.segment is Segment.REVENUE


def test_the_northern_states_are_no_objective_until_they_join():
    t = Theatre(THEBES_3P, opening=True).turn_of("thebes")
    assert "objective larissa" not in t.offered
    with one_step(t.war, t.dice):
        join(t.war)
    assert "objective larissa" in t.offered


@pytest.mark.parametrize(("rule", "fresh"), [("at-once", "2aC"), ("next-turn", "none")])
def test_the_house_rule_on_when_northern_troops_march(rule, fresh):
    t = storm(Theatre(THEBES_3P, house_rules={"northern-troops": rule}), "sunium", 1, 1)
    assert str(t.war.forces["larissa"]["thebes"].available) == fresh


@pytest.mark.parametrize("face", range(1, 7))
def test_they_leave_on_three_to_six_and_never_return(face):
    t = storm(Theatre(THEBES_3P), "sunium", 1, 1).play(Segment.TURN_END, face)
    assert t.war.north is (North.LEFT if face >= 3 else North.JOINED)
    assert not storm(t, "decelea", 1, 2).told(e.NorthJoined)


def test_thebes_makes_up_their_losses_from_its_own_troops_and_garrisons_go_home():
    t = Theatre(THEBES_3P).place("thebes", "thebes", "4H 1C").place("delium", "thebes", "1H")
    join(t.war)
    t.place("larissa", "thebes", "1aH").hold("sparta", "dolopia").play(Segment.TURN_END, 3)
    assert t.offered == ["disband 1 hoplites thebes", "disband 1 hoplites delium"]
    t.do("disband 1H delium")
    stacks = {force.space: str(force.troops) for force in t.view.forces}
    assert (stacks, t.war.captors) == ({"thebes": "4H", "sparta": "1H"}, {})
