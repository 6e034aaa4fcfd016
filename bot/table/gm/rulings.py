"""A game's overrides beside its log: the step that each one made, and whether it still stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.records import LoggedRoll, Origin, Override, Step
from bot.table.core import history
from bot.table.core.endings import ENDED_BY_GM, WITHOUT_A_WINNER
from bot.table.gm.replay import RETURNS, moves


@dataclass(slots=True)
class Ruling:
    override: Override
    place: int
    """The step that it follows in the story as it stands."""
    stands: bool = True
    between: tuple[int, int] | None = None
    """The head before and after it, if it was an overrule or a rewind."""


def overrules(step: Step) -> bool:
    """Whether a step is the first of those that an overrule played again."""
    return step.parent != step.number - 1 and step.origin not in RETURNS


def replaced_by(steps: Sequence[Step], first: int, parent: int) -> list[Step]:
    """The steps that gave way to an overrule whose `first` step has this `parent`."""
    return [step for step in history.in_force(steps, first - 1) if step.number > parent]


def review(steps: Sequence[Step], overrides: Sequence[Override]) -> list[Ruling]:
    """Each override, as it looks from the last of a game's steps."""
    rulings = [Ruling(override, override.step) for override in overrides]
    line = history.in_force(steps, len(steps))
    numbers = set(history.numbers(line))
    rolls = {(roll.number, roll.faces) for step in line for roll in step.rolls if roll.by_gm}
    originals: dict[int, int] = {}
    for first in filter(overrules, steps):
        ruling = next(r for r in rulings if r.override.step >= first.number)
        old = replaced_by(steps, first.number, first.parent)
        new = steps[first.number - 1 : ruling.override.step]
        ruling.between = first.number - 1, ruling.override.step
        ruling.stands = all((r.number, r.faces) in rolls for r in _changed(old[0], first))
        for was, now in zip(moves(old), moves(new), strict=False):
            originals[now[0].number] = originals.get(was[0].number, was[0].number)
    as_it_stands = {originals.get(number, number): number for number in numbers}
    first_at = {r.override.step: r for r in reversed(rulings)}
    last_at = {r.override.step: r for r in rulings}
    for step in steps:
        if step.number in originals:
            continue
        if step.origin == Origin.REWIND:
            ruling = first_at[step.number]
            ruling.between = step.number - 1, step.number
            ruling.stands = step.number - 1 not in numbers
        elif step.origin == Origin.EDIT:
            _follow(first_at[step.number], step, as_it_stands.get(step.number))
        elif _announced_first(step) and step.parent in last_at:
            _follow(last_at[step.parent], step, as_it_stands.get(step.number))
    return rulings


def _changed(old: Step, new: Step) -> list[LoggedRoll]:
    faces = {roll.number: roll.faces for roll in old.rolls}
    return [roll for roll in new.rolls if faces.get(roll.number, roll.faces) != roll.faces]


def _announced_first(step: Step) -> bool:
    if step.origin == Origin.ENDING:
        return step.result is not None and step.result.condition in {ENDED_BY_GM, *WITHOUT_A_WINNER}
    return step.origin in {Origin.AMENDMENT, Origin.GM}


def _follow(ruling: Ruling, step: Step, now: int | None) -> None:
    ruling.stands = now is not None
    ruling.place += (now or step.number) - step.number
