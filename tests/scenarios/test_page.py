"""The page for authors: its examples play, and its tables match the schemas."""

import re
from pathlib import Path
from typing import get_args

import pytest

from scenarios import files
from scenarios.ancients.schema import BattleFile
from scenarios.files import Section
from scenarios.peloponnesian.schema import WarFile
from tests.scenarios.mutants import fate

PAGE = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8")
OPENING, WAR, BATTLE, *_ = PAGE.split("\n## ")


@pytest.mark.parametrize(
    ("part", "system"), [(WAR, "peloponnesian"), (BATTLE, "ancients")], ids=["war", "battle"]
)
def test_the_worked_example_is_drawn_told_and_played_to_its_end(part, system):
    [example] = re.findall(r"```toml\n(.*?)```", part, re.DOTALL)
    assert files.parse(example)["system"] == system
    assert fate(example, seed=1) == "played"


def keys_on_the_page(text):
    """Each key's path, and whether it is in bold."""
    keys, table = {}, ()
    for row in re.findall(r"(?m)^\|(.*)\|[^|]*\|$", text):
        if heading := re.search(r"(\*\*)?`\[+([\w.]+)", row):
            table = tuple(heading[2].split("."))
            keys[table] = bool(heading[1])
        for bold, key in re.findall(r"(\*\*)?`(\w+)`", row):
            keys[*table, key] = bool(bold)
    return keys


def keys_in_the_schema(kind, table=()):
    """Each key's path, and whether it is required."""
    if isinstance(kind, type) and issubclass(kind, Section):
        for key, field in kind.model_fields.items():
            yield (*table, key), field.is_required()
            yield from keys_in_the_schema(field.annotation, (*table, key))
    for inner in get_args(kind):
        yield from keys_in_the_schema(inner, table)


@pytest.mark.parametrize(
    ("part", "schema"), [(WAR, WarFile), (BATTLE, BattleFile)], ids=["war", "battle"]
)
def test_the_tables_list_every_key_and_no_other(part, schema):
    keys = dict(keys_in_the_schema(schema))
    # A house rule's victories are written like the others, so the page gives their keys once.
    repeated = {path for path in keys if path[:2] == ("balance", "victories") and path[2:]}
    assert all(keys[path] == keys[path[1:]] for path in repeated)
    assert keys_on_the_page(OPENING + part) == {p: keys[p] for p in keys.keys() - repeated}
