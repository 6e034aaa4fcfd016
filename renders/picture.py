"""What every renderer hands back."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image

LONGEST_ALT = 1024
LARGEST_JPEG = 1_500_000


@dataclass(frozen=True, slots=True)
class Picture:
    """An encoded image, with alt text of at most 1,024 characters."""

    data: bytes
    filename: str
    alt: str


def as_jpeg(image: Image.Image, name: str, alt: str) -> Picture:
    """For maps: ten times as fast as PNG, and as sharp, since colour keeps its full resolution."""
    for quality in 85, 76, 64, 50:
        data = _encode(image, "JPEG", quality=quality, subsampling=0)
        if len(data) <= LARGEST_JPEG:
            break
    return Picture(data, f"{name}.jpg", clip_alt(alt))


def as_png(image: Image.Image, name: str, alt: str) -> Picture:
    """For small pictures in flat colours."""
    return Picture(_encode(image, "PNG", compress_level=3), f"{name}.png", clip_alt(alt))


def clip_alt(alt: str) -> str:
    alt = "".join(filter(str.isprintable, " ".join(alt.split())))
    return alt if len(alt) <= LONGEST_ALT else alt[: LONGEST_ALT - 1] + "…"


def _encode(image: Image.Image, kind: str, **options: int) -> bytes:
    buffer = BytesIO()
    (image if image.mode == "RGB" else image.convert("RGB")).save(buffer, kind, **options)
    return buffer.getvalue()
