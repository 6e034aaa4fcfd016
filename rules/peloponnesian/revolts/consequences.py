"""What a change of control brings after it: victory, new allies or revolts (PW-SC-7, PW-RT-16)."""

from rules.peloponnesian.model.state import War
from rules.peloponnesian.position.victory import check_victory
from rules.peloponnesian.revolts import north
from rules.peloponnesian.revolts.revolt_tables import roll_on_table, table_due


def reckon(war: War) -> None:
    """Test victory, and settle everything that is due one thing at a time."""
    while not check_victory(war):
        if war.north_trigger:
            north.join(war)
            north.bring_aid(war)
        elif table := table_due(war):
            roll_on_table(war, table)
        else:
            return


def reckon_if_due(war: War) -> None:
    """In mid-operation a loss brings its revolt at once, but victory alone waits for the end."""
    if war.north_trigger or table_due(war):
        reckon(war)
