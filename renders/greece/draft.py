"""The private picture of a draft, with its places numbered as the panel lists them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from renders.greece import alt
from renders.greece.art import bands, markers
from renders.greece.art.sides import looks
from renders.greece.news.gathering import gather_news
from renders.greece.news.notes import Hop, Way
from renders.greece.scenes.framing import WIDE, frame
from renders.greece.scenes.vignette import Subject, Vignette
from renders.lettering import legible
from renders.picture import Picture
from rules.peloponnesian.view import WarView

LOWEST, TALLEST = 360, 960
"""The tallest holds the whole theatre, so that no number is ever out of sight."""


def draw_draft(
    view: WarView,
    marks: Sequence[tuple[int, str]] = (),
    route: Sequence[str] = (),
    title: str = "Your move",
) -> Picture:
    """The operation that `view` has under way, any `route` to come, and (number, space) `marks`.

    A space that is marked more than once shows its first number.
    """
    power = view.asked or view.active or view.order[0]
    news = gather_news(view, ())
    planned = (Hop(origin, space, Way.PLANNED, power) for origin, space in pairwise(route))
    news = replace(news, hops=tuple(dict.fromkeys((*news.hops, *planned))))
    numbers = {space: number for number, space in reversed(marks)}
    marked = [space for _, space in marks]
    here = [march.space] if (march := view.operation) and march.space else []
    featured = [*here, *(note.space for note in news.notes), *marked]
    featured = featured or [*route[-1:]] or [view.scenario.powers[power].capital]

    ends = (end for hop in news.hops for end in hop[:2])
    window = frame(bands.WIDTH, LOWEST, TALLEST, (marked, WIDE), (featured, WIDE), (ends, WIDE))
    radius = 21 if window.scale > WIDE else 17
    tokens = {space: markers.numbered(number, radius=radius) for space, number in numbers.items()}
    vignette = Vignette(view, window, Subject(news, featured, route[::-1], tokens, inset=False))
    look, title = looks(view.scenario)[power], legible(title, "Your move")
    heading = bands.heading(title, f"Turn {view.turn}", look.emblem, look.colour)
    parts = heading, vignette.paint(), bands.strip(view, view)
    listed = alt.listed("Numbered", (f"{n} {view.board.name(space)}" for n, space in marks), 25)
    told = listed, alt.happenings(view, news), alt.position(view, vignette.shown)
    return bands.stacked(parts, "draft", alt.compose(f"Map of a draft: {title[:100]}.", *told))
