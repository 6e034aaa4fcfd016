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
from rules.core.names import capital
from rules.peloponnesian.view import WarView

LINE, NAMEPLATE, PAD, BAR = 34, 176, 9, 5


def draw_figures(
    before: WarView, events: Sequence[Event], after: WarView, title: str, caption: str
) -> Picture:
    sides, entries = looks(after.scenario), ledger.entries(before, events, after)
    if excuse := ledger.excuse(events):
        title = f"{title}: {excuse}"
    theatre = Theatre(after.spaces.values(), sides, HEADING + LINE * len(entries)).image
    left, rows, said = theatre.width + 2, [], []
    for power, entry in entries.items():
        name = side_name(after.scenario, power)
        said.append(f"{name}: {entry.figure}{entry.remark and f' ({entry.remark})'}.")
        figure = entry.figure.removeprefix(f"{title} ")
        brief = entry._replace(figure=capital(figure))
        rows.append(_row(name, sides[power], after.powers[power].spaces, brief, WIDTH - left))
    image = Image.new("RGB", (WIDTH, HEADING + sum(row.height for row in rows)), INK)
    image.paste(theatre, (0, (image.height - theatre.height) // 2))
    top = 0
    for band in bands.heading(title, caption, "", INK, WIDTH - left), *rows:
        image.paste(band, (left, top))
        top += band.height
    heading = f"{caption[:100]}: {title}."
    return bands.stacked([image], "figures", alt.compose(heading, said, alt.standing(after)))


def _row(name: str, look: Look, spaces: int, entry: ledger.Entry, width: int) -> Image.Image:
    """One line, or two if the remark does not fit beside the figure."""
    left, right = NAMEPLATE + PAD, width - PAD
    change = fit(bands.signed(entry.change) if entry.change else "", Face.HEAVY, 28)
    room = right - left - (length(change) + MARGIN if entry.change else 0)
    figure = fit(entry.figure, Face.HEAVY, 25, room, SMALLEST)
    remark = fit(entry.remark, Face.BOLD, SMALLEST, right - left)
    beside = length(figure) + MARGIN + length(remark) <= room or not entry.remark
    height = LINE if beside else LINE + SMALLEST + 2

    image = Image.new("RGB", (width, height), PARCHMENT)
    image.paste(look.colour, (0, 0, NAMEPLATE, height))
    if entry.progress:
        image.paste(RULE, (NAMEPLATE, height - BAR, width, height))
        reached = NAMEPLATE + round((width - NAMEPLATE) * entry.progress)
        image.paste(look.colour, (NAMEPLATE, height - BAR, reached, height))
    image.paste(INK, (0, 0, width, 1))
    markers.emblem(look.emblem, WHITE, 22).stamp(image, 17, 17)
    count = fit(str(spaces), Face.HEAVY, 25)
    write(image, (NAMEPLATE - PAD, 24), count, WHITE, "rs")
    plate = fit(name, Face.HEAVY, 25, NAMEPLATE - length(count) - 48, SMALLEST)
    write(image, (33, 24), plate, WHITE)

    write(image, (left, 24), figure, INK)
    write(image, (right, 25), change, GREEN if entry.change > 0 else RED, "rs")
    at = (left + length(figure) + MARGIN, 24) if beside else (left, height - 10)
    write(image, at, remark, mix(FADED_INK, INK, 0.3))
    return image
