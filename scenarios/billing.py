"""What any scenario may say of itself for the picker: how long, how hard and how even it is."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from rules.core import Seat
from rules.core.names import Names, fold, listing
from scenarios.fields import one_of
from scenarios.mistakes import ScenarioError, look_up
from scenarios.sections import Section

DIFFICULTIES = ["easy", "medium", "hard"]

Difficulty = Annotated[str, one_of(Names("difficulty", {word: [word] for word in DIFFICULTIES}))]


class Billing(Section):
    """Both systems' files have these keys. None of them bears on play."""

    minutes: int | None = Field(None, ge=1, le=1440)
    difficulty: Difficulty | None = None
    wins: dict[str, Annotated[int, Field(ge=0, le=100)]] = Field({})

    @staticmethod
    def of(tables: Mapping[str, Any]) -> "Billing":
        """Picked out of a file that its system has accepted."""
        keys = Billing.model_fields
        return Billing.model_validate({k: v for k, v in tables.items() if fold(k) in keys})

    def wins_by_name(self, seats: Sequence[Seat]) -> dict[str, int]:
        """`wins`, checked against the sides that the scenario turned out to have."""
        sides = Names("side", {seat.name: [seat.name, seat.id] for seat in seats})
        wins = {look_up(sides, side, ("wins", side)): share for side, share in self.wins.items()}
        if wins and not len(wins) == len(self.wins) == len(seats):
            raise ScenarioError(f"Give one figure each for {listing(sides)}.", ("wins",))
        # Each figure may have been rounded up by a half.
        if (total := sum(wins.values())) > 100 + len(wins) // 2:
            raise ScenarioError(f"These add up to {total} games in 100.", ("wins",))
        return wins
