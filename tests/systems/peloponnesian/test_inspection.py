import pytest

from tests.systems.peloponnesian.wars import SCENARIOS, Scene, recorded


def test_a_city_a_side_and_a_leader_can_each_be_inspected():
    scene = Scene("thebes-3p")
    inspect, view = scene.system.inspect, scene.view
    assert "By land: Chaeronea, Delium, Plataea and Tanagra." in inspect(view, "thebes")
    assert "Pelopidas (tactics 2, strategy 1): at Plataea, ready" in inspect(view, "theban")
    assert "Waiting to be drawn." in inspect(view, "Cleomenes")


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_everything_suggested_can_be_asked_in_mid_war(scenario):
    record = recorded(scenario, 5)
    system = record.system
    for view in (record.asked[len(record.asked) // 2], record.whole.after):
        assert all(system.inspect(view, subject.value) for subject in system.subjects(view))
        assert all(system.odds(view, ask.value) for ask in system.odds_questions(view)[:12])
        assert len(system.tracks(view)) == 3 * len(view.powers)
        text = system.describe(view)
        assert all(space.name in text for space in view.board.spaces.values())
        assert not set(text) & set("·→🎲")
