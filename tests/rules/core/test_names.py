import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core import Unreadable
from rules.core.names import LONGEST_NAME, Names, fold
from scenarios.decoding import clean

NAMES = Names("thing", {n: [n] for n in ("48h", "D12", "1 hit", "-2", "300 Spartans", "Tegea")})


@pytest.mark.parametrize("typed", ["4", "49h", "D1", "D13", "-1", "2", "30", "2 hit"])
def test_a_number_is_neither_completed_nor_corrected(typed):
    with pytest.raises(Unreadable, match="Choose from"):
        NAMES.find(typed)


@pytest.mark.parametrize(
    ("typed", "name"), [("48", "48h"), ("300", "300 Spartans"), ("−2", "-2"), ("teg", "Tegea")]
)
def test_the_words_beside_a_whole_number_are_completed(typed, name):
    assert NAMES.find(typed) == name


def test_a_slip_in_a_word_still_gets_a_hint():
    assert NAMES.nearest("300 Spratans") == "300 Spartans"
    assert NAMES.nearest("Teg3a") == "Tegea"


def test_a_name_past_the_limit_is_refused_unread():
    assert NAMES.find("Tegea".ljust(LONGEST_NAME)) == "Tegea"
    with pytest.raises(Unreadable, match="too long"):
        NAMES.find("Tegea".ljust(LONGEST_NAME + 1))


@given(st.text("aÉßΣᾷ\u0301\u0316 -"))
def test_folding_does_not_depend_on_how_accents_are_encoded(text):
    assert fold(unicodedata.normalize("NFD", text)) == fold(unicodedata.normalize("NFC", text))


def test_a_run_of_accents_is_never_normalised_whole(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda f, text: lengths.append(len(text)) or normalize(f, text)
    )
    heap = "a" + "\u0301\u0316" * 5000
    assert fold(heap) == fold(clean(heap)) == "a"
    assert max(lengths) <= 100


def test_a_long_text_is_composed_throughout():
    text = "Thèbes, Λακεδαίμων." * 200
    assert clean(unicodedata.normalize("NFD", text)) == unicodedata.normalize("NFC", text)
