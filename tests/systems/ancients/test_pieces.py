import pytest

from bot.systems.ancients.pieces import read_pieces
from rules.ancients.model.state import Piece
from rules.core import Refusal
from tests.systems.ancients.battles import AT_THE_WALL


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("Spartan Hoplites", [Piece("D8")]),
        ("spartan hoplites E8", [Piece("D8"), Piece("E8")]),
        ("Spartan hoplites D8 and Immortals F9", [Piece("D8"), Piece("F9")]),
        ("Leonidas D8, levies", [Piece("D8", True), Piece("D8"), Piece("E8")]),
    ],
)
def test_a_unit_can_be_named_by_its_group(text, pieces):
    assert read_pieces(AT_THE_WALL, text) == pieces


def test_a_group_of_several_units_is_not_guessed_at():
    with pytest.raises(Refusal, match="could be F9 or I8"):
        read_pieces(AT_THE_WALL, "Immortals")
