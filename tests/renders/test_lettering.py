import pytest
from hypothesis import given
from hypothesis import strategies as st

from renders.lettering import Face, fit, font, legible


@given(st.text(max_size=400), st.sampled_from(Face), st.integers(60, 900))
def test_any_text_becomes_one_line_that_fits(text, face, width):
    line, chosen = fit(text, face, 30, width, 20)
    assert chosen.getlength(line) <= width
    assert line.isprintable()


def test_text_shrinks_before_it_is_cut():
    assert fit("Epaminondas", Face.BOLD, 30, 400, 20) == ("Epaminondas", font(Face.BOLD, 30))
    text, shrunk = fit("Epaminondas", Face.BOLD, 30, 130, 20)
    assert text == "Epaminondas"
    assert 20 <= shrunk.size < 30
    assert fit("Epaminondas", Face.BOLD, 30, 70, 20)[0].endswith("…")


def test_a_greek_title_takes_a_face_that_has_its_letters():
    assert fit("Θῆβαι", Face.TITLE, 30, 400) == ("Θῆβαι", font(Face.HEAVY, 30))


def test_what_no_face_has_is_left_out():
    assert fit("Ann 🏛️ of Thebes", Face.TEXT, 30, 400)[0] == "Ann of Thebes"


@pytest.mark.parametrize("name", ["斯巴达", "Ann 斯", "سبارتا", "🏛️", "🏛️!", " "])
def test_a_name_that_cannot_be_spelt_gives_way(name):
    assert legible(name, "Sparta") == "Sparta"


@pytest.mark.parametrize(
    ("name", "shown"), [("Ἆγις", "Ἆγις"), ("Пётр", "Пётр"), ("Ann 🏛️", "Ann"), ("𝓐𝓷𝓷", "Ann")]
)
def test_a_name_that_can_be_spelt_is_kept(name, shown):
    assert legible(name, "Sparta") == shown
