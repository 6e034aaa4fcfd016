from io import BytesIO

from PIL import Image

from renders import battlefield
from renders.battlefield import Arrow, news, segments
from renders.battlefield.marks import marks_of
from rules.ancients.model import events as ev
from rules.ancients.model.state import Unit
from tests.systems.ancients.battles import THERMOPYLAE, position, turns_of

LEVIES, SPARTANS = Unit("persians", "AX", 4), Unit("greeks", "HI", 4)
VIEW = THERMOPYLAE.game.view(position("rally", units={"D8": SPARTANS, "E8": LEVIES}), None)
MOVE = ev.UnitMoved(ev.Motion.MOVE, SPARTANS, "D7", ("D8",), None, None)
ATTACK = ev.AttackDeclared("D8", "E8", SPARTANS, LEVIES, False)


def size(picture):
    return Image.open(BytesIO(picture.data)).size


def camera(*events):
    return segments.camera_for(VIEW, marks_of(events), news.of(VIEW, events))


def test_a_turns_map_is_low_and_light():
    turns = turns_of(THERMOPYLAE, 1)
    for turn in *turns[:40:4], turns[-1]:
        picture = battlefield.draw_segment(turn.after, turn.events)
        width, height = size(picture)
        assert height < 0.76 * width
        assert len(picture.data) < 200_000


def test_the_gravest_events_get_the_closest_look():
    kill = ev.UnitDestroyed("E8", LEVIES)
    assert camera(MOVE).zoom < camera(MOVE, ATTACK).zoom < camera(MOVE, ATTACK, kill).zoom


def test_a_turn_in_which_little_happened_is_a_strip():
    for events in [], [MOVE]:
        width, height = size(battlefield.draw_segment(VIEW, events))
        assert width > 3 * height


def test_action_on_both_wings_shows_the_whole_field():
    wings = [ev.Ordered(at, SPARTANS, None) for at in ("C2", "F12")]
    assert len(camera(*wings).hexes()) == 113


def test_the_alt_text_tells_what_the_turn_did():
    loss = ev.BlocksLost("E8", LEVIES._replace(blocks=2), 2, ev.Cause.HITS)
    alt = battlefield.draw_segment(VIEW, [MOVE, ATTACK, loss]).alt
    assert "Levies lose 2 blocks. Banners: Greeks 0 of 15, Persians 0 of 10." in alt
    assert "move from D7 to D8, attack by D8 on E8" in alt


def test_the_last_map_names_the_victor():
    end = turns_of(THERMOPYLAE, 1)[-1]
    (winner,) = end.after.verdict.winners
    assert f"{winner.title()} win." in battlefield.draw_segment(end.after, end.events).alt


def test_a_rampage_points_at_each_victim_and_names_its_hex():
    rampage = ev.RampageBegan("E8", Unit("persians", "EL", 2), ("D8", "F8"))
    marks = marks_of([rampage])
    assert marks.blows == [(Arrow.RAMPAGE, "E8", "D8"), (Arrow.RAMPAGE, "E8", "F8")]
    assert (marks.rampages, marks.named) == (["E8"], {"E8", "D8", "F8"})
    assert "Elephants rampage." in battlefield.draw_segment(VIEW, [rampage]).alt


def test_a_crush_a_charge_and_an_abandoned_machine_are_listed():
    warriors = Unit("persians", "WA", 4)
    events = [
        ev.UnitMoved(ev.Motion.MOVE, warriors, "G7", ("F7",), None, None),
        ev.RetreatBarred("E8", Unit("persians", "EL", 2), ("F8",)),
        ev.UnitAbandoned("B7", Unit("greeks", "HWM", 2)),
    ]
    charge = ev.UnitMoved(ev.Motion.MOVE, warriors, "G7", ("F7", "E7"), None, None)
    assert [item.what for item in news.of(VIEW, events)] == ["crush others", "abandoned"]
    assert [item.what for item in news.of(VIEW, [charge])] == ["charge"]
    assert marks_of(events).graves == {"B7": "greeks"}
