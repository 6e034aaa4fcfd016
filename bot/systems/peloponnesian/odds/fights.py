"""The odds of a siege, a battle or an interception, in a line or worked out in full."""

from collections.abc import Iterable, Sequence

from bot.systems.peloponnesian.words import Words, additions, needed, strength
from bot.systems.words import at_least, exactly, percent
from bot.table.wording import bullets, counted, dotted, lines, sentences
from rules.core.names import capital, listing
from rules.peloponnesian.advice.forecast import SiegeOdds, outlook
from rules.peloponnesian.advice.odds import (
    BattleOdds,
    InterceptionOdds,
    battle_odds,
    interception_odds,
)
from rules.peloponnesian.advice.reach import may_operate
from rules.peloponnesian.combat.siege import must_besiege
from rules.peloponnesian.combat.strength import Side, expedition_stack, troops_of
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.terms import BattleKind, Repulse, Segment
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.operations.gathering import depots
from rules.peloponnesian.operations.interception import INTERCEPTION
from rules.peloponnesian.operations.operations import objectives
from rules.peloponnesian.operations.reinforcements import summons
from rules.peloponnesian.operations.routes import ways
from rules.peloponnesian.position.zones import Threat
from rules.peloponnesian.view import WarView

BEFORE_COMBAT = (Segment.OPERATIONS, Segment.REGROUPING, Segment.INVESTMENT)
_MOST_NAMED = 4
NO_SIEGE = (
    "No siege is possible, so even a win would not take the fortress. A siege needs a leader, and"
    " defenders who have none and are outnumbered by 5."
)


def why_it_holds(words: Words, repulse: Repulse) -> str:
    """A reason that needs no roll."""
    walls = words.scenario.long_walls
    if walls and repulse is Repulse.LONG_WALLS:
        return f"the Long Walls feed it while its side holds {words.place(walls.port)}"
    return "it has more ships than the besiegers"


def siege_in_full(war: War, odds: SiegeOdds) -> str:
    words = Words(war.scenario)
    siege = f"🏛️ **Siege of {words.place(odds.space)}**, by {words.leader(odds.leader)}"
    if odds.repulse:
        return f"{siege}: **0%**, as {why_it_holds(words, odds.repulse)}."
    die = needed(odds.check)
    working = f"{die}, **{exactly(odds.chance)}**."
    if not odds.exact:
        least = at_least(odds.chance)
        working = sentences(
            least and f"**{least}** in all.",
            f"{'The' if least else 'the'} battles before it are too many to count out.",
            f"If he comes through them, {die}.",
        )
    elif not odds.stands:
        working = "**0%**, as he cannot come through the fighting before it."
    elif odds.chance != odds.check.chance:
        working = (
            f"**{exactly(odds.chance)}** in all. He must come through the fighting first"
            f" ({percent(odds.stands)}), and then {die}."
        )
    relief = could_relieve(war, odds.space, odds.power)
    return lines(f"{siege}: {working}", relief and f"-# {relief}")


def could_relieve(war: War, space: str, besieger: str) -> str:
    """The enemy forces that may yet march this turn, the nearest first."""
    words, sources = Words(war.scenario), []
    for enemy in war.order:
        if war.hostile(besieger, enemy) and may_operate(war, enemy):
            if space not in objectives(war, enemy):
                continue
            roads = ways(war, Operation(enemy, space), Troops(hoplites=1)).distances(space)
            bases = [base for base in depots(war, enemy) if base != space]
            bases.sort(key=lambda base: roads.get(base, len(roads)))
            places = [*map(words.place, bases[:3]), *(["elsewhere"] if bases[3:] else [])]
            aid = [f"fresh troops from {listing(places, 'or')}"] if bases else []
            aid += (f"the army of {words.leader(a.args[0])}" for a in summons(war, enemy)[:1])
            sources += [f"{words.power(enemy)} can still bring {', or '.join(aid)}"] if aid else []
    if not sources:
        return ""
    walls = war.scenario.long_walls
    if walls and space in (walls.city, walls.port):
        return f"That can change: {'; '.join(sources)}."
    return (
        f"That can change: {'; '.join(sources)}. A leader with one unit in {words.place(space)}"
        " turns the siege into a battle."
    )


def standoff(war: War, space: str, leaving: Sequence[str]) -> str:
    """What comes of ships facing land troops."""
    words, place = Words(war.scenario), Words(war.scenario).place(space)
    stays = next((power for power in war.forces.get(space, ()) if power not in leaving), None)
    fate = ""
    if stays and war.controller(space) not in war.friends(stays):
        taken = f"**{words.subject(stays)} takes {words.place_of(space, stays)}.**"
        fate = f"{place} is not taken." if must_besiege(war, space, stays) else taken
    whose = listing(map(words.adjective, leaving))
    return sentences(
        f"At {place} ships and land troops cannot fight, so the {whose} force goes home.", fate
    )


def _name(words: Words, side: Side) -> str:
    return words.powers(stack.power for stack in side)


def battle_in_full(words: Words, odds: BattleOdds) -> str:
    def prospects(index: int) -> str:
        side = odds.sides[index]
        base = f" at {words.place(side[0].space)}" if side[0].space != odds.site else ""
        wins = f"{'Win' if side[1:] else 'Wins'} **{exactly(odds.wins[index])}**"
        outcome = wins if odds.wins[index] else "**Cannot win**"
        return (
            f"{capital(_name(words, side))}{base}, {strength(troops_of(side))}:"
            f" a die{additions(odds.modifiers[index])}. {outcome}."
        )

    notes = sentences(
        f"A draw, {exactly(odds.draw)}, sends both home." if odds.draw else "",
        f"The odds allow for a landing ({percent(odds.landing)})." if odds.landing else "",
        f"The odds allow for the leader whom {words.power(odds.rallies)} would draw."
        if odds.rallies
        else "",
    )
    kind = "Sea battle" if odds.kind is BattleKind.NAVAL else "Battle"
    return lines(
        f"⚔️ **{kind} at {words.place(odds.site)}**",
        bullets(map(prospects, (0, 1))),
        notes and f"-# {notes}",
    )


def awaiting(view: WarView, space: str, power: str) -> str:
    """In a sentence, the fights that a Force faces if nobody moves again."""
    if view.segment not in BEFORE_COMBAT or view.verdict:
        return ""
    words, ahead = Words(view.scenario), outlook(view.war, space)
    fights = []
    for battle in ahead.battles:
        ours = battle.side_of(power)
        if any(stack[:2] == (power, space) for stack in battle.sides[ours]):
            base = battle.sides[1 - ours][0].space
            foe = f" with the force at {words.place(base)}" if base != space else ""
            wins = battle.wins[ours]
            fights.append(f"a battle{foe} ({f'{percent(wins)} to win' if wins else 'hopeless'})")
    if fights[_MOST_NAMED:]:
        others = len(fights[_MOST_NAMED:]) + ahead.more_battles
        fights[_MOST_NAMED:] = [counted(others, "more battle")]
    relief = ""
    if siege := next((s for s in ahead.sieges if (s.space, s.power) == (space, power)), None):
        fights.append(f"a siege ({_siege_in_brief(words, siege)})")
        relief = could_relieve(view.war, space, power) if siege.chance else ""
    elif view.war.troops(space, power) and must_besiege(view.war, space, power):
        fights.append(f"a march home, for it cannot besiege {words.place(space)}")
    if not fights:
        return ""
    return sentences(f"As things stand, {words.power(power)} faces {listing(fights)}.", relief)


def _siege_in_brief(words: Words, siege: SiegeOdds) -> str:
    if siege.repulse:
        return f"hopeless: {why_it_holds(words, siege.repulse)}"
    if not siege.exact:
        return at_least(siege.chance) or "after too many battles to count out"
    if not siege.chance:
        return "hopeless, after the fighting before it"
    after = ", counting the fighting before it" if siege.stands < 1 else ""
    return f"{percent(siege.chance)} to succeed{after}"


def odds_against(view: WarView, threat: Threat) -> InterceptionOdds:
    """For the march under way."""
    return interception_odds(view.war, expedition_stack(view.war.expedition), threat)


def interception_brief(odds: InterceptionOdds) -> str:
    """In plain text, for the interceptor."""
    return dotted(
        f"{percent(odds.stopped)} to stop him" if odds.stopped else "Cannot stop him",
        f"{percent(odds.routed)} that you are routed" if odds.routed else "no risk of a rout",
        strength(odds.threat.troops),
    )


def interception_lines(words: Words, tries: Iterable[InterceptionOdds]) -> list[str]:
    """A line for each Force, with all the spaces in which its odds are the same."""
    spaces: dict[tuple[str, str], list[str]] = {}
    for odds in tries:
        threat = odds.threat
        battle = f", battle {percent(odds.battle)}" if odds.battle else ""
        routed = f", interceptor routed {percent(odds.routed)}" if odds.routed else ""
        force = f"{words.place(threat.base)} ({strength(threat.troops)})"
        stopped = f"**march stopped {percent(odds.stopped)}**"
        stopped = stopped if odds.stopped else "but the march cannot be stopped"
        chances = f"caught {percent(odds.caught)}{battle}, {stopped}{routed}"
        spaces.setdefault((force, chances), []).append(threat.space)
    return [
        f"From {force}, at {words.places(at, 'or')}: {'each time ' if at[1:] else ''}{chances}"
        for (force, chances), at in spaces.items()
    ]


def interception_in_full(war: War, odds: InterceptionOdds) -> str:
    words, threat = Words(war.scenario), odds.threat
    battle = battle_odds(war, threat.space, odds.sides) if odds.battle else None
    test = "the Isthmus needs no roll" if threat.certain else needed(INTERCEPTION)
    outcomes = (
        f"Caught: {test}, **{exactly(odds.caught)}**",
        f"A battle follows the skirmish: {exactly(odds.battle)}" if odds.battle else "",
        f"The march is stopped: **{exactly(odds.stopped)}**"
        if odds.stopped
        else "It cannot stop the march, only cost it a unit",
        f"The interceptor is routed: {exactly(odds.routed)}" if odds.routed else "",
    )
    return lines(
        f"**Interception at {words.place(threat.space)}**, by the {words.adjective(threat.power)}"
        f" force in {words.place(threat.base)} ({strength(threat.troops)})",
        bullets(outcomes),
        battle_in_full(words, battle) if battle else "",
    )
