"""A GM's edits."""

import pytest

from rules.core import Change, GameEnded, Refusal, Verdict
from rules.peloponnesian.model import events as e
from rules.peloponnesian.model.terms import North, Segment
from tests.rules.peloponnesian.theatre import CORINTH, THEBES_3P, Theatre


def opened(scenario):
    return Theatre(scenario, opening=True).step()


@pytest.mark.parametrize(
    ("scenario", "edit", "change"),
    [
        (CORINTH, "control|sycion|alliance", "Control of Sicyon|Sparta|the Alliance"),
        (CORINTH, "control|Delphi|neutral", "Control of Delphi|Sparta|nobody"),
        (CORINTH, "rebellion|Elis|Alliance", "Rebellion in Elis|none|for the Alliance"),
        (CORINTH, "ravaged|Elis|YES", "Elis|unravaged|ravaged"),
        (CORINTH, "troops|Megara|2H, 1C (Allied)", "The Spartan force in Megara|1aH|2H 1aC"),
        (CORINTH, "troops|Megara, Alliance|+1aN", "The Alliance force in Megara|none|1aN"),
        (CORINTH, "troops|Gythium|-1N", "The Spartan force in Gythium|2N 1aH|1N 1aH"),
        (CORINTH, "troops|box sparta|1H", "The Spartan force in the Going Home box|none|1H"),
        (CORINTH, "activated|Megara|all", "What Sparta has activated in Megara|none|1aH"),
        (CORINTH, "leader|Lysander|Delphi used", "Lysander|ready in Amphissa|used in Delphi"),
        (CORINTH, "leader|Lysander|box", "Lysander|ready in Amphissa|in the box"),
        (CORINTH, "leader|Cylon|Argos", "Cylon|in the cup|ready in Argos"),
        (CORINTH, "treasury|Sparta|1,200", "Spartan treasury|8,500|1,200"),
        (CORINTH, "treasury|Sparta|−300", "Spartan treasury|8,500|8,200"),
        (CORINTH, "Bellicosity|Sparta|+1", "Spartan Bellicosity|8|9"),
        (CORINTH, "SCI|Sparta|-2", "Spartan SCI|0|-2"),
        (CORINTH, "vp|Alliance|-15", "Alliance VP|0|-15"),
        (CORINTH, "hostages|Sparta|Alliance", "The holder of Spartan hostages|nobody|the Alliance"),
        (CORINTH, "passed|Sparta|yes", "Sparta|still operating|passed"),
        (CORINTH, "reinforcement|Agesilaus|summoned", "Agesilaus|waiting|summoned"),
        (THEBES_3P, "losses|Sparta|3", "The count of Spartan losses in the Peloponnese|0|3"),
        (THEBES_3P, "north||joined", "The standing of Thessaly and Macedon|waiting|joined"),
        (THEBES_3P, "helots|Sparta|new", "The helot revolt|none|new"),
    ],
)
def test_each_field_is_set_and_can_be_set_back(scenario, edit, change):
    t, (field, target, value) = opened(scenario), edit.split("|")
    made = t.edit(field, target, value)
    assert made == Change(*change.split("|"))
    way_back = {"unravaged": "no", "still operating": "no"}.get(made.before, made.before)
    assert t.edit(field, target, way_back) == Change(made.what, made.after, made.before)


@pytest.mark.parametrize(
    ("scenario", "edit", "reason"),
    [
        (CORINTH, "control|Amphissa|Alliance", "take it at once. Move them with “troops”"),
        (CORINTH, "control|Aegina|Sparta", "only carries sea routes"),
        (CORINTH, "control|Elis|Sparta", "already Sparta"),
        (CORINTH, "control|Korinth|Sparta", "Did you mean Corinth"),
        (CORINTH, "rebellion|Elis|Sparta", "in favour of its owner"),
        (CORINTH, "troops|Thebes|1N", "inland"),
        (CORINTH, "troops|Elis|3G", "only in Sparta"),
        (CORINTH, "troops|Megara|-2aH", "more than is there"),
        (CORINTH, "troops|Oeta|1H", "Say whose troops"),
        (CORINTH, "troops|Megara|lots", "not a list of troops"),
        (CORINTH, "leader|Lysander|Thebes", "alone among enemies"),
        (CORINTH, "leader|Conon|Athens", "“reinforcement” first"),
        (CORINTH, "treasury|Sparta|-9000", "below 0"),
        (CORINTH, "treasury|Sparta|1.200", "not a whole number"),
        (CORINTH, "bellicosity|Sparta|13", "above 12"),
        (CORINTH, "hostages|Sparta|Sparta", "its own hostages"),
        (CORINTH, "passed|Alliance|yes", "act for its player"),
        (CORINTH, "reinforcement|Conon|summoned", "only after Agesilaus"),
        (CORINTH, "helots|Sparta|new", "no field called"),
        (THEBES_3P, "troops|Larissa Thebes|1H", "Set “north” to joined first"),
        (THEBES_3P, "troops|Marathon Sparta|1H", "may not enter Attica"),
        (THEBES_3P, "losses|Thebes|1", "only for Sparta and Athens"),
    ],
)
def test_an_impossible_edit_is_refused_with_the_reason(scenario, edit, reason):
    with pytest.raises(Refusal, match=reason):
        opened(scenario).edit(*edit.split("|"))


def test_an_expedition_can_be_changed_only_while_it_is_halted():
    t = opened(CORINTH).do("objective megara; leader ismenias; take all")
    t.edit("troops", "expedition", "+1aH")
    assert str(t.do("march").war.expedition.troops) == "3aH 2aC"
    for edit in (("troops", "expedition", "none"), ("leader", "Ismenias", "cup")):
        with pytest.raises(Refusal, match=r"march.*rewind"):
            t.edit(*edit)


def test_the_pending_decision_is_worked_out_afresh():
    t = opened(CORINTH).do("objective megara; leader ismenias")
    assert "take all" in t.offered
    t.edit("treasury", "alliance", "200")
    assert [text for text in t.offered if text.startswith("take")] == [
        "take 1 allied-hoplites",
        "take 1 allied-cavalry",
    ]
    t = opened(CORINTH).do("objective megara")
    t.edit("leader", "ismenias", "box")
    assert (t.asked, t.step().war.operation) == (None, None)


@pytest.mark.parametrize(
    "edits",
    [
        ["control tegea thebes", "control tegea none", "control tegea athens"],
        ["rebellion elis thebes", "control elis athens", "rebellion elis sparta"],
        ["troops belmina,thebes 2H", "rebellion belmina thebes", "troops belmina,thebes none"],
        ["north north joined", "troops pella,athens 1H", "north north left"],
    ],
)
def test_each_power_s_holdings_follow_every_edit(edits):
    t = opened(THEBES_3P)
    for edit in edits:
        field, target, value = edit.split()
        t.edit(field, target.replace(",", " "), value)
        assert t.game.load(t.game.dump(t.war)).holdings == t.war.holdings


def test_victory_is_tested():
    t = opened(CORINTH)
    t.edit("control", "thebes", "sparta")
    t.edit("control", "corinth", "sparta")
    assert t.events[-1] == GameEnded(Verdict(("sparta",), "two-cities"))


def test_the_gm_chooses_whether_a_change_of_control_sets_off_the_tables():
    t = opened(THEBES_3P)
    t.edit("control", "sicyon", "thebes")
    assert (t.war.losses["sparta"].total, t.war.north) == (0, North.WAITING)
    assert [type(event) for event in t.events] == [e.ControlChanged]
    t.edit("control", "dyme", "thebes", 2, 3, 4, triggers=True)
    assert (t.war.rebels, t.war.north) == ({"tegea": "thebes"}, North.JOINED)


def test_with_triggers_an_edit_brings_what_it_would_in_play():
    t = opened(THEBES_3P)
    t.edit("losses", "sparta", "1", 1, 1, 1, triggers=True)
    assert t.war.rebels == {"leucas": "thebes"}
    t.edit("north", "", "joined", triggers=True)
    assert (t.track("treasury", "thebes"), t.troops("larissa", "thebes")) == (4000, "2aC")
    t.edit("north", "", "left", triggers=True)
    assert (t.troops("larissa", "thebes"), t.box("thebes")) == ("none", "none")
    t = opened(CORINTH)
    t.edit("reinforcement", "agesilaus", "summoned", triggers=True)
    assert (t.track("vp", "sparta"), t.troops("delphi", "sparta")) == (-30, "2H 5aH 1aC")


def test_a_siege_is_lifted_when_its_army_is_taken_away():
    t = Theatre(CORINTH).place("tanagra", "sparta", "1H", "lysander").play(Segment.INVESTMENT)
    t.edit("leader", "lysander", "cup")
    assert (t.war.sieges, t.step(times=2).box("sparta")) == ({}, "1H")


def test_a_house_rule_can_be_amended_in_mid_game():
    t = opened(CORINTH)
    t.game.amend(t.war, "Hostages", "NEVER")
    assert t.war.house_rules["hostages"] == "never"
    with pytest.raises(Refusal, match="Choose from 1991 or 2019"):
        t.game.amend(t.war, "auguries", "maybe")
