from fractions import Fraction

import pytest

from bot.systems.ancients.counsel import luck
from rules.ancients.combat import combat, throws
from rules.ancients.model.events import Blow
from rules.core import RandomDice
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, pass_at
from tests.rules.ancients.games import BEASTS, GAME, NORTH, SOUTH, keen, melee


def gambles_of(field, line, dice):
    before, told = GAME.view(field.state, None), len(field.events)
    field.do(line, dice)
    return list(luck.gambles(before, field.events[told:]))


@pytest.mark.parametrize("armies", [(SOUTH, NORTH), BEASTS], ids=["men", "beasts"])
def test_each_roll_is_weighed_by_the_very_strike_that_was_thrown(monkeypatch, random, armies):
    thrown, throw = [], throws.throw

    def noted(battle, planned):
        if planned.count and planned.defender and planned.blow is not Blow.RAMPAGE:
            thrown.append(planned)
        return throw(battle, planned)

    monkeypatch.setattr(throws, "throw", noted)
    monkeypatch.setattr(combat, "throw", noted)
    found = []
    for seed in range(12):
        state = melee(seed, armies)
        state.outflanking = True
        for _ in range(120):
            before, asked = GAME.view(state, None), GAME.decision(state)
            events = GAME.advance(state, asked and keen(asked, random), RandomDice(random))
            found += luck.handfuls(before, events)
            if state.verdict:
                break
    assert len(found) > 100
    for (rolled, handful), planned in zip(found, thrown, strict=True):
        assert (handful.dice, handful.save_on) == (planned.count, planned.save_on)
        assert handful.scoring.meanings[:5] == planned.scoring.meanings[:5]
        assert handful.scoring[1:] == planned.scoring[1:]
        assert rolled.outflanked or handful.scoring == planned.scoring


@pytest.mark.parametrize(
    ("leader", "expected"), [("", Fraction(5, 3)), (" Leonidas", Fraction(5, 2))]
)
def test_a_leader_raises_what_is_expected_even_if_no_helmet_comes_up(leader, expected):
    field = Field(f"D7 HI{leader}", "E7 MI").ready("D7")
    dice = "medium medium sword sword light"
    [blow] = gambles_of(field, "attack D7 E7", dice)
    assert (blow.seat, blow.score, blow.expected) == (GREEKS, 4, expected)
    assert "destroyed" in blow.story


def test_a_leader_who_falls_is_gone_from_his_units_battle_back():
    field = Field("D7 HI", "E7 MI Mardonius").ready("D7")
    dice = "medium light light light light helmet helmet light light light light"
    blow, reply, check = gambles_of(field, "attack D7 E7", dice)
    assert (reply.seat, reply.score, reply.expected) == (PERSIANS, 0, Fraction(4, 3))
    assert (check.seat, check.score, check.expected) == (GREEKS, 1, Fraction(1, 36))
    assert check.swing > reply.swing > blow.swing


def test_saves_at_the_wall_are_the_defenders_luck_and_not_the_archers():
    field = pass_at("D7 HI", "F7 LB").ready("F7")
    shot, saves = gambles_of(field, "fire F7 D7", "heavy light 6")
    assert (shot.score, shot.expected, shot.swing) == (1, Fraction(1, 3), 0)
    chance = Fraction(7 - field.state.scenario.wall.save_on, 6)
    assert (saves.seat, saves.score, saves.expected) == (GREEKS, 1, chance)
