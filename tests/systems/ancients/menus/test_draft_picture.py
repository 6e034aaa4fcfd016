import re

import pytest

from bot.systems.ancients.menus.draft_picture import guide
from bot.table.menus import Mark
from bot.table.system import Sketch
from renders.battlefield import Arrow, drafts
from rules.core import Action
from tests.systems.ancients.battles import (
    BEASTS,
    ODD,
    THERMOPYLAE,
    decisions_of,
    own_view,
    position,
)

UNITS = {"D8": ("greeks", "HI", 4), "B6": ("greeks", "AX", 4), "F8": ("persians", "AX", 4)}
ORDERED = "card two-center; order D8; order B6; done orders"


def sketch_of(system, view, trails=()):
    if view.decision is None or view.decision.seat != view.seat:
        return Sketch(view, trails)
    menu = system.menu(view, view.decision)
    listed = [*menu.buttons, *(entry for picker in menu.pickers for entry in picker.entries[:25])]
    marks = [
        Mark(e.number, e.place, getattr(e, "origin", None)) for e in listed if e.number and e.place
    ]
    words = " ".join([menu.text, *(f"{entry.label} {entry.detail}" for entry in listed)])
    return Sketch(view, trails, marks, words)


def sketch_after(line):
    game, state = THERMOPYLAE.game, position("two-center", "rally", units=UNITS)
    before, actions = game.view(state, "greeks"), [Action.of(t) for t in line.split(";") if t]
    for action in actions:
        game.rehearse(state, action)
    return sketch_of(THERMOPYLAE, game.view(state, "greeks"), THERMOPYLAE.trails(before, actions))


def test_the_hand_is_the_picture_while_a_card_is_chosen_and_is_numbered_as_the_list():
    sketch = sketch_after("")
    alt = THERMOPYLAE.draw_draft(sketch).alt
    assert "The field" not in alt
    for card in THERMOPYLAE.menu(sketch.view, sketch.view.decision).pickers[0].entries:
        assert f"{card.number}. {card.label}" in alt


def test_the_field_joins_the_hand_when_a_warning_names_a_hex():
    warned = Sketch(sketch_after("").view, text="⚠️ Levies F8 can reach D8.")
    assert "The field" in THERMOPYLAE.draw_draft(warned).alt
    assert guide(warned).marks.named == {"F8", "D8"}


def test_the_pieces_that_can_be_ordered_are_numbered():
    assert {each.at for each in guide(sketch_after("card two-center")).numbered} == {"D8", "B6"}


def test_hexes_that_cost_a_unit_its_battle_are_told_apart():
    marked = guide(sketch_after(ORDERED))
    assert {"B7", "B8", "E8"} <= {each.at for each in marked.numbered}
    assert "B8" in marked.spent
    assert not {"B7", "E8"} & {*marked.spent}


def test_a_finished_draft_shows_its_moves_and_its_attack():
    marks = guide(sketch_after(f"{ORDERED}; move D8 E8; done moves; attack E8 F8")).marks
    assert marks.paths == [(Arrow.MOVE, ("D8", "E8"))]
    assert marks.blows == [(Arrow.ATTACK, "E8", "F8")]


@pytest.mark.parametrize("system", [THERMOPYLAE, ODD, BEASTS], ids=lambda system: system.id)
def test_every_picture_labels_each_hex_that_its_panel_names_and_gives_it_one_number(system):
    for state in decisions_of(system, (1,), each=2):
        sketch = sketch_of(system, own_view(system, state))
        pointed = guide(sketch)
        stage = drafts.stage_for(sketch.view, camera := drafts.camera_for(pointed), pointed)
        named = set(re.findall(r"\b[A-I]\d+\b", sketch.text))
        assert named <= set(stage.names) & set(camera.hexes())
        numbers = {(mark.number, mark.place) for mark in sketch.marks}
        assert len(stage.badges) == len(dict(numbers)) == len({place for _, place in numbers})
        assert system.draw_draft(sketch).alt.startswith(("Your draft", "Your hand"))
