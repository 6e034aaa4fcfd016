import pytest

from rules.ancients.model.hexes import HEXES
from rules.core import Refusal
from tests.systems.ancients.battles import ODD, THERMOPYLAE, own_view, position, turns_of

UNITS = {
    "D8": ("greeks", "HI", 3),
    "E8": ("persians", "AX", 4),
    "F8": ("persians", "LB", 4),
    "F9": ("persians", "MI", 4),
    "I8": ("persians", "MI", 4),
}
AT_THE_WALL = THERMOPYLAE.game.view(
    position("rally", units=UNITS, leaders={"D8": ("greeks", "Leonidas")}), None
)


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


def test_a_hand_says_what_each_card_could_order():
    view = own_view(
        THERMOPYLAE, position("two-left", "heavy-troops", "mounted-charge", units=UNITS)
    )
    _, heavy, mounted, left = THERMOPYLAE.hand(view).splitlines()
    assert heavy == "- **Order Heavy Troops.** Order up to 5 heavy units. *Orders 1 piece*: D8."
    assert mounted.endswith("*Now only any 1 unit*: D8.")
    assert left.endswith("in your left section. *Orders nobody now*.")


def test_the_tracks_follow_banners_and_blocks():
    assert [(t.name, t.side, t.value) for t in THERMOPYLAE.tracks(AT_THE_WALL)] == [
        ("Banners", "Greeks", 0),
        ("Banners", "Persians", 0),
        ("Blocks on the field", "Greeks", 3),
        ("Blocks on the field", "Persians", 16),
    ]
