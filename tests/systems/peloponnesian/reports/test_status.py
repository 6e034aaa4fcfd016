from rules.peloponnesian.model.state import Losses
from tests.systems.peloponnesian.wars import Scene


def test_the_status_has_each_part_of_each_goal_and_the_next_revolt():
    scene = Scene("thebes-3p")
    scene.war.tracks["sparta"].bellicosity = 2
    scene.war.losses["sparta"] = Losses(("argos",), 1, 1)
    status = scene.system.status(scene.view)
    assert status.count("⬜") + status.count("✅") == 10
    assert "✅ Spartan Bellicosity is 2 or less: now **2**" in status
    assert "⬜ Thebes holds 10,000 talents or more: now **2,500**" in status
    assert "at most 5 spaces in Greece outside Attica: now **16**" in status
    assert "Spartan rebellion: the next roll comes after 2 more losses in the Peloponnese" in status
