"""Kinds of value that both systems' files hold."""

import re
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from rules.core.names import Names, fold, quoted
from scenarios.mistakes import ScenarioError, look_up

T = TypeVar("T")


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise ScenarioError('This must be a name in quotes: "like this".')
    return value


def one_of(names: Names[T]) -> BeforeValidator:
    return BeforeValidator(lambda value: look_up(names, as_text(value)))


def _id(text: str) -> str:
    slug = fold(text).replace(" ", "-")
    if not re.fullmatch(r"[a-z0-9-]+", slug):
        raise ScenarioError(f"{quoted(text)} will not do as an id. Use a to z, digits and hyphens.")
    return slug


def _name(text: str) -> str:
    if not re.search(r"[^\W\d_]{2}", fold(text)):
        raise ScenarioError(f"{quoted(text)} will not do as a name. Use two letters or more.")
    return " ".join(text.split())


Id = Annotated[str, Field(max_length=32), AfterValidator(_id)]
Name = Annotated[str, Field(max_length=32), AfterValidator(_name)]
Title = Annotated[str, Field(min_length=1, max_length=80)]
Briefing = Annotated[str, Field(max_length=1000)]
Epilogue = Annotated[str, Field(max_length=600)]
