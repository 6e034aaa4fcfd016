"""Keeping each hand from its rivals, whoever changes sides and wherever the game goes back to.

Whenever someone could come to know a rival's hand, the table counts an exposure. Hands that were
dealt before the latest one are never played or shown again: they are dealt anew.
"""

from collections.abc import Sequence

from bot.store.records import Chair, Member, Origin, Override, Proposal, Step, Table
from bot.table.core import history
from bot.table.core.dice import TableDice
from bot.table.core.referee import Referee
from bot.table.core.sitting import Recorder, Sitting

_NOT_HIS_CHOICE = {Origin.COMPUTER, Origin.CLOCK}


def who_plays(chair: Chair) -> str:
    """What a change of player is called on the record. The first release's are known only by it."""
    return f"Who plays {chair.name}"


def has_cards(sitting: Sitting, chair: Chair) -> bool:
    return sitting.system.hand(sitting.view(chair.seat)) is not None


def sides_held(table: Table, overrides: Sequence[Override], member: Member) -> set[str]:
    """Every side that someone holds, or has held since the start."""
    if member.user is None:
        # The first release did not note what a forgotten member had played.
        return {chair.seat for chair in table.chairs} if member.held is None else set(member.held)
    place = table.members.index(member)
    left = {override.what for override in overrides if place in override.people[0]}
    return set(member.held or ()) | {
        chair.seat
        for chair in table.chairs
        if chair.user == member.user or who_plays(chair) in left
    }


async def exposed_by_seating(
    referee: Referee, sitting: Sitting, chair: Chair, user: int | None
) -> bool:
    """Whether giving this side to a person, or to the computer, lets anyone know a rival's hand."""
    table = sitting.table
    if not table.head or chair.user == user or not has_cards(sitting, chair):
        return False
    if chair.user is not None and len(table.chairs_of(chair.user)) > 1:
        return True
    if user is None:
        return False
    overrides = await referee.store.games.overrides(table.id)
    # Anyone may be a forgotten member who has come back.
    he_may_be = [member for member in table.members if member.user in {user, None}]
    return any(sides_held(table, overrides, member) - {chair.seat} for member in he_may_be)


async def exposed_by_going_back(
    referee: Referee, table: Table, gm: Member, proposal: Proposal
) -> bool:
    """Whether a GM who plays would put cards that he has no right to know into a rival's hand."""
    overrides = await referee.store.games.overrides(table.id)
    his = sides_held(table, overrides, gm)
    rivals = {
        seat
        for member in table.members
        if member is not gm
        for seat in sides_held(table, overrides, member)
        if his - {seat}
    }
    if not rivals:
        return False
    steps = await history.read_steps(referee, table.id, table.head)
    if his & rivals and not table.exposures:
        # The first release let him change sides with no new deal.
        return any(roll.secret for step in steps for roll in step.rolls)
    kept = set(history.numbers(history.in_force(steps, _returns_to(steps, proposal))))
    return any(
        step.private and step.origin in _NOT_HIS_CHOICE and step.seat in rivals
        for step in history.in_force(steps, table.head)
        if step.number not in kept
    )


async def already_exposed(referee: Referee, table: Table, proposal: Proposal) -> bool:
    """Whether the hands at the step that a GM would go back to have been exposed since."""
    if not table.exposures:
        return False
    steps = await history.read_steps(referee, table.id, table.head)
    return steps[_returns_to(steps, proposal) - 1].dealt_under < _exposures(table)


def _returns_to(steps: Sequence[Step], proposal: Proposal) -> int:
    if proposal.kind == "rewind":
        return proposal.target
    line = history.in_force(steps, len(steps))
    return next(s.parent for s in line if any(r.number == proposal.target for r in s.rolls))


def _exposures(table: Table) -> int:
    """Each dice secret that has been replaced gave the hands away too."""
    return len(table.secrets) - 1 + table.exposures


def replace_exposed(sitting: Sitting) -> None:
    table = sitting.table
    if sitting.head.step.dealt_under >= _exposures(table):
        return
    dice = Recorder(TableDice(table))
    events = sitting.game.redeal(sitting.state, dice)
    if events:
        sitting.notice(
            "🔀 The hands are dealt anew, so that no rival knows them. `/hand` shows yours."
        )
    sitting.drop_plans()
    sitting.log(Origin.REDEAL, events, rolls=dice.rolls, dealt_under=_exposures(table))
    sitting.tell()
