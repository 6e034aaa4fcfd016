from bot.systems.ancients.menus.draft_picture import guide
from renders.battlefield import Arrow
from rules.core import Action
from tests.systems.ancients.battles import ODD, THERMOPYLAE, decisions_of, own_view, position

UNITS = {"D8": ("greeks", "HI", 4), "B6": ("greeks", "AX", 4), "F8": ("persians", "AX", 4)}
ORDERED = "card two-center; order D8; order B6; done orders"


def guide_after(line, focus=None):
    game, state = THERMOPYLAE.game, position("two-center", "rally", units=UNITS)
    before = game.view(state, "greeks")
    for text in filter(None, line.split(";")):
        game.rehearse(state, Action.of(text))
    return guide(before, game.view(state, "greeks"), focus)


def test_the_hand_is_the_picture_while_a_card_is_chosen():
    view = own_view(THERMOPYLAE, position("rally"))
    assert guide_after("") is None
    assert THERMOPYLAE.draw_draft(view, view, None) == THERMOPYLAE.draw_hand(view)


def test_the_pieces_that_can_be_ordered_are_marked():
    assert set(guide_after("card two-center").open) == {"D8", "B6"}


def test_a_units_reach_and_targets_are_marked_with_their_dice():
    marked = guide_after(ORDERED, "D8")
    assert set(marked.open) == {"C8", "C9", "D7", "D9", "E8", "E9"}
    assert marked.targets == {"F8": 5}


def test_hexes_that_cost_a_unit_its_battle_are_told_apart():
    marked = guide_after(ORDERED, "B6")
    assert "B7" in marked.open
    assert "B8" in marked.spent


def test_a_finished_draft_shows_its_moves_and_its_attack():
    marks = guide_after(f"{ORDERED}; move D8 E8; done moves; attack E8 F8").marks
    assert marks.paths == [(Arrow.MOVE, ("D8", "E8"))]
    assert marks.blows == [(Arrow.ATTACK, "E8", "F8")]


def test_every_question_has_a_picture():
    for system in THERMOPYLAE, ODD:
        for state in decisions_of(system, (1,), each=1):
            view = own_view(system, state)
            assert system.draw_draft(view, view, None).alt.startswith(("Your draft", "Your hand"))
