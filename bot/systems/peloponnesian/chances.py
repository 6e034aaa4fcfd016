"""The odds of a siege, a battle or an interception, in a line or worked out in full."""

from collections.abc import Iterable

from bot.systems.peloponnesian.words import (
    Words,
    additions,
    bullets,
    capital,
    dotted,
    exactly,
    percent,
    sentences,
    strength,
)
from bot.table.messages import lines
from rules.core.names import listing
from rules.peloponnesian.forecast import outlook
from rules.peloponnesian.interception import INTERCEPTION
from rules.peloponnesian.odds import BattleOdds, InterceptionOdds, SiegeOdds, interception_odds
from rules.peloponnesian.siege import must_besiege
from rules.peloponnesian.strength import Side, expedition_stack, troops_of
from rules.peloponnesian.terms import BattleKind, Repulse, Segment
from rules.peloponnesian.view import WarView
from rules.peloponnesian.zones import Threat

BEFORE_COMBAT = (Segment.OPERATIONS, Segment.REGROUPING, Segment.INVESTMENT)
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


def siege_in_full(words: Words, odds: SiegeOdds) -> str:
    siege = f"🏛️ **Siege of {words.place(odds.space)}**, by {words.leader(odds.leader)}"
    if odds.repulse:
        return f"{siege}: **0%**, as {why_it_holds(words, odds.repulse)}."
    die = f"a die{additions(odds.check.modifiers)} needs {odds.check.needs}"
    return f"{siege}: {die}, **{exactly(odds.chance)}**."


def _name(words: Words, side: Side) -> str:
    return words.powers(stack.power for stack in side)


def battle_in_full(words: Words, odds: BattleOdds) -> str:
    def prospects(index: int) -> str:
        side = odds.sides[index]
        base = f" at {words.place(side[0].space)}" if side[0].space != odds.site else ""
        return (
            f"{capital(_name(words, side))}{base}, {strength(troops_of(side))}:"
            f" a die{additions(odds.modifiers[index])}. Wins **{exactly(odds.wins[index])}**."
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
    words, ahead = Words(view.scenario), outlook(view.war)
    fights = []
    for battle in ahead.battles:
        ours = battle.side_of(power)
        if any(stack[:2] == (power, space) for stack in battle.sides[ours]):
            base = battle.sides[1 - ours][0].space
            foe = f" with the force at {words.place(base)}" if base != space else ""
            fights.append(f"a battle{foe} ({percent(battle.wins[ours])} to win)")
    if siege := next((s for s in ahead.sieges if (s.space, s.power) == (space, power)), None):
        hopeless = siege.repulse and f"hopeless: {why_it_holds(words, siege.repulse)}"
        fights.append(f"a siege ({hopeless or f'{percent(siege.chance)} to succeed'})")
    elif view.war.troops(space, power) and must_besiege(view.war, space, power):
        fights.append(f"a march home, for it cannot besiege {words.place(space)}")
    return f"As things stand, {words.power(power)} faces {listing(fights)}." if fights else ""


def odds_against(view: WarView, threat: Threat) -> InterceptionOdds:
    """For the march under way."""
    return interception_odds(view.war, expedition_stack(view.war.expedition), threat)


def interception_brief(odds: InterceptionOdds) -> str:
    """In plain text, for the interceptor."""
    return dotted(
        f"Stops him {percent(odds.stopped)}",
        f"you are routed {percent(odds.routed)}",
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
        chances = f"caught {percent(odds.caught)}{battle}, {stopped}{routed}"
        spaces.setdefault((force, chances), []).append(threat.space)
    return [
        f"From {force}, at {words.places(at, 'or')}: {'each time ' if at[1:] else ''}{chances}"
        for (force, chances), at in spaces.items()
    ]


def interception_in_full(words: Words, odds: InterceptionOdds) -> str:
    threat = odds.threat
    test = "the Isthmus needs no roll" if threat.certain else f"a die needs {INTERCEPTION.needs}"
    outcomes = (
        f"Caught: {test}, **{exactly(odds.caught)}**",
        f"A battle follows the skirmish: {exactly(odds.battle)}",
        f"The march is stopped: **{exactly(odds.stopped)}**",
        f"The interceptor is routed: {exactly(odds.routed)}",
    )
    return lines(
        f"**Interception at {words.place(threat.space)}**, by the {words.adjective(threat.power)}"
        f" force in {words.place(threat.base)} ({strength(threat.troops)})",
        bullets(outcomes),
        battle_in_full(words, odds.battle_odds) if odds.battle_odds and odds.battle else "",
    )
