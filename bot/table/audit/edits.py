"""Working out a GM's edit from its public words, which are all that the first release exported."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from random import Random
from typing import Any

from rules.core import Change, Game, RandomDice, Refusal
from rules.core.amounts import LoggedEdit
from rules.core.names import fold

_FEW_TARGETS = 12
"""A field with no more targets than this has them all tried, since "Spartan" may mean Sparta."""


def edits_that_make(
    game: Game[Any, Any], state: Any, change: Change
) -> Iterator[tuple[str, str, str, bool]]:
    """The edits that would be announced as `change`, with and without their triggers."""
    for field, target in _likely_targets(game, state, change):
        values = [change.after, f"={change.after}", *game.edit_values(state, field, target)]
        for value, triggers in product(values, (False, True)):
            with suppress(Refusal):
                edit = LoggedEdit(field, target, value, triggers)
                made, _ = game.edit(game.copy(state), edit, RandomDice(Random(0)))
                if made == change:
                    yield field, target, value, triggers


def _likely_targets(game: Game[Any, Any], state: Any, change: Change) -> Iterator[tuple[str, str]]:
    words = f" {fold(f'{change.what} {change.before}')} "
    for field in game.edit_fields:
        targets = game.edit_targets(state, field.key)
        for target in targets:
            place = target.partition(",")[0]
            # A word in lower case, such as "expedition", is nothing's name.
            if len(targets) <= _FEW_TARGETS or place.islower() or f" {fold(place)} " in words:
                yield field.key, target
