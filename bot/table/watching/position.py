"""Questions that anyone may ask of a game, and a player's look at his own hand."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from bot.store.records import Status
from bot.table.core import history, seats
from bot.table.core.dice import commitment, left_to_chance, spell
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.counsel import luck
from bot.table.library import System
from bot.table.messages import Button, Message
from bot.table.play import danger
from bot.table.play.drafts import Draft
from bot.table.wording import lines, plain
from rules.core import Refusal
from rules.core.names import fold

T = TypeVar("T")
_SEALED = (
    "**The dice.** Every face comes from one secret, whose SHA-256 hash was posted before the first"
    " roll. The secret is posted with the verdict, so that anyone can check each roll with"
    " `keryx verify`. That proves that no roll was changed; it cannot stop the bot's host from"
    " looking ahead."
)


async def show_map(
    referee: Referee,
    caller: Caller,
    place: str | None = None,
    at: str | None = None,
    as_text: bool = False,
) -> Message:
    """The map now or at an earlier step, with that segment's events marked on it."""
    sitting = await referee.look(caller)
    table, system = sitting.table, sitting.system
    focus = system.places.find(place) if place else None
    view, events, aside = sitting.view(), [], ""
    if table.head:
        entry = sitting.head
        if at:
            entry, aside = await history.look_up(referee, table, at)
        passage = await history.segment_to(referee, sitting, entry.step)
        view, events = passage.after, list(passage.events)
    heading = lines(f"**{plain(system.when(view))}**", aside)
    if not as_text and (
        picture := await referee.paint(table, partial(system.draw, view, events, "", focus))
    ):
        return Message(heading, [picture])
    detail = system.inspect(view, system.places.shown(focus)) if focus else system.describe(view)
    return Message(lines(heading, detail))


async def status(referee: Referee, caller: Caller) -> Message:
    sitting = await referee.look(caller)
    table, view = sitting.table, sitting.view()
    players = " · ".join(f"{plain(c.name)}: {plain(seats.holder(table, c))}" for c in table.chairs)
    return Message(
        lines(
            await referee.work_out(table, lambda: sitting.system.status(view)),
            await danger.for_caller(referee, sitting, caller),
            waiting(sitting),
            f"-# {players}" + (f" · Rulings: {table.overrides}" if table.overrides else ""),
        )
    )


def waiting(sitting: Sitting) -> str:
    table = sitting.table
    if table.status != Status.PLAYING:
        return "The game is over." if table.status == Status.OVER else "The game has not started."
    return "⏸️ The game is paused." if table.paused else sitting.system.prompt(sitting.view())


async def ask(referee: Referee, caller: Caller, question: Callable[[System, Any], T]) -> T:
    """Put a question to the position as the caller has drafted it."""
    sitting = await referee.look(caller)
    return await referee.work_out(
        sitting.table, lambda: question(sitting.system, _seen_by(sitting, caller)[0])
    )


def _seen_by(sitting: Sitting, caller: Caller) -> tuple[Any, bool]:
    """The view that answers a caller's questions, and whether it has a draft of his in it."""
    chairs = [] if caller.shares else sitting.table.chairs_of(caller.user)
    if chair := next((chair for chair in chairs if chair.draft), None):
        return Draft(sitting, chair.seat, chair.draft).view(), True
    return sitting.view(), False


async def _answer(
    referee: Referee, caller: Caller, question: Callable[[System, Any], Message]
) -> Message:
    """A draft is private, so an answer that is shared leaves it out."""
    sitting = await referee.look(caller)

    def work() -> Message:
        view, drafted = _seen_by(sitting, caller)
        answer = question(sitting.system, view)
        note = "-# As your draft would leave things." if drafted else ""
        return replace(answer, text=lines(answer.text, note), game=sitting.table.id)

    return await referee.work_out(sitting.table, work)


async def inspect(referee: Referee, caller: Caller, subject: str) -> Message:
    def question(system: System, view: Any) -> Message:
        rules = [Button(f"Rules: {each}", f"rules:{each}") for each in system.topics(view, subject)]
        return Message(system.inspect(view, subject), rows=[rules])

    return await _answer(referee, caller, question)


async def named_in(referee: Referee, caller: Caller, text: str) -> list[str]:
    """The leaders, troops and sides that a text speaks of, which can be inspected in turn."""

    def question(system: System, view: Any) -> list[str]:
        names = (name for _, name in system.subjects(view) if not system.places.exactly(name))
        return [name for name in names if f" {fold(name)} " in words]

    words = f" {fold(text)} "
    return await ask(referee, caller, question)


async def odds(referee: Referee, caller: Caller, question: str) -> Message:
    return await _answer(referee, caller, lambda game, view: Message(game.odds(view, question)))


async def hand(referee: Referee, caller: Caller, side: str | None = None) -> Message:
    sitting = await referee.look(caller)
    seats.require_started(sitting.table)
    view = sitting.view(seats.own_chair(sitting.table, caller, side).seat)
    cards = sitting.system.hand(view)
    if cards is None:
        raise Refusal("This game has no cards and no secrets. /status shows where you stand.")
    picture = await referee.paint(sitting.table, partial(sitting.system.draw_hand, view))
    return Message(cards, [picture] if picture else [])


async def dice(referee: Referee, caller: Caller) -> Message:
    """Each side's luck, the commitment, and how the public dice have fallen."""
    sitting = await referee.look(caller)
    table, names = sitting.table, sitting.game.face_names
    tallies: dict[str | None, Counter[int]] = {chair.seat: Counter() for chair in table.chairs}
    set_by_gm = []
    line = await history.line(referee, table.id, table.head)
    for step in line:
        for roll in step.rolls:
            fair = [roll.faces[die] for die in left_to_chance(roll)]
            if roll.by_gm:
                some = f" ({len(roll.faces) - len(fair)} of {len(roll.faces)} dice)" if fair else ""
                set_by_gm.append(f"#{roll.number}{some}")
            if fair and not (roll.secret or roll.lot):
                side = roll.seat if roll.seat in tallies else None
                tallies.setdefault(side, Counter()).update(fair)
    text = [await luck.describe(referee, sitting, line, lesser=True), _SEALED]
    for secret in table.secrets:
        text.append(f"Hash, from roll #{secret.first_roll}: `{commitment(secret.key)}`")
        text.append(f"Its secret: `{secret.key}`" if secret.revealed else "")
    for seat, tally in tallies.items():
        faces = " · ".join(f"{spell((face,), names)} ×{tally[face]}" for face in range(1, 7))
        side = plain(table.chair(seat).name) if seat else "No side"
        text.append(f"- **{side}**, {tally.total()} dice: {faces}")
    if set_by_gm:
        text.append(f"Set by the GM, and not counted: {', '.join(set_by_gm)}")
    if table.fixed_faces:
        text.append(f"The GM has fixed the next dice: {spell(tuple(table.fixed_faces), names)}")
    return Message(lines(*text))
