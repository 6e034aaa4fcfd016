"""The war's rolls as gambles, each by the check or the engagement that it was made for."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.systems.peloponnesian.words import Words
from bot.systems.words import percent
from bot.table.advice import Gamble, Tally, win_or_lose
from rules.core import Event, Roll
from rules.peloponnesian import WarView
from rules.peloponnesian.advice.aims import stakes
from rules.peloponnesian.advice.odds import PAIRS
from rules.peloponnesian.combat.strength import Engagement, Side, Stack
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.checks import Check
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import BattleKind, Fighter

BATTLES, SIEGES = Tally("Battles won", chief=True), Tally("Sieges won", chief=True)
OMENS, INTERCEPTIONS, INCITEMENTS = map(Tally, ("Good omens", "Interceptions", "Incitements"))

# What hangs on a fight, as shares of a victory, besides the place itself.
_A_FIGHT = 0.1
_A_UNIT = 0.01


def gambles(before: WarView, events: Sequence[Event]) -> Iterator[Gamble]:
    war = before.war

    def lesser(tally: Tally, power: str, roll: Roll, chance: Fraction, won: bool) -> Gamble:
        return Gamble(war.seat(power), tally, [roll], win_or_lose(chance), int(won))

    for event in events:
        match event:
            case ev.BattleFought():
                yield from _battle(war, event)
            case ev.SiegeResolved(roll=Roll() as roll):
                yield _siege(war, event, roll)
            case ev.AuguriesTaken():
                chance = 1 - Check(event.fails_on, event.modifiers).chance
                yield lesser(OMENS, event.power, event.roll, chance, event.good)
            case ev.InterceptionTried(roll=Roll() as roll):
                chance = Check(event.needs).chance
                yield lesser(INTERCEPTIONS, event.power, roll, chance, event.succeeded)
            case ev.RebellionIncited():
                chance = Check(event.needs).chance
                yield lesser(INCITEMENTS, event.power, event.roll, chance, event.succeeded)


def _siege(war: War, siege: ev.SiegeResolved, roll: Roll) -> Gamble:
    words, seat = Words(war.scenario), war.seat(siege.power)
    chance, fell = Check(siege.needs, siege.modifiers).chance, siege.repulse is None
    leader, place = words.commander(siege.leader, siege.power), words.place(siege.space)
    deed = f"took {place}, with" if fell else f"failed to take {place}, despite"
    story = f"{leader} {deed} a chance of {percent(chance)}"
    swing = (fell - chance) ** 2 * (_A_FIGHT + stakes(war, seat)[siege.space])
    return Gamble(seat, SIEGES, [roll], win_or_lose(chance), int(fell), swing, story)


def engagement(war: War, battle: ev.BattleFought) -> Engagement:
    """A battle as it was drawn up, which turns on nothing but its sides and its site."""
    first, second = map(_side, battle.sides)
    return Engagement(war, battle.site, battle.kind, (first, second))


def _side(fighter: Fighter) -> Side:
    leaders = (fighter.leader,) if fighter.leader else ()
    return tuple(Stack(c.power, c.space, c.troops, leaders) for c in fighter.contingents)


def _battle(war: War, battle: ev.BattleFought) -> Iterator[Gamble]:
    drawn_up = engagement(war, battle)
    winners = [drawn_up.result(*faces).winner for faces in PAIRS]
    chances = {side: Fraction(winners.count(side), len(PAIRS)) for side in (0, 1, None)}
    seats = {war.seat(s.power): side for side in (0, 1) for s in drawn_up.sides[side]}
    units = min(sum(stack.troops.total for stack in side) for side in drawn_up.sides)
    stake = _A_FIGHT + _A_UNIT * units + max(stakes(war, seat)[battle.site] for seat in seats)
    swing = stake * max(((battle.winner == side) - chances[side]) ** 2 for side in (0, 1))
    story = _story(Words(war.scenario), battle, chances[battle.winner])
    rolls = [fighter.roll for fighter in battle.sides]
    for seat, side in seats.items():
        won = int(battle.winner == side)
        yield Gamble(seat, BATTLES, rolls, win_or_lose(chances[side]), won, swing, story)


def _story(words: Words, battle: ev.BattleFought, chance: Fraction) -> str:
    fight = (
        f"{'sea ' if battle.kind is BattleKind.NAVAL else ''}battle at {words.place(battle.site)}"
    )
    if battle.winner is None:
        return f"the {fight} was drawn, a chance of {percent(chance)}"
    winners = words.powers(each.power for each in battle.sides[battle.winner].contingents)
    return f"{winners} won the {fight}, with a chance of {percent(chance)}"
