"""Each power's colours and emblem, and names that the fonts can spell."""

from collections.abc import Mapping
from typing import NamedTuple

from renders.greece.art import icons
from renders.lettering import legible
from renders.palette import BLUE, GREEN, INK, OCHRE, PARCHMENT, PURPLE, RED, Colour, mix
from rules.peloponnesian.model.scenario import Scenario

LONGEST_NAME = 60
LIGHTEST = 125
"""The greatest luma on which white lettering still reads."""


class Look(NamedTuple):
    colour: Colour
    wash: Colour
    """For the land that it controls."""
    emblem: str


Looks = Mapping[str | None, Look]

NEUTRAL = Look((128, 112, 92), (255, 248, 226), "")
REBELLION = PURPLE
DUSK = mix(REBELLION, INK, 0.62)
CUSTOMARY = {
    "sparta": Look(RED, (255, 196, 168), icons.LAMBDA),
    "athens": Look(BLUE, (190, 215, 252), icons.OWL),
    "alliance": Look(BLUE, (190, 215, 252), icons.STAR),
    "thebes": Look(OCHRE, (255, 224, 118), icons.BOEOTIAN_SHIELD),
}
SPARE = (
    CUSTOMARY["alliance"],
    Look(RED, CUSTOMARY["sparta"].wash, icons.DELTA),
    Look(GREEN, (186, 230, 182), icons.TRIDENT),
    Look(OCHRE, CUSTOMARY["thebes"].wash, icons.CRESCENT),
)


def looks(scenario: Scenario) -> Looks:
    """A look for each power, in its author's colour if he chose one, and for None."""
    found: dict[str | None, Look] = {None: NEUTRAL}
    for power in sorted(scenario.powers, key=lambda power: power not in CUSTOMARY):
        taken = {part for look in found.values() for part in (look.colour, look.emblem)}
        choices = (CUSTOMARY[power], *SPARE) if power in CUSTOMARY else SPARE
        found[power] = next((look for look in choices if taken.isdisjoint(look)), NEUTRAL)
        if chosen := scenario.powers[power].colour:
            red, green, blue = bytes.fromhex(chosen.removeprefix("#"))
            found[power] = _recoloured(found[power], (red, green, blue))
    return found


def side_name(scenario: Scenario, power: str) -> str:
    return legible(scenario.powers[power].name, power.title())[:LONGEST_NAME]


def adjective(scenario: Scenario, power: str) -> str:
    return legible(scenario.powers[power].adjective, side_name(scenario, power))[:LONGEST_NAME]


def leader_name(scenario: Scenario, leader: str) -> str:
    found = scenario.leaders[leader]
    return legible(found.name, side_name(scenario, found.power))[:LONGEST_NAME]


def _recoloured(look: Look, colour: Colour) -> Look:
    luma = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]
    wash = mix(colour, PARCHMENT, max(0.55, (195 - luma) / (255 - min(luma, 195))))
    return Look(mix(colour, (0, 0, 0), 1 - LIGHTEST / max(luma, LIGHTEST)), wash, look.emblem)
