"""Every ending, reached by legal play from a prepared position."""

import pytest

from rules.core import Verdict
from rules.peloponnesian.model.terms import Segment
from tests.rules.peloponnesian.theatre import CORINTH, THEBES_2P, THEBES_3P, Theatre

both_counts = pytest.mark.parametrize("scenario", [THEBES_2P, THEBES_3P])
BOEOTIA = ("thebes", "plataea", "tanagra", "chaeronea", "siphae", "atalante", "cytinium", "delium")


def march(t, power, leader, start, objective):
    t.place(start, power, "2H", leader).turn_of(power)
    if "proceed" in t.offered:
        t.do("proceed")
    assert t.war.verdict is None
    return t.do(f"objective {objective}; leader {leader}; take 2H; march")


def tire(t, **bellicosity):
    """Let each power's Bellicosity fall by one, to the value given."""
    for power, value in bellicosity.items():
        t.war.tracks[power].bellicosity, t.war.tracks[power].sci = value + 1, -1
    return t.play(Segment.BELLICOSITY, times=2).war.verdict


def test_sparta_takes_two_of_the_four_cities():
    assert march(Theatre(CORINTH), "sparta", "pausanias", "sparta", "argos").war.verdict is None
    t = march(Theatre(CORINTH).hold("sparta", "thebes"), "sparta", "pausanias", "sparta", "argos")
    assert t.war.verdict == Verdict(("sparta",), "two-cities")


def test_the_alliance_takes_sparta():
    t = march(Theatre(CORINTH), "alliance", "cylon", "argos", "sparta")
    assert t.war.verdict == Verdict(("alliance",), "sparta-taken")


@pytest.mark.parametrize(("last", "wins"), [("caryae", True), ("dyme", False)])
def test_the_alliance_takes_twelve_league_spaces(last, wins):
    ten = "elis olympia cyllene pheia lepreum sicyon nemea phlius cleonae mycenae"
    t = Theatre(CORINTH).hold("alliance", *ten.split())
    march(t, "alliance", "iphicrates", "argos", last)
    if not t.war.verdict:
        assert t.combat(6).war.controller(last) == "alliance"
    assert t.war.verdict == (Verdict(("alliance",), "league-broken") if wins else None)


def test_surrender():
    assert tire(Theatre(CORINTH), sparta=1) is None
    assert tire(Theatre(CORINTH), sparta=0) == Verdict(("alliance",), "surrender")
    assert tire(Theatre(CORINTH), sparta=0, alliance=0) == Verdict((), "mutual-surrender")
    t = Theatre(CORINTH, house_rules={"surrender": "nobody-wins"})
    assert tire(t, sparta=0) == Verdict((), "surrender")


@both_counts
def test_nobody_surrenders_in_the_rise_of_thebes(scenario):
    assert tire(Theatre(scenario), sparta=0, athens=0) is None


@both_counts
def test_thebes_takes_sparta_and_no_revolt_is_rolled(scenario):
    t = march(Theatre(scenario), "thebes", "epaminondas", "thebes", "sparta")
    assert (t.war.verdict, t.war.rebels) == (Verdict(("thebes",), "capital-taken"), {})


@both_counts
def test_thebes_takes_athens(scenario):
    t = march(
        Theatre(scenario).hold("thebes", "piraeus"), "thebes", "pelopidas", "thebes", "athens"
    )
    assert t.combat(2).war.verdict == Verdict(("thebes",), "capital-taken")


@both_counts
@pytest.mark.parametrize(
    ("treasury", "sparta", "athens", "wins"),
    [(9550, 2, 2, True), (9549, 2, 2, False), (9550, 3, 2, False), (9550, 2, 3, False)],
)
def test_thebes_grows_rich_while_both_rivals_tire(scenario, treasury, sparta, athens, wins):
    t = Theatre(scenario)
    t.war.tracks["thebes"].treasury = treasury
    verdict = tire(t.play(Segment.REVENUE), sparta=sparta, athens=athens)
    assert verdict == (Verdict(("thebes",), "rivals-exhausted") if wins else None)


@pytest.mark.parametrize(
    ("scenario", "in_thebes", "wins"),
    [(THEBES_3P, "sparta", True), (THEBES_3P, "athens", False), (THEBES_2P, "athens", True)],
)
def test_sparta_conquers_the_boeotian_league(scenario, in_thebes, wins):
    t = Theatre(scenario).hold(in_thebes, BOEOTIA[0]).hold("sparta", *BOEOTIA[1:])
    march(t, "sparta", "agesilaus", "amphissa", "delphi")
    assert t.war.verdict == (Verdict(("sparta",), "boeotia-conquered") if wins else None)


def test_sparta_wears_thebes_down():
    won = Verdict(("sparta",), "thebes-exhausted")
    assert tire(Theatre(THEBES_2P), thebes=3) is None
    assert tire(Theatre(THEBES_2P), thebes=2) == won
    assert tire(Theatre(THEBES_3P), thebes=2) is None
    assert tire(Theatre(THEBES_3P, house_rules={"space-limit": "gains"}), thebes=2) == won
    for lost, verdict in ((10, None), (11, won)):
        t = Theatre(THEBES_3P)
        t.hold("thebes", *t.war.scenario.powers["athens"].spaces[-lost:])
        assert tire(t, thebes=2) == verdict


def test_only_the_three_player_game_advises_house_rules():
    advised = {
        s: [r.key for r in Theatre(s).game.house_rules if r.advice] for s in (THEBES_2P, THEBES_3P)
    }
    assert advised == {THEBES_2P: [], THEBES_3P: ["balance", "space-limit"]}


@pytest.mark.parametrize(("thebes", "sparta", "wins"), [(4, 2, True), (5, 2, False), (4, 3, False)])
def test_athens_takes_the_border_while_both_rivals_tire(thebes, sparta, wins):
    t = Theatre(THEBES_3P).hold("athens", "tanagra", "plataea")
    assert tire(t, thebes=thebes, sparta=sparta) is None
    march(t, "athens", "iphicrates", "athens", "delium")
    assert t.war.verdict == (Verdict(("athens",), "athens-restored") if wins else None)


@pytest.mark.parametrize(
    ("seat", "spaces", "tired", "level", "condition"),
    [
        ("thebes", (), "sparta", 3, "sparta-shaken"),
        ("sparta", ("delphi", "siphae"), "thebes", 6, "league-split"),
        ("athens", ("delium",), "thebes", 7, "border-won"),
    ],
)
def test_the_house_rule_for_balance_adds_a_way_to_win_for_each(
    seat, spaces, tired, level, condition
):
    def verdict(balance, held, level):
        t = Theatre(THEBES_3P, house_rules=balance).hold(seat, *held)
        return tire(t, **{tired: level})

    fair = {"balance": "fair"}
    assert verdict(fair, spaces, level) == Verdict((seat,), condition)
    assert verdict(fair, spaces, level + 1) is None
    assert not spaces or verdict(fair, spaces[1:], level) is None
    assert verdict({}, spaces, level) is None


def test_a_war_saved_before_there_was_a_house_rule_for_balance_follows_the_sheet():
    t = Theatre(THEBES_3P)
    del t.war.house_rules["balance"]
    assert tire(t, sparta=4) is None


def test_those_who_meet_their_conditions_together_share_the_win():
    t = Theatre(THEBES_3P, house_rules={"space-limit": "gains"})
    t.hold("athens", "tanagra", "plataea", "delium")
    assert tire(t, thebes=2, sparta=2).winners == ("sparta", "athens")


@pytest.mark.parametrize(("scenario", "gainer"), [(CORINTH, "Persia"), (THEBES_3P, "Philip")])
def test_after_three_turns_everyone_loses(scenario, gainer):
    t = Theatre(scenario)
    t.war.turn = 3
    assert t.play(Segment.TURN_END).war.verdict == Verdict((), "stalemate")
    assert gainer in t.war.scenario.epilogue(t.war.verdict)
