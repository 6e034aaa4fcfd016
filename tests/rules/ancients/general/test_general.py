"""The general: fair, repeatable, legal, and right where a club player would see the answer."""

import os
import subprocess
import sys
from itertools import islice
from random import Random

import pytest

from rules.ancients import Ancients
from rules.ancients.general import search
from rules.ancients.general.judge import Judge
from rules.ancients.general.masks import BESIDE, hexes_in
from rules.ancients.general.prices import Prices
from rules.ancients.model.cards import Card
from rules.ancients.model.hexes import HEXES, NEIGHBOURS, distance
from rules.ancients.sequence.agenda import QUESTIONS
from rules.core import RandomDice, SegmentEnded
from rules.core.selfplay import general, passive, plan_survives, play_out
from scenarios.ancients import load
from scenarios.files import built_in, parse, read
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, pass_at
from tests.rules.ancients.games import GAME, decisions
from tests.rules.ancients.menagerie import MENAGERIE

LEUCTRA = Ancients(load(read("leuctra")))
BATTLES = [name for name, text in built_in().items() if parse(text)["system"] == "ancients"]


def courses(game, battle):
    return game.consider(game.view(battle, game.decision(battle).seat), Random(0))


def answer(field):
    return str(courses(field.game, field.state)[0].plan[0])


def manoeuvre(field, card):
    """Play a card, and leave its orders and moves to the general."""
    field.play(card)
    return field.do("; ".join(map(str, courses(field.game, field.state)[0].plan)))


def hexes_of(field, seat):
    return [at for at, unit in field.state.units.items() if unit.seat == seat]


def judge_of(field, seat=GREEKS):
    return Judge(field.game.view(field.state, seat), seat)


def some_decisions():
    """The first and the last of each kind in the sample, so both with elephants and without."""
    by_kind = {}
    for battle, asked in decisions():
        by_kind.setdefault(asked.kind, []).append((battle, asked))
    assert set(by_kind) == set(QUESTIONS)
    return [found[end] for found in by_kind.values() for end in (0, -1)]


def opening_moves():
    players = dict.fromkeys(LEUCTRA.scenario.armies, general)
    steps = islice(play_out(LEUCTRA, LEUCTRA.start(), 5, players), 40)
    return "; ".join(str(action) for action, _ in steps)


def follow(game, battle, plan):
    """Every action must be legal when its turn comes, unless dice have upset the plan."""
    seat, dice = game.decision(battle).seat, RandomDice(Random(0))
    for action in plan:
        assert action in game.decision(battle).actions
        if not plan_survives(game, game.advance(battle, action, dice), seat) or battle.verdict:
            return


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 30)


# Fair play


@pytest.mark.usefixtures("hasty")
def test_its_courses_do_not_depend_on_hidden_cards_or_on_the_dice_to_come():
    shuffler = Random(1)
    for battle, asked in some_decisions():
        enemy, other = battle.scenario.enemy_of(asked.seat), GAME.copy(battle)
        hidden, size = [*battle.hands[enemy], *battle.deck], len(battle.hands[enemy])
        shuffler.shuffle(hidden)
        other.hands[enemy], other.deck = tuple(hidden[:size]), sorted(hidden[size:])
        battle.dice, other.dice = RandomDice(Random(1)), RandomDice(Random(2))
        assert other.hands != battle.hands
        assert courses(GAME, other) == courses(GAME, battle)


def test_a_seeded_game_repeats_in_another_process():
    code = "from tests.rules.ancients.general.test_general import *; print(opening_moves())"
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == opening_moves()


@pytest.mark.usefixtures("hasty")
def test_at_any_decision_it_offers_legal_courses_from_the_best_down():
    for battle, _ in some_decisions():
        offered = courses(GAME, battle)
        worths = [course.worth for course in offered]
        assert 1 >= worths[0] >= worths[-1] >= -1
        assert worths == sorted(worths, reverse=True)
        for course in offered:
            follow(GAME, GAME.copy(battle), course.plan)


@pytest.mark.usefixtures("hasty")
def test_it_plays_every_type_and_option_and_beats_a_side_that_does_nothing():
    game = Ancients(load(MENAGERIE))
    battle = game.start()
    list(play_out(game, battle, 1, {"south": general, "north": passive}))
    assert battle.verdict.winners == ("south",)
    assert battle.turn < 20


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize("name", BATTLES)
def test_in_every_battle_both_sides_put_their_first_card_to_use(name):
    game, busy = Ancients(load(read(name))), set()
    battle = game.start()
    for action, events in play_out(game, battle, 1, dict.fromkeys(game.scenario.armies, general)):
        if action and action.verb in ("move", "fire", "attack"):
            busy.add(battle.active)
        if events and isinstance(events[-1], SegmentEnded) and events[-1].closes_turn:
            break
    assert busy == set(game.scenario.armies)


def test_its_effort_is_bounded_however_large_the_army(monkeypatch):
    weighed, appraise = [], Judge.appraise
    monkeypatch.setattr(search, "EFFORT", 40)
    monkeypatch.setattr(Judge, "appraise", lambda *args: weighed.append(1) or appraise(*args))
    lines = (", ".join(f"{at} MI" for at in HEXES if at[0] in rows) for rows in ("BD", "FH"))
    field = Field(*lines).deal(GREEKS, "line-command medium-troops double-time out-flanked")
    assert answer(field).startswith("card")
    assert 40 <= len(weighed) <= 50


# Its reckoning


def test_a_step_among_the_masks_is_a_step_on_the_board():
    assert all(set(hexes_in(BESIDE[at])) == set(NEIGHBOURS[at]) for at in HEXES)


def test_a_run_of_attacks_has_the_chances_that_the_rules_give_it():
    field = Field("D6 HI, D7 LI", "E7 MI 1, F6 HI, F7 HI").ready("D6 D7", "two-center")
    foray = judge_of(field).foray(field.state).fought(to_the_last=True)
    # One flag is ignored, and two would kill. Heavy foot hit on two faces, and light on one.
    heavy_miss, light_miss = (1 / 2) ** 5 + 5 / 6 * (1 / 2) ** 4, (2 / 3) ** 2 + 2 / 6 * 2 / 3
    assert foray.plights["E7"].destroyed == pytest.approx(1 - heavy_miss * light_miss)


def test_a_leader_whose_death_loses_the_battle_is_worth_most_to_the_side_that_leads():
    field = pass_at("E8 HI", "F8 MI Xerxes")

    def price(greeks, persians):
        field.state.banners = {GREEKS: greeks, PERSIANS: persians}
        return Prices(field.state, PERSIANS).death(field.state.leaders["F8"])

    assert price(0, 6) > price(0, 0) > price(12, 0) > 1


def test_its_prospects_follow_the_race_for_banners():
    field = Field("B7 MI", "H7 MI")
    level = courses(field.game, field.state)[0].worth
    field.state.banners[GREEKS] = 12
    assert abs(level) < 0.2
    assert courses(field.game, field.state)[0].worth > 0.9


@pytest.mark.parametrize(
    ("card", "north"), [(Card.DOUBLE_TIME, "F7 HI"), (Card.CLASH_OF_SHIELDS, "D7 MI")]
)
def test_it_fears_a_card_only_until_it_has_seen_it(card, north):
    field = Field("C7 MI 2", north)
    before = judge_of(field).post(field.state, "C7")
    field.state.discards += [each for each in field.state.deck if each is card]
    assert judge_of(field).post(field.state, "C7") > before + 0.01


# Its own turn


def test_it_loots_an_empty_camp():
    assert manoeuvre(pass_at("D6 HI", "B7 MI, H7 AX"), "two-center").banners == (0, 2)


@pytest.mark.parametrize("raider", ["B6 MI", "F9 LC"])
def test_it_guards_a_threatened_camp(raider):
    assert manoeuvre(pass_at("B10 AX", raider, GREEKS), "two-right").blocks("B9")


def test_it_mans_the_wall_once_the_camp_is_guarded():
    field = pass_at("C7 HI, D7 HI, C9 MI, B9 AX", "F6 AX, F7 AX, F8 MI", GREEKS)
    manoeuvre(field, "three-center")
    assert all(at[0] in "DE" or at == "B9" for at in hexes_of(field, GREEKS))


def test_it_takes_xerxes_out_of_harms_way():
    field = manoeuvre(pass_at("E8 HI, E7 HI", "F7 MI 1 Xerxes, I7 MI"), "two-center")
    (at,) = field.state.leaders
    assert min(distance(at, "E7"), distance(at, "E8")) > 2


def test_it_relieves_a_battered_unit_with_a_fresh_one():
    field = Field("D7 HI 1, C7 HI, D6 HI 4, D8 HI 4", "E7 MI, E8 MI")
    manoeuvre(field, "three-center")
    (battered,) = (at for at in hexes_of(field, GREEKS) if field.blocks(at) == 1)
    assert not field.state.in_contact(battered, GREEKS)


def test_it_takes_a_lone_leader_to_a_unit():
    field = manoeuvre(Field("C7 HI, E7 Leonidas", "G7 MI, G8 MI"), "two-center")
    assert set(field.state.leaders) <= set(hexes_of(field, GREEKS))


def test_it_attacks_first_with_the_unit_that_risks_least():
    field = Field("D6 MI 1, D7 HI", "E7 MI 3 Mardonius, F7 MI").ready("D6 D7", "two-center")
    assert answer(field) == "attack D7 E7"


def test_it_shoots_twice_with_one_unit_before_another_shoots():
    field = Field("C6 LB, C9 LB", "E6 MI, E9 MI 1").play("darken-the-sky").do("done moves")
    assert answer(field.do("fire C6 E6", "light light")).startswith("fire C6")


def test_with_move_fire_move_it_stands_to_shoot_since_it_can_withdraw_afterwards():
    field = manoeuvre(Field("E7 LB", "G7 HI, G8 MI"), "move-fire-move")
    assert answer(field).startswith("fire E7")


def test_it_goes_for_the_banner_that_wins():
    field = Field("D7 HI 2", "E7 HI 1, E8 LI")
    field.state.banners[GREEKS] = 14
    assert answer(field.ready("D7")) == "attack D7 E7"


def test_it_brings_on_a_replacement():
    field = pass_at("D8 HI", "G7 AX")
    field.state.turn, field.state.lost[PERSIANS] = 2, ("MI",)
    assert answer(field).startswith("place MI")


def test_it_charges_with_warriors():
    assert set(hexes_of(manoeuvre(Field("C7 WA", "F7 AX 1"), "two-center"), GREEKS)) <= {"E7", "E8"}


def test_it_sends_elephants_at_heavy_foot_and_not_at_skirmishers():
    assert answer(Field("D7 EL", "E7 LI, E8 HI").ready("D7")) == "attack D7 E8"


# Reactions


def test_it_stands_rather_than_be_followed_up_and_attacked_again():
    field = Field("D7 HI Leonidas", "E7 HI 3 Mardonius")
    assert (
        answer(field.attack("D7", "E7", "heavy flag light light light light light")) == "ignore 1"
    )


def test_it_does_not_give_up_the_camp_to_a_flag():
    field = pass_at("B9 AX 2, B8 AX, B10 AX", "C9 MI").attack("C9", "B9", "flag heavy heavy heavy")
    assert answer(field) == "ignore 1"


def test_leonidas_escapes_to_a_unit_and_not_off_the_board():
    field = pass_at("B6 Leonidas, A7 HI", "C7 AX").attack("C7", "B6", "light light light")
    assert answer(field) == "escape A7"
