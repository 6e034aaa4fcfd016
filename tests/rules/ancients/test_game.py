"""The contract with the table: saving, copying, planning, throws and whole games."""

import json
import os
import re
import subprocess
import sys
from importlib import resources
from itertools import islice
from random import Random

import pytest

from rules.ancients import Ancients
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.terrain import GROUND
from rules.ancients.sequence.agenda import QUESTIONS
from rules.core import Action, DiceNeeded, NoDice, RandomDice
from rules.core.selfplay import play_out
from tests.benchmarks.battle_invariants import check_cards, play_checked
from tests.rules.ancients.field import GREEKS, PERSIANS, SPARTANS_300, Field, misses, pass_at
from tests.rules.ancients.games import GAME, decisions, melee, sample, stops


@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_finishes_with_its_invariants_intact(seed):
    state, special_rules = play_checked(Ancients(SPARTANS_300), seed)
    assert state.verdict.winners
    assert special_rules


def test_the_sample_meets_every_kind_of_decision():
    assert {asked.kind for _, asked in decisions()} == set(QUESTIONS)


def test_every_stop_survives_being_saved_and_plays_on_alike():
    for state in sample():
        loaded = GAME.load(GAME.dump(state))
        assert (loaded, GAME.decision(loaded)) == (state, GAME.decision(state))
        assert list(islice(play_out(GAME, loaded, 1), 8)) == list(
            islice(play_out(GAME, state, 1), 8)
        )
        assert GAME.dump(loaded) == GAME.dump(state)


def test_a_whole_game_is_the_same_if_it_is_saved_and_loaded_at_every_stop():
    game = Ancients(SPARTANS_300)
    played, saved = game.start(), game.dump(game.start())
    dice = RandomDice(Random("dice 5"))
    for action, events in play_out(game, played, 5):
        state = game.load(saved)
        assert game.advance(state, action, dice) == events
        saved = game.dump(state)
    assert game.load(saved) == played


def test_a_save_from_a_later_release_is_refused():
    saved = json.loads(GAME.dump(melee(0))) | {"format": 99}
    with pytest.raises(ValueError, match="newer release"):
        GAME.load(json.dumps(saved).encode())


def test_copies_and_views_are_untouched_by_later_play():
    for state, asked in decisions():
        saved, copy, view = GAME.dump(state), GAME.copy(state), GAME.view(state, asked.seat)
        list(islice(stops(state, 0), 5))
        assert GAME.dump(copy) == saved
        assert view == GAME.view(copy, asked.seat)


def test_a_seeded_game_repeats_in_another_process():
    script = (
        "from tests.rules.ancients.games import *;"
        "print([GAME.dump(state) for state in islice(stops(melee(1), 1), 200)][-1])"
    )
    root = resources.files("rules").parent
    ends = {
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(ends) == 1


def test_a_rehearsal_goes_on_exactly_when_play_would_without_dice():
    for state, asked in decisions():
        for action in (asked.actions[0], asked.actions[-1]):
            rehearsed, played = GAME.copy(state), GAME.copy(state)
            try:
                GAME.advance(played, action, NoDice())
                following = GAME.decision(played)
            except DiceNeeded:
                following = None
            goes_on = GAME.rehearse(rehearsed, action)
            assert goes_on == bool(following and following.seat == asked.seat)
            assert rehearsed == played or not goes_on


def test_the_end_of_each_phase_is_asked_for_and_a_finished_draft_still_shows_its_orders():
    field = Field("C7 MI", "I7 MI").play("two-center").do("order C7")
    for text in ("done orders", "move C7 D7", "done moves"):
        assert GAME.rehearse(field.state, field.game.parse(field.state, text))
    assert field.asked.forced
    assert not GAME.rehearse(field.state, field.asked.actions[0])
    view = GAME.view(field.state, GREEKS)
    assert (view.play.card, view.orders["D7"].start) == (Card.TWO_CENTER, "C7")


def test_losses_and_retreats_upset_their_own_sides_plan():
    def upset(dice):
        events = Field("H6 MI", "I7 MI", sea="G6").attack("H6", "I7", dice).events
        return [seat for seat in (GREEKS, PERSIANS) if GAME.upsets(events, seat)]

    assert upset(misses(8)) == []
    assert upset(f"sword {misses(7)}") == [PERSIANS]
    assert upset(f"{misses(7)} flag") == [GREEKS]


def test_an_imagined_state_fits_its_view_and_is_playable():
    for state, asked in decisions():
        view = GAME.view(state, asked.seat)
        imagined = GAME.imagine(view, Random(0))
        assert GAME.view(imagined, asked.seat) == view
        assert view.deck_size == len(state.deck)
        check_cards(next(stops(imagined, 0)))


class Examiner(RandomDice):
    """Checks each throw's description as it is made."""

    def __init__(self):
        super().__init__(Random(0))
        self.kinds = set()

    def roll(self, throw):
        roll = super().roll(throw)
        self.kinds.add(throw.kind)
        assert re.fullmatch(r"[A-I]\d+(-[A-I]\d+)?|[A-Za-z]+", throw.subject)
        assert throw.label
        assert throw.seat
        assert throw.read(roll.faces)
        assert throw.secret == (throw.kind in ("draw", "discard"))
        assert throw.face_names == (() if throw.secret or throw.kind == "save" else GAME.face_names)
        return roll


def test_every_throw_has_a_key_a_label_and_an_outcome():
    dice = Examiner()
    at_the_wall = pass_at("D8 MI", "F8 LB").ready("F8")
    elephants = Field("D6 EL", "E7 HI").ready("D6").state
    GAME.advance(elephants, Action.of("attack D6 E7"), dice)
    rarer = [(state, GAME.decision(state)) for state in (at_the_wall.state, elephants)]
    for state, asked in [*decisions(), *rarer * 5]:
        for action in asked.actions[:12]:
            GAME.advance(GAME.copy(state), action, dice)
    assert dice.kinds == {
        *("fire", "attack", "bonus_attack", "battle_back", "first_strike", "escape"),
        *("save", "leader_check", "spartacus", "rally", "draw", "discard", "trample", "rampage"),
    }


def test_a_throw_is_named_as_a_game_master_would_name_it():
    field = Field("D6 HI", "E7 MI Mardonius")
    field.attack("D6", "E7", "medium sword flag light light  helmet sword")
    attack, leader_check = field.thrown
    assert (attack.kind, attack.subject) == ("attack", "D6-E7")
    assert attack.label == "heavy infantry D6 attacking medium infantry E7"
    assert (attack.read((2, 4, 5, 1, 1)), attack.read((1,) * 5)) == ("2 hits, 1 flag", "no effect")
    assert leader_check.read((6, 6)) == "leader killed"


def test_every_rule_that_the_engine_cites_is_in_the_manual():
    manual = resources.files("bot").joinpath("systems/ancients/manual.md").read_text("utf-8")
    cited = {each.rule for each in (*GAME.event_types, *CARDS.values(), *GROUND.values())}
    assert cited - {""} <= set(re.findall(r"^- \*\*([A-Z]+-[A-Z]+-\d+)\*\*", manual, re.MULTILINE))
