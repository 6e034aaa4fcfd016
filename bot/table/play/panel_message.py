"""A panel as a message: five rows of selects and buttons, under a picture that numbers them.

A page is `m0.1`, the second of the first list, or `f0.4.0`, the first of a folder in it.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.menus import Mark
from bot.table.messages import Button, Message, Option, Row, Select
from bot.table.play.panel import CLEAR, CONFIRM, Offer, OfferList, Panel
from bot.table.system import Sketch
from bot.table.wording import clip, counted, lines

TOP = "top"
LONGEST_PANEL = 2000
MOST_OPTIONS = 25
MOST_ROWS = 5
_STYLES: dict[str, Literal["go", "danger"]] = {CONFIRM: "go", CLEAR: "danger"}


class _Page(NamedTuple):
    lists: Sequence[OfferList]
    buttons: Sequence[Offer]
    steering: Sequence[Offer]
    habits: Sequence[Offer] = ()


def turns_a_page(token: str) -> bool:
    return token == TOP or token.startswith(("f", "m"))


async def show(referee: Referee, caller: Caller, panel: Panel, page: str = TOP) -> Message:
    message, sketch = lay_out(caller, panel, page)
    system = referee.library.load(await referee.scenario(panel.table))
    picture = await referee.paint(panel.table, partial(system.draw_draft, sketch))
    return replace(message, pictures=[picture] if picture else [])


def lay_out(
    caller: Caller, panel: Panel, page: str, verb: str = "tap"
) -> tuple[Message, Sketch[Any]]:
    """The message, whose controls begin with `verb`, and what its picture should show."""
    shown, text = _turned_to(panel, page), in_full(panel) if caller.at_terminal else _fitted(panel)
    offers = [*(offer for each in shown.lists for offer in each.offers), *shown.buttons]
    marks = [Mark(o.number, o.place, o.origin) for o in offers if o.number and o.place]
    words = lines(text, *(f"{offer.label} {offer.detail}" for offer in offers))
    message = Message(text, rows=_rows(verb, panel.stamp, shown), game=panel.game)
    return message, Sketch(panel.view, panel.trails, marks, words)


def in_full(panel: Panel) -> str:
    return lines(panel.note, panel.warning, panel.preview, panel.glimpse, panel.question)


def _fitted(panel: Panel) -> str:
    heading = lines(panel.note, panel.warning)
    room = max(LONGEST_PANEL - len(heading) - len(panel.question) - 2, LONGEST_PANEL // 4)
    preview = _abridged(lines(panel.preview, panel.glimpse), room)
    return clip(lines(heading, preview, panel.question), LONGEST_PANEL)


def _abridged(preview: str, room: int) -> str:
    """Its first line says what the move is, and its last ones how it would end and at what cost."""
    first, *rest = preview.split("\n")
    text, dropped = preview, 0
    while len(text) > room and rest[dropped + 1 :]:
        dropped += 1
        text = lines(first, f"-# {counted(dropped, 'line')} left out for room.", *rest[dropped:])
    return clip(text, room)


def _turned_to(panel: Panel, page: str) -> _Page:
    at = [] if page == TOP else [int(number) for number in page[1:].split(".")]
    if page.startswith("f"):
        folder = panel.lists[at[0]].offers[at[1]]
        inside = _paged(folder.inside, f"f{at[0]}.{at[1]}", at[2])
        return _Page([OfferList(f"{folder.label}…", inside)], (), [Offer(TOP, "Back")])
    lists = [
        each._replace(offers=_paged(each.offers, f"m{n}", at[1] if at and at[0] == n else 0))
        for n, each in enumerate(panel.lists)
    ]
    return _Page(lists, panel.buttons, panel.steering, panel.habits[:MOST_OPTIONS])


def _paged(offers: Sequence[Offer], pager: str, page: int) -> Sequence[Offer]:
    if len(offers) <= MOST_OPTIONS:
        return offers
    size = MOST_OPTIONS - 1
    pages = -(-len(offers) // size)
    more = Offer(f"{pager}.{(page + 1) % pages}", "More…", f"Page {page + 1} of {pages}")
    return [*offers[page * size : (page + 1) * size], more]


def _rows(verb: str, stamp: str, page: _Page) -> list[Row]:
    selects = [_select(each, verb, stamp, n) for n, each in enumerate(page.lists)]
    buttons = [Button(_label(o), f"{verb}:{stamp}:{o.token}", "main") for o in page.buttons]
    steering = [
        Button(o.label, f"{verb}:{stamp}:{o.token}", _STYLES.get(o.token, "plain"))
        for o in page.steering
    ]
    below = [buttons, steering] if len(selects) + 2 <= MOST_ROWS else [buttons + steering]
    rows: list[Row] = [*selects, *filter(None, below)]
    if page.habits and len(rows) < MOST_ROWS:
        rows.append(_select(OfferList("Always do this…", page.habits), verb, stamp, len(rows)))
    return rows


def _select(listed: OfferList, verb: str, stamp: str, index: int) -> Select:
    def option(offer: Offer) -> Option:
        token = f"f{offer.token[1:]}.0" if offer.inside else offer.token
        # Unstamped, a value that an earlier panel also offered would show as already chosen.
        return Option(_label(offer), f"{token}@{stamp}", offer.detail)

    options = [option(offer) for offer in listed.offers]
    most = min(listed.most, len(options))
    return Select(listed.placeholder, f"{verb}:{stamp}:s{index}", options, most)


def _label(offer: Offer) -> str:
    number = f"{offer.number}. " if offer.number else ""
    return f"{number}{offer.label}{' ›' if offer.inside else ''}"
