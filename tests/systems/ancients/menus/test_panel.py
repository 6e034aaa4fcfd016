import pytest

from bot.chat.markup import MESSAGE_LIMIT
from bot.table.menus import Folder
from rules.ancients.model.hexes import HEXES
from rules.ancients.model.state import Stage
from rules.core import Action
from rules.core.dice import ScriptedDice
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
        assert {c.actions[0] for c in choices_of(menu)} == set(map(str, legal))
        assert len(menu.pickers) <= 4
        assert len(menu.buttons) <= (3 if len(menu.pickers) == 4 else 5)
        for choice in choices_of(menu):
            last = Action.of(choice.actions[-1])
            if last.verb in ("move", "attack", "fire"):
                assert (choice.origin, choice.place) == last.args[:2]
            elif hexes := [arg for arg in last.args if arg in HEXES]:
                assert choice.place == hexes[0]
        assert len(menu.text) < MESSAGE_LIMIT // 2
        for picker in menu.pickers:
            assert 1 <= len(picker.placeholder) <= 150
            assert picker.most >= 1
            if picker.most > 1:
                assert len(picker.entries) <= 25
                assert not any(isinstance(entry, Folder) for entry in picker.entries)
        assert all(choice.label for choice in choices_of(menu))
        if system is THERMOPYLAE:
            assert all(len(c.label) <= 76 for c in choices_of(menu))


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
    assert best.label == "Spartan hoplites D8 → E8"
    assert best.detail == "1 hex north-west · can battle F8 (5 dice)"


def test_nothing_in_a_card_turn_is_played_before_it_is_confirmed():
    for state in decisions_of(THERMOPYLAE, SEEDS):
        fought = any(order.battles for order in state.orders.values())
        quick = [c for c in choices_of(menu_at(THERMOPYLAE, state)) if c.commits]
        assert not any(text.startswith(("attack", "fire")) for c in quick for text in c.actions)
        if state.stack[-1].stage in (Stage.CARD, Stage.ORDER, Stage.MOVE, Stage.BATTLE):
            assert [c.label for c in quick] in ([], ["End my turn"] * fought)


def test_a_card_that_leaves_no_choice_of_pieces_orders_them_all():
    units = {"D8": ("greeks", "HI", 4), "D7": ("greeks", "HI", 4), "H8": ("persians", "MI", 4)}
    cards = menu_at(THERMOPYLAE, position("two-center", "coordinated-attack", units=units)).pickers[
        0
    ]
    assert [card.actions for card in cards.entries] == [
        ("card two-center", "order D7", "order D8", "done orders"),
        ("card coordinated-attack",),
    ]


def test_each_pieces_moves_and_the_attacks_are_on_one_panel():
    units = dict.fromkeys(("D6", "D7", "D8"), ("greeks", "HI", 4)) | {"E8": ("persians", "MI", 4)}
    state = position("three-center", units=units)
    play(state, "card three-center; order D6; order D7; order D8; done orders")
    menu = menu_at(THERMOPYLAE, state)
    *moves, attacks = menu.pickers
    assert sorted({move.origin for move in each.entries}.pop() for each in moves) == [
        "D6",
        "D7",
        "D8",
    ]
    assert ("done moves", "attack D8 E8") in [attack.actions for attack in attacks.entries]
    assert [(b.label, b.actions) for b in menu.buttons] == [
        ("End my turn", ("done moves", "done battles"))
    ]


def test_an_advance_can_be_chosen_together_with_what_follows_it():
    units = dict.fromkeys(("D7", "D8"), ("greeks", "HI", 4))
    units |= {"E9": ("persians", "MI", 1), "E7": ("persians", "MI", 4)}
    state = position("two-center", units=units)
    play(state, "card two-center; order D7; order D8; done orders; done moves")
    play(state, "attack D8 E9; stand", ScriptedDice([2] * 5))
    offers = {c.actions: c.commits for c in choices_of(menu_at(THERMOPYLAE, state))}
    assert offers == {
        ("advance E9",): True,
        ("advance E9", "attack D7 E7"): False,
        ("advance E9", "done battles"): True,
        ("hold",): True,
        ("hold", "attack D7 E7"): False,
        ("hold", "done battles"): True,
    }


def test_a_draft_lists_its_steps_and_the_odds_of_its_attack():
    units = {"D8": ("greeks", "HI", 4), "F8": ("persians", "AX", 4)}
    view = own_view(THERMOPYLAE, position("two-center", units=units))
    line = "card two-center; order D8; done orders; move D8 E8; done moves; attack E8 F8"
    text = THERMOPYLAE.preview(view, [Action.of(text) for text in line.split(";")])
    assert "- Move D8 → E8" in text
    assert "with 5 dice" in text
    assert "A hit **86.8%**" in text  # 1 − (4/6)⁵
    assert "cannot be undone" in text


def test_first_strike_is_explained_only_to_its_holder():
    holder, other = position("first-strike", "rally"), position("rally")
    for tell in (
        lambda state: menu_at(THERMOPYLAE, state).of_orders,
        lambda state: THERMOPYLAE.hand(own_view(THERMOPYLAE, state)),
    ):
        assert "`/orders`" in tell(holder)
        assert "First Strike" not in tell(other)
