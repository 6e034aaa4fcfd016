"""`/odds`: the battle at hand, or those that a piece could fight."""

import re
from dataclasses import replace

from bot.systems.ancients.odds.fights import clash, in_full, with_reply
from bot.systems.ancients.words import Words
from bot.table.menus import Suggestion
from bot.table.wording import joined, lines
from rules.ancients.advice.approaches import Approach, When, approach, declared
from rules.ancients.combat.targets import attacks, shots
from rules.ancients.model.hexes import INDEX, Hex, find_hex
from rules.ancients.view import BattleView
from rules.core import Illegal, Unreadable
from rules.core.names import capital, fold, quoted

_MOST_LISTED = 10
_HOW_TO_ASK = "Name a unit's hex and its target's, such as “D7 E8”, or one hex for all its battles."


def answer(view: BattleView, question: str) -> str:
    """The same for everyone: it may be shown in public, so it ignores the asker's own cards."""
    words, view = Words(view.scenario), replace(view, seat=None, hand=())
    named = [
        find_hex(word)
        for word in re.findall(r"[a-z] ?[0-9]+", re.sub(r"\b[a-z]{2,}\b", "", fold(question)))
    ]
    if not question.strip():
        return _what_matters(words, view)
    if len(named) == 1:
        found = [each for each in _approaches(view) if named[0] in (each.start, each.target)]
        return (
            _listed(words, view, found) or f"No shot or attack to or from {named[0]} is open now."
        )
    if len(named) != 2:
        raise Unreadable(f"{quoted(question)} is not a battle. {_HOW_TO_ASK}")
    return _between(words, view, *named)


def questions(view: BattleView) -> list[Suggestion]:
    words = Words(view.scenario, markdown=False)
    return [Suggestion.of(" ".join(pair), clash(words, view, *pair)) for pair in _pairs(view)]


def _pairs(view: BattleView) -> list[tuple[Hex, Hex]]:
    """Every shot and attack that the pieces could make as they stand, the side to move's first."""
    sources = sorted(view.units, key=lambda at: (view.units[at].seat != view.active, INDEX[at]))
    sources.sort(key=lambda at: at not in view.orders)
    return [(at, target) for at in sources for target in (*attacks(view, at), *shots(view, at))]


def _approaches(view: BattleView) -> list[Approach]:
    return [found for pair in _pairs(view) if (found := approach(view, *pair))]


def _what_matters(words: Words, view: BattleView) -> str:
    if pair := declared(view):
        return in_full(words, view, *pair)
    found = _approaches(view)
    this_turn = [each for each in found if each.when is not When.LATER]
    listed = _listed(words, view, this_turn or found)
    return listed or f"Nobody can battle from where he stands. {_HOW_TO_ASK}"


def _listed(words: Words, view: BattleView, found: list[Approach]) -> str:
    if len(found) <= 1:
        return _one(words, view, found[0]) if found else ""
    more = f"And {len(found) - _MOST_LISTED} more. " if len(found) > _MOST_LISTED else ""
    return lines(
        *(
            f"- {clash(words, each.view, each.source, each.target)}"
            + (f" ({how})" if (how := _how(view, each)) else "")
            + f", {with_reply(words, each.view, each.source, each.target)}"
            for each in found[:_MOST_LISTED]
        ),
        f"-# {more}For one in full, ask `/odds {found[0].start} {found[0].target}`.",
    )


def _between(words: Words, view: BattleView, source: Hex, target: Hex) -> str:
    if source not in view.units:
        raise Illegal(f"There is no unit at {source}. {_HOW_TO_ASK}")
    if view.holder(target) in (None, view.units[source].seat):
        raise Illegal(f"There is no enemy of {source} at {target}. {_HOW_TO_ASK}")
    if found := approach(view, source, target):
        return _one(words, view, found)
    raise Illegal(
        f"{source} cannot battle {target}, even after a move: it is too far off, out of sight,"
        " or on ground that the unit cannot attack. Pick a battle from the list."
    )


def _one(words: Words, view: BattleView, found: Approach) -> str:
    how = _how(view, found)
    told = in_full(words, found.view, found.source, found.target)
    return lines(f"{capital(how)}:" if how else "", told)


def _how(view: BattleView, found: Approach) -> str:
    """What must happen first."""
    if found.when is When.AFTER_ADVANCE:
        return f"as a bonus attack, after an advance to {found.source}"
    own_turn = view.play and view.play.seat == view.units[found.start].seat
    return joined(
        ", ",
        "if ordered" if found.when is When.IF_ORDERED else "",
        "in a later turn" if found.when is When.LATER and own_turn else "",
        f"after a move from {found.start} to {found.source}" if found.start != found.source else "",
    )
