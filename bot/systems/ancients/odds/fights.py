"""Exact odds in words, for `/odds` and the panel."""

import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from bot.systems.ancients import rolls
from bot.systems.ancients.words import Words, capital, dice, percent
from bot.table.menus import Suggestion
from bot.table.wording import counted, lines
from rules.ancients.advice.approaches import Opening, When, declared, opening
from rules.ancients.advice.odds import Odds, may_evade, odds, odds_of
from rules.ancients.combat.combat import fight
from rules.ancients.combat.retreat import footing
from rules.ancients.combat.strikes import strike
from rules.ancients.combat.targets import attacks, shots
from rules.ancients.model.cards import Card
from rules.ancients.model.events import Blow
from rules.ancients.model.faces import FACES, HITS, Face, Reading
from rules.ancients.model.hexes import INDEX, NEIGHBOURS, Hex, find_hex
from rules.ancients.model.state import Position, Stage
from rules.ancients.view import BattleView
from rules.core import Illegal, Unreadable
from rules.core.names import fold, quoted

_WORTH_A_MENTION = Fraction(1, 20)
_MOST_LISTED = 10
_HOW_TO_ASK = "Name a unit's hex and its target's, such as “D7 E8”, or one hex for all its battles."


def clash(words: Words, position: Position, source: Hex, target: Hex) -> str:
    """Who battles whom."""
    verb = "attack" if target in NEIGHBOURS[source] else "shoot at"
    return f"{capital(words.piece(position, source))} {verb} {words.piece(position, target)}"


def in_brief(words: Words, chance: Odds) -> str:
    """One roll in a few words."""
    rolled, leader = words.dice(chance.strike.dice), chance.strike.leader
    if chance.strike.defender is None:
        return f"{rolled}: {percent(chance.leader_killed)} to kill him"
    if not chance.strike.count:
        return "no dice"
    results = [f"{percent(chance.hit)} to hit"]
    if chance.destroyed:
        results.append(f"{percent(chance.destroyed)} to destroy")
    if leader and chance.leader_killed >= _WORTH_A_MENTION:
        results.append(f"{percent(chance.leader_killed)} to kill {words.leader(leader)}")
    return f"{rolled}: {', '.join(results)}"


def with_reply(words: Words, position: Position, source: Hex, target: Hex) -> str:
    """A battle in one line. A target that can evade is expected to."""
    stood = odds(position, source, target)
    back = f"{dice(stood.reply.strike.count)} back" if stood.reply else ""
    if not _choosing(position, source, target):
        return "; ".join(filter(None, [in_brief(words, stood), back]))
    evaded = in_brief(words, odds(position, source, target, evading=True))
    destroys = f"{percent(stood.destroyed)} to destroy, " if stood.destroyed else ""
    return f"{evaded} if they evade; else {destroys}{back}"


def in_full(words: Words, view: BattleView, source: Hex, target: Hex) -> str:
    heading, stood = f"**{clash(words, view, source, target)}**", odds(view, source, target)
    attack = f"{heading} with {_roll(words, view, stood)}"
    if _choosing(view, source, target):
        evaded = odds(view, source, target, evading=True)
        attack = lines(
            f"{heading} with {_roll(words, view, evaded)}",
            f"If they stand instead, it is {_roll(words, view, stood)}",
        )
    reply = ""
    if stood.reply and stood.reply.strike.count and stood.holds:
        reply = f"If they hold ({percent(stood.holds)}), they battle back with "
        reply += _roll(words, view, stood.reply)
    return lines(attack, reply, _first_strike(words, view, source, target) if stood.reply else "")


def _choosing(position: Position, source: Hex, target: Hex) -> bool:
    """Whether the target could evade, and has not yet chosen to stand."""
    rolling = any(task.stage is Stage.ATTACK for task in position.stack)
    answered = rolling and fight(position)[:2] == (source, target)
    return not answered and may_evade(position, source, target)


def _first_strike(words: Words, view: BattleView, source: Hex, target: Hex) -> str:
    """Said whenever the card could be in the defender's hand, so it tells nothing of that hand."""
    seat = view.units[target].seat
    first = strike(view, Blow.FIRST_STRIKE, target, source)
    if not first.count or not view.may_hold(seat, Card.FIRST_STRIKE):
        return ""
    stops = 1 - odds_of(view, first).holds
    holder = "You hold" if seat == view.seat else f"{words.side(seat)} may hold"
    return (
        f"-# {holder} First Strike. It would roll before the attack, in place of the battle back"
        + (f", and stop it {percent(stops)} of the time." if stops else ".")
    )


def _roll(words: Words, position: Position, chance: Odds) -> str:
    planned = chance.strike
    meanings = dict(zip(FACES, planned.scoring.meanings, strict=True))
    scoring = ", ".join(rolls.named(face) for face in FACES if meanings[face] in HITS)
    if planned.defender is None:
        return f"{words.dice(planned.dice)}. Any {scoring} kills him{_lone_leader(chance)}"
    by_hits: dict[int, Fraction] = defaultdict(Fraction)
    for (hits, _), share in chance.outcomes.items():
        by_hits[hits] += share
    leader = words.leader(planned.leader) if planned.leader else ""
    results = {
        f"a hit **{percent(chance.hit)}**": chance.hit,
        f"a flag {percent(chance.flag)}": chance.flag,
        f"destroyed **{percent(chance.destroyed)}**": chance.destroyed,
        "no chance to destroy them": not chance.destroyed,
        f"{leader} killed {percent(chance.leader_killed)}": chance.leader_killed,
        f"{leader} flees the field {percent(chance.leader_fled)}": chance.leader_fled,
    }
    spread = " · ".join(f"{hits}: {percent(share)}" for hits, share in by_hits.items())
    if planned.evading:
        how = f". They can evade, so expect to hit only on {scoring}"
    else:
        how = f", hitting on {scoring}{_caveats(position, chance, meanings)}"
    return lines(
        f"{words.dice(planned.dice)}{how}.",
        f"- {capital(', '.join(result for result, possible in results.items() if possible))}",
        f"- Hits {spread}",
    )


def _lone_leader(chance: Odds) -> str:
    killed = f"**{percent(chance.leader_killed)}**"
    if chance.leader_killed == 1:
        return f", and he has no way out: {killed}."
    way_out = ", now or as he slips past other units" if chance.leader_killed > chance.hit else ""
    flees = " If he lives, he flees the field." if chance.leader_fled else ""
    return f"{way_out}: {killed}.{flees}"


def _caveats(position: Position, chance: Odds, meanings: dict[Face, Reading]) -> str:
    planned, limit = chance.strike, chance.strike.scoring.helmet_limit
    cancelled = len(planned.scoring.cancelled_swords)
    steady, room = footing(position, planned.target)
    steady += planned.sheltered
    caveats = {
        "this army's swords never hit": meanings[Face.SWORD] is Reading.ARMY_SWORDS_MISS,
        f"the target cancels {counted(cancelled, 'sword')}": cancelled
        and meanings[Face.SWORD] in HITS,
        f"{counted(limit or 0, 'helmet')} at most": limit and meanings[Face.HELMET] in HITS,
        f"the wall saves on {planned.save_on}+": planned.save_on,
        f"the target may ignore up to {counted(steady, 'flag')}": steady,
        "it has no retreat, so flags cost blocks": not room and planned.count > steady,
    }
    named = "; ".join(caveat for caveat, applies in caveats.items() if applies)
    return f" ({named})" if named else ""


def _pairs(view: BattleView) -> list[tuple[Hex, Hex]]:
    """Every shot and attack that the pieces could make as they stand, the side to move's first."""
    sources = sorted(view.units, key=lambda at: (view.units[at].seat != view.active, INDEX[at]))
    sources.sort(key=lambda at: at not in view.orders)
    return [(at, target) for at in sources for target in (*attacks(view, at), *shots(view, at))]


def questions(words: Words, view: BattleView) -> list[Suggestion]:
    return [Suggestion.of(" ".join(pair), clash(words, view, *pair)) for pair in _pairs(view)]


def answer(words: Words, view: BattleView, question: str) -> str:
    """The same for everyone: it may be shown in public, so it ignores the asker's own cards."""
    view = replace(view, seat=None, hand=())
    named = [
        find_hex(word)
        for word in re.findall(r"[a-z] ?[0-9]+", re.sub(r"\b[a-z]{2,}\b", "", fold(question)))
    ]
    if not question.strip():
        return _what_matters(words, view)
    if len(named) == 1:
        found = [each for each in _openings(view) if named[0] in (each.start, each.target)]
        return (
            _listed(words, view, found) or f"No shot or attack to or from {named[0]} is open now."
        )
    if len(named) != 2:
        raise Unreadable(f"{quoted(question)} is not a battle. {_HOW_TO_ASK}")
    return _between(words, view, *named)


def _openings(view: BattleView) -> list[Opening]:
    return [found for pair in _pairs(view) if (found := opening(view, *pair))]


def _what_matters(words: Words, view: BattleView) -> str:
    if pair := declared(view):
        return in_full(words, view, *pair)
    found = _openings(view)
    this_turn = [each for each in found if each.when is not When.LATER]
    listed = _listed(words, view, this_turn or found)
    return listed or f"Nobody can battle from where he stands. {_HOW_TO_ASK}"


def _listed(words: Words, view: BattleView, found: list[Opening]) -> str:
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
    if found := opening(view, source, target):
        return _one(words, view, found)
    raise Illegal(
        f"{source} cannot battle {target}, even after a move: it is too far off, out of sight,"
        " or on ground that the unit cannot attack. Pick a battle from the list."
    )


def _one(words: Words, view: BattleView, found: Opening) -> str:
    how = _how(view, found)
    told = in_full(words, found.view, found.source, found.target)
    return lines(f"{how[0].upper()}{how[1:]}:" if how else "", told)


def _how(view: BattleView, found: Opening) -> str:
    """What must happen first."""
    if found.when is When.AFTER_ADVANCE:
        return f"as a bonus attack, after an advance to {found.source}"
    own_turn = view.play and view.play.seat == view.units[found.start].seat
    conditions = {
        "if ordered": found.when is When.IF_ORDERED,
        "in a later turn": found.when is When.LATER and own_turn,
        f"after a move from {found.start} to {found.source}": found.start != found.source,
    }
    return ", ".join(condition for condition, holds in conditions.items() if holds)
