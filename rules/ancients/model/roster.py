"""The types of unit (CC-UNIT-1), and what people call them."""

from collections.abc import Mapping

from rules.ancients.model.faces import Face
from rules.ancients.model.troops import Arm, Emblem, Evades, Trait, Troop
from rules.core.names import Names, fold

_L, _M, _H = Face.LIGHT, Face.MEDIUM, Face.HEAVY
_FOOT, _HORSE, _CAR, _BEAST = Arm
_NOBODY, _FOOT_EL, _FOOT_HEAVY, _ANYONE = Evades

_NAMES = {
    "LI": ("light infantry", Emblem.JAVELINS),
    "LB": ("light bowmen", Emblem.BOW),
    "LS": ("light slingers", Emblem.SLING),
    "AX": ("auxilia", Emblem.CRESCENT),
    "MI": ("medium infantry", Emblem.SPEAR),
    "MH": ("hoplites", Emblem.HOPLON),
    "SMH": ("Spartan hoplites", Emblem.LAMBDA),
    "WA": ("warriors", Emblem.AXE),
    "HI": ("heavy infantry", Emblem.HELMET),
    "HWM": ("war machines", Emblem.CATAPULT),
    "LC": ("light cavalry", Emblem.HORSE),
    "LBC": ("light bow cavalry", Emblem.HORSE_AND_BOW),
    "MC": ("medium cavalry", Emblem.HORSE_AND_LANCE),
    "HC": ("heavy cavalry", Emblem.ARMOURED_HORSE),
    "HCH": ("heavy chariots", Emblem.WHEEL),
    "EL": ("elephants", Emblem.ELEPHANT),
}

# Blocks, move, move and battle, range, attack dice, battle-back dice, swords, hexes per flag.
_FIGURES = {
    "LI": (_L, _FOOT, 4, 2, 2, 2, 2, 2, False, 2, _ANYONE),
    "LB": (_L, _FOOT, 4, 2, 2, 3, 2, 2, False, 2, _ANYONE),
    "LS": (_L, _FOOT, 4, 2, 2, 3, 2, 2, False, 2, _ANYONE),
    "AX": (_L, _FOOT, 4, 2, 1, 2, 3, 3, True, 1, _NOBODY),
    "MI": (_M, _FOOT, 4, 1, 1, 0, 4, 4, True, 1, _NOBODY),
    "MH": (_M, _FOOT, 4, 1, 1, 0, 4, 4, True, 1, _NOBODY),
    "SMH": (_M, _FOOT, 5, 1, 1, 0, 4, 4, True, 1, _NOBODY),
    "WA": (_M, _FOOT, 4, 1, 1, 0, 3, 3, True, 2, _NOBODY),
    "HI": (_H, _FOOT, 4, 1, 1, 0, 5, 5, True, 1, _NOBODY),
    "HWM": (_H, _FOOT, 2, 1, 0, 6, 2, 2, False, 1, _ANYONE),
    "LC": (_L, _HORSE, 3, 4, 4, 2, 2, 2, False, 4, _ANYONE),
    "LBC": (_L, _HORSE, 3, 4, 4, 3, 2, 2, False, 4, _ANYONE),
    "MC": (_M, _HORSE, 3, 3, 3, 0, 3, 3, True, 3, _FOOT_HEAVY),
    "HC": (_H, _HORSE, 3, 2, 2, 0, 4, 4, True, 2, _FOOT_EL),
    "HCH": (_H, _CAR, 2, 2, 2, 0, 4, 3, True, 2, _FOOT_EL),
    "EL": (_H, _BEAST, 2, 2, 2, 0, 3, 3, True, 1, _NOBODY),
}

_TRAITS = {
    "MH": [Trait.PHALANX],
    "SMH": [Trait.PHALANX],
    "WA": [Trait.CHARGES, Trait.FIERCE, Trait.PURSUES, Trait.WOODSMEN],
    "HWM": [Trait.CUMBERSOME, Trait.LEFT_BEHIND],
    "HCH": [Trait.ARMOURED, Trait.NEVER_RALLIES],
    "EL": [
        Trait.MATCHES_DICE,
        Trait.TRAMPLES,
        Trait.THICK_HIDE,
        Trait.FRIGHTENS_HORSES,
        Trait.UNTAMED,
        Trait.RAMPAGES,
        Trait.NEVER_RALLIES,
    ],
}
_MATCHED_WITH = {"WA": 3, "HCH": 3, "EL": 3}


def _type(code: str) -> Troop:
    (name, emblem), traits = _NAMES[code], tuple(_TRAITS.get(code, ()))
    return Troop(code, code, name, emblem, *_FIGURES[code], traits, _MATCHED_WITH.get(code))


TROOPS = {code: _type(code) for code in _FIGURES}

_OTHER_NAMES = {
    "LB": ["light bow", "archers"],
    "LS": ["light sling", "slingers"],
    "AX": ["auxillia", "auxilla", "auxiliaries"],
    "MH": ["medium hoplites"],
    "SMH": ["Spartan medium hoplites"],
    "HWM": ["heavy war machines", "catapults"],
    "LBC": ["horse archers"],
    "HCH": ["chariots"],
}


def troop_names(troops: Mapping[str, Troop]) -> Names[str]:
    """Finds a code by what one army calls its troops, or else by a type's usual names."""
    own = {code: troop.name for code, troop in troops.items() if renamed(troop)}
    taken = set(map(fold, own.values()))

    def spellings(code: str) -> list[str]:
        if code not in own and fold(troops[code].name) in taken:
            return [code]
        usual = [TROOPS[code].name, *_OTHER_NAMES.get(code, [])] if code in TROOPS else []
        forms = [(name, name.removesuffix("s")) for name in usual]
        free = [name for both in forms if taken.isdisjoint(map(fold, both)) for name in both]
        return [troops[code].name, *free, code]

    return Names("type of unit", {code: spellings(code) for code in troops})


def renamed(troop: Troop) -> bool:
    return fold(troop.name) != fold(TROOPS[troop.type].name)


TROOP_NAMES = troop_names(TROOPS)
