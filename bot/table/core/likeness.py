"""Whether events made today say what a record says, though the record may have fewer fields."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from typing import Any

from bot.table.core import codec
from rules.core import Game


def same_events(game: Game[Any, Any], recorded: bytes, fresh: bytes) -> bool:
    """Compare two steps' events in all that the earlier one holds."""
    if recorded == fresh:
        return True
    old, new = json.loads(recorded), json.loads(fresh)
    return [kind for kind, _ in old] == [kind for kind, _ in new] and _all_hold(
        [fields for _, fields in old], [fields for _, fields in new], codec.decode(game, fresh)
    )


def _holds(old: Any, new: Any, value: Any) -> bool:
    """`new` is `value` as JSON, which alone cannot tell a new field from one more item."""
    if old == new:
        return True
    if type(old) is not type(new) or type(new) not in (dict, list):
        return False
    if is_dataclass(value):
        return all(key in new and _holds(old[key], new[key], getattr(value, key)) for key in old)
    if isinstance(value, Mapping):
        return set(old) == set(new) and _all_hold(
            [old[key] for key in new], [new[key] for key in new], list(value.values())
        )
    known = len(old) if hasattr(value, "_fields") else len(new)
    return _all_hold(old, new[:known], list(value)[:known])


def _all_hold(old: Sequence[Any], new: Sequence[Any], values: Sequence[Any]) -> bool:
    return len(old) == len(new) and all(map(_holds, old, new, values))
