"""What every act of a GM has in common: his right to it, and its public record."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from bot.store.records import Override, Post, Secret, Status, Step, Table, Warrant
from bot.table.core import endings, fair_play, hands, history, room, seats, turns
from bot.table.core.dice import commitment, fresh_key
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.wording import clip, lines, one_line, plain
from rules.core import Change, Refusal
from rules.core.names import listing

LONGEST_REASON = 300
_HEADINGS = {
    Warrant.AGREEMENT: "🤝 **Ruling {}**, asked for by {} and agreed",
    Warrant.DECLINED: "✋ **Ruling {}**, by {}",
    Warrant.STALL: "⌛ **Ruling {}**, by {}, as the game had stalled",
}


class NeedsConsent(Refusal):
    """A ruling that its GM may not make alone. `table` is as he would have left it."""

    def __init__(self, table: Table, ruling: Override, caveat: str) -> None:
        super().__init__("This game is rated, so that takes a GM who has no part in it.")
        self.table, self.ruling, self.caveat = table, ruling, caveat


@asynccontextmanager
async def gm_sitting(referee: Referee, caller: Caller) -> AsyncIterator[Sitting]:
    async with referee.sitting(caller) as sitting:
        seats.require_gm(sitting.table, caller)
        yield sitting


async def gm_look(referee: Referee, caller: Caller) -> Sitting:
    sitting = await referee.look(caller)
    seats.require_gm(sitting.table, caller)
    return sitting


def announce(
    sitting: Sitting,
    caller: Caller,
    change: Change,
    reason: str,
    remark: str = "",
    users: tuple[Sequence[int], Sequence[int]] = ((), ()),
    unseated: Sequence[int] = (),
    caveat: str = "",
) -> Post:
    """Put an override on the record, and call the players to see it, even those it unseats.

    `caveat` is what anyone who must first agree to it should know, besides the change.
    """
    table = sitting.table
    member = seats.enrol(table, caller.user, caller.name)
    players = [*table.players, *unseated]
    table.overrides += 1
    before, after = ([i for i, m in enumerate(table.members) if m.user in u] for u in users)
    override = Override(
        number=table.overrides,
        step=table.head,
        at=sitting.now,
        gm=table.members.index(member),
        playing=caller.user in players,
        what=change.what,
        before=change.before,
        after=change.after,
        reason=clip(one_line(reason), LONGEST_REASON),
        people=(before, after),
        warrant=caller.warrant,
    )
    if caller.warrant == Warrant.OFFICE and not fair_play.has_a_free_hand(table, caller.user):
        raise NeedsConsent(table, override, caveat)
    sitting.changes.overrides.append(override)
    notice = Post(
        kind="notice",
        text=lines(describe(table, override), remark),
        pings=[user for user in dict.fromkeys([*players, *users[1]]) if user != caller.user],
        why="the GM stepped in" if caller.warrant == Warrant.OFFICE else "a ruling was made",
    )
    sitting.post(notice)
    return notice


def end_without_a_winner(sitting: Sitting, caller: Caller, condition: str, reason: str) -> None:
    change = Change("The game", "running", endings.WITHOUT_A_WINNER[condition])
    announce(sitting, caller, change, reason).pings = []  # The verdict calls them.
    endings.end(sitting, (), condition)


def before_and_after(table: Table, override: Override) -> tuple[str, str]:
    before, after = (listing(table.members[i].name for i in named) for named in override.people)
    return before or override.before, after or override.after


def change_made(table: Table, override: Override) -> str:
    before, after = before_and_after(table, override)
    return f"{plain(override.what)}: {plain(before)} → **{plain(after)}**"


def describe(table: Table, override: Override) -> str:
    who, change = plain(table.members[override.gm].name), change_made(table, override)
    if heading := _HEADINGS.get(override.warrant):
        reason = override.reason and f"Reason: {plain(override.reason)}"
        return lines(heading.format(override.number, who), change, reason)
    playing = " (who is also playing)" if override.playing else ""
    return lines(
        f"⚖️ **GM override {override.number}**, by {who}{playing}",
        change,
        f"Reason: {plain(override.reason) or 'none given'}",
    )


def show_map(sitting: Sitting) -> None:
    """Post the position that the latest override has left."""
    table, moment = sitting.table, plain(sitting.head.step.moment)
    by_office = all(made.warrant == Warrant.OFFICE for made in sitting.changes.overrides)
    ruling = "GM override" if by_office else "ruling"
    caption = f"🗺️ The position after {ruling} {table.overrides}: **{moment}**"
    text = lines(caption, history.footer(table.head))
    sitting.post(Post(kind="map", text=text, steps=[table.head]))


async def require_reopenable(referee: Referee, table: Table) -> None:
    """Refuse to go back in a game that never began, or whose channel has gone on to another."""
    seats.require_started(table)
    if table.status == Status.OVER:
        await room.require_free(referee, table.channel)
        await room.require_room(referee, table.server, table.members[0].user)


async def warning(referee: Referee, sitting: Sitting, undone: Sequence[Step]) -> str:
    """What cannot be taken back along with these steps."""
    if sitting.table.status == Status.OVER:
        return "⚠️ The dice secret is public now, so the game gets a new one, and any hands anew."
    seen = False
    # The warning is not worth failing for, since a rewind is the way out of a rules error.
    with suppress(Exception):
        seen = await history.showed_cards(referee, sitting, undone)
    return "⚠️ Cards have been seen since then, and the players will remember them." if seen else ""


def reopen(sitting: Sitting, seed: int | None) -> str:
    """Take a finished game up again under a new secret, and say so."""
    table = sitting.table
    if table.status != Status.OVER:
        return ""
    key = fresh_key(seed, f"game {table.id} secret {len(table.secrets)}")
    table.secrets.append(Secret(first_roll=table.rolls + 1, key=key))
    table.status, sitting.changes.scores = Status.PLAYING, []
    for chair in table.chairs:
        if chair.empty:
            seats.fill(table, chair, computer=seats.COMPUTER)
    return (
        "The old dice secret was revealed, so any hands are dealt afresh, and rolls from"
        f" #{table.rolls + 1} are sealed under `{commitment(key)}`."
    )


def carry_on(sitting: Sitting) -> None:
    """Play on from a position that a GM has chosen."""
    sitting.drop_plans()
    play_on(sitting)


def play_on(sitting: Sitting) -> None:
    """Play whatever needs nobody. If the rules fail, the game waits there."""
    table = sitting.table
    if sitting.head.step.result:
        sitting.conclude()
        return
    try:
        hands.replace_exposed(sitting)
        sitting.run_on()
    except Exception as error:
        reference = report(error, f"carrying on game {table.id}")
        sitting.stand_at(sitting.head)
        table.faulted_at = table.head
        turns.hand_over(table, None, sitting.now, new_segment=True)
        sitting.notice(f"⚠️ The rules could not go on from here (reference `{reference}`).")
