"""`/gm rewind`: going back to any earlier step. It works even if the rules cannot be run."""

from contextlib import suppress

from bot.store.records import Origin, Proposal, Status, Step
from bot.table import codec, history, seats, settings
from bot.table.gm.overrides import announce, carry_on, gm_look, reopen, show_map
from bot.table.gm.proposals import propose
from bot.table.menus import Suggestion
from bot.table.messages import Message, counted, lines
from bot.table.referee import Referee
from bot.table.sitting import Caller, Sitting
from bot.table.text import plain
from rules.core import Change, Refusal
from rules.core.names import fold, quoted


async def destinations(referee: Referee, sitting: Sitting) -> list[Suggestion]:
    """The steps worth going back to, latest first: before each move, and before each override."""
    table = sitting.table
    steps = await referee.store.games.steps(table.id, table.head)
    points = {
        step.parent: f"before {history.headline(table, step)}"
        for step in history.in_force(steps, table.head)
        if step.origin.chosen or step.origin in {Origin.EDIT, Origin.AMENDMENT, Origin.ENDING}
    }
    for step in steps[1:]:
        if step.parent != step.number - 1:
            undone = "an undo" if step.origin == Origin.UNDO else "an override"
            points[step.number - 1] = f"before {undone}"
    return [
        Suggestion(f"{number} · {steps[number - 1].moment} · {points[number]}", str(number))
        for number in sorted(points, reverse=True)
    ]


async def preview(referee: Referee, caller: Caller, step: str | None, reason: str) -> Message:
    sitting = await gm_look(referee, caller)
    table = sitting.table
    seats.require_started(table)
    if step is None:
        step = next((point.value for point in await destinations(referee, sitting)), "1")
    word = next(iter(fold(step).removeprefix("step").split()), "")
    if not (word.isdecimal() and len(word) < 10 and 1 <= int(word) < table.head):
        raise Refusal(
            f"{quoted(step)} is not an earlier step: the game is at step {table.head}. Pick one"
            " from the list, or copy the number at the foot of a post."
        )
    target, undone = await _undone(referee, sitting, int(word))
    rolls = sum(not roll.secret for step in undone for roll in step.rolls)
    text = lines(
        f"**Rewind to step {target.number}** ({plain(target.moment)}).",
        f"That sets aside {counted(sum(step.origin.chosen for step in undone), 'action')} and"
        f" {counted(rolls, 'roll')}. Any roll that comes up again gets new dice.",
        await _warning(referee, sitting, undone),
    )
    proposal = Proposal(kind="rewind", head=table.head, target=target.number, reason=reason)
    return await propose(referee, caller, proposal, text)


async def _undone(referee: Referee, sitting: Sitting, target: int) -> tuple[Step, list[Step]]:
    steps = await referee.store.games.steps(sitting.table.id, sitting.table.head)
    stays = set(history.numbers(history.in_force(steps, target)))
    undone = [s for s in history.in_force(steps, sitting.table.head) if s.number not in stays]
    return steps[target - 1], undone


async def _warning(referee: Referee, sitting: Sitting, undone: list[Step]) -> str:
    if sitting.table.status == Status.OVER:
        return "⚠️ The dice secret is public now, so the game gets a new one, and any hands anew."
    seen = any(roll.secret for step in undone for roll in step.rolls)
    # The warning is not worth failing for, since a rewind is the way out of a rules error.
    with suppress(Exception):
        entries = await referee.store.games.entries(sitting.table.id, history.numbers(undone))
        events = (e for entry in entries.values() for e in codec.decode(sitting.game, entry.events))
        seen = seen or any(event.reveals for event in events)
    return "⚠️ Cards have been seen since then, and the players will remember them." if seen else ""


async def carry_out(referee: Referee, sitting: Sitting, caller: Caller, proposal: Proposal) -> None:
    table, last = sitting.table, sitting.head.step
    target, undone = await _undone(referee, sitting, proposal.target)
    warning = "" if table.status == Status.OVER else await _warning(referee, sitting, undone)
    sitting.flush()
    resealed = reopen(sitting, referee.seed)
    sitting.stand_at(await referee.store.games.entry(table.id, target.number))
    sitting.repeat(Origin.REWIND)
    settings.restore_house_rules(table, target.house_rules)
    change = Change("Rewind", *(f"step {step.number} ({step.moment})" for step in (last, target)))
    voids = [step.told_as or step.number for step in undone]
    announce(sitting, caller, change, proposal.reason, lines(warning, resealed), voids)
    show_map(sitting)
    carry_on(sitting)
