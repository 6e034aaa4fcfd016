"""`/gm`: the GM's desk."""

from functools import partial

from bot.table.commands.command import Command, Kind, Offers, Option, Typed, Who, lazily, switch
from bot.table.commands.sources import as_game, as_named, explained, games_in_sight, sides
from bot.table.core import history, seats
from bot.table.core.dice import spell
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.gm import confirmations, desk, overrule, relocation, rewind
from bot.table.menus import Suggestion
from bot.table.messages import Message
from bot.table.play import moves
from bot.table.play.drafts import Draft
from rules.core import Edit


async def _set(
    referee: Referee, caller: Caller, field: str, target: str, value: str, why: str, triggers: bool
) -> Message:
    return await desk.set_field(referee, caller, Edit(field, target, value, triggers), why)


async def _appoint(
    referee: Referee, caller: Caller, member: tuple[int, str], remove: bool, reason: str
) -> Message:
    return await desk.appoint(referee, caller, *member, remove, reason)


async def _rolls(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    """The public rolls in force, latest first."""
    table = await referee.find(caller)
    return (
        Suggestion.of(str(r.number), f"{r.label}: {r.outcome or spell(r.faces)}", f"#{r.number}")
        for step in reversed(await history.line(referee, table.id, table.head))
        for r in reversed(step.rolls)
        if not r.secret
    )


async def _outcomes(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return as_named((await overrule.examine(referee, caller, typed.get("roll", ""))).outcomes)


async def _fields(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    game = (await referee.look(caller)).game
    return explained({field.key: field.hint for field in game.edit_fields})


async def _targets(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    sitting = await referee.look(caller)
    seats.require_running(sitting.table)
    field = desk.find_field(sitting, typed.get("field", ""))
    return as_named(sitting.game.edit_targets(sitting.state, field))


async def _values(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    sitting = await referee.look(caller)
    seats.require_running(sitting.table)
    field = desk.find_field(sitting, typed.get("field", ""))
    return as_named(sitting.game.edit_values(sitting.state, field, typed.get("target", "")))


async def _earlier_steps(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await rewind.destinations(referee, await referee.look(caller))


async def _games_here(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return map(as_game, await referee.store.games.of_channel(caller.channel, 100))


async def _absent_actions(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    """The waiting player's actions, as long as they show nothing of his hand."""
    sitting = await referee.look(caller)

    def offers() -> Offers:
        draft = Draft(sitting, desk.awaited(sitting.table).seat, blind=True)
        before, texts = moves.finished_part(typed.get("action", ""))
        draft.add(texts)
        return moves.next_actions(sitting, draft, before)

    return lazily(offers)


async def _movable(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await games_in_sight(referee, caller, await relocation.movable(referee, caller), typed)


_REASON = Option("reason", "Why, for the public record", required=True)
_ANY_REASON = Option("reason", "Why, for the public record", default="")

COMMANDS = [
    Command(
        "gm roll",
        "Overrule a public roll. You see what would follow before you confirm.",
        overrule.preview,
        [
            Option("roll", "Its number", _rolls, required=True),
            Option("faces", "The new faces, such as 3 5"),
            Option("outcome", "The new outcome, in place of faces", _outcomes),
            _REASON,
        ],
        Who.GM,
    ),
    Command(
        "gm next",
        "Fix the coming public dice, for a table that rolls real ones.",
        desk.fix_next,
        [
            Option(
                "faces", "One for each die, such as 4 3 5, or none to clear them", required=True
            ),
            _REASON,
        ],
        Who.GM,
    ),
    Command(
        "gm set",
        "Edit the position.",
        _set,
        [
            Option("field", "What to change", _fields, required=True),
            Option("target", "Where, or whose", _targets, required=True),
            Option("value", "What it becomes", _values, required=True),
            _REASON,
            switch(
                "triggers",
                "Let a change of control set off the rebellion tables, as it would in play",
            ),
        ],
        Who.GM,
    ),
    Command(
        "gm rewind",
        "Go back to an earlier step. You see what would be set aside before you confirm.",
        rewind.preview,
        [
            Option(
                "step",
                "Its number. Leave it out for the start of the last move that a person made",
                _earlier_steps,
            ),
            _ANY_REASON,
            Option("game", "An earlier game of this channel", _games_here, Kind.GAME),
        ],
        Who.GM,
    ),
    Command(
        "gm act",
        "Move for the player whom the game is waiting for. You see the move before you confirm.",
        confirmations.ask_to_act,
        [
            Option("action", "As for /do. Leave it out, and the computer chooses", _absent_actions),
            _ANY_REASON,
        ],
        Who.GM,
    ),
    Command(
        "gm seat",
        "Give a side to a substitute, or to the computer.",
        partial(desk.seat, warns=True),
        [
            Option("side", "The side that changes hands", sides, required=True),
            Option("player", "Who takes it", kind=Kind.PERSON),
            Option("computer", "A computer player to take it instead", choices=seats.COMPUTERS),
            _ANY_REASON,
        ],
        Who.GM,
    ),
    Command(
        "gm appoint",
        "Make someone a GM of this game.",
        _appoint,
        [
            Option("member", "Who", kind=Kind.PERSON, required=True),
            switch("remove", "Take the office away instead"),
            _ANY_REASON,
        ],
        Who.GM,
    ),
    Command(
        "gm pause", "Stop play, reminders and the turn clock.", desk.pause, [_ANY_REASON], Who.GM
    ),
    Command(
        "gm resume",
        "Carry on after a pause or an error, and post the prompt again.",
        desk.resume,
        [_ANY_REASON],
        Who.GM,
    ),
    Command(
        "gm end",
        "End the game. You see what that does before you confirm.",
        confirmations.ask_to_end,
        [Option("winner", "The side that wins, if any does", sides), _REASON],
        Who.GM,
    ),
    # The game may be in another channel, so its GM is known only once it has been found.
    Command(
        "gm relocate",
        "Carry a game on in another channel of this server.",
        relocation.relocate,
        [
            Option("channel", "Send this channel's game there", kind=Kind.CHANNEL),
            Option("game", "Or bring this game here, if its own channel is out of use", _movable),
            _ANY_REASON,
        ],
    ),
]
