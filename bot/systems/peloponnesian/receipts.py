"""What a standing order did, in plain text that names the troops and the place."""

from bot.systems.menus import offered
from bot.systems.peloponnesian.narration.combat import arrivals
from bot.systems.peloponnesian.words import Words
from rules.core import Action
from rules.core.names import listing
from rules.peloponnesian.model.actions import DECLINE, INTERCEPT_ALL, Question, troops_in
from rules.peloponnesian.model.events import TroopsReturned
from rules.peloponnesian.operations.interception import action_for, strongest
from rules.peloponnesian.position import going_home
from rules.peloponnesian.position.zones import Threat
from rules.peloponnesian.view import WarView


def receipt(view: WarView, action: Action) -> str:
    """`view` is at the question that the order answered."""
    assert view.decision
    words, power = Words(view.scenario, markdown=False), view.asked or ""
    match view.decision.kind:
        case Question.INTERCEPT:
            return _interception(words, view, action)
        case Question.HOME:
            return _homecoming(words, view, action)
        case Question.STATION:
            leader = words.leader(view.stationing or "")
            return f"Gave {leader} the command at {words.place(action.args[0])}"
        case Question.DISBAND:
            troops = words.troops(power, troops_in(action))
            return f"Disbanded {troops} at {words.place(action.args[-1])}"
    if action.verb == "summon":
        return f"Summoned {words.leader(action.args[0])}"
    waiting = (words.leader(a.args[0]) for a in offered(view.decision, "summon"))
    return f"Went on without {listing(waiting, 'or')}"


def _interception(words: Words, view: WarView, action: Action) -> str:
    assert view.operation
    leader = words.leader(view.operation.leader)
    chances: dict[str, list[Threat]] = {}
    for threat in view.threats:
        chances.setdefault(threat.space, []).append(threat)
    if action == DECLINE:
        return f"Let {leader} through at {words.places(chances)}"
    if action == INTERCEPT_ALL:
        chosen = [strongest(here) for here in chances.values()]
    else:
        chosen = [threat for threat in view.threats if action_for(view.war, threat) == action]
    watches = (
        f"at {words.place(threat.space)} with {words.troops(threat.power, threat.troops)}"
        + (f" from {words.place(threat.base)}" if threat.base != threat.space else "")
        for threat in chosen
    )
    return f"Lay in wait for {leader} {'; '.join(watches)}"


def _homecoming(words: Words, view: WarView, action: Action) -> str:
    """Only the rules know where a division puts each SP, so it is made again on a copy."""
    war, power = view.war.copy(), view.asked or ""
    going_home.place(war, war.agenda.pop(), action)
    sent = arrivals(event for event in war.log if isinstance(event, TroopsReturned))
    parts = (f"{words.troops(power, troops)} to {words.place(at)}" for at, troops in sent.items())
    return f"Sent home {'; '.join(parts)}"
