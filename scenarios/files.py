"""Reading a scenario: from its id or path to text, from text to tables, from tables to a schema."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.core import Refusal
from rules.core.names import Names
from scenarios.decoding import MAX_BYTES, Warn, check_size, clean, decode
from scenarios.mistakes import ScenarioError
from scenarios.proofreader import Proof
from scenarios.sections import Section as Section
from scenarios.sections import first_mistake

FORMAT = 1
"""The newest format that this release can read."""

Model = TypeVar("Model", bound=Section)

_LIKE_A_PATH = re.compile(r"[/\\]|\.\w+$")


def built_in() -> dict[str, str]:
    """The text of each built-in scenario, by id."""
    files = sorted(resources.files("scenarios").joinpath("builtin").iterdir(), key=lambda f: f.name)
    return {
        file.name.removesuffix(".toml"): file.read_text("utf-8")
        for file in files
        if file.name.endswith(".toml")
    }


def read(scenario: str, warn: Warn = warnings.warn) -> str:
    """The text of a scenario given by id or by path. A file comes before an id."""
    path = Path(scenario).expanduser() if scenario.startswith("~/") else Path(scenario)
    if path.exists() and not path.is_dir():
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1), warn)
    texts = built_in()
    if not _LIKE_A_PATH.search(scenario):
        try:
            return texts[Names("scenario", {name: [name] for name in texts}).find(scenario)]
        except Refusal as refusal:
            if not scenario or not (path.is_dir() or _near_file(path)):
                raise ScenarioError(str(refusal)) from None
    if path.is_dir():
        raise ScenarioError(f"{path} is a folder. Name a scenario file.")
    near = _near_file(path) or (path.stem in texts and f"the built-in scenario {path.stem}")
    raise ScenarioError(f"There is no file {path}." + (f" Did you mean {near}?" if near else ""))


def _near_file(path: Path) -> Path | None:
    """Windows hides extensions, and Notepad adds `.txt` unasked."""
    longer = (Path(f"{path}{ending}") for ending in (".toml", ".txt", ".toml.txt"))
    return next(filter(Path.is_file, longer), None)


def parse(text: str) -> dict[str, Any]:
    """The tables of a scenario file, with every key in lower case."""
    check_size(len(text))
    proof = Proof(clean(text))
    if not (tables := proof.tables()):
        raise ScenarioError("The file is empty. `keryx scenario` prints a scenario to start from.")
    needed = str(tables.get("format")).strip()
    if needed == str(FORMAT):
        tables["format"] = FORMAT  # like any other number, it may be in quotes
    elif needed.isdecimal() and float(needed) > FORMAT:
        raise ScenarioError(
            f"This file is in a newer format than this Keryx reads, which is {FORMAT}. "
            "Upgrade Keryx.",
            ("format",),
            proof.line_of(("format",)),
        )
    return tables


def validate(model: type[Model], text: str) -> Model:
    """A scenario file as `model`, or a `ScenarioError` for its first mistake."""
    tables = parse(text)
    with located(text):
        try:
            return model.model_validate(tables)
        except ValidationError as error:
            raise first_mistake(error) from None


@contextmanager
def located(text: str) -> Iterator[None]:
    """Turn any refusal into a `ScenarioError`, with the line of its place in `text`."""
    try:
        yield
    except ScenarioError as error:
        line = error.line or Proof(clean(text)).line_of(error.place)
        raise ScenarioError(error.cause, error.place, line) from None
    except Refusal as refusal:
        raise ScenarioError(str(refusal)) from None
