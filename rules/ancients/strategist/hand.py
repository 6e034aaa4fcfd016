"""Which card to play: each is tried on an imagined battle, and the best turn is kept."""

from random import Random
from statistics import fmean

from rules.ancients.command.orders import as_played, prospect
from rules.ancients.model.actions import DONE_ORDERS
from rules.ancients.model.cards import CARDS, Card, Family
from rules.ancients.model.state import Battle, Position, Stage, Unit
from rules.ancients.strategist.manoeuvre import EFFORT, Manoeuvre, best_manoeuvre
from rules.ancients.strategist.outlook import Outlook
from rules.ancients.view import BattleView
from rules.core import Action, Decision, Game, RandomDice

Engine = Game[Battle, BattleView]

_DICE_CARDS = (Card.SPARTACUS, Card.RALLY)
_TRIAL_ROLLS = 2
_PER_PIECE = 0.05
_MOST_PIECES = 5
_WORTH_WAITING_FOR = {
    Card.CLASH_OF_SHIELDS: 0.5,
    Card.FIRST_STRIKE: 0.3,
    Card.RALLY: 0.3,
    Card.DOUBLE_TIME: 0.15,
    Card.DARKEN_THE_SKY: 0.1,
    Card.MOUNTED_CHARGE: 0.1,
}


def worth_keeping(position: Position, seat: str, card: Card) -> float:
    """What a card may do in a later turn, so that a strong one is not spent on a small gain."""
    could = prospect(position, seat, card)
    if could.fallback and CARDS[card].family is not Family.LEADERSHIP:
        return 0.0
    return _WORTH_WAITING_FOR.get(card, 0) + _PER_PIECE * min(could.most, _MOST_PIECES)


def rolls_first(position: Position, seat: str, card: Card) -> bool:
    """Whether a card's orders must wait for its dice."""
    play = as_played(position, seat, card)
    return play.acts_as in _DICE_CARDS and not play.fallback


def play_card(
    game: Engine, battle: Battle, asked: Decision, outlook: Outlook, random: Random
) -> list[Action]:
    """Bring on any reserve. Then choose a card, with its orders and moves if no dice intervene."""
    if places := [action for action in asked.actions if action.verb == "place"]:
        return [max(places, key=lambda action: _placed(battle, outlook, *action.args))]
    dice = RandomDice(random)
    turns = []
    for action in asked.actions:
        card = Card(action.args[0])
        rolled = rolls_first(battle, asked.seat, card)
        rolls = _TRIAL_ROLLS if rolled else 1
        effort = EFFORT // (len(asked.actions) * rolls)
        trials = [
            _try(game, game.copy(battle), action, outlook, dice, effort) for _ in range(rolls)
        ]
        gain = fmean(trial.gain for trial in trials) - worth_keeping(battle, asked.seat, card)
        turns.append((gain, [action] if rolled else [action, *trials[0].actions]))
    return max(turns, key=lambda turn: turn[0])[1]


def rally(position: Position, asked: Decision, outlook: Outlook) -> Action:
    """Give the next block to the unit whose loss is nearest and dearest."""

    def need(action: Action) -> float:
        unit = position.units[action.args[0]]
        return outlook.stakes.blocks(unit, unit.blocks) / unit.blocks**2

    return max((a for a in asked.actions if a != DONE_ORDERS), key=need, default=DONE_ORDERS)


def _try(
    game: Engine, battle: Battle, card: Action, outlook: Outlook, dice: RandomDice, effort: int
) -> Manoeuvre:
    game.advance(battle, card, dice)
    restored = 0.0
    while (asked := game.decision(battle)) and asked.kind == Stage.RALLY:
        action = rally(battle, asked, outlook)
        if action != DONE_ORDERS:
            restored += outlook.stakes.unit(battle.units[action.args[0]]).block
        game.advance(battle, action, dice)
    manoeuvre = best_manoeuvre(battle, outlook, effort)
    return manoeuvre._replace(gain=manoeuvre.gain + restored)


def _placed(position: Position, outlook: Outlook, code: str, at: str) -> float:
    placed = position.copy_as(Position)
    placed.units[at] = Unit(outlook.seat, code, position.army(outlook.seat).troops[code].blocks)
    return outlook.post(placed, at)
