import pytest

from rules.ancients.model.hexes import HEXES
from rules.core import Refusal
from tests.systems.ancients.battles import AT_THE_WALL, ODD, THERMOPYLAE, UNITS, position, turns_of


@pytest.mark.parametrize("system", [THERMOPYLAE, ODD], ids=["thermopylae", "odd"])
def test_whatever_is_suggested_can_be_asked(system):
    for turn in turns_of(system, 1)[5::40]:
        view = turn.after
        assert all(system.inspect(view, value) for _, value in system.subjects(view))
        assert all("%" in system.odds(view, value) for _, value in system.odds_questions(view))


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("d-08", "heavy, 3 of 4 blocks, with Leonidas"),
        ("leon", "rampart facing north-west and north-east"),
        ("immortals", "at F9 and I8"),
        ("order 2 centre", "Order up to 2 pieces"),
        ("B9", "loots it"),
    ],
)
def test_anything_can_be_inspected_by_a_loose_name(subject, expected):
    assert expected in THERMOPYLAE.inspect(AT_THE_WALL, subject)


@pytest.mark.parametrize(
    ("friends", "led", "expected"),
    [
        ("D7 D9", False, "Supported, so it may ignore 1 flag."),
        ("D7", True, "Led, so it may ignore 1 flag."),
        ("D7 D9", True, "Supported and led, so it may ignore 2 flags."),
    ],
)
def test_a_leader_and_support_each_count_against_flags(friends, led, expected):
    units = dict.fromkeys(["D8", *friends.split()], ("greeks", "AX", 4))
    state = position("rally", units=units, leaders={"D8": ("greeks", "Leonidas")} if led else {})
    assert expected in THERMOPYLAE.inspect(THERMOPYLAE.game.view(state, None), "D8")


def test_a_near_miss_gets_a_hint():
    with pytest.raises(Refusal, match="Did you mean Leonidas"):
        THERMOPYLAE.inspect(AT_THE_WALL, "Leonadis")


@pytest.mark.parametrize("spelling", ["d1", "D 1", "D01", "1d"])
def test_hex_names_are_forgiving(spelling):
    assert THERMOPYLAE.places.find(spelling) == "D1"
    assert tuple(THERMOPYLAE.places) == HEXES


def test_the_map_as_text_has_every_piece_and_the_ground():
    text = THERMOPYLAE.describe(AT_THE_WALL)
    assert all(f" {at}: " in text for at in UNITS)
    assert "with Leonidas; on rampart; beside the enemy at E8" in text
    assert "Rampart facing north-west and north-east: D6 to D10" in text


def test_the_tracks_follow_banners_and_blocks():
    assert [(t.name, t.side, t.value) for t in THERMOPYLAE.tracks(AT_THE_WALL)] == [
        ("Banners", "Greeks", 0),
        ("Banners", "Persians", 0),
        ("Blocks on the field", "Greeks", 3),
        ("Blocks on the field", "Persians", 16),
    ]
