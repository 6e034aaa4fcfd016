"""Dealing, drawing and discarding. Every pick from a hidden pile is a secret roll."""

from collections.abc import Sequence

from rules.ancients.model.actions import DISCARD_AT_RANDOM
from rules.ancients.model.cards import Card
from rules.ancients.model.events import CardDiscarded, CardsDrawn, CommandReduced, Reshuffled
from rules.ancients.model.state import Battle, Task
from rules.core import Action, Faces, Throw
from rules.core.agenda import Asking


def deal(battle: Battle, task: Task) -> None:
    """Set aside the cards that a side is sure to start with, then deal the rest (TH-CARD-1)."""
    _deal(battle, battle.command, list(battle.hands))


def redeal(battle: Battle) -> None:
    """Shuffle both hands into the deck, and deal hands of the same sizes."""
    sizes = {seat: len(hand) for seat, hand in battle.hands.items()}
    for seat, hand in battle.hands.items():
        battle.deck = sorted([*battle.deck, *hand])
        battle.hands[seat] = ()
    _deal(battle, sizes, _yet_to_play(battle))


def _yet_to_play(battle: Battle) -> list[str]:
    seats = list(battle.hands)
    latest = battle.play or battle.last_play
    if latest is None:
        return seats
    return seats[seats.index(latest.seat) + 1 :] if battle.turn == 1 else []


def _deal(battle: Battle, sizes: dict[str, int], opening: Sequence[str]) -> None:
    for seat in opening:
        for card in battle.army(seat).opening_cards[: sizes[seat]]:
            if card in battle.deck:
                battle.deck.remove(card)
                battle.hands[seat] += (card,)
    for seat, size in sizes.items():
        _draw_up_to(battle, seat, size)
        if size:
            battle.tell(CardsDrawn(seat, size))


def refill(battle: Battle, seat: str) -> None:
    """Draw up to the hand limit (CC-TURN-6)."""
    if (short := battle.command[seat] - len(battle.hands[seat])) > 0:
        _draw_up_to(battle, seat, battle.command[seat])
        battle.tell(CardsDrawn(seat, short))


def _draw_up_to(battle: Battle, seat: str, size: int) -> None:
    while len(battle.hands[seat]) < size:
        if not battle.deck:
            reshuffle(battle)
        drawn = battle.deck.pop(_pick(battle, "draw", seat, len(battle.deck)))
        battle.hands[seat] += (drawn,)


def _pick(battle: Battle, kind: str, seat: str, cards: int) -> int:
    label = f"Card {kind} for {battle.army(seat).name}"
    throw = Throw(kind, seat, label, seat, sides=cards, lot=True, secret=True, read=_face_down)
    return battle.dice.roll(throw).faces[0] - 1


def _face_down(faces: Faces) -> str:
    return "a card"


def reshuffle(battle: Battle) -> None:
    battle.deck = sorted(battle.deck + battle.discards)
    battle.discards = []
    battle.tell(Reshuffled())


def take_from_hand(battle: Battle, seat: str, card: Card) -> None:
    hand = list(battle.hands[seat])
    hand.remove(card)
    battle.hands[seat] = tuple(hand)


def reduce_command(battle: Battle, seat: str, cards: int) -> int:
    """Lower a hand limit, never below one card, and say how many must be discarded (TH-CARD-3)."""
    command = battle.command
    if cards := min(cards, command[seat] - 1):
        command[seat] -= cards
        battle.tell(CommandReduced(seat, command[seat]))
    return cards


def discard_at_random(battle: Battle, seat: str) -> None:
    if hand := battle.hands[seat]:
        _discard(battle, seat, hand[_pick(battle, "discard", seat, len(hand))], at_random=True)


def _discard(battle: Battle, seat: str, card: Card, at_random: bool) -> None:
    take_from_hand(battle, seat, card)
    battle.discards.append(card)
    battle.tell(CardDiscarded(seat, card, at_random))


def _discard_options(battle: Battle, task: Task) -> list[Action]:
    cards = [Action("discard", (card.value,)) for card in dict.fromkeys(battle.hands[task.seat])]
    return [*cards, DISCARD_AT_RANDOM] if cards else []


def _answer_discard(battle: Battle, task: Task, action: Action) -> None:
    if action == DISCARD_AT_RANDOM:
        discard_at_random(battle, task.seat)
    else:
        _discard(battle, task.seat, Card(action.args[0]), at_random=False)


DISCARD = Asking(_discard_options, _answer_discard, order="discard", secret=True)
