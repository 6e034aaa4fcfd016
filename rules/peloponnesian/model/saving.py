"""A position as JSON, without its scenario."""

from dataclasses import dataclass, fields

from pydantic import TypeAdapter

from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import Position, War

FORMAT = 1


@dataclass(slots=True)
class _Version:
    format: int


@dataclass(slots=True)
class _Save(_Version):
    position: Position


_VERSION = TypeAdapter(_Version)
_SAVE = TypeAdapter(_Save)


def dump(war: War) -> bytes:
    return _SAVE.dump_json(_Save(FORMAT, war))


def load(scenario: Scenario, saved: bytes) -> War:
    if (version := _VERSION.validate_json(saved).format) > FORMAT:
        raise ValueError(f"This game was saved in format {version}, by a newer release of Keryx.")
    position = _SAVE.validate_json(saved).position
    return War(scenario=scenario, **{f.name: getattr(position, f.name) for f in fields(Position)})
