"""What a change of control brings after it: victory, new allies or revolts (PW-SC-7, PW-RT-16)."""

from rules.core import Dice
from rules.peloponnesian import north
from rules.peloponnesian.revolt_tables import roll_on_table, table_due
from rules.peloponnesian.state import War
from rules.peloponnesian.victory import check_victory


def reckon(war: War, dice: Dice) -> None:
    """Test victory, and settle everything that is due one thing at a time."""
    while not check_victory(war):
        if war.north_trigger:
            north.join(war)
            north.bring_aid(war)
        elif table := table_due(war):
            roll_on_table(war, table, dice)
        else:
            return


def reckon_if_due(war: War, dice: Dice) -> None:
    """In mid-operation a loss brings its revolt at once, but victory alone waits for the end."""
    if war.north_trigger or table_due(war):
        reckon(war, dice)
