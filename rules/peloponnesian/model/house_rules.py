"""The rulings that a table may change, and how the rules read them."""

from rules.core import HouseRule
from rules.peloponnesian.model.scenario import Scenario, Victory
from rules.peloponnesian.model.state import Hostages, War

AUGURIES = HouseRule(
    "auguries",
    "Auguries",
    {
        "1991": "they fail on a 6",
        "2019": "add half the power's leaders on the map or in the box; they fail on 6 or more",
    },
    "1991",
)
FAILED_SIEGE = HouseRule(
    "failed-siege", "SCI lost for a failed siege", {"2": "2 SCI", "1": "1 SCI"}, "2"
)
HOSTAGES = HouseRule(
    "hostages",
    "When hostages are freed",
    {"next-turn": "at the end of the next turn", "never": "never"},
    "next-turn",
)
SURRENDER = HouseRule(
    "surrender",
    "What a surrender means",
    {"enemy-wins": "the enemy wins", "nobody-wins": "nobody wins"},
    "enemy-wins",
)
NORTHERN_TROOPS = HouseRule(
    "northern-troops",
    "When the northern troops can march",
    {"at-once": "on the turn they arrive", "next-turn": "from the next turn"},
    "at-once",
)
SPACE_LIMIT, BALANCE = "space-limit", "balance"
FAIR = "fair"


def house_rules_for(scenario: Scenario) -> list[HouseRule]:
    """Those that make a difference in this scenario."""
    rules = [AUGURIES, FAILED_SIEGE, HOSTAGES]
    if scenario.surrender:
        rules.append(SURRENDER)
    if scenario.northern_states:
        rules.append(NORTHERN_TROOPS)
    if balance := scenario.balance:
        choices = {"sheet": "only the scenario's own", FAIR: "also the added ones, for balance"}
        rules.append(HouseRule(BALANCE, "Ways to win", choices, "sheet", balance.advice))
    needs = (need for victory in scenario.every_victory for need in victory.needs)
    if limit := next((need for need in needs if need.gains_advice), None):
        whose = scenario.powers[limit.powers[0]].adjective
        choices = {"all": "every such space it controls", "gains": "only the spaces it has gained"}
        title = f"What counts towards the {whose} limit of {limit.target} spaces"
        rules.append(HouseRule(SPACE_LIMIT, title, choices, "all", limit.gains_advice))
    return rules


def victories(war: War) -> tuple[Victory, ...]:
    """The ways to win that are in force."""
    fair = war.house_rules.get(BALANCE) == FAIR  # Keryx 1.0 saved no such rule.
    return war.scenario.every_victory if fair else war.scenario.victories


def leaders_burden_auguries(war: War) -> bool:
    return war.house_rules[AUGURIES.key] == "2019"


def failed_siege_cost(war: War) -> int:
    return int(war.house_rules[FAILED_SIEGE.key])


def freed_after(war: War, hostages: Hostages) -> int | None:
    """The turn at whose end these hostages go free, if they ever do (PW-SC-6)."""
    return None if war.house_rules[HOSTAGES.key] == "never" else hostages.taken + 1


def surrender_gives_the_win(war: War) -> bool:
    return war.house_rules[SURRENDER.key] == "enemy-wins"


def north_marches_at_once(war: War) -> bool:
    return war.house_rules[NORTHERN_TROOPS.key] == "at-once"


def counts_only_gains(war: War) -> bool:
    return war.house_rules[SPACE_LIMIT] == "gains"
