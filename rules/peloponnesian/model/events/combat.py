"""Battles, sieges and going home."""

from rules.core import Event, Modifier, Roll
from rules.peloponnesian.model.terms import BattleCause, BattleKind, Fighter, Repulse
from rules.peloponnesian.model.troops import Troops


class LotDrawn(Event):
    """The next battle or siege was picked from `choices` of equal rank."""

    rule = "PW-CMB-3"
    what: str
    space: str
    choices: int
    roll: Roll


class BattleFought(Event):
    """`winner` indexes `sides`, and is None in a draw. `landing`: a land battle follows."""

    rule = "PW-BAT-3"
    headline = True
    site: str
    kind: BattleKind
    cause: BattleCause
    sides: tuple[Fighter, Fighter]
    winner: int | None
    margin: int
    landing: bool


class NullBattle(Event):
    """Ships met land SPs and could not fight. `leaving` must quit a shared space."""

    rule = "PW-BAT-2"
    site: str
    powers: tuple[str, ...]
    leaving: tuple[str, ...]


class HostagesTaken(Event):
    """`until` is the turn at whose end they are freed, or None for never."""

    rule = "PW-HOS-1"
    holder: str
    giver: str
    until: int | None


class HostagesFreed(Event):
    rule = "PW-SC-6"
    holder: str
    giver: str


class SiegeLaid(Event):
    rule = "PW-SGE-2"
    space: str
    power: str
    leader: str
    troops: Troops
    defender: str | None
    garrison: Troops
    long_walls: bool


class SiegeLifted(Event):
    """`army_gone` is false if the fortress came over to the besieger instead."""

    rule = "PW-SGE-4"
    space: str
    power: str
    army_gone: bool


class SiegeResolved(Event):
    """The fortress fell if there is no `repulse`."""

    rule = "PW-SGE-7"
    headline = True
    space: str
    power: str
    leader: str
    defender: str | None
    roll: Roll | None
    modifiers: tuple[Modifier, ...]
    needs: int
    repulse: Repulse | None


class HomeRolled(Event):
    """`garrison` is what remains in the space: the whole Army if it `stays`."""

    rule = "PW-HOME-2"
    power: str
    leader: str
    space: str
    roll: Roll
    modifiers: tuple[Modifier, ...]
    needs: int
    stays: bool
    garrison: Troops


class TroopsReturned(Event):
    rule = "PW-HOME-7"
    power: str
    space: str
    troops: Troops
