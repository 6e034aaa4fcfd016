import pytest

from bot.systems.ancients.counsel.hints import advise
from bot.systems.ancients.counsel.threats import threats
from rules.core import Action
from tests.rules.ancients.field import GREEKS, pass_at
from tests.systems.ancients.battles import BEASTS, NASTY, ODD, decisions_of


def seen(field):
    return field.game.view(field.state, GREEKS)


def advice(field, line):
    return advise(seen(field), [Action.of(text) for text in line.split("; ")])


def exposed():
    return pass_at("E8 Leonidas, D8 HI, B9 AX", "F8 MI, H8 MI Xerxes", GREEKS)


def test_a_move_that_saves_a_leader_says_so():
    line = "card two-center; order E8 leader; done orders; move E8 D8 leader; done moves"
    move, reason, _ = advice(exposed(), line)
    assert move == "Play **Order Two Units Center**; move Leonidas E8 → D8."
    assert reason == "It lessens the risk of losing Leonidas E8, which is about 50% as you stand."


def test_a_turn_is_told_with_the_attack_that_opens_it():
    line = "card two-center; order D8; done orders; move D8 E8; done moves"
    move, _, chances = advice(exposed(), f"{line}; attack E8 F8")
    assert move.endswith("F8 from E8.")
    assert "to destroy" in chances


def test_a_move_that_leaves_him_there_gives_the_risk():
    chances = advice(exposed(), "card two-center; done orders; done moves; done battles").chances
    assert chances == "about 50% to lose Leonidas E8 next turn"


def test_a_move_gives_the_risk_to_a_unit_beside_that_to_a_leader():
    field = pass_at("E8 Leonidas, D8 HI, B9 AX, G9 AX 1", "F8 MI, H8 MI Xerxes", GREEKS)
    chances = advice(field, "card two-center; done orders; done moves; done battles").chances
    assert "to lose Leonidas E8 and about" in chances
    assert chances.endswith("G9 next turn")
    assert "G9" in threats(seen(field), GREEKS)


def test_the_threat_is_told_however_slight():
    assert "You could lose Leonidas next turn** (about 50%)" in threats(seen(exposed()), GREEKS)
    far = pass_at("A1 HI Leonidas", "I13 MI Xerxes", GREEKS)
    assert (
        threats(seen(far), GREEKS) == "As you stand, he can destroy none of your units next turn."
    )


@pytest.mark.parametrize("system", [ODD, BEASTS], ids=["odd", "beasts"])
def test_an_answer_to_any_kind_of_question_can_be_explained(system):
    for state in decisions_of(system, [1], each=1):
        asked = system.game.decision(state)
        view = system.game.view(state, asked.seat)
        for action in {asked.actions[0], asked.actions[-1]}:
            told = advise(view, [action])
            assert all(told)
            assert NASTY not in " ".join(told)
