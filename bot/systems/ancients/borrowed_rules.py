"""Which of the manual's pages from the Thermopylae scenario bear on a battle."""

from rules.ancients.model.scenario import Scenario
from rules.ancients.model.terrain import Terrain

_OF_THE_PASS = (
    "Thermopylae: the stakes",
    "Thermopylae: the pass",
    "Thermopylae: Greeks and Persians",
    "Thermopylae: our set-up",
)


def unused(scenario: Scenario) -> set[str]:
    """Outflanking always stays, since any table can switch it on."""
    armies = scenario.armies.values()
    uses = {
        "The wall": scenario.wall is not None,
        "Camps and looting": any(tile.terrain is Terrain.CAMP for tile in scenario.tiles.values()),
        "Reserves": any(army.reserves for army in armies),
    }
    # A battle is Thermopylae by having its rules, whatever its name or set-up.
    at_the_pass = (
        all(uses.values())
        and scenario.leaders_cross_broken_ground
        and not all(army.swords_hit for army in armies)
    )
    uses |= dict.fromkeys(_OF_THE_PASS, at_the_pass)
    return {title for title, used in uses.items() if not used}
