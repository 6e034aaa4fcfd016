import pytest

from rules.core import Refusal
from tests.systems.ancients.battles import AT_THE_WALL, THERMOPYLAE


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("e8 d8", ["2 dice (3, −1 rampart)", "swords never hit", "A hit **30.6%**", "with 5 dice"]),
        ("F8 shoots at D 8", ["the wall saves on 5+", "A hit **21%**", "Leonidas killed 0.6%"]),
        ("F9 D8", ["After a move from F9 to E9", "3 dice (4, −1 rampart)"]),
        ("D8", ["Spartan hoplites D8 attack levies E8, 5 dice: 96.9% to hit", "Archers F8 shoot"]),
        ("", ["Spartan hoplites D8 attack levies E8"]),
    ],
)
def test_odds_name_every_modifier(question, expected):
    text = THERMOPYLAE.odds(AT_THE_WALL, question)
    assert [words for words in expected if words not in text] == []


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("who wins", "not a battle"),
        ("A5 D8", "no unit at A5"),
        ("E8 F8", "no enemy of E8"),
        ("I8 D8", "even after a move"),
        ("D8 Q8", "rows run"),
    ],
)
def test_an_idle_question_is_refused(question, cause):
    with pytest.raises(Refusal, match=cause):
        THERMOPYLAE.odds(AT_THE_WALL, question)
