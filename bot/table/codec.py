"""Events as JSON: a list of [class name, fields]."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rules.core import Event, Game, GameEnded, SegmentEnded


@cache
def _adapter(kind: type) -> TypeAdapter[Event]:
    return TypeAdapter(kind)


def encode(events: Sequence[Event]) -> bytes:
    pairs = [
        b'["%s",%s]' % (kind.__name__.encode(), _adapter(kind).dump_json(event))
        for event in events
        if (kind := type(event))
    ]
    return b"[%s]" % b",".join(pairs)


def decode(game: Game[Any, Any], saved: bytes) -> list[Event]:
    kinds: dict[str, type] = {k.__name__: k for k in (SegmentEnded, GameEnded, *game.event_types)}
    return [_adapter(kinds[name]).validate_python(fields) for name, fields in json.loads(saved)]
