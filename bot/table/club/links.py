"""`/board`: the links that let people in to a game's board page."""

import hashlib
import secrets
from collections.abc import Iterator

from bot.store.records import Link, LinkKind, Member, Table
from bot.table.core import seats
from bot.table.core.hours import DAY, HOUR
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.messages import Message, timestamp
from bot.table.wording import lines, plain
from rules.core import Refusal

LIFETIMES = {LinkKind.UNOPENED: HOUR, LinkKind.OPENED: 30 * DAY, LinkKind.SPECTATOR: 30 * DAY}
MOST_OF_A_KIND = 5
"""For one person in one game. Another takes the place of his oldest."""
MOST_SHARERS = 50
"""People, besides its players and GMs, who may hold spectators' links to one game."""
MINE, SPECTATORS = "mine", "spectators"


async def board(
    referee: Referee, caller: Caller, spectator: bool = False, withdrawn: str | None = None
) -> Message:
    if withdrawn:
        return await _withdraw(referee, caller, withdrawn)
    if caller.on_page:
        # Or whoever had stolen one link could renew it for ever.
        raise Refusal("Links are not given on a board page. Here, /board can withdraw them.")
    if not referee.page:
        raise Refusal(
            "This bot's host has not turned on the board page (KERYX_PUBLIC_URL). /map shows the"
            " position, and the whole game can be played here."
        )
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        member = seats.enrol(table, caller.user, caller.name)
        watches = spectator or not _takes_part(table, member)
        kind = LinkKind.SPECTATOR if watches else LinkKind.UNOPENED
        secret = _issue(table, member, kind, sitting.now)
        if sum(bool(m.links) and not _takes_part(table, m) for m in table.members) > MOST_SHARERS:
            raise Refusal(
                f"{MOST_SHARERS} people already have spectators' links to this game. Ask one of"
                " them for his: anyone may use it."
            )
    # A browser sends nothing after the # to any server, so no log, referrer or preview has it.
    link = f"<{referee.page}/{'watch' if watches else 'play'}/{table.id}/enter#{secret}>"
    until = timestamp(sitting.now + LIFETIMES[kind], "date")
    if watches:
        return Message(
            lines(
                f"👁️ **Watch {plain(table.title)}:** {link}",
                f"-# Share it as you like: it shows only what this channel does, until {until}.",
            )
        )
    return Message(
        lines(
            f"🗺️ **Your board for {plain(table.title)}:** {link}",
            f"-# Keep it to yourself: whoever opens it plays as you. It opens once, until {until},"
            f" and that browser then stays in for {LIFETIMES[LinkKind.OPENED] // DAY} days.",
            "-# `/board spectator:True` gives one to share. `/board withdraw:mine` ends all yours.",
        )
    )


async def _withdraw(referee: Referee, caller: Caller, whose: str) -> Message:
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        if whose == SPECTATORS:
            seats.require_gm(table, caller)
            for member in table.members:
                member.links = [link for link in member.links if link.kind != LinkKind.SPECTATOR]
            return Message("Every spectator's link to this game is withdrawn.")
        if his := table.member(caller.user):
            his.links = []
    return Message("Every link to this game that you were given is withdrawn.")


def holder(table: Table, secret: str, kind: LinkKind, now: float) -> Member | None:
    """Who was given this link, if it still holds."""
    return next((member for member, _ in _matching(table, secret, kind, now)), None)


async def exchange(referee: Referee, game: int, secret: str) -> str | None:
    """Use up a person's link, for a secret that only the browser which opened it will know."""
    async with referee.sitting(game) as sitting:
        for member, link in _matching(sitting.table, secret, LinkKind.UNOPENED, sitting.now):
            member.links.remove(link)
            return _issue(sitting.table, member, LinkKind.OPENED, sitting.now)
    return None


async def give_up(referee: Referee, game: int, secret: str) -> None:
    """Let one browser go, and leave its owner's others."""
    async with referee.sitting(game) as sitting:
        for member, link in _matching(sitting.table, secret, LinkKind.OPENED, sitting.now):
            member.links.remove(link)


def _takes_part(table: Table, member: Member) -> bool:
    return member.gm or member.user in table.players


def _issue(table: Table, member: Member, kind: LinkKind, now: float) -> str:
    for each in table.members:
        each.links = [link for link in each.links if link.expires > now]
    secret = secrets.token_hex(20)
    member.links.append(
        Link(kind=kind, digest=_digest(table, secret), expires=now + LIFETIMES[kind])
    )
    for oldest in [link for link in member.links if link.kind == kind][:-MOST_OF_A_KIND]:
        member.links.remove(oldest)
    return secret


def _matching(
    table: Table, secret: str, kind: LinkKind, now: float
) -> Iterator[tuple[Member, Link]]:
    digest = _digest(table, secret)
    for member in table.members if table.orphaned is None else ():
        for link in member.links:
            if (link.digest, link.kind) == (digest, kind) and now < link.expires:
                yield member, link


def _digest(table: Table, secret: str) -> str:
    """A game from a backup gets a new key, so no link that has been withdrawn since comes back."""
    return hashlib.sha256(f"{table.key} {secret}".encode(errors="replace")).hexdigest()
