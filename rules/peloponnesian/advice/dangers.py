"""What a seat stands to lose this turn if nobody moves again: its home cities, or the war."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.peloponnesian.advice.aims import Aim, aims, shortfall
from rules.peloponnesian.advice.odds import CERTAIN, NEVER
from rules.peloponnesian.advice.outcomes import Front, Holders, Outcome, eve_of_battle, fronts
from rules.peloponnesian.advice.reach import crowded
from rules.peloponnesian.combat.siege import PLUNDER
from rules.peloponnesian.model.scenario import Measure, Requirement
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Track
from rules.peloponnesian.position.changes import clamp
from rules.peloponnesian.position.victory import measure
from rules.peloponnesian.sequence.home_front import bellicosity, revenue

MOST_OUTCOMES = 64


class Peril(NamedTuple):
    defeat: Fraction
    """The chance that a rival wins the war."""
    falls: dict[str, Fraction]
    """The chance of losing each home city that is at risk."""
    spaces: tuple[str, ...] = ()
    """The fights on which it turns, home cities first."""
    exhaustion: bool = False
    """The defeat would come as the turn ends, with Bellicosity or revenue."""
    exact: bool = True
    """If not, the chances are the least that they can be."""
    victory: Fraction = NEVER
    """The chance that the seat wins the war itself."""

    @property
    def weight(self) -> float:
        """For comparing perils. The war counts for far more than a city."""
        return float(self.defeat + sum(self.falls.values()) / 3)


def peril(war: War, seat: str, homes: Sequence[str]) -> Peril:
    """`homes` are the cities that the seat has to lose."""
    eve = eve_of_battle(war)
    found = list(fronts(eve, [*homes, *eve.sieges][:8] if crowded(eve) else eve.forces))
    in_doubt = {
        space for front in found for outcome in front.outcomes for space in _at_stake(outcome)
    }
    near = [aim for aim in aims(eve) if all(_in_reach(eve, n, found, in_doubt) for n in aim.needs)]
    if not near and not any(space in in_doubt or _lost(eve, seat, space) for space in homes):
        return Peril(NEVER, {})
    needs = [need for aim in near for need in aim.needs]
    telling = {*homes, *(space for need in needs if need.area for space in need.area.spaces)}
    scoring = any(need.measure is not Measure.SPACES for need in needs)
    if any(need.measure is Measure.TREASURY for need in needs):
        telling |= in_doubt
    found = [front for front in found if scoring or telling.intersection(front.spaces)]
    outcomes = _together(found, telling, scoring)

    defeat = late = victory = NEVER
    falls: dict[str, Fraction] = defaultdict(Fraction)
    for outcome, chance in outcomes.items():
        end, winners, at_turn_end = _play_out(eve, outcome, near)
        if seat in winners:
            victory += chance
            continue
        defeat += chance * bool(winners)
        late += chance * (bool(winners) and at_turn_end)
        for space in homes:
            if _lost(end, seat, space):
                falls[space] += chance
    theirs = [
        s for s in eve.forces if s in in_doubt and _ours(eve, seat, s) and (late or s in telling)
    ]
    exact = all(front.exact for front in found) and sum(outcomes.values()) == 1 and not late
    spaces = tuple(dict.fromkeys((*falls, *theirs)))
    return Peril(defeat, dict(falls), spaces, 2 * late > defeat, exact, victory)


def _ours(war: War, seat: str, space: str) -> bool:
    ours = next(power for power in war.order if war.seat(power) == seat)
    return war.controller(space) in war.friends(ours)


def _lost(war: War, seat: str, space: str) -> bool:
    return not _ours(war, seat, space)


def _at_stake(outcome: Outcome) -> set[str]:
    stormed = (space for space, falls in outcome.assaults if falls)
    return {*dict(outcome.seized), *dict(outcome.held), *stormed}


def _in_reach(war: War, need: Requirement, found: list[Front], in_doubt: set[str]) -> bool:
    """Whether the fights ahead could possibly meet a requirement."""
    gap = shortfall(measure(war, need))
    if need.area:
        return gap <= len(in_doubt.intersection(need.area.spaces))
    swing = 0
    for power in need.powers:
        if need.measure is Measure.TREASURY:
            swing += revenue(war, power).talents + (PLUNDER + war.scenario.revenue) * len(in_doubt)
            continue
        change, place = bellicosity(war, power), war.order.index(power)
        swing += abs(change.after - change.before) + (change.troubled % 10 + len(war.sieges)) // 10
        swing += sum(max(abs(outcome.sci[place]) for outcome in f.outcomes) for f in found)
    return gap <= swing


def _together(found: list[Front], telling: set[str], scoring: bool) -> dict[Outcome, Fraction]:
    """The likeliest outcomes of all the fronts at once, told apart only by what matters."""
    joint = {Outcome(): CERTAIN}
    for front in found:
        own: dict[Outcome, Fraction] = defaultdict(Fraction)
        for (*changes, assaults, sci), chance in front.outcomes.items():
            seized, held = (frozenset(c for c in each if c[0] in telling) for each in changes)
            stormed = frozenset((s, falls) for s, falls in assaults if falls and s in telling)
            own[Outcome(seized, held, stormed, sci if scoring else ())] += chance
        both: dict[Outcome, Fraction] = defaultdict(Fraction)
        for first, chance in joint.items():
            for second, share in own.items():
                both[first.beside(second)] += chance * share
        joint = dict(sorted(both.items(), key=lambda item: -item[1])[:MOST_OUTCOMES])
    return joint


def _play_out(eve: War, outcome: Outcome, near: list[Aim]) -> tuple[War, set[str], bool]:
    """The position when the war or the turn ends, who has won, and if only at the last."""
    war = eve.copy()

    def winners(changes: Holders = frozenset()) -> set[str]:
        for space, holder in changes:
            war.set_captor(space, None if holder == war.natural_side(space) else holder)
        return {aim.seat for aim in near if all(measure(war, need).met for need in aim.needs)}

    if won := winners() or winners(outcome.seized):
        return war, won, False
    war = eve.copy()
    stormed = frozenset((space, eve.sieges[space]) for space, _ in outcome.assaults)
    if (won := winners(outcome.held) or winners(stormed)) or not near:
        return war, won, False
    war.ravaged += tuple(eve.sieges)
    for _, besieger in stormed:
        war.tracks[besieger].treasury += PLUNDER
    for power, gain in zip(war.order, outcome.sci, strict=False):
        war.tracks[power].sci = clamp(Track.SCI, war.tracks[power].sci + gain)
    for power, tracks in war.tracks.items():
        tracks.treasury += revenue(war, power).talents
        tracks.bellicosity = bellicosity(war, power).after
    return war, winners(), True
