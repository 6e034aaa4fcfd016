"""The tracks and the legend, which stand in the open sea."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

from renders.greece.art import icons, lines, markers, plaques, tags
from renders.greece.art.markers import Kind
from renders.greece.art.sides import NEUTRAL, REBELLION, Look
from renders.lettering import Face, fit, font, length, write
from renders.palette import FADED_INK, GOLD, INK, PARCHMENT, RULE, WHITE, Colour
from renders.sprites import Sketch, Sprite
from rules.peloponnesian.model.board import LinkKind
from rules.peloponnesian.model.terms import HelotRevolt, Segment
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.view import PowerView, WarView

CARD_WIDTH, CARD_BAND, CARD_FIGURES, CARD_LINE = 470, 72, 82, 32
LEGEND_WIDTH, LEGEND_ROW = 440, 39


def remarks(view: WarView, power: PowerView) -> tuple[str, ...]:
    """What is true of a power but has no place on the map."""
    said = ["Passed"] if power.passed and view.segment is Segment.OPERATIONS else []
    if power.box:
        said.append(f"{power.box.total} going home")
    if any(hostages.holder == power.id for hostages in view.hostages):
        said.append("Holds hostages")
    helots = view.scenario.helots
    if helots and helots.power == power.id and view.helots is not HelotRevolt.NONE:
        said.append("Helots in revolt")
    if view.feud and power.id in view.scenario.partners:
        said.append("Feuding")
    return tuple(said)


@lru_cache(maxsize=3)
def card(name: str, look: Look, power: PowerView, said: tuple[str, ...]) -> Sprite:
    """One power's tracks."""
    height = CARD_BAND + CARD_FIGURES + (CARD_LINE if said else 0)
    image = _board(CARD_WIDTH, height)
    pen = ImageDraw.Draw(image)
    pen.rectangle((3, 3, CARD_WIDTH - 4, CARD_BAND), look.colour)
    markers.badge(look.emblem, look.colour, WHITE, 23).stamp(image, 40, 38)
    count = fit(str(power.spaces), Face.HEAVY, 62)
    write(image, (CARD_WIDTH - 80, 57), count, WHITE, "rs")
    write(image, (CARD_WIDTH - 74, 57), fit("spaces", Face.TEXT, 23), WHITE)
    write(image, (76, 53), fit(name, Face.TITLE, 42, CARD_WIDTH - 170 - length(count), 24), WHITE)

    tracks = (
        ("Talents", f"{power.treasury:,}", 84, 140),
        ("Bellicosity", str(power.bellicosity), 222, 100),
        ("SCI", f"{power.sci:+}" if power.sci else "0", 326, 70),
        ("VP", str(power.vp), 414, 84),
    )
    for title, figure, x, room in tracks:
        line = fit(figure.replace("-", "−"), Face.HEAVY, 44, room, 22)
        write(image, (x, CARD_BAND + 43), line, INK, "ms")
        write(image, (x, CARD_BAND + 69), fit(title, Face.BOLD, 23), FADED_INK, "ms")
    if said:
        pen.line((16, height - 37, CARD_WIDTH - 16, height - 37), RULE, 1)
        line = fit(" · ".join(said), Face.ITALIC, 24, CARD_WIDTH - 24, 17)
        write(image, (CARD_WIDTH / 2, height - 13), line, INK, "ms")
    return Sprite(image)


@lru_cache(maxsize=8)
def calendar(turn: int, turns: int, first_year: int | None) -> Sprite:
    image = Image.new("RGBA", (CARD_WIDTH, 56), INK)
    words = f"Turn {turn} of {turns}"
    if first_year and (year := first_year - 3 * (turn - 1)) > 0:
        words += f" · {year} BC"
    text, face = fit(words, Face.TITLE, 33, CARD_WIDTH - 24, 20)
    ImageDraw.Draw(image).text((CARD_WIDTH / 2, 40), text, GOLD, face, "ms")
    return Sprite(image)


@lru_cache(maxsize=4)
def legend(look: Look) -> Sprite:
    """The key, with its samples in one side's colours."""
    sample = [(-24.0, 0.0), (24.0, 0.0)]
    entries = (
        ("Land", _sketched(lambda s: lines.draw_link(s, sample, LinkKind.LAND))),
        ("Fortress", _small(markers.town(Kind.FORTRESS, NEUTRAL), 0.8)),
        ("Sea", _sketched(lambda s: lines.draw_link(s, sample, LinkKind.SEA))),
        ("Open town", _small(markers.town(Kind.OPEN, NEUTRAL), 0.8)),
        ("Land and sea", _sketched(lambda s: lines.draw_link(s, sample, LinkKind.COMBINED))),
        ("Passage", markers.town(Kind.PASSAGE, NEUTRAL)),
        ("Hoplites", _icon(icons.HELMET)),
        ("Cavalry", _icon(icons.HORSE)),
        ("Ships", _icon(icons.SHIP)),
        ("Home Guard", _icon(icons.SHIELD)),
        ("Own troops", _chip(look, Troops(hoplites=2))),
        ("Allied", _chip(look, Troops(allied_hoplites=2))),
        ("Leader ready", _icon(icons.READY)),
        ("Contested", markers.standoff()),
        ("Besieged", _small(markers.siege_lines(look.colour), 0.45)),
        ("Ravaged", markers.ravages()),
        ("In revolt", _small(markers.uprising(), 0.45)),
        ("Revolt spread", _arrow(REBELLION, True)),
        ("March", _arrow(look.colour, True)),
        ("Other move", _arrow(look.colour, False)),
        ("Battle won", _tag(icons.SWORDS, look)),
        ("Siege", _tag(icons.TOWER, look)),
        ("New holder", _tag(icons.FLAG, look)),
        ("New revolt", _tag(icons.TORCH, look)),
        ("Interception", _tag(icons.SPEAR, look)),
        ("Objective", _tag(icons.TARGET, look)),
        ("Troops home", _tag(icons.HOUSE, look)),
        ("New arrival", _tag(icons.HELMET, look)),
    )
    image = _board(LEGEND_WIDTH, LEGEND_ROW * len(entries) // 2 + 20)
    pen = ImageDraw.Draw(image)
    for number, (words, sprite) in enumerate(entries):
        x, y = 42 + 214 * (number % 2), 30 + LEGEND_ROW * (number // 2)
        sprite.stamp(image, x, y)
        pen.text((x + 36, y + 8), words, INK, font(Face.TEXT, 24), "ls")
    for row in 3, 7, 10:
        y = 10 + LEGEND_ROW * row
        pen.line((16, y, LEGEND_WIDTH - 16, y), RULE, 1)
    return Sprite(image)


def _board(width: int, height: int) -> Image.Image:
    image = Image.new("RGBA", (width, height), PARCHMENT)
    ImageDraw.Draw(image).rectangle((0, 0, width - 1, height - 1), None, INK, 3)
    return image


def _sketched(draw: Callable[[Sketch], None]) -> Sprite:
    sketch = Sketch((-34, -24, 34, 24))
    draw(sketch)
    return sketch.finish()


def _icon(outline: str) -> Sprite:
    return _sketched(lambda sketch: sketch.icon(outline, (0, 0), 30, INK))


def _arrow(colour: Colour, bold: bool) -> Sprite:
    return _small(_sketched(lambda s: lines.draw_arrow(s, [(-24, 0), (28, 0)], colour, bold)), 0.8)


def _chip(look: Look, troops: Troops) -> Sprite:
    return _small(plaques.stack(look, troops, (), False).sprite, 0.8)


def _tag(icon: str, look: Look) -> Sprite:
    return _small(tags.seal(icon, look.colour).sprite, 0.76)


def _small(sprite: Sprite, scale: float) -> Sprite:
    """Reduced, and centred."""
    width, height = (round(side * scale) for side in sprite.image.size)
    image = sprite.image.resize((width, height), Image.Resampling.LANCZOS)
    return Sprite(image, -width // 2, -height // 2)
