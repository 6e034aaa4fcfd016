"""Victory conditions, each part with its present value (PW-SC-7)."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core import Verdict
from rules.peloponnesian.model.house_rules import counts_only_gains
from rules.peloponnesian.model.scenario import Measure, Requirement, Victory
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
    gains_only = bool(need.gains_advice) and counts_only_gains(war)
    spaces: list[str] = []
    if need.area:
        spaces = [space for space in need.area.spaces if war.controller(space) in need.powers]
        if gains_only:
            began = {space for power in need.powers for space in war.scenario.powers[power].spaces}
            spaces = [space for space in spaces if space not in began]
        value = len(spaces)
    elif need.measure is Measure.TREASURY:
        value = sum(war.tracks[power].treasury for power in need.powers)
    else:
        value = sum(war.tracks[power].bellicosity for power in need.powers)
    met = value <= need.target if need.at_most else value >= need.target
    return Part(need, value, met, tuple(spaces), gains_only)


def goals(war: War) -> tuple[Goal, ...]:
    return tuple(
        Goal(victory, tuple(measure(war, need) for need in victory.needs))
        for victory in war.scenario.victories
    )


def check_victory(war: War) -> bool:
    """End the game if anyone has won. Those who meet a condition together share the win."""
    won = [v for v in war.scenario.victories if all(measure(war, need).met for need in v.needs)]
    if won:
        war.verdict = Verdict(tuple(dict.fromkeys(victory.seat for victory in won)), won[0].id)
    return bool(won)
