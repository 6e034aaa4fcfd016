"""The private move panel: a system's menu laid out for a draft, with Back and Confirm.

Controls hold positions in the menu and never actions, so that no card is named in one:
`b2` is a button, `c0.4` a choice, `c0.4.1` a choice in a folder, `f0.4.0` a folder's page,
`m0.1` a picker's page and `a1` an action to be made a standing order.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.store.records import Chair, Table
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.menus import Choice, Folder, Menu
from bot.table.messages import Button, Message, Option, Row, Select
from bot.table.play import danger
from bot.table.play.drafts import Draft
from bot.table.wording import clip, lines
from renders.picture import Picture
from rules.core import Action

LONGEST_PANEL = 2000
MOST_OPTIONS = 25
_MOST_ROWS = 5


def version(table: Table) -> str:
    return f"{table.head}.{table.revision}"


def menu_for(sitting: Sitting, draft: Draft) -> Menu:
    if draft.decision is None:
        return Menu("**Confirm** plays it. Until then nobody sees it, and **Back** is free.")
    return sitting.system.menu(draft.view(), draft.decision)


async def show_panel(
    referee: Referee, sitting: Sitting, chair: Chair, note: str = "", page: str = ""
) -> Message:
    """The panel for a seat's stored draft, turned to a folder or a page."""
    table = sitting.table
    message, drawing = await referee.work_out(table, partial(_lay_out, sitting, chair, note, page))
    picture = await referee.paint(table, drawing)
    return replace(message, pictures=[picture] if picture else [])


def _lay_out(
    sitting: Sitting, chair: Chair, note: str, page: str
) -> tuple[Message, Callable[[], Picture | None]]:
    system, stamp = sitting.system, version(sitting.table)
    draft = Draft(sitting, chair.seat, chair.draft)
    menu = menu_for(sitting, draft)
    before = sitting.view(chair.seat)
    place = [int(number) for number in page[1:].split(".")] if page else []
    focus = None
    rows: list[Row]
    if page.startswith("f") and isinstance(
        folder := menu.pickers[place[0]].entries[place[1]], Folder
    ):
        focus = folder.focus
        options = _paged(folder.choices, f"{place[0]}.{place[1]}", "f", place[2])
        rows = [_select(folder.label, stamp, 0, options), [Button("Back", f"tap:{stamp}:top")]]
    else:
        rows = _rows(sitting, chair, draft, menu, place)
    actions = [Action.of(text) for text in draft.actions]
    preview = system.preview(before, actions) if actions else ""
    heading = lines(note, danger.after(sitting, chair.seat, draft.actions))
    room = max(LONGEST_PANEL - len(heading) - len(menu.text) - 2, LONGEST_PANEL // 4)
    text = clip(lines(heading, clip(preview, room), menu.text), LONGEST_PANEL)
    drawing = partial(system.draw_draft, before, draft.view(), focus)
    return Message(text, rows=rows, game=sitting.table.id), drawing


def _rows(
    sitting: Sitting, chair: Chair, draft: Draft, menu: Menu, place: Sequence[int]
) -> list[Row]:
    stamp = version(sitting.table)
    rows: list[Row] = []
    for index, picker in enumerate(menu.pickers):
        page = place[1] if place and place[0] == index else 0
        if options := _paged(picker.entries, str(index), "m", page):
            rows.append(_select(picker.placeholder, stamp, index, options, picker.most))
    if menu.buttons:
        rows.append(
            [
                Button(choice.label, f"tap:{stamp}:b{index}", "main")
                for index, choice in enumerate(menu.buttons)
            ]
        )
    if draft.taps:
        steering = [Button("Back", f"tap:{stamp}:back")]
        if draft.decision is None:
            steering.insert(0, Button("Confirm", f"tap:{stamp}:confirm", "go"))
        if len(draft.taps) > 1 or chair.replaced:
            steering.append(Button("Start again", f"tap:{stamp}:clear", "danger"))
        rows.append(steering)
    elif len(rows) < _MOST_ROWS and (habits := _habits(sitting, draft)):
        rows.append(_select("Always do this…", stamp, len(rows), habits))
    return rows


def _habits(sitting: Sitting, draft: Draft) -> list[Option]:
    """The answers that could become standing orders."""
    if draft.decision is None or draft.decision.order is None:
        return []
    orders = {order.key: order for order in sitting.game.standing_orders}
    view = draft.view()
    options = []
    for index, action in enumerate(draft.decision.actions):
        if like := sitting.game.orders_like(sitting.state, action):
            key, value = next(iter(like.items()))
            meaning = orders[key.partition(":")[0]].choices.get(value, value)
            label = sitting.system.label(view, action)
            options.append(Option(label, f"a{index}", f"From now on: {meaning}"))
    return options[:MOST_OPTIONS]


def _paged(entries: Sequence[Choice | Folder], path: str, pager: str, page: int) -> list[Option]:
    options = [
        Option(f"{entry.label} ›", f"f{path}.{index}.0", entry.detail)
        if isinstance(entry, Folder)
        else Option(entry.label, f"c{path}.{index}", entry.detail)
        for index, entry in enumerate(entries)
    ]
    if len(options) <= MOST_OPTIONS:
        return options
    size = MOST_OPTIONS - 1
    pages = -(-len(options) // size)
    more = Option("More…", f"{pager}{path}.{(page + 1) % pages}", f"Page {page + 1} of {pages}")
    return [*options[page * size : (page + 1) * size], more]


def _select(
    placeholder: str, stamp: str, index: int, options: Sequence[Option], most: int = 1
) -> Select:
    # A value that an earlier panel also offered would show as already chosen.
    stamped = [option._replace(value=f"{option.value}@{stamp}") for option in options]
    return Select(placeholder, f"tap:{stamp}:s{index}", stamped, min(most, len(options)))
