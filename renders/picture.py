"""What every renderer hands back."""

from dataclasses import dataclass
from tempfile import TemporaryFile

from PIL import Image

LONGEST_ALT = 1024
LARGEST_JPEG = 1_500_000
QUALITIES = 85, 76, 64, 50
FINE_GRAINED = 2000
"""From this width on, nobody sees that colour has half the resolution."""


@dataclass(frozen=True, slots=True)
class Picture:
    """An encoded image, with alt text of at most 1,024 characters."""

    data: bytes
    filename: str
    alt: str


def as_jpeg(image: Image.Image, name: str, alt: str, *, light: bool = False) -> Picture:
    """For maps: ten times as fast as PNG, and as sharp to the eye.

    A `light` one takes half the bytes, for a picture that is mostly seen reduced.
    """
    subsampling = "4:2:0" if light or image.width >= FINE_GRAINED else "4:4:4"
    for quality in QUALITIES[light:]:
        data = _encode(image, "JPEG", quality=quality, subsampling=subsampling)
        if len(data) <= LARGEST_JPEG:
            break
    return Picture(data, f"{name}.jpg", clip_alt(alt))


def as_png(image: Image.Image, name: str, alt: str) -> Picture:
    """For small pictures in flat colours."""
    return Picture(_encode(image, "PNG", compress_level=3), f"{name}.png", clip_alt(alt))


def clip_alt(alt: str) -> str:
    alt = "".join(filter(str.isprintable, " ".join(alt.split())))
    return alt if len(alt) <= LONGEST_ALT else alt[: LONGEST_ALT - 1] + "…"


def _encode(image: Image.Image, kind: str, **options: int | str) -> bytes:
    # Pillow lets other threads run while it encodes to a file, but not to a buffer.
    with TemporaryFile() as file:
        (image if image.mode == "RGB" else image.convert("RGB")).save(file, kind, **options)
        file.seek(0)
        return file.read()
