"""A battle as JSON. The scenario is stored once for the game, so it is left out."""

import json
from dataclasses import MISSING, Field, fields
from functools import cache
from typing import Any

import pydantic
from pydantic import BaseModel, create_model

from rules.ancients.model.scenario import Scenario
from rules.ancients.model.state import Battle

FORMAT = 1

_STORED = [field for field in fields(Battle) if field.name not in ("scenario", "pending")]


def _default(field: Field[Any]) -> Any:
    """A field that has a default may be missing, as it is from a battle saved before it existed."""
    if field.default_factory is not MISSING:
        return pydantic.Field(default_factory=field.default_factory)
    return ... if field.default is MISSING else field.default


@cache
def _saved() -> type[BaseModel]:
    types: dict[str, Any] = {field.name: (field.type, _default(field)) for field in _STORED}
    return create_model("SavedBattle", format=(int, ...), **types)


def dump(battle: Battle) -> bytes:
    values = {field.name: getattr(battle, field.name) for field in _STORED}
    return _saved().model_construct(format=FORMAT, **values).model_dump_json().encode()


def load(scenario: Scenario, saved: bytes) -> Battle:
    data = json.loads(saved)
    if data["format"] > FORMAT:
        raise ValueError(
            f"This battle was saved in format {data['format']}, by a newer Keryx. "
            f"This one reads up to format {FORMAT}."
        )
    model = _saved().model_validate(data)
    return Battle(scenario, **{field.name: getattr(model, field.name) for field in _STORED})
