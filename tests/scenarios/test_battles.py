"""The built-in battles whose set-ups are our own."""

import re
from pathlib import Path

import pytest

from bot.app import LIBRARY
from renders.battlefield import insignia, news, segments
from renders.battlefield.marks import marks_of
from rules.ancients.model.state import Unit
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
