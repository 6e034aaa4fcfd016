"""Where to intercept: wherever the exact odds promise more than they risk."""

from rules.core import Action
from rules.peloponnesian.advice.aims import stakes
from rules.peloponnesian.advice.odds import interception_odds
from rules.peloponnesian.combat.strength import expedition_stack
from rules.peloponnesian.model.actions import DECLINE
from rules.peloponnesian.model.state import War
from rules.peloponnesian.operations.interception import action_for
from rules.peloponnesian.position.zones import Threat, open_threats

_A_BATTLE = 0.2
"""What any battle is worth, as a share of a victory."""


def interceptions(war: War, seat: str) -> list[Action]:
    """An answer for every space on the enemy's leg."""
    march, at_stake = war.expedition, stakes(war, seat)

    def profit(threat: Threat) -> float:
        odds = interception_odds(war, expedition_stack(march), threat)
        # A garrison that the enemy is marching on will have to fight him in any case.
        gain = _A_BATTLE + at_stake[march.objective]
        risk = _A_BATTLE + at_stake[threat.base] + at_stake[march.objective] / 2
        return gain * odds.stopped - risk * odds.routed

    chances: dict[str, dict[Threat, float]] = {}
    for threat in open_threats(war, seat):
        chances.setdefault(threat.space, {})[threat] = profit(threat)
    best = [max(here, key=here.__getitem__) for here in chances.values()]
    orders = [action_for(war, threat) for threat in best if chances[threat.space][threat] > 0]
    return orders if len(orders) == len(chances) else [*orders, DECLINE]
