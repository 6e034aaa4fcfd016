"""A GM's edits to the position. Each is checked, and its consequences follow by the rules."""

from collections.abc import Sequence

from rules.core import Change, Dice, Edit, EditField, Event, Illegal, Refusal
from rules.core.agenda import one_step
from rules.core.names import Names
from rules.peloponnesian.combat.siege import lift_abandoned_sieges, lift_needless_sieges
from rules.peloponnesian.edits import pieces, spaces, special, tracks
from rules.peloponnesian.edits.fields import Field
from rules.peloponnesian.model.events import LossCounted
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import War
from rules.peloponnesian.revolts.consequences import reckon

_FIELDS = (*spaces.FIELDS, *pieces.FIELDS, *tracks.FIELDS, *special.FIELDS)


def fields_for(scenario: Scenario) -> list[EditField]:
    return [EditField(field.key, field.hint) for field in _FIELDS if field.targets(scenario)]


def _field(war: War, key: str) -> Field:
    in_use = {
        field: (field.key, *field.aliases) for field in _FIELDS if field.targets(war.scenario)
    }
    return Names("field", in_use).find(key)


def targets(war: War, key: str) -> Sequence[str]:
    try:
        return _field(war, key).targets(war.scenario)
    except Refusal:
        return ()


def values(war: War, key: str, target: str) -> Sequence[str]:
    try:
        return _field(war, key).values(war, target)
    except Refusal:
        return ()


def apply(war: War, edit: Edit, dice: Dice) -> tuple[Change, list[Event]]:
    if war.verdict:
        raise Illegal("The war is over. Rewind to an earlier step, and make the change there.")
    field = _field(war, edit.field)
    losses = war.losses.copy()
    with one_step(war, dice) as events:
        change = field.set(war, edit)
        if change.before == change.after:
            raise Illegal(
                f"{change.what} is already {change.after}, so there is nothing to change."
            )
        if not edit.triggers:
            war.north_trigger = None
            if any(isinstance(event, LossCounted) for event in events):
                events[:] = [event for event in events if not isinstance(event, LossCounted)]
                war.losses = losses
        lift_abandoned_sieges(war)
        reckon(war)
        lift_needless_sieges(war)
    return change, events
