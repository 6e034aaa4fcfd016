"""What a player can ask of the others: a draw, or to take back a slip."""

from collections.abc import Sequence

from bot.store.records import Motion, Origin, Proposal, Step, Table
from bot.table.core import endings, hands, history, seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.gm import desk, motions, record, rewind
from bot.table.messages import Message
from bot.table.wording import clip, counted, lines, one_line, plain
from rules.core import Refusal
from rules.core.names import listing

_MOST_NAMED = 6


async def offer_draw(referee: Referee, caller: Caller) -> Message:
    """Offer a draw, or agree to the one that has been offered."""
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        seats.require_running(table)
        seats.own_chair(table, caller)
        if table.players == [caller.user]:
            raise Refusal("A draw takes another person. /game resign or /gm end stops this game.")
        offered = motions.standing(table)
        if offered is None or offered.kind != "draw":
            motion = Motion(kind="draw", asks="to call the game a draw", lasts=True)
            return motions.put(sitting, caller, motion)
    return await motions.agree(referee, caller, str(offered.number), {"draw": draw})


async def draw(referee: Referee, asker: Caller, motion: Motion) -> Message:
    async with referee.sitting(asker) as sitting:
        seats.require_running(sitting.table)
        record.end_without_a_winner(sitting, asker, endings.AGREED_DRAW, "")
    return desk.DONE


async def ask_to_take_back(referee: Referee, caller: Caller, reason: str, whole: bool) -> Message:
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        seats.require_unpaused(table)
        seats.own_chair(table, caller)
        line = await history.line(referee, table.id, table.head)
        target = _before_the_slip(table, caller.user, line, whole)
        undone = [step for step in line if step.number > target]
        rolls = sum(not roll.secret for step in undone for roll in step.rolls)
        reason = clip(one_line(reason), record.LONGEST_REASON)
        proposal = Proposal(kind="rewind", head=table.head, target=target, reason=reason)
        dealt_anew = await hands.already_exposed(
            referee, table, proposal
        ) or await hands.exposed_by_going_back(
            referee, table, seats.enrol(table, caller.user, caller.name), proposal
        )
        detail = lines(
            reason and f"Reason: {plain(reason)}",
            f"Play goes back to step {target}, and sets aside {_moves(table, undone)}.",
            f"🎲 {counted(rolls, 'roll')} would be set aside too, and any that comes up again gets"
            " new dice."
            if rolls
            else "",
            await record.warning(referee, sitting, undone),
            "🔀 Every hand would be dealt anew." if dealt_anew else "",
        )
        # Against the computer alone, it is for a GM to allow.
        others = [user for user in table.players if user != caller.user] or table.gms
        if not set(others) - {caller.user}:
            raise Refusal(f"There is nobody to ask. As GM, use /gm rewind with step {target}.")
        asks = f"to take back a {'turn' if whole else 'move'}"
        motion = Motion(kind="take-back", asks=asks, proposal=proposal)
        return motions.put(sitting, caller, motion, detail, of=others)


def _before_the_slip(table: Table, user: int, line: Sequence[Step], whole: bool) -> int:
    """The step before his last command, or before all that he did in that segment."""
    seats_held = {chair.seat for chair in table.chairs_of(user)}
    his = [step for step in line if step.origin == Origin.PLAYER and step.seat in seats_held]
    if not his or (last := his[-1]).seat is None:
        raise Refusal("You have made no move to take back.")
    chair = table.chair(last.seat)
    # After an undo or a ruling, where his last command began is no longer known.
    if not whole and any(step.parent == chair.acted for step in his):
        return chair.acted
    return next(
        s.parent for s in his if (s.seat, s.segment_after) == (last.seat, last.segment_after)
    )


def _moves(table: Table, undone: Sequence[Step]) -> str:
    chosen = [history.headline(table, step) for step in undone if step.origin.chosen]
    return plain(listing((f"“{move}”" for move in chosen), most=_MOST_NAMED))


async def take_back(referee: Referee, asker: Caller, motion: Motion) -> Message:
    assert motion.proposal
    async with referee.sitting(asker) as sitting:
        table = sitting.table
        seats.require_running(table)
        member = seats.enrol(table, asker.user, asker.name)
        table.exposures += await hands.exposed_by_going_back(
            referee, table, member, motion.proposal
        )
        await rewind.carry_out(referee, sitting, asker, motion.proposal)
    return desk.DONE
