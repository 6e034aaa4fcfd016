"""A draft in words, with the odds of the battle that it ends in."""

from collections.abc import Sequence
from itertools import groupby

from bot.systems.ancients.menus import labels
from bot.systems.ancients.menus.labels import piece_of
from bot.systems.ancients.menus.prompts import ends_turn
from bot.systems.ancients.odds import fights
from bot.systems.ancients.words import Words
from bot.systems.rehearsal import Rehearsal
from bot.table.menus import NO_WAY_BACK
from bot.table.wording import lines
from rules.ancients import Ancients, BattleView
from rules.ancients.advice.approaches import declared
from rules.ancients.model.actions import BATTLES
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.hexes import Hex
from rules.ancients.position.losses import would_loot
from rules.core import Action


def preview(view: BattleView, actions: Sequence[Action]) -> str:
    words, rehearsal = Words(view.scenario), Rehearsal(Ancients(view.scenario), view, view.seat)
    told = []
    for action in actions:
        told.append(_told(words, rehearsal.view, action))
        rehearsal.take(action)
    groups = groupby((item for item in told if item[1]), key=lambda item: item[0])
    return lines(
        "📝 **Your draft**",
        *(heading + ", ".join(text for _, text in group) for heading, group in groups),
        "" if rehearsal.decision else _what_follows(rehearsal.view),
    )


def trails(view: BattleView, actions: Sequence[Action]) -> list[tuple[Hex, Hex]]:
    """From where to where the draft takes each piece, and any attack that it ends in."""
    after = Rehearsal(Ancients(view.scenario), view, view.seat, actions).view
    was = {leader.name: at for at, leader in view.leaders.items()}
    found = [(was[leader.name], at) for at, leader in after.leaders.items()]
    now = {order.start: at for at, order in view.orders.items()}
    found += [(now.get(order.start, order.start), at) for at, order in after.orders.items()]
    found += [(a.args[0], a.args[1]) for a in actions if a.verb in BATTLES]
    return [(start, end) for start, end in dict.fromkeys(found) if start != end]


def _told(words: Words, view: BattleView, action: Action) -> tuple[str, str]:
    """A heading that like actions share, and this one's own words."""
    match action:
        case ("place", (code, at)):
            return "- Bring on ", f"{words.troop(view.active, code)} at {at}"
        case ("card", (card,)):
            return "- Play ", f"**{CARDS[Card(card)].title}**"
        case ("discard", _):
            return "- ", labels.wording(words, view, action).label
        case ("order" | "rally", _):
            return f"- {action.verb.title()} ", _briefly(words, view, action)
        case ("move", (_, end, *leader)):
            loots = "" if leader else _looting(view, end)
            return "- Move ", f"{_briefly(words, view, action)} → {end}{loots}"
        case ("attack" | "fire", (source, target)):
            return "", fights.in_full(words, view, source, target, spread=False)
        case ("advance", (end,)):
            return "- ", f"Advance to {end}{_looting(view, end)}"
        case ("done", _):
            return "", ""
    return "- ", str(labels.wording(words, view, action))


def _looting(view: BattleView, at: Hex) -> str:
    return " (looting the camp)" if would_loot(view, view.active, at) else ""


def _briefly(words: Words, view: BattleView, action: Action) -> str:
    """The picture shows which unit is in a hex."""
    piece = piece_of(action)
    return words.piece(view, *piece) if piece.leader else piece.at


def _what_follows(view: BattleView) -> str:
    if view.verdict:
        return "That ends the battle."
    if ends_turn(view):
        return "That ends your turn."
    if view.stack and not declared(view):
        return "Then it is for the enemy to go on."
    return NO_WAY_BACK
