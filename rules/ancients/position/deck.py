"""Dealing, drawing and discarding. Every pick from a hidden pile is a secret roll."""

from collections.abc import Sequence

from rules.ancients.model.actions import DISCARD_AT_RANDOM
from rules.ancients.model.cards import Card
from rules.ancients.model.events import CardDiscarded, CardsDrawn, CommandReduced, Reshuffled
from rules.ancients.model.scene import Question, Scene
from rules.ancients.model.state import Battle, Task
from rules.core import Action, Faces, Throw


def deal(scene: Scene, task: Task) -> None:
    """Set aside the cards that a side is sure to start with, then deal the rest (TH-CARD-1)."""
    battle = scene.battle
    _deal(scene, battle.command, list(battle.hands))


def redeal(scene: Scene) -> None:
    """Shuffle both hands into the deck, and deal hands of the same sizes."""
    battle = scene.battle
    sizes = {seat: len(hand) for seat, hand in battle.hands.items()}
    for seat, hand in battle.hands.items():
        battle.deck = sorted([*battle.deck, *hand])
        battle.hands[seat] = ()
    _deal(scene, sizes, _yet_to_play(battle))


def _yet_to_play(battle: Battle) -> list[str]:
    seats = list(battle.hands)
    latest = battle.play or battle.last_play
    if latest is None:
        return seats
    return seats[seats.index(latest.seat) + 1 :] if battle.turn == 1 else []


def _deal(scene: Scene, sizes: dict[str, int], opening: Sequence[str]) -> None:
    battle = scene.battle
    for seat in opening:
        for card in battle.army(seat).opening_cards[: sizes[seat]]:
            if card in battle.deck:
                battle.deck.remove(card)
                battle.hands[seat] += (card,)
    for seat, size in sizes.items():
        _draw_up_to(scene, seat, size)
        if size:
            scene.tell(CardsDrawn(seat, size))


def refill(scene: Scene, seat: str) -> None:
    """Draw up to the hand limit (CC-TURN-6)."""
    battle = scene.battle
    if (short := battle.command[seat] - len(battle.hands[seat])) > 0:
        _draw_up_to(scene, seat, battle.command[seat])
        scene.tell(CardsDrawn(seat, short))


def _draw_up_to(scene: Scene, seat: str, size: int) -> None:
    battle = scene.battle
    while len(battle.hands[seat]) < size:
        if not battle.deck:
            reshuffle(scene)
        drawn = battle.deck.pop(_pick(scene, "draw", seat, len(battle.deck)))
        battle.hands[seat] += (drawn,)


def _pick(scene: Scene, kind: str, seat: str, cards: int) -> int:
    label = f"Card {kind} for {scene.battle.army(seat).name}"
    throw = Throw(kind, seat, label, seat, sides=cards, lot=True, secret=True, read=_face_down)
    return scene.dice.roll(throw).faces[0] - 1


def _face_down(faces: Faces) -> str:
    return "a card"


def reshuffle(scene: Scene) -> None:
    battle = scene.battle
    battle.deck = sorted(battle.deck + battle.discards)
    battle.discards = []
    scene.tell(Reshuffled())


def take_from_hand(battle: Battle, seat: str, card: Card) -> None:
    hand = list(battle.hands[seat])
    hand.remove(card)
    battle.hands[seat] = tuple(hand)


def reduce_command(scene: Scene, seat: str, cards: int) -> int:
    """Lower a hand limit, never below one card, and say how many must be discarded (TH-CARD-3)."""
    command = scene.battle.command
    if cards := min(cards, command[seat] - 1):
        command[seat] -= cards
        scene.tell(CommandReduced(seat, command[seat]))
    return cards


def discard_at_random(scene: Scene, seat: str) -> None:
    if hand := scene.battle.hands[seat]:
        _discard(scene, seat, hand[_pick(scene, "discard", seat, len(hand))], at_random=True)


def _discard(scene: Scene, seat: str, card: Card, at_random: bool) -> None:
    take_from_hand(scene.battle, seat, card)
    scene.battle.discards.append(card)
    scene.tell(CardDiscarded(seat, card, at_random))


def _discard_options(battle: Battle, task: Task) -> list[Action]:
    cards = [Action("discard", (card.value,)) for card in dict.fromkeys(battle.hands[task.seat])]
    return [*cards, DISCARD_AT_RANDOM] if cards else []


def _answer_discard(scene: Scene, task: Task, action: Action) -> None:
    if action == DISCARD_AT_RANDOM:
        discard_at_random(scene, task.seat)
    else:
        _discard(scene, task.seat, Card(action.args[0]), at_random=False)


DISCARD = Question(_discard_options, _answer_discard, order="discard", secret=True)
