"""What a player is told when he has no panel, with what he can still tap."""

from bot.table.core import turns
from bot.table.core.sitting import Caller, Sitting
from bot.table.messages import Button, Message
from bot.table.play.panel import stamp_of
from bot.table.wording import plain

UNDO = "undo"


def played(sitting: Sitting, caller: Caller) -> Message:
    table = sitting.table
    if table.turn is None:
        follows = "The game is over."
    elif table.turn.user == caller.user:
        follows = "It is still your move."
    else:
        follows = f"Now for {plain(table.chair(table.turn.seat).name)}."
    explained = _may_undo(sitting, caller) and not caller.on_page  # There the button is enough.
    undo = "\n`/undo` takes it back, until anyone else acts." if explained else ""
    return with_next_taps(sitting, caller, f"✅ Played. {follows}{undo}")


def with_next_taps(sitting: Sitting, caller: Caller, text: str) -> Message:
    table = sitting.table
    buttons = [Button("Map", "map"), Button("Story so far", "recap")] if table.head else []
    if is_asked(sitting, caller):
        buttons.insert(0, Button("Play", "play", "go"))
    elif table.turn and table.chairs_of(caller.user):
        buttons.insert(0, Button("My move yet?", "play"))
    if caller.on_page:
        buttons.clear()  # It shows all of those anyway.
    # It comes last, where the second half of a double tap on Confirm cannot land.
    if _may_undo(sitting, caller):
        buttons.append(Button("Undo", f"tap:{stamp_of(table)}:{UNDO}"))
    return Message(text, rows=[buttons] if buttons else [], game=table.id)


def is_asked(sitting: Sitting, caller: Caller) -> bool:
    table = sitting.table
    waits = table.turn is not None and table.turn.user == caller.user
    return waits and not table.paused and not turns.computer_to_move(table)


def _may_undo(sitting: Sitting, caller: Caller) -> bool:
    table = sitting.table
    if table.turn is None or table.paused or turns.computer_to_move(table):
        return False
    undo = sitting.head.step.undo
    return undo is not None and table.chair(undo[0]).user == caller.user
