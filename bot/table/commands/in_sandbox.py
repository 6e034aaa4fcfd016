"""A line typed inside a sandbox, in the terminal or on its page. None of it reaches the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from bot.table.commands import line, reach
from bot.table.commands.command import Reading, narrow
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.counsel.sandbox import using
from bot.table.counsel.sandbox.copy import WHOLE_MAP, Copy
from bot.table.library import System
from bot.table.menus import Suggestion
from bot.table.messages import Message
from bot.table.play.panel import BACK
from bot.table.play.panel_message import TOP
from bot.table.wording import lines, plain, sentences
from rules.core import Refusal

_TAPS = {"undo": BACK, "play": TOP, "map": WHOLE_MAP}
_QUESTIONS: dict[str, Callable[[System, Any, dict[str, Any]], str]] = {
    "status": lambda system, view, given: system.status(view),
    "odds": lambda system, view, given: system.odds(view, given.get("question", "")),
    "inspect": lambda system, view, given: system.inspect(view, given["subject"]),
    "map": lambda system, view, given: system.describe(view),
}
_THE_SAME_EVERYWHERE = {"rules", "help"}


async def obey(referee: Referee, caller: Caller, name: str, text: str) -> Message:
    """A command, actions, or the faces of a roll that is waiting."""
    sandbox = await using.find(referee, caller, name)
    change = partial(using.change, referee, caller, sandbox)
    if not text.strip():
        raise Refusal("Type a command or an action.")
    if not line.names_command(referee.library, text):
        action, dice = ("", text) if sandbox.stop.wanted else (text, "")
        return await change(partial(using.typed, action, dice))
    command, typed = line.read(referee.library, text)
    given = line.values_of(command, typed, caller)
    copy = await using.copy_of(referee, caller, sandbox)
    if command.name in _THE_SAME_EVERYWHERE:
        reach.checked(Reading(command, typed), caller)
        return replace(await command.run(referee, caller, given), sandbox=name)
    if command.name == "sandbox" and "at" in given:
        return await command.run(referee, caller, given)
    if command.name in ("do", "sandbox"):
        if not given:
            return await using.use(referee, caller, sandbox, [TOP])
        return await change(partial(using.typed, given.get("action", ""), given.get("dice", "")))
    if any(command.name == shortcut.name for shortcut in copy.system.shortcuts):
        return await change(partial(using.shortcut, command.name, given))
    if command.name in _TAPS and not given:
        return await using.use(referee, caller, sandbox, [_TAPS[command.name]])
    if command.name == "hand" and not given:
        return await referee.work_out(copy.real, partial(_hand, copy))
    if command.name in _QUESTIONS and given.keys() <= {"question", "subject", "text"}:
        return await referee.work_out(copy.real, partial(_answer, copy, command.name, given))
    raise Refusal(
        "That is for the real game, so leave the sandbox first. Here you can move,"
        " and use /undo, /odds, /inspect, /status, /hand and /rules."
    )


def _answer(copy: Copy, question: str, given: dict[str, Any]) -> Message:
    text = _QUESTIONS[question](copy.system, copy.view(), given)
    footer = sentences("-# In the sandbox.", plain(copy.made_up()))
    return Message(lines(text, footer), sandbox=copy.sandbox.name)


def _hand(copy: Copy) -> Message:
    made_up, cards = copy.made_up(), copy.hand() or "There are no cards to show."
    text = lines(made_up and f"🃏 {plain(made_up)}", cards, "-# In the sandbox.")
    return Message(text, sandbox=copy.sandbox.name)


async def suggest(
    referee: Referee, caller: Caller, name: str, text: str, most: int | None = None
) -> list[Suggestion]:
    """The ways in which a line of actions can go on, or in which a waiting roll can go."""
    copy = await using.copy_of(referee, caller, await using.find(referee, caller, name))
    if copy.stop.wanted:
        return narrow(using.faces(copy), text, most)
    return await referee.suggest(
        copy.real, lambda: narrow(using.completions(copy, text), text, most)
    )
