"""Taking games up from a backup, whose dice secrets may have been published since it was made."""

import logging

from bot.store.records import Secret, Status
from bot.table.core.dice import commitment, fresh_key
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.gm.record import carry_on
from bot.table.wording import counted, lines

log = logging.getLogger(__name__)

_LOST_REVISIONS = 100_000
"""More than were made since the backup, so that a panel from then is known to be stale."""


async def reseal(referee: Referee) -> None:
    """If the database is a copy, give each of its unfinished games a new secret, in public."""
    games = referee.store.games
    if copied := await games.take_up_copy():
        log.warning(
            "This database is a backup, so the dice of its %s get new secrets.",
            counted(len(copied), "unfinished game"),
        )
    for game in copied:
        async with referee.sitting(game) as sitting:
            _reseal(sitting, referee.seed)
        await games.mark_resealed(game)


def _reseal(sitting: Sitting, seed: int | None) -> None:
    table = sitting.table
    key = fresh_key(seed, f"game {table.id} restored as {table.key}")
    table.secrets.append(Secret(first_roll=table.rolls + 1, key=key))
    table.revision += _LOST_REVISIONS
    table.pinned_text = ""
    for member in table.members:
        member.proposal = None
    playing = table.status == Status.PLAYING
    where = f"step {table.head}" if playing else "its lobby"
    hands = "any hands are dealt afresh, and " if playing else ""
    text = lines(
        f"💾 **The host has restored this game from a backup.** It stands at {where}, and whatever"
        " happened after that is undone.",
        f"The old dice secret may have been revealed since, so {hands}rolls from"
        f" #{table.rolls + 1} are sealed under `{commitment(key)}`.",
    )
    people = list(dict.fromkeys([*table.players, *table.gms]))
    sitting.notice(text, people, "the game was restored from a backup")
    if playing:
        table.turn = None  # whoever is to move is called again, on a full clock
        carry_on(sitting)
