"""A battle's rolls as gambles, each by the strike that it was thrown for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

from bot.systems.ancients.words import Words, dice
from bot.systems.words import percent
from bot.table.advice import Gamble, Tally, mean, win_or_lose
from bot.table.wording import counted
from rules.ancients import BattleView
from rules.ancients.advice.chances import caught, check_kills, outcomes
from rules.ancients.combat.scoring import Handful
from rules.ancients.combat.strikes import strike
from rules.ancients.model import events as ev
from rules.ancients.model.faces import FACES, Reading
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Leader, Position, Unit
from rules.core import Event, Roll

HITS = Tally("Hits", chief=True, out_of=False)
LEADERS, SAVES = Tally("Leaders struck down"), Tally("Saves at the wall", out_of=False)

_BLOCKS = Fraction(2, 3)
"""The share of a unit's banners that its blocks are worth. The rest comes with the last of them."""


def gambles(before: BattleView, events: Sequence[Event]) -> Iterator[Gamble]:
    for event, handful in handfuls(before, events):
        yield _blow(before, event, handful)
    for each in events:
        match each:
            case ev.DiceRolled(defender=None, leader=Leader() as leader):
                if leader.seat != each.unit.seat:
                    chance = caught(len(each.roll.faces))
                    yield _at_a_leader(before, leader, each.roll, chance, each.hits > 0)
            case ev.LeaderChecked():
                chance = check_kills(unit_survives=len(each.roll.faces) > 1)
                yield _at_a_leader(before, each.leader, each.roll, chance, each.killed)
            case ev.SavesRolled():
                yield _saves(each)


def handfuls(
    before: BattleView, events: Sequence[Event]
) -> Iterator[tuple[ev.DiceRolled, Handful]]:
    """Each roll at an enemy unit, with what its faces would have meant.

    Its event says all that decides that, but for where the leaders were by then.
    """
    leaders, again = dict(before.leaders), None
    for event in events:
        match event:
            case ev.UnitMoved(leader=Leader() as leader) | ev.LeaderMoved(leader=leader):
                leaders.pop(event.start, None)
                leaders[(event.start, *event.path)[-1]] = leader
            case ev.LeaderKilled(at=at) | ev.LeaderFled(start=at):
                leaders.pop(at, None)
            case ev.DiceRolled(defender=Unit() as defender) if event.blow is not ev.Blow.RAMPAGE:
                handful = again or _handful(before, leaders, event, defender)
                yield event, handful
                again = handful.scoring.again(event.readings)


def _handful(
    before: BattleView, leaders: dict[Hex, Leader], rolled: ev.DiceRolled, defender: Unit
) -> Handful:
    then = before.copy_as(Position)
    then.units, then.leaders = {rolled.source: rolled.unit, rolled.target: defender}, leaders
    planned = strike(then, rolled.blow, rolled.source, rolled.target, rolled.evading)
    scoring = planned.scoring
    if rolled.outflanked:
        scoring = scoring._replace(meanings=(*scoring.meanings[:-1], Reading.OUTFLANKED))
    return Handful(scoring, len(rolled.roll.faces), planned.save_on)


def _blow(view: BattleView, rolled: ev.DiceRolled, handful: Handful) -> Gamble:
    """Hits as they were rolled. Saves, and swords that are rolled again, are gambles apart."""
    defender = rolled.defender
    assert defender
    chances: dict[int, Fraction] = defaultdict(Fraction)
    alone = Handful(handful.scoring._replace(tramples=0), handful.dice, None)
    for (hits, _), chance in outcomes(alone).items():
        chances[hits] += chance
    troop, blocks = view.troop(defender), handful.scoring.tramples or defender.blocks

    def worth(hits: int) -> Fraction:
        return _BLOCKS * min(hits, blocks) / troop.blocks + (1 - _BLOCKS) * (hits >= blocks)

    surprise = worth(rolled.hits) - sum(worth(hits) * p for hits, p in chances.items())
    swing = 0.0 if handful.save_on else float(troop.banners * surprise**2)
    words = Words(view.scenario)
    story = (
        f"{words.unit(rolled.unit, rolled.source)}"
        f" {'destroyed' if rolled.hits >= blocks else 'hit' if rolled.hits else 'missed'}"
        f" {words.unit(defender, rolled.target)}: {counted(rolled.hits, 'hit')} with"
        f" {dice(handful.dice)} ({float(mean(chances)):.1f} expected)"
    )
    return Gamble(rolled.unit.seat, HITS, [rolled.roll], chances, rolled.hits, swing, story)


def _at_a_leader(
    view: BattleView, leader: Leader, roll: Roll, chance: Fraction, killed: bool
) -> Gamble:
    enemy, commander = view.scenario.enemy_of(leader.seat), view.scenario.commanders[leader.name]
    banners = view.army(enemy).banners_to_win if commander.sudden_death else commander.banners
    name = Words(view.scenario).leader(leader)
    story = f"{name} {'fell to' if killed else 'came through'} a risk of {percent(chance)}"
    swing = float(banners * (killed - chance) ** 2)
    return Gamble(enemy, LEADERS, [roll], win_or_lose(chance), int(killed), swing, story)


def _saves(rolled: ev.SavesRolled) -> Gamble:
    count, each = len(rolled.roll.faces), 1 - Fraction(rolled.save_on - 1, len(FACES))
    chances = {n: comb(count, n) * each**n * (1 - each) ** (count - n) for n in range(count + 1)}
    saved = rolled.hits_saved + rolled.flags_saved
    return Gamble(rolled.unit.seat, SAVES, [rolled.roll], chances, saved)
