"""A routine segment's picture, low and wide: the theatre, and the figures that moved."""

from collections.abc import Sequence

from PIL import Image

from renders.greece import alt
from renders.greece.art import bands, markers
from renders.greece.art.bands import HEADING, MARGIN, SMALLEST, WIDTH
from renders.greece.art.sides import Look, looks, side_name
from renders.greece.news import ledger
from renders.greece.scenes.theatre import Theatre
from renders.lettering import Face, fit, length, write
from renders.palette import FADED_INK, GREEN, INK, PARCHMENT, RED, RULE, WHITE, mix
from renders.picture import Picture
from rules.core import Event
from rules.peloponnesian.view import WarView

ROW, NAMEPLATE = 62, 138


def draw_figures(
    before: WarView, events: Sequence[Event], after: WarView, title: str, caption: str
) -> Picture:
    sides, entries = looks(after.scenario), ledger.entries(before, events, after)
    if excuse := ledger.excuse(events):
        title = f"{title}: {excuse}"
    image = Image.new("RGB", (WIDTH, HEADING + ROW * len(entries)), INK)
    theatre = Theatre(after.spaces.values(), sides, image.height).image
    image.paste(theatre)
    left = theatre.width + 2
    image.paste(bands.heading(title, caption, "", INK, WIDTH - left), (left, 0))
    said = []
    for number, (power, entry) in enumerate(entries.items()):
        name = side_name(after.scenario, power)
        row = _row(name, sides[power], after.powers[power].spaces, entry, WIDTH - left)
        image.paste(row, (left, HEADING + ROW * number + 2))
        said.append(f"{name}: {entry.figure}{entry.remark and f' ({entry.remark})'}.")
    heading = f"{caption[:100]}: {title}."
    return bands.stacked([image], "figures", alt.compose(heading, said, alt.standing(after)))


def _row(name: str, look: Look, spaces: int, entry: ledger.Entry, width: int) -> Image.Image:
    image = Image.new("RGB", (width, ROW - 2), PARCHMENT)
    image.paste(look.colour, (0, 0, NAMEPLATE, ROW))
    markers.emblem(look.emblem, WHITE, 22).stamp(image, 19, 18)
    write(image, (36, 27), fit(name, Face.HEAVY, 27, NAMEPLATE - 40, SMALLEST), WHITE)
    write(image, (36, 51), fit(f"{spaces} spaces", Face.BOLD, SMALLEST), WHITE)

    left, right = NAMEPLATE + 9, width - 9
    remark = fit(entry.remark, Face.BOLD, SMALLEST, right - left)
    if entry.progress is not None:
        start = max(left + length(remark) + MARGIN, right - 140)
        if start < right:
            image.paste(RULE, (start, 38, right, 52))
            image.paste(
                look.colour, (start, 38, start + round((right - start) * entry.progress), 52)
            )
    if entry.change:
        change = fit(bands.signed(entry.change), Face.HEAVY, 34)
        write(image, (right, 30), change, GREEN if entry.change > 0 else RED, "rs")
        right -= length(change) + MARGIN
    face, size = (Face.HEAVY, 30) if entry.progress is None else (Face.BOLD, 26)
    write(image, (left, 28), fit(entry.figure, face, size, right - left, SMALLEST), INK)
    write(image, (left, 52), remark, mix(FADED_INK, INK, 0.3))
    return image
