"""The bands above and below a picture for the channel."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from renders.greece.art import icons, markers
from renders.greece.art.sides import Look, looks, side_name
from renders.lettering import Face, fit, length, write
from renders.palette import CLAY, GOLD, INK, PARCHMENT, WHITE, Colour, mix
from renders.picture import Picture, as_jpeg
from rules.peloponnesian.view import PowerView, WarView

WIDTH = 800
SMALLEST = 23
"""The least size of lettering that is 10 px high when a phone shows the picture 350 px wide."""
MARGIN = 12
HEADING, STRIP, NOTICE = 48, 58, 38


def heading(
    title: str, caption: str, icon: str, colour: Colour, width: int = WIDTH, ground: Colour = INK
) -> Image.Image:
    """The caption loses its parts from the last, for as long as the title needs the room."""
    image = Image.new("RGB", (width, HEADING), ground)
    image.paste(CLAY, (0, HEADING - 2, width, HEADING))
    left = 54 if icon else MARGIN
    if icon:
        markers.badge(icon, colour, WHITE, 16).stamp(image, 26, 23)
    room, parts = width - left - 2 * MARGIN, caption.split(" · ")
    while True:
        when = fit(" · ".join(parts), Face.BOLD, 24, room / 2, SMALLEST)
        if len(parts) == 1 or length(fit(title, Face.TITLE, 27)) + length(when) < room:
            break
        parts.pop()
    write(image, (width - MARGIN, 32), when, GOLD, "rs")
    room -= length(when)
    face = Face.TITLE if length(fit(title, Face.TITLE, 24)) <= room else Face.HEAVY
    write(image, (left, 33), fit(title, face, 30, room, SMALLEST), PARCHMENT)
    return image


def notice(text: str, ink: Colour = INK, ground: Colour = PARCHMENT) -> Image.Image:
    image = Image.new("RGB", (WIDTH, NOTICE), ground)
    write(image, (WIDTH / 2, 27), fit(text, Face.BOLD, 26, WIDTH - 2 * MARGIN, SMALLEST), ink, "ms")
    return image


def strip(before: WarView, after: WarView) -> Image.Image:
    """Each power's tracks, with the spaces that it has just won or lost."""
    image = Image.new("RGB", (WIDTH, STRIP), INK)
    sides, width = looks(after.scenario), (WIDTH + 2) // len(after.powers)
    for number, power in enumerate(after.powers.values()):
        gain = power.spaces - before.powers[power.id].spaces
        cell = _cell(side_name(after.scenario, power.id), sides[power.id], power, gain, width - 2)
        image.paste(cell, (number * width, 2))
    return image


def stacked(bands: Sequence[Image.Image], name: str, alt: str) -> Picture:
    image = Image.new("RGB", (WIDTH, sum(band.height for band in bands)), None)
    top = 0
    for band in bands:
        image.paste(band, (0, top))
        top += band.height
    return as_jpeg(image, name, alt, light=True)


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


@lru_cache(maxsize=24)
def _cell(name: str, look: Look, power: PowerView, gain: int, width: int) -> Image.Image:
    image = Image.new("RGB", (width, STRIP - 2), mix(look.wash, PARCHMENT, 0.65))
    image.paste(look.colour, (0, 0, width, 29))
    roomy = width > 240
    right = width - 7
    if gain:
        change = fit(signed(gain), Face.HEAVY, 26)
        write(image, (right, 23), change, GOLD, "rs")
        right -= length(change) + 5
    count = fit(f"{power.spaces} spaces" if roomy else str(power.spaces), Face.HEAVY, 25)
    write(image, (right, 23), count, WHITE, "rs")
    markers.emblem(look.emblem, WHITE, 21).stamp(image, 16, 15)
    write(image, (31, 23), fit(name, Face.HEAVY, 25, right - length(count) - 37, SMALLEST), WHITE)

    will = fit(f"{'Bellicosity' if roomy else 'Bell.'} {power.bellicosity}", Face.BOLD, SMALLEST)
    write(image, (width - 7, 50), will, INK, "rs")
    markers.emblem(icons.COIN, mix(GOLD, INK, 0.4), 19).stamp(image, 16, 43)
    talents = f"{power.treasury:,}{' talents' * (width > 300)}"
    write(image, (31, 50), fit(talents, Face.BOLD, SMALLEST, width - length(will) - 42, 18), INK)
    return image
