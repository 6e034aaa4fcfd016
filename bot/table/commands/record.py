"""`/record`, and the old games that it leads to."""

from collections.abc import Sequence
from dataclasses import replace

from bot.table.club import records
from bot.table.commands.command import Command, Kind, Option
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.messages import Button, Message, post_link
from bot.table.posting import finale
from bot.table.watching import export, story
from bot.table.wording import lines, plain


async def _record(referee: Referee, caller: Caller, player: tuple[int, str] | None) -> Message:
    return await records.show(referee, caller, player[0] if player else caller.user)


async def press(referee: Referee, caller: Caller, control: str, values: Sequence[str]) -> Message:
    """Each control holds whose record it came from, and which page, for the way back."""
    verb, user, page, *named = control.split(":")
    if verb in {"page", "full"}:
        return await records.show(referee, caller, int(user), int(page), in_full=verb == "full")
    table, there = await records.visit(referee, caller, int([*named, *values][0]))
    match verb:
        case "story":
            answer = await export.export(referee, there)
        case "replay":
            answer = await _replay(referee, there)
        case _:
            answer = await story.recap(referee, there, from_the_start=True)
    ends = await referee.store.outbox.told(table.id, [table.head])
    link = (post_link("its end", table.server, end.channel, end.message) for end in ends[-1:])
    heading = ": ".join([f"**{plain(table.title)}**", *link])
    buttons = [
        Button("Whole story", f"record:story:{user}:{page}:{table.id}"),
        Button("Replay", f"record:replay:{user}:{page}:{table.id}"),
        Button("Back to the record", f"record:page:{user}:{page}"),
    ]
    return replace(answer, text=lines(heading, answer.text), rows=[buttons], game=0)


async def _replay(referee: Referee, caller: Caller) -> Message:
    if referee.animating.locked():
        return Message("Another replay is being drawn. Try again in a minute.")
    async with referee.animating:
        sitting = await referee.look(caller)
        made = await finale.compose(referee, sitting, sitting.table.head)
    if not made:
        return Message("This game was too short for a replay.")
    return Message("How it went.", made[0].pictures)


COMMANDS = [
    Command(
        "record",
        "Show your results and rating on this server, and open any old game.",
        _record,
        [Option("player", "Whose record, if not your own", kind=Kind.PERSON)],
    )
]
