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
    return b"[%s]" % b",".join(_pair(type(event), event) for event in events)


def _pair(kind: type, event: Event) -> bytes:
    return b'["%s",%s]' % (kind.__name__.encode(), _adapter(kind).dump_json(event))


def decode(game: Game[Any, Any], saved: bytes) -> list[Event]:
    kinds: dict[str, type] = {k.__name__: k for k in (SegmentEnded, GameEnded, *game.event_types)}
    return [_adapter(kinds[name]).validate_python(fields) for name, fields in json.loads(saved)]
