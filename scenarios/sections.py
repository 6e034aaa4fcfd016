"""The base of every table's schema, and pydantic's complaints in an author's words."""

from functools import cache
from typing import Any

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from rules.core import Refusal
from rules.core.names import Names, capital, quoted
from scenarios.mistakes import Place, ScenarioError, look_up

_EXPECTED = {
    "string_type": "text in quotes",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "list_type": "a list in [square brackets]",
    "tuple_type": "a list in [square brackets]",
    "dict_type": "a table of keys and values",
    "model_type": "a table of keys and values",
}
_LIMITS = {
    "greater_than_equal": "{input} is too small. The least is {ge}.",
    "less_than_equal": "{input} is too large. The most is {le}.",
    "too_short": "This needs at least {min_length}, and has {actual_length}.",
    "too_long": "This has too many items. The most is {max_length}.",
    "string_too_short": "This text is empty, or too short.",
    "string_too_long": "This text is too long. The most is {max_length} characters.",
    "missing": "This is missing. Add it.",
}


class Section(BaseModel):
    """A table in a scenario file. An unknown key is never ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _know_every_key(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        return {look_up(_keys(cls), typed, (typed,)): value for typed, value in table.items()}

    @field_validator("*", mode="wrap")
    @classmethod
    def _check_value(cls, value: Any, check: ValidatorFunctionWrapHandler) -> Any:
        try:
            read = check(value)
        except Refusal as refusal:
            # Pydantic notes the place of a `ValueError`, but lets any other exception through.
            raise ScenarioError(str(refusal)) from None
        _refuse_guessed_numbers(value, read, ())
        return read


@cache
def _keys(section: type[Section]) -> Names[str]:
    return Names("key", {key: [key] for key in section.model_fields})


def _refuse_guessed_numbers(given: object, read: object, place: Place) -> None:
    """Pydantic would take `true` for 1, and "5.000" for 5."""
    if isinstance(given, list) and isinstance(read, list | tuple):
        for index, pair in enumerate(zip(given, read, strict=False)):
            _refuse_guessed_numbers(*pair, (*place, index))
    elif isinstance(given, dict) and isinstance(read, dict):
        for key, value in zip(given, read.values(), strict=False):
            _refuse_guessed_numbers(given[key], value, (*place, key))
    elif type(read) is int and (isinstance(given, bool) or "." in str(given)):
        raise ScenarioError(f"This should be a whole number, not {_described(given)}.", place)


def first_mistake(error: ValidationError) -> ScenarioError:
    details = error.errors()[0]
    place: Place = tuple(step for step in details["loc"] if step != "[key]")
    raised = details.get("ctx", {}).get("error")
    if isinstance(raised, ScenarioError):
        return ScenarioError(raised.cause, (*place, *raised.place))
    return ScenarioError(_sentence(str(raised)) if raised else _cause(details), place)


def _cause(details: ErrorDetails) -> str:
    kind, given, limits = details["type"], details["input"], details.get("ctx", {})
    if kind in _EXPECTED:
        return f"This should be {_EXPECTED[kind]}, not {_described(given)}."
    if kind in _LIMITS:
        return _LIMITS[kind].format(input=given, **limits)
    if "expected" in limits:
        return f"This should be {limits['expected']}, not {_described(given)}."
    return f"This cannot be {_described(given)}."


def _described(value: object) -> str:
    match value:
        case dict():
            return "a table"
        case list():
            return "a list"
        case str():
            return quoted(value)
        case _:
            return str(value).lower()


def _sentence(words: str) -> str:
    return capital(words) + ("" if words.endswith((".", "?")) else ".")
