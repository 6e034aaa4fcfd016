"""The command cards in words, and a player's hand with what each card could order now."""

from collections.abc import Iterable

from bot.systems.ancients.words import Words, fielded, hexes
from bot.table.wording import counted, lines
from renders.battlefield import HeldCard
from rules.ancients.command.orders import prospect, scopes
from rules.ancients.model.cards import CARDS, Card, Family
from rules.ancients.model.state import Piece, Position
from rules.ancients.model.troops import Trait
from rules.ancients.view import BattleView

_FIRST_STRIKE = (
    "⚡ You hold **First Strike**: an attacked unit of yours may roll before its attacker. The"
    " game never pauses for it alone, as that would show you hold it, so a standing order plays"
    " it: by default, when that is worth about a block. `/orders` changes when."
)
_FIRST_STRIKE_IN_SANDBOX = (
    "⚡ With **First Strike**, an attacked unit may roll before its attacker. The sandbox asks"
    " each time, whereas in the game a standing order plays it."
)

_EFFECTS = {
    Card.COORDINATED_ATTACK: "Order 1 piece in each of the three sections.",
    Card.OUT_FLANKED: "Order 2 pieces on your left and 2 on your right.",
    Card.LIGHT_TROOPS: "Order up to {command} light units. Light foot may pass through friends.",
    Card.MEDIUM_TROOPS: "Order up to {command} medium units.",
    Card.HEAVY_TROOPS: "Order up to {command} heavy units.",
    Card.MOUNTED: "Order up to {command} mounted units or leaders.",
    Card.LEADERSHIP: "Order a leader's hex and up to 3 more linked to it; or any 1 unit.",
    Card.CLASH_OF_SHIELDS: "Every unit beside an enemy attacks with 2 more dice. Nobody moves.",
    Card.COUNTER_ATTACK: "Copy the enemy's last card, on the same part of the field.",
    Card.DARKEN_THE_SKY: "Every missile unit may fire twice. Nobody moves.",
    Card.DOUBLE_TIME: "Up to 4 linked foot units may move 2 hexes and attack. Nobody fires.",
    Card.FIRST_STRIKE: "Keep it for the enemy's turn: a unit under attack rolls first.",
    Card.SPARTACUS: "Roll {command} dice to order units by class. Each battles with 1 more die.",
    Card.LINE_COMMAND: "One linked line of foot, of any length, may move 1 hex and battle.",
    Card.MOUNTED_CHARGE: "Up to {command} mounted units attack with 1 more die. Heavy ones move 3.",
    Card.MOVE_FIRE_MOVE: "Up to {command} light units move, fire and move again. No close combat.",
    Card.RALLY: "Roll {command} dice to give blocks back to units near a leader, and order them.",
}
_WITH_HOPLITES = {
    Card.MOUNTED: "Order up to {command} hoplites, mounted units or leaders.",
    Card.MOUNTED_CHARGE: "Up to {command} hoplites or mounted units attack with 1 more die.",
}


def effect(position: Position, seat: str, card: Card) -> str:
    """What a card does in a side's hands, in one or two short sentences."""
    army = position.army(seat)
    if card in _WITH_HOPLITES and any(Trait.PHALANX in troop.traits for troop in fielded(army)):
        return _WITH_HOPLITES[card].format(command=position.command[seat])
    if card in _EFFECTS:
        return _EFFECTS[card].format(command=position.command[seat])
    rules = CARDS[card]
    where = f"your {rules.sections[0]} section"
    if rules.family is Family.LEADERSHIP:
        return f"Order a leader in {where} and up to 4 linked hexes; or any 1 unit."
    return f"Order up to {rules.pieces} pieces in {where}."


def held(position: Position, seat: str, card: Card) -> HeldCard:
    acts_as, fallback, pieces, most = prospect(position, seat, card)
    does = effect(position, seat, card)
    if acts_as and acts_as is not card:
        does = f"As a copy: {effect(position, seat, acts_as)}"
    if card is Card.FIRST_STRIKE:
        could = "Keep it for defence"
    elif not most:
        could = "Orders nobody now"
    elif fallback:
        could = "Now only any 1 unit"
    elif acts_as in (Card.SPARTACUS, Card.RALLY):
        could = f"Orders {most} at best"
    elif most == len(pieces):
        could = f"Orders {counted(most, 'piece')}"
    else:
        could = f"Orders {most} of {len(pieces)} pieces"
    return HeldCard(card, does, could, [piece.at for piece in pieces])


def named(position: Position) -> list[Piece]:
    """Whom the card in play could still order, leaving aside its fall-back."""
    play = position.play
    ways = scopes(position, play) if play else []
    return ways[0].additions(play.picked) if play and ways else []


def everyone(position: Position) -> list[Piece]:
    """The `named` pieces, if the card can order them all together."""
    play, pieces = position.play, named(position)
    if not pieces or play is None or play.acts_as is Card.RALLY:
        return []
    return pieces if scopes(position, play)[0].allows([*play.picked, *pieces]) else []


def best_first(position: Position, seat: str, cards: Iterable[Card]) -> list[HeldCard]:
    """Cards in order of how many pieces each could order."""
    ranked = sorted(cards, key=lambda card: -prospect(position, seat, card).most)
    return [held(position, seat, card) for card in ranked]


def cards_of(view: BattleView) -> list[HeldCard]:
    return best_first(view, view.seat, view.hand) if view.seat else []


def numbers(view: BattleView) -> dict[Card, int]:
    """As the panel lists the cards. Two of a kind share a number."""
    return {card: n for n, card in enumerate(dict.fromkeys(h.card for h in cards_of(view)), 1)}


def in_words(view: BattleView, in_sandbox: bool = False) -> str:
    cards = [
        f"- **{CARDS[card].title}.** {does} *{could}*" + (f": {hexes(places)}." if places else ".")
        for card, does, could, places, _ in cards_of(view)
    ]
    size = counted(len(cards), "card")
    heading, note = f"**Your hand** ({size}, seen only by you)", _FIRST_STRIKE
    if in_sandbox and view.seat:
        heading = f"**{Words(view.scenario).side(view.seat)}** ({size})"
        note = _FIRST_STRIKE_IN_SANDBOX
    return lines(heading, *cards, note if Card.FIRST_STRIKE in view.hand else "")
