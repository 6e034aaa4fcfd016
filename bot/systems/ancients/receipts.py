"""What a standing order did, in plain text that names the piece."""

from bot.systems.ancients.words import Words
from bot.table.wording import counted
from rules.ancients.combat.combat import fight
from rules.ancients.model.actions import DISCARD_AT_RANDOM, OFF_BOARD
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.view import BattleView
from rules.core import Action
from rules.core.names import capital

_DEFENCES = {
    "stand": "stood against",
    "evade": "evaded",
    "strike": "played First Strike on",
    "battle": "battled back at",
    "hold": "did not battle back at",
}


def receipt(view: BattleView, action: Action) -> str:
    """`view` is its owner's, at the question that the order answered."""
    if action == DISCARD_AT_RANDOM:
        return "Discarded a card at random"
    if action.verb == "discard":
        return f"Discarded {CARDS[Card(action.args[0])].title}"
    words, task = Words(view.scenario, markdown=False), view.stack[-1]
    who = capital(words.piece(view, task.at, leader=action.verb == "escape"))
    if action.verb == "trample":
        return f"{who} were turned on {words.piece(view, action.args[0])}"
    if action.verb in _DEFENCES:
        return f"{who} {_DEFENCES[action.verb]} {words.piece(view, fight(view).attacker)}"
    end = action.args[0]
    if action.verb == "ignore":
        return f"{who} faced {counted(task.flags, 'flag')} and ignored {int(end) or 'none'}"
    if end == OFF_BOARD:
        return f"{who} fled the field"
    went = {"escape": "escaped", "evade": "evaded", "retreat": "retreated"}[action.verb]
    return f"{who} {went} to {end}"
