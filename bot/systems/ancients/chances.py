"""Exact odds in words, for `/odds` and the panel."""

import re
from collections import defaultdict
from fractions import Fraction

from bot.systems.ancients import rolls
from bot.systems.ancients.words import Words, capital, dice, percent
from bot.table.menus import Suggestion
from bot.table.messages import counted, lines
from rules.ancients.combat import can_evade
from rules.ancients.events import Blow
from rules.ancients.faces import FACES, HITS, Face, Reading
from rules.ancients.hexes import INDEX, Hex, find_hex
from rules.ancients.movement import order_after, relocate, unit_moves
from rules.ancients.odds import Odds, odds
from rules.ancients.state import Position, Step
from rules.ancients.targets import attacks, shots, targets, targets_after
from rules.ancients.view import BattleView
from rules.core import Illegal, Unreadable
from rules.core.names import fold, quoted

Pair = tuple[Hex, Hex]

_MOST_LISTED = 10
_HOW_TO_ASK = "Name a unit's hex and its target's, such as “D7 E8”, or one hex for all its battles."


def clash(words: Words, position: Position, source: Hex, target: Hex) -> str:
    """Who battles whom."""
    verb = "shoot at" if odds(position, source, target).strike.blow is Blow.FIRE else "attack"
    return f"{capital(words.piece(position, source))} {verb} {words.piece(position, target)}"


def in_brief(words: Words, chance: Odds) -> str:
    """One roll in a few words."""
    rolled = words.dice(chance.strike.dice)
    if chance.strike.defender is None:
        return f"{rolled}: {percent(chance.leader_killed)} to kill him"
    destroys = f", {percent(chance.destroyed)} to destroy" if chance.destroyed else ""
    return f"{rolled}: {percent(chance.hit)} to hit{destroys}"


def with_reply(words: Words, position: Position, source: Hex, target: Hex) -> str:
    chance = odds(position, source, target)
    reply = f"; {dice(chance.reply.strike.count)} back" if chance.reply else ""
    return in_brief(words, chance) + reply


def in_full(words: Words, position: Position, source: Hex, target: Hex) -> str:
    chance = odds(position, source, target)
    parts = [f"**{clash(words, position, source, target)}** with {_roll(words, chance)}"]
    if chance.reply:
        parts.append(
            f"If they hold ({percent(chance.holds)}), they battle back with "
            + _roll(words, chance.reply)
        )
        if can_evade(position, source, target):
            evading = odds(position, source, target, evading=True)
            parts.append(f"They may evade instead. Then it is {in_brief(words, evading)}.")
    return lines(*parts)


def _roll(words: Words, chance: Odds) -> str:
    strike = chance.strike
    meanings = dict(zip(FACES, strike.scoring.meanings, strict=True))
    scoring = ", ".join(rolls.named(face) for face in FACES if meanings[face] in HITS)
    if strike.defender is None:
        kills = percent(chance.leader_killed)
        return f"{words.dice(strike.dice)}. Any {scoring} kills him: **{kills}**."
    by_hits: dict[int, Fraction] = defaultdict(Fraction)
    for (hits, _), share in chance.outcomes.items():
        by_hits[hits] += share
    results = [
        f"a hit **{percent(chance.hit)}**",
        f"a flag {percent(chance.flag)}",
        f"destroyed **{percent(chance.destroyed)}**",
    ]
    if strike.leader:
        results.append(f"{words.leader(strike.leader)} killed {percent(chance.leader_killed)}")
    spread = " · ".join(f"{hits}: {percent(share)}" for hits, share in by_hits.items())
    return lines(
        f"{words.dice(strike.dice)}, hitting on {scoring}{_caveats(chance, meanings)}.",
        f"- {capital(', '.join(results))}",
        f"- Hits {spread}",
    )


def _caveats(chance: Odds, meanings: dict[Face, Reading]) -> str:
    strike, limit = chance.strike, chance.strike.scoring.helmet_limit
    cancelled = len(strike.scoring.cancelled_swords)
    caveats = {
        "this army's swords never hit": meanings[Face.SWORD] is Reading.ARMY_SWORDS_MISS,
        f"the target cancels {counted(cancelled, 'sword')}": cancelled
        and meanings[Face.SWORD] in HITS,
        f"{counted(limit or 0, 'helmet')} at most": limit and meanings[Face.HELMET] in HITS,
        f"the wall saves on {strike.save_on}+": strike.save_on,
    }
    named = "; ".join(caveat for caveat, applies in caveats.items() if applies)
    return f" ({named})" if named else ""


def battles(view: BattleView) -> list[Pair]:
    """Every shot and attack that the pieces could make as they stand, the side to move's first."""
    sources = sorted(view.units, key=lambda at: (view.units[at].seat != view.active, INDEX[at]))
    sources.sort(key=lambda at: at not in view.orders)
    return [(at, target) for at in sources for target in _within_reach(view, at)]


def _within_reach(position: Position, at: Hex) -> list[Hex]:
    return [*attacks(position, at), *shots(position, at)]


def questions(words: Words, view: BattleView) -> list[Suggestion]:
    return [Suggestion(clash(words, view, *pair), " ".join(pair)) for pair in battles(view)]


def answer(words: Words, view: BattleView, question: str) -> str:
    named = [
        find_hex(word)
        for word in re.findall(r"[a-z] ?[0-9]+", re.sub(r"\b[a-z]{2,}\b", "", fold(question)))
    ]
    if not question.strip():
        return _what_matters(words, view)
    if len(named) == 1:
        pairs = [pair for pair in battles(view) if named[0] in pair]
        return (
            _listed(words, view, pairs) or f"No shot or attack to or from {named[0]} is open now."
        )
    if len(named) != 2:
        raise Unreadable(f"{quoted(question)} is not a battle. {_HOW_TO_ASK}")
    return _between(words, view, *named)


def _what_matters(words: Words, view: BattleView) -> str:
    if view.combat and view.decision and view.decision.kind == Step.DEFEND:
        return in_full(words, view, view.combat.attacker, view.combat.target)
    ordered = [(at, target) for at in view.orders for target in targets(view, at)]
    listed = _listed(words, view, ordered or battles(view))
    return listed or f"Nobody is within reach of an enemy yet. {_HOW_TO_ASK}"


def _listed(words: Words, view: BattleView, pairs: list[Pair]) -> str:
    if len(pairs) <= 1:
        return in_full(words, view, *pairs[0]) if pairs else ""
    more = f"And {len(pairs) - _MOST_LISTED} more. " if len(pairs) > _MOST_LISTED else ""
    return lines(
        *(
            f"- {clash(words, view, *pair)}, {with_reply(words, view, *pair)}"
            for pair in pairs[:_MOST_LISTED]
        ),
        f"-# {more}For one in full, ask `/odds {' '.join(pairs[0])}`.",
    )


def _between(words: Words, view: BattleView, source: Hex, target: Hex) -> str:
    """The odds from where a unit stands, or else after its best move."""
    if source not in view.units:
        raise Illegal(f"There is no unit at {source}. {_HOW_TO_ASK}")
    if view.holder(target) in (None, view.units[source].seat):
        raise Illegal(f"There is no enemy of {source} at {target}. {_HOW_TO_ASK}")
    if target in _within_reach(view, source):
        return in_full(words, view, source, target)
    position = view.copy_as(Position)
    if source not in view.orders:
        position.play = None
    moves = unit_moves(position, source)
    counts = {
        end: strike.count
        for end in moves
        if (strike := targets_after(position, source, end).get(target))
    }
    if not counts:
        raise Illegal(
            f"{source} cannot battle {target}, even after a move: it is too far off, out of sight,"
            " or on ground that the unit cannot attack. Pick a battle from the list."
        )
    end = max(counts, key=counts.__getitem__)
    position.orders[source] = order_after(position, source, moves[end])
    relocate(position, source, end)
    return lines(f"After a move from {source} to {end}:", in_full(words, position, end, target))
