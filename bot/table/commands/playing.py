"""Making moves."""

from functools import partial

from bot.table.commands.command import Command, Offers, Option, Typed, Who, lazily
from bot.table.commands.sources import explained, own_sides, places
from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.menus import Shortcut, Suggestion
from bot.table.messages import Message
from bot.table.play import moves, standing_orders, taps
from bot.table.play.drafts import Draft
from bot.table.watching import position
from rules.core import Action


async def _orders(
    referee: Referee, caller: Caller, order: str, choice: str, place: str | None, side: str | None
) -> Message:
    if order or choice or place:
        return await standing_orders.give(referee, caller, order, choice, place, side)
    return await standing_orders.show(referee, caller, side)


async def _actions(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    sitting = await referee.look(caller)
    chair, line = seats.mover(sitting.table, caller), typed.get("action", "")
    return lazily(partial(moves.completions, sitting, chair, line))


async def _order_names(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    game = (await referee.look(caller)).game
    return [Suggestion(order.title, order.key) for order in game.standing_orders]


async def _order_choices(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    order = standing_orders.find(await referee.look(caller), typed.get("order", ""))
    return explained(standing_orders.choices(order))


_SIDE = Option("side", "Which of your sides, if you play several", own_sides)

COMMANDS = [
    Command("play", "Open your private move panel.", taps.open_panel, one_game=True),
    Command(
        "do",
        "Play an action, or several with ; between them.",
        moves.do,
        [Option("action", "The list shows what is legal now", _actions, required=True)],
        Who.PLAYER,
    ),
    Command(
        "undo",
        "Take back your last move, if no die has been rolled since.",
        moves.undo,
        who=Who.PLAYER,
    ),
    Command("hand", "See your cards, in private.", position.hand, [_SIDE], Who.PLAYER),
    Command(
        "orders",
        "See or change your private standing orders, which answer for you while you are away.",
        _orders,
        [
            Option("order", "The kind of decision", _order_names, default=""),
            Option("choice", "What to do each time", _order_choices, default=""),
            Option("place", "Make it an exception for this place", places),
            _SIDE,
        ],
        Who.PLAYER,
        unnamed=3,
    ),
]


def for_shortcut(shortcut: Shortcut) -> Command:
    """The command for one of a game system's shortcuts."""

    async def use(referee: Referee, caller: Caller, *values: str) -> Message:
        given = {option.name: text for option, text in zip(options, values, strict=True)}
        return await moves.shortcut(referee, caller, shortcut.name, given)

    async def suggest(option: str, referee: Referee, caller: Caller, typed: Typed) -> Offers:
        sitting = await referee.look(caller)
        chair = seats.mover(sitting.table, caller)

        def offers() -> Offers:
            system, view = sitting.system, sitting.view(chair.seat)
            drafted = [*map(Action.of, Draft(sitting, chair.seat, chair.draft).actions)]
            own = shortcut in system.shortcuts
            return system.suggest(view, shortcut.name, option, typed, drafted) if own else []

        return lazily(offers)

    options = [
        Option(o.name, o.description, partial(suggest, o.name), required=o.required, default="")
        for o in shortcut.options
    ]
    return Command(shortcut.name, shortcut.description, use, options, Who.PLAYER)
