"""Warnings of what the enemy could do next, and of what could prevent it."""

from collections.abc import Iterator, Sequence
from random import Random

from bot.systems.ancients.words import Words, hexes
from bot.systems.words import about
from bot.table.wording import counted, lines
from rules.ancients import Ancients, BattleView
from rules.ancients.advice.dangers import Danger, Stake, dangers, enemy_is_playing
from rules.ancients.advice.remedies import Means, means
from rules.ancients.combat.rampage import rampages, victims
from rules.ancients.model.actions import BATTLES
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Stage
from rules.ancients.position.banners import still_needed
from rules.ancients.view import view_of
from rules.core import Action
from rules.core.names import listing

_MOST_WARNINGS = 2
_MOST_NAMED = 3
_ON_THE_MOVE = (Stage.ESCAPE, Stage.EVADE, Stage.RETREAT)


def warning(view: BattleView, seat: str, actions: Sequence[Action]) -> str:
    """Of the position as the draft would leave it, before any dice that the draft ends in."""
    words, drafted = Words(view.scenario), as_drafted(view, actions)
    if drafted.verdict:
        lost = not view.verdict and view.scenario.enemy_of(seat) in drafted.verdict.winners
        return "⚠️ **This loses the battle**: it gives the enemy his last banner." if lost else ""
    found = dangers(drafted, seat)
    if found and found[0].stake is Stake.BATTLE:
        found = [found[0], *(d for d in found[1:] if not {*d.targets} <= {*found[0].targets})]
    struck = {action.args[1] for action in actions if action.verb in BATTLES}
    warnings = []
    for danger in found[:_MOST_WARNINGS]:
        could = means(view, drafted, seat, danger, struck)
        cure = _cure(words, view, drafted, seat, danger, could)
        warnings.append(f"⚠️ {threat(words, drafted, seat, danger)} {cure}")
    return lines(*warnings)


def as_drafted(view: BattleView, actions: Sequence[Action]) -> BattleView:
    if not actions:
        return view
    game = Ancients(view.scenario)
    state = game.imagine(view, Random(0))
    for action in actions:
        asked, pending = game.decision(state), state.stack.copy()
        if asked is None or action not in asked.actions:
            break
        if not game.rehearse(state, action):
            # A rehearsal that stops for dice forgets what was still to come.
            state.stack = state.stack or pending
            break
    return view_of(state, view.seat, None)


def threat(words: Words, view: BattleView, seat: str, danger: Danger) -> str:
    enemy, at = view.scenario.enemy_of(seat), danger.at
    when = "this turn" if enemy_is_playing(view, seat) else "next turn"
    foes = _foes(words, view, danger)
    if danger.stake is Stake.CAMP:
        way = "walk in" if view.holder(at) is None else "drive out its guard"
        headline, how = f"The camp at {at} could be looted", f"{foes} can {way}"
    elif danger.stake is Stake.UNIT:
        headline, how = f"You could lose {words.piece(view, at)}", f"{foes} can reach them"
    elif danger.stake is Stake.LEADER:
        leader = words.leader(view.leaders[at])
        victim = (
            f"the {words.piece(view, at)} that he leads" if at in view.units else f"him at {at}"
        )
        reached = [victim if each == at else words.piece(view, each) for each in danger.targets]
        headline, how = f"You could lose {leader}", f"{foes} can reach {listing(reached)}"
        how += ", whose rampage could reach him" if danger.targets != [at] else ""
    else:
        targets = listing(_target(words, view, each) for each in danger.targets)
        headline, how = "You could lose the battle", f"{foes} can reach {targets}"
        if trampled := hexes(_trampled(view, seat, danger)):
            how += f"; a rampage could reach {trampled}"
        how += f", and {_why_fatal(words, view, enemy, danger)}"
    return f"**{headline} {when}** ({_roughly(danger.chance)}): {how}."


def _roughly(chance: float) -> str:
    return about(chance) if round(20 * chance) < 20 else "almost certain"


def _foes(words: Words, view: BattleView, danger: Danger) -> str:
    starts = list(dict.fromkeys(onset.start for onset in danger.onsets))
    named = [words.piece(view, at) for at in starts[:_MOST_NAMED]]
    others = len(starts) - len(named)
    return listing([*named, f"{others} more"] if others else named)


def _target(words: Words, view: BattleView, at: Hex) -> str:
    if view.holder(at) is None:
        return f"the camp at {at}"
    led = at in view.units and at in view.leaders
    return words.piece(view, at) + (f" with {words.leader(view.leaders[at])}" if led else "")


def _trampled(view: BattleView, seat: str, danger: Danger) -> list[Hex]:
    """The side's pieces beside those of its elephants that are in danger."""
    beasts = [at for at in danger.targets if at in view.units and rampages(view, at)]
    return [near for at in beasts for near in victims(view, at) if view.holder(near) == seat]


def _why_fatal(words: Words, view: BattleView, enemy: str, danger: Danger) -> str:
    for at in *danger.targets, *_trampled(view, view.scenario.enemy_of(enemy), danger):
        leader = view.leaders.get(at)
        if leader and view.scenario.commanders[leader.name].sudden_death:
            return f"the death of {words.leader(leader)} ends it"
    if (
        sum(unit.seat != enemy for unit in view.units.values()) == 1
        and still_needed(view, enemy) > 2
    ):
        return "you have no other unit"
    return f"{words.side(enemy)} need only {counted(still_needed(view, enemy), 'more banner')}"


def _cure(
    words: Words, view: BattleView, drafted: BattleView, seat: str, danger: Danger, could: Means
) -> str:
    """What he could still do from the committed position, with this draft or another."""
    ways = list(_ways(words, drafted, could))
    if ways:
        cards = listing((CARDS[card].title for card in could.cards[:2]), "or")
        return f"You could {listing(ways, 'or')}" + (f" (with {cards})." if cards else ".")
    if could.block:
        return "You could try to bar the way with another unit."
    task = view.stack[-1]
    if task.stage is Stage.DEFEND and task.seat == seat and task.at in danger.targets:
        return "Evading is the safer answer to this attack."
    if task.stage in _ON_THE_MOVE and task.seat == seat and task.at in danger.targets:
        return "That is as things stand, so choose the way out with care."
    if view.may_hold(seat, Card.FIRST_STRIKE):
        return "Your First Strike could forestall one attack: see `/orders`."
    return "It is too late to move out of the way."


def _ways(words: Words, view: BattleView, could: Means) -> Iterator[str]:
    if could.guard:
        yield f"put a unit in {could.guard}"
    for at in could.movable[:2]:
        lone = at not in view.units
        yield f"move {words.piece(view, at)} {'onto a unit' if lone else 'away'}"
    if could.assailable:
        yield f"strike at {words.piece(view, could.assailable[0])} first"
