"""A whole game's maps as one animation."""

import math
from collections.abc import Iterable, Sequence
from io import BytesIO

from PIL import Image, ImageOps

from renders.palette import INK
from renders.picture import Picture, as_jpeg, clip_alt

WIDEST, NARROWEST = 800, 500
FRAME_MS, LAST_FRAME_MS = 900, 5000


def animate(frames: Iterable[Picture], limit: int) -> Picture:
    """An animated WebP of at most `limit` bytes, made smaller and then thinner until it fits.

    Raises `ValueError` if there are no frames, or if not even the last one fits.
    """
    pictures = list(frames)
    if not pictures:
        raise ValueError("A replay needs at least one frame.")
    stills = [picture.data for picture in pictures]
    width = WIDEST
    while len(data := _encode(stills, width)) > limit:
        share = 0.9 * limit / len(data)
        if width > NARROWEST:
            width = max(NARROWEST, int(width * math.sqrt(share)))
        elif len(stills) > 1:
            stills = _thin(stills, max(1, int(len(stills) * share)))
        else:
            raise ValueError(f"No replay fits in {limit:,} bytes.")
    alt = f"A replay of the game, map by map. It ends with: {pictures[-1].alt}"
    return Picture(data, "replay.webp", clip_alt(alt))


def shrink(frame: Picture) -> Picture:
    """A frame at the replay's size, so that a whole game's can be held at once."""
    image = Image.open(BytesIO(frame.data))
    size = WIDEST, round(image.height * WIDEST / image.width)
    image.draft("RGB", size)
    return as_jpeg(image.resize(size), "frame", frame.alt, light=True)


def _thin(stills: Sequence[bytes], kept: int) -> list[bytes]:
    """Evenly spaced stills that end with the last and, if there are two, start with the first."""
    stride = (len(stills) - 1) / max(kept - 1, 1)
    return [stills[-1 - round(back * stride)] for back in reversed(range(kept))]


class _Reel(Image.Image):
    """Stills that are decoded one at a time as the encoder seeks them, to spare memory."""

    def __init__(self, stills: Sequence[bytes], width: int) -> None:
        super().__init__()
        first = Image.open(BytesIO(stills[0]))
        self._size = width, round(first.height * width / first.width)
        self._mode = "RGB"
        self._stills = stills
        self.n_frames = len(stills)
        self.seek(0)

    def seek(self, frame: int) -> None:
        still = Image.open(BytesIO(self._stills[frame]))
        still.draft("RGB", self.size)
        still.load()
        self.im = (
            still if still.size == self.size else ImageOps.pad(still, self.size, color=INK)
        ).im


def _encode(stills: Sequence[bytes], width: int) -> bytes:
    buffer = BytesIO()
    durations = [FRAME_MS] * (len(stills) - 1) + [LAST_FRAME_MS]
    _Reel(stills, width).save(
        buffer, "WEBP", save_all=True, duration=durations, quality=72, method=0, kmin=0, kmax=0
    )
    return buffer.getvalue()
