from dataclasses import replace

import pytest

from renders.greece import draw_draft, draw_segment
from renders.greece.scenes.framing import CLOSEST, WIDE, frame
from renders.greece.scenes.placing import within
from renders.picture import LONGEST_ALT
from rules.core import Edit, GameEnded, NoDice, SegmentEnded, Verdict
from rules.peloponnesian.model import events as happened
from rules.peloponnesian.model.terms import Ending, PassReason
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.sequence.home_front import adjust_bellicosity, collect_revenue
from tests.renders.greece.wars import (
    SCENARIOS,
    capture,
    changed,
    game,
    image,
    march,
    opening,
    passage,
    seen,
    segments,
)

ENDED = SegmentEnded(1, "Theban operation")


def operation(war, *route):
    army = Troops(hoplites=1)
    arrived = happened.OperationEnded(
        "thebes", "pelopidas", route[-1], route[-1], army, Ending.ARRIVED
    )
    return seen(war), [*march(*route), arrived, ENDED], seen(war)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_segment_of_a_game_has_a_low_light_picture(scenario):
    for segment in segments(scenario):
        picture = draw_segment(*segment)
        assert image(picture).width == 800
        assert image(picture).height <= 500 or picture.filename == "spread.jpg"
        assert len(picture.data) < 150_000
        assert len(picture.alt) <= LONGEST_ALT
        assert "Turn" in picture.alt


def test_a_march_is_headed_by_who_went_where():
    alt = draw_segment(*operation(opening(), "plataea", "siphae", "pegae")).alt
    assert "Pelopidas marches on Pegae. Thebes marched from Plataea to Pegae." in alt
    assert "Pegae (At the walls)" in alt


def test_of_several_conquests_a_capital_leads_and_none_is_left_out():
    war = opening()
    before = seen(war.copy())
    events = [event for s in ("olynthus", "sparta", "leucas") for event in capture(war, s)]
    alt = draw_segment(before, [*events, ENDED], seen(war)).alt
    assert "Thebes takes Sparta and 2 more." in alt
    assert "Sparta (Taken), Olynthus (Taken), Leucas (Taken)" in alt


def test_a_window_draws_back_only_as_far_as_a_space_is_worth():
    def shows(window, space):
        return within(window.at(space), window.inside(20))

    near = frame(800, 300, 400, (["thebes", "plataea"], WIDE), (["sparta"], CLOSEST))
    assert (near.scale, shows(near, "plataea"), shows(near, "sparta")) == (CLOSEST, True, False)
    far = frame(800, 300, 400, (["thebes", "sparta", "pella"], WIDE))
    assert (far.scale, shows(far, "sparta"), shows(far, "pella")) == (WIDE, True, False)


@pytest.mark.parametrize(
    ("happen", "said"),
    [
        (collect_revenue, "Thebes: Talents 2,500 → 2,950 (50 a space)."),
        (adjust_bellicosity, "Sparta: Bellicosity 7 → 4 (Confidence −3)."),
    ],
)
def test_a_routine_segment_shows_the_figures_that_moved(happen, said):
    war = opening()
    war.tracks["sparta"].sci = -3
    picture = draw_segment(*passage(war, happen))
    assert said in picture.alt
    assert image(picture).height < 180


def test_a_pass_shows_why_and_how_near_each_side_is_to_winning():
    war = opening("corinthian-war")
    capture(war, "corinth", "sparta")
    events = [happened.Passed("sparta", PassReason.AUGURIES), SegmentEnded(1, "Sparta passes")]
    alt = draw_segment(seen(war), events, seen(war)).alt
    assert "Sparta passes: bad omens" in alt
    assert "To win: 1 of 2 (Hold two of the four allied cities)" in alt


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (Edit("treasury", "Thebes", "9000"), "Talents 2,500 → 9,000"),
        (Edit("ravaged", "Tegea", "yes"), "Tegea (Ravaged)"),
        (Edit("control", "Elis", "Athens"), "Elis (Now Athenian)"),
        (Edit("leader", "Pelopidas", "Delphi"), "Delphi (Forces changed)"),
    ],
)
def test_an_edit_is_shown_even_if_it_leaves_no_event(edit, said):
    war = opening()
    before = seen(war.copy())
    _, events = game("thebes-3p").edit(war, edit, NoDice())
    alt = draw_segment(before, events, seen(war), "The GM’s edit").alt
    assert "The GM’s edit" in alt
    assert said in alt


def test_the_end_of_the_war_is_not_taken_for_an_edit():
    war = opening()
    before = seen(replace(war.copy(), ravaged=("tegea",)))
    ended = GameEnded(Verdict((), "stalemate"))
    assert draw_segment(before, [ended], seen(war)).filename == "figures.jpg"


def test_a_leader_whose_name_the_fonts_lack_goes_by_his_sides():
    def called(name):
        war = opening()
        leaders = war.scenario.leaders
        renamed = {**leaders, "pelopidas": replace(leaders["pelopidas"], name=name)}
        war.scenario = replace(war.scenario, leaders=renamed)
        return draw_segment(*operation(war, "thebes", "plataea")).data

    assert called("佩洛皮达斯") == called("Thebes") != called("Pelopidas")


@pytest.mark.parametrize("space", ["corcyra", "amphipolis", "thyssus", "cape_taenarum"])
def test_every_number_of_a_draft_is_in_sight_however_far_apart(space):
    view, marks = seen(opening()), [(1, "thebes"), (2, "pella"), (3, "gythium")]
    four, five = (draw_draft(view, [*marks, (number, space)]) for number in (4, 5))
    left, top, right, bottom = changed(four, five)
    assert max(right - left, bottom - top) < 40
    assert f"3 Gythium, 4 {view.board.name(space)}." in four.alt
