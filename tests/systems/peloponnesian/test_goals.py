from rules.core import Verdict
from tests.systems.peloponnesian.wars import Scene


def test_a_mutual_defeat_shows_how_near_each_side_came():
    scene = Scene("corinthian-war")
    scene.war.set_captor("thebes", "sparta")
    scene.war.set_captor("sicyon", "alliance")
    verdict = scene.system.verdict(scene.view, Verdict((), "stalemate"))
    assert verdict.startswith("## 🏁 Nobody wins but Persia")
    assert "**1 of 2** (Thebes)" in verdict
    assert "**2 of 12** (Cenchreae and Sicyon)" in verdict
    assert "Sparta 8, Alliance 6" in verdict
    assert "\n> " in verdict
