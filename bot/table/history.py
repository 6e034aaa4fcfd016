"""Reading the log back: the steps in force, and the passages that they make."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.store.records import Entry, Origin, Step, Table
from bot.table import codec
from bot.table.referee import Referee
from bot.table.sitting import Sitting
from bot.table.system import Passage
from bot.table.text import leading_number
from rules.core import Refusal
from rules.core.names import fold, quoted


def in_force(steps: Iterable[Step], head: int) -> list[Step]:
    """The head and its parents, oldest first, as far back as `steps` go."""
    by_number = {step.number: step for step in steps}
    line = []
    while step := by_number.get(head):
        line.append(step)
        head = step.parent
    return line[::-1]


async def line(referee: Referee, game: int, head: int, after: int = 0) -> list[Step]:
    return in_force(await referee.store.games.steps(game, head, after), head)


def segments(steps: Sequence[Step]) -> list[list[Step]]:
    """Steps cut after each segment's end. The last run may be unfinished."""
    runs: list[list[Step]] = [[]]
    for step in steps:
        runs[-1].append(step)
        if step.closes:
            runs.append([])
    return [run for run in runs if run]


async def passage(referee: Referee, sitting: Sitting, steps: Sequence[int]) -> Passage[Any]:
    games = referee.store.games
    entries = await games.entries(sitting.table.id, steps)
    entries |= await games.entries(sitting.table.id, [entries[steps[0]].step.parent])
    return passage_of(sitting, entries, steps)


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


def footer(step: int) -> str:
    return f"-# Step {step}"


def numbers(steps: Iterable[Step]) -> list[int]:
    return [step.number for step in steps]


def headline(table: Table, step: Step) -> str:
    """A step in a few words that anyone may read."""
    if step.seat is None or not step.action:
        return "the end of the game" if step.origin == Origin.ENDING else f"the {step.origin}"
    return f"{table.chair(step.seat).name}: {'a move' if step.private else step.action}"
