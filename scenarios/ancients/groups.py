"""From a side's [[sides.troops]] to its army's troops."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from rules.ancients.model.roster import TROOPS, renamed
from rules.ancients.model.troops import Elite, Trait, Troop
from rules.core.names import fold
from scenarios.ancients.schema import TroopSection
from scenarios.mistakes import Place, ScenarioError


def usual_troops(hoplites: bool) -> dict[str, Troop]:
    """Every type, since a GM may add any. With no `hoplites` rule they are ordinary foot."""
    return {
        code: replace(
            troop, traits=tuple(t for t in troop.traits if hoplites or t != Trait.PHALANX)
        )
        for code, troop in TROOPS.items()
    }


def groups(sections: Sequence[TroopSection], usual: dict[str, Troop], place: Place) -> list[Troop]:
    """A troop for each section. A type that is listed again is a group of its own (CX-OPT-1)."""
    troops = [_troop(each, usual[each.type], (*place, n)) for n, each in enumerate(sections)]
    for number, troop in enumerate(troops):
        alike = [n for n, other in enumerate(troops) if other.type == troop.type]
        # The type's own code goes to the list that keeps its name, or else to the first.
        rank = sorted(alike, key=lambda n: renamed(troops[n])).index(number)
        if rank:
            others = [fold(other.name) for n, other in enumerate(troops) if n != number]
            if fold(troop.name) in others:
                raise ScenarioError(
                    f"This side already lists {troop.name}. Give all their hexes in one list, or"
                    ' give this group a name of its own: name = "Guards".',
                    (*place, number, _named_by(sections[number])),
                )
            troops[number] = replace(troop, code=f"{troop.type}-{ascii_lowercase[rank]}")
    return troops


def _named_by(section: TroopSection) -> str:
    return "name" if section.name else "group" if section.group else "type"


def _troop(section: TroopSection, usual: Troop, place: Place) -> Troop:
    if section.range == 1:
        raise ScenarioError("A range is 2 or more, or 0 for no missiles.", (*place, "range"))
    changes = section.model_dump(exclude={"type", "hexes", "reserves"}, exclude_none=True)
    group = changes.pop("group", None)
    if group and fold(changes.setdefault("name", group)) != fold(group):
        raise ScenarioError("A group has one name. Give name or group alone.", (*place, "group"))
    for key in ("attack_dice", "battle_back_dice"):
        if key in changes and Trait.MATCHES_DICE in usual.traits:
            raise ScenarioError(
                "Elephants roll their opponent's dice. Leave it out.", (*place, key)
            )
    if section.elite.helmets_hit and Trait.UNTAMED in usual.traits:
        raise ScenarioError(
            "Elephants never hit with helmets. Give them ignore_flags alone.", (*place, "elite")
        )
    elite = Elite(**changes.pop("elite"))
    return replace(usual, elite=elite, **changes)
