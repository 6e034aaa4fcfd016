"""Overrides that wait for their GM to confirm them."""

from bot.store.records import Proposal
from bot.table import seats
from bot.table.gm.overrides import gm_sitting
from bot.table.messages import Button, Message, lines
from bot.table.referee import Referee
from bot.table.sitting import Caller, Sitting
from rules.core import Refusal


async def propose(referee: Referee, caller: Caller, proposal: Proposal, preview: str) -> Message:
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        table.proposals += 1
        proposal.number = table.proposals
        seats.enrol(table, caller.user, caller.name).proposal = proposal
    buttons = [
        Button("Confirm", f"confirm:{proposal.number}", "danger"),
        Button("Cancel", f"cancel:{proposal.number}"),
    ]
    text = lines(preview, "Nothing has changed yet. **Confirm** posts it, with your name.")
    return Message(text, rows=[buttons], game=table.id)


def take(sitting: Sitting, caller: Caller, number: str) -> Proposal:
    """The caller's own proposal, once only."""
    member = sitting.table.member(caller.user)
    if member is None or member.proposal is None or str(member.proposal.number) != number:
        raise Refusal("That preview has been used or replaced. Run the command again.")
    proposal, member.proposal = member.proposal, None
    return proposal
