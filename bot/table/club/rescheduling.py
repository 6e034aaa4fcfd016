"""What a change in a person's hours does to his games."""

from bot.store.records import Profile, Status
from bot.table.core import clocks, days_away, turns
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.messages import channel_link, timestamp
from bot.table.wording import lines, plain


async def reschedule(referee: Referee, user: int, old: Profile) -> str:
    """Tell his tables of any days away, and return what he should know of his running clocks."""
    new, notes = await referee.profile(user), []
    leaves_or_returns = new.away_until != old.away_until
    new_hours = (new.zone, new.quiet) != (old.zone, old.quiet)
    for table in await referee.store.games.of_user(user):
        plays = table.status == Status.PLAYING and user in table.players
        if not (user in turns.callable_users(table) or (plays and leaves_or_returns)):
            continue
        async with referee.sitting(table.id) as sitting:
            turn = sitting.table.turn
            clock = clocks.of_mover(sitting.table) if turn and turn.user == user else None
            if plays and leaves_or_returns:
                notes.append(_go_away(sitting, user, old, new))
            if clock and new_hours:
                # The answer tells him. Else he could keep his call forever in his quiet hours.
                clock.told = True
        if clock and (new_hours or leaves_or_returns) and (ends := referee.deadline(sitting)):
            note = f"⏳ It is your move in {channel_link(table.channel)}"
            if clock.told and not clocks.halted(sitting.table):
                note += f", and your time runs out {timestamp(ends, 'date')}"
            if clock.hours.quiet and (clock.hours.zone, clock.hours.quiet) != (new.zone, new.quiet):
                note += ". That clock keeps your old hours until you have moved"
            notes.append(f"{note}.")
    return lines(*notes)


def _go_away(sitting: Sitting, user: int, old: Profile, new: Profile) -> str:
    """Tell a table that he leaves or returns, and tell him if it allows less than he asked."""
    table, member = sitting.table, sitting.table.member(user)
    assert member
    before = days_away.limited(table, user, old)
    if table.rated:
        clock = clocks.of_mover(table) if table.turn and table.turn.user == user else None
        promised = bool(clock and (clock.told or clock.shown))
        days_away.grant(member, new.away_until, sitting.now, promised)
    allowed = days_away.limited(table, user, new)
    _announce_absence(sitting, user, before, allowed)
    if not (table.rated and new.away_until > sitting.now):
        return ""
    allows = f"The rated game in {channel_link(table.channel)} allows {days_away.ALLOWED} days away"
    if allowed.away_until >= new.away_until - 1:
        return f"🧳 {allows}, and this leaves you {days_away.days_left(member)}."
    if allowed.away_until <= sitting.now:
        return f"⚠️ {allows}, and you have used them, so it does not wait for you."
    return f"⚠️ {allows}, so it waits only until {timestamp(allowed.away_until, 'date')}."


def _announce_absence(sitting: Sitting, user: int, old: Profile, new: Profile) -> None:
    table = sitting.table
    sides = " and ".join(f"**{plain(chair.name)}**" for chair in table.chairs_of(user))
    who = f"The player of {sides}"
    if new.away_until > sitting.now:
        sitting.notice(f"🧳 {who} is away until {timestamp(new.away_until, 'date')}.")
    elif old.away_until > sitting.now:
        his_move = table.turn is not None and table.turn.user == user
        clock = clocks.of_mover(table) if his_move else None
        kept = " The deadline that was shown stands." if clock and clock.shown else ""
        sitting.notice(f"🧳 {who} is back.{kept}")
