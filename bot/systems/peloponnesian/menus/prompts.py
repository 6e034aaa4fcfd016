"""What is being asked of whom."""

from bot.systems.menus import offered
from bot.systems.peloponnesian.words import Words, escort, strength
from rules.peloponnesian.model.actions import Question
from rules.peloponnesian.view import WarView


def prompt(view: WarView) -> str:
    if view.decision is None or view.asked is None:
        return "The war is over." if view.verdict else "The war is about to begin."
    return f"**{Words(view.scenario).subject(view.asked)}** {_question(view, view.asked)}"


def _question(view: WarView, power: str) -> str:
    assert view.decision
    words, march, kind = Words(view.scenario), view.operation, Question(view.decision.kind)
    summon = " or ".join(words.leader(a.args[0]) for a in offered(view.decision, "summon"))
    match kind:
        case Question.SUMMON:
            return f"may summon {summon} first, go on to its next operation, or pass."
        case Question.OPERATE:
            also = f" It may also summon {summon}." if summon else ""
            return f"to operate: pick an objective to march on, or pass for this turn.{also}"
        case Question.HOME:
            troops = strength(view.homecoming.troops) if view.homecoming else "its troops"
            return f"must say where to send {troops} home."
        case Question.STATION:
            return f"must say where {words.leader(view.stationing or '')} takes command."
        case Question.DISBAND:
            return f"must disband {strength(view.disbanding)}, and chooses where."
    assert march
    goal = words.place(march.objective)
    if kind is Question.LEADER:
        return f"must name a leader to march on {goal}."
    leader, place = words.leader(march.leader), words.place(march.space)
    match kind:
        case Question.INTERCEPT:
            where = words.places(dict.fromkeys(threat.space for threat in view.threats), "or")
            return f"may try to intercept {leader}, marching {escort(march.troops)}, at {where}."
        case Question.STRAND:
            return f"is short of ships at {place}, and must say who stays behind."
        case Question.ACTIVATE:
            return f"must say which troops join {leader} at {place}."
    return f"has {leader} at {place}: muster more troops, or march on {goal}."
