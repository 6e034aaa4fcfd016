from renders.greece.news.gathering import gather_news, homeward
from renders.greece.news.notes import Hop, Way
from rules.peloponnesian.model import events as happened
from rules.peloponnesian.model.state import Operation
from rules.peloponnesian.model.terms import (
    BattleCause,
    BattleKind,
    Cause,
    Contingent,
    Fighter,
    SpreadRoll,
)
from rules.peloponnesian.model.troops import NO_TROOPS, Troops
from tests.renders.greece.wars import capture, march, opening, revolt, seen

ROLL = None  # The map shows outcomes, never dice.


def notes(war, events):
    return [(note.space, note.words, note.power) for note in gather_news(seen(war), events).notes]


def battle(site, winner):
    sides = tuple(
        Fighter((Contingent(power, site, NO_TROOPS, NO_TROOPS),), None, ROLL, (), 0)
        for power in ("thebes", "sparta")
    )
    return happened.BattleFought(site, BattleKind.LAND, BattleCause.ZONE, sides, winner, 1, False)


def interception(space, succeeded):
    return happened.InterceptionTried("sparta", "megara", space, "thebes", "", ROLL, 4, succeeded)


def test_a_battle_bears_the_winners_colour():
    events = [battle("tegea", 1), battle("pegae", 0), battle("argos", None)]
    assert notes(opening(), events) == [
        ("tegea", "Spartan victory", "sparta"),
        ("pegae", "Theban victory", "thebes"),
        ("argos", "Drawn battle", None),
    ]


def test_a_battle_outweighs_the_interception_that_led_to_it():
    events = [interception("pegae", True), battle("pegae", 0)]
    assert notes(opening(), events) == [("pegae", "Theban victory", "thebes")]
    hops = gather_news(seen(opening()), events).hops
    assert hops == (Hop("megara", "pegae", Way.INTERCEPTION, "sparta"),)


def test_failed_interceptions_are_marked_only_when_little_else_is():
    escapes = [interception(space, False) for space in ("pegae", "corinth", "aegina")]
    assert len(notes(opening(), escapes)) == 3
    assert len(notes(opening(), [*escapes, battle("argos", 0)])) == 1


def test_a_space_lost_and_won_back_is_no_news():
    war = opening()
    events = capture(war, "argos")
    assert notes(war, events) == [("argos", "Taken", "thebes")]
    war.set_captor("argos", None)
    events.append(happened.ControlChanged("argos", "thebes", "sparta", Cause.GARRISON_GONE))
    assert notes(war, events) == []


def test_a_revolt_shows_where_it_spread_from_and_a_failed_roll_does_not():
    war = opening()
    war.set_rebels("mantinea", "thebes")
    rolls = tuple(
        SpreadRoll(space, "sparta", ("mantinea",), ROLL, (), 6, space == "tegea", None)
        for space in ("tegea", "orchomenus")
    )
    events = [happened.SpreadRolled(rolls), *revolt(war, "tegea", Cause.SPREAD)]
    assert notes(war, events) == [("tegea", "Revolts", "thebes")]
    assert gather_news(seen(war), events).hops == (Hop("mantinea", "tegea", Way.SPREAD, None),)


def test_a_rebel_space_since_retaken_is_not_marked_as_revolting():
    war = opening()
    assert notes(war, revolt(war, "tegea") + capture(war, "tegea", "sparta")) == []


def test_the_northern_states_join_under_one_tag():
    war = opening()
    north = war.scenario.northern_states
    for space in north.spaces:
        war.set_owner(space, "thebes")
    events = [happened.NorthJoined("thebes", north.spaces, None)]
    events += [happened.ControlChanged(s, None, "thebes", Cause.NORTH) for s in north.spaces]
    news = gather_news(seen(war), events)
    assert [(note.place, note.words) for note in news.notes] == [(north.name, "Join Thebes")]
    assert news.won == set(north.spaces)


def test_a_recap_keeps_every_battle_but_only_the_last_round_of_marches():
    events = [battle("tegea", 0)]
    for space in "plataea", "tanagra", "delium", "chaeronea":
        events += [happened.OperationBegan("thebes", "", "thebes", space), *march("thebes", space)]
    news = gather_news(seen(opening()), events)
    assert news.sites == {"tegea"}
    assert [hop.space for hop in news.hops] == ["tanagra", "delium", "chaeronea"]


def test_an_operation_under_way_shows_its_trail_its_route_and_its_objective():
    war = opening()
    war.operation = Operation(
        "thebes", "pegae", space="siphae", trail=("plataea", "siphae"), route=("pegae",)
    )
    assert notes(war, []) == [("pegae", "Objective", "thebes")]
    assert gather_news(seen(war), []).hops == (
        Hop("plataea", "siphae", Way.MARCH, "thebes"),
        Hop("siphae", "pegae", Way.PLANNED, "thebes"),
    )


def test_each_force_goes_home_to_where_its_kind_of_troops_arrived():
    foot, fleet = Troops(hoplites=3), Troops(ships=1)
    events = [
        happened.SentHome("sparta", "pegae", foot, (), Cause.GOING_HOME),
        happened.SentHome("sparta", "leucas", fleet, (), Cause.GOING_HOME),
        happened.TroopsReturned("thebes", "thebes", Troops(hoplites=9)),
        happened.TroopsReturned("sparta", "sparta", foot),
        happened.TroopsReturned("sparta", "gythium", fleet),
    ]
    assert [hop[:2] for hop in homeward(events)] == [("pegae", "sparta"), ("leucas", "gythium")]
