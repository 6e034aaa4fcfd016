"""What each button and select does. Rights are checked afresh by whatever it calls."""

from collections.abc import Sequence

from bot.table import lobby, people
from bot.table.gm import desk, overrule, proposals, rewind
from bot.table.gm.overrides import gm_sitting, require_reopenable
from bot.table.messages import Message
from bot.table.play import taps
from bot.table.referee import Referee
from bot.table.seats import COMPUTER
from bot.table.sitting import Caller
from bot.table.watching import chronicle, looking, rulebook
from rules.core import Refusal


async def press(referee: Referee, caller: Caller, control: str, values: Sequence[str]) -> Message:
    verb, _, argument = control.partition(":")
    match verb:
        case "tap":
            return await taps.tap(referee, caller, argument, values)
        case "play":
            return await taps.open_panel(referee, caller)
        case "map":
            return await looking.show_map(referee, caller)
        case "recap":
            return await chronicle.recap(referee, caller)
        case "log":
            return await chronicle.log(referee, caller, int(argument))
        case "rules" | "topic":
            return await rulebook.rules(referee, caller, next(iter(values), None))
        case "snooze":
            return await people.snooze(referee, caller)
        case "new":
            return await lobby.open_game(referee, caller, referee.library.find(values[0]), argument)
        case "join":
            return await lobby.join(referee, caller, argument)
        case "computer":
            return await lobby.join(referee, caller, argument, COMPUTER)
        case "leave":
            return await lobby.leave(referee, caller)
        case "start":
            return await lobby.start(referee, caller)
        case "setting":
            return await desk.change_setting(referee, caller, argument, values[0], "")
        case "confirm" | "cancel":
            return await _settle(referee, caller, argument, confirmed=verb == "confirm")
    raise Refusal("That button is no longer in use. Use the latest message in the channel.")


async def _settle(referee: Referee, caller: Caller, number: str, confirmed: bool) -> Message:
    # Going back in a finished game takes its channel again.
    async with referee.opening, gm_sitting(referee, caller) as sitting:
        proposal = proposals.take(sitting, caller, number)
        if not confirmed:
            return Message("Cancelled: nothing changed.")
        if proposal.head != sitting.table.head:
            raise Refusal("The game has moved on since that preview. Run the command again.")
        await require_reopenable(referee, sitting.table)
        carry_out = overrule.carry_out if proposal.kind == "roll" else rewind.carry_out
        await carry_out(referee, sitting, caller, proposal)
    return desk.DONE
