"""Which battle or siege comes next (PW-CMB-1, 3, PW-SGE-5)."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.core import draw_lot
from rules.peloponnesian.model.events import LotDrawn
from rules.peloponnesian.model.state import War

T = TypeVar("T")


def next_in_rank(war: War, spaces: Sequence[str], what: str) -> str:
    """Home spaces, then coalition spaces, then the rest, by lot within each group."""
    homes = [space for space in spaces if space in war.scenario.homes]
    group = homes or [space for space in spaces if space in war.scenario.coalition] or spaces
    return next_by_lot(war, group, what, site=str, name=war.place_name)


def next_by_lot(
    war: War, among: Sequence[T], what: str, site: Callable[[T], str], name: Callable[[T], str]
) -> T:
    drawn, roll = draw_lot(war.dice, "precedence", what, f"the next {what}", among, name)
    if roll:
        war.tell(LotDrawn(what, site(drawn), len(among), roll))
    return drawn
