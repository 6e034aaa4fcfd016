"""The computer player: fair, repeatable, legal, and sound in positions with a plain answer."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from rules.ancients import Ancients
from rules.ancients.model.hexes import HEXES, Direction, distance
from rules.ancients.model.roster import TROOPS
from rules.ancients.model.terrain import GROUND, Terrain, Tile
from rules.ancients.sequence.agenda import QUESTIONS
from rules.ancients.strategist.manoeuvre import EFFORT
from rules.ancients.strategist.outlook import Outlook
from rules.core import RandomDice
from rules.core.selfplay import plan_survives, play_out, strategist
from tests.rules.ancients.field import GREEKS, PERSIANS, SPARTANS_300, Field, pass_at
from tests.rules.ancients.games import GAME, decisions

BUILT_IN = Ancients(SPARTANS_300)


def choice(game, battle):
    return strategist(game, battle, game.decision(battle), Random(0))


def answer(field):
    return str(choice(field.game, field.state)[0])


def manoeuvre(field, card):
    """Play a card, and leave its orders and moves to the strategist."""
    field.play(card)
    return field.do("; ".join(map(str, choice(field.game, field.state))))


def hexes_of(field, seat):
    return [at for at, unit in field.state.units.items() if unit.seat == seat]


def opening_moves():
    players = dict.fromkeys([GREEKS, PERSIANS], strategist)
    steps = islice(play_out(BUILT_IN, BUILT_IN.start(), 5, players), 80)
    return "; ".join(str(action) for action, _ in steps)


def follow_plan(game, battle, dice):
    """Every action must be legal when its turn comes, unless dice have upset the plan."""
    seat = game.decision(battle).seat
    plan = choice(game, battle)
    assert plan
    for action in plan:
        assert action in game.decision(battle).actions
        if not plan_survives(game, game.advance(battle, action, dice), seat) or battle.verdict:
            return


def odd_battle(seed):
    """A small scenario with any terrain and any troops, under the printed rules or the sheet's."""
    random = Random(seed)
    tiles = {
        at: Tile(kind, tuple(random.sample(list(Direction), 2)) if kind is Terrain.RAMPART else ())
        for at, kind in zip(random.sample(HEXES, 22), [*Terrain] * 2, strict=True)
    }
    free = [at for at in HEXES if at not in tiles or not GROUND[tiles[at].terrain].impassable]
    armies, commanders = {}, {}
    for (seat, army), rows in zip(SPARTANS_300.armies.items(), ["BC", "GH"], strict=True):
        hexes = random.sample([at for at in free if at[0] in rows], 7)
        units = {at: random.choice(list(TROOPS)) for at in hexes}
        armies[seat] = replace(army, units=units, troops=TROOPS, banners_to_win=4)
        leaders = [each for each in SPARTANS_300.commanders.values() if each.seat == seat]
        for each, at in zip(leaders, hexes, strict=False):
            commanders[each.name] = replace(each, start=at)
    wall = SPARTANS_300.wall if seed % 2 else None
    return Ancients(
        replace(SPARTANS_300, tiles=tiles, armies=armies, commanders=commanders, wall=wall)
    )


# Fair play


def test_its_choice_does_not_depend_on_hidden_cards():
    shuffler, compared = Random(1), set()
    for battle, asked in decisions()[::3]:
        enemy, other = battle.scenario.enemy_of(asked.seat), GAME.copy(battle)
        hidden, size = [*battle.hands[enemy], *battle.deck], len(battle.hands[enemy])
        shuffler.shuffle(hidden)
        other.hands[enemy], other.deck = tuple(hidden[:size]), sorted(hidden[size:])
        assert other.hands != battle.hands
        assert choice(GAME, other) == choice(GAME, battle)
        compared.add(asked.kind)
    assert compared == set(QUESTIONS)


def test_a_seeded_game_repeats_in_another_process():
    code = "from tests.rules.ancients.strategist.test_strategist import *; print(opening_moves())"
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == opening_moves()


def test_it_can_take_over_from_another_player_at_any_decision():
    for battle, _ in decisions():
        follow_plan(GAME, battle, RandomDice(Random(0)))


@pytest.mark.parametrize("game", [BUILT_IN, *map(odd_battle, range(3))])
def test_it_fights_any_scenario_to_a_finish_with_legal_plans(game):
    battle, dice = game.start(), RandomDice(Random(0))
    while not battle.verdict:
        if game.decision(battle):
            follow_plan(game, battle, dice)
        else:
            game.advance(battle, None, dice)
    assert battle.verdict.winners


def test_its_effort_is_bounded_however_large_the_army(monkeypatch):
    weighed, post = [], Outlook.post

    def counted(outlook, position, at):
        if at not in field.state.units:
            weighed.append(at)
        return post(outlook, position, at)

    monkeypatch.setattr(Outlook, "post", counted)
    field = Field(", ".join(f"{at} LC" for at in HEXES if at[0] in "ACE"), "I7 HI")
    field.deal(GREEKS, "light-troops mounted mounted-charge move-fire-move out-flanked")
    assert any(action.verb == "move" for action in choice(field.game, field.state))
    assert EFFORT / 4 < len(weighed) <= EFFORT


@pytest.mark.parametrize("seat", [GREEKS, PERSIANS])
def test_it_beats_a_random_player(seat):
    battle = BUILT_IN.start()
    list(play_out(BUILT_IN, battle, 1, {seat: strategist}))
    assert battle.verdict.winners == (seat,)


# Its own turn


def test_it_loots_an_empty_camp():
    assert manoeuvre(pass_at("D6 HI", "B7 MI, H7 AX"), "two-center").banners == (0, 2)


@pytest.mark.parametrize("raider", ["B6 MI", "F9 LC"])
def test_it_guards_a_threatened_camp(raider):
    assert manoeuvre(pass_at("B10 AX", raider, GREEKS), "two-right").blocks("B9")


def test_it_mans_the_wall_and_stays_there():
    field = pass_at("C7 HI, D7 HI, C9 MI", "H6 AX, H7 AX, H8 MI", GREEKS)
    manoeuvre(field, "three-center")
    assert [field.state.terrain(at) for at in hexes_of(field, GREEKS)] == [Terrain.RAMPART] * 3


def test_it_closes_with_a_distant_enemy():
    (at,) = hexes_of(manoeuvre(pass_at("D7 MI", "I7 MI"), "two-center"), PERSIANS)
    assert distance(at, "D7") == distance("I7", "D7") - 2


def test_it_moves_round_a_hoplite_to_outflank_him():
    field = manoeuvre(pass_at("F8 HI 2", "F7 MI, G10 MI"), "out-flanked")
    assert field.blocks("F9")


def test_it_takes_xerxes_out_of_harms_way():
    field = manoeuvre(pass_at("E8 HI, E7 HI", "F7 MI 1 Xerxes, I7 MI"), "two-center")
    (at,) = field.state.leaders
    assert min(distance(at, "E7"), distance(at, "E8")) > 2


def test_it_attacks_xerxes_rather_than_a_levy_as_weak():
    field = pass_at("E8 HI", "F7 AX 1, F8 MI 1 Xerxes", GREEKS)
    assert answer(field.ready("E8")) == "attack E8 F8"


def test_it_prefers_the_target_worth_two_banners():
    assert answer(pass_at("E7 MI 1, E8 HI 1", "F7 MI Mardonius").ready("F7")) == "attack F7 E8"


@pytest.mark.parametrize(("idle", "expected"), [(0, "done battles"), (100, "attack E8 D8")])
def test_it_makes_a_poor_attack_only_to_break_a_long_stand_off(idle, expected):
    field = pass_at("D8 HI", "E8 AX")
    field.state.turn += idle
    assert answer(field.ready("E8")) == expected


@pytest.mark.parametrize(
    ("north", "card"), [("F8 AX 1", "two-center"), ("F6 AX, F7 AX, F8 AX", "clash-of-shields")]
)
def test_it_saves_a_strong_card_for_a_big_fight(north, card):
    field = pass_at("E7 HI, E8 HI Leonidas, E9 HI", north, GREEKS)
    assert answer(field.deal(GREEKS, "clash-of-shields")) == f"card {card}"


def test_it_brings_on_a_replacement():
    field = pass_at("D8 HI", "G7 AX")
    field.state.turn, field.state.lost[PERSIANS] = 2, ("MI",)
    assert answer(field).startswith("place MI")


# Reactions


def test_archers_evade_hoplites():
    assert answer(pass_at("E8 HI", "F8 LB", GREEKS).attack("E8", "F8")) == "evade"


@pytest.mark.parametrize(
    ("south", "north", "expected"), [("E8 HI 1", "F8 MI 2", "strike"), ("E8 HI", "F8 LI", "stand")]
)
def test_it_strikes_first_only_to_save_a_unit_in_danger(south, north, expected):
    assert answer(pass_at(south, north).deal(GREEKS, "first-strike").attack("F8", "E8")) == expected


def test_hoplites_ignore_a_flag_and_battle_back():
    assert answer(pass_at("D8 HI", "E8 AX").attack("E8", "D8", "flag light")) == "ignore 1"


def test_leonidas_escapes_to_a_unit_and_not_off_the_board():
    field = pass_at("B6 Leonidas, A7 HI", "C7 AX").attack("C7", "B6", "light light light")
    assert answer(field) == "escape A7"


# Warriors, elephants and war machines


def test_it_charges_with_warriors_and_makes_the_attack_that_it_owes():
    assert set(hexes_of(manoeuvre(Field("C7 WA", "F7 AX 1"), "two-center"), GREEKS)) <= {"E7", "E8"}
    field = Field("C7 WA 1, F6 LI", "F7 HI").order("C7 F6", "two-center")
    assert answer(field.do("move C7 E7; done moves")) == "attack E7 F7"


def test_it_leaves_elephants_be_when_a_rampage_would_cost_it_more():
    calm = Field("D6 EL", "E7 AX").attack("D6", "E7", "helmet " * 3)
    assert answer(calm) == "battle back"
    crowd = "E7 AX 1, E6 MI 1, D5 MI 1, D7 MI 1, C6 Mardonius, C7 Hydarnes"
    assert answer(Field("D6 EL", crowd).attack("D6", "E7", "helmet " * 3)) == "hold"


@pytest.mark.parametrize(("attacker", "wanted"), [("HI", "evade"), ("LI", "stand")])
def test_it_abandons_a_war_machine_only_to_save_the_banner(attacker, wanted):
    assert answer(Field(f"D6 {attacker}", "E7 HWM").attack("D6", "E7")) == wanted
