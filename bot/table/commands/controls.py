"""What each button and select does. Rights are checked afresh by whatever it calls."""

from collections.abc import Sequence

from bot.table.club import (
    challenges,
    directory,
    forgetting,
    links,
    lobby,
    offers,
    opening,
    profiles,
    shelves,
    stalls,
)
from bot.table.club.opening import Terms
from bot.table.commands import league, record
from bot.table.core.referee import Referee
from bot.table.core.seats import COMPUTER, STRONGER_COMPUTER
from bot.table.core.sitting import Caller
from bot.table.counsel import hints
from bot.table.counsel.sandbox import using
from bot.table.gm import confirmations, consent, desk, motions
from bot.table.messages import Message
from bot.table.play import taps
from bot.table.watching import position, rulebook, story
from bot.table.wording import leading_number
from rules.core import Refusal

ACTS: dict[str, motions.Act] = {
    "draw": offers.draw,
    "take-back": offers.take_back,
    "abandon": stalls.abandon,
    consent.KIND: consent.carry_out,
}
"""What each kind of motion does once it is agreed."""


async def press(referee: Referee, caller: Caller, control: str, values: Sequence[str]) -> Message:
    verb, _, argument = control.partition(":")
    match verb:
        case "tap":
            return await taps.tap(referee, caller, argument, values)
        case "play":
            return await taps.open_panel(referee, caller)
        case "hint":
            return await hints.take(referee, caller, argument)
        case "sandbox":
            return await using.press(referee, caller, argument, values)
        case "map":
            return await position.show_map(referee, caller)
        case "board":
            return await links.board(referee, caller)
        case "recap":
            return await story.recap(referee, caller)
        case "log":
            return await story.log(referee, caller, leading_number(argument) or 1)
        case "rules":
            return await rulebook.rules(referee, caller, argument or None)
        case "topic":
            return await rulebook.rules(referee, caller, next(iter(values), None))
        case "snooze":
            return await profiles.snooze(referee, caller)
        case "zone":
            return await profiles.update(referee, caller, argument)
        case "new" | "new-own":
            return await opening.pick(referee, caller, Terms.read(argument), values[0])
        case "scenarios":
            terms, _, page = argument.partition(":")
            return await opening.new(referee, caller, Terms.read(terms), "", int(page))
        case "open" | "clear":
            return await opening.press(referee, caller, argument, clears=verb == "clear")
        case "games":
            return await directory.show(referee, caller, int(argument))
        case "accept":
            return await challenges.accept(referee, caller)
        case "refuse":
            return await challenges.decline(referee, caller)
        case "rematch":
            return await challenges.rematch(referee, caller)
        case "remove":
            return await shelves.remove(referee, caller, argument)
        case "join":
            return await lobby.join(referee, caller, argument)
        case "computer":
            return await lobby.join(referee, caller, argument, COMPUTER)
        case "general":
            return await lobby.join(referee, caller, argument, STRONGER_COMPUTER)
        case "leave":
            return await lobby.leave(referee, caller)
        case "start":
            return await lobby.start(referee, caller)
        case "setting" if values:
            return await desk.change_setting(referee, caller, argument, values[0], "")
        case "confirm":
            return await confirmations.confirm(referee, caller, argument)
        case "cancel":
            return await confirmations.cancel(referee, caller, argument)
        case "agree":
            return await motions.agree(referee, caller, argument, ACTS)
        case "decline":
            return await motions.decline(referee, caller, argument)
        case "stall":
            return await stalls.press(referee, caller, argument)
        case "record":
            return await record.press(referee, caller, argument, values)
        case "league":
            return await league.press(referee, caller, argument)
        case "forget":
            return await forgetting.confirm(referee, caller, argument)
        case "keep":
            return confirmations.CANCELLED
    raise Refusal("That button is no longer in use. Use the latest message in the channel.")
