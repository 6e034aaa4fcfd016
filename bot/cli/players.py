"""Reading `SIDE=KIND`, which gives a side to a computer player."""

from collections.abc import Iterable, Sequence

from bot.table.core.seats import COMPUTER
from rules.core import Seat
from rules.core.names import Names
from rules.core.selfplay import PLAYERS

ALL = "all"

_KINDS = Names("kind of player", {kind: [kind] for kind in PLAYERS})


def computers(seats: Sequence[Seat], wishes: Iterable[str]) -> dict[str, str]:
    """The kind of player in each seat wished for. A side overrules `all`, in either order."""
    sides = Names("side", {seat.id: [seat.id, seat.name] for seat in seats} | {ALL: [ALL]})
    pairs = (wish.partition("=") for wish in wishes)
    kinds = {sides.find(side): _KINDS.find(kind or COMPUTER) for side, _, kind in pairs}
    return {seat.id: kind for seat in seats if (kind := kinds.get(seat.id, kinds.get(ALL)))}
