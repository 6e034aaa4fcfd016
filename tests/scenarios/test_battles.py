"""The built-in battles whose set-ups are our own."""

import re
from pathlib import Path

import pytest

from bot.app import LIBRARY
from bot.systems.ancients.narration.news import every
from renders.battlefield import insignia, news, segments
from renders.battlefield.marks import marks_of
from rules.ancients.model import events as ev
from rules.ancients.model.state import Unit
from rules.core.selfplay import play_out, strategist
from tests.systems.ancients.battles import turns_of

BATTLES = "first-blood", "marathon", "plataea", "nemea", "coronea", "leuctra", "mantinea"
FIGURES = (Path(__file__).parents[2] / "docs" / "figures.md").read_text("utf-8")

every_battle = pytest.mark.parametrize("name", BATTLES)


@every_battle
def test_a_random_game_ends_with_its_epilogue_and_its_pieces_are_drawn(name):
    system = LIBRARY.load(LIBRARY.built_in[name])
    last = turns_of(system, 1)[-1]
    end, armies = last.after, system.game.scenario.armies
    assert end.verdict
    assert set(end.scenario.epilogues) == {*armies, "nobody"}

    # The ground is left out, since painting a new field takes seconds.
    marks = marks_of(last.events)
    camera = segments.camera_for(end, marks, news.of(end, last.events))
    assert segments.stage_for(end, camera, marks).shields
    for seat, army in armies.items():
        groups = set(army.units.values())
        assert len({insignia.of(end, Unit(seat, code, 1)) for code in groups}) == len(groups)


@every_battle
def test_the_picker_gives_the_documented_balance_and_it_is_even(name):
    wins = LIBRARY.listing(LIBRARY.built_in[name]).wins
    [row] = re.findall(rf"^\| `{name}` \| ([A-Z].*?) \|", FIGURES, re.MULTILINE)
    assert {side: int(n) for side, n in re.findall(r"(\w+) (\d+) \(", row)} == wins
    assert all(40 <= share <= 60 for share in wins.values())


@pytest.mark.parametrize("seed", range(4))
def test_the_lesson_lasts_a_whole_hand_and_has_moves_dice_and_flags(seed):
    game = LIBRARY.load(LIBRARY.built_in["first-blood"]).game
    players = {seat.id: strategist for seat in game.seats}
    events = [e for _, told in play_out(game, game.start(), seed, players) for e in told]
    for seat in players:
        assert sum(event.seat == seat for event in every(events, ev.CardPlayed)) >= 4
    assert {ev.Motion.MOVE, ev.Motion.RETREAT} <= {e.motion for e in every(events, ev.UnitMoved)}
