from itertools import islice
from random import Random

import pytest

from bot.systems.ancients.danger import warning
from rules.ancients.advice.dangers import dangers
from rules.ancients.advice.remedies import means
from rules.core import Action, RandomDice
from tests.rules.ancients.field import GREEKS, PERSIANS, pass_at
from tests.rules.ancients.games import GAME, melee, stops
from tests.systems.ancients.battles import NASTY, ODD, THERMOPYLAE, steps_of


def warned(field, draft="", seat=GREEKS):
    actions = [Action.of(text) for text in draft.split(";") if text]
    return warning(field.game.view(field.state, seat), seat, actions)


def exposed():
    return pass_at("E8 Leonidas, D8 HI, B9 AX", "F8 MI, H8 MI Xerxes", GREEKS)


@pytest.mark.parametrize("seed", range(3))
def test_nobody_is_warned_at_the_opening(seed):
    game = THERMOPYLAE.game
    state = game.start()
    game.advance(state, None, RandomDice(Random(seed)))
    assert [warning(game.view(state, seat), seat, []) for seat in state.hands] == ["", ""]


def test_a_warning_gives_the_stake_the_chance_the_cause_and_a_card_that_helps():
    assert warned(exposed()) == (
        "⚠️ **You could lose Leonidas next turn** (about 50%): Immortals F8 can reach him at E8."
        " You could move Leonidas E8 onto a unit or strike at Immortals F8 first"
        " (with Order Two Units Center)."
    )


def test_the_position_is_judged_as_the_draft_leaves_it():
    ordered = "card two-center; order E8 leader; done orders"
    assert "Leonidas" in warned(exposed(), ordered)
    assert warned(exposed(), f"{ordered}; move E8 D8 leader") == ""
    assert "Leonidas" in warned(exposed(), f"{ordered}; done moves; done battles")


def test_a_draft_that_opens_the_camp_is_warned_of():
    field = pass_at("B9 HI, D8 HI", "B11 AX", GREEKS)
    assert warned(field) == ""
    text = warned(field, "card two-right; order B9; done orders; move B9 B8")
    assert "The camp at B9 could be looted next turn" in text
    assert "You could put a unit in B9" in text


def test_the_cure_is_neither_what_the_draft_does_nor_a_card_that_only_undoes_it():
    field = pass_at("C8 Leonidas, E7 HI, B9 AX", "F8 MI, H8 MI Xerxes", GREEKS)
    draft = "card two-center; order C8 leader; order E7; done orders; move C8 E9 leader; move E7 E8"
    assert warned(field, draft).endswith("onto a unit or strike at Immortals F8 first.")
    attacking = f"{draft}; done moves; attack E8 F8"
    assert warned(field, attacking).endswith("You could move Leonidas E9 onto a unit.")


def test_a_draft_that_ends_in_dice_is_judged_before_them():
    field = pass_at("E8 Leonidas, D6 HI, B9 AX", "F8 MI, E7 AX", GREEKS)
    draft = "card two-center; order D6; done orders; done moves; attack D6 E7"
    assert "You could lose Leonidas" in warned(field, draft)


def test_only_a_move_that_lessens_the_danger_is_advised():
    field = pass_at("E8 Leonidas, E3 AX, B9 MI", "F8 MI, E9 MI, G3 LB, H8 MI Xerxes", GREEKS)
    field.state.banners[PERSIANS] = 8
    view = field.game.view(field.state, GREEKS)
    [fatal, *_] = dangers(view, GREEKS)
    both = fatal._replace(onsets=(*fatal.onsets, fatal.onsets[0]._replace(target="E3")))
    assert means(view, view, GREEKS, both).movable == ("E8",)


def test_no_cure_is_offered_that_is_too_late():
    field = exposed().order("D8", "two-center").do("done moves")
    assert warned(field).endswith("It is too late to move out of the way.")


def test_a_leader_who_is_choosing_his_way_out_is_not_told_that_it_is_too_late():
    field = pass_at("E8 Leonidas, B9 AX", "F8 AX, F7 MI, E9 MI, H8 MI Xerxes")
    field.ready("F8 F7 E9", "three-center").do("attack F8 E8", "light light light")
    assert warned(field).endswith("choose the way out with care.")


def test_a_flight_that_gives_the_last_banners_is_warned_of():
    field = pass_at("B7 Leonidas, D8 HI, B9 MI", "C7 AX").attack("C7", "B7", "flag flag flag")
    field.state.banners[PERSIANS] = 8
    assert "This loses the battle" in warned(field, "escape off")


def test_it_is_the_same_whatever_the_enemy_holds():
    spoken = 0
    for seed in range(3):
        state = melee(seed)
        state.banners.update({GREEKS: 13, PERSIANS: 8})
        for stop in islice(stops(state, seed), 0, 60, 10):
            for seat in stop.hands:
                view = GAME.view(stop, seat)
                other = GAME.view(GAME.imagine(view, Random(seed)), seat)
                text = warning(view, seat, [])
                assert text == warning(other, seat, [])
                assert all(line.startswith("⚠️ ") for line in text.splitlines())
                spoken += bool(text)
    assert spoken > 5


def test_any_draft_in_any_scenario_can_be_judged_and_names_stay_text():
    game = ODD.game
    texts = [
        warning(game.view(step.before, asked.seat), asked.seat, [step.action])
        for step in steps_of(ODD, 1)[::-1][:240:4]
        if (asked := game.decision(step.before))
    ]
    assert any(texts)
    assert not any(NASTY in text for text in texts)
