"""What a tap on the move panel does."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.store.records import Chair
from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.menus import Choice, Folder, Menu
from bot.table.messages import Message
from bot.table.play import danger, moves, revisions
from bot.table.play.drafts import Draft
from bot.table.play.panel import menu_for, show_panel, version
from bot.table.wording import lines, plain
from rules.core import Refusal

_STALE = "That panel was out of date, so nothing changed."
_CLEARED = "-# `/undo` brings your old draft back."


async def open_panel(referee: Referee, caller: Caller, note: str = "") -> Message:
    """The caller's panel, or else what the game is waiting for."""
    sitting = await referee.look(caller)
    try:
        chair = seats.mover(sitting.table, caller)
    except Refusal as refusal:
        asked = sitting.system.prompt(sitting.view()) if sitting.table.turn else ""
        return Message(lines(note, plain(str(refusal)), asked))
    return await show_panel(referee, sitting, chair, note)


async def tap(referee: Referee, caller: Caller, control: str, values: Sequence[str]) -> Message:
    stamp, _, token = control.partition(":")
    tokens = [value.partition("@")[0] for value in values] or [token]
    try:
        if tokens[0] == "top" or tokens[0][0] in "fm":
            sitting = await referee.look(caller)
            page = "" if tokens[0] == "top" else tokens[0]
            return await show_panel(referee, sitting, _tapper(sitting, caller, stamp), page=page)
        return await moves.answer(referee, caller, partial(_tapped, caller, stamp, tokens))
    except Refusal as refusal:
        return await open_panel(referee, caller, f"❌ {plain(str(refusal))}")


def _tapper(sitting: Sitting, caller: Caller, stamp: str) -> Chair:
    if stamp != version(sitting.table):
        raise Refusal(_STALE)
    return seats.mover(sitting.table, caller)


def _tapped(
    caller: Caller, stamp: str, tokens: Sequence[str], sitting: Sitting, chair: Chair
) -> Message | str:
    _tapper(sitting, caller, stamp)
    token = tokens[0]
    if token == "back":
        revisions.step_back(chair)
        sitting.table.revision += 1
        return ""
    if token == "clear":
        return moves.hold(sitting, chair, Draft(sitting, chair.seat), _CLEARED)
    draft = Draft(sitting, chair.seat, chair.draft)
    shown = draft.actions
    if token.startswith("a") and draft.decision:
        action = draft.decision.actions[int(token[1:])]
        chair.orders |= sitting.game.orders_like(sitting.state, action)
        draft.add([str(action)])
    elif token != "confirm" and not _choose(sitting, draft, tokens):
        return moves.hold(sitting, chair, draft)
    if draft.actions != shown:
        warning = danger.after(sitting, chair.seat, draft.actions)
        if warning and warning != danger.after(sitting, chair.seat, shown):
            return moves.hold(sitting, chair, draft, moves.NOT_PLAYED)
    return replace(moves.play(sitting, caller, chair, draft), reopens=True)


def _choose(sitting: Sitting, draft: Draft, tokens: Sequence[str]) -> bool:
    """Add the menu's choices to a draft. True if they need no Confirm."""
    menu = menu_for(sitting, draft)
    choices = [_choice(menu, token) for token in tokens]
    if tokens[0].startswith("b"):
        draft.add(choices[0].actions)
    else:
        picker = menu.pickers[int(tokens[0][1:].partition(".")[0])]
        draft.add_picks([choice.actions for choice in choices], picker.then)
    return all(choice.commits for choice in choices)


def _choice(menu: Menu, token: str) -> Choice:
    place = [int(number) for number in token[1:].split(".")]
    if token.startswith("b"):
        return menu.buttons[place[0]]
    entry = menu.pickers[place[0]].entries[place[1]]
    return entry.choices[place[2]] if isinstance(entry, Folder) else entry
