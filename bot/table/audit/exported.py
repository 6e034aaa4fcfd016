"""A whole export as `keryx verify` reads it, and the hashes that guard it."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.store.records import Origin, Result, Warrant
from bot.table.core.roll_log import Ledger
from rules.core import Refusal

Export = Mapping[str, Any]
"""An export as plain JSON."""


class Altered(Refusal):
    """An export is not the record of a game that Keryx ran."""


class ListedStep(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    number: int
    parent: int
    origin: Origin
    seat: str | None
    moment: str
    at: str
    in_force: bool
    action: str | None
    events: list[tuple[str, dict[str, Any]]]
    edit: tuple[str, str, str, bool] | None = None
    """The first release left it out."""


class ListedOverride(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    number: int
    step: int
    at: str
    gm: str
    playing: bool
    what: str
    before: str
    after: str
    reason: str
    of_people: bool = False
    """`before` or `after` is someone's name."""
    warrant: Warrant = Warrant.OFFICE


class Record(Ledger):
    format: Literal[1]
    scenario: str
    title: str
    scenario_file: str
    result: Result | None
    settings: dict[str, str]
    overrides: list[ListedOverride]
    steps: list[ListedStep] = Field(repr=False)
    record_hash: str | None = None
    checksum: str | None = None


def record_hash(export: Export) -> str:
    """The hash in a verdict.

    It leaves out names and reasons, which `/me forget` may rewrite, and times, so that a seed
    repeats a game to the letter.
    """
    return _digest(_hashed(export))[:40]


def _hashed(export: Export) -> Iterator[object]:
    yield export["scenario_file"]
    yield export["result"]
    for step in export["steps"]:
        yield _without(step, "at")
    for override in until(step, export["overrides"]):
        names = ("before", "after") if override.get("of_people") else ()
        yield _without(override, "at", "gm", "reason", *names)


def _without(part: Export, *keys: str) -> Export:
    return {key: value for key, value in part.items() if key not in keys}


def until(last: Export, overrides: Iterable[Export]) -> list[Export]:
    """The overrides that a verdict knew of. A finished game can still be moved, for example."""
    return [
        each for each in overrides if (each["step"], each["at"]) <= (last["number"], last["at"])
    ]


def checksum(export: Export) -> str:
    """Of all the rest of the file. It shows a careless change, and proves nothing."""
    parts: list[Any] = []
    for key in sorted(export.keys() - {"checksum"}):
        parts += [key, *export[key]] if isinstance(export[key], list) else [key, export[key]]
    return _digest(parts)[:16]


def check_hashes(export: Export) -> None:
    if export.keys().isdisjoint({"record_hash", "checksum"}):
        return
    if export.get("record_hash") != record_hash(export):
        raise Altered(
            "The record does not match its hash: a step, an override, the result or the scenario"
            " was changed."
        )
    if export.get("checksum") != checksum(export):
        raise Altered(
            "The file does not match its checksum: a name, reason, time or setting was changed."
        )


def _digest(parts: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(json.dumps(part, sort_keys=True).encode() + b"\n")
    return digest.hexdigest()
