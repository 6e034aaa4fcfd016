"""`/gm rewind`: going back to any earlier step. It works even if the rules cannot be run."""

from collections.abc import Sequence

from bot.store.records import Origin, Proposal, Step
from bot.table import history, settings
from bot.table.gm import overrides
from bot.table.gm.proposals import propose
from bot.table.menus import Suggestion
from bot.table.messages import Message, counted, lines
from bot.table.referee import Referee
from bot.table.sitting import Caller, Sitting
from bot.table.text import plain
from rules.core import Change, Refusal
from rules.core.names import listing

_BEFORE_AN_OVERRIDE = "before an override"
_RULINGS = {Origin.EDIT, Origin.AMENDMENT, Origin.ENDING}


def _beginnings(line: Sequence[Step]) -> list[Step]:
    """The first step of each side's part in each segment, and each edit or ending."""
    beginnings, part = [], None
    for step in line:
        if step.origin in _RULINGS:
            beginnings.append(step)
            part = None
        elif step.origin.chosen and not step.order and (step.seat, step.segment_after) != part:
            beginnings.append(step)
            part = step.seat, step.segment_after
    return beginnings


async def destinations(referee: Referee, sitting: Sitting) -> list[Suggestion]:
    """The steps worth going back to, latest first: before each move, and before each override."""
    table = sitting.table
    steps = await referee.store.games.steps(table.id, table.head)
    points = {
        step.parent: (f"before {history.headline(table, step)}", str(step.parent))
        for step in _beginnings(history.in_force(steps, table.head))
    }
    for step in steps[1:]:
        if (last := step.number - 1) != step.parent and step.origin != Origin.UNDO:
            points[last] = _BEFORE_AN_OVERRIDE, f"{last} {_BEFORE_AN_OVERRIDE}"
    return [
        Suggestion(f"{number} · {steps[number - 1].moment} · {what}", value)
        for number, (what, value) in sorted(points.items(), reverse=True)
    ]


def _target(steps: Sequence[Step], typed: str | None) -> int:
    line = history.in_force(steps, len(steps))
    if typed is None:
        moves = [step for step in _beginnings(line) if step.origin != Origin.COMPUTER]
        if not moves:
            raise Refusal("Nobody has moved yet. Name a step to go back to.")
        return moves[-1].parent
    number = history.read_step(typed, len(steps))
    target = number if _BEFORE_AN_OVERRIDE in typed else history.as_it_stands(line, number)
    if target == len(steps):
        raise Refusal(f"The game is at step {number} now. Pick an earlier one from the list.")
    return target


async def preview(referee: Referee, caller: Caller, step: str | None, reason: str) -> Message:
    sitting = await overrides.gm_look(referee, caller)
    table = sitting.table
    await overrides.require_reopenable(referee, table)
    steps = await referee.store.games.steps(table.id, table.head)
    target = steps[_target(steps, step) - 1]
    undone, restored = _difference(steps, target.number)
    rolls = sum(not roll.secret for step in undone for roll in step.rolls)
    text = lines(
        f"**Rewind to step {target.number}** ({plain(target.moment)}).",
        f"That sets aside {_actions(undone)} and {counted(rolls, 'roll')}. Any roll that comes up"
        " again gets new dice.",
        f"It brings back {_actions(restored)} that had been set aside." if restored else "",
        _cancelled(undone),
        await overrides.warning(referee, sitting, undone),
    )
    proposal = Proposal(kind="rewind", head=table.head, target=target.number, reason=reason)
    return await propose(referee, caller, proposal, text)


def _actions(steps: Sequence[Step]) -> str:
    return counted(sum(step.origin.chosen for step in steps), "action")


def _difference(steps: Sequence[Step], target: int) -> tuple[list[Step], list[Step]]:
    """The steps that going to `target` takes out of force, and those that it puts back."""
    now, then = history.in_force(steps, len(steps)), history.in_force(steps, target)
    shared = sum(ours is theirs for ours, theirs in zip(now, then, strict=False))
    return now[shared:], then[shared:]


def _cancelled(undone: Sequence[Step]) -> str:
    rulings = [f"roll #{roll.number}" for step in undone for roll in step.rolls if roll.by_gm]
    rulings += [plain(f"{step.edit[0]} ({step.edit[1]})") for step in undone if step.edit]
    return f"What the GM set for {listing(rulings)} no longer stands." if rulings else ""


async def carry_out(referee: Referee, sitting: Sitting, caller: Caller, proposal: Proposal) -> None:
    table, last = sitting.table, sitting.head.step
    steps = await referee.store.games.steps(table.id, table.head)
    target = steps[proposal.target - 1]
    undone, _ = _difference(steps, target.number)
    sitting.flush()
    warning = overrides.reopen(sitting, referee.seed) or await overrides.warning(
        referee, sitting, undone
    )
    sitting.stand_at(await referee.store.games.entry(table.id, target.number))
    sitting.repeat(Origin.REWIND)
    settings.restore_house_rules(table, target.house_rules)
    change = Change("Rewind", *(f"step {step.number} ({step.moment})" for step in (last, target)))
    voids = [step.told_as or step.number for step in undone]
    remark = lines(_cancelled(undone), warning)
    overrides.announce(sitting, caller, change, proposal.reason, remark, voids)
    overrides.show_map(sitting)
    overrides.carry_on(sitting)
