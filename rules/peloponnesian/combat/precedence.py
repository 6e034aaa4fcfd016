"""Which battle or siege comes next (PW-CMB-1, 3, PW-SGE-5)."""

from collections.abc import Sequence

from rules.core import draw_lot
from rules.peloponnesian.model.events import LotDrawn
from rules.peloponnesian.model.state import War


def next_in_rank(war: War, spaces: Sequence[str], what: str) -> str:
    """Home spaces, then coalition spaces, then the rest, by lot within each group."""
    homes = [space for space in spaces if space in war.scenario.homes]
    group = homes or [space for space in spaces if space in war.scenario.coalition] or spaces
    return group[next_by_lot(war, group, [war.place_name(space) for space in group], what)]


def next_by_lot(war: War, sites: Sequence[str], names: Sequence[str], what: str) -> int:
    index, roll = draw_lot(war.dice, "precedence", what, f"the next {what}", names)
    if roll:
        war.tell(LotDrawn(what, sites[index], len(sites), roll))
    return index
