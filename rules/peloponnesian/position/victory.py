"""Victory conditions, each part with its present value (PW-SC-7)."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core import Verdict
from rules.peloponnesian.model.board import Bits
from rules.peloponnesian.model.house_rules import counts_only_gains, victories
from rules.peloponnesian.model.scenario import Requirement, Victory
from rules.peloponnesian.model.state import War


class Part(NamedTuple):
    """A requirement as it stands. `spaces` are those now counting towards it, if it counts any."""

    requirement: Requirement
    value: int
    met: bool
    spaces: tuple[str, ...]
    gains_only: bool


@dataclass(frozen=True, slots=True)
class Goal:
    victory: Victory
    parts: tuple[Part, ...]

    @property
    def met(self) -> bool:
        return all(part.met for part in self.parts)


def measure(war: War, need: Requirement) -> Part:
    spaces: tuple[str, ...] = ()
    gains_only = bool(need.gains_advice) and counts_only_gains(war)
    if need.area:
        held, bit = war.holdings.controlled_by(need.powers), war.scenario.board.bit
        counting = held & ~_began_with(war, need) if gains_only else held
        spaces = tuple(space for space in need.area.spaces if bit[space] & counting)
    value = len(spaces) if need.area else _value(war, need)
    return Part(need, value, need.is_met_by(value), spaces, gains_only)


def _began_with(war: War, need: Requirement) -> Bits:
    powers = war.scenario.powers
    return war.scenario.board.bits(space for power in need.powers for space in powers[power].spaces)


def _value(war: War, need: Requirement) -> int:
    total: int = 0
    if need.area is None:
        for power in need.powers:
            total += getattr(war.tracks[power], need.measure)
        return total
    area = need.area.bits
    if need.gains_advice and counts_only_gains(war):
        area &= ~_began_with(war, need)
    for power in need.powers:
        total += (war.holdings.controlled[power] & area).bit_count()
    return total


def goals(war: War) -> tuple[Goal, ...]:
    return tuple(
        Goal(victory, tuple(measure(war, need) for need in victory.needs))
        for victory in victories(war)
    )


def check_victory(war: War) -> bool:
    """End the game if anyone has won. Those who meet a condition together share the win."""
    won = []
    for victory in victories(war):
        for need in victory.needs:
            if not need.is_met_by(_value(war, need)):
                break
        else:
            won.append(victory)
    if won:
        war.verdict = Verdict(tuple(dict.fromkeys(victory.seat for victory in won)), won[0].id)
    return bool(won)
