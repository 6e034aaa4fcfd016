"""Making a player's draft of a move that he was shown."""

from collections.abc import Sequence

from bot.store.records import Chair, Table
from bot.table.core.sitting import Sitting
from bot.table.play import moves, revisions
from bot.table.play.drafts import Draft
from rules.core import Action


def adopt(sitting: Sitting, chair: Chair, actions: Sequence[Action], note: str) -> str:
    """As much of it is kept as can be planned without dice. Nothing is played."""
    old, draft = Draft(sitting, chair.seat, chair.draft).actions, Draft(sitting, chair.seat)
    draft.add([], actions)
    replaced = (
        "" if revisions.follows_on(old, draft.actions) else "`/undo` brings the old one back."
    )
    return moves.hold(sitting, chair, draft, f"✏️ {note} {replaced}".rstrip())


def count_hint(table: Table, chair: Chair) -> None:
    """Once for a position, however often he asks."""
    chair.hints += chair.hinted_at != table.head
    chair.hinted_at = table.head
