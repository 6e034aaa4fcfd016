"""The odds of a shot or an attack, in a line or worked out in full."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from bot.systems.ancients import rolls
from bot.systems.ancients.words import Words, dice, hexes
from bot.table.wording import counted, joined, lines, tenths
from rules.ancients.advice.odds import Odds, may_evade, odds, odds_of
from rules.ancients.combat.combat import fight
from rules.ancients.combat.rampage import rampages, victims
from rules.ancients.combat.retreat import crushes, footing, left_behind
from rules.ancients.combat.strikes import strike
from rules.ancients.model.cards import Card
from rules.ancients.model.events import Blow
from rules.ancients.model.faces import FACES, HITS, Face, Reading
from rules.ancients.model.hexes import NEIGHBOURS, Hex
from rules.ancients.model.state import Fate, Position, Stage
from rules.ancients.view import BattleView
from rules.core.names import capital

_WORTH_A_MENTION = Fraction(1, 20)
_FATES = {Fate.KILLED: "killed", Fate.FLED: "flees the field"}


def clash(words: Words, position: Position, source: Hex, target: Hex) -> str:
    """Who battles whom."""
    verb = "attack" if target in NEIGHBOURS[source] else "shoot at"
    return f"{capital(words.piece(position, source))} {verb} {words.piece(position, target)}"


def in_brief(words: Words, chance: Odds) -> str:
    """One roll in a few words."""
    rolled, leader = words.dice(chance.strike.dice), chance.strike.leader
    if chance.strike.defender is None:
        return f"{rolled}: {tenths(chance.leader_killed)} to kill him"
    if not chance.strike.count:
        return "no dice"
    results = [f"{tenths(chance.hit)} to hit"]
    if chance.destroyed:
        results.append(f"{tenths(chance.destroyed)} to destroy")
    if leader and chance.leader_killed >= _WORTH_A_MENTION:
        results.append(f"{tenths(chance.leader_killed)} to kill {words.leader(leader)}")
    if chance.rampage:
        results.append(f"{tenths(chance.rampage)} of a rampage")
    seat = chance.strike.unit.seat
    if fatal := chance.havoc(lambda havoc: havoc.winners and seat not in havoc.winners):
        results.append(f"{tenths(fatal)} that it loses {words.side(seat)} the battle")
    return f"{rolled}: {', '.join(results)}"


def with_reply(words: Words, position: Position, source: Hex, target: Hex) -> str:
    """A battle in one line. A target that can evade is expected to."""
    stood = odds(position, source, target)
    back = f"{dice(stood.back.count)} back" if stood.back else ""
    if not _choosing(position, source, target):
        return joined("; ", in_brief(words, stood), back)
    evaded = in_brief(words, odds(position, source, target, evading=True))
    destroys = f"{tenths(stood.destroyed)} to destroy, " if stood.destroyed else ""
    return f"{evaded} if they evade; else {destroys}{back}"


def in_full(words: Words, view: BattleView, source: Hex, target: Hex, spread: bool = True) -> str:
    """With `spread`, the chance of each number of hits as well."""
    roll = partial(_roll, words, view, spread)
    heading, stood = f"**{clash(words, view, source, target)}**", odds(view, source, target)
    attack = f"{heading} with {roll(stood)}"
    if _choosing(view, source, target):
        evaded = odds(view, source, target, evading=True)
        attack = lines(
            f"{heading} with {roll(evaded)}",
            f"If they stand instead, it is {roll(stood)}",
        )
    reply = ""
    if stood.reply and stood.reply.strike.count and stood.holds:
        may = "may " if rampages(view, source) else ""
        reply = f"If they hold ({tenths(stood.holds)}), they {may}battle back with "
        reply += roll(stood.reply)
    return lines(attack, reply, _first_strike(words, view, source, target) if stood.back else "")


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
        + (f", and stop it {tenths(stops)} of the time." if stops else ".")
    )


def _roll(words: Words, position: Position, spread: bool, chance: Odds) -> str:
    planned, destroyed = chance.strike, chance.destroyed
    meanings = dict(zip(FACES, planned.scoring.meanings, strict=True))
    scoring = ", ".join(rolls.named(face) for face in FACES if meanings[face] in HITS)
    if planned.defender is None:
        return f"{words.dice(planned.dice)}. Any {scoring} kills him{_lone_leader(chance)}"
    by_hits: dict[int, Fraction] = defaultdict(Fraction)
    for (hits, _), share in chance.outcomes.items():
        by_hits[hits] += share
    leader = words.leader(planned.leader) if planned.leader else ""
    results = joined(
        ", ",
        f"a hit **{tenths(chance.hit)}**" if chance.hit else "",
        f"a flag {tenths(chance.flag)}" if chance.flag else "",
        f"destroyed **{tenths(destroyed)}**" if destroyed else "no chance to destroy them",
        f"{leader} killed {tenths(chance.leader_killed)}" if chance.leader_killed else "",
        f"{leader} flees the field {tenths(chance.leader_fled)}" if chance.leader_fled else "",
        _rampage(position, chance) if chance.rampage else "",
    )
    counts = " · ".join(f"{hits}: {tenths(share)}" for hits, share in by_hits.items())
    if planned.evading:
        how = f". They can evade, so expect to hit only on {scoring}"
        if left_behind(position, planned.target):
            how += "; if they live they are abandoned, for no banner"
    else:
        how = f", hitting on {scoring}{_caveats(position, chance, meanings)}"
    hits_line = f"- Hits {counts}" if spread else ""
    havoc = joined(", ", *_havoc(words, position, chance))
    return lines(
        f"{words.dice(planned.dice)}{how}.",
        f"- {capital(results)}",
        f"- By the rampage: {havoc}" if havoc else "",
        hits_line,
    )


def _havoc(words: Words, position: Position, chance: Odds) -> Iterator[str]:
    """Each harm that a rampage could do, the gravest first, with its chance before the roll."""
    ends, fates, losses = (defaultdict[str, Fraction](Fraction) for _ in range(3))
    for havoc, share in chance.havocs.items():
        if havoc.winners is not None:
            ends[f"{words.side(havoc.winners[0])} win" if havoc.winners else "a draw"] += share
        for name, fate in havoc.leaders:
            fates[f"{words.safe(name)} {_FATES[fate]}"] += share
        for at in havoc.destroyed:
            losses[f"{words.piece(position, at)} destroyed"] += share
    for harms in ends, fates, losses:
        for harm in sorted(harms, key=lambda harm: (-harms[harm], harm)):
            yield f"{harm} {tenths(harms[harm])}"


def _rampage(position: Position, chance: Odds) -> str:
    reached = hexes(victims(position, chance.strike.target))
    return f"a rampage {tenths(chance.rampage)}" + (f" (through {reached})" if reached else "")


def _lone_leader(chance: Odds) -> str:
    killed = f"**{tenths(chance.leader_killed)}**"
    if chance.leader_killed == 1:
        return f", and he has no way out: {killed}."
    way_out = ", now or as he slips past other units" if chance.leader_killed > chance.hit else ""
    flees = " If he lives, he flees the field." if chance.leader_fled else ""
    return f"{way_out}: {killed}.{flees}"


def _caveats(position: Position, chance: Odds, meanings: dict[Face, Reading]) -> str:
    planned, limit = chance.strike, chance.strike.scoring.helmet_limit
    cancelled = len(planned.scoring.cancelled_swords)
    steady, room = footing(position, planned.target)
    steady += planned.steadying
    pays = not room and planned.count > steady
    sword, helmet = meanings[Face.SWORD], meanings[Face.HELMET]
    payer = "those behind it" if crushes(position, planned.target, room) else "blocks"
    shies = planned.scoring.cancels_class
    named = joined(
        "; ",
        "each sword that hits is rolled again"
        if planned.scoring.tramples and sword in HITS
        else "",
        "horses shy, so the target cancels a hit by class" if shies else "",
        "each flag drives horses a hex farther" if planned.shying and not shies else "",
        "this army's swords never hit" if sword is Reading.ARMY_SWORDS_MISS else "",
        f"the target cancels {counted(cancelled, 'sword')}" if cancelled and sword in HITS else "",
        f"{counted(limit, 'helmet')} at most" if limit and helmet in HITS else "",
        f"the wall saves on {planned.save_on}+" if planned.save_on else "",
        f"the target may ignore up to {counted(steady, 'flag')}" if steady else "",
        f"{'it' if steady else 'the target'} has no retreat, so flags cost {payer}" if pays else "",
    )
    return f" ({named})" if named else ""
