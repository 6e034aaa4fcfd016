"""What makes a game rated, and who in it is neutral."""

import hashlib

from bot.store.records import Chair, Table
from bot.table.core import seats, settings
from rules.core import HouseRule, Refusal

NEEDS_PEOPLE = (
    "A rated game needs a different person on every side. The GM can make this one casual with"
    " /game settings rated no."
)

# In the lobby


def is_wanted(table: Table) -> bool:
    return settings.chosen(table, settings.RATED) == "yes"


def obstacle(table: Table) -> str:
    """Why a full lobby cannot begin as the rated game that it is meant to be."""
    if not is_wanted(table):
        return ""
    if len(table.players) < len(table.chairs):
        return NEEDS_PEOPLE
    if table.fixed_faces:
        return "A rated game cannot begin with fixed dice. The GM clears them with /gm next none."
    return ""


def _terms(table: Table) -> str:
    def taker(chair: Chair) -> int | None:
        return chair.user or seats.guest(table, chair)

    terms = sorted(table.settings.items()), table.gms, [taker(chair) for chair in table.chairs]
    return hashlib.sha256(f"{table.key} {terms}".encode()).hexdigest()[:12]


def accept(table: Table, user: int) -> bool:
    """Note that he knows a rated lobby's settings, GMs and players. False if that is no news."""
    member = table.member(user)
    if member is None or not is_wanted(table) or member.accepted == _terms(table):
        return False
    member.accepted = _terms(table)
    return True


def yet_to_accept(table: Table) -> list[int]:
    """Nobody is put into a rated game on terms that he has not seen."""
    accepted = {member.user for member in table.members if member.accepted == _terms(table)}
    return [user for user in table.players if user not in accepted] if is_wanted(table) else []


def may_begin(table: Table) -> bool:
    empty = any(chair.empty for chair in table.chairs)
    return not (empty or obstacle(table) or yet_to_accept(table))


def enter_players(table: Table) -> None:
    """Begin a game as rated. No player has more of a say in it than another."""
    table.settings[settings.HINTS.key] = "off"  # for its export
    shared = not table.gms or any(is_interested(table, gm) for gm in table.gms)
    for chair in table.chairs:
        assert chair.user is not None
        chair.entrant = seats.place_of(table, chair.user)
        entrant = table.members[chair.entrant]
        entrant.interested, entrant.accepted = True, ""
        entrant.gm |= shared


def require_changeable(table: Table, setting: HouseRule) -> None:
    if setting is settings.RATED and table.head:
        raise Refusal("Whether a game is rated is settled in its lobby, and this one has begun.")
    if setting is settings.HINTS and is_wanted(table):
        raise Refusal("A rated game has no hints.")


# In play


def is_interested(table: Table, user: int) -> bool:
    """Whether he has anything to gain by the result."""
    member = table.member(user)
    return user in table.players or bool(member and (member.interested or member.held))


def neutral_gms(table: Table) -> list[int]:
    return [gm for gm in table.gms if not is_interested(table, gm)]


def has_a_free_hand(table: Table, user: int) -> bool:
    """Whether someone with a GM's rights may use them alone."""
    if not table.rated or user in neutral_gms(table):
        return True
    # A player who has been forgotten could come back as a stranger who manages the server.
    entrants = (table.members[c.entrant] for c in table.chairs if c.entrant is not None)
    return not is_interested(table, user) and all(each.user is not None for each in entrants)
