"""Acts that say what they will do, and need a tap. The tap does that, or nothing."""

from bot.store.records import Proposal, Status
from bot.table.core import endings, hands, seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.gm import desk, overrule, proposals, rewind
from bot.table.gm.consent import by_consent
from bot.table.gm.record import gm_sitting, require_reopenable
from bot.table.messages import Message
from bot.table.wording import lines, plain
from rules.core import Refusal

GOOD_FOR = 15 * 60
"""Seconds for which such a button works."""
CANCELLED = Message("Cancelled: nothing changed.")
_MOVED_ON = "The game has moved on, so that tap did nothing. Run the command again."


async def ask_to_resign(referee: Referee, caller: Caller, side: str | None = None) -> Message:
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        seats.require_running(table)
        chair = seats.own_chair(table, caller, side)
        text = lines(
            f"**Resign as {plain(chair.name)}?**",
            endings.after_conceding(table, chair),
            "You cannot take it back.",
        )
        proposal = Proposal(kind="resign", head=table.head, seat=chair.seat, reason="")
        return proposals.offer(sitting, caller, proposal, text, "Resign")


async def ask_to_end(referee: Referee, caller: Caller, winner: str | None, reason: str) -> Message:
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        seats.require_unfinished(table)
        proposal = Proposal(kind="end", head=table.head, reason=reason)
        if table.status == Status.LOBBY:
            if winner:
                raise Refusal("The game has not started, so nobody can win. Leave out the winner.")
            text = f"**Close this table of {plain(table.title)}?** It cannot be opened again."
            return proposals.offer(sitting, caller, proposal, text, "Close the table")
        chair = seats.find_chair(table, winner) if winner else None
        proposal.seat = chair.seat if chair else None
        result = f"victory for {plain(chair.name)}" if chair else "no winner"
        text = lines(
            f"**End {plain(table.title)}, with {result}?**",
            "The verdict is posted with the dice secret, which shows any hands. `/gm rewind` can"
            " take the game up again, but only under a new secret and with new hands.",
        )
        return proposals.offer(sitting, caller, proposal, text, "End the game")


async def ask_to_act(referee: Referee, caller: Caller, line: str | None, reason: str) -> Message:
    """Show the GM the decision that he would answer, which may not be the one that he last saw."""
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        chair = desk.awaited(table)
        if line is not None:
            line = "; ".join(desk.read_move(sitting, chair, line))
        text = lines(
            f"**Move for {plain(chair.name)}**, played by {plain(seats.holder(table, chair))}?",
            sitting.system.prompt(sitting.view()),
            f"You play: **{plain(line)}**"
            if line
            else "The computer chooses, now and for the rest of this move.",
        )
        proposal = Proposal(kind="act", head=table.head, line=line, reason=reason)
        return proposals.offer(sitting, caller, proposal, text, f"Move for {chair.name}")


async def cancel(referee: Referee, caller: Caller, number: str) -> Message:
    async with referee.sitting(caller) as sitting:
        proposals.take(sitting.table, caller, number)
    return CANCELLED


async def confirm(referee: Referee, caller: Caller, number: str) -> Message:
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        _, proposal = proposals.take(table, caller, number)
        if proposal.kind not in {"roll", "rewind"}:
            if proposal.stamp != proposals.stamp(table):
                raise Refusal(_MOVED_ON)
            require_recent(proposal.at, sitting.now)
    side, reason = proposal.seat, proposal.reason
    match proposal.kind:
        case "roll" | "rewind":
            return await _go_back(referee, caller, proposal)
        case "resign":
            return await endings.resign(referee, caller, side)
        case "end":
            return await desk.end(referee, caller, side, reason)
        case "act":
            return await desk.act(referee, caller, proposal.line, reason, at=proposal.head)
        case _:
            assert side
            member = None if proposal.player is None else table.members[proposal.player]
            player = (member.user, member.name) if member and member.user is not None else None
            return await desk.seat(referee, caller, side, player, proposal.computer, reason)


def require_recent(asked: float, now: float) -> None:
    if now - asked > GOOD_FOR:
        raise Refusal(
            f"That button was over {GOOD_FOR // 60} minutes old, so it did nothing. Run the command"
            " again."
        )


@by_consent("to go back in the game")
async def _go_back(referee: Referee, caller: Caller, proposal: Proposal) -> Message:
    # Going back in a finished game takes its channel again.
    async with referee.opening, gm_sitting(referee, caller) as sitting:
        table = sitting.table
        gm = seats.enrol(table, caller.user, caller.name)
        proposals.require_same_step(table, proposal.head)
        await require_reopenable(referee, table)
        if await hands.exposed_by_going_back(referee, table, gm, proposal):
            table.exposures += 1
        carry_out = overrule.carry_out if proposal.kind == "roll" else rewind.carry_out
        await carry_out(referee, sitting, caller, proposal)
    return desk.DONE
