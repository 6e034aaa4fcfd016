from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageSequence, ImageStat

from renders.picture import as_jpeg
from renders.replay import NARROWEST, WIDEST, animate, shrink


def frames(count):
    """Speckled pictures, each lighter than the last."""
    for number in range(count):
        speckles = Image.frombytes("L", (250, 50), Random(number).randbytes(250 * 50))
        lit = speckles.point(lambda value, number=number: value // 4 + 20 * number)
        yield as_jpeg(lit.resize((2000, 400)), "map", f"Map {number}.")


def shown(replay):
    """The numbers of the frames that it plays."""
    stills = ImageSequence.Iterator(Image.open(BytesIO(replay.data)))
    return [round((ImageStat.Stat(still).mean[0] - 32) / 20) for still in stills]


def test_every_frame_plays_in_order_when_there_is_room():
    replay = animate(map(shrink, frames(8)), 8_000_000)
    assert shown(replay) == list(range(8))
    assert Image.open(BytesIO(replay.data)).width == WIDEST
    assert replay.alt.endswith("Map 7.")


def test_a_tight_limit_shrinks_the_frames_and_then_thins_them_but_keeps_both_ends():
    replay = animate(frames(8), 45_000)
    assert len(replay.data) <= 45_000
    assert Image.open(BytesIO(replay.data)).width == NARROWEST
    first, *between, last = shown(replay)
    assert (first, last) == (0, 7)
    assert len(between) < 6


@pytest.mark.parametrize(("count", "reason"), [(0, "at least one frame"), (2, "No replay fits")])
def test_an_impossible_replay_says_why(count, reason):
    with pytest.raises(ValueError, match=reason):
        animate(frames(count), 100)
