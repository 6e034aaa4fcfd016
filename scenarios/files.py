"""Reading scenario files as people save them, and saying where a mistake is."""

import codecs
import tomllib
from importlib import resources
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.core import Refusal
from rules.core.names import Names

MAX_BYTES = 256 * 1024

Model = TypeVar("Model", bound=BaseModel)


class ScenarioError(Refusal):
    """A mistake in a scenario file: its place, its cause and, if there is one, the likely fix."""


class Section(BaseModel):
    """A table in a scenario file. An unknown key is never ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


def built_in() -> dict[str, str]:
    """The text of each built-in scenario, by id."""
    files = sorted(resources.files("scenarios").joinpath("builtin").iterdir(), key=lambda f: f.name)
    return {f.name.removesuffix(".toml"): f.read_text("utf-8") for f in files}


def read(scenario: str) -> str:
    """The text of a scenario given by id or by path."""
    path = Path(scenario)
    if path.is_file():
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    texts = built_in()
    return texts[Names("scenario", {name: [name] for name in texts}).find(scenario)]


def decode(data: bytes) -> str:
    """A file's text, whichever way an editor saved it."""
    if len(data) > MAX_BYTES:
        raise ScenarioError(f"A scenario file may be at most {MAX_BYTES // 1024} KB.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        raise ScenarioError("The file is not UTF-8 or UTF-16 text. Save it as UTF-8.") from error


def parse(text: str) -> dict[str, Any]:
    """The tables of a scenario file."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(f"The file is not valid TOML: {error}.") from error


def validate(model: type[Model], text: str) -> Model:
    """A scenario file as `model`, or a `ScenarioError` for its first mistake."""
    try:
        return model.model_validate(parse(text))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise ScenarioError(f"{place}: {first['msg']}.") from error
