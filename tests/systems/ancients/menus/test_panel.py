import pytest

from bot.chat.markup import MESSAGE_LIMIT
from bot.table.menus import Folder
from rules.ancients.model.state import Stage
from rules.core import Action
from tests.systems.ancients.battles import (
    BEASTS,
    ODD,
    THERMOPYLAE,
    choices_in,
    decisions_of,
    own_view,
    play,
    play_to_the_end,
    position,
)

SEEDS = (1, 2, 3)


def menu_at(system, state):
    return system.menu(own_view(system, state), system.game.decision(state))


def choices_of(menu):
    return [*menu.buttons, *(choice for picker in menu.pickers for choice in choices_in(picker))]


@pytest.mark.parametrize("system", [THERMOPYLAE, ODD, BEASTS], ids=lambda system: system.id)
def test_every_legal_action_is_one_tap_within_the_limits(system):
    for state in decisions_of(system, SEEDS):
        menu, legal = menu_at(system, state), system.game.decision(state).actions
        assert {c.actions[0] for c in choices_of(menu) if len(c.actions) == 1} == set(
            map(str, legal)
        )
        assert len(menu.pickers) <= 3
        assert len(menu.buttons) <= 5
        assert len(menu.text) < MESSAGE_LIMIT // 2
        for picker in menu.pickers:
            assert 1 <= len(picker.placeholder) <= 150
            assert picker.most >= 1
            if picker.most > 1:
                assert len(picker.entries) <= 25
                assert not any(isinstance(entry, Folder) for entry in picker.entries)
        assert all(1 <= len(c.label) <= 80 and len(c.detail) <= 100 for c in choices_of(menu))


@pytest.mark.parametrize("system", [THERMOPYLAE, ODD, BEASTS], ids=lambda system: system.id)
def test_every_action_has_a_label_and_a_preview(system):
    for state in decisions_of(system, SEEDS, each=8):
        view = own_view(system, state)
        for action in view.decision.actions[:4]:
            assert system.label(view, action)
            assert "Your draft" in system.preview(view, [action])


def test_the_seeded_games_ask_nearly_every_kind_of_question():
    asked = {
        system.game.decision(state).kind
        for system in (THERMOPYLAE, ODD, BEASTS)
        for state in decisions_of(system, SEEDS)
    }
    assert set(list(Stage)[: list(Stage).index(Stage.DISCARD)]) <= asked


def test_a_whole_game_can_be_played_by_tapping():
    def tap(state, random):
        return random.choice(choices_of(menu_at(THERMOPYLAE, state))).actions

    assert play_to_the_end(THERMOPYLAE, 4, tap).verdict.winners


def test_all_orders_are_picked_in_one_select():
    state = position("three-center")
    play(state, "card three-center")
    (picker,) = menu_at(THERMOPYLAE, state).pickers
    assert (picker.most, picker.then) == (3, ("done orders",))


def test_a_line_can_be_ordered_whole_with_one_button():
    units = dict.fromkeys(("D6", "D7", "D8"), ("greeks", "HI", 4)) | {"H8": ("persians", "MI", 4)}
    state = position("line-command", units=units)
    play(state, "card line-command")
    button = menu_at(THERMOPYLAE, state).buttons[0]
    assert button.actions == ("order D6", "order D7", "order D8", "done orders")


def test_a_move_says_where_it_leads_and_what_it_could_attack():
    units = {"D8": ("greeks", "HI", 4), "F8": ("persians", "AX", 4)}
    state = position("two-center", units=units)
    play(state, "card two-center; order D8; done orders")
    best = menu_at(THERMOPYLAE, state).pickers[0].entries[0]
    assert (best.label, best.detail) == ("To E8", "1 hex north-west · can battle F8 (5 dice)")


def test_nothing_in_a_card_turn_is_played_before_it_is_confirmed():
    for state in decisions_of(THERMOPYLAE, SEEDS):
        if state.stack[-1].stage in (Stage.CARD, Stage.ORDER, Stage.MOVE, Stage.BATTLE):
            assert not any(choice.commits for choice in choices_of(menu_at(THERMOPYLAE, state)))


def test_a_draft_lists_its_steps_and_the_odds_of_its_attack():
    units = {"D8": ("greeks", "HI", 4), "F8": ("persians", "AX", 4)}
    view = own_view(THERMOPYLAE, position("two-center", units=units))
    line = "card two-center; order D8; done orders; move D8 E8; done moves; attack E8 F8"
    text = THERMOPYLAE.preview(view, [Action.of(text) for text in line.split(";")])
    assert "- Move Spartan hoplites D8 → E8" in text
    assert "with 5 dice" in text
    assert "A hit **86.8%**" in text  # 1 − (4/6)⁵
    assert "cannot be undone" in text


def test_first_strike_is_explained_only_to_its_holder():
    holder, other = position("first-strike", "rally"), position("rally")
    for tell in (
        lambda state: menu_at(THERMOPYLAE, state).text,
        lambda state: THERMOPYLAE.hand(own_view(THERMOPYLAE, state)),
    ):
        assert "`/orders`" in tell(holder)
        assert "First Strike" not in tell(other)
