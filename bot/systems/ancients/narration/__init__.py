"""A turn of the battle, told for the channel."""

from bot.systems.ancients.narration import blows, news, working
from bot.systems.ancients.words import Words
from bot.systems.telling import Telling
from bot.table.system import Part, Passage
from rules.ancients.model import events as ev
from rules.ancients.model.state import Stage
from rules.ancients.view import BattleView
from rules.core.names import capital


def moment(view: BattleView) -> str:
    if _dealing(view):
        return "Opening position"
    return f"Turn {view.turn} · {Words(view.scenario, markdown=False).side(view.active)}"


def _dealing(view: BattleView) -> bool:
    return any(task.stage is Stage.DEAL for task in view.stack)


def narrate(passage: Passage[BattleView]) -> list[Part]:
    """A turn's outcome in a sentence or two, and then each fight in small print."""
    view, words, telling = passage.after, Words(passage.after.scenario), Telling()
    if all(isinstance(event, ev.TurnBegan | ev.CardsDrawn) for event in passage.events):
        return []
    news.tell(words, passage, telling)
    blows.tell(words, passage, telling)
    strongest = {event.at: event for event in news.every(passage.events, ev.Rallied)}
    for event in passage.events:
        if not isinstance(event, ev.Rallied) or event is strongest[event.at]:
            telling.note(capital(working.of(words, event)))
    return [telling.part(view.turn, words.side(view.active))]
