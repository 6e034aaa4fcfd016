"""The private panel for each decision."""

from collections.abc import Callable, Mapping

from bot.systems.ancients.menus import command, fighting, reactions
from bot.systems.menus import without_empty_pickers
from bot.table.menus import Menu
from rules.ancients.model.state import Stage
from rules.ancients.view import BattleView
from rules.core import Decision

_LAYOUTS: Mapping[str, Callable[[BattleView, Decision], Menu]] = {
    Stage.CARD: command.cards,
    Stage.ORDER: command.orders,
    Stage.RALLY: command.rally,
    Stage.MOVE: fighting.moves,
    Stage.SECOND_MOVE: fighting.moves,
    Stage.BATTLE: fighting.battles,
    Stage.BONUS: fighting.battles,
    Stage.ADVANCE: fighting.momentum,
    Stage.RIDE_ON: fighting.momentum,
    Stage.DEFEND: reactions.defence,
    Stage.FIRST_STRIKE: reactions.defence,
    Stage.BATTLE_BACK: reactions.reply,
    Stage.DISCARD: reactions.discard,
}


def menu(view: BattleView, decision: Decision) -> Menu:
    return without_empty_pickers(_LAYOUTS.get(decision.kind, reactions.reaction)(view, decision))
