"""What the private picture of a draft points out."""

from bot.systems.peloponnesian.words import Words
from bot.table.system import Sketch
from renders import greece
from renders.picture import Picture
from rules.peloponnesian.model.actions import Question
from rules.peloponnesian.view import WarView

_TITLES: dict[str, str] = {
    Question.OPERATE: "Choose an objective",
    Question.INTERCEPT: "Where to intercept?",
    Question.HOME: "Where do they go home?",
    Question.STATION: "Where does he take command?",
    Question.DISBAND: "Whom to disband?",
}


def draw(sketch: Sketch[WarView]) -> Picture | None:
    """None if there is no place to point out, as for a pass."""
    view = sketch.view
    if not (sketch.marks or sketch.trails or view.operation):
        return None
    words = Words(view.scenario, markdown=False)
    route = [space for trail in sketch.trails for space in trail[1:]]
    route[:0] = [trail[0] for trail in sketch.trails[:1]]
    goal = view.operation.objective if view.operation else next(reversed(route), None)
    title = f"Objective: {words.place(goal)}" if goal else "Your move"
    if sketch.marks and view.decision:
        title = _TITLES.get(view.decision.kind, title)
    marks = list(dict.fromkeys((mark.number, mark.place) for mark in sketch.marks))
    return greece.draw_draft(view, marks, route, title)
