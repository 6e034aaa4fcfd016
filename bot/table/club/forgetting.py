"""`/me forget`: taking a person out of all that is stored."""

import hashlib
import re
from collections.abc import Callable, Sequence

from bot.store.backups import KEPT_DAYS
from bot.store.records import Chair, Member, Profile, Status, Table
from bot.store.redaction import redact
from bot.table.club import ratings
from bot.table.club.leagues import sheet, withdrawal
from bot.table.core import endings, hands, seats, sight
from bot.table.core.referee import Referee
from bot.table.core.scoring import FORGOTTEN
from bot.table.core.seats import COMPUTER
from bot.table.core.sitting import Caller, Sitting
from bot.table.gm.confirmations import require_recent
from bot.table.gm.record import play_on
from bot.table.messages import Button, Message, channel_link
from bot.table.wording import counted, lines, plain
from rules.core import Refusal
from rules.core.names import listing

_GAMES_LISTED = 10
_NOTHING = Message("Keryx stores nothing about you.")


async def ask_to_forget(referee: Referee, caller: Caller) -> Message:
    """Nothing is stored for this question, so its button holds what the answer was given to."""
    fates = await _fates(referee, caller)
    if fates is None:
        return _NOTHING
    more = len(fates) - _GAMES_LISTED
    text = lines(
        "**Delete all that Keryx stores about you?**",
        "Your settings, record and ratings go, and your name and id leave every game and league, on"
        " every server.",
        *fates[:_GAMES_LISTED],
        f"- And so on, in {counted(more, 'more game')}." if more > 0 else "",
        "You cannot take it back.",
    )
    control = f"forget:{int(referee.clock())}:{_digest(fates)}"
    return Message(text, rows=[[Button("Forget me", control, "danger"), Button("Cancel", "keep")]])


async def confirm(referee: Referee, caller: Caller, control: str) -> Message:
    asked, _, digest = control.partition(":")
    fates = await _fates(referee, caller)
    if fates is None:
        return _NOTHING
    require_recent(int(asked), referee.clock())
    if digest != _digest(fates):
        raise Refusal("Your games have changed, so that tap did nothing. Use /me forget again.")
    return await forget(referee, caller)


async def _fates(referee: Referee, caller: Caller) -> list[str] | None:
    """What leaving does to each of his unfinished games; None if nothing of his is stored."""
    user = caller.user
    tables = await referee.store.games.of_user(user)
    leagues = await referee.store.leagues.of_user(user)
    if not (tables or leagues) and await referee.profile(user) == Profile():
        # Settings that are all back at their defaults may still be kept under his id.
        await referee.store.people.forget(user)
        return None
    touched = [table for table in tables if table.status != Status.OVER and _fate(table, user)]
    seen = await sight.seen(referee, caller, touched[:_GAMES_LISTED], own=True)
    names = {t.id: f"**{plain(t.title)}** in {channel_link(t.channel)}" for t in seen}
    return [
        *(f"- {sheet.heading(each)}: you withdraw." for each in leagues if each.is_playing(user)),
        *(f"- {names.get(t.id, 'A game out of your sight')}: {_fate(t, user)}." for t in touched),
    ]


def _fate(table: Table, user: int) -> str:
    if _is_alone(table, user):
        return "it ends, as nobody else plays or runs it"
    fates = []
    if chairs := table.chairs_of(user):
        does = "you give up" if table.status == Status.LOBBY else "the computer takes over"
        does = "it is rated, so you resign as" if table.rated else does
        fates.append(f"{does} {_sides(chairs)}")
    if user in table.gms:
        fates.append("its players become its GMs" if table.gms == [user] else "you stop being a GM")
    return ", and ".join(fates)


def _is_alone(table: Table, user: int) -> bool:
    return {*table.players, *table.gms} == {user}


def _sides(chairs: Sequence[Chair]) -> str:
    return listing(f"**{plain(chair.name)}**" for chair in chairs)


def _digest(fates: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(fates).encode()).hexdigest()[:16]


async def forget(referee: Referee, caller: Caller) -> Message:
    """Remove a person's id, name and settings from everything that is stored."""
    await withdrawal.forget(referee, caller.user)
    tables = await referee.store.games.of_user(caller.user)
    for game in tables:
        async with referee.sitting(game.id) as sitting:
            if member := sitting.table.member(caller.user):
                await _remove(referee, sitting, member, caller)
    # His opponents' ratings rest on what his own was, which only his id can tell.
    for server in {table.server for table in tables}:
        await ratings.catch_up(referee, server)
    await referee.store.results.forget(caller.user, FORGOTTEN)
    await referee.store.people.forget(caller.user)
    return Message(
        "Your settings and record are deleted, and your name and id are gone from"
        f" {counted(len(tables), 'game')}. Keryx's own backups lose them within {KEPT_DAYS} days."
        " Messages already posted stay where they are."
    )


async def _remove(referee: Referee, sitting: Sitting, member: Member, caller: Caller) -> None:
    table, user = sitting.table, caller.user
    reword = _rewording(table, member, caller)
    await redact(referee.store.database, table.id, user, reword)
    for notice in table.notices:
        notice.text = reword(notice.text)
    if table.rated and table.status == Status.PLAYING and not _is_alone(table, user):
        for chair in table.chairs_of(user)[:1]:
            endings.concede(sitting, chair, endings.RESIGNATION)
    chairs, alone = table.chairs_of(user), _is_alone(table, user)
    for chair in chairs:
        seats.fill(table, chair, computer=COMPUTER if table.status == Status.PLAYING else None)
    held = hands.sides_held(table, await referee.store.games.overrides(table.id), member)
    place = table.members.index(member)
    table.members[place] = Member(user=None, name=FORGOTTEN, held=sorted(held))
    table.motion = None
    for other in table.members:
        if other.proposal and other.proposal.player == place:
            other.proposal = None
        elif other.proposal:
            other.proposal.reason = reword(other.proposal.reason)
    if table.status == Status.OVER:
        return
    if alone:
        endings.abandon(sitting)
    else:
        _go_on_without(sitting, chairs, member.gm)


def _go_on_without(sitting: Sitting, chairs: Sequence[Chair], was_gm: bool) -> None:
    table = sitting.table
    if was_gm and not table.gms:
        for member in table.members:
            member.gm = member.user in table.players
        sitting.notice(
            "The only GM has left, so every player is now a GM.", table.players, "the GM left"
        )
    if table.status == Status.LOBBY:
        sitting.wants_prompt = True
    elif chairs:
        sitting.notice(
            f"The player of {_sides(chairs)} has left. The computer takes over, unless the GM seats"
            " a substitute."
        )
        table.paused = table.paused or not table.players
        play_on(sitting)


def _rewording(table: Table, member: Member, caller: Caller) -> Callable[[str], str]:
    """Replaces his names and id in a text, but not a side's name or a longer one that holds his."""
    sides = _spellings([chair.name for chair in table.chairs])
    his = _spellings([member.name, *member.former_names, caller.name]) - sides
    others = _spellings([other.name for other in table.members]) | sides | {FORGOTTEN}
    names = "|".join(map(re.escape, sorted(his | others, key=len, reverse=True)))
    mention = rf"\\?<(?:person:|@\W?){caller.user}\\?>"  # ours, or one typed in a reason
    pattern = re.compile(rf"{mention}|(?<!\w)(?P<name>{names})(?!\w)")
    return lambda text: pattern.sub(
        lambda found: found[0] if found["name"] and found["name"] not in his else FORGOTTEN, text
    )


def _spellings(names: Sequence[str]) -> set[str]:
    return {spelling for name in names for spelling in (name, plain(name)) if spelling}
