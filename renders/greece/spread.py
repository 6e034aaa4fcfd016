"""The spread of rebellion: each candidate's chance, die and fate, and where it came from."""

from collections.abc import Sequence

from PIL import Image

from renders.greece import alt
from renders.greece.art import bands, icons, markers
from renders.greece.art.bands import SMALLEST, WIDTH
from renders.greece.art.sides import DUSK, REBELLION
from renders.greece.geography import site
from renders.greece.news import unrest
from renders.greece.news.notes import Hop, News, Note, Topic, Way
from renders.greece.scenes.framing import WIDE, frame
from renders.greece.scenes.vignette import Subject, Vignette
from renders.lettering import Face, fit, length, write
from renders.palette import FADED_INK, GOLD, INK, PARCHMENT, RULE, WHITE
from renders.picture import Picture
from renders.sprites import bounds
from rules.core import Event
from rules.peloponnesian.model.checks import Check
from rules.peloponnesian.model.events import SpreadRolled
from rules.peloponnesian.model.terms import SpreadRoll
from rules.peloponnesian.revolts.rebellion import spread_candidates
from rules.peloponnesian.view import WarView

LIST, ROW, LOW_ROW = 300, 56, 32
LOWEST, QUIET, TALLEST = 190, 250, 400
REGION = 440
"""How far apart, at the full scale, the places on one map may be."""


def draw_spread(
    before: WarView, events: Sequence[Event], after: WarView, spread: SpreadRolled, caption: str
) -> Picture:
    """The rolls on a table that it sets off are left for their own pictures."""
    rolls, later = spread.rolls, unrest.later_rolls(events, spread)
    risen = [roll.space for roll in rolls if roll.revolts]
    title = "The revolt is contained"
    if risen:
        where = f"{len(risen)} places" if risen[1:] else after.board.name(risen[0])
        title = f"Revolt spreads to {where}"

    regions = [_region(after, group, later) for group in _by_region(rolls)]
    sequel = _sequel(after, rolls, later)
    heading = bands.heading(title, caption, icons.TORCH, REBELLION, ground=DUSK)
    parts = [heading, *regions, bands.notice(sequel, GOLD, DUSK)]
    if not later:
        parts.append(bands.strip(before, after))
    fates = (_fate(after, roll) for roll in sorted(rolls, key=lambda roll: not roll.revolts))
    told = alt.compose(
        f"{caption}: {title}.", fates, [f"{sequel.rstrip('…')}."], alt.standing(after)
    )
    return bands.stacked(parts, "spread", told)


def _by_region(rolls: Sequence[SpreadRoll]) -> list[list[SpreadRoll]]:
    """Groups that each fit in a close look, so that every arrow can be seen."""
    groups: list[list[SpreadRoll]] = []
    for roll in rolls:
        if home := next((group for group in groups if _compact([*group, roll])), None):
            home.append(roll)
        else:
            groups.append([roll])
    return groups


def _compact(rolls: Sequence[SpreadRoll]) -> bool:
    """Whether they lie close together, or else all beside the same rebel."""
    left, top, right, bottom = bounds([site(space).at for space in _places(rolls)])
    return max(right - left, bottom - top) <= REGION or len({r.sources for r in rolls}) == 1


def _places(rolls: Sequence[SpreadRoll]) -> list[str]:
    risen_first = sorted(rolls, key=lambda roll: not roll.revolts)
    return [space for roll in risen_first for space in (roll.space, *roll.sources)]


def _region(view: WarView, rolls: Sequence[SpreadRoll], later: Sequence[Event]) -> Image.Image:
    """A list of candidates beside their map, which is lower if they all stayed loyal."""
    tallest = TALLEST if any(roll.revolts for roll in rolls) else QUIET
    row = ROW if ROW * len(rolls) <= tallest else LOW_ROW
    scene = _map(view, rolls, later, max(LOWEST, row * len(rolls)), tallest)
    image = Image.new("RGB", (WIDTH, scene.height + 3), INK)
    image.paste(PARCHMENT, (0, 0, LIST, scene.height))
    top = (scene.height - row * len(rolls)) // 2
    for number, roll in enumerate(rolls):
        image.paste(_row(view, roll, row), (0, top + row * number))
    image.paste(scene, (LIST + 2, 0))
    return image


def _chance(roll: SpreadRoll) -> str:
    return f"{float(Check(roll.needs, roll.modifiers).chance):.0%}"


def _fate(view: WarView, roll: SpreadRoll) -> str:
    sources = " and ".join(map(view.board.name, roll.sources))
    fate = "revolts" if roll.revolts else "stays loyal"
    place = f"{view.board.name(roll.space)} ({_chance(roll)}, from {sources})"
    return f"{place} rolls {roll.roll.total} and {fate}."


def _row(view: WarView, roll: SpreadRoll, height: int) -> Image.Image:
    image = Image.new("RGB", (LIST, height), REBELLION if roll.revolts else PARCHMENT)
    image.paste(RULE, (0, height - 1, LIST, height))
    ink, faded = (GOLD, WHITE) if roll.revolts else (INK, FADED_INK)
    size = min(42, height - 4)
    die = markers.die(roll.roll.total, size, GOLD if roll.revolts else WHITE)
    die.stamp(image, 7 + size // 2, height // 2)
    left, right = size + 15, LIST - 8
    if height == ROW:
        least = roll.needs - sum(modifier.value for modifier in roll.modifiers)
        odds = f"{_chance(roll)}: needs {least}{'+' * (least < 6)}"
        write(image, (left, 49), fit(odds, Face.BOLD, SMALLEST), faded)
        fate = fit("RISES" if roll.revolts else "loyal", Face.HEAVY, 25)
        write(image, (right, 49), fate, ink, "rs")
    else:
        chance = fit(_chance(roll), Face.BOLD, SMALLEST)
        write(image, (right, 24), chance, faded, "rs")
        right -= length(chance) + 6
    name = fit(view.board.name(roll.space), Face.HEAVY, 27, right - left, SMALLEST)
    write(image, (left, 25), name, ink)
    return image


def _map(
    view: WarView, rolls: Sequence[SpreadRoll], later: Sequence[Event], lowest: int, tallest: int
) -> Image.Image:
    risen = [roll.space for roll in rolls if roll.revolts]
    hops = tuple(
        Hop(source, roll.space, Way.SPREAD if roll.revolts else Way.UNREST, None)
        for roll in rolls
        for source in roll.sources
    )
    notes = tuple(Note(space, Topic.CONTROL, icons.TORCH, "", None) for space in risen)
    places = _places(rolls)
    news, rewound = News(notes, hops, frozenset(risen)), unrest.rewind(view, later)
    subject = Subject(news, places, rewound=rewound, troops=False, inset=False)
    window = frame(WIDTH - LIST - 2, lowest, max(lowest, tallest), (places, WIDE))
    return Vignette(view, window, subject).paint()


def _sequel(view: WarView, rolls: Sequence[SpreadRoll], later: Sequence[Event]) -> str:
    if later:
        return unrest.next_roll(view, rolls[0].owner, later)
    if view.verdict or view.turn == view.scenario.turns:
        return "The war ends before it can spread again"
    names = [view.board.name(candidate.space) for candidate in spread_candidates(view.war)]
    if not names:
        return "It has nowhere left to spread"
    rest = f" and {len(names) - 3} more" if names[3:] else ""
    return f"In danger next turn: {', '.join(names[:3])}{rest}"
