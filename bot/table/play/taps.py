"""What a tap on the move panel does, and what its player is left with after a move."""

from collections.abc import Sequence
from functools import partial

from bot.store.records import Chair
from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.menus import Menu
from bot.table.messages import Message
from bot.table.play import danger, moves, panel, panel_message, receipts, revisions
from bot.table.play.drafts import Draft
from bot.table.wording import lines, plain
from rules.core import Refusal

_CLEARED = "-# `/undo` brings your old draft back."
_NOT_OFFERED = "That is not on offer, so nothing changed."


async def open_panel(referee: Referee, caller: Caller, note: str = "") -> Message:
    """The caller's panel, or else what the game is waiting for."""
    sitting = await referee.look(caller)
    try:
        chair = seats.mover(sitting.table, caller)
    except Refusal as refusal:
        asked = sitting.system.prompt(sitting.view()) if sitting.table.turn else ""
        return receipts.with_next_taps(sitting, caller, lines(note, plain(str(refusal)), asked))
    return await moves.show_panel(referee, sitting, caller, chair, note)


async def after_move(referee: Referee, caller: Caller) -> Message:
    """What goes below the posts that a move has set off: his next panel, or whom he waits for."""
    sitting = await referee.look(caller)
    if receipts.is_asked(sitting, caller):
        return await moves.show_panel(referee, sitting, caller, seats.mover(sitting.table, caller))
    return receipts.played(sitting, caller)


async def tap(referee: Referee, caller: Caller, control: str, values: Sequence[str]) -> Message:
    """A button or a select of a panel's message. One that is refused brings the present panel."""
    stamp, _, token = control.partition(":")
    tokens = [value.partition("@")[0] for value in values] or [token]
    try:
        if token == receipts.UNDO:
            return await moves.undo(referee, caller, stamp)
        if panel_message.turns_a_page(tokens[0]):
            present = await panel.panel_for(referee, caller)
            panel.require_fresh(present.table, stamp)
            return await panel_message.show(referee, caller, present, tokens[0])
        return await take(referee, caller, stamp, tokens)
    except Refusal as refusal:
        return await open_panel(referee, caller, f"❌ {plain(str(refusal))}")


async def take(referee: Referee, caller: Caller, stamp: str, tokens: Sequence[str]) -> Message:
    """Pick offers from a panel."""
    return await moves.answer(referee, caller, partial(_tapped, caller, stamp, tokens))


def _tapped(
    caller: Caller, stamp: str, tokens: Sequence[str], sitting: Sitting, chair: Chair
) -> Message | str:
    panel.require_fresh(sitting.table, stamp)
    draft = Draft(sitting, chair.seat, chair.draft)
    shown = draft.actions
    match tokens:
        case [panel.BACK]:
            revisions.step_back(chair)
            sitting.table.revision += 1
            return ""
        case [panel.CLEAR]:
            return moves.hold(sitting, chair, Draft(sitting, chair.seat), _CLEARED)
        case [panel.CONFIRM] if draft.decision is None:
            pass
        case [token] if not shown and any(h.token == token for h in panel.habits(sitting, draft)):
            assert draft.decision
            action = draft.decision.actions[int(token[1:])]
            chair.orders |= sitting.game.orders_like(sitting.state, action)
            draft.add([str(action)])
        case _ if not choose(panel.menu_for(sitting, draft), draft, tokens):
            return moves.hold(sitting, chair, draft)
    if draft.actions != shown:
        warning = danger.after(sitting, chair.seat, draft.actions)
        if warning and warning != danger.after(sitting, chair.seat, shown):
            return moves.hold(sitting, chair, draft, moves.NOT_PLAYED)
    return moves.play(sitting, caller, chair, draft)


def choose(menu: Menu, draft: Draft, tokens: Sequence[str]) -> bool:
    """Add the menu's choices to a draft. True if they need no Confirm."""
    offered = panel.by_token(menu)
    picks = [pick for token, pick in offered.items() if token in tokens]
    if not picks or len(picks) != len(tokens):
        raise Refusal(_NOT_OFFERED)
    choices, picker = [choice for choice, _ in picks], picks[0][1]
    if len(picks) > (picker.most if picker else 1) or any(p is not picker for _, p in picks):
        raise Refusal(_NOT_OFFERED)
    if picker is None:
        draft.add(choices[0].actions)
    elif picker.together:
        draft.add(picker.together(choices))
    else:
        draft.add_picks([choice.actions for choice in choices], picker.then)
    return all(choice.commits for choice in choices)
