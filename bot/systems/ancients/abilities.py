"""What sets a type, a picked group or a hero apart, in sentences that cite the manual."""

from itertools import groupby

from bot.systems.ancients.words import dice
from bot.table.wording import counted
from rules.ancients.model.scenario import Hero
from rules.ancients.model.troops import Elite, Trait, Troop
from rules.core.names import listing

_TRAITS = {
    Trait.ARMOURED: ("CC-UNIT-3", "cancel a sword"),
    Trait.CHARGES: ("CC-WAR-1", "may charge a hex farther, and must then attack"),
    Trait.FIERCE: ("CC-WAR-2", "roll 1 more die and may ignore a flag while at full strength"),
    Trait.PURSUES: ("CC-MOM-4", "make bonus attacks with no leader"),
    Trait.WOODSMEN: ("CC-TER-2", "may battle on entering a forest"),
    Trait.CUMBERSOME: ("CC-HWM-1", "never advance or enter broken ground"),
    Trait.LEFT_BEHIND: ("CC-HWM-1", "are abandoned if they evade, for no banner"),
    Trait.TRAMPLES: ("CC-ELE-2", "roll again for each sword that hits"),
    Trait.THICK_HIDE: ("CC-ELE-3", "are never hit by swords"),
    Trait.FRIGHTENS_HORSES: ("CC-ELE-3", "frighten horses"),
    Trait.UNTAMED: ("CC-ELE-4", "gain nothing from leaders or support"),
    Trait.RAMPAGES: ("CC-ELE-5", "rampage through friend and foe before they retreat"),
    Trait.PHALANX: ("CX-OPT-3", "also take Order Mounted and Mounted Charge"),
    Trait.NEVER_RALLIES: ("CC-CARD-19", "never rally"),
}


def of_type(troop: Troop) -> list[str]:
    held = [told for trait, told in _TRAITS.items() if trait in troop.traits]
    return [
        f"They {listing(text for _, text in told)} ({rule})."
        for rule, told in groupby(held, key=lambda told: told[0])
    ]


def of_elite(elite: Elite) -> str:
    gifts = (
        "hit with helmets with no leader near" if elite.helmets_hit else "",
        f"may ignore {counted(elite.ignore_flags, 'more flag')}" if elite.ignore_flags else "",
        f"cancel {counted(elite.cancel_swords, 'sword')}" if elite.cancel_swords else "",
    )
    return f"As picked troops they {listing(filter(None, gifts))} (CX-OPT-2)." if any(elite) else ""


def of_hero(hero: Hero) -> str:
    gifts = (
        f"adds {dice(hero.dice)} to his own unit in close combat" if hero.dice else "",
        "lets foot with him move 2 hexes and attack" if hero.march else "",
    )
    return f"As a hero he {listing(filter(None, gifts))} (CX-OPT-7)." if any(hero) else ""
