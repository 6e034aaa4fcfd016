"""`/odds`: the fights ahead, the next revolt, or what would happen if an army went somewhere."""

import re
from collections.abc import Iterator

from bot.systems.peloponnesian.advice.objectives import Targets
from bot.systems.peloponnesian.odds import fights
from bot.systems.peloponnesian.revolt_tables import next_roll
from bot.systems.peloponnesian.words import Words, chance_of, strength
from bot.systems.words import and_more, percent
from bot.table.menus import Suggestion
from bot.table.wording import bullets, lines
from rules.core import Illegal
from rules.core.names import Names, fold, listing
from rules.peloponnesian.advice.forecast import Outlook, outlook
from rules.peloponnesian.advice.odds import interceptions, revolt_odds
from rules.peloponnesian.combat.siege import must_besiege
from rules.peloponnesian.combat.strength import Stack, expedition_stack
from rules.peloponnesian.model.state import Posting, War
from rules.peloponnesian.model.terms import Duty, Segment
from rules.peloponnesian.operations.gathering import INCITEMENT
from rules.peloponnesian.position.changes import lift, put
from rules.peloponnesian.position.control import settle_everywhere
from rules.peloponnesian.position.zones import threats
from rules.peloponnesian.revolts.rebellion import spread_candidates, suppressible
from rules.peloponnesian.view import WarView

_TOPIC = re.compile(r"(?:(battle|siege|intercept|revolt|rebellion|spread)\w*)? ?(?:(?:at|of|in) )?")
_FROM = re.compile(r" (?:from|by|with) ")
_AGAINST = re.compile(r" (?:against|vs|attacks) ")
_HINT = (
    "-# Ask about any place: `siege Megara`, `battle Corinth from Sparta`, `interception Nemea`."
)
_MOST_ARMIES = 3
_MOST_TRIES = 12


def answer(view: WarView, question: str) -> str:
    asked = fold(question)
    opening = _TOPIC.match(asked)
    assert opening
    topic, rest = opening[1], asked[opening.end() :]
    if topic in ("revolt", "rebellion", "spread"):
        return lines(*_revolts(view))
    if not rest:
        return lines(*_now(view), _HINT)
    target, *origin = _FROM.split(rest, 1) if _FROM.search(rest) else _AGAINST.split(rest, 1)[::-1]
    space = view.board.names.find(target)
    armies = _named(view, origin[0]) if origin else _likely(view, space)
    if topic == "intercept":
        found = [text for army in armies for text in _interceptions(view, army, space)]
    else:
        found = [] if origin else list(_fights(view.war, _ahead(view, space)))
        found = found or [text for army in armies for text in _what_if(view, army, space)]
    place = Words(view.scenario).place(space)
    nobody = f"No enemy army is ready to march on {place}. Name a force, with `from` and its space."
    return lines(*found) or nobody


def questions(view: WarView) -> list[Suggestion]:
    name, ahead = view.board.name, _ahead(view)
    asks = [f"interception at {name(threat.space)}" for threat in view.threats]
    asks += (f"battle at {name(battle.site)}" for battle in ahead.battles)
    asks += (f"siege of {name(siege.space)}" for siege in ahead.sieges)
    asks.append("revolt")
    spaces = [space.id for space in view.spaces.values() if not space.closed]
    for space in Targets.of(view, view.asked).ranked(spaces) if view.asked else spaces:
        if view.spaces[space].fortified:
            asks.append(f"siege of {name(space)}")
        elif space in view.war.forces:
            asks.append(f"battle at {name(space)}")
    return [Suggestion(ask, ask) for ask in dict.fromkeys(asks)]


def _ahead(view: WarView, space: str | None = None) -> Outlook:
    fighting = view.segment in (*fights.BEFORE_COMBAT, Segment.BATTLES) and not view.verdict
    return outlook(view.war, space) if fighting else Outlook()


def _now(view: WarView) -> Iterator[str]:
    for threat in view.threats[:_MOST_TRIES]:
        yield fights.interception_in_full(view.war, fights.odds_against(view, threat))
    yield and_more(len(view.threats) - _MOST_TRIES, "more interception")
    if ahead := lines(*_fights(view.war, _ahead(view))):
        yield from ("**If nobody moves again this turn:**", ahead)
    elif not view.threats:
        yield "No battle or siege is in the offing."
    yield from _spread(view)
    yield from (next_roll(view, power) for power in view.revolts)


def _fights(war: War, ahead: Outlook) -> Iterator[str]:
    words = Words(war.scenario)
    yield from (fights.battle_in_full(words, battle) for battle in ahead.battles)
    if ahead.more_battles:
        yield and_more(ahead.more_battles, "more battle")
    forces = [side for battle in ahead.battles for side in battle.sides]
    if len(set(forces)) < len(forces):
        yield "-# A beaten force fights no more, so each battle's odds hold if it is fought."
    yield from (fights.standoff(war, site, leaving) for site, leaving in ahead.null_battles.items())
    yield from (fights.siege_in_full(war, siege) for siege in ahead.sieges)


def _armies(view: WarView) -> list[Stack]:
    """Every stack that could march, the Expedition first."""
    marching = [expedition_stack(march)] if (march := view.operation) and march.leader else []
    return marching + [
        Stack(force.power, force.space, force.troops._replace(guard=0), force.leaders)
        for force in view.forces
    ]


def _likely(view: WarView, space: str) -> list[Stack]:
    """The armies with a fresh leader that have reason to go there, the mover's first."""
    armies = [
        army
        for army in _armies(view)
        if army.marching or any(view.leaders[name].duty is Duty.READY for name in army.leaders)
        if view.spaces[space].controller not in view.war.friends(army.power)
        or threats(view.war, army.power, space)
    ]
    armies.sort(key=lambda army: army.power != view.active)
    return [army for army in armies if army.troops or army.marching][:_MOST_ARMIES]


def _named(view: WarView, text: str) -> list[Stack]:
    spellings = {(s.id, ""): [s.name, *s.aliases] for s in view.board.spaces.values()}
    spellings |= {("", m.id): [m.name, *m.aliases] for m in view.scenario.leaders.values()}
    names = Names("space or leader", spellings)
    space, leader = key = names.find(text)
    if armies := [a for a in _armies(view) if a.space == space or leader in a.leaders]:
        return armies
    raise Illegal(f"{names.shown(key)} has no force on the map. Name a space that holds troops.")


def _title(words: Words, army: Stack, verb: str, space: str) -> str:
    who = listing(map(words.leader, army.leaders)) or f"the {words.adjective(army.power)} force"
    return (
        f"__If {who} {verb} {words.place(space)} from {words.place(army.space)},"
        f" with {strength(army.troops)}:__"
    )


def _what_if(view: WarView, army: Stack, space: str) -> Iterator[str]:
    words, war = Words(view.scenario), view.war.copy()
    if not army.marching:
        lift(war, army.space, army.power, army.troops)
    put(war, space, army.power, army.troops, activated=True)
    war.posts |= dict.fromkeys(army.leaders, Posting(Duty.USED, space))
    war.operation = None
    settle_everywhere(war)
    if force := war.forces.get(space, {}).get(army.power):
        war.forces[space][army.power] = force._replace(aimed=True)
    war.segment, war.sieges = Segment.OPERATIONS, {}
    ahead = outlook(war, space)
    yield _title(words, army, "reached", space)
    yield lines(*_fights(war, ahead)) or "There would be no fight."
    if must_besiege(war, space, army.power) and all(s.space != space for s in ahead.sieges):
        yield f"-# {fights.NO_SIEGE}"


def _interceptions(view: WarView, army: Stack, space: str) -> Iterator[str]:
    words, war = Words(view.scenario), view.war
    yield _title(words, army, "entered", space)
    tries = (fights.interception_in_full(war, odds) for odds in interceptions(war, army, [space]))
    yield lines(*tries) or "Nobody could intercept."


def _revolts(view: WarView) -> Iterator[str]:
    words = Words(view.scenario)
    for power, revolts in view.revolts.items():
        yield f"🔥 {next_roll(view, power)}"
        if revolts.losses_to_next_roll is not None:
            chances = sorted(revolt_odds(view.war, power).items(), key=lambda item: -item[1])
            strikes = (f"{words.place(s) if s else 'nowhere'} {percent(p)}" for s, p in chances)
            yield f"With the re-rolls, it would now strike: {', '.join(strikes)}."
    yield from _spread(view)
    yield f"Stirring up a revolt in an operation: {chance_of(INCITEMENT)}."


def _spread(view: WarView) -> Iterator[str]:
    if not view.scenario.rebellion_phase:
        return
    words, war = Words(view.scenario), view.war.copy()
    if doomed := suppressible(war):
        yield f"As things stand, revolt will be put down at {words.places(doomed)}."
    for space in doomed:
        war.set_rebels(space, None)
    if candidates := spread_candidates(war):
        yield "**Where rebellion could spread, as things stand**"
        yield bullets(f"{words.place(at)}: {chance_of(check)}" for at, _, _, check in candidates)
