"""Revenue, the will to fight, and surrender (PW-SC-3, 8, PW-END-1, 2)."""

from operator import countOf

from rules.core import Verdict
from rules.peloponnesian.model.checks import named
from rules.peloponnesian.model.events import BellicosityAdjusted, RevenueCollected, Surrendered
from rules.peloponnesian.model.house_rules import surrender_gives_the_win
from rules.peloponnesian.model.scenario import MUTUAL_SURRENDER, SURRENDER
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Cause, Track
from rules.peloponnesian.position.changes import adjust, clamp
from rules.peloponnesian.position.victory import check_victory
from rules.peloponnesian.revolts.rebellion import HELOT_BELLICOSITY, helot_penalty


def revenue(war: War, power: str) -> RevenueCollected:
    """What a power would collect as things stand."""
    spaces, rate = war.holdings.controlled[power].bit_count(), war.scenario.revenue
    penalty = min(helot_penalty(war, power), spaces * rate)
    return RevenueCollected(power, spaces, rate, penalty, spaces * rate - penalty)


def collect_revenue(war: War) -> None:
    for power in war.order:
        collected = revenue(war, power)
        war.tell(collected)
        adjust(war, power, Track.TREASURY, collected.talents, Cause.REVENUE)
    check_victory(war)


def bellicosity(war: War, power: str) -> BellicosityAdjusted:
    """How a power's Bellicosity would change as things stand."""
    tracks = war.tracks[power]
    troubled = countOf(map(war.owners.get, {*war.ravaged, *war.rebels, *war.captors}), power)
    modifiers = named(
        confidence=min(tracks.sci, tracks.sci // 2),
        troubled_spaces=-(troubled // 10),
        helots=HELOT_BELLICOSITY if helot_penalty(war, power) else 0,
    )
    after = clamp(Track.BELLICOSITY, tracks.bellicosity + sum(m.value for m in modifiers))
    return BellicosityAdjusted(power, tracks.sci, troubled, modifiers, tracks.bellicosity, after)


def adjust_bellicosity(war: War) -> None:
    for power in war.order:
        change = bellicosity(war, power)
        war.tell(change)
        adjust(war, power, Track.BELLICOSITY, change.after - change.before, Cause.ADJUSTMENT)
    check_victory(war)


def offer_surrender(war: War) -> None:
    """A power gives up if it has no will to fight, or enemies hold all its home spaces."""
    beaten = []
    for power in war.order:
        homes = war.scenario.powers[power].homes
        occupied = all(war.hostile(power, war.controller(home)) for home in homes)
        if occupied or war.tracks[power].bellicosity == 0:
            beaten.append(power)
            war.tell(Surrendered(power, occupied))
    if beaten:
        losers = {war.seat(power) for power in beaten}
        victors = [war.seat(p) for p in war.order if any(war.hostile(p, other) for other in beaten)]
        winners = tuple(dict.fromkeys(seat for seat in victors if seat not in losers))
        condition = SURRENDER if winners else MUTUAL_SURRENDER
        war.verdict = Verdict(winners if surrender_gives_the_win(war) else (), condition)
