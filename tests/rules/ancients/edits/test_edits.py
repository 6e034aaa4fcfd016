"""A GM's changes to the position."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from rules.ancients.model.hexes import HEXES
from rules.ancients.model.state import Fate, Unit
from rules.ancients.model.terrain import Terrain
from rules.core import Change, Edit, RandomDice, Refusal, Verdict
from tests.benchmarks.battle_invariants import check_cards, check_stacking
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, hexes, pass_at
from tests.rules.ancients.games import GAME, decisions, stops


@pytest.fixture
def field():
    return pass_at("D8 HI Leonidas, D9 MI", "E8 AX, H8 MI Xerxes, F9 LC, G5 Mardonius", GREEKS)


@pytest.mark.parametrize("value", ["persians MI", "Persians immortals", "pers medium infantry"])
def test_a_unit_can_be_added(field, value):
    change = field.edit("unit", "g7", value)
    assert change == Change("The unit at G7", "none", "Immortals (Persians, 4 blocks)")
    assert field.state.units["G7"] == Unit(PERSIANS, "MI", 4)


@pytest.mark.parametrize("value", ["C8", "c 8", "to C8"])
def test_a_unit_can_be_moved_with_its_leader(field, value):
    assert field.edit("unit", "D8", value).after == "C8"
    assert (field.blocks("D8"), field.blocks("C8"), field.leader("C8")) == (0, 4, "Leonidas")


@pytest.mark.parametrize("edit", [("unit", "D8", "none"), ("blocks", "D8", "0")])
@pytest.mark.parametrize(("triggers", "banners"), [(False, 0), (True, 2)])
def test_a_removed_unit_scores_only_if_the_gm_says_so(field, edit, triggers, banners):
    field.edit(*edit, triggers)
    assert (field.blocks("D8"), field.leader("D8"), field.banners) == (0, "Leonidas", (0, banners))


@pytest.mark.parametrize(("triggers", "banners"), [(False, 0), (True, 2)])
def test_a_persian_put_in_the_camp_loots_only_if_the_gm_says_so(field, triggers, banners):
    field.edit("unit", "E8", "B9", triggers)
    assert (field.banners, len(field.state.hands[GREEKS])) == ((0, banners), 5 - triggers)


def test_blocks_can_be_set_and_may_free_xerxes(field):
    assert field.edit("blocks", "H8", "2") == Change("The blocks of Immortals at H8", "4", "2")
    assert not field.state.leaders["H8"].tied


def test_a_leader_can_be_moved_removed_and_brought_back(field):
    assert field.edit("leader", "leon", "D9") == Change("Leonidas", "D8", "D9")
    assert field.edit("leader", "Leonidas", "killed") == Change("Leonidas", "D9", "killed")
    assert (field.state.fates["Leonidas"], field.banners) == (Fate.KILLED, (0, 0))
    assert field.edit("leader", "Leonidas", "C7") == Change("Leonidas", "killed", "C7")
    assert (field.leader("C7"), "Leonidas" in field.state.fates) == ("Leonidas", False)


def test_a_leaders_loss_can_set_off_what_it_would_in_play(field):
    field.edit("leader", "Leonidas", "killed", triggers=True)
    field.edit("leader", "Xerxes", "fled", triggers=True)
    assert (field.banners, field.asked.kind) == ((0, 2), "discard")
    assert field.do("discard random").asked.kind == "card"


def test_terrain_can_be_set(field):
    assert field.edit("terrain", "E9", "wall sw se").after == "rampart SW SE"
    assert field.edit("terrain", "B9", "clear") == Change(
        "The terrain at B9", "camp", "clear ground"
    )
    assert field.state.terrain("E9") is Terrain.RAMPART
    assert "B9" not in field.state.tiles


def test_victory_is_tested_after_an_edit(field):
    assert field.edit("banners", "persians", "9") == Change("The banners of Persians", "0", "9")
    assert field.state.verdict is None
    field.edit("banners", "persians", "10")
    assert (field.state.verdict, field.asked) == (Verdict((PERSIANS,), "banners"), None)
    with pytest.raises(Refusal, match="Rewind"):
        field.edit("banners", "persians", "9")


def test_killing_xerxes_ends_the_battle(field):
    field.edit("leader", "Xerxes", "killed")
    assert field.state.verdict == Verdict((GREEKS,), "sudden_death")


def test_the_pending_decision_is_worked_out_afresh(field):
    field.order("D9")
    assert "move D9 C9" in field.options
    field.edit("terrain", "C9", "sea")
    assert "move D9 C9" not in field.options
    field.edit("unit", "D9", "none")
    assert field.options == {"done moves"}


def test_an_order_is_given_back_if_its_unit_is_removed_while_orders_are_given():
    field = Field("C6 MI, C7 MI, C8 MI").play("two-center").do("order C6")
    field.edit("unit", "C6", "none")
    assert field.offered("order") == hexes("C7 C8")


def test_a_defender_whose_way_back_is_closed_can_no_longer_evade():
    field = Field("D6 MI", "E7 LI", sea="F6").attack("D6", "E7")
    field.edit("terrain", "F7", "sea")
    assert (field.options, field.asked.silent) == ({"stand"}, True)


@pytest.mark.parametrize(
    "edit",
    [
        ("unit", "D6", "none"), ("unit", "E7", "A1"), ("blocks", "E7", "0"),
        ("unit", "E7", "persians HI"), ("leader", "Leonidas", "killed"),
    ],
)  # fmt: skip
def test_a_piece_cannot_be_taken_out_of_a_combat(edit):
    field = Field("D6 MI Leonidas", "E7 LI").attack("D6", "E7")
    with pytest.raises(Refusal, match=r"middle of a combat.*rewind to before it"):
        field.edit(*edit)


def test_an_evader_cannot_be_left_with_nowhere_to_go():
    field = Field("D6 MI", "E7 LI", sea="F6").attack("D6", "E7").do("evade", "flag " * 4)
    with pytest.raises(Refusal, match=r"nowhere to go.*rewind"):
        field.edit("unit", "F7", "greeks MI")


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (("morale", "D8", "3"), "no field called"),
        (("unit", "D11", "greeks HI"), "D11 is sea"),
        (("unit", "F9", "E6"), "E6 is broken ground"),
        (("unit", "G5", "greeks HI"), "Mardonius is at G5. Move him first"),
        (("unit", "D8", "D9"), "D9 is occupied"),
        (("unit", "C8", "C9"), "no unit at C8"),
        (("unit", "C8", "HI"), "Give a side and then a type"),
        (("unit", "C8", "greeks camels"), "no type of unit"),
        (("unit", "D8", "D13"), "D1 to D12"),
        (("blocks", "F9", "4"), "0 to 3"),
        (("blocks", "F9", "-4"), "0 to 3"),
        (("leader", "Leonidas", "E8"), "Move that piece first"),
        (("leader", "Xerxes", "G5"), "another leader"),
        (("leader", "Leonidas", "A1"), "impassable"),
        (("leader", "Leonidas", "asleep"), "killed.*fled"),
        (("leader", "Darius", "A5"), "no leader called"),
        (("terrain", "D8", "sea"), "Move it first"),
        (("terrain", "F9", "broken"), "Move it first"),
        (("terrain", "F9", "rampart"), "walled sides"),
        (("banners", "romans", "3"), "no side called"),
        (("banners", "greeks", "many"), "a number"),
    ],
)
def test_an_impossible_edit_is_refused_with_the_reason(field, edit, why):
    with pytest.raises(Refusal, match=why):
        field.edit(*edit)


def test_every_field_suggests_targets_and_values_that_work(field):
    game, state = field.game, field.state
    targets = {
        "unit": "D9",
        "blocks": "F9",
        "leader": "Leonidas",
        "terrain": "C8",
        "banners": GREEKS,
    }
    assert [each.key for each in game.edit_fields] == list(targets)
    for key, target in targets.items():
        assert target in game.edit_targets(state, key)
        assert game.edit_values(state, key, target)
        for value in game.edit_values(state, key, target):
            change, _ = game.edit(game.copy(state), Edit(key, target, value), None)
            assert change.after
    assert not game.edit_values(state, "blocks", "nowhere")


def meddled_with(state, random):
    for key in random.choices([each.key for each in GAME.edit_fields], k=4):
        target = random.choice(GAME.edit_targets(state, key)[:20])
        value = random.choice([*GAME.edit_values(state, key, target), *random.sample(HEXES, 6)])
        with suppress(Refusal):
            edited = GAME.copy(state)
            GAME.edit(edited, Edit(key, target, value, random.random() < 0.5), RandomDice(random))
            state = edited
    return state


def test_random_edits_at_any_stop_leave_a_sound_battle_that_plays_on():
    random = Random(0)
    for state, _ in decisions():
        for stop in islice(stops(GAME.load(GAME.dump(meddled_with(state, random))), 0), 15):
            check_cards(stop)
            check_stacking(stop)
