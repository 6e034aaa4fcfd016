"""The days away that a rated game allows each player. Any more do not count in that game."""

from bot.store.records import Member, Profile, Table
from bot.table.core.hours import DAY

ALLOWED = 14


def limited(table: Table, user: int, profile: Profile) -> Profile:
    """His hours, as this game sees them."""
    member = table.member(user) if table.rated and user in table.players else None
    if member is None or profile.away_until <= member.away_until:
        return profile
    return profile.model_copy(update={"away_until": member.away_until})


def grant(member: Member, until: float, now: float, promised: bool = False) -> None:
    """Allow as much as he has left. What he does not take is given back, unless a clock has it."""
    granted = max(member.away_until - now, 0)
    most = ALLOWED * DAY - member.away_used + granted
    wanted = min(max(until - now, granted if promised else 0), most)
    member.away_used += wanted - granted
    if wanted or granted:
        member.away_until = now + wanted


def days_left(member: Member) -> int:
    return int(round(ALLOWED - member.away_used / DAY, 3))
