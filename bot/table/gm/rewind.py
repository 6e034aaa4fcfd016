"""`/gm rewind`: going back to any earlier step. It works even if the rules cannot be run."""

from collections import Counter
from collections.abc import Sequence

from bot.store.records import Origin, Post, Proposal, Step
from bot.table.core import history, settings
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.gm import record, retelling, reversals
from bot.table.gm.corrections import briefed_under
from bot.table.gm.proposals import propose
from bot.table.menus import Suggestion
from bot.table.messages import Message
from bot.table.wording import counted, lines, plain
from rules.core import Change, Refusal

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
    steps = await history.read_steps(referee, table.id, table.head)
    points = {
        step.parent: (str(step.parent), f" · before {history.headline(table, step)}")
        for step in _beginnings(history.in_force(steps, table.head))
    }
    for step in steps[1:]:
        if (last := step.number - 1) != step.parent and step.origin != Origin.UNDO:
            points[last] = f"{last} {_BEFORE_AN_OVERRIDE}", ""
    return [
        Suggestion.of(value, steps[number - 1].moment + what)
        for number, (value, what) in sorted(points.items(), reverse=True)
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
    sitting = await record.gm_look(referee, caller)
    table = sitting.table
    await record.require_reopenable(referee, table)
    steps = await history.read_steps(referee, table.id, table.head)
    target = steps[_target(steps, step) - 1]
    undone, restored = _difference(steps, target.number)
    now, then = _actions(undone), _actions(restored)
    lost, regained = now - then, then - now
    rolls = len(_rolls(undone) - _rolls(restored))
    heading = lines(
        f"**Rewind to step {target.number}** ({plain(target.moment)}).",
        _renumbered(step, target, table.head),
    )
    proposal = Proposal(kind="rewind", head=table.head, target=target.number, reason=reason)
    proposal.follows = lines(
        f"That sets aside {counted(lost.total(), 'action')} and {counted(rolls, 'roll')}. Any roll"
        " that comes up again gets new dice.",
        f"It brings back {counted(regained.total(), 'action')} that had been set aside."
        if regained
        else "",
        reversals.of_rulings(undone, restored),
        reversals.of_house_rules(sitting, target.house_rules),
        await record.warning(referee, sitting, undone),
    )
    return await propose(referee, caller, proposal, heading)


def _renumbered(typed: str | None, target: Step, head: int) -> str:
    if typed is None or (number := history.read_step(typed, head)) == target.number:
        return ""
    return (
        f"Step {number} was played again after an overruled roll, and is now step {target.number}."
        f" **The overrule stays.** To take that back too, give “{number} {_BEFORE_AN_OVERRIDE}”."
    )


def _actions(steps: Sequence[Step]) -> Counter[tuple[str, str | None, str]]:
    """The chosen actions, such that one which an overrule played again is still the same."""
    return Counter((step.moment, step.seat, step.action) for step in steps if step.origin.chosen)


def _rolls(steps: Sequence[Step]) -> set[tuple[int, tuple[int, ...]]]:
    return {(roll.number, roll.faces) for step in steps for roll in step.rolls if not roll.secret}


def _difference(steps: Sequence[Step], target: int) -> tuple[list[Step], list[Step]]:
    """The steps that going to `target` takes out of force, and those that it puts back."""
    now, then = history.in_force(steps, len(steps)), history.in_force(steps, target)
    shared = sum(ours is theirs for ours, theirs in zip(now, then, strict=False))
    return now[shared:], then[shared:]


async def carry_out(referee: Referee, sitting: Sitting, caller: Caller, proposal: Proposal) -> None:
    table, last = sitting.table, sitting.head.step
    steps = await history.read_steps(referee, table.id, table.head)
    target = steps[proposal.target - 1]
    undone, restored = _difference(steps, target.number)
    told = await retelling.stories(referee, sitting)
    left_untold = retelling.cut_short(history.in_force(steps, target.number), told)
    remark = lines(
        reversals.of_rulings(undone, restored),
        reversals.of_house_rules(sitting, target.house_rules),
        record.reopen(sitting, referee.seed) or await record.warning(referee, sitting, undone),
    )
    sitting.stand_at(await referee.store.games.entry(table.id, target.number))
    sitting.repeat(Origin.REWIND)
    settings.restore_house_rules(table, target.house_rules)
    change = Change("Rewind", *(f"step {step.number} ({step.moment})" for step in (last, target)))
    notice = record.announce(
        sitting, caller, change, proposal.reason, remark, caveat=proposal.follows
    )
    notice.between = last.number, table.head
    if left_untold:
        sitting.post(Post(kind="story", steps=[*history.numbers(left_untold), table.head]))
    # The latest brief in the channel would otherwise be one that no longer stands.
    standing = set(_briefs(undone))
    if briefs := [brief for brief in _briefs(restored) if brief not in standing]:
        sitting.post(Post(kind="summary", steps=briefs[-1:]))
    record.show_map(sitting)
    record.carry_on(sitting)


def _briefs(steps: Sequence[Step]) -> list[int]:
    """The steps under which these steps' turns were told in brief."""
    return [briefed_under(step) for step in steps if step.closes == "turn" and not step.result]
