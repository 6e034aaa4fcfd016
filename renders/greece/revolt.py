"""A roll on a revolt table: what set it off, the dice, the table, and the revolt on the map."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from renders.greece import alt
from renders.greece.art import bands, icons, markers
from renders.greece.art.bands import SMALLEST, WIDTH
from renders.greece.art.sides import DUSK, REBELLION, adjective, looks, side_name
from renders.greece.news import unrest
from renders.greece.news.gathering import moment
from renders.greece.news.notes import Hop, News, Note, Topic, Way
from renders.greece.scenes.framing import WIDE, frame
from renders.greece.scenes.vignette import Subject, Vignette
from renders.lettering import Face, fit, legible, length, write
from renders.palette import FADED_INK, GOLD, INK, PARCHMENT, RULE, WHITE, mix
from renders.picture import Picture
from rules.core import Event
from rules.peloponnesian.model.events import RevoltRolled
from rules.peloponnesian.model.terms import Bar
from rules.peloponnesian.view import WarView

TABLE, ROW, TRAY, DIE = 320, 31, 64, 42
MOST_IN_WORDS = 9
"""Beyond this many throws, the re-rolls show their dice alone."""
BARS = {
    Bar.IN_REBELLION: "already risen",
    Bar.NOT_HELD: "already lost",
    Bar.GARRISONED: "garrisoned",
    Bar.PARTNER_GARRISON: "garrisoned",
}


class Throw(NamedTuple):
    faces: tuple[int, ...]
    result: str
    remark: str
    decisive: bool = False


def draw_revolt(events: Sequence[Event], after: WarView, roll: RevoltRolled) -> Picture:
    """One of the rolls among `events`. Its map does not give away the later links of a chain."""
    table, later = after.scenario.revolt_tables[roll.power], unrest.later_rolls(events, roll)
    rows = dict(sorted(table.lists[roll.list_name].items()))
    chain = [event for event in events if isinstance(event, RevoltRolled)]
    link = f"Roll {chain.index(roll) + 1} of {len(chain)} · " if chain[1:] else ""
    title = legible(table.title, f"{adjective(after.scenario, roll.power)} rebellion")
    caption = f"{link}Turn {moment(after, events)[0]}"
    cause, sequel = unrest.set_off(after, roll), unrest.next_roll(after, roll.power, later)
    throws = list(_throws(after, roll))

    body = Image.new("RGB", (WIDTH, ROW * len(rows) + 2), INK)
    body.paste(_table(after, roll, rows))
    body.paste(_map(after, roll, rows, later, (WIDTH - TABLE - 2, body.height)), (TABLE + 2, 0))
    heading = bands.heading(title, caption, icons.TORCH, REBELLION, ground=DUSK)
    parts = heading, bands.notice(cause), _tray(throws), body, bands.notice(sequel, GOLD, DUSK)
    dice = (
        f"Rolled {'+'.join(map(str, t.faces))}: {t.result} ({t.remark})." for t in throws if t.faces
    )
    said = _outcome(after, roll), f"{sequel.rstrip('…')}."
    return bands.stacked(parts, "revolt", alt.compose(f"{title}. {cause}.", said, dice))


def _outcome(view: WarView, roll: RevoltRolled) -> str:
    if roll.space is None:
        return "No place on the list can revolt."
    return (
        f"{view.board.name(roll.space)} revolts and joins {side_name(view.scenario, roll.favours)}."
    )


def _throws(view: WarView, roll: RevoltRolled) -> Iterator[Throw]:
    if roll.list_roll:
        yield Throw(roll.list_roll.faces, f"{roll.list_name} list", "one die picks it")
    for attempt in roll.attempts:
        remark = f"{BARS[attempt.bar]}: again" if attempt.bar else "revolts!"
        result = f"{attempt.roll.total} · {view.board.name(attempt.space)}"
        yield Throw(attempt.roll.faces, result, remark, not attempt.bar)
    if not roll.attempts:
        yield Throw((), "Nobody rises", "every place is garrisoned or lost", decisive=True)


def _tray(throws: Sequence[Throw]) -> Image.Image:
    """The throws in order, in as many lines as they need."""
    terse = len(throws) > MOST_IN_WORDS
    lines: list[list[Image.Image]] = [[]]
    for throw in throws:
        cell = _throw(throw, terse and len(throw.faces) > 1 and not throw.decisive)
        if sum(each.width for each in lines[-1]) + cell.width > WIDTH:
            lines.append([])
        lines[-1].append(cell)
    image = Image.new("RGB", (WIDTH, TRAY * len(lines)), DUSK)
    for number, line in enumerate(lines):
        left = (WIDTH - sum(cell.width for cell in line)) // 2
        for cell in line:
            image.paste(cell, (left, TRAY * number))
            left += cell.width
    return image


def _throw(throw: Throw, terse: bool) -> Image.Image:
    result = fit("" if terse else throw.result, Face.HEAVY, 28, 240, SMALLEST)
    remark = fit("" if terse else throw.remark, Face.BOLD, SMALLEST)
    left = 10 + (DIE + 3) * len(throw.faces) + 5
    image = Image.new("RGB", (left + max(length(result), length(remark)) + 12, TRAY), DUSK)
    spent = len(throw.faces) > 1 and not throw.decisive
    colour = GOLD if throw.decisive else mix(WHITE, DUSK, 0.35 * spent)
    for number, face in enumerate(throw.faces):
        markers.die(face, DIE, colour).stamp(image, 10 + DIE // 2 + (DIE + 3) * number, TRAY // 2)
    write(image, (left, 29), result, GOLD if throw.decisive else WHITE)
    write(image, (left, 53), remark, colour if throw.decisive else mix(WHITE, DUSK, 0.2))
    return image


def _table(view: WarView, roll: RevoltRolled, rows: Mapping[int, str]) -> Image.Image:
    """Each row has a bar as long as its chance, unless it was rolled."""
    image = Image.new("RGB", (TABLE, ROW * len(rows) + 2), PARCHMENT)
    rolled = {attempt.roll.total: attempt.bar for attempt in roll.attempts}
    reasons = {total: BARS[bar].removeprefix("already ") for total, bar in rolled.items() if bar}
    for number, (total, space) in enumerate(rows.items()):
        top, ink, verdict = 1 + ROW * number, INK, ""
        if barred := rolled.get(total) or not rolled:
            image.paste(RULE, (0, top, TABLE, top + ROW - 1))
            ink, verdict = FADED_INK, reasons.get(total, "")
        elif total in rolled:
            image.paste(REBELLION, (0, top, TABLE, top + ROW))
            ink, verdict = GOLD, "REVOLTS"
        else:
            ways = 6 - abs(total - 7)
            image.paste(
                mix(RULE, REBELLION, 0.2), (TABLE - 8 - 14 * ways, top + 9, TABLE - 8, top + 22)
            )
        remark = fit(verdict, Face.HEAVY, SMALLEST)
        name = fit(view.board.name(space), Face.BOLD, 26, TABLE - 58 - length(remark), SMALLEST)
        write(image, (34, top + 24), fit(str(total), Face.HEAVY, 26), ink, "rs")
        write(image, (44, top + 24), name, ink)
        write(image, (TABLE - 8, top + 23), remark, ink, "rs")
        if barred:
            image.paste(INK, (42, top + 16, 46 + length(name), top + 18))
    return image


def _map(
    view: WarView,
    roll: RevoltRolled,
    rows: Mapping[int, str],
    later: Sequence[Event],
    size: tuple[int, int],
) -> Image.Image:
    """Every place on the list, under its number, with an arrow from the loss to the revolt."""
    spark, rebel = roll.trigger, roll.space
    notes, hops = [], []
    if rebel:
        words = f"Joins {side_name(view.scenario, roll.favours)}"
        notes.append(Note(rebel, Topic.CONTROL, icons.TORCH, words, roll.favours))
    if spark and rebel and spark != rebel:
        hops.append(Hop(spark, rebel, Way.SPREAD, None))
    colour = looks(view.scenario)[roll.power].colour
    tokens = {
        space: markers.numbered(total, PARCHMENT, colour, 16)
        for total, space in rows.items()
        if space not in (spark, rebel)
    }
    featured = [space for space in (rebel, spark) if space]
    tried = [attempt.space for attempt in roll.attempts]
    news = News(tuple(notes), tuple(hops), frozenset(featured[:1] if rebel else ()))
    rewound = unrest.rewind(view, later)
    subject = Subject(news, featured, tried, tokens, rewound, troops=False, inset=False)
    width, height = size
    likeliest = [rows[total] for total in sorted(rows, key=lambda total: abs(total - 7))]
    wanted = (featured if rebel else (), WIDE), (tried, WIDE), (likeliest, WIDE)
    return Vignette(view, frame(width, height, height, *wanted), subject).paint()
