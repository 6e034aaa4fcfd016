from io import BytesIO

import pytest
from PIL import Image

from renders.chart import Track, draw_chart
from renders.palette import BLUE, RED


def chart(sparta, athens, title="A war"):
    moments = [
        (f"Turn {n} · Sieges", [Track("SCI", "Sparta", RED, a), Track("SCI", "Athens", BLUE, b)])
        for n, (a, b) in enumerate(zip(sparta, athens, strict=True), 1)
    ]
    return draw_chart(title, moments)


def heights(picture, colour, x):
    """Where a colour crosses one column of the plot, counting down."""
    image = Image.open(BytesIO(picture.data))
    return [y for y in range(200, image.height) if image.getpixel((x, y)) == colour]


def test_each_side_has_a_line_that_follows_its_figures():
    picture = chart([-4, 0, 6], [6, 0, -4])
    assert min(heights(picture, RED, 200)) > max(heights(picture, BLUE, 200))
    assert max(heights(picture, RED, 800)) < min(heights(picture, BLUE, 800))
    assert picture.alt == "Chart: A war. SCI, Sparta: from -4 to 6. SCI, Athens: from 6 to -4."


def test_sides_that_are_level_can_both_be_seen():
    picture = chart([3, 3], [3, 3])
    assert heights(picture, RED, 400)
    assert heights(picture, BLUE, 400)


@pytest.mark.parametrize("values", [[0], [0, 0], [-(10**9), 10**9], list(range(500))], ids=len)
def test_any_history_under_any_title_keeps_the_charts_size(values):
    usual, odd = chart([1, 2], [2, 1]), chart(values, values, "W\n" * 900)
    assert Image.open(BytesIO(odd.data)).size == Image.open(BytesIO(usual.data)).size
