"""`/game`: opening, joining and leaving a game."""

from functools import partial

from bot.table.club import lobby, offers, picker, profiles, shelves
from bot.table.commands.command import Command, Kind, Offers, Option, Typed, Upload, Who, switch
from bot.table.commands.sources import as_game, explained, own_sides, scenarios, sides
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
    referee: Referee, caller: Caller, scenario: str | None, pace: str, file: Upload | None
) -> Message:
    if file:
        return await with_scenario(file, partial(_open_attached, referee, caller, pace))
    if scenario:
        return await lobby.open_named(referee, caller, scenario, pace)
    return await picker.show(referee, caller, pace)


async def _open_attached(referee: Referee, caller: Caller, pace: str, scenario: str) -> Message:
    opened = await lobby.open_game(referee, caller, scenario, pace)
    return Message(opened.text, await shelves.opening_map(referee, caller, scenario))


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
    return map(as_game, await export.within_reach(referee, caller))


COMMANDS = [
    Command(
        "game new",
        "Open a table in this channel, with you as its GM.",
        _new,
        [
            Option("scenario", "What to play", scenarios),
            Option(
                "pace",
                "Correspondence: standing orders answer interruptions."
                " Live: you are asked everything",
                default=settings.PACE.default,
                choices=list(settings.PACE.choices),
            ),
            Option("file", "A scenario of your own, in place of a built-in one", kind=Kind.FILE),
        ],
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
