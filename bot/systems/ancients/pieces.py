"""Reading the pieces that a player names: by hex, by a leader's name, or by a group's."""

import re
from collections import defaultdict

from bot.systems.ancients.words import hexes
from bot.systems.shortcuts import unremarked
from rules.ancients.model.actions import LEADER
from rules.ancients.model.hexes import Hex, find_hex
from rules.ancients.model.state import Piece
from rules.ancients.view import BattleView
from rules.core import Unreadable
from rules.core.names import fold, quoted
from rules.core.refusals import Ambiguous

_TAKEN = re.compile(rf"|[a-z] ?[0-9]*|and|{LEADER}")
"""Names that would hide a hex or a joining word."""


def read_pieces(view: BattleView, text: str) -> list[Piece]:
    """The pieces in "D7, d8 leader, Leonidas, Sacred Band"."""
    words = _as_hexes(view, fold(unremarked(text)))
    pieces: list[Piece] = []
    for word in re.findall(r"\b[a-z] [0-9]+|[a-z][0-9]+|\S+", words):
        if word == LEADER and pieces:
            pieces[-1] = pieces[-1]._replace(leader=True)
        elif word != "and":
            at = find_hex(word)
            pieces.append(Piece(at, at in view.leaders and at not in view.units))
    if not pieces:
        raise Unreadable("Name a piece by its hex, such as D7.")
    return pieces


def read_piece(view: BattleView, text: str) -> Piece:
    piece, *others = read_pieces(view, text)
    if others:
        raise Unreadable(f"{quoted(text)} names several pieces. Give one at a time.")
    return piece


def _as_hexes(view: BattleView, words: str) -> str:
    """Put its hex for each name. A group of several units needs one after it: "archers F8"."""
    leaders = {fold(leader.name): at for at, leader in view.leaders.items()}
    groups: dict[str, list[Hex]] = defaultdict(list)
    for at, unit in view.units.items():
        groups[fold(view.troop(unit).name)].append(at)

    def place(match: re.Match[str]) -> str:
        name, after = match[1], match[2] or ""
        if name in leaders:
            return f"{leaders[name].lower()} {LEADER}{after}"
        if after.strip().upper() in groups[name]:
            return after
        if groups[name][1:]:
            raise Ambiguous(f"{quoted(name)} could be {hexes(groups[name], 'or')}. Give its hex.")
        return groups[name][0].lower() + after

    # The longest first, since a group may be named after a leader.
    names = sorted((n for n in {*leaders, *groups} if not _TAKEN.fullmatch(n)), key=len)[::-1]
    pattern = rf"\b({'|'.join(map(re.escape, names))})\b( [a-z][0-9]+\b)?"
    return re.sub(pattern, place, words) if names else words
