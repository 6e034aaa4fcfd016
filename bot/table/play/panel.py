"""The private move panel, as data for any front: a draft, and all that can be done with it.

A token holds a position in the menu and never an action, so that no card is named in one: `b2` is
a button, `c0.4` a choice, `c0.4.1` a choice in a folder and `a1` an action to be made a standing
order. It holds only under its panel's stamp.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from bot.store.records import Chair, Table
from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.menus import Choice, Folder, Glimpse, Menu, Picker
from bot.table.play import danger
from bot.table.play.drafts import Draft
from bot.table.wording import lines
from rules.core import Action, Refusal

CONFIRM, BACK, CLEAR = "confirm", "back", "clear"
_MENUS_KEPT = 24
_STALE = "That panel was out of date, so nothing changed."
_READY = "-# Nobody sees it until you **Confirm**, and **Back** is free."


@dataclass(frozen=True, slots=True)
class Offer:
    """A `Choice` or a `Folder`, with the token that picks it in place of its actions."""

    token: str
    label: str
    detail: str = ""
    place: str | None = None
    origin: str | None = None
    number: int = 0
    commits: bool = False
    verbs: Sequence[str] = ()
    """The first word of each of its actions, by which a front can tell a card from an attack."""
    inside: Sequence["Offer"] = ()
    """What a folder holds. A front opens one by itself."""


class OfferList(NamedTuple):
    placeholder: str
    offers: Sequence[Offer]
    most: int = 1


@dataclass(frozen=True, slots=True)
class Panel:
    table: Table
    seat: str
    note: str
    warning: str
    preview: str
    glimpse: str
    """How the first button would go."""
    question: str
    lists: Sequence[OfferList]
    buttons: Sequence[Offer]
    steering: Sequence[Offer]
    """Confirm, Back and Start again, as far as they apply."""
    habits: Sequence[Offer]
    """The answers that could become standing orders."""
    before: Any
    view: Any
    """The seat's view as drafted."""
    trails: Sequence[Sequence[str]]

    @property
    def game(self) -> int:
        return self.table.id

    @property
    def stamp(self) -> str:
        return stamp_of(self.table)


def stamp_of(table: Table) -> str:
    return f"{table.head}-{table.revision}"


def require_fresh(table: Table, stamp: str) -> None:
    if stamp != stamp_of(table):
        raise Refusal(_STALE)


async def panel_for(referee: Referee, caller: Caller) -> Panel:
    """The caller's panel, if the move is his."""
    sitting = await referee.look(caller)
    chair = seats.mover(sitting.table, caller)
    return await referee.work_out(sitting.table, partial(build, sitting, chair))


def build(sitting: Sitting, chair: Chair, note: str = "") -> Panel:
    system, before = sitting.system, sitting.view(chair.seat)
    draft = Draft(sitting, chair.seat, chair.draft)
    menu, actions = menu_for(sitting, draft), [Action.of(text) for text in draft.actions]
    glimpse = menu.glimpse or Glimpse("", ())
    return Panel(
        table=sitting.table,
        seat=chair.seat,
        note=note,
        warning=danger.after(sitting, chair.seat, draft.actions),
        preview=system.preview(before, actions) if actions else "",
        glimpse=glimpse.text,
        question=lines(menu.text, menu.of_orders),
        lists=[
            OfferList(picker.placeholder, _offers(picker.entries, f"c{n}."), picker.most)
            for n, picker in enumerate(menu.pickers)
        ],
        buttons=_offers(menu.buttons, "b"),
        steering=list(_steering(chair, draft)),
        habits=[] if draft.taps else list(habits(sitting, draft)),
        before=before,
        view=draft.view(),
        trails=[*(system.trails(before, actions) if actions else ()), *glimpse.trails],
    )


def _position(sitting: Sitting, draft: Draft) -> Hashable:
    return sitting.system, sitting.head.state, *draft.actions


@cached(LRUCache(_MENUS_KEPT), key=_position, lock=Lock())
def menu_for(sitting: Sitting, draft: Draft) -> Menu:
    """A tap needs again the menu that it was made on, and so does Back."""
    if draft.decision is None:
        return Menu(_READY)
    return sitting.system.menu(draft.view(), draft.decision)


def by_token(menu: Menu) -> dict[str, tuple[Choice, Picker | None]]:
    """Every choice, with the list that it is in."""
    found: dict[str, tuple[Choice, Picker | None]]
    found = {f"b{n}": (choice, None) for n, choice in enumerate(menu.buttons)}
    for row, picker in enumerate(menu.pickers):
        for n, entry in enumerate(picker.entries):
            if isinstance(entry, Folder):
                found |= {f"c{row}.{n}.{m}": (c, picker) for m, c in enumerate(entry.choices)}
            else:
                found[f"c{row}.{n}"] = entry, picker
    return found


def _offers(entries: Sequence[Choice | Folder], prefix: str) -> list[Offer]:
    def offer(token: str, entry: Choice | Folder) -> Offer:
        shown = partial(Offer, token, entry.label, entry.detail, entry.place, number=entry.number)
        if isinstance(entry, Folder):
            return shown(inside=_offers(entry.choices, f"{token}."))
        verbs = [Action.of(text).verb for text in entry.actions]
        return shown(origin=entry.origin, commits=entry.commits, verbs=verbs)

    return [offer(f"{prefix}{n}", entry) for n, entry in enumerate(entries)]


def _steering(chair: Chair, draft: Draft) -> Iterator[Offer]:
    if draft.taps:
        if draft.decision is None:
            yield Offer(CONFIRM, "Confirm", commits=True)
        yield Offer(BACK, "Back")
        if len(draft.taps) > 1 or chair.replaced:
            yield Offer(CLEAR, "Start again")


def habits(sitting: Sitting, draft: Draft) -> Iterator[Offer]:
    if draft.decision is None or draft.decision.order is None:
        return
    orders, view = {order.key: order for order in sitting.game.standing_orders}, draft.view()
    for index, action in enumerate(draft.decision.actions):
        if like := sitting.game.orders_like(sitting.state, action):
            key, value = next(iter(like.items()))
            meaning = orders[key.partition(":")[0]].choices.get(value, value)
            label = sitting.system.label(view, action)
            yield Offer(f"a{index}", label, f"From now on: {meaning}", commits=True)
