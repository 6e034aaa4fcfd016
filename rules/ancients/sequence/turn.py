"""A player's turn: play a card, give orders, move, battle, draw (CC-TURN-3)."""

from collections import Counter

from rules.ancients.command import orders, reserves
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.events import CardPlayed, CommandRolled, TurnBegan
from rules.ancients.model.faces import FACE_NAMES, FACES, Face, faces_of
from rules.ancients.model.scene import Question, Scene
from rules.ancients.model.state import Battle, Play, Stage, Task
from rules.ancients.position import deck
from rules.ancients.position.victory import NO_ARMY, STALEMATE, end_battle
from rules.core import Action, Faces, SegmentEnded, Throw


def begin_turn(scene: Scene, task: Task) -> None:
    battle, seat = scene.battle, task.seat
    scenario = battle.scenario
    if seat == next(iter(scenario.armies)) and battle.last_play:
        if battle.turn - battle.last_banner_turn >= scenario.stalemate_turns:
            end_battle(scene, STALEMATE)
        battle.turn += 1
    has_units = any(unit.seat == seat for unit in battle.units.values())
    if not has_units and not reserves.eligible(battle, seat):
        end_battle(scene, NO_ARMY, scenario.enemy_of(seat))
    battle.active = seat
    scene.tell(TurnBegan(seat, battle.turn))
    scene.then(Task(Stage.CARD, seat), Task(Stage.END_TURN, seat))


def _card_options(battle: Battle, task: Task) -> list[Action]:
    cards = [Action("card", (card.value,)) for card in dict.fromkeys(battle.hands[task.seat])]
    return cards + reserves.placements(battle, task.seat)


def _answer_card(scene: Scene, task: Task, action: Action) -> None:
    if action.verb == "place":
        scene.then(task)
        reserves.place(scene, task.seat, *action.args)
    else:
        _play_card(scene, task.seat, Card(action.args[0]))


def _play_card(scene: Scene, seat: str, card: Card) -> None:
    battle = scene.battle
    deck.take_from_hand(battle, seat, card)
    battle.play = play = orders.as_played(battle, seat, card)
    scene.tell(CardPlayed(seat, card, play.acts_as, play.fallback))
    scene.then(Task(Stage.MOVE, seat), Task(Stage.BATTLE, seat))
    in_effect = None if play.fallback else play.acts_as
    if in_effect in orders.ORDERS_ALL:
        for piece in orders.prospect(battle, seat, card).pieces:
            orders.give_order(scene, piece)
        return
    if in_effect is Card.SPARTACUS or in_effect is Card.RALLY:
        battle.play = play._replace(faces=_roll_command(scene, play, in_effect))
    scene.then(Task(Stage.RALLY if in_effect is Card.RALLY else Stage.ORDER, seat))


def _roll_command(scene: Scene, play: Play, card: Card) -> tuple[Face, ...]:
    label = f"{CARDS[card].title} for {scene.battle.army(play.seat).name}"
    throw = Throw(
        card.value, play.seat, label, play.seat, play.command, face_names=FACE_NAMES, read=_useful
    )
    roll = scene.dice.roll(throw)
    scene.tell(CommandRolled(play.seat, card, roll))
    return faces_of(roll.faces)


def _useful(faces: Faces) -> str:
    counts = Counter(faces_of(faces))
    useful = [face for face in (*FACES[:3], Face.HELMET) if counts[face]]
    return ", ".join(f"{counts[face]} {face}" for face in useful) or "no effect"


def end_turn(scene: Scene, task: Task) -> None:
    """Discard and draw. A side that used First Strike draws first (CC-TURN-6, CC-CARD-15)."""
    battle, seat = scene.battle, task.seat
    play, enemy = battle.play, battle.scenario.enemy_of(seat)
    assert play
    battle.discards.append(play.card)
    battle.play, battle.last_play = None, play
    battle.orders = {}
    if play.acts_as is Card.SPARTACUS:
        deck.reshuffle(scene)
    deck.refill(scene, enemy)
    deck.refill(scene, seat)
    scene.then(Task(Stage.BEGIN_TURN, enemy))
    second = seat != next(iter(battle.scenario.armies))
    scene.tell(SegmentEnded(battle.turn, battle.army(seat).name, closes_turn=second))


CARD = Question(_card_options, _answer_card, secret=True)
