"""The few words in which every front says how long, how hard and how even a scenario is."""

import math
from collections.abc import Iterable, Mapping

from bot.store.records import Listing
from bot.table.wording import dotted, joined
from scenarios.billing import DIFFICULTIES

LEGEND = "Times are rough, and for one sitting. Balance is between computer players."

_EVEN, _LOPSIDED = 1.2, 0.9
"""A side may win this many times its fair share; and past this share of all wins, it is a rout."""
_OFTEN_DRAWN = 33


def summary(listing: Listing) -> str:
    """Plain text, such as "60 min · medium · even". What the file does not say is left out."""
    said = dotted(_length(listing.minutes), listing.difficulty or "", _balance(listing.wins))
    return said or f"{listing.sides} sides"


def easiest_first(listings: Iterable[Listing]) -> list[Listing]:
    def place(listing: Listing) -> tuple[int, int, float, str]:
        hardness = [*DIFFICULTIES, None].index(listing.difficulty)
        return hardness, listing.sides, listing.minutes or math.inf, listing.title.casefold()

    return sorted(listings, key=place)


def _length(minutes: int | None) -> str:
    if minutes is None:
        return ""
    return f"{minutes} min" if minutes < 120 else f"{round(minutes / 30) / 2:g} hours"


def _balance(wins: Mapping[str, int]) -> str:
    if not wins:
        return ""
    best, decided = max(wins, key=wins.__getitem__), sum(wins.values())
    if wins[best] * len(wins) <= _EVEN * decided:
        lean = "even"
    else:
        lean = f"{'heavily ' * (wins[best] > _LOPSIDED * decided)}favours {best}"
    return joined(", ", lean, "often drawn" if 100 - decided >= _OFTEN_DRAWN else "")
