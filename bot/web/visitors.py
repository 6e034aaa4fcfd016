"""Whom a page is for, and the stamps by which it knows that it is out of date."""

import hashlib
import secrets
from dataclasses import dataclass

from bot.store.records import Chair, Table
from bot.table.commands import page, reach
from bot.table.core import clocks, seats
from bot.table.core.sitting import Caller
from bot.table.core.threads import Urgency

_EDITION = secrets.token_hex(8)
"""Nothing that a browser kept from before a restart is trusted, as the code may have changed."""


@dataclass(frozen=True, slots=True)
class Visitor:
    """Someone who has been let in to a game, as it stood at that moment."""

    table: Table
    user: int = reach.SPECTATOR
    handover: str | None = None
    """The seat whose player is to come to a shared screen."""

    @property
    def spectator(self) -> bool:
        return self.user == reach.SPECTATOR

    @property
    def gm(self) -> bool:
        return self.user in self.table.gms

    @property
    def caller(self) -> Caller:
        return page.caller_at(self.table, self.user)

    @property
    def chair(self) -> Chair | None:
        plays = self.user in self.table.players
        return seats.own_chair(self.table, self.caller) if plays else None

    @property
    def to_move(self) -> bool:
        turn = self.table.turn
        return turn is not None and turn.user == self.user and not self.table.paused

    @property
    def urgency(self) -> Urgency:
        """A page's map never goes before a channel's."""
        return Urgency.IDLE if self.spectator and not self.handover else Urgency.FOLLOWED

    @property
    def overrules(self) -> bool:
        """Posts stay on a shared screen, so one that comes between two players has their rolls."""
        return self.gm or bool(self.handover)

    @property
    def version(self) -> str:
        """It changes only with what he may see, so a rival's drafting does not show in it."""
        table, chair = self.table, self.chair
        own = chair and (chair.seat, chair.orders, self.to_move and table.revision)
        return stamp(table, public_version(table), self.user, self.gm, self.handover, own)


def public_version(table: Table) -> str:
    clock = clocks.of_mover(table)
    return stamp(
        table,
        (table.head, table.status, table.settings, table.paused, table.notices[-1:]),
        (table.turn and table.turn.seat, clock and clock.shown, table.trouble, table.faulted_at),
        naming(table),
    )


def naming(table: Table) -> tuple[object, ...]:
    """All that could change what the story calls anyone."""
    forgotten = sum(member.user is None for member in table.members)
    return table.overrides, forgotten, *(seats.holder(table, chair) for chair in table.chairs)


def stamp(table: Table, *facts: object) -> str:
    """A short name for some facts about a game, from which they cannot be read."""
    return hashlib.sha256(repr((_EDITION, table.id, table.key, facts)).encode()).hexdigest()[:16]
