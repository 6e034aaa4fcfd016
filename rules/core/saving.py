"""A state as versioned JSON. The scenario is stored once for the game, so it is left out."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, create_model
from pydantic_core import from_json, to_json

FORMAT = 1

State = TypeVar("State")


@cache
def _stored(kind: Any) -> type[BaseModel]:
    """The fields that tell two states apart. One with a default may be missing from an old save."""
    types: dict[str, Any] = {
        field.name: (field.type, ... if field.default is field.default_factory is MISSING else None)
        for field in fields(kind)
        if field.compare and field.name != "scenario"
    }
    return create_model(kind.__name__, **types)


def dump(state: Any, under: str | None = None) -> bytes:
    """The fields stand beside the format's number, or `under` a key of their own."""
    model = _stored(state.__class__)
    values = {name: getattr(state, name) for name in model.model_fields}
    position = model.model_construct(**values).model_dump(mode="json")
    return to_json({"format": FORMAT, **({under: position} if under else position)})


def load(
    kind: Callable[..., State], scenario: object, saved: bytes, under: str | None = None
) -> State:
    data = from_json(saved)
    if data["format"] > FORMAT:
        raise ValueError(
            f"This game was saved in format {data['format']}, by a newer release of Keryx. "
            f"This one reads up to format {FORMAT}."
        )
    position = _stored(kind).model_validate(data[under] if under else data)
    values = {name: getattr(position, name) for name in position.model_fields_set}
    return kind(**values | {"scenario": scenario})
