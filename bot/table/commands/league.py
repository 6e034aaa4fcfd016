"""`/league`: a round robin, and the buttons of its table."""

from bot.table.club import picker
from bot.table.club.leagues import organising, withdrawal
from bot.table.commands.command import Command, Kind, Offers, Option, Typed, switch
from bot.table.commands.sources import explained
from bot.table.core import settings
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.messages import Message

_BUTTONS = {
    "join": organising.join,
    "start": organising.start,
    "pairings": organising.list_pairings,
    "retry": organising.retry,
    "end": organising.end,
}


async def press(referee: Referee, caller: Caller, control: str) -> Message:
    verb, league, *user = control.split(":")
    if verb == "withdraw":
        return await withdrawal.ask(referee, caller, caller.user, int(league))
    if verb == "leave":
        return await withdrawal.withdraw(referee, caller, int(user[0]), int(league))
    return await _BUTTONS[verb](referee, caller, int(league))


async def _withdraw(referee: Referee, caller: Caller, player: tuple[int, str] | None) -> Message:
    return await withdrawal.ask(referee, caller, player[0] if player else caller.user)


async def _for_two(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    offers = await picker.every(referee, caller)
    return [offer.suggestion for offer in offers if offer.listing.sides == 2]


async def _clocks(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return explained(settings.likely(settings.CLOCK, typed.get("clock", "")))


COMMANDS = [
    Command(
        "league new",
        "Open a round robin in this channel, for people to sign up.",
        organising.open_league,
        [
            Option("scenario", "What to play", _for_two, required=True),
            Option("name", "What to call the league", default=""),
            switch("both_sides", "Everyone meets everyone twice, once on each side"),
            Option(
                "clock", "Hours for a move, after which the game is forfeit", _clocks, default="off"
            ),
            Option("gm", "Who rules on its games, if not you", kind=Kind.PERSON),
        ],
    ),
    Command("league join", "Sign up for this channel's league.", organising.join),
    Command("league start", "Close the sign-up, and begin the games.", organising.start),
    Command("league table", "Show how the league stands.", organising.table, private=False),
    Command(
        "league withdraw",
        "Leave the league. Once it has begun, you see what that does before you confirm.",
        _withdraw,
        [Option("player", "For its organiser: who leaves, if not you", kind=Kind.PERSON)],
    ),
    Command(
        "league end",
        "End the league early. You see what that does before you confirm.",
        organising.ask_to_end,
    ),
]
