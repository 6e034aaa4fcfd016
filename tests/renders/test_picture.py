from PIL import Image

from renders.picture import LARGEST_JPEG, LONGEST_ALT, as_jpeg, clip_alt


def test_a_busy_picture_loses_quality_until_it_fits(random):
    noise = Image.frombytes("L", (1600, 1600), random.randbytes(1600 * 1600))
    assert len(as_jpeg(noise, "map", "").data) <= LARGEST_JPEG


def test_alt_text_is_one_printable_line_within_the_limit():
    assert clip_alt("a\n b\x00\u202e") == "a b"
    assert len(clip_alt("word " * 500)) == LONGEST_ALT
