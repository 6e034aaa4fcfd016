import pytest

from rules.core import Refusal
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import put
from tests.systems.peloponnesian.wars import Scene


@pytest.mark.parametrize(
    ("question", "says"),
    [
        ("siege of Megara", "by Epaminondas: a die + 2 (tactics) needs 4, **83% (5/6)**"),
        ("athens", "**0%**, as the Long Walls feed it"),
        ("battle Sparta from Thebes", "+ 2 (elite hoplites) + 2 (home ground) + 1 (tactics)"),
        ("battle Pelopidas against Megara", "Wins **72% (13/18)**"),
        ("interception at Megara", "Caught: a die needs 4, **50% (1/2)**"),
        ("revolt", "Chalcis 18%"),
        ("", "No battle or siege is in the offing."),
    ],
)
def test_odds_name_every_modifier(question, says):
    scene = Scene("thebes-3p")
    assert says in scene.system.odds(scene.view, question)


def test_odds_of_spread_follow_the_troops_nearby():
    scene = Scene("thebes-3p")
    scene.war.set_rebels("phlius", "thebes")
    assert "Sicyon: a die needs 6, **17% (1/6)**" in scene.system.odds(scene.view, "spread")
    put(scene.war, "phlius", "thebes", Troops(cavalry=1))
    assert "+ 2 (enemy nearby) needs 6, **50% (1/2)**" in scene.system.odds(scene.view, "")


@pytest.mark.parametrize(
    ("question", "says"),
    [("siege Megra", "Did you mean Megara"), ("battle Megara from Tegea", "Tegea has no force")],
)
def test_a_muddled_question_gets_a_hint(question, says):
    scene = Scene("thebes-3p")
    with pytest.raises(Refusal, match=says):
        scene.system.odds(scene.view, question)
