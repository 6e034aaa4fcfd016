"""`/game`: finding, opening, joining and leaving a game."""

import asyncio
from functools import partial

from bot.table.club import (
    challenges,
    directory,
    lobby,
    offers,
    opening,
    picker,
    profiles,
    shelves,
    stalls,
)
from bot.table.club.opening import Terms
from bot.table.commands.command import Command, Kind, Offers, Option, Typed, Upload, Who, switch
from bot.table.commands.sources import explained, games_in_sight, own_sides, scenarios, sides
from bot.table.commands.uploads import with_scenario
from bot.table.core import settings
from bot.table.core.referee import Referee
from bot.table.core.seats import COMPUTERS
from bot.table.core.sitting import Caller
from bot.table.gm import confirmations, desk
from bot.table.menus import Suggestion
from bot.table.messages import Message
from bot.table.watching import export


async def _new(
    referee: Referee,
    caller: Caller,
    scenario: str | None,
    pace: str,
    file: Upload | None,
    *switches: bool,
) -> Message:
    terms = Terms(pace, *switches)
    if file:
        return await with_scenario(file, partial(_open_attached, referee, caller, terms))
    return await opening.new(referee, caller, terms, scenario or "")


async def _open_attached(referee: Referee, caller: Caller, terms: Terms, scenario: str) -> Message:
    if not terms.thread and (other := await opening.in_the_way(referee, caller)):
        return await opening.elsewhere(referee, other, terms, None)
    opened = await opening.open_table(referee, caller, scenario, terms)
    return Message(opened.text, await shelves.opening_map(referee, caller, scenario))


async def _challenge(
    referee: Referee,
    caller: Caller,
    opponent: tuple[int, str],
    scenario: str,
    side: str | None,
    pace: str,
    *switches: bool,
) -> Message:
    terms = Terms(pace, *switches)
    return await challenges.challenge(referee, caller, opponent, scenario, side, terms)


async def _scenario_sides(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    scenario = await picker.chosen(referee, caller, typed.get("scenario", ""))
    system = await asyncio.to_thread(referee.library.load, scenario)
    return [Suggestion(seat.name, seat.id) for seat in system.game.seats]


async def _settings(referee: Referee, caller: Caller, name: str, value: str, why: str) -> Message:
    if name or value:
        return await desk.change_setting(referee, caller, name, value, why)
    return await desk.show_settings(referee, caller)


async def _setting_names(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    offered = settings.offered((await referee.look(caller)).game)
    return [Suggestion(setting.title, setting.key) for setting in offered]


async def _setting_values(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    setting = settings.find((await referee.look(caller)).game, typed.get("setting", ""))
    return explained(settings.likely(setting, typed.get("value", "")))


async def _exportable(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await games_in_sight(referee, caller, await export.within_reach(referee, caller), typed)


_PACE = Option(
    "pace",
    "Correspondence: standing orders answer interruptions. Live: you are asked everything",
    default=settings.PACE.default,
    choices=list(settings.PACE.choices),
)
_MATCH = switch("match", "Play two games with sides swapped, scored on both")
_SWITCHES = [
    _MATCH,
    switch("thread", "Give the game a thread of its own"),
    switch("rated", "It counts for ratings, with no hints, and no player can rule alone"),
]
"""In the order of `Terms`."""

COMMANDS = [
    Command("games", "List this server's open tables and running games.", directory.show),
    Command(
        "game new",
        "Open a table in this channel, with you as its GM.",
        _new,
        [
            Option("scenario", "What to play", scenarios),
            _PACE,
            Option("file", "A scenario of your own, in place of a built-in one", kind=Kind.FILE),
            *_SWITCHES,
        ],
    ),
    Command(
        "game challenge",
        "Invite someone to a game, which starts when they accept.",
        _challenge,
        [
            Option("opponent", "Whom to invite", kind=Kind.PERSON, required=True),
            Option("scenario", "What to play", scenarios, required=True),
            Option("side", "Your own side, if not the first", _scenario_sides),
            _PACE,
            *_SWITCHES,
        ],
    ),
    Command(
        "game rematch",
        "Play this channel's last game again, with sides swapped.",
        challenges.rematch,
        [_MATCH],
    ),
    Command(
        "game join",
        "Take a side, or give it to the computer.",
        lobby.join,
        [
            Option("side", "The side to take", sides, required=True),
            Option("computer", "Seat this computer player instead of yourself", choices=COMPUTERS),
        ],
        one_game=True,
    ),
    Command("game leave", "Give up your side before the game starts.", lobby.leave, one_game=True),
    Command("game start", "Start the game, once every side is taken.", lobby.start, one_game=True),
    Command(
        "game settings",
        "Show the pace, maps, turn clock and house rules. The GM can change them.",
        _settings,
        [
            Option("setting", "What to change", _setting_names, default=""),
            Option("value", "What to change it to", _setting_values, default=""),
            Option("reason", "Why, for the public record, once the game has started", default=""),
        ],
        unnamed=2,
        one_game=True,
    ),
    Command(
        "game draw",
        "Offer the other players a draw, or agree to theirs.",
        offers.offer_draw,
        who=Who.PLAYER,
    ),
    Command(
        "game takeback",
        "Ask the other players to let you take back your last move, dice and all.",
        offers.ask_to_take_back,
        [
            Option("reason", "What the slip was, for the public record", default=""),
            switch("whole", "Take back your whole turn, and not only your last command"),
        ],
        Who.PLAYER,
    ),
    Command(
        "game claim",
        "Claim a rated game from a player who has kept it waiting too long.",
        stalls.claim,
        who=Who.PLAYER,
    ),
    Command(
        "game resign",
        "Concede the game. You see what that does before you confirm.",
        confirmations.ask_to_resign,
        [Option("side", "Which of your sides, if you play several", own_sides)],
        Who.PLAYER,
    ),
    Command(
        "game export",
        "Download the game as JSON, and its story as Markdown.",
        export.export,
        [
            Option(
                "game",
                "An earlier game of this channel, or a finished one of yours on this server",
                _exportable,
                Kind.GAME,
            )
        ],
        private=False,
        one_game=True,
    ),
    Command(
        "game list", "List your games, with those that wait for you first.", profiles.list_games
    ),
]
