"""Reading the log back: the steps in force, and the passages that they make."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.store.records import Entry, Origin, Step, Table
from bot.table.core import codec
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.system import Passage
from bot.table.wording import dotted, leading_number
from rules.core import Refusal
from rules.core.names import capital, fold, quoted

_AT_A_TIME = 150
"""Steps are parsed on the event loop, which gets a turn after this many."""


def in_force(steps: Iterable[Step], head: int) -> list[Step]:
    """The head and its parents, oldest first, as far back as `steps` go."""
    by_number = {step.number: step for step in steps}
    line = []
    while step := by_number.get(head):
        line.append(step)
        head = step.parent
    return line[::-1]


async def read_steps(referee: Referee, game: int, until: int, after: int = 0) -> list[Step]:
    steps: list[Step] = []
    for start in range(after, until, _AT_A_TIME):
        steps += await referee.store.games.steps(game, min(start + _AT_A_TIME, until), start)
    return steps


async def read_entries(referee: Referee, game: int, steps: Sequence[int]) -> dict[int, Entry]:
    entries: dict[int, Entry] = {}
    for start in range(0, len(steps), _AT_A_TIME):
        entries |= await referee.store.games.entries(game, steps[start : start + _AT_A_TIME])
    return entries


async def line(referee: Referee, game: int, head: int, after: int = 0) -> list[Step]:
    return in_force(await read_steps(referee, game, head, after), head)


async def passage(referee: Referee, sitting: Sitting, steps: Sequence[int]) -> Passage[Any]:
    table = sitting.table
    entries = await read_entries(referee, table.id, steps)
    entries |= await read_entries(referee, table.id, [entries[steps[0]].step.parent])
    if len(steps) > _AT_A_TIME:
        return await referee.work_through(table, lambda: passage_of(sitting, entries, steps))
    return passage_of(sitting, entries, steps)


async def segment_to(referee: Referee, sitting: Sitting, step: Step) -> Passage[Any]:
    """A step's segment, as far as that step."""
    steps = await line(referee, sitting.table.id, step.number, step.segment_after)
    return await passage(referee, sitting, numbers(steps))


async def turn_to(referee: Referee, sitting: Sitting, step: Step) -> Passage[Any]:
    """A step's game turn, as far as that step."""
    steps = await line(referee, sitting.table.id, step.number, step.turn_after)
    return await passage(referee, sitting, numbers(steps))


async def showed_cards(referee: Referee, sitting: Sitting, steps: Sequence[Step]) -> bool:
    """Whether anyone saw, in these steps, something that had been hidden from him."""
    if any(roll.secret for step in steps for roll in step.rolls):
        return True
    revealing = {kind.__name__ for kind in sitting.game.event_types if kind.reveals}
    for start in range(0, len(steps) if revealing else 0, _AT_A_TIME):
        some = numbers(steps[start : start + _AT_A_TIME])
        for entry in (await read_entries(referee, sitting.table.id, some)).values():
            if any(kind in revealing for kind, _ in json.loads(entry.events)):
                return True
    return False


def passage_of(
    sitting: Sitting, entries: Mapping[int, Entry], steps: Sequence[int]
) -> Passage[Any]:
    """What the public saw of steps that follow one another."""
    first, last = entries[steps[0]], entries[steps[-1]]
    return Passage(
        public_view(sitting, entries.get(first.step.parent, first)),
        [event for n in steps for event in codec.decode(sitting.game, entries[n].events)],
        public_view(sitting, last),
    )


def public_view(sitting: Sitting, entry: Entry) -> Any:
    return sitting.game.view(sitting.game.load(entry.state), None)


def read_step(text: str, head: int) -> int:
    """A step's number, as typed or as picked from a list."""
    number = leading_number(fold(text).removeprefix("step"))
    if number is None or not 1 <= number <= head:
        raise Refusal(
            f"{quoted(text)} is not a step from 1 to {head}. Pick one from the list, or copy the"
            " number at the foot of a post."
        )
    return number


def as_it_stands(steps: Iterable[Step], number: int) -> int:
    """The step behind a post's number, which an overruled roll may have had played again."""
    return next((step.number for step in steps if step.told_as == number), number)


def told_under(step: Step) -> int:
    """The number by which the channel knows a step."""
    return step.told_as or step.number


async def look_up(referee: Referee, table: Table, text: str) -> tuple[Entry, str]:
    """The step that someone named, and a warning if it is no part of the game as it stands."""
    steps = await line(referee, table.id, table.head)
    number = as_it_stands(steps, read_step(text, table.head))
    entry = await referee.store.games.entry(table.id, number)
    if number in numbers(steps):
        return entry, ""
    return entry, (
        f"⚠️ **Step {number} was set aside** by an undo, a rewind or an overruled roll. This is how"
        " things stood then, and no part of the game as it stands."
    )


def footer(step: int, *small_print: str) -> str:
    """The last line of a post, or of one part of it."""
    return "-# " + capital(dotted(*small_print, f"step {step}"))


def numbers(steps: Iterable[Step]) -> list[int]:
    return [step.number for step in steps]


def headline(table: Table, step: Step) -> str:
    """A step in a few words that anyone may read."""
    if step.seat is None or not step.action:
        return "the end of the game" if step.origin == Origin.ENDING else f"the {step.origin}"
    return f"{table.chair(step.seat).name}: {'a move' if step.private else step.action}"
