"""Records that are made by the million, and never changed."""

from dataclasses import dataclass
from typing import TypeVar, cast, dataclass_transform

Kind = TypeVar("Kind", bound=type)


@dataclass_transform(frozen_default=True)
def record(kind: Kind) -> Kind:
    """A dataclass that only the type checker holds frozen, and so is made in a third the time."""
    return cast("Kind", dataclass(slots=True, unsafe_hash=True)(kind))
