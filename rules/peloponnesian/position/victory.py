"""Victory conditions, each part with its present value (PW-SC-7)."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core import Verdict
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
    spaces = _counting(war, need) if need.area else []
    value = len(spaces) if need.area else _on_tracks(war, need)
    return Part(need, value, _meets(need, value), tuple(spaces), _gains_only(war, need))


def _gains_only(war: War, need: Requirement) -> bool:
    return bool(need.gains_advice) and counts_only_gains(war)


def _counting(war: War, need: Requirement) -> list[str]:
    assert need.area is not None
    powers, control = need.powers, war.controllers()
    spaces = [space for space in need.area.spaces if control.get(space) in powers]
    if _gains_only(war, need):
        began = {space for power in powers for space in war.scenario.powers[power].spaces}
        return [space for space in spaces if space not in began]
    return spaces


def _on_tracks(war: War, need: Requirement) -> int:
    total: int = 0
    for power in need.powers:
        total += getattr(war.tracks[power], need.measure)
    return total


def _meets(need: Requirement, value: int) -> bool:
    return value <= need.target if need.at_most else value >= need.target


def goals(war: War) -> tuple[Goal, ...]:
    return tuple(
        Goal(victory, tuple(measure(war, need) for need in victory.needs))
        for victory in victories(war)
    )


def _is_met(war: War, need: Requirement) -> bool:
    """As `measure`, but it stops counting once too many spaces are missing."""
    if need.area is None:
        return _meets(need, _on_tracks(war, need))
    spare = len(need.area.spaces) - need.target
    for space in () if need.at_most else need.area.spaces:
        if war.controller(space) not in need.powers and (spare := spare - 1) < 0:
            return False
    return measure(war, need).met


def check_victory(war: War) -> bool:
    """End the game if anyone has won. Those who meet a condition together share the win."""
    won = []
    for victory in victories(war):
        for need in victory.needs:
            if not _is_met(war, need):
                break
        else:
            won.append(victory)
    if won:
        war.verdict = Verdict(tuple(dict.fromkeys(victory.seat for victory in won)), won[0].id)
    return bool(won)
