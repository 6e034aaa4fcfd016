"""One person asks, and the others agree or decline with a tap. Either way it is on the record."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace

from bot.store.records import Motion, Table, Warrant
from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.gm.record import announce
from bot.table.messages import Button, Message
from bot.table.wording import lines, plain
from rules.core import Change, Refusal
from rules.core.names import listing

Act = Callable[[Referee, Caller, Motion], Awaitable[Message]]
"""Carries out what was agreed, for whoever asked. It opens a sitting of its own."""


def standing(table: Table) -> Motion | None:
    """The open motion. One lapses by its stamp alone, so no move has to look for it."""
    motion = table.motion
    return motion if motion and motion.stamp == _stamp(table, motion) else None


def _stamp(table: Table, motion: Motion) -> str:
    """The computer's moves leave it as it is, since they wait for nobody."""
    free = table.members[motion.by].user if motion.lasts else None
    chairs = (f"{c.taken_at}.{c.acted}" for c in table.chairs if c.user not in {None, free})
    return " ".join([table.status, str(table.overrides), *chairs])


def awaited(table: Table, motion: Motion) -> list[int]:
    users = (table.members[place].user for place in motion.asked if place not in motion.agreed)
    return [user for user in users if user is not None]


def put_to(table: Table, user: int) -> Message | None:
    """The open motion, if it waits for this person."""
    motion = standing(table)
    if motion is None or user not in awaited(table, motion):
        return None
    return Message(_question(table, motion), rows=[_answers(motion)], game=table.id)


def put(
    sitting: Sitting,
    caller: Caller,
    motion: Motion,
    detail: str = "",
    of: Sequence[int] | None = None,
) -> Message:
    """Ask these members, or else the other players. It takes the place of any earlier motion."""
    table = sitting.table
    asked = [user for user in (table.players if of is None else of) if user != caller.user]
    if not asked:
        raise Refusal("There is nobody here to agree to that.")
    if earlier := standing(table):
        if caller.user in awaited(table, earlier):
            text = f"First answer this. {_question(table, earlier)}"
            return Message(text, rows=[_answers(earlier)], game=table.id)
        if (earlier.asks, table.members[earlier.by].user) == (motion.asks, caller.user) and (
            (earlier.proposal, earlier.terms) == (motion.proposal, motion.terms)
        ):
            return _waiting(table, earlier, "You have already asked.")
    seats.enrol(table, caller.user, caller.name)
    table.proposals += 1
    motion.number, motion.by = table.proposals, seats.place_of(table, caller.user)
    motion.asked = [seats.place_of(table, user) for user in asked]
    motion.stamp, table.motion = _stamp(table, motion), motion
    lapses = "when another player moves" if motion.lasts else "at the next move"
    text = lines(
        _question(table, motion),
        detail,
        f"-# It takes the place of the request {plain(earlier.asks)}." if earlier else "",
        f"-# It needs the agreement of {_names(table, asked)}, and lapses {lapses}.",
    )
    sitting.notice(text, asked, f"you were asked {motion.asks}", _answers(motion))
    return _waiting(table, motion, "You have asked, in the channel.")


def _question(table: Table, motion: Motion) -> str:
    return f"🤝 **{plain(table.members[motion.by].name)}** asks {plain(motion.asks)}."


def _answers(motion: Motion) -> list[Button]:
    return [
        Button("Agree", f"agree:{motion.number}", "go"),
        Button("Decline", f"decline:{motion.number}"),
    ]


def _names(table: Table, users: Sequence[int]) -> str:
    return plain(listing(seats.name_of(table, user) for user in users))


def _waiting(table: Table, motion: Motion, done: str) -> Message:
    text = f"{done} It waits for {_names(table, awaited(table, motion))}."
    return Message(text, rows=[[Button("Withdraw", f"decline:{motion.number}")]], game=table.id)


def _open(table: Table, caller: Caller, number: str) -> tuple[Motion, int]:
    """The motion behind a button, and the place of the caller, who must have a say in it."""
    motion = standing(table)
    if motion is None or str(motion.number) != number:
        raise Refusal("That request has been answered or has lapsed, so this tap did nothing.")
    for place in motion.by, *motion.asked:
        if table.members[place].user == caller.user:
            return motion, place
    names = listing(table.members[place].name for place in motion.asked)
    raise Refusal(f"That is for {names} to answer.")


async def agree(referee: Referee, caller: Caller, number: str, acts: Mapping[str, Act]) -> Message:
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        motion, place = _open(table, caller, number)
        if place == motion.by or place in motion.agreed:
            return _waiting(table, motion, "You are already for it.")
        motion.agreed.append(place)
        if others := awaited(table, motion):
            sitting.notice(
                f"🤝 {_names(table, [caller.user])} agrees {plain(motion.asks)}. It still waits for"
                f" {_names(table, others)}.",
                buttons=_answers(motion),
            )
            return _waiting(table, motion, "You have agreed.")
        table.motion, asker = None, table.members[motion.by]
    assert asker.user is not None
    warranted = replace(
        caller, user=asker.user, name=asker.name, game=table.id, warrant=Warrant.AGREEMENT
    )
    try:
        await acts[motion.kind](referee, warranted, motion)
    except Refusal as refusal:
        async with referee.sitting(table.id) as sitting:
            text = f"It was agreed {plain(motion.asks)}, but that failed. {plain(str(refusal))}"
            sitting.notice(text, [asker.user], "what you asked for could not be done")
        raise
    return Message("🤝 Agreed, and posted in the channel.")


async def decline(referee: Referee, caller: Caller, number: str) -> Message:
    """Turn a motion down, or withdraw one's own."""
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        motion, place = _open(table, caller, number)
        table.motion, asker = None, table.members[motion.by].user
        assert asker is not None
        whose = listing(chair.name for chair in table.chairs_of(asker)) or "the GM"
        fate = "withdrawn" if place == motion.by else "declined"
        change = Change(f"The request of {whose} {motion.asks}", "open", fate)
        notice = announce(sitting, replace(caller, warrant=Warrant.DECLINED), change, "")
        notice.pings, notice.why = [asker] * (place != motion.by), "your request was declined"
    return Message(f"The request is {fate}, and the game is as it was.")
