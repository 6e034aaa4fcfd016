"""What one seat, or the public, may know.

A view is a `Position`, so the rules' own questions can be put to it:

- `orders.prospect(view, seat, card)`: what a card could order now;
- `movement.unit_moves(view, at)` and `leader_moves`: each hex in reach, with its path;
- `targets.targets(view, at)`: what an ordered unit could attack or shoot, with the dice;
- `retreat.retreats`, `retreat.evades` and `leader_checks.escapes`: the ways back;
- `odds.odds(view, source, target)`: the exact chances of a shot or an attack.
"""

from collections import Counter
from dataclasses import dataclass, replace

from rules.ancients.model.cards import DECK, Card
from rules.ancients.model.state import Battle, Position
from rules.core import Decision


@dataclass(slots=True)
class BattleView(Position):
    seat: str | None
    hand: tuple[Card, ...]
    """The viewer's own cards. The public has none."""
    hand_sizes: dict[str, int]
    decision: Decision | None
    """What is being asked. Another seat's secret decision comes without its actions."""

    @property
    def deck_size(self) -> int:
        out = sum(self.hand_sizes.values()) + len(self.discards) + (self.play is not None)
        return len(DECK) - out

    @property
    def unseen(self) -> Counter[Card]:
        """The cards that are, for all the viewer knows, in the deck or in another's hand."""
        seen = [*self.hand, *self.discards, *([self.play.card] if self.play else [])]
        return Counter(DECK) - Counter(seen)

    def may_hold(self, seat: str, card: Card) -> bool:
        if seat == self.seat:
            return card in self.hand
        return self.hand_sizes[seat] > 0 and card in self.unseen

    def copy(self) -> "BattleView":
        return self.copy_as(BattleView, self.seat, self.hand, self.hand_sizes.copy(), self.decision)


def view_of(battle: Battle, seat: str | None, decision: Decision | None) -> BattleView:
    if decision and decision.secret and decision.seat != seat:
        decision = replace(decision, actions=())
    hand = battle.hands[seat] if seat else ()
    sizes = {holder: len(cards) for holder, cards in battle.hands.items()}
    return battle.copy_as(BattleView, seat, hand, sizes, decision)
