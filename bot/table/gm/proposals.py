"""Acts that have been described to someone, and wait for his tap. He has one at a time."""

from bot.store.records import Member, Proposal, Status, Table
from bot.table.core import fair_play, hands, seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.gm.record import gm_sitting
from bot.table.messages import Button, Message
from bot.table.wording import lines
from rules.core import Refusal

_ONLY_ASKS = "🤝 This game is rated, so your tap only asks for it, in the channel."


def offer(sitting: Sitting, caller: Caller, proposal: Proposal, text: str, act: str) -> Message:
    """Keep a proposal, and give its words a button that is labelled `act`."""
    table = sitting.table
    table.proposals += 1
    proposal.number, proposal.at, proposal.stamp = table.proposals, sitting.now, stamp(table)
    if proposal.kind != "resign" and not fair_play.has_a_free_hand(table, caller.user):
        text = lines(text, _ONLY_ASKS)
    seats.enrol(table, caller.user, caller.name).proposal = proposal
    buttons = [
        Button(act, f"confirm:{proposal.number}", "danger"),
        Button("Cancel", f"cancel:{proposal.number}"),
    ]
    return Message(text, rows=[buttons], game=table.id)


def stamp(table: Table) -> str:
    """Changes with all that people do, but not with the computer's moves, which wait for nobody."""
    chairs = (f"{chair.user is None}.{chair.acted}" for chair in table.chairs)
    return " ".join([table.status, str(table.overrides), *chairs])


async def propose(referee: Referee, caller: Caller, proposal: Proposal, heading: str) -> Message:
    """Offer a GM the rewind or the overrule that he has previewed."""
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        require_same_step(table, proposal.head)
        gm = seats.enrol(table, caller.user, caller.name)
        dealt_anew = table.status != Status.OVER and (
            await hands.already_exposed(referee, table, proposal)
            or await hands.exposed_by_going_back(referee, table, gm, proposal)
        )
        proposal.follows = lines(
            proposal.follows,
            "⚠️ A player could know a rival's hand at that step, so it will not be played again:"
            " every hand is dealt anew."
            if dealt_anew
            else "",
        )
        unchanged = "Nothing has changed yet. **Confirm** posts it, with your name."
        text = lines(heading, proposal.follows, unchanged)
        return offer(sitting, caller, proposal, text, "Confirm")


def waiting(table: Table, caller: Caller, number: str) -> tuple[Member, Proposal]:
    """The caller, and his own proposal of that number."""
    member = table.member(caller.user)
    if member is None or member.proposal is None or str(member.proposal.number) != number:
        raise Refusal("That button has been used or replaced, so this tap did nothing.")
    return member, member.proposal


def take(table: Table, caller: Caller, number: str) -> tuple[Member, Proposal]:
    """The same, once only."""
    member, proposal = waiting(table, caller, number)
    member.proposal = None
    return member, proposal


def require_same_step(table: Table, head: int) -> None:
    if table.head != head:
        raise Refusal("The game has moved on since that preview. Run the command again.")
