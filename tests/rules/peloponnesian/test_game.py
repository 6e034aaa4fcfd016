import re
import subprocess
import sys
from importlib import resources
from itertools import product
from random import Random

import pytest

from rules.core import Edit, RandomDice, Refusal
from tests.rules.peloponnesian.invariants import (
    MOST_STEPS,
    Books,
    audit,
    bold_player,
    check_position,
    check_stop,
)
from tests.rules.peloponnesian.theatre import CORINTH, SCENARIOS, game_of

each_scenario = pytest.mark.parametrize("scenario", SCENARIOS)


def stops(game, seed, dice=None):
    """A bold game's position and decision before every step."""
    war, random = game.start(), Random(seed)
    dice = dice or RandomDice(random)
    while not war.verdict:
        asked = game.decision(war)
        yield war, asked
        game.advance(war, asked and bold_player(game, war, asked, random)[0], dice)


@each_scenario
@pytest.mark.parametrize("player", [None, bold_player])
def test_games_finish_with_the_invariants_intact(scenario, player):
    for seed in range(3):
        verdict, _ = audit(game_of(scenario), seed, player)
        assert set(verdict.winners) <= {seat.id for seat in game_of(scenario).seats}


@each_scenario
def test_a_game_that_is_saved_and_loaded_at_every_stop_goes_the_same_way(scenario):
    game, random = game_of(scenario), Random(0)
    war, restored = game.start(), game.start()
    dice, same_dice = RandomDice(Random(1)), RandomDice(Random(1))
    while not war.verdict:
        restored, asked = game.load(game.dump(restored)), game.decision(war)
        assert (restored, game.decision(restored)) == (game.copy(war), asked)
        action = asked and bold_player(game, war, asked, random)[0]
        assert game.advance(war, action, dice) == game.advance(restored, action, same_dice)


@each_scenario
def test_actions_are_distinct_and_the_default_is_among_them(scenario):
    for war, asked in stops(game_of(scenario), 3):
        if asked:
            assert len({str(action) for action in asked.actions}) == len(asked.actions)
            assert game_of(scenario).default_action(war) in asked.actions


@each_scenario
def test_every_throw_has_a_key_a_label_and_a_name_for_each_outcome(scenario):
    class Inspector(RandomDice):
        def roll(self, throw):
            assert throw.kind
            assert throw.label
            assert not re.search(r"\d", throw.subject)
            assert all(map(throw.read, product(range(1, throw.sides + 1), repeat=throw.count)))
            kinds.add(throw.kind)
            return super().roll(throw)

    kinds = set()
    for seed in range(5):
        list(stops(game_of(scenario), seed, Inspector(Random(seed))))
    assert kinds >= {"auguries", "leader", "route", "siege", "land battle", "going home"}


@each_scenario
def test_every_legal_action_is_read_back_from_sloppy_text(scenario):
    game, random = game_of(scenario), Random(0)
    for war, asked in stops(game, 1):
        for action in random.choices(asked.actions, k=3) if asked else ():
            sloppy = " " + re.sub("[-_ ]", "  ", str(action)).upper()
            assert game.parse(war, sloppy) == action


@each_scenario
def test_any_words_give_a_legal_action_or_a_refusal(scenario):
    game, random = game_of(scenario), Random(0)
    verbs = "objective attack pass summon proceed leader take gather march incite leave intercept"
    verbs += " decline send recall divide station disband ob x"
    words = "0 1 2 99 ² all H aH ships guard athens thebes argos sparta aegina larisa cape to ?"
    words += " conon agesilaus lysander pelopidas evenly"
    for war, asked in stops(game, 2):
        for _ in range(12 if asked else 0):
            verb = random.choice([*verbs.split(), *[random.choice(asked.actions).verb] * 20, ""])
            text = " ".join([verb, *random.choices(words.split(), k=random.randrange(4))])
            try:
                outcome = game.parse(war, text) in asked.actions
            except Refusal as refusal:
                outcome = str(refusal).endswith((".", "?"))
            assert outcome, text


@each_scenario
def test_the_default_action_alone_finishes_a_game(scenario):
    game, dice = game_of(scenario), RandomDice(Random(0))
    war = game.start()
    while not war.verdict:
        game.advance(war, game.decision(war) and game.default_action(war), dice)
    assert (war.turn, war.verdict.condition) == (3, "stalemate")


def meddle(game, seed):
    """Mix play with random edits, checking every stop. Returns how many were accepted."""
    war, random, accepted = game.start(), Random(seed), 0
    dice, books = RandomDice(random), Books(war)
    for _ in range(MOST_STEPS):
        if war.verdict:
            return accepted
        if random.random() < 0.4:
            field = random.choice(game.edit_fields).key
            target = random.choice(game.edit_targets(war, field))
            value = random.choice(game.edit_values(war, field, target) or ["none"])
            trial = game.copy(war)
            try:
                _, events = game.edit(
                    trial, Edit(field, target, value, random.random() < 0.5), dice
                )
            except Refusal:
                continue
            war, accepted = trial, accepted + 1
        else:
            asked = game.decision(war)
            events = game.advance(war, asked and bold_player(game, war, asked, random)[0], dice)
        books.balance(war, events)
        check_position(war)
        check_stop(game, war, events)
    raise AssertionError("the game did not end")


@each_scenario
def test_random_edits_never_stick_a_game_or_unbalance_its_books(scenario):
    assert sum(meddle(game_of(scenario), seed) for seed in range(3)) > 20


def test_a_seeded_game_repeats_in_another_process():
    code = (
        "from tests.rules.peloponnesian.test_game import *;"
        "print([game_of(s).dump(list(stops(game_of(s), 4))[-1][0]) for s in SCENARIOS])"
    )
    here = [game_of(s).dump(list(stops(game_of(s), 4))[-1][0]) for s in SCENARIOS]
    root = resources.files("rules").parent
    there = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)
    assert there.strip() == str(here)


def test_a_save_from_a_newer_release_is_refused():
    game = game_of(CORINTH)
    with pytest.raises(ValueError, match="newer release"):
        game.load(game.dump(game.start()).replace(b'"format":1', b'"format":2'))


def test_every_rule_that_an_event_cites_is_in_the_manual():
    manual = resources.files("bot").joinpath("systems/peloponnesian/manual.md").read_text("utf-8")
    cited = {event.rule for event in game_of(CORINTH).event_types} - {""}
    assert cited
    assert cited <= set(re.findall(r"PW-\w+-\d+", manual))
