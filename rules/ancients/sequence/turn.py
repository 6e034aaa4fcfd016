"""A player's turn: play a card, give orders, move, battle, draw (CC-TURN-3)."""

from collections import Counter

from rules.ancients.command import orders, reserves
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.events import CardPlayed, CommandRolled, TurnBegan
from rules.ancients.model.faces import FACE_NAMES, FACES, Face, faces_of
from rules.ancients.model.state import Battle, Play, Stage, Task
from rules.ancients.position import deck
from rules.ancients.position.victory import NO_ARMY, STALEMATE, end_battle
from rules.core import Action, Faces, SegmentEnded, Throw
from rules.core.agenda import Asking

_PLAYING = {card: Action("card", (card.value,)) for card in Card}


def begin_turn(battle: Battle, task: Task) -> None:
    seat = task.seat
    scenario = battle.scenario
    if seat == next(iter(scenario.armies)) and battle.last_play:
        if battle.turn - battle.last_banner_turn >= scenario.stalemate_turns:
            end_battle(battle, STALEMATE)
        battle.turn += 1
    has_units = seat in [unit.seat for unit in battle.units.values()]
    if not has_units and not reserves.eligible(battle, seat):
        end_battle(battle, NO_ARMY, scenario.enemy_of(seat))
    battle.active = seat
    battle.tell(TurnBegan(seat, battle.turn))
    battle.schedule(Task(Stage.CARD, seat), Task(Stage.END_TURN, seat))


def _card_options(battle: Battle, task: Task) -> list[Action]:
    cards = [_PLAYING[card] for card in dict.fromkeys(battle.hands[task.seat])]
    return cards + reserves.placements(battle, task.seat)


def _answer_card(battle: Battle, task: Task, action: Action) -> None:
    if action.verb == "place":
        battle.schedule(task)
        reserves.place(battle, task.seat, *action.args)
    else:
        _play_card(battle, task.seat, Card(action.args[0]))


def _play_card(battle: Battle, seat: str, card: Card) -> None:
    deck.take_from_hand(battle, seat, card)
    battle.play = play = orders.as_played(battle, seat, card)
    battle.tell(CardPlayed(seat, card, play.acts_as, play.fallback))
    battle.schedule(Task(Stage.MOVE, seat), Task(Stage.BATTLE, seat))
    in_effect = None if play.fallback else play.acts_as
    if in_effect in orders.ORDERS_ALL:
        for piece in orders.prospect(battle, seat, card).pieces:
            orders.give_order(battle, piece)
        return
    if in_effect is Card.SPARTACUS or in_effect is Card.RALLY:
        battle.play = play._replace(faces=_roll_command(battle, play, in_effect))
    battle.schedule(Task(Stage.RALLY if in_effect is Card.RALLY else Stage.ORDER, seat))


def _roll_command(battle: Battle, play: Play, card: Card) -> tuple[Face, ...]:
    label = f"{CARDS[card].title} for {battle.army(play.seat).name}"
    throw = Throw(
        card.value, play.seat, label, play.seat, play.command, face_names=FACE_NAMES, read=_useful
    )
    roll = battle.dice.roll(throw)
    battle.tell(CommandRolled(play.seat, card, roll))
    return faces_of(roll.faces)


def _useful(faces: Faces) -> str:
    counts = Counter(faces_of(faces))
    useful = [face for face in (*FACES[:3], Face.HELMET) if counts[face]]
    return ", ".join(f"{counts[face]} {face}" for face in useful) or "no effect"


def end_turn(battle: Battle, task: Task) -> None:
    """Discard and draw. A side that used First Strike draws first (CC-TURN-6, CC-CARD-15)."""
    if battle.rehearser:  # The turn is left open, so that its orders can be seen.
        battle.schedule(task)
        return
    seat = task.seat
    play, enemy = battle.play, battle.scenario.enemy_of(seat)
    assert play
    battle.discards.append(play.card)
    battle.play, battle.last_play = None, play
    battle.orders = {}
    if play.acts_as is Card.SPARTACUS:
        deck.reshuffle(battle)
    deck.refill(battle, enemy)
    deck.refill(battle, seat)
    battle.schedule(Task(Stage.BEGIN_TURN, enemy))
    second = seat != next(iter(battle.scenario.armies))
    battle.tell(SegmentEnded(battle.turn, battle.army(seat).name, closes_turn=second))


CARD = Asking(_card_options, _answer_card, secret=True)
