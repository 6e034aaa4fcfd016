"""What is being asked of whom, in words that anyone may read."""

from bot.systems.ancients.words import Words, hexes
from bot.table.wording import counted
from rules.ancients.combat.targets import charging
from rules.ancients.command.reserves import placements
from rules.ancients.model.cards import CARDS
from rules.ancients.model.state import Stage
from rules.ancients.view import BattleView
from rules.core.names import capital


def prompt(view: BattleView) -> str:
    if view.decision is None:
        return "The battle is over." if view.verdict else "The armies are drawn up."
    words = Words(view.scenario)
    return f"**Turn {view.turn} · {words.side(view.decision.seat)}:** {question(words, view)}"


def question(words: Words, view: BattleView) -> str:
    task = view.stack[-1]
    card = CARDS[view.play.card].title if view.play else ""
    who = capital(words.piece(view, task.at)) if view.holder(task.at) else ""
    match task.stage:
        case Stage.CARD if placements(view, task.seat):
            return "Bring on any reserves, then play a card."
        case Stage.CARD:
            return "Play a card."
        case Stage.ORDER:
            return f"Give the orders for {card}."
        case Stage.RALLY:
            return "Give blocks back to weakened units."
        case Stage.MOVE:
            return f"Move the pieces ordered by {card}."
        case Stage.SECOND_MOVE:
            return "Move again, now that the shooting is over."
        case Stage.BATTLE if owing := charging(view):
            return f"Choose the next shot or attack. After its charge, {hexes(owing)} must attack."
        case Stage.BATTLE:
            return "Choose the next shot or attack, if any."
        case Stage.DEFEND | Stage.FIRST_STRIKE if view.combat:
            attacker = words.piece(view, view.combat.attacker)
            return f"{who} are attacked by {attacker}. How do they meet it?"
        case Stage.EVADE:
            return f"{who} evade. Where to?"
        case Stage.FLAGS:
            return f"{who} face {counted(task.flags, 'flag')}. How many do they ignore?"
        case Stage.RAMPAGE:
            return f"{who} rampage. Whom do they reach next?"
        case Stage.BATTLE_BACK if view.combat:
            attacker = words.piece(view, view.combat.attacker)
            return f"{who} may battle back at {attacker}, and risk a rampage. Do they?"
        case Stage.RETREAT:
            return f"{who} must retreat. Where to?"
        case Stage.ESCAPE:
            return f"{who} must run for his life. Where to?"
        case Stage.ADVANCE if view.combat:
            return f"{who} have cleared {view.combat.target}. Do they advance into it?"
        case Stage.RIDE_ON:
            return f"{who} may ride one hex farther."
        case Stage.BONUS:
            return f"{who} may make a bonus attack."
    return "A leader has fled, so give up a card."


def ends_turn(view: BattleView) -> bool:
    """Whether a draft has left its author nothing more to do this turn."""
    return bool(view.stack) and view.stack[-1].stage is Stage.END_TURN
